"""The table's database: shared with other programs, damaged, full, or from an earlier release."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from quickquash import QuickyGame, load
from tests.support.sockets import ask, fetch, line_to, until
from tests.support.tables import quash_table

GOLDEN = sorted(Path(__file__).with_name("golden").glob("*.sql"))


def lay(card):
    return {"press": "Lay", "selected": [card]}


@pytest.fixture
def other(db):
    with closing(sqlite3.connect(db, isolation_level=None)) as connection:
        yield connection


def test_a_second_server_reads_the_table_again_before_it_judges_a_move(start_site, other):
    first, second = start_site(), start_site()
    ana, bo = first.deal(quash_table("2h 9c", "As 5d"))
    with line_to(ana) as here, line_to(bo.replace(first.relay.address, second.address)) as there:
        here.recv(), there.recv()
        assert ask(here, lay("9c"))["refusal"] == ""
        assert ask(there, lay("5d"))["refusal"] == ""
    (save,) = other.execute("SELECT save FROM tables").fetchone()
    assert [str(action) for _, action in load(save).history] == ["lay 9c", "lay 5d"]


def test_a_second_server_reads_the_table_again_before_it_greets_a_page(start_site):
    first, second = start_site(), start_site()
    ana, bo = first.deal(QuickyGame(seed=1))
    bo = bo.replace(first.relay.address, second.address)
    with line_to(ana) as here, line_to(bo) as there:
        there.recv()
        ask(here, {"press": "No", "selected": []})
        with line_to(bo) as again:
            assert json.loads(again.recv())["seats"][1]["is_due"]


def test_a_move_is_refused_if_another_server_writes_while_it_is_made(site, monkeypatch):
    with line_to(site.deal(quash_table("2h 9c", "As 5d"))[0]) as line:
        monkeypatch.setattr(site.lobby.store, "update", lambda *_: False)
        assert "Another server changed this table" in ask(line, lay("9c"))["refusal"]
        assert site.game().history == ()


def test_a_reader_holds_up_no_move(site, other):
    with line_to(site.deal(quash_table("2h 9c", "As 5d"))[0]) as line:
        other.execute("BEGIN")
        other.execute("SELECT * FROM tables").fetchall()
        assert ask(line, lay("9c"))["refusal"] == ""


def test_the_server_goes_on_answering_while_a_move_waits_for_a_writer(site, other):
    with line_to(site.deal(quash_table("2h 9c", "As 5d"))[0]) as line:
        line.recv()
        other.execute("BEGIN IMMEDIATE")
        line.send(json.dumps({**lay("9c"), "id": 1}))
        for _ in range(5):
            fetch(f"{site.address}/choices")
        other.execute("COMMIT")
        assert until(line, lambda update: update.get("answered"))["refusal"] == ""


@pytest.mark.parametrize(
    "damage",
    ["save = '{'", "save = NULL", "seating = '['", "seating = '{}'", "seating = NULL",
     "seating = replace(seating, '\"Ana\", ', '')", "seating = replace(seating, 'greedy', 'x')"],
)  # fmt: skip
def test_a_damaged_row_is_explained_and_left_as_it_is(site, other, damage):
    link = site.deal(quash_table("2h 9c", "As 5d"))[0]
    other.execute(f"UPDATE tables SET {damage}")
    before = other.execute("SELECT * FROM tables").fetchall()
    with line_to(link) as line:
        assert json.loads(line.recv())["fatal"].startswith("This table cannot be opened. ")
    assert other.execute("SELECT * FROM tables").fetchall() == before


def test_a_bot_whose_move_cannot_be_stored_says_so_and_goes_on_later(site, monkeypatch):
    def disk_full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(site.lobby.store, "update", disk_full)
        with line_to(site.deal(quash_table("2h 9c", "As 5d"), bots=[1])[0]) as line:
            assert "disk is full" in until(line, lambda update: update["problem"])["problem"]
            patch.undo()
            until(line, lambda update: not update["problem"])
            assert site.game().waiting_for == (0,)


@pytest.mark.parametrize("golden", GOLDEN, ids=lambda path: path.stem)
def test_opening_keeps_every_row_and_lets_a_deletion_use_the_index(start_site, other, golden):
    def rows():
        return [other.execute(f"SELECT * FROM {name}").fetchall() for name in ("tables", "links")]

    other.executescript(golden.read_text(encoding="utf-8"))
    before = rows()
    start_site()
    assert rows() == before
    other.execute("PRAGMA foreign_keys = ON")
    plan = other.execute("EXPLAIN QUERY PLAN DELETE FROM tables WHERE touched < 1").fetchall()
    assert "SEARCH links USING COVERING INDEX by_table" in str(plan)


@pytest.mark.parametrize("golden", GOLDEN, ids=lambda path: path.stem)
def test_a_database_of_any_release_opens_whole(start_site, other, golden):
    other.executescript(golden.read_text(encoding="utf-8"))
    secrets = dict(other.execute("SELECT table_id, secret FROM links WHERE seat = 0"))
    site = start_site()
    with line_to(f"{site.address}/seat/{secrets[1]}") as line:
        update = json.loads(line.recv())
        assert [seat["name"] for seat in update["seats"]] == ["Zoë", "Bot 2"]
        card = update["hand"][0]["face"]["text"]
        assert ask(line, {"action": {"type": "pass_cards", "cards": [card]}})["refusal"] == ""
    with line_to(f"{site.address}/seat/{secrets[2]}") as line:
        assert [seat["wins"] for seat in json.loads(line.recv())["seats"]] == [1, 0]
        line.send('{"again": true}')
        assert "Ana won" in until(line, lambda update: update["game_number"])["last_result"]
