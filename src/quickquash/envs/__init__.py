"""PettingZoo environments. They need the ``rl`` extra."""

try:
    from quickquash.envs import quash_v0, quicky_v0
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"quickquash.envs needs the rl extra, and {error.name} is missing. "
        "Add it with: pip install pettingzoo",
        name=error.name,
    ) from error

__all__ = ["quash_v0", "quicky_v0"]
