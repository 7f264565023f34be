"""Termsite's speed targets, timed on this machine: `python -m benchmarks.speed --help`."""
