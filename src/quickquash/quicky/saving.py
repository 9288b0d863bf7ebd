"""What a save holds of a Quicky position. These names and defaults must never change."""

from typing import Any

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards
from quickquash.engine.house.state import NO_HOUSE, House
from quickquash.engine.outcome import Outcome
from quickquash.quicky.options import QuickyRules
from quickquash.quicky.state import QuickyState
from quickquash.serialization import codec


@attrs.frozen(kw_only=True)
class _Saved:
    hands: list[Cards]
    draw_pile: Cards
    discard_pile: Cards
    active: tuple[int, ...]
    turn: int
    declarations: tuple[bool | None, ...]
    turns_taken: tuple[int, ...]
    plays_made: int = 0
    has_drawn: bool = False
    steal_victim: int | None = None
    stolen_card: Card | None = None
    direction: int = 1
    skipped: tuple[int, ...] = ()
    passed: tuple[int, ...] = ()
    chance_counter: int = 1
    outcome: Outcome | None = None
    house: House = NO_HOUSE
    has_declarations: bool = True


def saved(state: QuickyState) -> dict[str, object]:
    return codec.without_defaults(
        _Saved(
            hands=state.hands,
            draw_pile=state.draw_pile,
            discard_pile=state.discard_pile,
            active=state.active,
            turn=state.turn,
            declarations=state.declarations,
            turns_taken=state.turns_taken,
            plays_made=state.plays_made,
            has_drawn=state.has_drawn,
            steal_victim=state.steal_victim,
            stolen_card=state.stolen_card,
            direction=state.direction,
            skipped=state.skipped,
            passed=state.passed,
            chance_counter=state.chance_counter,
            outcome=state.outcome,
            house=state.house,
            has_declarations=state.has_declarations,
        )
    )


def restored(data: dict[str, Any], seed: int, rules: QuickyRules) -> QuickyState:
    start = codec.read(data, _Saved, "it")
    return QuickyState(
        rules,
        seed,
        hands=start.hands,
        draw_pile=start.draw_pile,
        discard_pile=start.discard_pile,
        active=start.active,
        turn=start.turn,
        declarations=start.declarations,
        turns_taken=start.turns_taken,
        plays_made=start.plays_made,
        has_drawn=start.has_drawn,
        steal_victim=start.steal_victim,
        stolen_card=start.stolen_card,
        direction=start.direction,
        skipped=start.skipped,
        passed=start.passed,
        chance_counter=start.chance_counter,
        outcome=start.outcome,
        house=start.house,
        has_declarations=start.has_declarations,
    ).checked()
