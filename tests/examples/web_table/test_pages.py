"""The table as people use it."""

import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

pytest.importorskip("playwright", reason="the browser tests need the dev extra")

from playwright.sync_api import expect

from quickquash import QuickyGame, describe_rules, quicky, standard_deck
from quickquash.bots import GreedyBot
from quickquash.house_rules import PassLeft
from tests.support.audits import may_know, mentioned
from tests.support.pages import PHONE, SIDEWAYS, Player, new_page, wait_for
from tests.support.tables import do, lay, quash_table, quicky_table

pytestmark = pytest.mark.browser
in_both = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)

SERVER = Path(__file__).parents[3] / "examples/web_table/server.py"
NAMES = ["<img src=x onerror=a()>", "Zoë & Bo"]


def fill_lobby(browser, address, kind, seats):
    page = new_page(browser)
    page.goto(address)
    expect(page.locator("#deal")).to_be_enabled()
    page.check(f"input[value={kind}]")
    for number, name in enumerate(seats, 1):
        page.get_by_label(f"Seat {number}", exact=True).select_option("person" if name else "bot")
        if name:
            page.get_by_label(f"Name {number}").fill(name)
    return page


def deal(page):
    before = page.locator("#links h3").count()
    page.get_by_role("button", name="Deal").click()
    expect(page.locator("#links h3")).to_have_count(before + 1)
    return page.locator("#links a").all_inner_texts()


def actions_since(site, game):
    return [str(action) for _, action in site.game().history[len(game.history) :]]


@pytest.mark.parametrize("kind", ["quash", "quicky"])
def test_two_browsers_finish_a_game_see_no_secret_and_play_again(browser, site, kind):
    links = deal(fill_lobby(browser, site.address, kind, NAMES))
    players = [Player(browser, links[0]), Player(browser, links[1], PHONE)]
    advisor, known = GreedyBot(0), [set(), set()]
    wilds = getattr(site.game().rules, "wilds", set())
    while True:
        game = site.game()
        for seat, player in enumerate(players):
            expect(player["#log li"]).to_have_count(len(game.events(None)))
            known[seat] |= may_know(game, seat)
            assert set(game.state.hands[seat]) <= mentioned(*player.frames) <= known[seat]
            unseen = set(game.state.hands[1 - seat]) - known[seat] - wilds
            symbols = [card.symbol.encode("unicode_escape").decode() for card in unseen]
            assert not any(f" {text}" in frame for text in symbols for frame in player.frames)
        if game.is_over or len(game.history) > 24:
            break
        seat = game.waiting_for[0]
        players[seat].take(action := advisor.choose(game.view(seat)))
        if game.view(seat).warning(action):
            players[seat].press("Do it anyway")
        wait_for(lambda old=game: site.game() is not old)
        assert site.game().history[-1] == (seat, action)
    if not game.is_over:
        players[1].press("Resign")
        players[1].press("Do it anyway")
    for player in players:
        expect(player["#status"]).to_contain_text(" won")
        assert (player["img"].count(), player.faults) == (0, [])
        assert player.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    players[0].press("Play again")
    expect(players[1]["#opponents"]).to_contain_text("wants to play again")
    players[1].press("Play again")
    expect(players[0]["#log"]).not_to_contain_text(" won")
    expect(players[0]["#last-result"]).to_contain_text(" won")
    assert site.game().history == ()


@in_both
def test_a_double_tap_is_one_move(browser, site):
    game = quicky_table("Ks Kh 9c 5d", "4c 7d 8h", plays_per_turn=2)
    player = Player(browser, site.deal(game)[0], PHONE)
    for count, (cards, label) in enumerate(
        [("Ks", "Steal"), ("", "Keep"), ("Kh", "Steal"), ("", "Discard")], 1
    ):
        player.click_cards(cards)
        player.tap_twice(label)
        assert len(actions_since(site, game)) == count
        expect(player["#refusal"]).to_be_empty()


@in_both
def test_over_a_slow_line_the_move_is_what_the_page_shows(browser, site):
    game = quicky_table("2s Kc 5h 9d", "4c 7d")
    player = Player(browser, site.deal(game)[0])
    site.relay.delay = 0.25
    player.click_cards("2s Kc 9d")
    player.click_cards("9d", selected=True)
    player.click_cards("5h")
    player.tap_twice("Play")
    expect(player["#hand .card"]).to_have_count(1)
    assert actions_since(site, game) == ["play 2s 5h Kc"]


@in_both
def test_a_silent_line_is_shown_and_the_selection_survives(browser, site):
    game = quash_table("2h 9c Kd", "As 5d")
    player = Player(browser, site.deal(game)[0])
    site.relay.is_flowing.clear()
    player.click_cards("9c")
    expect(player["#line"]).to_contain_text("No connection", timeout=10_000)
    player["[title=Lay][aria-disabled=true]"].click(force=True)
    site.relay.is_flowing.set()
    expect(player["#line"]).to_be_empty(timeout=10_000)
    assert actions_since(site, game) == []
    player.tap_twice("Lay")
    assert actions_since(site, game) == ["lay 9c"]
    expect(player["#refusal"]).to_be_empty()


@contextmanager
def serving(port, db):
    command = [sys.executable, SERVER, "--port", str(port), "--db", db]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[1]

            def is_listening():
                with socket.socket() as probe:
                    return probe.connect_ex(("127.0.0.1", port)) == 0

            wait_for(is_listening)
            yield address
        finally:
            server.kill()


@in_both
def test_a_killed_server_loses_no_move_and_no_link(browser, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with serving(port, tmp_path / "tables.db") as address:
        player = Player(browser, deal(fill_lobby(browser, address, "quicky", ["Ana", "Bo"]))[0])
        player.press("No")
        expect(player["#me"]).to_contain_text("said no")
        player["#hand .card"].first.click()
    expect(player["#line"]).to_contain_text("No connection")
    with serving(port, tmp_path / "tables.db"):
        expect(player["#line"]).to_be_empty(timeout=10_000)
        expect(player["#log li"].last).to_contain_text("Ana said no")
        expect(player["#hand [aria-pressed=true]"]).to_have_count(1)


def test_the_lobby_keeps_its_links_and_offers_house_rules(browser, site):
    page = fill_lobby(browser, site.address, "quicky", ["Sam", "sam", None])
    first = deal(page)
    page.get_by_text("House rules").click()
    page.check(f"input[value={PassLeft.name}]")
    page.select_option("select[name=bot]", "random")
    links = deal(page)
    page.reload()
    expect(page.locator("#links a")).to_have_text([*links[:2], *first])
    expect(page.locator("#loopback")).to_contain_text("--host")
    page.get_by_label("Copy the link for sam (2)").first.click()
    expect(page.locator("#links")).to_contain_text("Copied")
    player = Player(browser, links[0])
    player["#hand .card"].first.click()
    player.press("Pass to sam")
    expect(player["#status"]).to_have_text("Waiting for sam (2).")


def test_a_newcomer_is_told_the_stakes_and_asked_before_losing(browser, site):
    game = QuickyGame.from_hands(["9c 9d", "4c"])
    ana, bo = (Player(browser, link) for link in site.deal(game))
    expect(ana["#status"]).to_contain_text("If you say no")
    ana["#show-rules"].click()
    expect(ana["#rule-text p"]).to_have_text(describe_rules(game.rules, symbols=True).splitlines())
    ana.page.keyboard.press("Escape")
    ana.press("No")
    bo.press("No")
    ana.click_cards("9c 9d")
    ana.tap_twice("Play")
    expect(ana["#question"]).to_contain_text("going out this early loses")
    ana.page.get_by_role("button", name="Go back").click()
    assert not site.game().is_over
    ana.press("Play")
    ana.press("Do it anyway")
    expect(bo["#status"]).to_contain_text("Bo won")


def test_the_keyboard_lights_jokers_and_what_just_happened(browser, site):
    game = quicky_table("5h 9c 9d Jk Jk", "Ks")
    ana, bo = (Player(browser, link) for link in site.deal(game))
    ana["#hand .card"].last.click()
    expect(ana["#hand .card"].last).to_have_attribute("aria-pressed", "true")
    ana.page.keyboard.press("ArrowRight")
    ana.page.keyboard.press("Space")
    expect(ana["#hand .lit"]).to_have_count(len(game.legal_actions(0).additions("5h Jk")))
    ana.click_cards("9c")
    ana.press("Play")
    expect(ana["#refusal"]).to_contain_text("5♥ 9♣ and a joker is not a combo")
    ana.click_cards("5h 9c", selected=True)
    ana.press("Steal from Bo")
    expect(ana["#piles figure:has-text('Stolen') .wild"]).to_have_count(1)
    expect(bo["#news .important"].last).to_contain_text("stole K♠ from Bo")
    expect(bo["#news .important"].last.locator(".card")).to_have_count(2)


def test_one_who_is_away_can_be_replaced_until_they_come_back(browser, site):
    links = site.deal(quash_table("2h Ac 9c Kd", "As 5d 7h 8h"))
    ana = Player(browser, links[0])
    expect(ana["#hand .card"].last).to_have_attribute("aria-label", "ace of clubs")
    expect(ana["#opponents"]).to_contain_text("away")
    ana.press("Let a bot play")
    wait_for(lambda: site.game().waiting_for == (0,))
    ana.click_cards("2h 9c")
    ana.press("Lay")
    expect(ana["#refusal"]).to_contain_text("Select A♣, 2♥, 9♣ or K♦.")
    expect(Player(browser, links[1])["#signs"]).to_contain_text("A bot played for you")
    expect(ana["#opponents"]).not_to_contain_text("away")


@pytest.mark.parametrize("phone", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
@pytest.mark.parametrize("kind", ["quash", "quicky"])
def test_on_a_phone_everything_stays_in_sight_and_in_place(browser, site, kind, phone):
    deck, names = standard_deck(), [letter * 24 for letter in "WMQש"]
    piles = [deck[4:24], deck[24:30], deck[30:36], deck[36:42]]
    game = quash_table(*piles) if kind == "quash" else quicky_table(*piles, draw_pile="Ac")
    if kind == "quash":
        lay(game, "2c", "7c", "9c", "Jc")
    player = Player(browser, site.deal(game, names)[0], phone)
    before = player["#hand"].bounding_box()
    player.click_cards("3d 3h" if kind == "quash" else "3d 4h 6s")
    player.press("Lay" if kind == "quash" else "Play")
    expect(player["#refusal"]).not_to_be_empty()
    assert all(map(player.sees_all_of, ["#refusal", "#buttons", "#status", "#hand", "#piles"]))
    assert player["#hand"].bounding_box() == before
    assert f"\u2068{names[3]}\u2069" in player["#log"].inner_text()


def test_the_log_stays_put_while_it_is_read(browser, site):
    game = quicky_table("9c", "4c", draw_pile=None)
    do(game, "; ".join(["draw; end"] * 20))
    ana, bo = (Player(browser, link) for link in site.deal(game))
    assert bo["#log"].evaluate("log => log.scrollTop") > 0
    bo["#log"].evaluate("log => log.scrollTop = 40")
    ana.take(quicky.Draw())
    expect(bo["#log li"].last).to_have_text("Ana drew a card.")
    time.sleep(0.1)
    assert bo["#log"].evaluate("log => log.scrollTop") == 40
