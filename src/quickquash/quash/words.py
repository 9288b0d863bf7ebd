"""Quash in words for players: its rules, and what a seat is asked."""

from collections.abc import Iterator
from itertools import islice

from quickquash.cards.faces import Suit
from quickquash.engine.view import waiting_sentence
from quickquash.engine.words import Words, error_in_words
from quickquash.house_engine.view import house_choices, own_choices, question
from quickquash.quash.actions import Discard, Lay
from quickquash.quash.options import QuashRules
from quickquash.quash.view import QuashView, cards_left
from quickquash.wording import counted, listed


def _phrases(view: QuashView[int | None], words: Words) -> dict[type, str]:
    """How the prompt words each type of action, after "You may"."""
    phrases: dict[type, str] = {Lay: "lay a card face down"}
    discards = list(islice(view.legal_actions().of_type(Discard), 2))
    if discards:
        cards = words.cards(discards[0].cards)
        is_the_only_one = len(discards) == 1
        phrases[Discard] = f"discard {cards}" if is_the_only_one else f"discard (such as {cards})"
    return phrases


def rule_paragraphs(rules: QuashRules, words: Words) -> Iterator[str]:
    """The rules that these options give, for a player who has never played."""
    yield "The first player to get rid of all their cards wins. That is called going out."
    own = "" if rules.loser_keeps_own_card else " The loser's own card leaves the game instead."
    yield (
        "In each round, everyone lays a card face down. The cards are turned up together, and the "
        f"loser puts them under their own deck.{own} Then everyone draws from their own deck until "
        f"they hold {counted(rules.hand_size, 'card')}."
    )
    if rules.judge:
        yield f"This table has its own way to find the loser ({rules.judge.name})."
    else:
        suits = list(map(Suit, reversed(rules.suit_order)))
        yield (
            f"The lowest card loses, and aces are high. If ranks are equal, suits decide: "
            f"{suits[0]} are lowest, then {listed(suits[1:])}."
        )
        if rules.two_beats_ace:
            yield (
                "A two beats an ace. If both are shown, both are safe and the lowest other card "
                "loses. If there is no other card, the ace loses."
            )
    ace = "even round the ace, as in K-A-2-3" if rules.wrap_straights else "from A-2-3-4 to J-Q-K-A"
    yield f"At any time you may discard four of a kind, or four ranks in a row ({ace})."
    if rules.max_rounds:
        yield f"If nobody has won after {counted(rules.max_rounds, 'round')}, the game is a draw."


def prompt(view: QuashView[int | None], words: Words) -> Iterator[str]:
    """For an active seat, in a game that is not over."""
    assert view.player is not None
    is_due = view.player in view.waiting_for
    if view.house.agenda:
        yield question(view, words) if is_due else waiting_sentence(view, words)
        return
    options = [*own_choices(view, _phrases(view, words)), *house_choices(view, words)]
    if not is_due:
        yield "Your card is down." if view.laid_card else "You sit this round out."
        yield waiting_sentence(view, words)
    if is_due and view.hand and Lay not in view.legal_actions().types():
        yield from _why_no_card_can_be_laid(view, words)
    if options:
        may = "may" if is_due else "may still"
        yield f"You {may} {listed(options, 'or')}."
    if is_due:
        taken = "all of its cards" if view.rules.loser_keeps_own_card else "the other cards"
        yield f"Whoever loses the round takes {taken}."
    yield from _last_cards(view, words)


def _why_no_card_can_be_laid(view: QuashView[int | None], words: Words) -> Iterator[str]:
    yield "You cannot lay a card now."
    vetoes = [view.check(Lay(card)) for card in view.hand]
    yield from dict.fromkeys(error_in_words(veto, words) for veto in vetoes if veto)


def _last_cards(view: QuashView[int | None], words: Words) -> Iterator[str]:
    on_last_card = [seat for seat in view.active if cards_left(view, seat) == 1]
    if view.player in on_last_card:
        yield "You are on your last card."
    others = [seat for seat in on_last_card if seat != view.player]
    if others:
        have = "has" if len(others) == 1 else "have"
        yield f"{words.names(others)} {have} only one card left."
