"""Each module measures its targets side by side in one run: `python -m benchmarks.<name>`."""
