"""Crazy Eights on quickquash's engine: match the rank or the suit, or play an eight."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Self, assert_never

import attrs

import quickquash
from quickquash import Card, Forfeit, Game, Outcome, Rank, Reason, Suit, Transfer, View, bots, kit

Cards = tuple[Card, ...]


@attrs.frozen
class Rules:
    hand_size: int = attrs.field(default=5, validator=attrs.validators.in_(range(1, 11)))

    def describe(self, words: kit.Words) -> list[str]:
        return ["Empty your hand: match the rank or the suit, play an eight, or draw."]


@attrs.frozen
class Play(kit.Action):
    tag = "play"
    card: Card = attrs.field(converter=kit.to_card)
    calling: Suit | None = None  # Only an eight calls a suit.


@attrs.frozen
class Draw(kit.Action):
    tag = "draw"


@attrs.frozen
class Played(kit.PublicEvent):
    tag = "played"
    player: int
    card: Card
    calling: Suit | None

    def describe(self, words: kit.Words) -> str:
        call = f", and called {self.calling}" if self.calling else ""
        return f"{words.name(self.player)} played {words.cards(self.card)}{call}."


@attrs.frozen
class Drew(kit.Event):
    tag = "drew"
    player: int
    card: Card | None

    def seen_by(self, reader: int | None) -> Self:
        return self if reader == self.player else attrs.evolve(self, card=None)

    def describe(self, words: kit.Words) -> str:
        card = words.cards(self.card) if self.card else "a card"
        return f"{words.name(self.player)} drew {card}."


Action = Play | Draw
Event = Played | Drew | kit.PlayerLeft | kit.GameOver


@attrs.frozen(kw_only=True)
class EightsView(View[Action, int | None, Rules]):
    tag = "eights_view"
    top: Card
    suit: Suit | None  # The suit to follow.
    stock_size: int

    def moves(self) -> Iterator[Action]:
        if self.player in self.waiting_for:
            for card in self.hand:
                if card.rank is Rank.EIGHT:
                    yield from (Play(card, suit) for suit in Suit)
                elif card.suit is self.suit or card.rank is self.top.rank:
                    yield Play(card)
            yield Draw()

    def why_not(self, action: Action) -> str:
        return f"Follow {self.suit}, match the rank, or play an eight and call a suit."

    def piles(self) -> tuple[kit.Pile, ...]:
        stock = kit.Pile(kit.Place.DRAW_PILE, self.stock_size, None)
        return (*super().piles(), stock, kit.Pile(kit.Place.DISCARD_PILE, 1, (self.top,)))


@attrs.frozen
class State:
    rules: Rules
    hands: tuple[Cards, ...]
    stock: Cards
    pile: Cards  # Top card first.
    suit: Suit | None
    active: tuple[int, ...]
    turn: int = 0
    outcome: Outcome | None = None

    @property
    def waiting_for(self) -> tuple[int, ...]:
        return () if self.outcome else (self.turn,)

    def holding(self, seat: int, cards: Cards) -> Self:
        hands = (*self.hands[:seat], tuple(sorted(cards)), *self.hands[seat + 1 :])
        return attrs.evolve(self, hands=hands)


class Eights(kit.Definition[State, Action, Event, EightsView, Rules]):
    name = "crazy_eights"
    player_counts = range(2, 6)
    default_rules = Rules()

    def start(self, players: int, seed: int, rules: Rules) -> State:
        deck = kit.shuffle(quickquash.standard_deck(), seed, counter=0)
        dealt, rest = quickquash.deal(deck, players, rules.hand_size)
        hands = tuple(tuple(sorted(hand)) for hand in dealt)
        return State(rules, hands, rest[1:], rest[:1], rest[0].suit, tuple(range(players)))

    def step(
        self, state: State, player: int, action: Action | Forfeit
    ) -> tuple[State, list[Event]]:
        hand = state.hands[player]
        events: list[Event] = []
        match action:
            case Play(card, calling):
                state = state.holding(player, quickquash.remove_cards(hand, card))
                state = attrs.evolve(state, pile=(card, *state.pile), suit=calling or card.suit)
                events.append(Played(player, card, calling))
            case Draw():
                events.append(Drew(player, state.stock[0]))
                state = state.holding(player, (*hand, state.stock[0]))
                state = attrs.evolve(state, stock=state.stock[1:])
            case Forfeit():
                others = tuple(seat for seat in state.active if seat != player)
                state = attrs.evolve(state.holding(player, ()), active=others)
                events.append(kit.PlayerLeft(player=player, reason=Reason.FORFEIT, count=len(hand)))
            case _:
                assert_never(action)
        if outcome := result(state):
            return attrs.evolve(state, outcome=outcome), [*events, kit.GameOver(outcome=outcome)]
        if player == state.turn:
            later = [seat for seat in state.active if seat > player]
            state = attrs.evolve(state, turn=min(later or state.active))
        return state, events

    def view(self, state: State, player: int | None) -> EightsView:
        return EightsView(
            player=player,
            hand=() if player is None else state.hands[player],
            hand_sizes=tuple(map(len, state.hands)),
            active=state.active,
            waiting_for=state.waiting_for,
            outcome=state.outcome,
            rules=state.rules,
            top=state.pile[0],
            suit=state.suit,
            stock_size=len(state.stock),
        )

    def guess(self, view: EightsView, seed: int) -> State:
        unseen = quickquash.remove_cards(quickquash.standard_deck(), (*view.hand, view.top))
        cards = iter(kit.shuffle(unseen, seed, counter=0))
        sizes = enumerate(view.hand_sizes)
        hands = tuple(view.hand if s == view.player else (*islice(cards, n),) for s, n in sizes)
        stock = (*islice(cards, view.stock_size),)
        pile = (view.top, *cards)
        turn = min(view.waiting_for, default=0)
        return State(view.rules, hands, stock, pile, view.suit, view.active, turn, view.outcome)

    def transfers(self, event: Event) -> Iterator[Transfer]:
        match event:
            case Played(player, card):
                # A view shows only the top card, so the one that it covers leaves the table.
                yield Transfer(kit.Place.DISCARD_PILE, kit.Place.out_of_play(None), 1, None)
                yield Transfer(kit.Place.hand(player), kit.Place.DISCARD_PILE, 1, (card,))
            case Drew(player, drawn):
                yield Transfer(kit.Place.DRAW_PILE, kit.Place.hand(player), 1, drawn and (drawn,))
            case kit.PlayerLeft(player=player, count=count):
                yield Transfer(kit.Place.hand(player), kit.Place.out_of_play(player), count, None)

    def saved(self, state: State) -> dict[str, object]:
        return {"hands": state.hands, "pile": state.pile, "suit": state.suit, "turn": state.turn}

    def places(self, state: State) -> dict[kit.Place, Cards]:
        hands = {kit.Place.hand(seat): hand for seat, hand in enumerate(state.hands)}
        return {**hands, kit.Place.DRAW_PILE: state.stock, kit.Place.DISCARD_PILE: state.pile}


def worth(card: Card) -> int:
    return min(int(card.rank or 0), 10)


def result(state: State) -> Outcome | None:
    """An empty hand wins. When the stock runs out, so does the hand with the fewest points."""
    points = {s: sum(map(worth, state.hands[s])) for s in state.active}
    best = [seat for seat in state.active if points[seat] == min(points.values())]
    if len(state.active) == 1:
        return kit.won_by(best, len(state.hands), Reason.FORFEIT)
    if 0 in points.values():
        return kit.won_by(best, len(state.hands), Reason.WENT_OUT)
    return None if state.stock else kit.won_by(best, len(state.hands), "on points")


class CrazyEights(Game[Action, Event, EightsView, Rules]):
    definition = Eights()


if __name__ == "__main__":
    game = CrazyEights(players=2, seed=3)
    bots.play_out(game, [bots.RandomBot(1), bots.RandomBot(2)])
    for event in quickquash.load(game.to_json(), games=[CrazyEights]).events(0):
        print(quickquash.describe(event, ["You", "Bo"]))
    search = partial(bots.SearchBot, game=CrazyEights, playouts=16)
    print(bots.simulate(CrazyEights, [search, bots.RandomBot], games=10))
