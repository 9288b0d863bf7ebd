"""Working back: from a reader's events to their view, and from a view to a whole position."""

from collections.abc import Iterator, Sequence

import attrs

from quickquash.cards.card import Card
from quickquash.cards.chance import pick_index
from quickquash.cards.hands import excluding, in_order
from quickquash.engine.events import Drew, GameOver, PlayerLeft
from quickquash.engine.outcome import Outcome
from quickquash.engine.places import Place, Transfer, setting_up
from quickquash.fields import rebuilt_as
from quickquash.house_engine.definition import KnownCards
from quickquash.house_engine.events import HouseEvent
from quickquash.house_engine.state import NO_HOUSE, cards_in_piles
from quickquash.house_engine.validation import require
from quickquash.inference.guessing import hidden_pile_sizes, redeal, with_house_guessed, with_shown
from quickquash.quash import events
from quickquash.quash.options import MAX_PLAYERS, QuashRules, check_in_deck, deck_of
from quickquash.quash.state import QuashState
from quickquash.quash.view import QuashView, view_of

_MOST_CARDS = 200  # More than any deck that house rules can make.


def guess_state(
    view: QuashView[int | None], seed: int, known: KnownCards | None = None
) -> QuashState:
    check_sizes(view)
    seats = range(len(view.hand_sizes))
    seen = (*view.hand, *view.discard_pile, *filter(None, [view.laid_card]))
    seen += tuple(cards_in_piles(view.house))
    check_in_deck(seen, view.rules)
    sizes = hidden_pile_sizes(view.house)
    for seat in seats:
        sizes[Place.deck(seat)] = view.deck_sizes[seat]
        if seat != view.player:
            sizes[Place.hand(seat)] = view.hand_sizes[seat]
            sizes[Place.laid(seat)] = view.has_laid[seat]
    known = with_shown(known or _known_from_view(view, seed), view.house)
    dealt = redeal(deck_of(view.rules), seen, sizes, known, seed)
    laid = [next(iter(dealt.get(Place.laid(seat), [view.laid_card])), None) for seat in seats]
    called = [seat for seat in view.active if seat in seats and seat not in view.sitting_out]
    to_lay = [seat for seat in called if not laid[seat]]
    state = rebuilt_as(
        QuashState,
        view,
        seed=seed,
        hands=[in_order(dealt.get(Place.hand(seat), view.hand)) for seat in seats],
        decks=[dealt[Place.deck(seat)] for seat in seats],
        laid=laid,
        to_lay=() if view.outcome else tuple(to_lay),
        chance_counter=1,
    )
    return with_house_guessed(state, dealt, view_of)


def check_sizes(view: QuashView[int | None]) -> None:
    players, sizes = len(view.hand_sizes), (*view.hand_sizes, *view.deck_sizes)
    require(2 <= players <= MAX_PLAYERS, f"Quash is for 2 to {MAX_PLAYERS} players")
    require(len(view.deck_sizes) == len(view.has_laid) == players, "the seats do not agree")
    require(view.last_loser in (None, *range(players)), "last_loser is not a seat")
    require(sum(map(abs, sizes)) <= _MOST_CARDS, "it has too many cards")


def last_pile_whereabouts(view: QuashView[int | None]) -> dict[Place, list[Card | None]]:
    """The last round's pile is at the bottom of its taker's deck, or has been drawn from there.

    The taker's hand is given as it was before they laid a card from it.
    """
    if (loser := view.last_loser) is None:
        return {}
    pile = [card for card in view.last_round if card and card not in view.discard_pile]
    if loser not in view.active:
        return {} if view.rules.house_rules else {Place.out_of_play(loser): [*pile]}
    in_deck, held = view.deck_sizes[loser], view.hand_sizes[loser] + view.has_laid[loser]
    drawn = max(0, len(pile) - in_deck)
    places = {Place.deck(loser): [*[None] * (in_deck - len(pile)), *pile[drawn:]]}
    if loser != view.player:
        places[Place.hand(loser)] = [*pile[:drawn], *[None] * held][:held]
    return places


def implied_transfers(event: events.Event) -> Iterator[Transfer]:
    """A view of a standard game also tells where the cards of the last round went."""
    if not isinstance(event, events.Resumed) or event.view.rules.house_rules:
        yield from events.transfers(event)
        return
    view = event.view
    check_sizes(view)
    known, loser = last_pile_whereabouts(view), view.last_loser
    for place, cards in known.items():
        for card in cards:
            yield Transfer(None, place, 1, card and (card,))
    if loser is not None and Place.hand(loser) in known:
        yield Transfer(Place.hand(loser), Place.laid(loser), int(view.has_laid[loser]), None)
        known[Place.laid(loser)] = []
    yield from setting_up(pile for pile in view.piles() if pile.place not in known)


def _known_from_view(view: QuashView[int | None], seed: int) -> KnownCards:
    known, loser = last_pile_whereabouts(view), view.last_loser
    if loser is not None and view.has_laid[loser] and (hand := known.get(Place.hand(loser))):
        known[Place.laid(loser)] = [hand.pop(pick_index(len(hand), seed, -1 - loser))]
    return known


@attrs.define(eq=False, repr=False, slots=False)
class _Progress:
    """The fields of the view that do not follow from where the cards are."""

    rules: QuashRules
    active: tuple[int, ...]
    outcome: Outcome | None = None
    rounds_played: int = 0
    last_round: tuple[Card | None, ...] = ()
    last_loser: int | None = None

    def follow(self, event: events.Event) -> None:
        match event:
            case events.Revealed():
                self.rounds_played, self.last_round = event.round, event.cards
                self.last_loser = event.loser
            case PlayerLeft():
                self.active = excluding(self.active, event.player)
            case GameOver():
                self.outcome = event.outcome
            case (
                events.Dealt()
                | Drew()
                | events.Laid()
                | events.TookPile()
                | events.Removed()
                | events.Discarded()
            ):
                pass
            case _:
                impossible: events.Started | events.Resumed | events.TurnedUp | HouseEvent = event
                raise ValueError(f"{impossible.tag} in the middle of a standard game")


def view_after(
    past: Sequence[events.Event], piles: KnownCards, reader: int | None
) -> QuashView[int | None]:
    if isinstance(first := past[0], events.Resumed):
        seats, progress = range(len(first.view.hand_sizes)), rebuilt_as(_Progress, first.view)
    else:
        assert isinstance(first, events.Started)
        seats = range(first.players)
        progress = _Progress(first.rules, tuple(seats))
    for event in past[1:]:
        progress.follow(event)
    has_laid = tuple(bool(piles[Place.laid(seat)]) for seat in seats)
    own = ((), ()) if reader is None else (piles[Place.hand(reader)], piles[Place.laid(reader)])
    return rebuilt_as(
        QuashView,
        progress,
        player=reader,
        hand=in_order(filter(None, own[0])),
        laid_card=next(iter(own[1]), None),
        hand_sizes=tuple(len(piles[Place.hand(seat)]) for seat in seats),
        deck_sizes=tuple(len(piles[Place.deck(seat)]) for seat in seats),
        has_laid=has_laid,
        discard_pile=piles[Place.DISCARD_PILE],
        waiting_for=tuple(s for s in progress.active if not (has_laid[s] or progress.outcome)),
        sitting_out=(),
        house=NO_HOUSE,
    )
