"""Ordinary house rules, written the way they are said. Two more are among the examples."""

import attrs

from quickquash import Card, format_cards, kit, parse_cards, quash
from quickquash.kit import Place


@attrs.frozen
class Revolution(kit.HouseRule):
    """Discarding four of a kind reverses the order of the suits."""

    name, game = "revolution", "quash"

    def after_discard(self, table, moment):
        if len(moment.cards) == 4 and len({card.rank for card in moment.cards}) == 1:
            table.set_options(suit_order=table.view(None).rules.suit_order[::-1])
            table.say("The order of the suits was reversed.")


@attrs.frozen
class FlushShows(kit.HouseRule):
    """A flush shows everyone the next player's hand."""

    name, game = "flush_shows", "quicky"

    def after_play(self, table, moment):
        if moment.combo.kind == "flush":
            hand = Place.hand(table.view(None).next_player)
            table.reveal(table.cards(hand), hand)


@attrs.frozen
class Show(kit.HouseAction):
    tag = "show"
    cards: tuple[Card, ...] = attrs.field(converter=kit.to_cards)


@attrs.frozen
class ShowTwo(kit.HouseRule):
    """Everyone shows two cards, and then lays one of them."""

    name, game, actions = "show_two", "quash", (Show,)

    def choices(self, view, moment):
        return [kit.ChooseCards(Show, view.hand, min(2, len(view.hand)))]

    def on_starting_round(self, table, moment):
        shown = [""] * table.players
        for seat, answer in table.ask(*moment.players).items():
            table.reveal(answer.cards, Place.hand(seat))
            shown[seat] = format_cards(answer.cards)
        table.note = shown

    def veto(self, view, action):
        shown = set(parse_cards(view.house.notes[self.name][view.player])) & set(view.hand)
        if isinstance(action, quash.Lay) and shown and action.card not in shown:
            return "Lay one of the cards that you showed."
        return None

    def describe_status(self, view, words):
        shown = enumerate(view.house.notes.get(self.name, ()))
        return " ".join(f"{words.name(seat)} showed {words.cards(s)}." for seat, s in shown if s)
