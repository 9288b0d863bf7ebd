"""The table's routes, without a browser."""

import json
import socket
import sqlite3
import time
from argparse import ArgumentTypeError
from urllib.error import HTTPError
from urllib.request import Request

import pytest
from jump_in import JumpIn
from open_steal import OpenSteal
from steal_back import StealBack
from websockets.exceptions import ConnectionClosed, InvalidStatus

from quickquash import QuickyGame, QuickyRules, kit, to_data
from quickquash.bots import GreedyBot
from tests.support.ordinary_rules import FlushShows, Revolution, ShowTwo
from tests.support.sockets import ask, fetch, line_to, post, until
from tests.support.tables import quash_table, quicky_table

TWO = b'{"game": "quicky", "seats": ["a", "b"]}'


def test_bad_requests_are_answered_with_the_cause(site):
    for body, cause in [
        (b"[" * 5000, "Send"),
        (b" " * 20_000, "too large"),
        (b'{"game": "quash", "seats": ["a"]}', "from 2 to 4"),
        (b'{"game": "quash", "seats": [null, null]}', "a person"),
        (b'{"game": "quash", "seats": [7, null]}', "A name is text"),
        (b'{"game": "quash", "seats": ["a", null], "bot": []}', "one of greedy"),
        (b'{"game": "quash", "seats": ["a", null], "house_rules": ["teams"]}', "need 4 players"),
        (
            b'{"game": "quash", "seats": ["a", null], "house_rules": ["teams", "play_on"]}',
            'The house rules "Teams" and "Play on" do not mix.',
        ),
    ]:
        assert cause in post(site.address, body)["error"]
    assert "application/json" in post(site.address, b"{}", "text/plain")["error"]
    assert post(site.address, TWO, "Application/JSON; charset=utf-8")["seats"]
    with pytest.raises(HTTPError, match="404"):
        fetch(f"{site.address}/seat/guess")
    assert "javascript" in fetch(f"{site.address}/static/1/table.js").headers["content-type"]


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


def test_a_socket_acts_only_for_its_own_seat(site):
    with line_to(site.address + post(site.address, TWO)["seats"][1]["link"]) as line:
        first = json.loads(line.recv())["hand"][0]["face"]["text"]
        for message, cause in [
            ('{"action": {"type": "declare", "going_out": true}, "seat": 0}', "not your turn"),
            ('{"action": {"type": "declare", "going_out": "no"}}', "true or false"),
            ('{"selected": ["J"]}', "Cannot read"),
            ('{"stand_in": 1}', "someone who is away"),
            (b"\xff", "Send"),
        ]:
            line.send(message)
            assert cause in json.loads(line.recv())["refusal"]
        assert ask(line, {"selected": [first]})["hand"][0]["is_selected"]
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


@pytest.mark.parametrize("name", ["\u200b\u2060", "\u3164", "\u2800 \u0301"])
def test_a_name_that_shows_nothing_is_no_name(site, name):
    dealt = post(site.address, json.dumps({"game": "quicky", "seats": [name, None]}).encode())
    assert dealt["seats"][0]["name"] == "Player 1"


def test_an_ipv6_address_is_printed_as_a_url(site):
    import server

    assert server.url("::1", 8000) == "http://[::1]:8000/"


def test_a_button_says_whether_it_takes_cards_and_why_it_has_gone(site):
    with line_to(site.deal(quicky_table("Ks 9c 9d", "4c 7d"))[0]) as line:
        buttons = {each["label"]: each for each in json.loads(line.recv())["buttons"]}
        assert [each["takes"] for each in buttons.values()] == [False, True, True]
        assert ask(line, {"press": "Play", "selected": ["9c", "9d"]})["refusal"] == ""
        assert (
            "cannot play again"
            in ask(line, {"press": "Steal from Bo", "selected": ["Ks"]})["refusal"]
        )


def test_a_house_rule_of_your_own_is_offered_and_gets_a_button_for_each_choice(start_site):
    site = start_site([OpenSteal])
    assert json.load(fetch(f"{site.address}/choices"))["house_rules"][-1]["is_on"]
    with line_to(site.address + post(site.address, TWO)["seats"][0]["link"]) as line:
        assert json.loads(line.recv())["rules"][-1].startswith("Open steal: ")
    with line_to(site.deal(quicky_table("Ks 9c", "4c 7d", house_rules=[OpenSteal()]))[0]) as line:
        update = ask(line, {"press": "Steal from Bo", "selected": ["Ks"]})
        assert [each["label"] for each in update["buttons"]] == ["Pick 4♣", "Pick 7♦"]


def test_a_house_rule_that_fails_is_named_on_the_page(start_site):
    class Broken(kit.HouseRule):
        name = "broken"

        def offer(self, view):
            raise KeyError

    site = start_site([Broken])
    with line_to(site.deal(QuickyGame(rules=QuickyRules(house_rules=[Broken()])))[0]) as line:
        assert "House rule 'broken' raised KeyError" in json.loads(line.recv())["fatal"]


def test_after_resigning_against_bots_the_next_game_can_start_and_the_first_player_rotates(site):
    with line_to(site.deal(QuickyGame(3, seed=1), bots=[1, 2])[0]) as line:
        assert ask(line, {"resign": True, "cursor": json.loads(line.recv())["cursor"]})["again"]
        line.send('{"again": true}')
        assert until(line, lambda update: update["game_number"])["log"][0].endswith(
            "Bo went first."
        )


def test_idle_tables_leave_memory_and_old_ones_expire(site, monkeypatch):
    links = [site.lobby.open_table(json.loads(TWO))[0]["link"] for _ in range(101)]
    with line_to(site.address + links[0]) as line:
        line.recv()
        assert len(site.lobby.open) == 1
    time.sleep(0.3)
    assert site.lobby.open == {}
    monkeypatch.setattr("store.DAYS_KEPT", 0)
    newest = post(site.address, TWO)["seats"][0]["link"]
    found = [site.lobby.store.find(link.removeprefix("/seat/")) for link in (links[0], newest)]
    assert [place is not None for place in found] == [False, True]


@pytest.mark.parametrize(
    "rule", [Revolution(), FlushShows(), StealBack(), ShowTwo(), JumpIn()], ids=str
)
def test_an_ordinary_house_rule_is_played_to_the_end(start_site, rule):
    site, bot = start_site([type(rule)]), GreedyBot(1)
    if rule.game == "quash":
        game = quash_table("7c 7d 7h 7s 9h 3c", "9s 4c 5d", house_rules=[rule], max_rounds=9)
    else:
        game = quicky_table("3h 5h 7h 9h Qh Ks 4c", "6c 8d Tc", house_rules=[rule], max_rounds=9)
    with line_to(site.deal(game, bots=[1])[0]) as line:
        update = until(line, lambda update: True)
        while not update["is_over"]:
            if update["seats"][0]["is_due"]:
                update = ask(line, {"action": to_data(bot.choose(site.game().view(0)))})
            else:
                update = until(line, lambda update: True)
            assert update["problem"] == ""


def test_a_bot_acts_out_of_turn(start_site):
    game = quicky_table("9s 9h 4c", "9c 9d 7c 3h", house_rules=[JumpIn()])
    with line_to(start_site([JumpIn]).deal(game, bots=[1])[0]) as line:
        line.send(json.dumps({"press": "Play", "selected": ["9s", "9h"]}))
        assert until(line, lambda update: update["seats"][1]["cards"] == 2)["seats"][0]["is_due"]


@pytest.mark.parametrize("path", ["/", "/choices"])
def test_a_browser_must_ask_before_it_reuses_a_file(site, path):
    assert fetch(site.address + path).headers["cache-control"] == "no-cache"


@pytest.mark.parametrize("path", ["/seat/guess", "/seat/", "/nothing"])
def test_a_wrong_link_leads_back_to_the_lobby(site, path):
    with pytest.raises(HTTPError, match="404") as caught:
        fetch(site.address + path)
    assert '<a href="/">' in caught.value.read().decode()


@pytest.mark.parametrize(
    ("addresses", "host"), [(["127.0.1.1", "192.168.1.5"], "192.168.1.5"), (["127.0.1.1"], "den")]
)
def test_listening_on_every_address_prints_one_that_can_be_opened(
    site, monkeypatch, addresses, host
):
    import server

    monkeypatch.setattr(server, "gethostname", lambda: "den")
    monkeypatch.setattr(server, "gethostbyname_ex", lambda name: (name, [], addresses))
    assert server.url("0.0.0.0", 8000) == f"http://{host}:8000/"


@pytest.mark.parametrize("name", ["examples/jump_in.py", "nowhere:JumpIn", "json:loads"])
def test_a_rule_that_cannot_be_found_shows_the_form_that_works(site, name):
    import server

    with pytest.raises(ArgumentTypeError, match=r"write examples\.jump_in:JumpIn"):
        server.house_rule(name)


def test_players_are_told_that_the_host_left_out_a_rule(site):
    with line_to(site.deal(quicky_table("9s", "9c", house_rules=[JumpIn()]))[0]) as line:
        fatal = json.loads(line.recv())["fatal"]
    assert fatal.endswith("restart the server with --house-rule for the rule 'jump_in'.")
