"""Understanding a move as a player would say it. ``matching.py`` explains the steps."""
