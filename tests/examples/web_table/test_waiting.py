"""No table is stuck for good, and no result is lost on the way to the next game."""

import json
import time

import pytest

from quickquash.house_rules import PlayOn
from tests.support.sockets import ask, line_to, until
from tests.support.tables import do, quash_table, quicky_table


@pytest.fixture
def impatient(site, monkeypatch):
    monkeypatch.setattr("presence.PATIENCE", 0.4)
    return site


def finished_game():
    game = quash_table("2h 9c", "As 5d")
    game.forfeit(1)
    return game


def test_first_place_counts_if_the_bots_are_still_playing(site):
    site.lobby._bot_delay = 0.5
    game = quicky_table(
        "9c 9d", "4c 7d", "5c 8d", say="ynn", draw_pile=None, house_rules=[PlayOn()]
    )
    do(game, "9c 9d")
    with line_to(site.deal(game, bots=[1, 2])[0]) as line:
        assert not ask(line, {"again": True})["is_over"]
        update = until(line, lambda update: update["game_number"])
        assert [seat["wins"] for seat in update["seats"]] == [1, 0, 0]
        assert update["last_result"].startswith("Ana won")


def test_a_bot_can_play_for_one_who_leaves_their_page_open(impatient):
    ana, bo = impatient.deal(quash_table("2h 9c 3c", "As 5d 7c"))
    with line_to(ana) as here, line_to(bo) as there:
        there.recv()
        assert not ask(here, {"press": "Lay", "selected": ["9c"]})["seats"][1]["can_replace"]
        for _ in range(8):  # What a page sends by itself.
            there.send('{"selected": []}')
            time.sleep(0.1)
        assert ask(here, {"stand_in": 1})["refusal"] == ""
        until(there, lambda update: "A bot is playing for you" in str(update["signs"]))
        until(there, lambda update: len(update["hand"]) == 2)
        there.send(json.dumps({"selected": [], "tapped": True}))
        until(
            there, lambda update: update["signs"] == ["A bot played for you while you were away."]
        )


def test_the_next_deal_does_not_wait_for_ever(impatient):
    ana, bo = impatient.deal(finished_game())
    with line_to(ana) as here, line_to(bo) as there:
        there.recv()
        assert ask(here, {"again": True})["again"]["label"] == "Waiting for Bo…"
        assert until(here, lambda update: update["game_number"])["seats"][1]["can_replace"]


def test_one_who_plays_alone_may_think_for_as_long_as_they_like(impatient):
    with line_to(impatient.deal(quicky_table("9c", "4c"), bots=[1])[0]) as line:
        time.sleep(0.8)
        update = ask(line, {"selected": []})
        assert (update["game_number"], update["seats"][0]["can_replace"]) == (0, False)


def test_reloading_the_result_is_not_agreeing_to_play_again(site):
    ana, bo = site.deal(finished_game())
    with line_to(ana) as here:
        with line_to(bo) as there:
            there.recv()
            ask(here, {"again": True})
        time.sleep(0.5)
        with line_to(bo) as there:
            assert json.loads(there.recv())["is_over"]
