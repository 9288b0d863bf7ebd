"""The Quicky game."""

from collections.abc import Iterable
from typing import Any, Self, cast, final

from quickquash.cards.chance import settle_seed, shuffle
from quickquash.cards.hands import CardsLike, parse_cards, without
from quickquash.checks import settle_rules, whole_number
from quickquash.combos.rules import matcher_of
from quickquash.engine.definition import Definition, cards_by_seat, deal_game
from quickquash.inference.guessing import HouseGame
from quickquash.quicky.actions import Action
from quickquash.quicky.definition import DEFINITION
from quickquash.quicky.events import Event
from quickquash.quicky.options import MAX_PLAYERS, QuickyRules
from quickquash.quicky.state import dealt
from quickquash.quicky.view import QuickyView

_STANDARD_RULES = DEFINITION.default_rules


@final
class QuickyGame(HouseGame[Action, Event, QuickyView[int], QuickyRules, QuickyView[int | None]]):
    """A game of Quicky for 2 or more players. It has all the members of :class:`Game`.

    :param players: The number of seats.
    :param seed: Fixes the deal and all later chance. Leave it out for real play, because a player
        who guesses a small seed knows every card.
    :param rules: The options, or ``None`` for the standard game.
    :param first_player: The seat that declares and plays first.
    :raises RulesError: If the arguments are invalid, or no game can be played with them.

    >>> game = QuickyGame.from_hands(["9s 9h", "3c 4d"])
    >>> _ = game.apply(0, quicky.Declare(True)), game.apply(1, quicky.Declare(False))
    >>> [describe(event) for event in game.apply(0, quicky.Play("9s 9h"))]
    ['Seat 0 played a pair: 9h 9s.', 'Seat 0 won by getting rid of every card.']
    """

    definition = cast("Definition[Any, Action, Event, QuickyView[int], QuickyRules]", DEFINITION)

    def __init__(
        self,
        players: int = 2,
        *,
        seed: int | None = None,
        rules: QuickyRules | None = None,
        first_player: int = 0,
    ) -> None:
        rules, seed = settle_rules(rules, _STANDARD_RULES), settle_seed(seed)
        start = deal_game(DEFINITION, players, seed, rules)
        start.turn = whole_number("first_player", first_player, 0, len(start.hands) - 1)
        self._begin(start, seed, rules)

    @classmethod
    def from_hands(
        cls,
        hands: Iterable[CardsLike],
        *,
        draw_pile: CardsLike | None = None,
        discard_pile: CardsLike = (),
        seed: int | None = None,
        rules: QuickyRules | None = None,
        first_player: int = 0,
    ) -> Self:
        """Start a game with cards of your choice, before anyone has declared.

        The hands may be of any size. Give each pile with its top card first. If you give no
        ``draw_pile``, the remaining cards are shuffled to make one. If you do, they are left out of
        the game.

        :raises CardError: If a card cannot be read, or the rules' decks have too few of one.
        :raises RulesError: Unless there are 2 or more hands, each with a card.
        """
        rules, seed = settle_rules(rules, _STANDARD_RULES), settle_seed(seed)
        held, discards = cards_by_seat("hands", hands, MAX_PLAYERS), parse_cards(discard_pile)
        first_player = whole_number("first_player", first_player, 0, len(held) - 1)
        if draw_pile is None:
            placed = matcher_of(rules).checked(sum(held, discards))
            draw_pile = shuffle(without(matcher_of(rules).deck, placed), seed, 0)
        start = dealt(rules, seed, held, parse_cards(draw_pile), discards, first_player)
        return cls._at(start.checked(), seed, rules)
