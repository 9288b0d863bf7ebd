"""The base classes of Quash and Quicky, which are the games that accept house rules."""
