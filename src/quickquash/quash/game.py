"""The Quash game, and its definition for the engine."""

from collections.abc import Iterable
from typing import Any, Self, cast, final

import attrs

from quickquash.cards.card import Card
from quickquash.cards.chance import settle_seed, shuffle
from quickquash.cards.hands import CardsLike
from quickquash.checks import settle_rules
from quickquash.engine import actions
from quickquash.engine.actions import Forfeit
from quickquash.engine.definition import Definition, cards_by_seat
from quickquash.engine.events import drew_event
from quickquash.engine.legality import refuse_seat
from quickquash.engine.origin import Origin
from quickquash.engine.words import Words
from quickquash.house_engine.definition import HouseDefinition
from quickquash.house_game import HouseGame
from quickquash.inference.warnings import Lookahead
from quickquash.quash.actions import Action, Lay, parse_command
from quickquash.quash.events import Dealt, Event, Resumed, Started, transfers
from quickquash.quash.guessing import guess_state, implied_transfers, view_after
from quickquash.quash.legality import CHOOSING, HAS_LAID, SITTING_OUT, QuashValidator
from quickquash.quash.moments import AfterPile
from quickquash.quash.options import MAX_PLAYERS, STANDARD_RULES, QuashRules, check_in_deck, deck_of
from quickquash.quash.state import QuashState, dealt
from quickquash.quash.transitions import QuashStep
from quickquash.quash.view import QuashView, view_of
from quickquash.quash.warnings import seats_that_may_intervene, trial_states
from quickquash.quash.words import prompt, rule_paragraphs
from quickquash.serialization import registry
from quickquash.serialization.forms import Data

View = QuashView[int | None]


class QuashDefinition(HouseDefinition[QuashState, Action, Event, View, QuashRules]):
    """Quash as the engine sees it. Each part is written in the module that it is imported from."""

    name = "quash"
    player_counts = range(2, MAX_PLAYERS + 1)
    default_rules = STANDARD_RULES
    state_type = QuashState
    step_type = QuashStep
    digest_fields = (
        *("hands", "decks", "laid", "active", "waiting_for", "discard_pile", "rounds_played"),
        *("last_round", "last_loser", "outcome", "house", "chance_counter"),
    )

    deck = staticmethod(deck_of)
    view = staticmethod(view_of)
    guess = staticmethod(guess_state)
    view_after = staticmethod(view_after)
    transfers = staticmethod(transfers)
    implied_transfers = staticmethod(implied_transfers)
    prompt = staticmethod(prompt)
    describe_rules = staticmethod(rule_paragraphs)

    def start(self, players: int, seed: int, rules: QuashRules) -> QuashState:
        deck = shuffle(deck_of(rules), seed, 0)
        return dealt(rules, seed, [deck[seat::players] for seat in range(players)])

    def _as_once_saved(self, state: QuashState) -> QuashState:
        """In a save of 0.2.0, ``jokers`` and ``war`` are not among those that heard AfterPile."""
        agenda = list(state.house.agenda)
        if agenda and isinstance(agenda[0].moment, AfterPile):
            heard = tuple(name for name in agenda[0].heard if name not in ("jokers", "war"))
            agenda[0] = attrs.evolve(agenda[0], heard=heard)
        return attrs.evolve(state, house=attrs.evolve(state.house, agenda=tuple(agenda)))

    def opening(self, start: QuashState, reader: int | None) -> list[Event]:
        """The deal, or else one ``Resumed`` event if this position could not come from a deal."""
        decks = [hand + deck for hand, deck in zip(start.hands, start.decks, strict=True)]
        if start != dealt(start.rules, start.seed, decks):
            return [Resumed(view=view_of(start, reader))]
        events: list[Event] = [Started(players=len(decks), rules=start.rules)]
        for seat, deck in enumerate(decks):
            events.append(Dealt(player=seat, count=len(deck)))
        for seat, hand in enumerate(start.hands):
            events.append(drew_event(seat, hand))
        return events

    def revealed(
        self, before: QuashState, action: Action | Forfeit, after: QuashState, reader: int | None
    ) -> Iterable[Card]:
        """A round's cards are turned up, but lie in a face-down deck by the end of the step."""
        if after.rounds_played == before.rounds_played:
            return ()
        return filter(None, after.last_round)

    def parse_standard(self, state: QuashState, text: str) -> Action:
        return parse_command(text)

    def standard_validator(self, view: View) -> QuashValidator:
        refusal = refuse_seat(view.player, view.active, view.outcome)
        if view.laid_card:
            phase = HAS_LAID
        elif view.player in view.sitting_out:
            phase = SITTING_OUT
        else:
            phase = CHOOSING
        return QuashValidator(refusal, view.hand, phase, view.rules.wrap_straights)

    def state_validator(self, state: QuashState, player: int) -> QuashValidator:
        if player in state.to_lay and not state.outcome:
            refusal = None
            phase = CHOOSING
        else:
            refusal = refuse_seat(player, state.active, state.outcome)
            phase = HAS_LAID if state.laid[player] else SITTING_OUT
        return QuashValidator(refusal, state.hands[player], phase, state.rules.wrap_straights)

    def warning(self, view: View, action: actions.Action, words: Words) -> str | None:
        assert view.player is not None
        seats = seats_that_may_intervene(view) if isinstance(action, Lay) else []
        others = [seat for seat in seats if seat != view.player]
        if others and view.rules.house_rules:
            return None  # One of them could be a partner, whose discard would win.
        lookahead = Lookahead(self, view.player, words)
        warning = lookahead.warning(trial_states(view, action), action)
        if warning and others:
            return "That loses the game."  # All that a rival's discard can change is who wins.
        return warning

    # Saves know `to_lay` as "waiting_for".

    def state_to_data(self, state: QuashState) -> dict[str, object]:
        fields = super().state_to_data(state)
        fields["waiting_for"] = fields.pop("to_lay")
        return fields

    def _start_from_data(self, data: dict[str, Data], seed: int, rules: QuashRules) -> QuashState:
        renamed = {"waiting_for": "to_lay", "to_lay": "waiting_for"}
        fields = {renamed.get(name, name): value for name, value in data.items()}
        return super()._start_from_data(fields, seed, rules)


DEFINITION = QuashDefinition()
registry.register(*QuashStep.moment_types, *DEFINITION.action_types)


@final
class QuashGame(HouseGame[Action, Event, QuashView[int], QuashRules, QuashView[int | None]]):
    """A game of Quash for 2 to 4 players. It has all the members of :class:`Game`.

    :param players: The number of seats.
    :param seed: Fixes the deal and all later chance. Leave it out for real play, because a player
        who guesses a small seed knows every card.
    :param rules: The options, or ``None`` for the standard game.
    :raises RulesError: If the arguments are invalid, or no game can be played with them.

    >>> game = QuashGame.from_decks(["2h 9c", "As 5d"])
    >>> _ = game.apply(0, quash.Lay("9c"))
    >>> describe(game.apply(1, quash.Lay("5d"))[2])
    'Seat 1 lost the round and took 9c 5d.'
    """

    definition = cast("Definition[Any, Action, Event, QuashView[int], QuashRules]", DEFINITION)

    @classmethod
    def from_decks(
        cls, decks: Iterable[CardsLike], *, seed: int | None = None, rules: QuashRules | None = None
    ) -> Self:
        """Start a game with decks of your choice.

        Give one deck for each seat, with its top card first. Any other cards are left out of the
        game.

        :raises CardError: If a card cannot be read, or comes twice.
        :raises RulesError: Unless there are 2 to 4 decks, each with a card.
        """
        piles = cards_by_seat("decks", decks, MAX_PLAYERS)
        rules = settle_rules(rules, STANDARD_RULES)
        seed = settle_seed(seed)
        check_in_deck(sum(piles, ()), rules)
        return cls._at(Origin(seed, rules, dealt(rules, seed, piles)))
