"""Concept entries: made from accepted terms, then edited, merged, split and shared."""
