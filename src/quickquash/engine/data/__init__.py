"""Messages, their schema, and saves."""
