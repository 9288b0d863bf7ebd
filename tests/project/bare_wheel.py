"""What must work with none of the extras installed. CI runs this on the bare wheel too."""

import inspect
import sys
from unittest.mock import Mock

sys.modules["pydantic_core"] = None  # If it is installed after all, importing it now fails.

from quickquash import Card, QuickyGame  # noqa: E402

game = QuickyGame()
for value in (Card("7h"), game.view(0), game.rules, game.update_for(0), *game.events(0)):
    assert "__class__" in dict(inspect.getmembers(value))
    assert isinstance(Mock(spec=value), type(value))
