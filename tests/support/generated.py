"""House rules made at random from the table's methods.

All the rules of one name have the same fields and the same classes of action, so each can stand
for an edit of any other. A rule is sound by itself: it branches only on what everyone knows.
"""

from random import Random

import attrs

from quickquash import Card, QuashGame, QuashRules, QuickyGame, QuickyRules, Suit, kit
from quickquash.house_rules import BlockSteals, Jokers, PassLeft, PlayOn, TakeDiscard, War
from quickquash.kit import Place
from tests.support.meddlers import MOMENTS, handler_of

KITTY, MARKET = Place("kitty"), Place("market", seen_by="all")
END_OF_DEAL = "That was the last of the shuffled cards."
STAGES = ("first", "second", "third")
_MOST_USES = 10  # Or a rule that causes its own moment would never stop.
_MOMENTS = [
    *MOMENTS,
    *(kit.AfterLay, kit.AfterDiscard, kit.AfterDeclare, kit.AfterDraw, kit.AfterSteal),
    *(kit.AfterDeal, kit.AfterRound, kit.AfterPile, kit.AfterTurn, kit.AfterDraw) * 2,
]


def places(table):
    """Those that a rule may move cards between."""
    found = [Place.DISCARD_PILE, KITTY, MARKET]
    for seat in table.active:
        found += [Place.hand(seat), Place("sleeve", seat, seen_by="owner")]
    if table.view(None).tag == "quash_view":
        return [*found, *map(Place.deck, table.active)]
    return [*found, Place.DRAW_PILE, Place.DRAW_PILE]


def filled_places(table):
    return [place for place in dict.fromkeys(places(table)) if table.cards(place)]


# What a handler can do. Each takes the table, the moment and a generator.


def move(table, moment, rng):
    source = rng.choice(places(table))
    cards = table.cards(source)[rng.randrange(2) : rng.randrange(4)]
    table.move(cards, source, rng.choice(places(table)), bottom=rng.random() < 0.3)


def draw(table, moment, rng):
    table.draw(rng.choice(table.active), rng.randrange(3))


def say(table, moment, rng):
    table.say(f"{{}} heard saying {rng.randrange(3)}.", rng.choice(table.active))


def reveal(table, moment, rng):
    place = rng.choice(places(table))
    table.reveal(table.cards(place)[:2], place, rng.choice([None, table.active[:1]]))


def shuffle_and_deal(table, moment, rng):
    """Shuffle one pile or several together, and deal them out, with other calls in between."""
    filled = filled_places(table)
    sources = rng.sample(filled, min(len(filled), rng.choice([1, 1, 2, 3])))
    held = {source: list(table.cards(source)[:6]) for source in sources}
    order = list(table.shuffled([card for cards in held.values() for card in cards]))
    targets = [(rng.choice(places(table)), rng.random() < 0.4) for _ in range(rng.randint(1, 3))]
    # A draw could take a card that has yet to be dealt.
    may_draw = not any(
        source == Place.DISCARD_PILE or source.seen_by == "nobody" for source in held
    )
    asides = [say, draw] if may_draw else [say]
    while order:
        size = rng.randint(1, 6) if len(sources) == 1 else 1
        cards, order = order[:size], order[size:]
        source = next(source for source in sources if cards[0] in held[source])
        held[source].remove(cards[0])
        target, bottom = rng.choice(targets)
        table.move(cards, source, target, bottom=bottom)
        if rng.random() < 0.3:
            rng.choice(asides)(table, moment, rng)
    table.say(END_OF_DEAL)


def follow_up(table, moment, rng):
    table.then(kit.FollowUp(rng.choice(STAGES), rng.choice([None, *table.active])))


def cancel(table, moment, rng):
    if moment.can_cancel and not isinstance(moment, kit.Ending):
        table.cancel()


def set_options(table, moment, rng):
    if table.view(None).tag == "quash_view":
        table.set_options(two_beats_ace=rng.random() < 0.5)
    else:
        table.set_options(wilds=rng.choice("3456"))


def dismiss(table, moment, rng):
    if len(table.active) > 2 and rng.random() < 0.2:
        table.dismiss([rng.choice(table.active)])


DEEDS = [move, move, draw, say, reveal, shuffle_and_deal, follow_up, follow_up]
DEEDS += [cancel, set_options, dismiss]


def _action(tag, is_public=False, **fields):
    members = {"__annotations__": fields, "tag": tag, "is_public": is_public}
    return attrs.frozen(type(tag.title().replace("_", ""), (kit.HouseAction,), members))


def _actions(name):
    return (
        _action(f"pick_{name}", card=Card),
        _action(f"point_{name}", is_public=True, seat=kit.Seat),
        _action(f"bundle_{name}", cards=tuple[Card, ...]),
        _action(f"poke_{name}", is_public=True),
    )


ACTIONS = {name: _actions(name) for name in ("one", "two")}


def _choices(style, name):
    pick, point, bundle, _ = ACTIONS[name]

    def choices(self, view, moment):
        match style:
            case 0:
                return [pick(card) for card in view.hand]
            case 1:
                return [pick(card) for card in view.hand if card.suit is Suit.HEARTS]
            case 2:
                return [point(seat) for seat in view.active if seat != view.player]
            case 3:
                return [kit.ChooseCards(bundle, view.hand, 2)]
            case 4:
                return [pick(card) for card in view.house.cards(KITTY)]
        return []

    return choices


def _handler(seed, name, deeds):
    def handler(self, table, moment):
        uses = table.note or 0
        if uses >= _MOST_USES or not table.active:
            return
        rng = Random(f"{seed} {uses} {getattr(moment, 'stage', '')}")
        # A rule may not ask about a secret action, which is another rule's.
        can_ask = not (isinstance(moment, kit.Acting) and moment.action is None)
        if rng.random() < 0.6 and can_ask:
            seats = rng.sample(table.active, rng.randint(1, len(table.active)))
            answers = table.ask(*seats, showing=rng.choice([None, KITTY]))
            for seat, answer in answers.items():
                if isinstance(answer, ACTIONS[name][0]) and answer.card in table.view(seat).hand:
                    table.move(answer.card, Place.hand(seat), KITTY)
        table.note = uses + 1
        for deed in rng.choices(deeds, k=rng.randint(1, 3)):
            deed(table, moment, rng)

    return handler


def generated_rule(seed, game, name="one", deeds=DEEDS):
    """A class of rule for the game of that name."""
    rng = Random(seed)
    members = {"__annotations__": {"level": int}, "level": 1, "name": name, "game": game}
    members["actions"] = ACTIONS[name]
    members["hearing_order"] = rng.randrange(3)
    members["choices"] = _choices(rng.randrange(6), name)
    moments = [moment for moment in _MOMENTS if moment.game in (None, game)]
    for moment in [*rng.sample(moments, rng.randint(1, 4)), kit.FollowUp]:
        members[handler_of(moment)] = _handler(rng.random(), name, deeds)
    if rng.random() < 0.3:
        poke = ACTIONS[name][-1]
        act = _handler(rng.random(), name, deeds)
        members["offer"] = lambda self, view: [] if view.house.notes.get(name) else [poke()]
        members["act"] = lambda self, table, player, action: act(self, table, kit.AfterDeal())
    return attrs.frozen(type("Generated", (kit.HouseRule,), members))


def generated_game(game, classes, rng):
    """A short game under these rules, and perhaps under some that ship."""
    shipped = [War(), Jokers()] if game == "quash" else [BlockSteals(), PassLeft(), TakeDiscard()]
    house_rules = [cls() for cls in classes] + rng.sample([*shipped, PlayOn()], rng.randrange(3))
    players, seed = rng.randint(2, 4), rng.getrandbits(32)
    if game == "quash":
        return QuashGame(players, seed=seed, rules=QuashRules(house_rules=house_rules))
    rules = QuickyRules(decks=rng.choice([1, 1, 2]), house_rules=house_rules)
    return QuickyGame(players, seed=seed, rules=rules)
