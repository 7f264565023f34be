"""How well the ranking finds the terms of corpora with gold lists. docs/ranking.md has the method and the figures."""

import termsite  # noqa: F401  It sets up NumPy's threads as the commands have them.
