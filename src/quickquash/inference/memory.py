"""What one seat knows of the hidden cards: a ledger, fed with the transfers of its events."""

from collections import Counter
from collections.abc import Iterable
from copy import deepcopy
from typing import final

from quickquash.cards.card import Card
from quickquash.engine.events import Event
from quickquash.engine.places import Place, hand_owner, is_at_table
from quickquash.errors import RulesError
from quickquash.house_engine.definition import AnyHouseDefinition, setup_in
from quickquash.house_engine.events import Moved, Showed
from quickquash.house_engine.rule_set import definition_for
from quickquash.inference.ledger import Ledger
from quickquash.inference.matching import NOT_ONE_LOG
from quickquash.wording import quote


@final
class Memory:
    """One seat's knowledge of the hidden cards in Quash or Quicky, kept up event by event.

    Pass it to ``from_view`` for a guess that agrees with what the seat has seen.

    >>> game = QuashGame.from_decks(["2h 9c", "As 5d"], rules=QuashRules(hand_size=1))
    >>> _ = game.apply(0, quash.Lay("2h")), game.apply(1, quash.Lay("As"))
    >>> memory = Memory()
    >>> memory.observe(game.events(0))
    >>> memory.cards(kit.Place.hand(1)), memory.cards(kit.Place.deck(1))
    ((None,), (<2h>, <As>))
    """

    def __init__(self) -> None:
        self._definition: AnyHouseDefinition | None = None
        self._ledger = Ledger(())
        self._players = 0
        # For each end of a pile: the cards that the latest run of shuffled moves has put there.
        # A stored log may have sorted the cards across such a run, and not only within each move.
        self._shuffled: Counter[tuple[Place, bool]] = Counter()

    def __copy__(self) -> "Memory":
        twin = Memory()
        vars(twin).update(vars(self), _ledger=deepcopy(self._ledger))
        twin._shuffled = self._shuffled.copy()
        return twin

    def observe(self, events: Iterable[Event]) -> None:
        """Take in the seat's next events. The first event of a game starts the memory afresh.

        :raises RulesError: If they are not one reader's events of Quash or Quicky, in order and
            from the first. The memory is then empty.
        """
        try:
            if not isinstance(events, Iterable):
                raise RulesError(f"A memory takes a list of events, not {quote(events)}.")
            for event in events:
                self._follow(event)
        except RulesError:
            Memory.__init__(self)
            raise

    def cards(self, place: Place) -> tuple[Card | None, ...]:
        """The cards that are certain to be in a place, with ``None`` for each of the others.

        A deck, the draw pile and the discards are in order, top card first. A card that has been
        laid face down is in ``Place.laid``, and also still counts as part of its owner's hand.

        :raises RulesError: If this is not a place at the table.
        """
        if not isinstance(place, Place) or (
            self._players and not is_at_table(place, self._players)
        ):
            raise RulesError(f"place must be a Place at this table, not {quote(place)}.")
        owner = hand_owner(place)
        if owner is not None:
            return self._ledger.cards_among(place, Place.laid(owner))
        return self._ledger.cards(place)

    def _follow(self, event: Event) -> None:
        """Tell the ledger of one event's transfers."""
        if not isinstance(event, Event):
            raise RulesError(f"A memory takes events, not {quote(event)}.")
        if setup := setup_in(event):
            rules, self._players = setup
            self._definition = definition_for(rules)
            if self._players not in self._definition.player_counts:
                raise RulesError(NOT_ONE_LOG)
            self._ledger = Ledger(self._definition.deck(rules))
        definition = self._definition
        if not definition or type(event) not in definition.event_types:
            raise RulesError(
                "A memory follows one game of Quash or Quicky from its first event, "
                f"so it cannot take {quote(event)} event here."
            )
        for transfer in definition.implied_transfers(event):
            for place in (transfer.source, transfer.target):
                if place and not is_at_table(place, self._players):
                    raise RulesError(NOT_ONE_LOG)
            if isinstance(event, Showed):
                self._ledger.show(transfer.target, transfer.cards or ())
            else:
                # A house rule may take a card from anywhere in a stack.
                self._ledger.apply(transfer, from_top=not isinstance(event, Moved))
        if isinstance(event, Moved) and event.shuffled:
            self._shuffled[event.target, event.bottom] += event.count
            for (place, bottom), count in self._shuffled.items():
                self._ledger.mix(place, count, bottom)
        else:
            self._shuffled.clear()


def ledger_of(memory: Memory) -> Ledger:
    if not isinstance(memory, Memory):
        raise RulesError(f"memory must be a Memory, not {quote(memory)}.")
    return memory._ledger
