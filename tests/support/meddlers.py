"""House rules that each hear one moment, and use one power there.

Golden saves replay these rules, so what they do must never change. Add new powers instead.
"""

from zlib import crc32

import attrs

from quickquash import Reason, kit
from quickquash.kit import Place

MOMENTS = [
    *(kit.AfterDeal, kit.Acting, kit.GoingOut, kit.AfterLeaving, kit.Ending),
    *(kit.StartingRound, kit.Judging, kit.TakingPile, kit.AfterPile, kit.AfterRound),
    *(kit.Declaring, kit.StartingTurn, kit.Drawing, kit.SpendingPlay, kit.AfterPlay, kit.Stealing),
    *(kit.Failing, kit.Skipping, kit.Reversing, kit.EndingTurn, kit.AfterTurn),
]
KITTY = Place("kitty")
_MOST_USES = 12  # Or a rule that causes its own moment would never stop.


def listen(table, moment, luck):
    pass


def ask(table, moment, luck):
    table.ask(*table.active[: 1 + luck % 2])


def cancel(table, moment, luck):
    if moment.can_cancel:
        table.cancel()


def amend(table, moment, luck):
    seat = table.active[luck % len(table.active)]
    match moment:
        case kit.StartingRound() | kit.GoingOut():
            table.amend(players=table.active[luck % len(table.active) :])
        case kit.Judging():
            table.amend(players=[s for s in moment.players if s in table.active][-1:])
        case kit.TakingPile():
            table.amend(player=seat)
        case kit.Drawing() if table.cards(Place.DISCARD_PILE):
            table.amend(source=Place.DISCARD_PILE)
        case kit.Stealing() if seat != moment.player and table.cards(Place.hand(seat)):
            table.amend(victim=seat)
        case kit.Ending():
            table.amend(outcome=kit.won_by([seat], table.players, "by decree"))


def cause(table, moment, luck):
    seat, view = table.active[luck % len(table.active)], table.view(None)
    if view.tag == "quash_view":
        moments = [kit.TakingPile(seat), kit.StartingRound(table.active)] * 3
    else:
        moments = [kit.Skipping(), kit.Reversing(), kit.Failing(seat, Reason.FAILED_DECLARATION)]
        if view.phase != "declaring" and type(moment) is not kit.AfterTurn:
            moments += [kit.Drawing(view.turn), kit.SpendingPlay(view.turn)]
            moments += [kit.EndingTurn(view.turn)]
    moments += [kit.GoingOut((seat,)), kit.Ending(kit.won_by([seat], table.players, "by decree"))]
    table.then(moments[luck // 7 % len(moments)])


def take_cards(table, moment, luck):
    hand = Place.hand(table.active[luck % len(table.active)])
    table.move(table.cards(hand)[: 1 + luck % 9], hand, KITTY)


def give_cards(table, moment, luck):
    table.draw(table.active[luck % len(table.active)], luck % 3)


def dismiss(table, moment, luck):
    if len(table.active) > 2:
        table.dismiss([table.active[luck % len(table.active)]])


def say(table, moment, luck):
    table.say(f"{len(table.view(None).house.agenda)} moments are pending.")


POWERS = {
    power.__name__: power
    for power in (listen, ask, cancel, amend, cause, take_cards, give_cards, dismiss, say)
}


def handler_of(moment_type):
    tag = moment_type.tag
    return tag if tag.startswith("after_") else f"on_{tag}"


def _meddle(self, table, moment):
    facts = (self.power, table.note, table.view(None).hand_sizes, table.view(None).discard_pile)
    luck, uses = crc32(repr(facts).encode()), table.note or 0
    if luck // 1000 % self.one_in == 0 and uses < _MOST_USES and table.active:
        POWERS[self.power](table, moment, luck)
        if self.power != "listen":
            table.note = uses + 1


def _meddler(moment_type):
    tag = moment_type.tag
    answer = attrs.make_class(f"Nod_{tag}", [], bases=(kit.HouseAction,), frozen=True)
    answer.tag = f"nod_{tag}"
    members = {
        "__annotations__": {"power": str, "one_in": int},
        "one_in": 1,
        "name": f"meddle_{tag}",
        "game": moment_type.game,
        "actions": (answer,),
        "choices": lambda self, view, moment: [answer()],
        handler_of(moment_type): _meddle,
    }
    return attrs.frozen(type(f"Meddle{moment_type.__name__}", (kit.HouseRule,), members))


#: For each moment, a class of rule. It uses its ``power`` about once in ``one_in`` hearings.
MEDDLERS = {moment_type: _meddler(moment_type) for moment_type in MOMENTS}
