"""Reviewing as a team: sharing out candidates, agreement and rulings."""
