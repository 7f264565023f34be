"""A whole project as one file, which restores on another installation. docs/archive.md describes the format."""
