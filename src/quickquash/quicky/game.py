"""The Quicky game."""

from collections.abc import Iterable
from typing import Self, final, overload

from quickquash.cards.chance import settle_seed, shuffle
from quickquash.cards.deck import deal
from quickquash.cards.hands import CardsLike, parse_cards, without
from quickquash.checks import whole_number
from quickquash.engine.game import Game
from quickquash.engine.position import cards_by_seat, settle_rules
from quickquash.errors import RulesError
from quickquash.quicky.actions import Action
from quickquash.quicky.commands import parse_command
from quickquash.quicky.events import Event
from quickquash.quicky.legal import QuickyValidator
from quickquash.quicky.rules import MAX_PLAYERS, QuickyRules
from quickquash.quicky.state import QuickyState, dealt
from quickquash.quicky.transitions import opening, step
from quickquash.quicky.view import QuickyView, guess_state, view_of
from quickquash.wording import quote

_STANDARD_RULES = QuickyRules()


@final
class QuickyGame(Game[Action, Event, QuickyView[int]]):
    """A game of Quicky for 2 or more players. It has all the members of :class:`Game`.

    Leave ``seed`` out for real play: a small one can be guessed, and with it every card.

    >>> game = QuickyGame.from_hands(["9s 9h", "3c 4d"])
    >>> _ = game.apply(0, quicky.Declare(True)), game.apply(1, quicky.Declare(False))
    >>> [describe(event) for event in game.apply(0, quicky.Play("9s 9h"))]
    ['Seat 0 played a pair: 9h 9s.', 'Seat 0 won by going out.']
    """

    _name = "quicky"
    _state_type = QuickyState
    _action_types = QuickyValidator.action_types
    _hook_option = "after_play"
    _step = staticmethod(step)
    _opening = staticmethod(opening)
    _state: QuickyState

    def __init__(
        self,
        players: int = 2,
        *,
        seed: int | None = None,
        rules: QuickyRules | None = None,
        first_player: int = 0,
    ) -> None:
        rules, seed = settle_rules(rules, _STANDARD_RULES), settle_seed(seed)
        whole_number("players", players, 2, MAX_PLAYERS)
        whole_number("first_player", first_player, 0, players - 1)
        deck = rules._matcher.deck
        if players * rules.hand_size > len(deck):
            raise RulesError(
                f"{players} players with hand_size {rules.hand_size} need "
                f"{players * rules.hand_size} cards, but decks={rules.decks} gives {len(deck)}."
            )
        hands, draw_pile = deal(shuffle(deck, seed, 0), players, rules.hand_size)
        self._begin(dealt(rules, seed, hands, draw_pile, (), first_player))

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
        """Start, before the declarations, from hands of any size and piles given top card first.

        The cards that you do not place are shuffled to make the draw pile or, if you give a
        ``draw_pile``, left out of the game.
        """
        rules, seed = settle_rules(rules, _STANDARD_RULES), settle_seed(seed)
        held, discards = cards_by_seat("hands", hands, MAX_PLAYERS), parse_cards(discard_pile)
        whole_number("first_player", first_player, 0, len(held) - 1)
        if draw_pile is None:
            placed = rules._matcher.checked(sum(held, discards))
            draw_pile = shuffle(without(rules._matcher.deck, placed), seed, 0)
        return cls._at(dealt(rules, seed, held, parse_cards(draw_pile), discards, first_player))

    @classmethod
    def from_view(cls, view: QuickyView[int | None], seed: int | None = None) -> Self:
        """A game that agrees with the view, with the cards that it cannot see dealt afresh."""
        if not isinstance(view, QuickyView):
            raise RulesError(f"view must be a QuickyView, not {quote(view)}.")
        return cls._at(guess_state(view, settle_seed(seed)))

    @property
    def rules(self) -> QuickyRules:
        return self._state.rules

    @overload
    def view(self, player: int) -> QuickyView[int]: ...
    @overload
    def view(self, player: int | None) -> QuickyView[int | None]: ...
    def view(self, player: int | None) -> QuickyView[int | None]:
        return view_of(self._state, self._reader(player))

    def parse_command(self, text: str) -> Action:
        opponents = [seat for seat in self._state.active if seat != self._state.turn]
        only_victim = opponents[0] if len(opponents) == 1 else None
        return parse_command(text, self.rules.declared_turns, only_victim)

    def _validator(self, player: int) -> QuickyValidator:
        return QuickyValidator(self._state, player, self._state.hands[player])
