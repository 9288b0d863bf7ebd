"""One conformance test for any game: yours, or ours under your house rules."""

from quickquash.testing.runner import check_game

__all__ = ["check_game"]
