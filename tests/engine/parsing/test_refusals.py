"""What view.parse_command refuses, and what its errors tell a front end."""

import pickle

import attrs
import pytest
from auction import Auction, Bid

from quickquash import (
    CardError,
    CommandError,
    QuashGame,
    QuickyGame,
    QuickyRules,
    from_data,
    kit,
    quicky,
    to_data,
)
from quickquash.house_rules import PassLeft
from quickquash.quicky import legality
from tests.support.tables import do, quicky_table

NAMES = ["Ana", "Bo", "Cy"]


def on_turn():
    return quicky_table("9s 9h Ks 4c", "3c 5d", draw_pile="8s").view(0)


def refusal(view, text, names=NAMES):
    with pytest.raises(CommandError) as caught:
        view.parse_command(text, names)
    return caught.value


TALK = [
    *("I need a king", "thanks for the king Bo", "Bo is a king", "I have a pair of nines"),
    *("I like nines", "it's a draw", "the deck is empty", "I get it", "one more time", "> draw"),
    *("well done", "k", "should I draw?", "draw?", "don't draw", "Bo, draw"),
]


@pytest.mark.parametrize("text", TALK)
def test_talk_is_not_a_move_before_or_after_a_draw(text):
    game = quicky_table("9s 9h Ks 4c", "3c 5d", draw_pile="8s")
    assert refusal(game.view(0), text).code == "not_a_move"
    game.apply(0, quicky.Draw())
    assert refusal(game.view(0), text).code == "not_a_move"


@pytest.mark.parametrize("text", ["<3", ":3", "a", "3?", "I have a 3"])
def test_emoticons_and_letters_lay_no_card(text):
    assert refusal(QuashGame.from_decks(["3h As", "4c"]).view(0), text).code == "not_a_move"


@pytest.mark.parametrize(
    "text",
    [
        *("yes, scratch that", "I'll have to think", "I cannot answer", "not actually sure"),
        *("no problem", "no worries", "not false", "thanks Will", "@Will", "yes no", "yes, in 3"),
        *("I can't in 1", "I'm out", "I'll pass", "sorry", "yes... maybe", "no, wait", "afraid"),
        *("I can go out in 0", "ok", "im", "ill", "yes?", "yes, I guess", "no... yes", "easily"),
    ],
)
def test_only_a_plain_answer_declares(text):
    view = QuickyGame.from_hands(["9s 9h", "3c 5d"]).view(0)
    refusal(view, text, ["Ana", "Will"])
    with pytest.raises(CommandError):
        QuickyGame().parse_command(text)


@pytest.mark.parametrize(
    ("text", "name"), [("thanks Rob", "Rob"), ("@Nick", "Nick"), ("Rob", "Rob")]
)
def test_a_name_is_not_a_verb(text, name):
    assert refusal(on_turn(), text, ["Ana", name]).code == "not_a_move"


@pytest.mark.parametrize(
    ("text", "name"),
    [("steal from 2", "2"), ("steal Ks from 2", "2"), ("steal from seat 2 with Ks", "Seat 2")],
)
def test_a_name_that_is_another_seat_is_ambiguous(text, name):
    view = quicky_table("9s Ks", "3c", "5d").view(0)
    error = refusal(view, text, ["Ana", name, "Cy"])
    assert error.candidates == (quicky.Steal("Ks", 1), quicky.Steal("Ks", 2))


@pytest.mark.parametrize(
    ("text", "likely", "message"),
    [
        ("darw", quicky.Draw(), "'darw' is unclear. Did you mean 'draw'?"),
        (
            "steel from Bo",
            quicky.Steal("Ks", 1),
            "'steel from Bo' is unclear. Did you mean 'steal from Bo with K♠'?",
        ),
    ],
)
def test_a_near_miss_is_an_attempt_with_its_likely_action(text, likely, message):
    error = refusal(on_turn(), text)
    assert (error.code, error.candidates, str(error)) == ("unclear_move", (likely,), message)
    assert pickle.loads(pickle.dumps(error)).candidates == (likely,)
    assert from_data(to_data(error), QuickyGame).code == "unclear_move"


def test_a_refusal_does_not_list_the_plays_of_a_large_hand(monkeypatch):
    game = QuickyGame(seed=1, rules=QuickyRules(decks=3, hand_size=70))
    do(game, "no; no")
    built = []
    each = legality.card_sets

    def counted(*arguments):
        for cards in each(*arguments):
            built.append(cards)
            yield cards

    monkeypatch.setattr(legality, "card_sets", counted)
    for text in ("I need a king", "play xyzzy", "play a flush", "dumping my eights", "a king"):
        assert refusal(game.view(0), text).candidates
    assert 0 < len(built) <= 5


def test_only_the_names_of_real_seats_are_read():
    assert on_turn().parse_command("draw", range(10**9)) == quicky.Draw()


def test_a_play_that_cannot_be_made_does_not_suggest_a_steal():
    assert {type(each) for each in refusal(on_turn(), "play a flush").candidates} == {quicky.Play}


@pytest.mark.parametrize(
    ("text", "likeliest"),
    [
        ("two pair, 7s and 9s", "play 7h 7s 9c 9d"),
        ("7h + 7s", "play 7h 7s"),
        ("Run of 5: 4d 5c 6s 7h 8d", "play 4d 5c 6s 7h 8d"),
        ("dumping my eights", "play 8c 8d"),
        ("wild on Cy", "steal Ks from 2"),
        ("I'm drawing", "draw"),
        ("play 4-8", "play 4d 5c 6s 7h 8c"),
    ],
)
def test_a_loose_wording_is_an_attempt_with_the_likeliest_action_first(text, likeliest):
    view = quicky_table("4d 5c 6s 7h 7s 8c 8d 9c 9d Ks", "3c", "3d", draw_pile="Ah").view(0)
    error = refusal(view, text)
    assert (error.code, str(error.candidates[0])) == ("unclear_move", likeliest)


@pytest.mark.parametrize("text", ["!", "!hello", " !I need a king", "!should I draw?"])
def test_text_with_the_prefix_is_always_an_attempt(text):
    assert refusal(on_turn(), text).code == "unclear_move"


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("2s and 9s", {"play 2s 9s", "play 2h 2s 9h 9s"}),
        ("play 2s", {"steal 2s from 1", "play 2h 2s"}),
        ("play 9s with 2h", {"play 2h 9s", "play 2h 9h 9s"}),
        ("wilds", {"play 2h 2s"}),
    ],
)
def test_a_word_that_may_be_a_spade_or_a_plural_is_refused_with_both_readings(text, readings):
    error = refusal(quicky_table("2s 2h 9s 9h", "3c", draw_pile="Ah").view(0), text)
    assert error.code == "unclear_move"
    assert readings <= set(map(str, error.candidates))


def test_a_range_of_ranks_does_not_play_its_two_ends():
    assert refusal(quicky_table("2c 6h 9d", "3c", draw_pile="Ah").view(0), "play 2-6")


@pytest.mark.parametrize(
    "text",
    [
        "play 9h-Kh",
        "9h-Kh",
        "play 9h..Kh",
        "9h -> Kh",
        "play 9h to Kh",
        "play K♥–9♥",
        "play 9-Kh",
        "9-K",
    ],
)
@pytest.mark.parametrize(
    ("hand", "run"),
    [
        ("9h Th Jh Qh Kh", "9h Th Jh Qh Kh"),
        ("9h Tc Th Jh Qd Qh Kh 4c", "9h Th Jh Qh Kh"),
        ("9h Th Jk Qh Kh 4c", "9h Th Jk Qh Kh"),
    ],
)
def test_a_range_is_refused_and_its_run_is_offered_first(text, hand, run):
    error = refusal(quicky_table(hand, "3c").view(0), text)
    wanted = quicky.Play(run).cards
    assert error.code == "unclear_move"
    assert [card.rank for card in error.candidates[0].cards] == [card.rank for card in wanted]
    assert text == "9-K" or error.candidates[0].cards == wanted


def test_a_range_is_refused_in_quash_and_in_a_house_rules_action():
    view = QuashGame.from_decks(["4c 5d 6s 7h 9c", "As"]).view(0)
    assert str(refusal(view, "discard 4c-7h").candidates[0]) == "discard 4c 5d 6s 7h"
    game = QuickyGame.from_hands(["4c 5d 6s", "3c"], rules=QuickyRules(house_rules=[PassLeft(2)]))
    refusal(game.view(0), "pass 4c to 6s")
    with pytest.raises(CardError, match="could be two cards"):
        game.parse_command("pass 4c to 6s")
    assert str(game.view(0).parse_command("pass 4c 5d to 1")) == "pass cards 4c 5d"


LOBBY = ["Player 1", "Bot 2", "Bot 3"]


@pytest.mark.parametrize(
    "text",
    ["steal from 2", "steal Ks from 2", "rob 2", "steal from two", "steal from #2", "rob player 2"],
)
@pytest.mark.parametrize("names", [LOBBY, ["Ana", "Bo2", "Cy"], ["Ana", "Number Two", "Cy"]])
def test_a_number_that_is_a_seat_and_part_of_another_name_is_ambiguous(text, names):
    error = refusal(quicky_table("9s Ks", "3c", "5d").view(0), text, names)
    assert error.candidates == (quicky.Steal("Ks", 1), quicky.Steal("Ks", 2))
    assert names[1] in str(error)
    assert names[2] in str(error)


def test_such_a_number_is_ambiguous_even_if_only_one_of_the_two_can_be_robbed():
    view = quicky_table("9s Ks", "3c", "5d 6d", steal_last_card=False).view(0)
    assert refusal(view, "steal from 2", LOBBY).candidates == (quicky.Steal("Ks", 2),)


@pytest.mark.parametrize(
    ("text", "victim"),
    [
        ("steal from Bot 2", 1),
        ("steal from seat 2", 2),
        ("steal from 1", 1),
        ("steal from 3", 2),
        ("steal from Bot 3 with my 2", 2),
        ("Steal from Bot 2 with 2s", 1),
    ],
)
def test_a_number_that_can_mean_only_one_opponent_is_read(text, victim):
    view = quicky_table("9s 2s", "3c", "5d").view(0)
    assert view.parse_command(text, LOBBY) == quicky.Steal("2s", victim)


@attrs.frozen
class Punish(kit.HouseAction):
    tag = "punish"
    rival: kit.Seat


@attrs.frozen
class Punishing(kit.HouseRule):
    name, actions = "punishing", (Punish,)

    def offer(self, view):
        return [Punish(seat) for seat in view.active if seat != view.player]


def test_the_number_in_a_house_rules_command_may_be_ambiguous_too():
    view = quicky_table("9s", "3c", "5d", house_rules=[Punishing()]).view(0)
    assert refusal(view, "punish 2", LOBBY).candidates == (Punish(1), Punish(2))
    assert (
        view.parse_command("punish 2", NAMES) == view.parse_command("punish Cy", NAMES) == Punish(2)
    )


@pytest.mark.parametrize("text", ["bid Cy", "bid Ana", "bid seat 2", "bid to Cy", "Cy"])
def test_a_name_fills_only_a_field_that_holds_a_seat(text):
    game = quicky_table("9s 9h 4c", "9c 7c", "3d 5h", house_rules=[Auction()])
    do(game, "play 9s 9h")
    refusal(game.view(1), text)
    assert game.view(1).parse_command("I bid two", LOBBY) == Bid(2)


def test_whoever_is_spoken_to_is_not_robbed():
    game = quicky_table("9s 9h Ks 4c", "3c 5d")
    do(game, "draw")
    for text in ("your turn Bo", "over to you Bo", "done, Bo"):
        assert refusal(game.view(0), text).candidates[0] == quicky.EndTurn()


@pytest.mark.parametrize("text", ["no draw", "I will not draw", "don't draw"])
def test_a_move_that_is_denied_is_not_suggested(text):
    assert quicky.Draw() not in refusal(on_turn(), text).candidates


@pytest.mark.parametrize("text", ["play Ks as a nine", "play Ks as 9", "play Ks as 9 on Bo"])
def test_a_wild_that_stands_for_a_card_does_not_steal(text):
    assert refusal(on_turn(), text).code == "unclear_move"
    assert on_turn().parse_command("play 9h and Ks as a nine") == quicky.Play("9h Ks")


def test_as_between_a_wild_and_a_rank_may_be_the_ace_of_spades():
    view = quicky_table("Ad Ks As Ah 4c", "3c 5d").view(0)
    assert refusal(view, "play Ad Ks as A").candidates[:2] == (
        quicky.Play("Ad Ks"),
        quicky.Play("Ad Ks As Ah"),
    )


@pytest.mark.parametrize("text", ["flush", "the flush", "my flush"])
def test_a_kind_with_no_verb_is_only_suggested(text):
    view = quicky_table("3h 5h 9h Qh 7h 4c", "3c 5d").view(0)
    assert refusal(view, text).candidates[0] == quicky.Play("3h 5h 9h Qh 7h")


@pytest.mark.parametrize(("text", "size"), [("two nines perhaps", 2), ("three nines perhaps", 3)])
def test_a_suggestion_follows_the_count_of_a_plural(text, size):
    likeliest = refusal(quicky_table("9s 9h 9d 4c", "3c 5d").view(0), text).candidates[0]
    assert [card.rank for card in likeliest.cards] == [9] * size
