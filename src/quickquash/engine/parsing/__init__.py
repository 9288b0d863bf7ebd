"""Reading typed text as an action.

There are three readings, from the most exact to the loosest:

* ``commands.py`` reads exact commands, such as "steal Ks from 1". It needs no view.
* ``reader.py`` reads a player's own words, and makes a move only if one legal action fits them.
  ``things.py`` says what the words could name, ``fitting.py`` which actions account for that, and
  ``answers.py`` whether they are a yes or a no.
* ``suggesting.py`` ranks what refused text might have meant. It never makes a move.

All three take their words from ``vocabulary.py``.
"""
