"""The example rule Tribute, as its author might edit it while its question is open."""

import attrs
from tribute import Give, Tribute

from quickquash import QuashGame, QuashRules, Suit, kit, quash


def asking_for_tribute():
    """Seat 1 is being asked, and holds no heart."""
    rules = QuashRules(house_rules=[Tribute()])
    game = QuashGame.from_decks(["7h 4c 9d", "Ks Kd 3c"], seed=0, rules=rules)
    game.apply(0, quash.Lay("7h"))
    game.apply(1, quash.Lay("Ks"))
    return game


@attrs.frozen
class OnlyHearts(Tribute):
    def choices(self, view, moment):
        return [Give(card) for card in view.hand if card.suit is Suit.HEARTS]


@attrs.frozen
class NoLongerAsking(kit.HouseRule):
    name = "tribute"

    def after_pile(self, table, moment):
        pass


@attrs.frozen
class NoLongerHearing(kit.HouseRule):
    name, actions, choices = "tribute", (Give,), Tribute.choices

    def describe_question(self, view, moment, words):
        return moment.stage


@attrs.frozen
class AskingLater(kit.HouseRule):
    name, actions = "tribute", (Give,)

    def choices(self, view, moment):
        return [Give(card) for card in view.hand if moment.stage == "give"]

    def after_pile(self, table, moment):
        table.then(kit.FollowUp("give", moment.player))

    def on_follow_up(self, table, moment):
        table.ask(moment.player)


EDITS = [OnlyHearts, NoLongerAsking, NoLongerHearing, AskingLater]
