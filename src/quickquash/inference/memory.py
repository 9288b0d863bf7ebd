"""What one seat can work out, from its events, about where the hidden cards are.

Each place is a list with a slot for each card in it. A slot is the card itself if that is known, or
else the number of a *pool*: a set of cards that are known to fill some slots, in some order. Pool 0
is every card that has not been seen. A reshuffle makes the discards a new pool.

For example, once 9c and 9d are shuffled into a draw pile and an opponent draws, that hand has one
slot of the new pool. So it holds one of the nines, and the draw pile holds the other.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, final

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards
from quickquash.engine.events import Event
from quickquash.engine.places import Place
from quickquash.engine.setup import STOLEN_CARD
from quickquash.errors import RulesError
from quickquash.wording import quote

Slot = Card | int

_UNSEEN = 0


@final
class Memory:
    """One seat's knowledge of the hidden cards in Quash or Quicky, kept up event by event.

    Give it to ``from_view`` for a guess that agrees with all that the seat has seen.

    >>> game = QuashGame.from_decks(["2h 9c", "As 5d"], rules=QuashRules(hand_size=1))
    >>> _ = game.apply(0, quash.Lay("2h")), game.apply(1, quash.Lay("As"))
    >>> memory = Memory()
    >>> memory.observe(game.events(0))
    >>> memory.cards(kit.Place.hand(1)), memory.cards(kit.Place.deck(1))
    ((None,), (<2h>, <As>))
    """

    def __init__(self) -> None:
        self._rng = Random(0)
        self._begin((), is_quash=False)

    def observe(self, events: Iterable[Event]) -> None:
        """Take in the seat's next events. One that opens a game starts the memory afresh."""
        for event in events:
            if not isinstance(event, Event):
                raise RulesError(f"A memory takes events, not {quote(event)}.")
            self._follow(event.tag, event)

    def cards(self, place: Place) -> tuple[Card | None, ...]:
        """The cards in a place, in order for a deck, with ``None`` for each that is unknown.

        A card that has been laid face down still counts as in its owner's hand.
        """
        slots = self._at(place)
        if place.name == "hand" and place.seat is not None:
            slots = self._at(Place.laid(place.seat)) + slots
        return tuple(slot if isinstance(slot, Card) else None for slot in slots)

    def _begin(self, deck: Cards, is_quash: bool) -> None:
        self._is_quash = is_quash
        self._pools = {_UNSEEN: list(deck)}
        self._places: dict[Place, list[Slot]] = {}
        #: Whether a guess at which card moved unseen has since proved wrong.
        self._has_erred = False

    def _follow(self, tag: str, event: Any) -> None:
        seat = getattr(event, "player", 0)
        hand, discards = Place.hand(seat), Place.DISCARD_PILE
        match tag:
            case "started" | "resumed":
                self._open(event)
            case "dealt":
                self._add(Place.deck(seat) if self._is_quash else hand, event.cards, event.count)
            case "drew" | "forced_to_draw":
                source = Place.deck(seat) if self._is_quash else Place.DRAW_PILE
                self._move(source, hand, event.cards, event.count)
            case "laid":  # The laid card is one of these, and not one that is drawn from now on.
                self._places[Place.laid(seat)] = self._places.pop(hand, [])
            case "revealed" | "turned_up":
                self._turn_up(event.cards)
            case "took_pile":
                self._move(Place.MIDDLE, Place.deck(seat), event.cards)
            case "removed":
                self._move(Place.MIDDLE, discards, (event.card,))
            case "discarded" | "played":
                self._move(hand, discards, event.cards if self._is_quash else event.combo.cards)
            case "stole" | "played_wild" | "stole_card":
                if tag != "stole_card":
                    self._move(hand, discards, (event.wild,))
                if tag != "played_wild":
                    self._move(
                        Place.hand(event.victim), STOLEN_CARD, event.card and (event.card,), 1
                    )
            case "kept_stolen" | "discarded_stolen":
                target = hand if tag == "kept_stolen" else discards
                self._move(STOLEN_CARD, target, event.card and (event.card,), 1)
            case "reshuffled":
                pool, slots = max(self._pools) + 1, self._places.pop(discards, [])
                self._forget_spent_pools()
                self._pools[pool] = [slot for slot in slots if isinstance(slot, Card)]
                self._places[Place.DRAW_PILE] = [pool] * len(slots)
            case "moved":
                self._move(event.source, event.target, event.cards, event.count)
            case "player_left":
                gone = self._at(Place.out_of_play(seat))
                for place in (hand, Place.laid(seat), Place.deck(seat)):
                    gone += self._places.pop(place, [])
                if event.count > len(gone):  # A thief leaves with the stolen card.
                    self._at(Place.out_of_play(None)).extend(self._places.pop(STOLEN_CARD, []))

    def _open(self, event: Any) -> None:
        view = getattr(event, "view", None)
        table = view or event
        is_quash = table.rules.tag == "quash_rules"
        self._begin(table.rules._deck if is_quash else table.rules._matcher.deck, is_quash)
        if not is_quash:
            self._add(Place.DRAW_PILE, None, table.draw_pile_size)
        if view or not is_quash:
            self._add(Place.DISCARD_PILE, table.discard_pile, 0)
        for place, cards in view._known_places().items() if view else ():
            for card in cards:
                self._add(place, card and (card,), 1)
        for pile in view.house.piles if view else ():
            self._add(pile.place, pile.cards, pile.count)

    def _forget_spent_pools(self) -> None:
        in_use = {slot for slots in self._places.values() for slot in slots}
        self._pools = {n: cards for n, cards in self._pools.items() if n in in_use or n == _UNSEEN}

    def _turn_up(self, cards: Sequence[Card | None]) -> None:
        for seat, card in enumerate(cards):
            if card:
                self._move(Place.laid(seat), Place.MIDDLE, (card,))
                self._at(Place.hand(seat)).extend(self._places.pop(Place.laid(seat), []))

    def _at(self, place: Place) -> list[Slot]:
        return self._places.setdefault(place, [])

    def _add(self, place: Place, cards: Cards | None, count: int) -> None:
        for card in cards or ():
            if card in self._pools[_UNSEEN]:
                self._pools[_UNSEEN].remove(card)
        self._at(place).extend([_UNSEEN] * count if cards is None else cards)

    def _move(self, source: Place, target: Place, cards: Cards | None, count: int = 0) -> None:
        slots, is_stack = self._at(source), source.name in ("deck", "draw pile")
        if source.name == "hand" and source.seat is not None and self._at(Place.laid(source.seat)):
            later, slots = slots, self._at(Place.laid(source.seat))
        else:
            later = []
        moved: list[Slot] = []
        for card in [None] * count if cards is None else cards:
            if card:
                self._reveal(card, [later, slots], is_stack)
                moved.append(card)
            elif slots:
                moved.append(slots.pop(0 if is_stack else self._rng.randrange(len(slots))))
        there = self._at(target)
        at = len(there) if target.name in ("deck", "hand") else 0
        there[at:at] = moved

    def _reveal(self, card: Card, lists: list[list[Slot]], is_stack: bool) -> None:
        """Take out a slot that turns out to be this card."""
        fits = [
            (slots, at) for slots in lists for at, s in enumerate(slots) if self._may_be(s, card)
        ]
        if not fits:
            self._has_erred = True
            fits = self._mend(card, [slots for slots in lists if slots])
        if fits:
            slots, at = fits[0] if is_stack else self._rng.choice(fits)
            if isinstance(slot := slots.pop(at), int) and card in self._pools[slot]:
                self._pools[slot].remove(card)

    def _may_be(self, slot: Slot, card: Card) -> bool:
        return card in self._pools[slot] if isinstance(slot, int) else slot is card

    def _mend(self, card: Card, lists: list[list[Slot]]) -> list[tuple[list[Slot], int]]:
        """The card was thought to be somewhere else, so two slots change places."""
        hidden = (slots for place, slots in self._places.items() if place.seen_by != "all")
        for other in hidden if lists else ():
            for at, slot in enumerate(other):
                if self._may_be(slot, card):
                    other[at], lists[0][0] = lists[0][0], slot
                    return [(lists[0], 0)]
        return [(slots, 0) for slots in lists]

    def _guess(self, rng: Random) -> dict[Place, list[Card | None]]:
        """A card for every slot. A pool may have more, if some cards were never dealt."""
        pools = {pool: rng.sample(cards, len(cards)) for pool, cards in self._pools.items()}

        def card(slot: Slot) -> Card | None:
            if isinstance(slot, Card):
                return slot
            return pools[slot].pop() if pools.get(slot) else None

        return {place: [card(slot) for slot in slots] for place, slots in self._places.items()}
