"""Suits, ranks, cards and decks; reading and writing them."""
