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
    """A position that agrees with the view and with ``known``. Other cards are dealt afresh."""
    check_sizes(view)
    seats = range(len(view.hand_sizes))
    own_laid = (view.laid_card,) if view.laid_card else ()
    seen = (*view.hand, *view.discard_pile, *own_laid, *cards_in_piles(view.house))
    check_in_deck(seen, view.rules)
    known = with_shown(known or _known_from_view(view, seed), view.house)
    dealt = redeal(deck_of(view.rules), seen, _hidden_sizes(view), known, seed)

    # Only the hidden places were dealt, so the reader's own come from the view.
    hands = [in_order(dealt.get(Place.hand(seat), view.hand)) for seat in seats]
    laid = [_only_card(dealt.get(Place.laid(seat), own_laid)) for seat in seats]
    called = [seat for seat in view.active if seat in seats and seat not in view.sitting_out]
    to_lay = [seat for seat in called if not laid[seat]]
    state = rebuilt_as(
        QuashState,
        view,
        seed=seed,
        hands=hands,
        decks=[dealt[Place.deck(seat)] for seat in seats],
        laid=laid,
        to_lay=() if view.outcome else tuple(to_lay),
        chance_counter=1,
    )
    return with_house_guessed(state, dealt, view_of)


def _hidden_sizes(view: QuashView[int | None]) -> dict[Place, int]:
    """How many cards lie in each place that the reader cannot see."""
    sizes = hidden_pile_sizes(view.house)
    for seat, deck_size in enumerate(view.deck_sizes):
        sizes[Place.deck(seat)] = deck_size
        if seat != view.player:
            sizes[Place.hand(seat)] = view.hand_sizes[seat]
            sizes[Place.laid(seat)] = view.has_laid[seat]
    return sizes


def _only_card(cards: Sequence[Card | None]) -> Card | None:
    return cards[0] if cards else None


def check_sizes(view: QuashView[int | None]) -> None:
    """Refuse a view from outside whose counts would make a guess fail, or take for ever."""
    players = len(view.hand_sizes)
    sizes = (*view.hand_sizes, *view.deck_sizes)
    require(2 <= players <= MAX_PLAYERS, f"Quash is for 2 to {MAX_PLAYERS} players")
    require(len(view.deck_sizes) == len(view.has_laid) == players, "the seats do not agree")
    require(view.last_loser in (None, *range(players)), "last_loser is not a seat")
    require(sum(map(abs, sizes)) <= _MOST_CARDS, "it has too many cards")


def last_pile_whereabouts(view: QuashView[int | None]) -> dict[Place, list[Card | None]]:
    """The last round's pile is at the bottom of its taker's deck, or has been drawn from there.

    The taker's hand is given as it was before they laid a card from it.
    """
    loser = view.last_loser
    if loser is None:
        return {}
    pile: list[Card | None] = [
        card for card in view.last_round if card and card not in view.discard_pile
    ]
    if loser not in view.active:
        return {} if view.rules.house_rules else {Place.out_of_play(loser): pile}
    deck_size = view.deck_sizes[loser]
    drawn = max(0, len(pile) - deck_size)
    unknown_above: list[Card | None] = [None] * (deck_size - len(pile))
    places = {Place.deck(loser): unknown_above + pile[drawn:]}
    if loser != view.player:
        held = view.hand_sizes[loser] + view.has_laid[loser]
        padded = pile[:drawn] + [None] * held
        places[Place.hand(loser)] = padded[:held]
    return places


def implied_transfers(event: events.Event) -> Iterator[Transfer]:
    """A view of a standard game also tells where the cards of the last round went."""
    if not isinstance(event, events.Resumed) or event.view.rules.house_rules:
        yield from events.transfers(event)
        return
    view = event.view
    check_sizes(view)
    known = last_pile_whereabouts(view)
    loser = view.last_loser
    for place, cards in known.items():
        for card in cards:
            yield Transfer(None, place, 1, (card,) if card else None)
    if loser is not None and Place.hand(loser) in known:
        yield Transfer(Place.hand(loser), Place.laid(loser), int(view.has_laid[loser]), None)
        known[Place.laid(loser)] = []
    yield from setting_up(pile for pile in view.piles() if pile.place not in known)


def _known_from_view(view: QuashView[int | None], seed: int) -> KnownCards:
    """Where the last pile is. If its taker has laid a card, that is any one of their hand."""
    known = last_pile_whereabouts(view)
    loser = view.last_loser
    if loser is None or not view.has_laid[loser]:
        return known
    hand = known.get(Place.hand(loser))
    if hand:
        counter = -1 - loser  # A game's own chance counts up from 0.
        place = pick_index(len(hand), seed, counter)
        known[Place.laid(loser)] = [hand.pop(place)]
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
                self.rounds_played = event.round
                self.last_round = event.cards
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
    """A reader's view of a standard game, from their events and the cards that those place."""
    first = past[0]
    if isinstance(first, events.Resumed):
        seats = range(len(first.view.hand_sizes))
        progress = rebuilt_as(_Progress, first.view)
    else:
        assert isinstance(first, events.Started)
        seats = range(first.players)
        progress = _Progress(first.rules, tuple(seats))
    for event in past[1:]:
        progress.follow(event)

    has_laid = tuple(bool(piles[Place.laid(seat)]) for seat in seats)
    to_lay = tuple(seat for seat in progress.active if not has_laid[seat])
    hand: tuple[Card, ...] = ()
    laid_card = None
    if reader is not None:
        hand = in_order(filter(None, piles[Place.hand(reader)]))
        laid_card = _only_card(piles[Place.laid(reader)])
    return rebuilt_as(
        QuashView,
        progress,
        player=reader,
        hand=hand,
        laid_card=laid_card,
        hand_sizes=tuple(len(piles[Place.hand(seat)]) for seat in seats),
        deck_sizes=tuple(len(piles[Place.deck(seat)]) for seat in seats),
        has_laid=has_laid,
        discard_pile=piles[Place.DISCARD_PILE],
        waiting_for=() if progress.outcome else to_lay,
        sitting_out=(),
        house=NO_HOUSE,
    )
