"""Quash in words for players: its rules, and what a seat is asked."""

from collections.abc import Iterator

from quickquash.cards.faces import SUITS
from quickquash.engine.house.words import house_paragraphs, question
from quickquash.engine.view import waiting_sentence
from quickquash.engine.words import Words
from quickquash.quash.actions import Discard, Lay
from quickquash.quash.options import QuashRules
from quickquash.quash.view import QuashView, cards_left
from quickquash.wording import counted, listed, spaced

_PHRASES: dict[type, str] = {Lay: "lay a card face down", Discard: "discard"}


def rule_paragraphs(rules: QuashRules, words: Words) -> Iterator[str]:
    yield "Be the first to have no cards left."
    own = "" if rules.loser_keeps_own_card else " The loser's own card leaves the game instead."
    yield (
        "Each round, everyone lays a card face down. They are turned up together, and the loser "
        f"puts them under their deck.{own} Hands are refilled to {rules.hand_size} from your deck."
    )
    if rules.judge:
        yield f"This table has its own way to find the loser ({rules.judge.name})."
    else:
        suits = [
            suit for letter in rules.suit_order[::-1] for suit in SUITS if suit.letter == letter
        ]
        yield (
            f"The lowest card loses, and aces are high. Among equal ranks {suits[0]} are lowest, "
            f"then {listed(suits[1:])}."
        )
        if rules.two_beats_ace:
            yield (
                "A two beats an ace. If both are shown, the lowest card that is neither loses; "
                "with no such card, the ace does."
            )
    ace = "even round the ace, as in K-A-2-3" if rules.wrap_straights else "from A-2-3-4 to J-Q-K-A"
    yield f"At any time you may discard four of a kind, or four ranks in a row ({ace})."
    if rules.max_rounds:
        yield f"After {counted(rules.max_rounds, 'round')} with no winner, it is a draw."
    yield from house_paragraphs(rules.house_rules)


def prompt(view: QuashView[int | None], words: Words) -> Iterator[str]:
    """For an active seat, in a game that is not over."""
    assert view.player is not None
    is_due = view.player in view.waiting_for
    if view.house.agenda:
        yield question(view) if is_due else waiting_sentence(view, words)
        return
    options = [_PHRASES.get(each) or spaced(each.tag) for each in view.legal_actions().types()]
    if not is_due:
        yield "Your card is down." if view.laid_card else "You sit this round out."
        yield waiting_sentence(view, words)
    if options:
        yield f"You may {'' if is_due else 'still '}{listed(options, 'or')}."
    if is_due:
        yield "The round's loser takes the pile."
    last = [seat for seat in view.active if cards_left(view, seat) == 1]
    if view.player in last:
        yield "You are on your last card."
    if others := [words.name(seat) for seat in last if seat != view.player]:
        yield f"Just one card is left for {listed(others)}."
