"""Working back: from a reader's events to their view, and from a view to a whole position."""

from collections.abc import Sequence

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import excluding, in_order, replaced
from quickquash.combos.rules import matcher_of
from quickquash.engine.events import Drew, GameOver, PlayerLeft
from quickquash.engine.outcome import Outcome
from quickquash.engine.places import Place
from quickquash.fields import rebuilt_as
from quickquash.house_engine.definition import KnownCards
from quickquash.house_engine.events import HouseEvent
from quickquash.house_engine.state import NO_HOUSE, cards_in_piles
from quickquash.house_engine.validation import require
from quickquash.inference.guessing import hidden_pile_sizes, redeal, with_house_guessed, with_shown
from quickquash.quicky import events
from quickquash.quicky.options import MAX_PLAYERS, QuickyRules
from quickquash.quicky.state import Phase, QuickyState, seats_after
from quickquash.quicky.view import QuickyView, view_of


def guess_state(
    view: QuickyView[int | None], seed: int, known: KnownCards | None = None
) -> QuickyState:
    """A position that agrees with the view and with ``known``. Other cards are dealt afresh."""
    matcher = matcher_of(view.rules)
    players = len(view.hand_sizes)
    require(2 <= players <= MAX_PLAYERS, f"Quicky is for 2 to {MAX_PLAYERS} players")
    require(0 <= view.turn < players, "turn is not a seat")
    seen_stolen = (view.stolen_card,) if view.stolen_card else ()
    seen = (*view.hand, *view.discard_pile, *seen_stolen, *cards_in_piles(view.house))
    seen = matcher.checked(seen)
    known = with_shown(known or {}, view.house)
    dealt = redeal(matcher.deck, seen, _hidden_sizes(view), known, seed)

    # Only the hidden places were dealt, so the others come from the view.
    hands = [in_order(dealt.get(Place.hand(seat), view.hand)) for seat in range(players)]
    stolen = dealt[Place.stolen(view.turn)] or seen_stolen
    state = rebuilt_as(
        QuickyState,
        view,
        seed=seed,
        hands=hands,
        draw_pile=dealt[Place.DRAW_PILE],
        stolen_card=stolen[0] if stolen else None,
        chance_counter=1,
    )
    return with_house_guessed(state, dealt, view_of)


def _hidden_sizes(view: QuickyView[int | None]) -> dict[Place, int]:
    """How many cards lie in each place that the reader cannot see."""
    sizes = {}
    for seat, size in enumerate(view.hand_sizes):
        if seat != view.player:
            sizes[Place.hand(seat)] = size
    sizes[Place.DRAW_PILE] = view.draw_pile_size
    is_stolen_card_hidden = view.steal_victim is not None and view.stolen_card is None
    sizes[Place.stolen(view.turn)] = int(is_stolen_card_hidden)
    return sizes | hidden_pile_sizes(view.house)


_NotInMidGame = events.Started | events.Resumed | events.PlayedWild | events.StoleCard | HouseEvent


@attrs.define(eq=False, repr=False, slots=False)
class _Progress:
    """The fields of the view that do not follow from where the cards are."""

    rules: QuickyRules
    active: tuple[int, ...]
    turn: int
    declarations: tuple[bool | None, ...]
    turns_taken: tuple[int, ...]
    outcome: Outcome | None = None
    plays_made: int = 0
    has_drawn: bool = False
    steal_victim: int | None = None
    stolen_card: Card | None = None
    direction: int = 1
    skipped: tuple[int, ...] = ()
    passed: tuple[int, ...] = ()

    @property
    def phase(self) -> Phase:
        if self.outcome:
            return Phase.OVER
        if self.steal_victim is not None:
            return Phase.STEALING
        return Phase.DECLARING if self.declarations[self.turn] is None else Phase.PLAYING

    def follow(self, event: events.Event) -> None:
        match event:
            case events.Declared():
                self.declarations = replaced(self.declarations, event.player, event.going_out)
                self._pass_the_question()
            case events.TurnStarted():
                self.turn = event.player
                self.plays_made = 0
                self.has_drawn = False
            case Drew():
                self.has_drawn = True
            case events.Played():
                self.plays_made += 1
            case events.Stole():
                self.plays_made += 1
                self.steal_victim = event.victim
                self.stolen_card = event.card
            case events.KeptStolen() | events.DiscardedStolen():
                self.steal_victim = self.stolen_card = None
            case events.TurnEnded(player=seat):
                self.turns_taken = replaced(self.turns_taken, seat, self.turns_taken[seat] + 1)
                self.passed = tuple(sorted({*self.passed, seat})) if event.passed else ()
            case events.Skipped():
                self.skipped += (event.player,)
            case events.TurnMissed():
                self.skipped = excluding(self.skipped, event.player)
            case events.Reversed():
                self.direction = event.direction
            case PlayerLeft():
                self._leave(event.player)
            case GameOver():
                self.outcome = event.outcome
            case events.Dealt() | events.ForcedToDraw() | events.Reshuffled():
                pass
            case _:
                impossible: _NotInMidGame = event
                raise ValueError(f"{impossible.tag} in the middle of a standard game")

    def _leave(self, seat: int) -> None:
        self.active = excluding(self.active, seat)
        self.passed = ()
        self.skipped = tuple(other for other in self.skipped if other != seat)
        if seat == self.turn:
            self.steal_victim = self.stolen_card = None
            self._pass_the_question()

    def _pass_the_question(self) -> None:
        """No event says whose turn it is to declare."""
        following = seats_after(self.turn, self.direction, self.active)
        if len(following) > 1 and self.declarations[following[0]] is None:
            self.turn = following[0]


def view_after(
    past: Sequence[events.Event], piles: KnownCards, reader: int | None
) -> QuickyView[int | None]:
    """A reader's view of a standard game, from their events and the cards that those place."""
    first = past[0]
    if isinstance(first, events.Resumed):
        players = len(first.view.hand_sizes)
        progress = rebuilt_as(_Progress, first.view)
    else:
        assert isinstance(first, events.Started)
        players = first.players
        progress = _Progress(
            first.rules,
            active=tuple(range(players)),
            turn=first.first_player,
            declarations=(None,) * players,
            turns_taken=(0,) * players,
        )
    for event in past[1:]:
        progress.follow(event)
    return rebuilt_as(
        QuickyView,
        progress,
        player=reader,
        hand=() if reader is None else in_order(filter(None, piles[Place.hand(reader)])),
        hand_sizes=tuple(len(piles[Place.hand(seat)]) for seat in range(players)),
        draw_pile_size=len(piles[Place.DRAW_PILE]),
        discard_pile=piles[Place.DISCARD_PILE],
        waiting_for=() if progress.outcome else (progress.turn,),
        has_declarations=True,
        house=NO_HOUSE,
    )
