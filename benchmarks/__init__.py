"""Quality and speed beside peers: `python -m benchmarks DATA [PART...]`."""
