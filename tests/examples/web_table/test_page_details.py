"""What a page keeps in place, keeps in sight, and sets moving."""

import sqlite3
import time
from contextlib import closing

import pytest

pytest.importorskip("playwright", reason="the browser tests need the dev extra")

from quickquash import QuickyGame, QuickyRules
from quickquash.house_rules import BlockSteals, PassLeft, Teams, War
from tests.support.pages import PHONE, SIDEWAYS, Player, expect, new_page, wait_for
from tests.support.tables import do, lay, quash_table, quicky_table

pytestmark = pytest.mark.browser


def moves(site, game):
    return [str(action) for _, action in site.game().history[len(game.history) :]]


def test_two_slow_taps_or_a_held_key_draw_without_ending_the_turn(browser, site):
    game = quicky_table("9c 5d", "4c 7d")
    ana, bo = (Player(browser, link) for link in site.deal(game))
    place = ana.button("Draw").bounding_box()
    ana.tap_twice("Draw", gap=0.45)
    assert moves(site, game) == ["draw"]
    assert ana["[title=Draw]"].bounding_box() == place
    ana.press("End turn")
    bo.button("Draw").focus()
    for _ in range(20):
        bo.page.keyboard.down("Enter")
        time.sleep(0.04)
    assert moves(site, game) == ["draw", "end turn", "draw"]
    assert sum("only once" in frame for frame in bo.frames) == 0


def test_a_late_tap_cannot_wipe_the_result(browser, site):
    ana = Player(browser, site.deal(quicky_table("9c 9d", "4c 7d", say="yn"), bots=[1])[0])
    ana.click_cards("9c 9d")
    ana.tap_twice("Play", gap=0.45)
    expect(ana["#status"]).to_contain_text("Ana won")
    ana.press("Play again")
    expect(ana["#last-result"]).to_contain_text("Ana won")
    expect(ana["#me .wins"]).to_have_text("won 1")


def test_play_again_shows_that_it_was_pressed_and_goes_on_when_the_last_player_leaves(
    browser, site
):
    game = quash_table("2h 9c", "As 5d")
    ana, bo = (Player(browser, link) for link in site.deal(game))
    ana.press("Resign")
    bo.press("Resign")
    bo.press("Do it anyway")
    expect(ana["#confirm"]).to_be_hidden()
    ana.press("Play again")
    expect(ana["#again"]).to_have_text("Waiting for Bo…")
    bo.page.close()
    expect(ana["#last-result"]).to_contain_text("Ana won", timeout=10_000)


@pytest.mark.parametrize("phone", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_being_robbed_stays_in_sight_until_the_victim_moves(browser, site, phone):
    hands = "9c 5d Qh", "Ks 4c 7d", "Tc Td 3h", "8c 8d 4h"
    game = quicky_table(*hands, draw_pile=None, house_rules=[Teams()])
    do(
        game,
        "draw; end; steal Ks from 0; keep; draw; end; play Tc Td; draw; end; play 8c 8d; draw; end",
    )
    ana = Player(browser, site.deal(game, bots=[1, 2, 3])[0], phone)
    expect(ana["#news"]).to_contain_text("from Ana")
    expect(ana["#news .important"].last).to_be_in_viewport(ratio=0.9)
    expect(ana["#signs"]).to_have_text("Your partner is Cy.")
    ana.press("Draw")
    expect(ana["#news"]).not_to_contain_text("from Ana")


def test_a_passed_card_and_a_war_are_shown(browser, site):
    game = QuickyGame.from_hands(["9c 5d", "4c Qh"], rules=QuickyRules(house_rules=[PassLeft()]))
    do(game, "pass 9c; pass Qh")
    expect(Player(browser, site.deal(game)[0])["#news"]).to_contain_text("Q♥")
    game = quash_table("7h 2c", "7s 3c", house_rules=[War()])
    lay(game, "7h", "7s")
    expect(Player(browser, site.deal(game)[0])["#signs"]).to_contain_text("at war")


@pytest.mark.parametrize(("motion", "flown"), [("no-preference", 1), ("reduce", 0)])
def test_tapping_the_draw_pile_draws_and_the_card_flies_unless_motion_is_reduced(
    browser, site, motion, flown
):
    ana = Player(browser, site.deal(quicky_table("9c 5d", "4c 7d"))[0])
    ana.page.emulate_media(reduced_motion=motion)
    ana["#sky"].evaluate(
        "sky => { window.flown = 0; new MutationObserver((changes) => changes.forEach("
        "(change) => flown += change.addedNodes.length)).observe(sky, { childList: true }); }"
    )
    ana["#piles .tappable"].click()
    expect(ana["#hand .card"]).to_have_count(3)
    assert ana.page.evaluate("flown") == flown
    expect(ana["#sky .card"]).to_have_count(0)


def test_an_illegal_selection_still_looks_illegal_after_a_draw(browser, site):
    ana = Player(browser, site.deal(quicky_table("9c 9d 5d", "4c 7d"))[0])
    ana.click_cards("9c 5d")
    ana.press("Draw")
    expect(ana["#hand .card"]).to_have_count(4)
    assert "dim" in ana["[title=Play]"].get_attribute("class")


def test_the_focus_survives_a_move(browser, site):
    ana = Player(browser, site.deal(quash_table("2h 9c", "As 5d"))[0])
    ana.click_cards("9c")
    ana.press("Lay")
    expect(ana["#hand .card"]).to_have_count(1)
    expect(ana["[title=Lay]"]).to_be_focused()


def test_the_log_follows_when_the_window_shrinks(browser, site):
    game = quicky_table("9c", "4c", draw_pile=None)
    do(game, "; ".join(["draw; end"] * 10))
    ana = Player(browser, site.deal(game)[0])
    ana.page.set_viewport_size({"width": 1000, "height": 600})
    ana.press("Draw")
    expect(ana["#log li"].last).to_contain_text("Ana drew")
    expect(ana["#log li"].last).to_be_in_viewport()


def test_the_lobby_keeps_its_ticks_explains_its_bots_and_offers_a_quick_game(browser, site):
    page = new_page(browser)
    page.goto(site.address)
    page.get_by_text("House rules").click()
    for box in ("pass_left", "play_on", "quash", "quicky"):
        page.check(f"input[value={box}]")
    expect(page.locator("input[name=house_rules]:checked")).to_have_count(2)
    expect(page.locator("select[name=bot]")).to_contain_text("plays at random")
    page.check("input[value=quash]")
    page.get_by_label("Quick game").check()
    page.get_by_role("button", name="Deal").click()
    wait_for(lambda: page.wait_for_timeout(10) or site.lobby.open)
    rules = site.game().rules
    assert (rules.loser_keeps_own_card, [r.name for r in rules.house_rules]) == (False, ["play_on"])


def test_a_damaged_table_is_explained_on_the_page(browser, site, db):
    link = site.deal(quash_table("2h 9c", "As 5d"))[0]
    with closing(sqlite3.connect(db)) as other, other:
        other.execute("UPDATE tables SET save = substr(save, 1, 50)")
    page = new_page(browser)
    page.goto(link)
    expect(page.locator("#line")).to_contain_text("This table cannot be opened")


def test_a_tap_meant_for_the_old_buttons_does_not_answer_a_new_question(browser, site):
    game = quicky_table("Ks 9c", "4c Kh", house_rules=[BlockSteals()])
    ana, bo = (Player(browser, link, PHONE) for link in site.deal(game))
    ana.click_cards("Ks")
    bo.page.evaluate(
        "new MutationObserver(() => answers.firstChild?.click())"
        ".observe(answers, { childList: true })"
    )
    ana.press("Steal")
    expect(bo.button("Allow")).to_be_visible()
    assert moves(site, game) == ["steal Ks from 1"]
    expect(bo["#hand .lit"]).to_have_attribute("aria-label", "king of hearts")
    bo.press("Allow")
    ana.press("Keep")
    expect(bo["#news p"].last).to_contain_text("kept")


def test_a_passed_card_is_marked_until_everyone_has_chosen(browser, site):
    game = QuickyGame.from_hands(["9c 5d", "4c Qh"], rules=QuickyRules(house_rules=[PassLeft()]))
    do(game, "pass 9c")
    ana = Player(browser, site.deal(game)[0])
    expect(ana["#hand .chosen"]).to_have_attribute("aria-label", "nine of clubs")


def test_the_focus_goes_to_play_again_and_back_to_the_hand(browser, site):
    ana = Player(browser, site.deal(quicky_table("9c 9d", "4c 7d", say="yn"), bots=[1])[0])
    ana.click_cards("9c 9d")
    ana.press("Play")
    expect(ana["#again"]).to_be_focused()
    ana.press("Play again")
    expect(ana["#hand .card"].first).to_be_focused()


def test_friends_links_do_not_name_this_computer_as_localhost(browser, site):
    page = new_page(browser)
    choices = site.lobby.choices() | {"is_loopback": False, "address": "http://den:8000/"}
    page.route("**/choices", lambda route: route.fulfill(json=choices))
    page.goto(site.address)
    page.get_by_label("Seat 2", exact=True).select_option("person")
    page.get_by_role("button", name="Deal").click()
    expect(page.locator("#links a").first).to_contain_text("http://den:8000/seat/")
