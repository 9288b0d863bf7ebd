"""Quicky, as the engine asks for it."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from quickquash.cards.card import Card
from quickquash.cards.chance import shuffle
from quickquash.cards.deck import deal
from quickquash.engine.actions import Forfeit, cards_in
from quickquash.engine.house.definition import BuiltInDefinition
from quickquash.engine.house.rule import HouseAction
from quickquash.engine.legality import Validator
from quickquash.errors import RulesError
from quickquash.quicky.actions import Action, DiscardStolen, Play, Steal
from quickquash.quicky.commands import parse_command
from quickquash.quicky.events import Dealt, Event, Resumed, Started
from quickquash.quicky.legality import QuickyValidator
from quickquash.quicky.options import FIRST_OPTIONS, MAX_PLAYERS, QuickyRules
from quickquash.quicky.state import QuickyState, dealt
from quickquash.quicky.transitions import QuickyStep
from quickquash.quicky.view import QuickyView, view_of

if TYPE_CHECKING:
    from quickquash.quicky.agenda import QuickyHouseStep


class QuickyDefinition(BuiltInDefinition[QuickyState, Action, Event, QuickyView[Any], QuickyRules]):
    name = "quicky"
    player_counts = range(2, MAX_PLAYERS + 1)
    default_rules = QuickyRules()
    first_options = FIRST_OPTIONS

    def start(self, players: int, seed: int, rules: QuickyRules) -> QuickyState:
        deck = rules._matcher.deck
        if players * rules.hand_size > len(deck):
            raise RulesError(
                f"{players} players with hand_size {rules.hand_size} need "
                f"{players * rules.hand_size} cards, but decks={rules.decks} gives {len(deck)}."
            )
        hands, draw_pile = deal(shuffle(deck, seed, 0), players, rules.hand_size)
        return dealt(rules, seed, hands, draw_pile, (), first_player=0)

    def opening(self, start: QuickyState, reader: int | None) -> list[Event]:
        hands, piles = start.hands, (start.draw_pile, start.discard_pile)
        if start != dealt(start.rules, start.seed, hands, *piles, start.turn):
            return [Resumed(view=view_of(start, reader))]
        return [
            Started(
                players=len(hands),
                rules=start.rules,
                first_player=start.turn,
                draw_pile_size=len(start.draw_pile),
                discard_pile=start.discard_pile,
            ),
            *(Dealt(player=seat, count=len(hand), cards=hand) for seat, hand in enumerate(hands)),
        ]

    def step(
        self, state: QuickyState, player: int, action: Action | Forfeit
    ) -> tuple[QuickyState, list[Event]]:
        if state.rules.house_rules or isinstance(action, HouseAction):
            return self._step_with_house_rules(state, player, action)
        step = QuickyStep(state)
        step.take(player, action)
        return step.state, step.events

    def view(self, state: QuickyState, player: int | None) -> QuickyView[int | None]:
        return view_of(state, player)

    def saved(self, state: QuickyState) -> Mapping[str, object]:
        from quickquash.quicky.saving import saved  # Programs that never save need not load it.

        return saved(state)

    def revealed(
        self, before: QuickyState, action: Action | Forfeit, after: QuickyState, reader: int | None
    ) -> Iterable[Card]:
        stolen = [view_of(state, reader).stolen_card for state in (before, after)]
        yield from filter(None, stolen)
        # A forced draw may shuffle these straight back into the draw pile.
        if isinstance(action, DiscardStolen) and before.stolen_card:
            yield before.stolen_card
        elif isinstance(action, Play | Steal):
            yield from cards_in(action)

    def _parse_standard(self, state: QuickyState, text: str) -> Action:
        opponents = [seat for seat in state.active if seat != state.turn]
        only_victim = opponents[0] if len(opponents) == 1 else None
        return parse_command(text, state.rules.declared_turns, only_victim)

    def _validator(self, state: QuickyState, player: int) -> Validator:
        if state.rules.house_rules:
            return view_of(state, player)._validator()
        return QuickyValidator(state, player, state.hands[player])

    def _house_step(self, state: QuickyState) -> "QuickyHouseStep":
        from quickquash.quicky.agenda import QuickyHouseStep

        return QuickyHouseStep(state)

    def _read_start(self, data: dict[str, Any], seed: int, rules: QuickyRules) -> QuickyState:
        from quickquash.quicky.saving import restored

        return restored(data, seed, rules)
