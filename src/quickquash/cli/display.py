"""What the person at the terminal is shown: the table, the question, and help."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import attrs

from quickquash import QuashView, QuickyView, View, describe_rules, format_cards, kit, quash, quicky
from quickquash.errors import QuickquashError
from quickquash.wording import counted, listed, spaced, value_in_words

_QUASH_HELP = """\
  lay 7h (or just 7h)    lay a card face down
  discard 4c 5d 6s 7h    throw cards out"""
_QUICKY_HELP = """\
  yes, no                declare
  play 9s 9h (or 9s 9h)  play a combo
  steal Ks from 1        play a wild to take a card; then keep, or discard
  draw                   take a card
  end                    end your turn"""
_COMMON_HELP = """\
  hand                   show your cards and the table again
  hint                   what a bot would do
  save [FILE]            save the game
  forfeit                give up
  quit                   leave"""

_DISCARDS_SHOWN = 12
_WORDS: dict[type[kit.Action], str] = {
    quicky.Declare: "yes or no",
    quicky.KeepStolen: "keep",
    quicky.DiscardStolen: "discard",
    quash.Lay: "lay CARD",
    quash.Discard: "discard CARDS",
    quicky.Draw: "draw",
    quicky.EndTurn: "end",
    quicky.Steal: "steal WILD from SEAT",
    quicky.Play: "play CARDS",
}


def help_lines(view: View[kit.Action], names: Sequence[str], symbols: bool) -> Iterator[str]:
    with suppress(QuickquashError):  # The options of a user's game need not describe themselves.
        yield from describe_rules(view.rules, names, symbols=symbols).splitlines()
    if isinstance(view, QuashView | QuickyView):
        moves = _QUASH_HELP if isinstance(view, QuashView) else _QUICKY_HELP
        yield from moves.splitlines()
    yield from _COMMON_HELP.splitlines()


def opening_tip(view: View[kit.Action]) -> str | None:
    if isinstance(view, QuashView) and len(view.active) == 2 and view.rules.loser_keeps_own_card:
        return (
            "Two careful players can take 100 rounds. "
            "For a quick game, start with --set loser_keeps_own_card=no."
        )
    return None


def table_lines(view: View[kit.Action], names: Sequence[str]) -> Iterator[str]:
    """What the seat can see, ending with its hand."""
    if isinstance(view, QuashView | QuickyView):
        yield from _our_table(view, names)
    else:
        yield from _any_table(view, names)


def _any_table(view: View[kit.Action], names: Sequence[str]) -> Iterator[str]:
    """The table of a user's game: its piles, and each field that its view adds."""
    hands = [f"{names[seat]}: {counted(view.hand_sizes[seat], 'card')}" for seat in view.active]
    yield " | ".join(hands)
    for pile in view.piles():
        seat = pile.place.seat
        is_hand = seat is not None and pile.place == kit.Place.hand(seat)
        if is_hand or not pile.count:
            continue
        owner = "" if seat is None else f" ({names[seat]})"
        cards = format_cards(pile.cards[:_DISCARDS_SHOWN]) if pile.cards else pile.count
        yield f"{pile.place.name.capitalize()}{owner}: {cards}"
    for name, value in attrs.asdict(view, recurse=False).items():
        if name not in attrs.fields_dict(View) and value not in (None, ()):
            yield f"{spaced(name).capitalize()}: {value_in_words(value, missing='?')}"
    yield f"Your hand: {format_cards(view.hand)}"


def _our_table(view: QuashView | QuickyView, names: Sequence[str]) -> Iterator[str]:
    yield " | ".join(f"{names[seat]}: {_holding(view, seat)}" for seat in view.active)
    if discards := view.discard_pile:
        older = len(discards) - _DISCARDS_SHOWN
        more = f" and {older} more" if older > 0 else ""
        yield f"Discards, latest first: {format_cards(discards[:_DISCARDS_SHOWN])}{more}"
    for pile in view.house.piles:
        if pile.cards:
            yield f"{pile.place.name.capitalize()}: {format_cards(pile.cards)}"
    if isinstance(view, QuashView):
        hand = sorted(view.hand, key=lambda card: quash.strength(card, view.rules))
        yield f"Your hand: {format_cards(hand)}"
        return
    turn = view.turns_taken[view.player] + 1
    yield f"Turn {turn} | Draw pile: {view.draw_pile_size}"
    wilds = [card for card in view.hand if view.rules.is_wild(card)]
    others = [card for card in view.hand if card not in wilds]
    line = f"Your hand: {format_cards(others)}"
    if wilds:
        line += f"  wild: {format_cards(wilds)}"
    yield line


def _holding(view: QuashView | QuickyView, seat: int) -> str:
    if isinstance(view, QuashView):
        return f"{view.hand_sizes[seat]} in hand, {view.deck_sizes[seat]} in deck"
    said = {True: ", said yes", False: ", said no", None: ""}[view.declarations[seat]]
    return counted(view.hand_sizes[seat], "card") + said


def commands_line(view: View[kit.Action]) -> str:
    """One line that gives the form of each command that is legal now."""
    forms = (_WORDS.get(each) or _usage(each) for each in view.legal_actions().types())
    declining = "" if view.player in view.waiting_for else " Or press Enter to let it go."
    return f"Type {listed(forms, 'or')}.{declining}"


def _usage(action_type: type[kit.Action]) -> str:
    """The command of a user's action, as in "bid AMOUNT"."""
    return " ".join([spaced(action_type.tag), *map(str.upper, attrs.fields_dict(action_type))])
