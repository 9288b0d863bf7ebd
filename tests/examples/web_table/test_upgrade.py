"""A browser that holds an earlier server's files still gets today's page."""

import re
import shutil

import pytest
from tribute import Tribute

from quickquash.bots import GreedyBot
from tests.support.tributes import OnlyHearts, asking_for_tribute

pytest.importorskip("playwright", reason="the browser tests need the dev extra")

from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from tests.support.pages import Player, expect, new_page, wait_for
from tests.support.sockets import fetch
from tests.support.tables import quash_table


@pytest.mark.browser
def test_files_in_the_cache_at_the_old_addresses_do_no_harm(browser, site):
    import server

    stale = Response("export {};", 200, {"Cache-Control": "max-age=86400"}, "text/javascript")
    scripts = [f"/static/{path.name}" for path in server.STATIC.glob("*.js")]
    old_page = HTMLResponse("".join(f'<script type="module" src="{s}"></script>' for s in scripts))
    routes = site.app.router.routes
    current = routes.copy()
    routes[:] = [Route("/seat/{secret}", old_page), Route("/static/{name}", stale)]
    page = new_page(browser)
    page.goto(site.deal(quash_table("2h 9c", "As 5d"))[0])
    routes[:] = current
    assert page.evaluate("fetch('/static/line.js').then((file) => file.text())") == "export {};"
    page.reload()
    expect(page.locator("#hand .card")).to_have_count(2)


def test_a_change_to_an_imported_module_changes_the_addresses(site, monkeypatch, tmp_path):
    import server

    def script():
        return re.search(r'src="(.+)"', fetch(site.address).read().decode())[1]

    before = script()
    monkeypatch.setattr(server, "STATIC", shutil.copytree(server.STATIC, tmp_path / "static"))
    assert script() == before
    (server.STATIC / "dom.js").write_text("export {};")
    assert script() != before


@pytest.mark.browser
def test_a_game_is_finished_although_its_rule_was_edited_during_a_question(start_site, browser):
    (link,) = start_site([Tribute]).deal(asking_for_tribute(), bots=[0])
    site = start_site([OnlyHearts])
    bo = Player(browser, f"{site.address}/seat/{link.rpartition('/')[2]}")
    expect(bo["body"]).to_contain_text("now has no choice for you")
    bo.press("Skip the question")
    bot, moves = GreedyBot(1), 0
    while True:
        wait_for(lambda: sum(seat for seat, _ in site.game().history) == moves + 2)  # noqa: B023
        wait_for(lambda: site.game().waiting_for in [(), (1,)])
        if site.game().is_over:
            break
        bo.take(bot.choose(site.game().view(1)))
        moves += 1
    expect(bo["body"]).to_contain_text("won")
    assert not bo.faults
