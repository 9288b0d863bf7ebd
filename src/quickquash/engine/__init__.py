"""What any game runs on: the game handle, legality, events, views, typed moves and saves."""
