"""One recipe for each shipped model: `python -m training.<model> DATA`."""
