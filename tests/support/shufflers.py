"""Ways to shuffle the discards out of sight. Golden saves replay them, so they must not change."""

import attrs

from quickquash import QuickyGame, QuickyRules, kit
from quickquash.kit import Place

DISCARDS, DRAW = Place.DISCARD_PILE, Place.DRAW_PILE


def at_once(table):
    table.move(table.shuffled(table.cards(DISCARDS)), DISCARDS, DRAW)


def one_by_one(table):
    for card in table.shuffled(table.cards(DISCARDS)):
        table.move(card, DISCARDS, DRAW)


def drawing_between(table):
    for card in table.shuffled(table.cards(DISCARDS)):
        table.move(card, DISCARDS, DRAW, bottom=True)
        table.draw(table.view(None).next_player)


def saying_between(table):
    for card in table.shuffled(table.cards(DISCARDS)):
        table.move(card, DISCARDS, DRAW)
        table.say("One more.")


def two_ends(table):
    first, *rest = table.shuffled(table.cards(DISCARDS))
    table.move(first, DISCARDS, DRAW)
    table.move(rest, DISCARDS, DRAW, bottom=True)


def two_targets(table):
    cards = table.shuffled(table.cards(DISCARDS))
    table.move(cards[:2], DISCARDS, Place.hand(1))
    table.move(cards[2:], DISCARDS, DRAW)


def two_piles(table):
    discards = table.cards(DISCARDS)
    for card in table.shuffled(discards + table.cards(DRAW)):
        table.move(card, DISCARDS if card in discards else DRAW, DRAW)


_WAYS = [at_once, one_by_one, drawing_between, saying_between, two_ends, two_targets, two_piles]
SHUFFLERS = {way.__name__.replace("_", " "): way for way in _WAYS}


@attrs.frozen
class Shuffler(kit.HouseRule):
    name, game = "shuffler", "quicky"
    how: str

    def after_deal(self, table, moment):
        SHUFFLERS[self.how](table)


def shuffling_game(how, seed):
    rules = QuickyRules(house_rules=[Shuffler(how)])
    cards = {"draw_pile": "9c 9d", "discard_pile": "4d 5c 6s 3c 7h"}
    return QuickyGame.from_hands(["Ac", "Qd"], seed=seed, rules=rules, **cards)
