"""The table's routes, without a browser."""

import json
import socket
import sqlite3
import time
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.tables import quash_table

fetch = build_opener(ProxyHandler({})).open
TWO = b'{"game": "quicky", "seats": ["a", "b"]}'


def post(address, body, content_type="application/json"):
    try:
        return json.load(fetch(Request(f"{address}/tables", body, {"content-type": content_type})))
    except HTTPError as error:
        return json.load(error)


def line_to(link, **options):
    return connect(link.replace("http", "ws"), **options)


def ask(line, message):
    line.send(json.dumps({**message, "id": 1}))
    return next(reply for reply in map(json.loads, line) if reply.get("answered"))


def test_bad_requests_are_answered_with_the_cause(site):
    for body, cause in [
        (b"[" * 5000, "Send"),
        (b" " * 20_000, "too large"),
        (b'{"game": "quash", "seats": ["a"]}', "from 2 to 4"),
        (b'{"game": "quash", "seats": [null, null]}', "a person"),
        (b'{"game": "quash", "seats": [7, null]}', "A name is text"),
        (b'{"game": "quash", "seats": ["a", null], "bot": []}', "one of greedy"),
        (b'{"game": "quash", "seats": ["a", null], "house_rules": ["teams"]}', "need 4 players"),
    ]:
        assert cause in post(site.address, body)["error"]
    assert "application/json" in post(site.address, b"{}", "text/plain")["error"]
    assert post(site.address, TWO, "Application/JSON; charset=utf-8")["seats"]
    with pytest.raises(HTTPError, match="404"):
        fetch(f"{site.address}/seat/guess")
    assert "javascript" in fetch(f"{site.address}/static/table.js").headers["content-type"]


def test_an_aborted_upload_logs_nothing(site, capfd, caplog):
    with socket.create_connection(("127.0.0.1", int(site.address.rpartition(":")[2]))) as line:
        line.sendall(
            b"POST /tables HTTP/1.1\r\nHost: localhost\r\n"
            b"Content-Type: application/json\r\nContent-Length: 99\r\n\r\n{"
        )
        time.sleep(0.1)
    time.sleep(0.2)
    assert "ClientDisconnect" not in capfd.readouterr().err + caplog.text


def test_a_foreign_host_or_origin_is_refused(site):
    for headers in (
        {"Host": "other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
    ):
        with pytest.raises(HTTPError, match="403"):
            fetch(Request(site.address, headers=headers))
    link = site.address + post(site.address, TWO)["seats"][0]["link"]
    with pytest.raises(InvalidStatus, match="403"):
        line_to(link, origin="http://other.example")


def test_names_are_told_apart_and_never_cut(site):
    seats = ["Sam", "ｓａｍ", "e\u0301" * 24, "\u202eBot 5", None]
    dealt = post(site.address, json.dumps({"game": "quicky", "seats": seats}).encode())["seats"]
    assert [seat["name"] for seat in dealt] == ["Sam", "ｓａｍ (2)", seats[2], "Bot 5"]


def test_a_socket_acts_only_for_its_own_seat_and_takes_the_first_releases_messages(site):
    with line_to(site.address + post(site.address, TWO)["seats"][1]["link"]) as line:
        first = json.loads(line.recv())["hand"][0]["face"]["text"]
        for message, cause in [
            ('{"action": {"type": "declare", "going_out": true}, "seat": 0}', "not your turn"),
            ('{"action": {"type": "declare", "going_out": "no"}}', "true or false"),
            ('{"toggle": "J", "selected": true}', "Cannot read"),
            ('{"stand_in": 1}', "someone who is away"),
            (b"\xff", "Send"),
        ]:
            line.send(message)
            assert cause in json.loads(line.recv())["refusal"]
        assert ask(line, {"toggle": first, "selected": True})["hand"][0]["is_selected"]
    with line_to(site.address + "/seat/guess") as line, pytest.raises(ConnectionClosed):
        line.recv()


def test_a_repeated_late_or_unstored_move_is_not_made(site, monkeypatch):
    def disk_full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with line_to(site.deal(quash_table("2h 9c", "As 5d"))[0]) as line:
        move = {
            "action": {"type": "lay", "card": "9c"},
            "cursor": json.loads(line.recv())["cursor"],
        }
        assert "too long" in ask(line, {**move, "clock": time.time() - 60})["refusal"]
        with monkeypatch.context() as patch:
            patch.setattr(site.lobby.store, "update", disk_full)
            assert "could not be saved" in ask(line, move)["refusal"]
        assert site.game().history == ()
        assert ask(line, move)["refusal"] == ""
        assert "moved on" in ask(line, move)["refusal"]


def test_idle_tables_leave_memory_and_old_ones_expire(site, monkeypatch):
    links = [site.lobby.open_table(json.loads(TWO))[0]["link"] for _ in range(1001)]
    with line_to(site.address + links[0]) as line:
        line.recv()
        assert len(site.lobby.open) == 1
    time.sleep(0.3)
    assert site.lobby.open == {}
    monkeypatch.setattr("store.DAYS_KEPT", 0)
    newest = post(site.address, TWO)["seats"][0]["link"]
    found = [site.lobby.store.find(link.removeprefix("/seat/")) for link in (links[0], newest)]
    assert [place is not None for place in found] == [False, True]
