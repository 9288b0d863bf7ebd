"""Reading text: exact commands in ``commands.py``, and players' own words in ``reader.py``."""
