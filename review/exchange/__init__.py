"""Term lists in and out. The formats, and all that the command line uses, run without Django."""
