"""House rules for Quicky."""

from collections.abc import Iterator

import attrs

from quickquash import kit, quicky
from quickquash.cards.card import Card
from quickquash.engine.outcome import Reason
from quickquash.house_rules.phrases import cards
from quickquash.kit import Place, Table
from quickquash.quicky.view import QuickyView


@attrs.frozen
class NoDeclarations(kit.HouseRule):
    """Nobody is asked whether they will go out early, and anyone may go out on any turn."""

    name = "no_declarations"
    game = "quicky"
    excludes = ("penalty_cards",)

    def on_declaring(self, table: Table, moment: kit.Declaring) -> None:
        table.cancel()


@attrs.frozen
class PenaltyCards(kit.HouseRule):
    """A player who would lose by their yes or no draws ``count`` cards instead."""

    name = "penalty_cards"
    game = "quicky"
    count: int = attrs.field(default=3, validator=kit.between(1))

    def describe(self) -> str:
        return f"If you do not keep to your yes or no, you draw {cards(self.count)} and play on."

    def on_failing(self, table: Table, moment: kit.Failing) -> None:
        if moment.reason is Reason.UNDECLARED_EXIT:
            text = "{} went out too early after saying no."
            code = "undeclared_exit"
        else:
            text = "{} said yes and did not go out in time."
            code = "failed_declaration"
        table.say(text, moment.player, code=code)
        table.draw(moment.player, self.count)
        if table.cards(Place.hand(moment.player)):
            table.cancel()


@attrs.frozen
class TakeTopDiscard(kit.HouseAction):
    """Take the top card of the discard pile as this turn's draw."""

    tag = "take_discard"
    is_public = True

    def describe(self, words: kit.Words) -> str:
        return "Take the top discard"

    def button_label(self, view: QuickyView, words: kit.Words) -> str:
        top = view.discard_pile[0]
        return f"Take the {'joker' if top.is_joker else words.cards(top)} from the discards"


@attrs.frozen
class TakeDiscard(kit.HouseRule):
    """Instead of drawing, you may take the top discard, unless you have played in this turn."""

    name = "take_discard"
    game = "quicky"
    actions = (TakeTopDiscard,)
    offers_out_of_turn = False

    def offer(self, view: QuickyView) -> Iterator[TakeTopDiscard]:
        if view.discard_pile and not view.plays_made and quicky.Draw() in view.legal_actions():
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

    def describe(self, words: kit.Words) -> str:
        return "Allow the steal"

    def button_label(self, view: QuickyView, words: kit.Words) -> str:
        return self.describe(words)


@attrs.frozen
class BlockSteal(kit.HouseAction):
    """Discard a wild, and so end the steal."""

    tag = "block_steal"
    wild: Card = attrs.field(converter=kit.to_card)

    def describe(self, words: kit.Words) -> str:
        return f"Block the steal with {words.cards(self.wild)}"

    def button_label(self, view: QuickyView, words: kit.Words) -> str:
        return "Block the steal"


@attrs.frozen
class BlockSteals(kit.HouseRule):
    """When someone tries to steal from you, you may block them by discarding a wild."""

    name = "block_steals"
    game = "quicky"
    actions = (AllowSteal, BlockSteal)

    def choices(self, view: QuickyView, moment: kit.Stealing) -> list[kit.HouseAction]:
        # A victim with no wild is asked too, or the lack of a wait would give that away.
        return [AllowSteal(), *(BlockSteal(card) for card in view.hand if view.rules.is_wild(card))]

    def describe_question(self, view: QuickyView, moment: kit.Stealing, words: kit.Words) -> str:
        opening = f"{words.name(moment.player)} is trying to steal a card from you."
        if any(map(view.rules.is_wild, view.hand)):
            return f"{opening} You may block the steal by discarding a wild, or allow it."
        return f"{opening} You have no wild to block with, so you must allow it."

    def announce_question(self, moment: kit.Stealing, words: kit.Words) -> str:
        thief = words.name(moment.player)
        victim = words.name(moment.victim)
        return f"{thief} tried to steal from {victim}. A wild can block that."

    def why_not(self, view: QuickyView, action: kit.Action) -> str | None:
        is_asked = any(pending.asker == self.name for pending in view.house.agenda)
        if is_asked and isinstance(action, BlockSteal):
            return f"It takes a wild to block a steal, and {action.wild} is not wild."
        return None

    def on_stealing(self, table: Table, moment: kit.Stealing) -> None:
        answer = table.ask(moment.victim)[moment.victim]
        if isinstance(answer, BlockSteal):
            table.say("{} blocked the steal.", moment.victim, code="steal_blocked")
            table.move(answer.wild, Place.hand(moment.victim), Place.DISCARD_PILE)
            table.cancel()


@attrs.frozen
class PassCards(kit.HouseAction):
    """Choose the cards to pass. Their order is ignored."""

    tag = "pass_cards"
    cards: tuple[Card, ...] = attrs.field(converter=kit.to_cards)

    def describe(self, words: kit.Words) -> str:
        return f"Pass {words.cards(self.cards) or 'nothing'}"

    def button_label(self, view: QuickyView, words: kit.Words) -> str:
        return f"Pass to {words.name(_receiver(view))}"


def _receiver(view: QuickyView) -> int:
    """The next seat that is still in the game."""
    later = [seat for seat in view.active if seat > view.player]
    return min(later or view.active)


@attrs.frozen
class PassLeft(kit.HouseRule):
    """Before the game starts, everyone passes ``count`` cards to the next player."""

    name = "pass_left"
    game = "quicky"
    actions = (PassCards,)
    count: int = attrs.field(default=1, validator=kit.between(1))

    def choices(self, view: QuickyView, moment: kit.AfterDeal) -> Iterator[kit.ChooseCards]:
        yield kit.ChooseCards(PassCards, view.hand, min(self.count, len(view.hand)))

    def describe(self) -> str:
        return f"Before the game starts, everyone passes {cards(self.count)} to the next player."

    def describe_question(self, view: QuickyView, moment: kit.AfterDeal, words: kit.Words) -> str:
        count = min(self.count, len(view.hand))
        return f"Choose {cards(count)} to pass to {words.name(_receiver(view))}."

    def announce_question(self, moment: kit.AfterDeal, words: kit.Words) -> str:
        return f"Everyone had to choose {cards(self.count)} to pass on."

    def after_deal(self, table: Table, moment: kit.AfterDeal) -> None:
        answers = table.ask(*table.active)
        seats = table.active
        for giver, receiver in zip(seats, seats[1:] + seats[:1], strict=True):
            answer = answers[giver]
            if isinstance(answer, PassCards):
                table.move(answer.cards, Place.hand(giver), Place.hand(receiver))
