"""One module or package for each task."""
