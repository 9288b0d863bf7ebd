"""Users' code that does not run in the same way twice. Golden saves name these classes."""

import random

import attrs
from crazy_eights import Action, Drew, Eights, EightsView, Event, Rules

from quickquash import Card, Game, Hook, QuashGame, QuashRules, QuickyGame, QuickyRules, kit
from quickquash.house_rules import BlockSteals, War
from quickquash.kit import Place


def any_of(cards):
    """A set of texts has another order under each hash seed."""
    return Card(set(map(str, cards)).pop())


@attrs.frozen
class PopOne(kit.HouseRule):
    """After a play or a round, some card is discarded."""

    name = "pop_one"

    def after_play(self, table, moment):
        hand = Place.hand(moment.player)
        if len(table.cards(hand)) > 1:
            table.move(any_of(table.cards(hand)), hand, Place.DISCARD_PILE)

    def after_round(self, table, moment):
        hand = Place.hand(table.active[0])
        if len(table.cards(hand)) > 1:
            table.move(any_of(table.cards(hand)), hand, Place.DISCARD_PILE)


@attrs.frozen
class RandomWild(kit.HouseRule):
    name, game = "random_wild", "quicky"

    def after_deal(self, table, moment):
        table.note = random.randrange(10**9)
        table.set_options(wilds=random.choice("3456789"))


@attrs.frozen
class OneMore(kit.HouseRule):
    name, game = "one_more", "quash"

    def extra_cards(self):
        return [any_of(["Ah", "Ad", "Ac", "As", "Kh", "Kd"])]


@attrs.frozen
class OwnPenalty(kit.HouseRule):
    """It has the name of a rule that ships."""

    name, game = "penalty_cards", "quicky"

    def after_deal(self, table, moment):
        table.draw(0)


ANY_LOSES = Hook("any-loses", lambda cards: random.choice(list(cards)))


class SetEights(Eights):
    name = "set_eights"

    def start(self, players, seed, rules):
        state = super().start(players, seed, rules)
        return attrs.evolve(state, stock=tuple(map(Card, set(map(str, state.stock)))))

    def opening(self, start, reader):
        return [Drew(seat, any_of(hand)) for seat, hand in enumerate(start.hands)]


class SetGame(Game[Action, Event, EightsView, Rules]):
    definition = SetEights()


GAMES = {
    "quicky": lambda: QuickyGame(
        3, seed=1, rules=QuickyRules(house_rules=[PopOne(), BlockSteals()])
    ),
    "quash": lambda: QuashGame(3, seed=1, rules=QuashRules(house_rules=[PopOne(), War()])),
    "options": lambda: QuickyGame(seed=1, rules=QuickyRules(house_rules=[RandomWild()])),
    "deck": lambda: QuashGame(seed=1, rules=QuashRules(house_rules=[OneMore()])),
    "hook": lambda: QuashGame(4, seed=1, rules=QuashRules(judge=ANY_LOSES)),
    "game": lambda: SetGame(3, seed=1),
}
KNOWN = {"hooks": [ANY_LOSES], "games": [SetGame], "house_rules": [PopOne, RandomWild, OneMore]}
