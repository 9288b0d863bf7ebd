"""The ``quickquash`` command. Its flags are public; its Python names are not."""

from quickquash.cli.entry import main

__all__ = ["main"]
