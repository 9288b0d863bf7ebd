"""A game from a view or from events: filling in hidden cards, and other seats' secret answers."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, Generic, Self, TypeVar, cast, overload

import attrs

from quickquash.cards.card import Card
from quickquash.cards.chance import settle_seed, shuffle
from quickquash.cards.hands import Cards, first_lacking, without
from quickquash.engine.definition import A, E, check_view_type
from quickquash.engine.events import Event, PrivateCards
from quickquash.engine.game import Game
from quickquash.engine.origin import Origin
from quickquash.engine.places import Place, pile_of
from quickquash.errors import RulesError
from quickquash.house_engine import definition as house_games
from quickquash.house_engine.definition import AnyHouseDefinition, KnownCards, R, ResumeEvent, V
from quickquash.house_engine.legality import open_choices
from quickquash.house_engine.rule import HouseAction
from quickquash.house_engine.state import House, Pending, S, shown_piles
from quickquash.house_engine.validation import require
from quickquash.house_engine.view import AnyHouseView
from quickquash.inference.matching import NOT_ONE_LOG
from quickquash.inference.memory import Memory, ledger_of
from quickquash.wording import quote

_MOST_EVENTS = 2_000_000
SeatView = TypeVar("SeatView")


def redeal(
    deck: Cards, seen: Iterable[Card], sizes: Mapping[Place, int], known: KnownCards, seed: int
) -> dict[Place, Cards]:
    """Cards for each hidden place: those known to be there, and others shuffled from the unseen.

    Whatever part of ``known`` does not fit the view is ignored.
    """
    seen = tuple(seen)
    require(first_lacking(deck, seen) is None, "it shows a card that the deck lacks")
    unseen = list(without(deck, seen))
    fits = min(sizes.values()) >= 0 and sum(sizes.values()) <= len(unseen)
    require(fits, "it holds more cards than the deck")

    def claimed(card: Card | None) -> Card | None:
        if card is None or card not in unseen:
            return None
        unseen.remove(card)
        return card

    slots: dict[Place, list[Card | None]] = {}
    spare = len(unseen) - sum(sizes.values())
    for place, size in sizes.items():
        cards = [claimed(card) for card in known.get(place, ())[:size]]
        slots[place] = cards + [None] * (size - len(cards))
    # Cards that are known to have left the game are kept out, while enough remain to deal.
    for place, gone in known.items():
        if place in sizes or place != Place.out_of_play(place.seat):
            continue
        for card in gone:
            if spare > 0 and claimed(card):
                spare -= 1
    dealer = iter(shuffle(unseen, seed, 0))
    dealt = {}
    for place, cards in slots.items():
        dealt[place] = tuple([card or next(dealer) for card in cards])
    return dealt


def with_shown(known: KnownCards, house: House) -> KnownCards:
    """What is known, corrected by any cards that an open question shows."""
    corrected = dict(known)
    for pile in shown_piles(house):
        shown = pile.cards or ()
        for place, held in corrected.items():
            corrected[place] = [None if card in shown else card for card in held]
        corrected[pile.place] = shown
    return corrected


def hidden_pile_sizes(house: House) -> dict[Place, int]:
    return {pile.place: pile.count for pile in house.piles if pile.cards is None}


def with_house_guessed(
    state: S, dealt: Mapping[Place, Cards], view_of: Callable[[S, int], AnyHouseView]
) -> S:
    """Complete and validate a state that holds a view's ``house``.

    Each hidden pile gets its cards from ``dealt``, and each secret answer becomes one that the
    seat's guessed cards allow.
    """
    if not state.rules.house_rules:
        return state.checked()
    piles = []
    for pile in state.house.piles:
        piles.append(attrs.evolve(pile, cards=pile.cards or dealt.get(pile.place)))
    state.house = attrs.evolve(state.house, piles=tuple(piles))
    state.checked()
    # An answer may depend on what its question shows, so that is filled in first.
    agenda = list(state.house.agenda)
    if agenda and agenda[0].shown:
        place = agenda[0].shown.place
        cards = state.places().get(place) or state.house.cards(place)
        agenda[0] = attrs.evolve(agenda[0], shown=pile_of(cards, place))
    state.house = attrs.evolve(state.house, agenda=tuple(agenda))
    rng = Random(state.seed)
    for index, pending in enumerate(agenda):
        answers = []
        for seat, answer in zip(pending.answered, pending.answers, strict=True):
            answers.append(answer or _any_answer(pending, view_of(state, seat), rng))
        agenda[index] = attrs.evolve(pending, answers=tuple(answers))
    state.house = attrs.evolve(state.house, agenda=tuple(agenda))
    return state


def _any_answer(pending: Pending, view: AnyHouseView, rng: Random) -> HouseAction | None:
    choices = open_choices(view, pending)
    if not choices.types:
        return None
    types = sorted(choices.types, key=lambda action_type: action_type.__name__)
    return cast(HouseAction, choices.pick(rng.choice(types), rng))


class HouseGame(Game[A, E, SeatView, R], Generic[A, E, SeatView, R, V]):
    """The base of ``QuashGame`` and ``QuickyGame``. ``V`` is the view of any reader."""

    @classmethod
    def from_view(cls, view: V, seed: int | None = None, *, memory: Memory | None = None) -> Self:  # type: ignore[override]
        """A game that agrees with the view, with the cards that it cannot see dealt afresh.

        :param memory: A :class:`Memory` that has observed that seat's events so far. Each hidden
            card is then dealt only to a place where it could be.
        :raises RulesError: If no game could have this view.
        """
        definition, seed = cast(AnyHouseDefinition, cls.definition), settle_seed(seed)
        check_view_type(definition, view)
        known = None if memory is None else ledger_of(memory).guess(Random(seed))
        return cls._at(Origin(seed, view.rules, definition.guess(view, seed, known)))

    @classmethod
    def from_events(
        cls, events: Iterable[E], seed: int | None = None, *, view: V | None = None
    ) -> Self:
        """A game that agrees with everything that one reader has seen.

        The hidden cards are dealt at random, but only to places where they could be.
        The new game has no ``history``. Its log shows the other seats only what this reader saw.

        :param events: All of the reader's events, from the first.
        :param view: The reader's view after them. It is needed only under house rules, because the
            events do not record their notes and open questions.
        :raises RulesError: If these are not the events of a game.
        """
        definition = cast(AnyHouseDefinition, cls.definition)
        past = list(islice(events, _MOST_EVENTS)) if isinstance(events, Iterable) else [events]
        for event in past:
            if type(event) not in definition.event_types:
                raise RulesError(f"events must be this game's events, not {quote(event)}.")
        table = house_games.table_opened_by(past[0]) if past else None
        if table is None:
            raise RulesError("events must be a reader's whole log, from its first event.")
        if view is None and table[0].house_rules:
            raise RulesError("Under house rules, from_events needs that reader's view as view=.")
        memory = Memory()
        memory.observe(past)
        if view is None:
            ledger = ledger_of(memory)
            piles = defaultdict(tuple, {place: ledger.cards(place) for place in ledger.places()})
            try:
                view = definition.view_after(past, piles, _reader_of(past))
            except (ValueError, IndexError) as error:
                raise RulesError(NOT_ONE_LOG) from error
        game = cls.from_view(view, seed, memory=memory)
        game._origin = attrs.evolve(game._origin, past=past)
        return game

    if TYPE_CHECKING:  # A spectator's view is of the game's own class too.

        @overload  # type: ignore[override]
        def view(self, player: int) -> SeatView: ...  # type: ignore[overload-overlap]
        @overload
        def view(self, player: int | None) -> V: ...
        def view(self, player: int | None) -> V | SeatView: ...


def _reader_of(past: Sequence[Event]) -> int | None:
    if isinstance(past[0], ResumeEvent):
        return past[0].view.player
    for event in past:
        if isinstance(event, PrivateCards) and event.cards:
            return event.player
    return None
