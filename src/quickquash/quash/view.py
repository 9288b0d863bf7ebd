"""What a Quash player can see."""

from collections.abc import Iterable
from typing import cast, final

import attrs

from quickquash.cards.card import Card
from quickquash.cards.chance import pick_index
from quickquash.cards.hands import in_order
from quickquash.checks import OMIT_DEFAULT
from quickquash.engine.house.state import NO_HOUSE, House
from quickquash.engine.legality import Validator, refuse_seat
from quickquash.engine.places import Place
from quickquash.engine.setup import Known, cards_in_piles, redeal, unseen_piles, with_house_guessed
from quickquash.engine.soundness import require
from quickquash.engine.view import View
from quickquash.engine.words import Words
from quickquash.errors import RecordError
from quickquash.quash.actions import Action
from quickquash.quash.legality import CHOOSING, HAS_LAID, SITTING_OUT, QuashValidator
from quickquash.quash.options import QuashRules
from quickquash.quash.state import QuashState
from quickquash.serialization.hints import Seat_co

_MOST_CARDS = 200  # More than any deck that house rules can make.


@final
@attrs.frozen(kw_only=True)
class QuashView(View[Action, Seat_co, QuashRules]):
    """A Quash table from one seat. It has the fields of :class:`View` too."""

    deck_sizes: tuple[int, ...]  #: By seat.
    has_laid: tuple[bool, ...]  #: By seat: whether a card is face down.
    laid_card: Card | None  #: This seat's own face-down card.
    discard_pile: tuple[Card, ...]  #: The cards that left the game face up, the latest first.
    rounds_played: int
    #: By seat, the cards last turned up (``None`` for one who laid none); at first ``()``.
    last_round: tuple[Card | None, ...]
    last_loser: int | None  #: Who took those cards, if anyone has.
    #: The seats that a house rule has not called on to lay in this round.
    sitting_out: tuple[int, ...] = attrs.field(default=(), metadata=OMIT_DEFAULT)
    #: What house rules have put on the table.
    house: House = attrs.field(default=NO_HOUSE, metadata=OMIT_DEFAULT)

    tag = "quash_view"

    def moves(self) -> Iterable[Action]:
        return self.legal_actions()

    def _prompt(self, words: Words) -> Iterable[str]:
        from quickquash.quash.words import prompt  # Like warnings, only front ends need this.

        return prompt(cast("QuashView[int]", self), words)

    def _warning(self, action: Action, words: Words) -> str | None:
        from quickquash.quash.warnings import warning

        return warning(cast("QuashView[int]", self), action, words)

    def _known_places(self) -> dict[Place, list[Card | None]]:
        """What this view alone tells of hands and decks. ``Place.laid`` is the hand that laid."""
        places: dict[Place, list[Card | None]] = {}
        for seat, size in enumerate(self.hand_sizes):
            own = [*filter(None, [self.laid_card]), *self.hand]
            held: list[Card | None] = [None] * (size + self.has_laid[seat])
            place = Place.laid(seat) if self.has_laid[seat] else Place.hand(seat)
            places[place] = [*own] if seat == self.player else held
            places[Place.deck(seat)] = [None] * self.deck_sizes[seat]
        if (loser := self.last_loser) is not None:
            # The last pile is at the bottom of its taker's deck, as far as it has not been drawn.
            pile = [card for card in self.last_round if card and card not in self.discard_pile]
            deck = places[Place.deck(loser)]
            while pile and None in deck:
                deck[len(deck) - 1 - deck[::-1].index(None)] = pile.pop()
            if loser not in self.active:
                places[Place.out_of_play(loser)] = [*pile] if not self.rules.house_rules else []
            elif loser != self.player:
                held = places.get(Place.laid(loser)) or places.get(Place.hand(loser), [])
                held[: len(pile)] = pile[: len(held)]
        return places

    def _check_read(self) -> None:
        View._check_read(self)
        if view_of(guess_state(self, 0), self.player) != self:
            raise RecordError("no game looks like this")

    def _validator(self) -> Validator:
        refusal = refuse_seat(self.player, self.active, self.outcome)
        phase = SITTING_OUT if self.player in self.sitting_out else CHOOSING
        phase = HAS_LAID if self.laid_card else phase
        standard = QuashValidator(refusal, self.hand, phase, self.rules.wrap_straights)
        if not self.rules.house_rules:
            return standard
        from quickquash.engine.house.legality import with_house_rules

        return with_house_rules(standard, self)


def view_of(state: QuashState, player: int | None) -> QuashView[int | None]:
    return QuashView(
        player=player,
        hand=() if player is None else state.hands[player],
        hand_sizes=tuple(map(len, state.hands)),
        active=state.active,
        waiting_for=state.waiting_for,
        outcome=state.outcome,
        rules=state.rules,
        deck_sizes=tuple(map(len, state.decks)),
        has_laid=tuple([card is not None for card in state.laid]),
        laid_card=None if player is None else state.laid[player],
        discard_pile=state.discard_pile,
        rounds_played=state.rounds_played,
        last_round=state.last_round,
        last_loser=state.last_loser,
        sitting_out=_sitting_out(state) if state.rules.house_rules else (),
        house=state.house._seen_by(player),
    )


def _sitting_out(state: QuashState) -> tuple[int, ...]:
    idle = (seat for seat in state.active if not state.laid[seat] and seat not in state.to_lay)
    return () if state.outcome else tuple(idle)


def guess_state(view: QuashView[int | None], seed: int, known: Known | None = None) -> QuashState:
    """A state that agrees with the view, and with ``known``. The rest is dealt afresh."""
    seats = range(len(view.hand_sizes))
    require(len(view.deck_sizes) == len(view.has_laid) == len(seats), "the seats do not agree")
    require(view.last_loser in (None, *seats), "last_loser is no seat")
    require(
        sum(map(abs, (*view.hand_sizes, *view.deck_sizes))) <= _MOST_CARDS, "it has too many cards"
    )
    seen = (*view.hand, *view.discard_pile, *filter(None, [view.laid_card]))
    view.rules._check_copies(seen := (*seen, *cards_in_piles(view.house)))
    known = dict(known or view._known_places())
    sizes = unseen_piles(view.house)
    for seat in seats:
        sizes[Place.deck(seat)] = view.deck_sizes[seat]
        if seat != view.player:
            sizes[Place.hand(seat)] = view.hand_sizes[seat]
            sizes[Place.laid(seat)] = view.has_laid[seat]
            if before := list(known.get(Place.laid(seat), ())):
                known[Place.laid(seat)] = [before.pop(pick_index(len(before), seed, -1 - seat))]
                known[Place.hand(seat)] = [*before, *known.get(Place.hand(seat), ())]
    dealt = redeal(view.rules._deck, seen, sizes, known, seed)
    hands = [in_order(dealt.get(Place.hand(seat), view.hand)) for seat in seats]
    laid = [next(iter(dealt.get(Place.laid(seat), [view.laid_card])), None) for seat in seats]
    to_lay = (s for s in view.active if s in seats and not laid[s] and s not in view.sitting_out)
    state = QuashState(
        view.rules,
        seed,
        hands=hands,
        decks=[dealt[Place.deck(seat)] for seat in seats],
        laid=laid,
        active=view.active,
        to_lay=() if view.outcome else tuple(to_lay),
        discard_pile=view.discard_pile,
        rounds_played=view.rounds_played,
        last_round=view.last_round,
        last_loser=view.last_loser,
        outcome=view.outcome,
        house=view.house,
    )
    return with_house_guessed(state, dealt, view_of)
