"""A browser that holds an earlier server's files still gets today's page."""

import re
import shutil

import pytest

pytest.importorskip("playwright", reason="the browser tests need the dev extra")

from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from tests.support.pages import expect, new_page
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
