"""Hooks for tests. They live in a module so that they can be pickled."""

from quickquash import Hook, quicky


def _highest_loses(cards):
    return max(cards, key=cards.get)


def _mayhem(combo, view):
    """Every effect, in mixtures that depend on the cards."""
    total = sum(card.rank or 0 for card in combo)
    effects = [
        quicky.Skip(),
        quicky.Reverse(),
        quicky.ForceDraw(view.next_player, 1 + total % 5),
        quicky.Skip(),
        quicky.ForceDraw(view.player, 1),
    ]
    return [effect for bit, effect in enumerate(effects) if total >> bit & 1]


HIGHEST_LOSES = Hook("highest-loses/1", _highest_loses)
MAYHEM = Hook("mayhem/1", _mayhem)
HOOKS = [HIGHEST_LOSES, MAYHEM]
