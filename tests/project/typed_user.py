"""A user's program, for ``mypy --strict``. Each ignore marks a mistake that must be caught."""

import random
from collections.abc import Mapping
from typing import Literal, assert_never, assert_type

import quickquash
from quickquash import (
    AnyGame,
    Card,
    Combo,
    ComboKind,
    ComboRules,
    Deck,
    Game,
    Hook,
    IllegalActionError,
    Outcome,
    Pattern,
    QuashGame,
    QuashRules,
    QuashView,
    QuickyGame,
    QuickyRules,
    QuickyView,
    Rank,
    Suit,
    View,
    house_rules,
    is_combo,
    is_wild,
    kit,
    load,
    quash,
    quicky,
)
from quickquash.bots import Bot, GreedyBot, RandomBot, SearchBot, play_out, simulate
from quickquash.envs import quicky_v0

rng = random.Random(0)

card = Card.parse("10♦")
assert_type(card.rank, Rank | None)
hands, rest = quickquash.deal(quickquash.shuffled(quickquash.standard_deck(jokers=2), 1), 2, 7)
assert_type(quickquash.remove_cards(hands[0], hands[0][:1]), tuple[Card, ...])
assert_type(quickquash.recognize([card, "Th"]), Combo | None)
found = quickquash.find_combos(hands[0], rules=ComboRules(kinds=["pair"], wilds=()))
assert_type(list(found), list[Combo])
assert_type("7h 7d" in found, bool)
assert_type(quickquash.plan_going_out(hands[0], turns=2), tuple[tuple[Card, ...], ...] | None)


def quads_bite(combo: Combo, view: QuickyView) -> list[quicky.Effect]:
    return [quicky.Skip(), quicky.ForceDraw(view.next_player, 2)] if len(combo) == 4 else []


def highest_loses(cards: Mapping[int, Card]) -> int:
    return max(cards, key=lambda seat: cards[seat])


hook = Hook("quads-bite/1", quads_bite)
rules = QuickyRules(
    kinds=set(ComboKind) - {ComboKind.FLUSH},
    wilds="Ks Kh",
    patterns=[Pattern("tractor", groups=(2, 2, 2), consecutive=True)],
    on_failure="eliminate",
    after_play=hook,
)
QuashRules(judge=Hook("highest-loses/1", highest_loses))
QuashRules(judge=Hook("first-loses/1", lambda cards: min(cards)))

game = QuickyGame(players=3, seed=7, rules=rules, first_player=0)
quickquash.recognize("7h 7d", game.rules)
view = game.view(0)
assert_type(view.player, int)
assert_type(view.rules, QuickyRules)
assert_type(game.view(None).player, int | None)
assert_type(game.view(None).draw_pile_size, int)
assert_type(view.legal_actions().sample(rng), quicky.Action)
assert_type(list(game.legal_actions(0).of_type(quicky.Steal)), list[quicky.Steal])
assert_type(game.check(0, quicky.Play("9s 9h")), IllegalActionError | None)
assert_type(game.apply(0, GreedyBot(seed=1).choose(view)), tuple[quicky.Event, ...])
game.apply(1, game.parse_command("no"))
game.apply(2, game.action_from_data(quickquash.to_data(quicky.Declare(going_out=False))))
game.is_legal(0, quicky.Steal("Ks", victim=1))
assert_type(game.state.hands, tuple[tuple[Card, ...], ...])
assert_type(game.copy().undo(), tuple[int, quicky.Action | quickquash.Forfeit])
assert_type(QuickyGame.from_json(game.to_json(), hooks=[hook]), QuickyGame)
assert_type(QuickyGame.from_view(view, seed=1), QuickyGame)
assert_type(QuickyGame.from_hands(["9s 9h 4c", "3c 4d"], draw_pile="5s 6s", seed=0), QuickyGame)
assert_type(QuashGame.from_decks(["2h 9c", "As 5d"], seed=0).view(0).deck_sizes, tuple[int, ...])


def narrate(any_game: Game, reader: int | None) -> list[str]:
    assert_type(any_game.view(None).hand_sizes, tuple[int, ...])
    any_game.view(reader)
    return [quickquash.describe(event) for event in any_game.events(reader)]


narrate(game, 0)
narrate(quickquash.load(game.to_json(), hooks=[hook]), None)


def host(any_game: AnyGame, seat: int, message: object, cursor: str | None) -> str:
    any_game.apply(seat, any_game.action_from_data(message), expect=cursor)
    any_game.apply(seat, any_game.parse_command("draw"))
    any_game.apply(seat, GreedyBot().choose(any_game.view(seat)))
    update = any_game.update_for(seat, since=cursor)
    assert_type(update.events, tuple[kit.Event, ...])
    if isinstance(update.view, QuashView):
        assert_type(update.view.deck_sizes, tuple[int, ...])
    return quickquash.describe(update.view) + quickquash.describe_rules(any_game.rules)


def host_either(either: QuashGame | QuickyGame) -> None:
    host(either, 0, {}, None)
    host(quickquash.load(either.to_json()), 0, {}, None)


assert_type(game.update_for(0).view.draw_pile_size, int)
assert_type(game.update_for(0).legal.sample(rng), quicky.Action)
assert_type(quickquash.read_rules("", QuashGame), QuashRules)
game.is_legal(0, house_rules.BlockSteal("Ks"))


def cards_moved(action: quash.Action) -> int:
    match action:
        case quash.Lay():
            return 1
        case quash.Discard(cards):
            return len(cards)
        case kit.HouseAction():
            return 0
        case _:
            assert_never(action)


class QuashOnly:
    def choose(self, seen: QuashView) -> quash.Action:
        return next(iter(seen.legal_actions()))


def seat_of(seen: View) -> int:
    return seen.player


seat_of(view)
players: list[Bot] = [QuashOnly(), RandomBot(1), SearchBot(1, playouts=2)]
assert_type(play_out(QuashGame(3, seed=1), players), Outcome)
assert_type(simulate(QuickyGame, [GreedyBot, RandomBot], games=2).wins, tuple[int, ...])


simulate(
    QuickyGame, [GreedyBot] * 2, games=1, measure=lambda end: assert_type(end, QuickyGame).players
)
message = quickquash.from_data(quickquash.to_data(game.update_for(0)), QuickyGame)
assert isinstance(message, quickquash.Update)
assert_type(message.view.draw_pile_size, int)
env = quicky_v0.gymnasium_env([GreedyBot])
env.reset()
assert env.action_masks().any()
quickquash.is_combo([Card("7h")], QuashRules())


hand = quickquash.standard_deck(jokers=2, decks=2, ranks=[Rank("K"), Rank(1)])
assert_type(max(hand, key=Card.strength), Card)
assert_type(Card("A", "spades").strength([Rank.ACE], [Suit("♠"), Suit("h")]), tuple[int, ...])
assert_type(Suit("Hearts").colour, Literal["red", "black"])
assert_type(Card(Rank("king"), Suit.CLUBS).colour, Literal["red", "black"] | None)
assert_type(Rank("10").value, int)
assert quickquash.__version__.startswith("0.")


def mistakes() -> None:
    simulate(QuickyGame, [], measure=lambda end: end.typo)  # type: ignore[attr-defined]
    simulate(QuashGame, [], rules=rules)  # type: ignore[misc]
    game.apply(0, quash.Lay("7h"))  # type: ignore[arg-type]
    quickquash.load("").apply(0, "banana")  # type: ignore[arg-type]
    game.apply(None, quicky.Draw())  # type: ignore[arg-type]
    seat_of(game.view(None))  # type: ignore[arg-type]
    QuashGame(rules=rules)  # type: ignore[arg-type]
    QuashRules(judge=hook)  # type: ignore[arg-type]
    QuickyRules(on_failure="retry")  # type: ignore[arg-type]
    quicky.Declare("no")  # type: ignore[arg-type]
    view.phase = quicky.Phase.OVER  # type: ignore[misc]
    len(found)  # type: ignore[arg-type]

    class Variant(QuashGame):  # type: ignore[misc]
        pass


def first_ten_minutes() -> None:
    deck = Deck(jokers=2, decks=1, ranks=None, seed=1)
    assert_type(deck.draw(), Card)
    assert_type(deck.draw(1), tuple[Card, ...])
    assert_type(deck.deal(players=4, each=None), tuple[tuple[Card, ...], ...])
    assert_type(list(Deck.from_cards("As Ks")), list[Card])
    assert_type("As" in deck and is_wild("Jh", rules=None) and is_combo(deck), bool)
    table = QuickyGame(rules=QuickyRules(house_rules=["pass_left"]))
    while (seat := table.current_player) is not None:
        table.apply(seat, GreedyBot().choose(table.view(seat)))
    assert_type(table.winners, tuple[int, ...])
    load(table.to_json(), house_rules=["pass_left"])
