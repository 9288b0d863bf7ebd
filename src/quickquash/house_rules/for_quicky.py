"""House rules for Quicky."""

from collections.abc import Iterator

import attrs

from quickquash import kit, quicky
from quickquash.cards.card import Card
from quickquash.kit import Place, Table
from quickquash.quicky.view import QuickyView


@attrs.frozen
class NoDeclarations(kit.HouseRule):
    """Nobody declares, and anyone may go out on any turn."""

    name, game, excludes = "no_declarations", "quicky", ("penalty_cards",)

    def on_declaring(self, table: Table, moment: kit.Declaring) -> None:
        table.cancel()


@attrs.frozen
class PenaltyCards(kit.HouseRule):
    """Whoever breaks a declaration draws cards (``count``), and plays on."""

    name, game = "penalty_cards", "quicky"
    count: int = attrs.field(default=3, validator=kit.between(1))

    def on_failing(self, table: Table, moment: kit.Failing) -> None:
        table.say("{} broke a declaration.", moment.player)
        table.draw(moment.player, self.count)
        if table.cards(Place.hand(moment.player)):
            table.cancel()


@attrs.frozen
class TakeTopDiscard(kit.HouseAction):
    """Take the top card of the discard pile as this turn's draw."""

    tag, is_public = "take_discard", True


@attrs.frozen
class TakeDiscard(kit.HouseRule):
    """Before any play in your turn, you may take the top discard as your draw."""

    name, game, actions = "take_discard", "quicky", (TakeTopDiscard,)

    def offer(self, view: QuickyView) -> Iterator[TakeTopDiscard]:
        if not self.why_not(view, TakeTopDiscard()):
            yield TakeTopDiscard()

    def why_not(self, view: QuickyView, action: kit.Action) -> str | None:
        if action != TakeTopDiscard():
            return None
        if error := view.check(quicky.Draw()):
            return str(error)
        if view.plays_made:
            return "You cannot take a discard once you have played."
        return None if view.discard_pile else "There is no discard to take."

    def act(self, table: Table, player: int, action: TakeTopDiscard) -> None:
        table.then(kit.Drawing(player, Place.DISCARD_PILE))


@attrs.frozen
class AllowSteal(kit.HouseAction):
    """Let the steal go on."""

    tag = "allow_steal"


@attrs.frozen
class BlockSteal(kit.HouseAction):
    """Discard a wild, and so end the steal."""

    tag = "block_steal"
    wild: Card = attrs.field(converter=kit.to_card)


@attrs.frozen
class BlockSteals(kit.HouseRule):
    """The victim of a steal may stop it by discarding a wild."""

    name, game, actions = "block_steals", "quicky", (AllowSteal, BlockSteal)

    def choices(self, view: QuickyView, moment: kit.Stealing) -> list[kit.HouseAction]:
        # A victim with no wild is asked too, or the lack of a wait would give that away.
        return [AllowSteal(), *(BlockSteal(card) for card in view.hand if view.rules.is_wild(card))]

    def on_stealing(self, table: Table, moment: kit.Stealing) -> None:
        answer = table.ask(moment.victim)[moment.victim]
        if isinstance(answer, BlockSteal):
            table.say("{} blocked the steal.", moment.victim)
            table.move(answer.wild, Place.hand(moment.victim), Place.DISCARD_PILE)
            table.cancel()


@attrs.frozen
class PassCards(kit.HouseAction):
    """Choose the cards to pass. Their order is ignored."""

    tag = "pass_cards"
    cards: tuple[Card, ...] = attrs.field(converter=kit.to_cards)


@attrs.frozen
class PassLeft(kit.HouseRule):
    """Before the game starts, everyone passes cards (``count``) to the next seat."""

    name, game, actions = "pass_left", "quicky", (PassCards,)
    count: int = attrs.field(default=1, validator=kit.between(1))

    def choices(self, view: QuickyView, moment: kit.AfterDeal) -> Iterator[kit.ChooseCards]:
        yield kit.ChooseCards(PassCards, view.hand, min(self.count, len(view.hand)))

    def after_deal(self, table: Table, moment: kit.AfterDeal) -> None:
        answers, seats = table.ask(*table.active), table.active
        for giver, receiver in zip(seats, seats[1:] + seats[:1], strict=True):
            if isinstance(answer := answers[giver], PassCards):
                table.move(answer.cards, Place.hand(giver), Place.hand(receiver))
