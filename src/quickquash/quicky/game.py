"""The Quicky game, and its definition for the engine."""

from collections.abc import Iterable, Iterator
from typing import Any, Self, cast, final

from quickquash.cards.card import Card
from quickquash.cards.chance import settle_seed, shuffle
from quickquash.cards.deck import deal
from quickquash.cards.hands import Cards, CardsLike, parse_cards, without
from quickquash.checks import settle_rules, whole_number
from quickquash.combos.rules import matcher_of
from quickquash.engine import actions
from quickquash.engine.actions import Forfeit, cards_in
from quickquash.engine.definition import Definition, cards_by_seat, deal_game
from quickquash.engine.origin import Origin
from quickquash.engine.outcome import Reason
from quickquash.engine.words import Words
from quickquash.errors import RulesError
from quickquash.house_engine.definition import HouseDefinition
from quickquash.house_engine.rule_set import rule_set
from quickquash.house_game import HouseGame
from quickquash.inference.warnings import Lookahead
from quickquash.quicky.actions import Action, DiscardStolen, Play, Steal, parse_command
from quickquash.quicky.events import Dealt, Event, Resumed, Started, transfers
from quickquash.quicky.guessing import guess_state, view_after
from quickquash.quicky.legality import QuickyValidator
from quickquash.quicky.moments import Stealing
from quickquash.quicky.options import MAX_PLAYERS, QuickyRules
from quickquash.quicky.state import QuickyState, dealt
from quickquash.quicky.transitions import QuickyStep
from quickquash.quicky.view import QuickyView, view_of
from quickquash.quicky.words import prompt, rule_paragraphs
from quickquash.serialization import registry

View = QuickyView[int | None]
_GUESSES_UNDER_HOUSE_RULES = 4
#: The warning for a player who would lose by their own declaration.
OWN_FAULTS = {
    Reason.UNDECLARED_EXIT: "You said no, so going out this early loses.",
    Reason.FAILED_DECLARATION: "You said yes, so ending this turn with cards in hand loses.",
}


class QuickyDefinition(HouseDefinition[QuickyState, Action, Event, View, QuickyRules]):
    """Quicky as the engine sees it. Each part is written in the module that it is imported from."""

    name = "quicky"
    player_counts = range(2, MAX_PLAYERS + 1)
    default_rules = QuickyRules()
    state_type = QuickyState
    step_type = QuickyStep
    digest_fields = (
        *("hands", "draw_pile", "discard_pile", "active", "turn", "declarations", "turns_taken"),
        *("plays_made", "has_drawn", "steal_victim", "stolen_card", "direction", "skipped"),
        *("passed", "chance_counter", "outcome", "house", "has_declarations"),
    )

    view = staticmethod(view_of)
    guess = staticmethod(guess_state)
    view_after = staticmethod(view_after)
    transfers = staticmethod(transfers)
    prompt = staticmethod(prompt)
    describe_rules = staticmethod(rule_paragraphs)

    def deck(self, rules: QuickyRules) -> Cards:
        return matcher_of(rules).deck

    def start(self, players: int, seed: int, rules: QuickyRules) -> QuickyState:
        deck = self.deck(rules)
        needed = players * rules.hand_size
        if needed > len(deck):
            raise RulesError(
                f"{players} players with hand_size {rules.hand_size} need "
                f"{needed} cards, but decks={rules.decks} gives {len(deck)}."
            )
        hands, draw_pile = deal(shuffle(deck, seed, 0), players, rules.hand_size)
        return dealt(rules, seed, hands, draw_pile, (), first_player=0)

    def opening(self, start: QuickyState, reader: int | None) -> list[Event]:
        """The deal, or else one ``Resumed`` event if this position could not come from a deal."""
        as_dealt = dealt(
            start.rules, start.seed, start.hands, start.draw_pile, start.discard_pile, start.turn
        )
        if start != as_dealt:
            return [Resumed(view=view_of(start, reader))]
        started = Started(
            players=len(start.hands),
            rules=start.rules,
            first_player=start.turn,
            draw_pile_size=len(start.draw_pile),
            discard_pile=start.discard_pile,
        )
        events: list[Event] = [started]
        for seat, hand in enumerate(start.hands):
            events.append(Dealt(player=seat, count=len(hand), cards=hand))
        return events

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

    def parse_standard(self, state: QuickyState, text: str) -> Action:
        opponents = [seat for seat in state.active if seat != state.turn]
        only_victim = opponents[0] if len(opponents) == 1 else None
        return parse_command(text, state.rules.declared_turns, only_victim)

    def standard_validator(self, view: View) -> QuickyValidator:
        return QuickyValidator(view, view.player, view.hand)

    def state_validator(self, state: QuickyState, player: int) -> QuickyValidator:
        return QuickyValidator(state, player, state.hands[player])

    def warning(self, view: View, action: actions.Action, words: Words) -> str | None:
        assert view.player is not None
        lookahead = Lookahead(self, view.player, words, OWN_FAULTS, is_in_mid_steal)
        return lookahead.warning(trial_states(view), action)


DEFINITION = QuickyDefinition()
registry.register(*QuickyStep.moment_types, *DEFINITION.action_types)


def trial_states(view: QuickyView[int | None]) -> Iterator[QuickyState]:
    """Under our own rules a loss depends only on the sizes of hands, so one guess covers all."""
    seeds = range(_GUESSES_UNDER_HOUSE_RULES if view.rules.house_rules else 1)
    return (guess_state(view, seed) for seed in seeds)


def is_in_mid_steal(state: QuickyState) -> bool:
    """A steal decides nothing until it is settled, so it loses if every way to settle it does."""
    if rule_set(state.rules).out_of_turn_offerers:
        return False  # Someone may act out of turn, so the replies are not all that can happen.
    is_contested = any(isinstance(pending.moment, Stealing) for pending in state.house.agenda)
    return is_contested or state.stolen_card is not None


@final
class QuickyGame(HouseGame[Action, Event, QuickyView[int], QuickyRules, QuickyView[int | None]]):
    """A game of Quicky for 2 or more players. It has all the members of :class:`Game`.

    :param players: The number of seats.
    :param seed: Fixes the deal and all later chance. Leave it out for real play, because a player
        who guesses a small seed knows every card.
    :param rules: The options, or ``None`` for the standard game.
    :param first_player: The seat that declares and plays first.
    :raises RulesError: If the arguments are invalid, or no game can be played with them.

    >>> game = QuickyGame.from_hands(["9s 9h", "3c 4d"])
    >>> _ = game.apply(0, quicky.Declare(True)), game.apply(1, quicky.Declare(False))
    >>> [describe(event) for event in game.apply(0, quicky.Play("9s 9h"))]
    ['Seat 0 played a pair: 9h 9s.', 'Seat 0 won by getting rid of every card.']
    """

    definition = cast("Definition[Any, Action, Event, QuickyView[int], QuickyRules]", DEFINITION)

    def __init__(
        self,
        players: int = 2,
        *,
        seed: int | None = None,
        rules: QuickyRules | None = None,
        first_player: int = 0,
    ) -> None:
        rules = settle_rules(rules, DEFINITION.default_rules)
        seed = settle_seed(seed)
        start = deal_game(DEFINITION, players, seed, rules)
        start.turn = whole_number("first_player", first_player, 0, len(start.hands) - 1)
        self._begin(Origin(seed, rules, start))

    @classmethod
    def from_hands(
        cls,
        hands: Iterable[CardsLike],
        *,
        draw_pile: CardsLike | None = None,
        discard_pile: CardsLike = (),
        seed: int | None = None,
        rules: QuickyRules | None = None,
        first_player: int = 0,
    ) -> Self:
        """Start a game with cards of your choice, before anyone has declared.

        The hands may be of any size. Give each pile with its top card first. If you give no
        ``draw_pile``, the remaining cards are shuffled to make one. If you do, they are left out of
        the game.

        :raises CardError: If a card cannot be read, or the rules' decks have too few of one.
        :raises RulesError: Unless there are 2 or more hands, each with a card.
        """
        rules = settle_rules(rules, DEFINITION.default_rules)
        seed = settle_seed(seed)
        held = cards_by_seat("hands", hands, MAX_PLAYERS)
        discards = parse_cards(discard_pile)
        first_player = whole_number("first_player", first_player, 0, len(held) - 1)
        if draw_pile is None:
            matcher = matcher_of(rules)
            placed = matcher.checked(sum(held, discards))
            draw_pile = shuffle(without(matcher.deck, placed), seed, 0)
        start = dealt(rules, seed, held, parse_cards(draw_pile), discards, first_player)
        return cls._at(Origin(seed, rules, start.checked()))
