"""Typed values to JSON data and back. Nothing here knows of any game."""
