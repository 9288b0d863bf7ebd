"""Combos: recognizing, explaining and finding them, and planning to go out."""
