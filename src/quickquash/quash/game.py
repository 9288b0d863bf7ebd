"""The Quash game."""

from collections.abc import Iterable
from typing import Self, final, overload

from quickquash.cards.chance import settle_seed
from quickquash.cards.deck import deal, shuffled, standard_deck
from quickquash.cards.hands import CardsLike
from quickquash.checks import whole_number
from quickquash.engine.game import Game
from quickquash.engine.legal import refuse_seat
from quickquash.engine.position import cards_by_seat, settle_rules
from quickquash.errors import RulesError
from quickquash.quash.actions import Action
from quickquash.quash.commands import parse_command
from quickquash.quash.events import Event
from quickquash.quash.legal import QuashValidator
from quickquash.quash.rules import MAX_PLAYERS, STANDARD_RULES, QuashRules
from quickquash.quash.state import QuashState, dealt
from quickquash.quash.transitions import opening, step
from quickquash.quash.view import QuashView, guess_state, view_of
from quickquash.wording import quote


@final
class QuashGame(Game[Action, Event, QuashView[int]]):
    """A game of Quash for 2 to 4 players. It has all the members of :class:`Game`.

    Leave ``seed`` out for real play: a small one can be guessed, and with it every card.

    >>> game = QuashGame.from_decks(["2h 9c", "As 5d"])
    >>> _ = game.apply(0, quash.Lay("9c"))
    >>> describe(game.apply(1, quash.Lay("5d"))[2])
    'Seat 1 lost the round and took 9c 5d.'
    """

    _name = "quash"
    _state_type = QuashState
    _action_types = QuashValidator.action_types
    _hook_option = "judge"
    _step = staticmethod(step)
    _opening = staticmethod(opening)
    _state: QuashState

    def __init__(
        self, players: int = 2, *, seed: int | None = None, rules: QuashRules | None = None
    ) -> None:
        whole_number("players", players, 2, MAX_PLAYERS)
        seed = settle_seed(seed)
        decks, _ = deal(shuffled(standard_deck(), seed), players)
        self._begin(dealt(settle_rules(rules, STANDARD_RULES), seed, decks))

    @classmethod
    def from_decks(
        cls, decks: Iterable[CardsLike], *, seed: int | None = None, rules: QuashRules | None = None
    ) -> Self:
        """Start from each player's deck, top card first. Other cards are out of play."""
        piles = cards_by_seat("decks", decks, MAX_PLAYERS)
        return cls._at(dealt(settle_rules(rules, STANDARD_RULES), settle_seed(seed), piles))

    @classmethod
    def from_view(cls, view: QuashView[int | None], seed: int | None = None) -> Self:
        """A game that agrees with the view, with the cards that it cannot see dealt afresh."""
        if not isinstance(view, QuashView):
            raise RulesError(f"view must be a QuashView, not {quote(view)}.")
        return cls._at(guess_state(view, settle_seed(seed)))

    @property
    def rules(self) -> QuashRules:
        return self._state.rules

    @overload
    def view(self, player: int) -> QuashView[int]: ...
    @overload
    def view(self, player: int | None) -> QuashView[int | None]: ...
    def view(self, player: int | None) -> QuashView[int | None]:
        return view_of(self._state, self._reader(player))

    def parse_command(self, text: str) -> Action:
        return parse_command(text)

    def _validator(self, player: int) -> QuashValidator:
        state = self._state
        refusal = refuse_seat(player, state.active, state.outcome)
        has_laid = state.laid[player] is not None
        return QuashValidator(refusal, state.hands[player], has_laid, state.rules.wrap_straights)
