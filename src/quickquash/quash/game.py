"""The Quash game."""

from collections.abc import Iterable
from typing import Any, Self, cast, final

from quickquash.cards.chance import settle_seed
from quickquash.cards.hands import CardsLike
from quickquash.checks import settle_rules
from quickquash.engine.definition import Definition, cards_by_seat
from quickquash.inference.guessing import HouseGame
from quickquash.quash.actions import Action
from quickquash.quash.definition import DEFINITION
from quickquash.quash.events import Event
from quickquash.quash.options import MAX_PLAYERS, STANDARD_RULES, QuashRules, check_in_deck
from quickquash.quash.state import dealt
from quickquash.quash.view import QuashView


@final
class QuashGame(HouseGame[Action, Event, QuashView[int], QuashRules, QuashView[int | None]]):
    """A game of Quash for 2 to 4 players. It has all the members of :class:`Game`.

    :param players: The number of seats.
    :param seed: Fixes the deal and all later chance. Leave it out for real play, because a player
        who guesses a small seed knows every card.
    :param rules: The options, or ``None`` for the standard game.
    :raises RulesError: If the arguments are invalid, or no game can be played with them.

    >>> game = QuashGame.from_decks(["2h 9c", "As 5d"])
    >>> _ = game.apply(0, quash.Lay("9c"))
    >>> describe(game.apply(1, quash.Lay("5d"))[2])
    'Seat 1 lost the round and took 9c 5d.'
    """

    definition = cast("Definition[Any, Action, Event, QuashView[int], QuashRules]", DEFINITION)

    @classmethod
    def from_decks(
        cls, decks: Iterable[CardsLike], *, seed: int | None = None, rules: QuashRules | None = None
    ) -> Self:
        """Start a game with decks of your choice.

        Give one deck for each seat, with its top card first. Any other cards are left out of the
        game.

        :raises CardError: If a card cannot be read, or comes twice.
        :raises RulesError: Unless there are 2 to 4 decks, each with a card.
        """
        piles = cards_by_seat("decks", decks, MAX_PLAYERS)
        rules, seed = settle_rules(rules, STANDARD_RULES), settle_seed(seed)
        check_in_deck(sum(piles, ()), rules)
        return cls._at(dealt(rules, seed, piles), seed, rules)
