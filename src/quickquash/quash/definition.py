"""Quash, as the engine asks for it."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from quickquash.cards.card import Card
from quickquash.cards.chance import shuffle
from quickquash.engine.actions import Forfeit
from quickquash.engine.events import drew_event
from quickquash.engine.house.definition import BuiltInDefinition
from quickquash.engine.house.rule import HouseAction
from quickquash.engine.legality import Validator, refuse_seat
from quickquash.quash.actions import Action
from quickquash.quash.commands import parse_command
from quickquash.quash.events import Dealt, Event, Resumed, Started
from quickquash.quash.legality import CHOOSING, HAS_LAID, QuashValidator
from quickquash.quash.options import FIRST_OPTIONS, MAX_PLAYERS, STANDARD_RULES, QuashRules
from quickquash.quash.state import QuashState, dealt
from quickquash.quash.transitions import QuashStep
from quickquash.quash.view import QuashView, view_of

if TYPE_CHECKING:
    from quickquash.quash.agenda import QuashHouseStep


class QuashDefinition(BuiltInDefinition[QuashState, Action, Event, QuashView[Any], QuashRules]):
    name = "quash"
    player_counts = range(2, MAX_PLAYERS + 1)
    default_rules = STANDARD_RULES
    first_options = FIRST_OPTIONS

    def start(self, players: int, seed: int, rules: QuashRules) -> QuashState:
        deck = shuffle(rules._deck, seed, 0)
        return dealt(rules, seed, [deck[seat::players] for seat in range(players)])

    def opening(self, start: QuashState, reader: int | None) -> list[Event]:
        decks = [hand + deck for hand, deck in zip(start.hands, start.decks, strict=True)]
        if start != dealt(start.rules, start.seed, decks):
            return [Resumed(view=view_of(start, reader))]
        return [
            Started(players=len(decks), rules=start.rules),
            *(Dealt(player=seat, count=len(deck)) for seat, deck in enumerate(decks)),
            *(drew_event(seat, hand) for seat, hand in enumerate(start.hands)),
        ]

    def step(
        self, state: QuashState, player: int, action: Action | Forfeit
    ) -> tuple[QuashState, list[Event]]:
        if state.rules.house_rules or isinstance(action, HouseAction):
            return self._step_with_house_rules(state, player, action)
        step = QuashStep(state)
        step.take(player, action)
        return step.state, step.events

    def view(self, state: QuashState, player: int | None) -> QuashView[int | None]:
        return view_of(state, player)

    def saved(self, state: QuashState) -> Mapping[str, object]:
        from quickquash.quash.saving import saved  # Programs that never save need not load it.

        return saved(state)

    def revealed(
        self, before: QuashState, action: Action | Forfeit, after: QuashState, reader: int | None
    ) -> Iterable[Card]:
        return filter(None, after.last_round) if after.rounds_played > before.rounds_played else ()

    def _parse_standard(self, state: QuashState, text: str) -> Action:
        return parse_command(text)

    def _validator(self, state: QuashState, player: int) -> Validator:
        if state.rules.house_rules:
            return view_of(state, player)._validator()
        is_due = player in state.to_lay and not state.outcome
        refusal = None if is_due else refuse_seat(player, state.active, state.outcome)
        phase = HAS_LAID if state.laid[player] else CHOOSING
        return QuashValidator(refusal, state.hands[player], phase, state.rules.wrap_straights)

    def _house_step(self, state: QuashState) -> "QuashHouseStep":
        from quickquash.quash.agenda import QuashHouseStep

        return QuashHouseStep(state)

    def _read_start(self, data: dict[str, Any], seed: int, rules: QuashRules) -> QuashState:
        from quickquash.quash.saving import restored

        return restored(data, seed, rules)
