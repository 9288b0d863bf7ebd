"""The browser table on loopback. CI lists in REQUIRE_BROWSERS those that may not be skipped."""

import os
import shutil
import socket
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest
import uvicorn

from quickquash import QuashGame, QuickyGame
from tests.support.relay import Relay

FOLDER = Path(__file__).parents[3] / "examples" / "web_table"
PROGRAMS = {"chromium": ["chromium", "chromium-browser"], "firefox": ["firefox-esr"]}


@pytest.fixture(scope="session")
def launch():
    from playwright.sync_api import sync_playwright

    browsers = {}

    def launch(name):
        path = next(filter(None, map(shutil.which, PROGRAMS[name])), None)
        if path is None:
            excuse = pytest.fail if name in os.environ.get("REQUIRE_BROWSERS", "") else pytest.skip
            excuse(f"{name} is not on PATH, so its tests cannot run")
        if name not in browsers:
            # This channel drives an ordinary Firefox, by WebDriver BiDi.
            channel = "moz-firefox" if name == "firefox" else None
            browsers[name] = getattr(playwright, name).launch(executable_path=path, channel=channel)
        return browsers[name]

    with sync_playwright() as playwright:
        yield launch


@pytest.fixture
def browser(request, launch):
    browser = launch(getattr(request, "param", "chromium"))
    yield browser
    for context in browser.contexts:
        context.close()


@pytest.fixture
def site(monkeypatch):
    """``site.deal(game)`` seats people at a prepared game, and returns their links."""
    monkeypatch.syspath_prepend(FOLDER)
    import server
    import tables

    # The server deals without a seed, as it should; a test wants the same game each time.
    monkeypatch.setitem(tables.GAMES, "quash", lambda n, rules: QuashGame(n, seed=119, rules=rules))
    monkeypatch.setitem(
        tables.GAMES, "quicky", lambda n, rules: QuickyGame(n, seed=45, rules=rules)
    )
    app = server.make_app(bot_delay=0.01)
    lobby = app.state.lobby

    def deal(game, names=None):
        names = names or ["Ana", "Bo", "Cy", "Di"][: game.players]
        seating = {"names": names, "bot": "greedy", "bots": [], "stand_ins": []}
        secrets = lobby.store.add(game.to_json(), seating, list(range(game.players)))
        return [f"{relay.address}/seat/{secret}" for secret in secrets.values()]

    def game():
        return next(iter(lobby.open.values())).game

    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        runner = uvicorn.Server(
            uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1)
        )
        thread = threading.Thread(target=runner.run, args=([listener],))
        thread.start()
        try:
            with Relay(port) as relay:
                address = f"http://127.0.0.1:{port}"
                yield SimpleNamespace(
                    address=address, lobby=lobby, deal=deal, game=game, relay=relay
                )
        finally:
            runner.should_exit = True
            thread.join()
