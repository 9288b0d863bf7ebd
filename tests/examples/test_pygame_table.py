"""The pygame table, played without a display by clicking."""

import re
from pathlib import Path
from typing import get_args

import pygame
import pygame_table
import pytest
from pygame_table import HEIGHT, WIDTH, Table, picture

from quickquash import (
    Card,
    QuashGame,
    QuashRules,
    QuickyGame,
    QuickyRules,
    Rank,
    Suit,
    describe,
    kit,
    quash,
    quicky,
)
from quickquash.bots import GreedyBot
from quickquash.engine.actions import cards_in
from quickquash.house_rules import BlockSteals, Jokers, PassLeft, TakeDiscard, War
from tests.support.tables import lay, quash_table, quicky_table

GAMES = {
    "quash": lambda: QuashGame(
        4, seed=1, rules=QuashRules(max_rounds=12, house_rules=[War(), Jokers()])
    ),
    "quicky": lambda: QuickyGame(
        3, seed=1, rules=QuickyRules(house_rules=[PassLeft(), BlockSteals(), TakeDiscard()])
    ),
}


@pytest.fixture(autouse=True)
def _no_display(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.init()


def make_by_clicking(table, action):
    for card in cards_in(action):
        index = next(
            i for i, c in enumerate(table.view.hand) if c is card and i not in table.selected
        )
        table.click(table.hand_rects()[index].move(3, 0).midleft)
    (rect,) = [rect for button, rect in table.button_rects() if button.action == action]
    table.click(rect.center)
    if table.message:  # A warning asks for a second press.
        table.tick(0.9)
        table.click(rect.center)


@pytest.mark.parametrize("name", GAMES)
def test_a_whole_game_is_played_by_clicking_and_its_cards_fly(name):
    table, me, flown = Table(GAMES[name](), seed=0), GreedyBot(0), 0
    screen = pygame.Surface((WIDTH, HEIGHT))
    while not table.game.is_over:
        if 0 in table.game.waiting_for and not table.flights:
            make_by_clicking(table, action := me.choose(table.view))
            assert table.game.history[-1] == (0, action)
        flown += bool(table.flights)
        table.draw(screen)
        table.tick(0.9)
    assert table.log[-1] == describe(table.game.outcome, pygame_table.NAMES, symbols=True)
    assert flown > 2


def test_a_slow_double_click_on_draw_does_not_end_the_turn():
    table = Table(quicky_table("9c 5d", "4c 7d"))
    ((_, draw),) = table.button_rects()
    table.click(draw.center)
    table.tick(0.4)
    table.click(draw.center)
    assert table.game.history[-1] == (0, quicky.Draw())
    table.tick(0.5)
    table.click(draw.center)
    assert table.game.history[-1] == (0, quicky.EndTurn())


def test_the_table_shows_wilds_and_the_last_round_but_no_unused_place():
    screen, table = pygame.Surface((WIDTH, HEIGHT)), Table(quicky_table("9c Ks", "4c"))
    assert {pile.place.name for pile in table.piles()} == {"hand", "draw pile", "discard pile"}
    table.draw(screen)
    badges = [screen.get_at((rect.left + 4, rect.bottom - 10)) for rect in table.hand_rects()]
    assert [colour == pygame.Color(pygame_table.PURPLE) for colour in badges] == [False, True]

    game = quash_table("2h 9c", "7s 5d")
    lay(game, "9c", "7s")
    table = Table(game)
    table.tick(9)
    table.draw(screen)
    edge = table.spots()[kit.Place.laid(1)] - (30, 0)
    assert screen.get_at(edge) == picture(Card("7s")).get_at((5, 49))


def test_the_main_loop_takes_a_click_and_stops_when_the_window_closes(monkeypatch):
    table = Table(QuickyGame(seed=1))
    click = {"button": pygame.BUTTON_LEFT, "pos": table.button_rects()[1][1].center}
    script = iter([pygame.Event(pygame.MOUSEBUTTONDOWN, click), pygame.Event(pygame.QUIT)])
    monkeypatch.setattr(pygame.display, "flip", lambda: pygame.event.post(next(script)))
    pygame_table.play(table)
    assert table.game.history[0] == (0, quicky.Declare(False))


def test_pygame_draws_a_different_corner_for_every_rank():
    corners = (picture(Card(rank, Suit.CLUBS)).subsurface(2, 4, 16, 15) for rank in Rank)
    assert len({pygame.image.tobytes(corner, "RGB") for corner in corners}) == 13


def test_the_example_names_no_action_and_no_event():
    source = Path(pygame_table.__file__).read_text(encoding="utf-8")
    unions = (quash.Action, quash.Event, quicky.Action, quicky.Event)
    assert [
        c for union in unions for c in get_args(union) if re.search(rf"\b{c.__name__}\b", source)
    ] == []
