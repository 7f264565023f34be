"""A Django app that lets a test stop a real worker at a chosen stage, and makes one kind of file lethal."""
