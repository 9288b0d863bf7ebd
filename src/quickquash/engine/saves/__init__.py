"""Saving a game as JSON text, and opening it again."""
