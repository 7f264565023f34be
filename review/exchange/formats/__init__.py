"""The file formats of term lists, a module each."""
