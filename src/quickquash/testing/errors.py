"""How a check fails. It is not by ``assert``, which ``python -O`` would drop."""


class FaultError(Exception):
    """What is wrong with a game, before the seed and the action are added."""


def ensure(holds: object, fault: str) -> None:
    if not holds:
        raise FaultError(fault)
