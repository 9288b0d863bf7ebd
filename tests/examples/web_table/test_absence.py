"""In a browser: stand-ins, reconnections, and chances to act out of turn."""

import time

import pytest

pytest.importorskip("playwright", reason="the browser tests need the dev extra")

from jump_in import JumpIn

from quickquash import QuickyGame
from tests.support.pages import Player, expect, new_page, wait_for
from tests.support.tables import do, quash_table, quicky_table

pytestmark = pytest.mark.browser
TAKE_OVER = "Select a card to take over"


def table_of(site):
    return next(iter(site.lobby.open.values()))


def reconnect(player, site):
    (page,) = [page for page, seat in table_of(site).presence.pages.items() if seat == 1]
    player.page.evaluate("dispatchEvent(new Event('offline'))")
    expect(player["#line"]).to_contain_text("No connection")
    expect(player["#line"]).to_be_empty()
    assert page not in table_of(site).presence.pages


def test_one_who_resigns_need_not_watch_a_stand_in_play_a_bot(browser, site):
    site.lobby._bot_delay = 1
    ana = Player(browser, site.deal(QuickyGame(3, seed=1), bots=[2])[0])
    ana.press("Let a bot play")
    ana.press("Resign")
    ana.press("Do it anyway")
    ana.press("Play again")
    expect(ana["#last-result"]).to_contain_text("won")


def test_only_a_tap_dismisses_a_stand_in(browser, site, monkeypatch):
    monkeypatch.setattr("presence.PATIENCE", 1.5)
    game = quash_table("2h 9c 3c", "As 5d 7c")
    do(game, "lay 9c")
    links = site.deal(game)
    ana, bo = (Player(browser, link) for link in links)
    site.lobby._bot_delay = table_of(site)._delay = 60
    bo.click_cards("7c")
    expect(ana["#signs"]).to_have_text("A bot can soon take over for Bo.")
    expect(bo["#signs"]).to_have_text("A bot can soon take over for you.")
    ana.press("Let a bot play")
    expect(bo["#signs"]).to_contain_text(TAKE_OVER)
    monkeypatch.setattr("presence.PATIENCE", 60)
    reconnect(bo, site)
    time.sleep(0.3)
    assert table_of(site).is_away(1)
    bo.click_cards("7c", selected=True)
    expect(bo["#signs"]).not_to_contain_text(TAKE_OVER)


def test_the_offer_to_take_over_ends_with_the_game(browser, site, monkeypatch):
    monkeypatch.setattr("presence.PATIENCE", 0.5)
    game = quash_table("2h 9c 3c", "As 5d 7c")
    do(game, "lay 9c")
    ana, bo = (Player(browser, link) for link in site.deal(game))
    ana.press("Let a bot play")
    expect(bo["#signs"]).to_contain_text(TAKE_OVER)
    ana.press("Resign")
    ana.press("Do it anyway")
    expect(bo["#status"]).to_contain_text("won")
    expect(bo["#signs"]).not_to_contain_text(TAKE_OVER)


def test_a_reconnection_does_not_start_the_wait_again(browser, site):
    _, bo = (Player(browser, link) for link in site.deal(quash_table("2h 9c", "As 5d")))
    timer = table_of(site).presence._waits[1]
    reconnect(bo, site)
    assert table_of(site).presence._waits[1] is timer


def test_letting_a_bot_play_keeps_the_keyboard_on_the_table(browser, site):
    ana = Player(browser, site.deal(quash_table("2h 9c", "As 5d"))[0])
    ana.press("Let a bot play")
    expect(ana["#hand .card"].first).to_be_focused()


@pytest.mark.parametrize("goes_on", [True, False])
def test_bots_wait_a_while_for_one_who_is_choosing(browser, start_site, monkeypatch, goes_on):
    site = start_site([JumpIn])
    site.lobby._bot_delay = 0.4  # The chance lasts 2 seconds, unless cards are selected.
    monkeypatch.setattr("tables.TIME_TO_CHOOSE", 6)
    game = quicky_table("9c 9d 7c 3h", "9s 9h 4c 6d", house_rules=[JumpIn()])
    do(game, "draw; end; 9s 9h")
    ana = Player(browser, site.deal(game, bots=[1])[0])
    ana.click_cards("9c")
    time.sleep(3)
    assert site.game().history == game.history
    if goes_on:
        ana.click_cards("9d")
        ana.press("Jump in")
        expect(ana["#log"]).to_contain_text("Ana discarded 9♣ 9♦")
    else:
        wait_for(lambda: site.game().history != game.history)


def test_a_jump_stays_in_the_news_after_the_players_own_move(browser, start_site):
    game = quicky_table("9s 9h 4c", "9c 9d 7c 3h", house_rules=[JumpIn()])
    do(game, "9s 9h")
    game.apply(1, game.parse_command("jump in 9c 9d"))
    ana = Player(browser, start_site([JumpIn]).deal(game)[0])
    ana.press("End turn")
    expect(ana["#status"]).to_contain_text("Bo")
    time.sleep(2.5)
    assert "Bo chose to jump in" in ana["#news"].inner_text()
    expect(ana["#news"]).not_to_contain_text("jump in", timeout=8000)


def test_the_lobby_shows_a_rule_that_the_host_has_ticked(browser, start_site):
    page = new_page(browser)
    page.goto(start_site([JumpIn]).address)
    expect(page.locator("[value=jump_in]")).to_be_visible()
