"""Breaks a site of its own while results pour in: `python -m tests.faults`. It signals only what it started."""
