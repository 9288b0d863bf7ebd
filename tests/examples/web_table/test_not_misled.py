"""What the table tells a player is true and in sight, and so is a failure."""

import shutil
import time
from argparse import ArgumentTypeError

import attrs
import pytest

pytest.importorskip("playwright", reason="the browser tests need the dev extra")

from jump_in import JumpIn

from quickquash import kit, standard_deck
from quickquash.house_rules import BlockSteals, TakeDiscard
from tests.support.pages import Player, expect
from tests.support.sockets import ask, fetch, line_to
from tests.support.tables import do, quash_table, quicky_table

SMALL_PHONE = {"width": 360, "height": 560}


def press_anyway(player, label):
    player["#usual button"].filter(has_text=label).first.press("Enter")


@pytest.mark.browser
def test_a_discard_that_is_not_offered_says_why_those_cards_will_not_do(browser, site):
    ana = Player(browser, site.deal(quash_table("Kc Kd Kh 9c 4d", "As 5d"))[0])
    ana.click_cards("Kc Kd Kh 9c")
    press_anyway(ana, "Discard")
    expect(ana["#refusal"]).to_contain_text("9♣ K♣ K♦ K♥ is neither four of one rank nor")


@pytest.mark.parametrize(
    ("hand", "moves", "label", "selected", "refusal"),
    [
        ("9c 4d", "", "Steal from Bo", [], "It takes a wild to steal, and you have none."),
        ("9c 4d", "", "Steal from Bo", ["9c"], "It takes a wild to steal, and you have none."),
        ("9c 9d 4d Ks", "9c 9d", "Steal from Bo", ["4d"], "You cannot play again this turn."),
        ("9c 4d 7h", "", "Play", ["9c", "4d"], "4♦ 9♣ is not a combo: "),
        ("9c 4d", "draw", "Draw", ["9c"], "You may draw only once in a turn."),
        ("9c 4d", "", "End turn", [], "You must play or draw"),
        ("9c 4d", "", "Take discard", ["9c"], "There is no discard to take."),
        ("9c 4d", "draw; end", "Steal from Bo", [], "It is not your turn."),
        ("9c 4d", "", "Fly", [], "You cannot do that now."),
    ],
)
def test_each_usual_button_says_why_it_is_off(site, hand, moves, label, selected, refusal):
    game = quicky_table(hand, "3c 5d", house_rules=[TakeDiscard()])
    if moves:
        do(game, moves)
    with line_to(site.deal(game)[0]) as line:
        assert ask(line, {"press": label, "selected": selected})["refusal"].startswith(refusal)


@pytest.mark.browser
def test_a_player_still_sees_what_they_lost(browser, site):
    deck = standard_deck()
    hands = [deck[8:20], "Ks Kd 6c 6d", "7c 7d 8c", "9c 9d Tc"]
    game = quicky_table(*hands, draw_pile=None, house_rules=[TakeDiscard(), BlockSteals()])
    do(game, "draw; end; steal Ks from 0; allow steal; keep; end")
    do(game, "take discard; steal Ks from 3; allow steal; discard; end; take discard; end")
    ana = Player(browser, site.deal(game, ["Ana", "Bo", "Cy", "Dad"])[0], SMALL_PHONE)
    expect(ana["#more"]).to_contain_text("more")
    expect(ana["#news p"].filter(has_text="from Ana").last).to_be_visible()
    expect(ana["#news p"].filter(has_text="made a choice")).to_be_hidden()


@pytest.mark.browser
def test_bots_still_wait_after_a_wrong_card_is_put_back(browser, start_site):
    site = start_site([JumpIn])
    site.lobby._bot_delay = 0.4  # The chance lasts 2 seconds, unless a card is tapped.
    game = quicky_table("9c 9d 7c 3h", "9s 9h 4c 6d", house_rules=[JumpIn()])
    do(game, "draw; end; 9s 9h")
    ana = Player(browser, site.deal(game, bots=[1])[0])
    ana.click_cards("7c")
    time.sleep(2.2)
    ana.click_cards("7c", selected=True)
    time.sleep(2.2)  # The page has repeated its empty selection by now.
    ana.click_cards("9c 9d")
    ana.press("Jump in")
    expect(ana["#log"]).to_contain_text("Ana discarded 9♣ 9♦")


@attrs.frozen
class Broken(kit.HouseRule):
    name = "broken"
    tries = []  # noqa: RUF012

    def after_lay(self, table, moment):
        self.tries.append(moment.player)
        raise KeyError("the secret")


@pytest.mark.browser
@pytest.mark.parametrize("bots", [[2], []], ids=["a bot's move", "a person's move"])
def test_a_rule_that_fails_is_logged_once_and_everyone_is_told(browser, start_site, caplog, bots):
    Broken.tries.clear()
    game = quash_table("2h 9c", "As 5d", "3c 4c", house_rules=[Broken()])
    ana, bo = (Player(browser, link) for link in start_site([Broken]).deal(game, bots=bots)[:2])
    if not bots:
        ana.click_cards("2h")
        ana.press("Lay")
    for player in (ana, bo):
        expect(player["#line"]).to_contain_text("The game is held up. House rule 'broken' raised")
    tries = len(Broken.tries)
    time.sleep(1.5)
    assert len(Broken.tries) == tries
    assert caplog.text.count("is held up") == 1
    assert 'test_not_misled.py", line' in caplog.text
    assert "the secret" not in "".join(ana.frames)


@attrs.frozen
class Demanding(kit.HouseRule):
    name = "demanding"
    stake: int


def test_a_rule_with_a_required_option_is_refused_at_start_up(site):
    import server

    with pytest.raises(ArgumentTypeError, match="no default for its option 'stake'"):
        server.house_rule("tests.examples.web_table.test_not_misled:Demanding")


def test_a_folder_or_an_editors_lock_among_the_static_files_does_no_harm(
    site, monkeypatch, tmp_path
):
    import server

    monkeypatch.setattr(server, "STATIC", shutil.copytree(server.STATIC, tmp_path / "static"))
    (server.STATIC / "old.v1").mkdir()
    (server.STATIC / ".#table.js").symlink_to("someone@somewhere.1234")
    assert fetch(site.address).status == 200


@pytest.mark.browser
def test_on_a_small_phone_the_way_out_is_in_sight_and_a_refusal_moves_no_card(browser, site):
    hand = [card for card in standard_deck() if 3 <= card.rank <= 10][:19]
    ana = Player(browser, site.deal(quicky_table(hand, "Qc", draw_pile=None))[0], SMALL_PHONE)
    ana["#show-rules"].click()
    close = ana["#rules button"]
    expect(close).to_be_in_viewport(ratio=1)
    close.click()
    ana.click_cards("3c 3d 3h 4c 5d 5h 5s 6c 7d")
    boxes = "(cards) => cards.map((card) => card.getBoundingClientRect().toJSON())"
    time.sleep(0.4)
    before = ana["#hand .card"].evaluate_all(boxes)
    ana.press("Play")
    expect(ana["#refusal"]).to_contain_text("not a combo")
    expect(ana["#refusal"]).to_be_in_viewport(ratio=1)
    assert ana["#hand .card"].evaluate_all(boxes) == before
