"""Saving a game as JSON text, and opening it again.

Loading replays the actions, which makes every past state again, and so keeps ``undo``. That is
enough while only our own code runs, so such a game is saved in format 1.

A user's rule, hook or game may run differently the second time: it may pick from a set, call
``random``, or have been edited. So its save, in format 2, also holds what that code produced:

============  ==============================================================================
``position``  The state reached
``log``       The events before the first action, and those of each action
``deal``      For a user's game: its first state, and its opening events for each reader, or
              once if all get the same
============  ==============================================================================

If the replay does not agree with those, the game is built from them instead.

Both ``writing`` and ``loading`` take a game to be its ``Origin`` and its log.
"""
