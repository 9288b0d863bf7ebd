"""What a save holds of a Quash position. These names and defaults must never change."""

from typing import Any

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards
from quickquash.engine.house.state import NO_HOUSE, House
from quickquash.engine.outcome import Outcome
from quickquash.quash.options import QuashRules
from quickquash.quash.state import QuashState
from quickquash.serialization import codec


@attrs.frozen(kw_only=True)
class _Saved:
    hands: list[Cards]
    decks: list[Cards]
    laid: list[Card | None]
    active: tuple[int, ...]
    waiting_for: tuple[int, ...]
    discard_pile: Cards = ()
    rounds_played: int = 0
    last_round: tuple[Card | None, ...] = ()
    last_loser: int | None = None
    outcome: Outcome | None = None
    house: House = NO_HOUSE
    chance_counter: int = 1


def saved(state: QuashState) -> dict[str, object]:
    return codec.without_defaults(
        _Saved(
            hands=state.hands,
            decks=state.decks,
            laid=state.laid,
            active=state.active,
            waiting_for=() if state.outcome else state.to_lay,
            discard_pile=state.discard_pile,
            rounds_played=state.rounds_played,
            last_round=state.last_round,
            last_loser=state.last_loser,
            outcome=state.outcome,
            house=state.house,
            chance_counter=state.chance_counter,
        )
    )


def restored(data: dict[str, Any], seed: int, rules: QuashRules) -> QuashState:
    start = codec.read(data, _Saved, "it")
    return QuashState(
        rules,
        seed,
        hands=start.hands,
        decks=start.decks,
        laid=start.laid,
        active=start.active,
        to_lay=start.waiting_for,
        discard_pile=start.discard_pile,
        rounds_played=start.rounds_played,
        last_round=start.last_round,
        last_loser=start.last_loser,
        outcome=start.outcome,
        house=start.house,
        chance_counter=start.chance_counter,
    ).checked()
