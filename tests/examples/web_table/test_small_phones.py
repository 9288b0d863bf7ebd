"""On a small phone, nothing overlaps, and nothing is hidden without a sign."""

from itertools import combinations

import pytest

pytest.importorskip("playwright", reason="the browser tests need the dev extra")

from quickquash import QuickyGame, standard_deck
from tests.support.pages import Player, expect, new_page
from tests.support.tables import do, lay, quash_table, quicky_table

pytestmark = pytest.mark.browser

SIZES = [(320, 568), (360, 560), (390, 664), (667, 375), (740, 330)]
NAMES = ["Kid", "Grandmother", "Dad", "Mum"]
PARTS = "header > *, .seat, figure, #news p, #more, #status, #hand, #buttons button"
BOXES = """(selector) => [...document.querySelectorAll(selector)]
    .filter((node) => node.checkVisibility({ visibilityProperty: true }))
    .map((node) => ({ name: node.id || node.innerText, ...node.getBoundingClientRect().toJSON() }))
"""
COVERED = """() => [...document.querySelectorAll("#hand .corner:not(.far), .seat button")]
  .filter((node) => {
    const box = node.getBoundingClientRect();
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return !node.closest("button").contains(top);
}).length"""


def position(kind, cards):
    deck = standard_deck()
    hands = [deck[-cards - 4 : -4], deck[8:12], deck[12:16], (*deck[16:20], deck[-1])]
    if kind == "opening":
        return QuickyGame.from_hands(hands)
    if kind == "quash":
        game = quash_table((deck[0], *hands[0]), *hands[1:], hand_size=cards)
        lay(game, deck[0], *(hand[0] for hand in hands[1:]))
        return game
    game = quicky_table(*hands, draw_pile=None)
    do(game, "draw; end; draw; end; draw; end; steal Ks from 0; keep; draw; end")
    return game


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return across > 1 and down > 1


@pytest.mark.parametrize("cards", [7, 12, 24])
@pytest.mark.parametrize("kind", ["opening", "robbed", "quash"])
def test_the_whole_table_fits(browser, site, kind, cards):
    player = Player(browser, site.deal(position(kind, cards), NAMES)[0])
    expect(player["#hand .card"]).to_have_count(cards)
    for width, height in SIZES:
        player.page.set_viewport_size({"width": width, "height": height})
        player.page.evaluate("new Promise((done) => requestAnimationFrame(done))")
        boxes = player.page.evaluate(BOXES, PARTS)
        clashes = [(a["name"], b["name"]) for a, b in combinations(boxes, 2) if overlap(a, b)]
        boxes += player.page.evaluate(BOXES, "#hand .card")
        outside = [
            box["name"]
            for box in boxes
            if min(box["left"], box["top"], width - box["right"], height - box["bottom"]) < -1
        ]
        assert (clashes, outside, player.page.evaluate(COVERED)) == ([], [], 0), (width, height)
        hidden = player["#news p[hidden]"].count()
        expect(player["#more"]).to_have_text(f"{hidden} more" if hidden else "")
        if kind == "robbed":
            expect(player["#news p"].filter(has_text="stole")).to_be_visible()


def test_the_news_is_in_the_order_in_which_it_happened(browser, site):
    player = Player(browser, site.deal(position("robbed", 7), NAMES)[0])
    expect(player["#news p"].last).to_contain_text("Mum drew")
    news = player["#news"].text_content()
    assert news.index("stole") < news.index("kept")


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_lobby_fits_and_its_refusal_is_in_sight(browser, site, size):
    page = new_page(browser, dict(zip(("width", "height"), size, strict=True)))
    page.goto(site.address)
    page.get_by_text("House rules").click()
    page.get_by_label("Name 1").fill("Wolfeschlegelsteinhausenbergerdorff")
    page.get_by_role("button", name="Deal").click()
    expect(page.locator("#refusal")).to_contain_text("Wolfeschlegel")
    expect(page.locator("#refusal")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_cards_use_the_free_room(browser, site):
    game = quicky_table(standard_deck()[8:19], "Ks", draw_pile=None, discard_pile="Qh")
    player = Player(browser, site.deal(game)[0], {"width": 390, "height": 720})
    assert player["#hand .card"].first.bounding_box()["width"] > 70
    assert player["#piles .card"].last.bounding_box()["width"] > 70
    assert player.sees_all_of("#me")
    expect(player["#keys"]).to_be_hidden()


def test_no_name_count_or_news_is_cut_off_or_covered(browser, site):
    names = ["Kid", "Wolfgang Amadeus Senior", "Wolfgang Amadeus Junior", "Mum"]
    link = site.deal(position("robbed", 7), names)[0]
    player = Player(browser, link, {"width": 360, "height": 640})
    player.press("Play")
    expect(player["#refusal"]).to_contain_text("Select")
    stolen = player["#news p"].filter(has_text="stole")
    assert stolen.bounding_box()["y"] < player["#refusal"].bounding_box()["y"]
    boxes = player.page.evaluate(BOXES, "#news p, #refusal")
    assert not any(overlap(one, other) for one, other in combinations(boxes, 2))
    is_cut = "(nodes) => nodes.some((node) => node.scrollWidth > node.clientWidth)"
    assert not player[".seat b, figcaption"].evaluate_all(is_cut)
