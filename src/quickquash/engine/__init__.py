"""What both games share: the game handle, legality, events, views, JSON and saves."""
