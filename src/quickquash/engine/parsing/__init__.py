"""Understanding a move as a player would say it. ``reader.py`` explains the steps."""
