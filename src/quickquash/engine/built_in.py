"""What the definitions of Quash and Quicky share."""

from collections.abc import Mapping
from typing import Any

from quickquash.engine import codec
from quickquash.engine.definition import A, Definition, E, R, S, V


class BuiltInDefinition(Definition[S, A, E, V, R]):
    """A game whose saves hold their whole starting position."""

    #: The options that are saved even at their defaults.
    first_options: tuple[str, ...]

    def _write_rules(self, written: dict[str, Any]) -> dict[str, Any]:
        defaults, always = codec.write(self.default_rules), ("type", *self.first_options)
        return {
            name: value
            for name, value in written.items()
            if name in always or name not in defaults or value != defaults[name]
        }

    def _write_start(self, start: S) -> Mapping[str, object]:
        return self.saved(start)
