"""The engine: plain functions over arrays, with neither Django nor Celery."""
