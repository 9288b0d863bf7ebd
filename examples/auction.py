"""A house rule for Quicky that asks the seats one after another."""

import attrs

from quickquash import QuickyGame, QuickyRules, QuickyView, describe, kit


@attrs.frozen
class Bid(kit.HouseAction):
    tag = "bid"
    is_public = True
    count: int


@attrs.frozen
class Auction(kit.HouseRule):
    """After a pair, each opponent in turn may bid for the top discard. The highest bidder takes it,
    and pays by drawing as many cards as they bid. A bid of 0 is a pass."""

    name = "auction"
    game = "quicky"
    actions = (Bid,)

    def after_play(self, table: kit.Table, moment: kit.AfterPlay) -> None:
        if moment.combo.kind == "pair":
            table.note = None, 0  # The best bidder, and their bid.
            others = [seat for seat in table.active if seat != moment.player]
            table.then(*(kit.FollowUp("bid", seat) for seat in others), kit.FollowUp("sell"))

    def choices(self, view: QuickyView, moment: kit.FollowUp) -> list[Bid]:
        _, best = view.house.notes[self.name]
        return [Bid(count) for count in (0, *range(best + 1, 4))]

    def on_follow_up(self, table: kit.Table, moment: kit.FollowUp) -> None:
        buyer, price = table.note
        pile = kit.Place.DISCARD_PILE
        if moment.player is not None:
            bid = table.ask(moment.player)[moment.player]
            if isinstance(bid, Bid) and bid.count:
                table.note = moment.player, bid.count
        elif buyer is not None:
            table.move(table.cards(pile)[:1], pile, kit.Place.hand(buyer))
            table.draw(buyer, price)


if __name__ == "__main__":
    rules = QuickyRules(house_rules=[Auction()])
    game = QuickyGame.from_hands(["9s 9h 4c", "9c 7c", "3d 5h"], rules=rules)
    for command in ["no", "no", "no", "play 9s 9h", "bid 1", "bid 2"]:
        game.apply(game.waiting_for[0], game.parse_command(command))
    for event in game.events(None):
        print(describe(event, ["Ana", "Bo", "Cy"]))
