"""What people decided about candidates: the one kind of data that cannot be recomputed."""
