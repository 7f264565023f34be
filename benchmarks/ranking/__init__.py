"""How well the ranking finds the terms of corpora with gold lists. docs/ranking.md has the method and the figures."""
