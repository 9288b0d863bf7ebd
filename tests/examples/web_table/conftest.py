"""The browser table on loopback. CI lists in REQUIRE_BROWSERS those that may not be skipped."""

import json
import os
import shutil
import socket
import threading
from contextlib import ExitStack, contextmanager
from functools import partial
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
def db(tmp_path):
    return tmp_path / "site.db"


@pytest.fixture
def start_site(monkeypatch, db):
    """Start a server, or another one on the same database."""
    with ExitStack() as stack:
        yield lambda usual=(): stack.enter_context(serving(monkeypatch, db, usual))


@pytest.fixture
def site(start_site):
    return start_site()


@contextmanager
def serving(monkeypatch, db, usual):
    """``site.deal(game)`` seats people at a prepared game, and returns their links."""
    monkeypatch.syspath_prepend(FOLDER)
    import server
    import tables
    from store import Row

    # The server deals without a seed, as it should; a test wants the same game each time.
    monkeypatch.setattr(tables, "QuashGame", partial(QuashGame, seed=119))
    monkeypatch.setattr(tables, "QuickyGame", partial(QuickyGame, seed=45))
    app = server.make_app(bot_delay=0.01, db=db, house_rules=usual)
    lobby = app.state.lobby

    def deal(game, names=None, bots=()):
        names = names or ["Ana", "Bo", "Cy", "Di"][: game.players]
        seating = {"names": names, "bot": "greedy", "bots": bots, "stand_ins": []}
        people = [seat for seat in range(game.players) if seat not in bots]
        secrets = lobby.store.add(Row(game.to_json(), json.dumps(seating)), people)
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
                    app=app, address=address, lobby=lobby, deal=deal, game=game, relay=relay
                )
        finally:
            runner.should_exit = True
            thread.join()
