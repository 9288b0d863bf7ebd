"""The browser table, on loopback, in Chromium. CI sets REQUIRE_BROWSER, so it cannot skip."""

import json
import os
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from quickquash import QuashGame, QuickyGame, quash, quicky
from quickquash.bots import GreedyBot
from tests.support.referee import may_know, mentioned

FOLDER = Path(__file__).parents[2] / "examples" / "web_table"
NAMES = ["<img src=x onerror=a()>", "Zoë & Bo"]
LABELS = {
    quash.Lay: "Lay",
    quash.Discard: "Discard four",
    quicky.Play: "Play",
    quicky.Steal: "Steal from",
    quicky.KeepStolen: "Keep",
    quicky.DiscardStolen: "Discard",
    quicky.Draw: "Draw",
    quicky.EndTurn: "End turn",
}
fetch = build_opener(ProxyHandler({})).open


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        excuse = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        excuse("Chromium is not on PATH, so the browser tests cannot run")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def site(monkeypatch):
    monkeypatch.syspath_prepend(FOLDER)
    import server
    import tables

    # The server deals without a seed, as it should; a test wants the same game each time.
    monkeypatch.setitem(tables.GAMES, "quash", lambda players: QuashGame(players, seed=119))
    monkeypatch.setitem(tables.GAMES, "quicky", lambda players: QuickyGame(players, seed=45))
    app = server.make_app(bot_delay=0.01)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        runner = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
        thread = threading.Thread(target=runner.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}", app.state.lobby
        finally:
            runner.should_exit = True
            thread.join()


class Player:
    def __init__(self, browser, link, width):
        self.page = browser.new_context(viewport={"width": width, "height": 760}).new_page()
        self.frames, self.faults = [], []
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("console", lambda line: self.faults.append(line.text))
        self.page.on(
            "websocket", lambda ws: ws.on("framereceived", lambda f: self.frames.append(f))
        )
        self.page.goto(link)

    def card(self, card, selected=False):
        selector = f'#hand [aria-label="{card.name}"][aria-pressed={json.dumps(selected)}]'
        return self.page.locator(selector).first

    def press(self, label):
        self.page.locator("#buttons button", has_text=label).first.click()

    def take(self, action):
        cards = getattr(action, "cards", None) or [
            getattr(action, k, None) for k in ("card", "wild")
        ]
        for count, card in enumerate(filter(None, cards), 1):
            self.card(card).click()
            expect(self.page.locator("#hand [aria-pressed=true]")).to_have_count(count)
        if isinstance(action, quicky.Declare):
            self.press("Yes" if action.going_out else "No")
        else:
            self.press(LABELS[type(action)])


def sit_down(browser, site, kind, seats):
    address, lobby = site
    page = browser.new_page()
    page.goto(address)
    page.check(f"input[value={kind}]")
    for number, name in enumerate(seats, 1):
        page.get_by_label(f"Seat {number}").select_option("person" if name else "bot")
        if name:
            page.get_by_label(f"Name {number}").fill(name)
    page.get_by_role("button", name="Deal").click()
    expect(page.locator("#links li")).to_contain_text(NAMES)
    links = page.locator("#links a").all_inner_texts()
    page.close()
    players = [Player(browser, link, width) for link, width in zip(links, (1200, 360), strict=True)]
    return next(iter(lobby.seats.values()))[0].game, players


def catch_up(game, players, actions):
    """Wait until so many actions are taken, the bots are done, and every page shows it all."""
    for _ in range(1000):
        if len(game.history) >= actions and set(game.waiting_for) <= {0, 1}:
            break
        time.sleep(0.01)
    assert len(game.history) >= actions
    for player in players:
        expect(player.page.locator("#log li")).to_have_count(len(game.events(None)))


@pytest.mark.parametrize("kind", ["quash", "quicky"])
def test_two_browsers_finish_a_game_and_neither_gets_the_others_cards(browser, site, kind):
    game, players = sit_down(browser, site, kind, NAMES)
    advisor, known = GreedyBot(0), [set(), set()]
    catch_up(game, players, 0)
    while True:
        for seat, player in enumerate(players):
            known[seat] |= may_know(game, seat)
            assert mentioned(*player.frames) >= set(game.state.hands[seat])
            assert mentioned(*player.frames) <= known[seat]
            unseen = set(game.state.hands[1 - seat]) - known[seat]
            assert not any(card.name in frame for card in unseen for frame in player.frames)
        if game.is_over:
            break
        seat, taken = game.waiting_for[0], len(game.history)
        steals = game.legal_actions(seat).of_type(quicky.Steal)
        action = next(iter(steals)) if steals and taken < 4 else advisor.choose(game.view(seat))
        players[seat].take(action)
        catch_up(game, players, taken + 1)
        assert game.history[-1] == (seat, action)
    assert kind == "quash" or any(type(action) is quicky.Steal for _, action in game.history)
    for player in players:
        expect(player.page.locator("#status")).to_contain_text(
            f"{NAMES[game.outcome.winners[0]]} won"
        )
        assert player.page.locator("img").count() == 0
        assert player.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert player.faults == []


def test_keyboard_lights_refusals_bots_and_reloading(browser, site):
    game, players = sit_down(browser, site, "quicky", [*NAMES, None])
    for player, actions in zip(players, (1, 3), strict=True):
        player.press("No")
        catch_up(game, players, actions)
    page, hand = players[0].page, game.view(0).hand
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Space")
    expect(players[0].card(hand[0], selected=True)).to_be_focused()
    lit = [card.get_attribute("aria-label") for card in page.locator("#hand .lit").all()]
    assert lit == [card.name for card in game.legal_actions(0).additions(hand[:1])] != []

    players[0].press("Play")
    expect(page.locator("#refusal")).to_have_text(str(game.check(0, quicky.Play(hand[:1]))))
    page.reload()
    catch_up(game, players, 3)
    expect(page.locator("#me b")).to_have_text(NAMES[0])
    expect(page.locator("#hand .card")).to_have_count(len(hand))


def post(address, body, content_type="application/json"):
    try:
        return json.load(fetch(Request(f"{address}/tables", body, {"content-type": content_type})))
    except HTTPError as error:
        return json.load(error)


def test_bad_requests_are_answered_with_the_cause(site):
    address, _ = site
    for body, cause in [
        (b"[" * 5000, "Send"),
        (b" " * 20_000, "too large"),
        (b'{"game": "quash", "seats": ["a"]}', "from 2 to 4"),
        (b'{"game": "quash", "seats": [null, null]}', "a person"),
        (b'{"game": "quash", "seats": [7, null]}', "A name is text"),
    ]:
        assert cause in post(address, body)["error"]
    assert "application/json" in post(address, b"{}", "text/plain")["error"]
    with pytest.raises(HTTPError, match="404"):
        fetch(f"{address}/seat/guess")


def test_a_socket_acts_only_for_its_own_seat(site):
    address, _ = site
    link = post(address, b'{"game": "quicky", "seats": ["a", "b"]}')["seats"][1]["link"]
    with connect(address.replace("http", "ws") + link) as line:
        line.recv()
        for message, cause in [
            ('{"action": {"type": "declare", "going_out": true}, "seat": 0}', "not your turn"),
            ('{"action": {"type": "declare", "going_out": "no"}}', "true or false"),
            ('{"toggle": "J", "selected": true}', "Cannot read"),
            (b"\xff", "Send"),
        ]:
            line.send(message)
            assert cause in json.loads(line.recv())["refusal"]
    with (
        connect(address.replace("http", "ws") + "/seat/guess") as line,
        pytest.raises(ConnectionClosed),
    ):
        line.recv()


def test_one_command_starts_the_server():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, FOLDER / "server.py", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address, page = server.stdout.readline().split()[1], b""
            assert address == f"http://127.0.0.1:{port}/"
            for _ in range(200):
                with suppress(OSError):
                    page = fetch(address).read()
                    break
                time.sleep(0.05)
            assert b"Quash and Quicky" in page
        finally:
            server.terminate()
