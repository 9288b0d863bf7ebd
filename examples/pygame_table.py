"""Both games against bots in pygame, under any house rules. It names no action and no event.

    python examples/pygame_table.py quicky --players 3 --rules my_rules.toml

It draws `view.piles()`, animates `game.transfers(event)`, and offers `view.buttons(selected)`.
"""

import argparse
from functools import cache
from io import BytesIO
from pathlib import Path
from random import Random

import pygame
from pygame import Rect, Surface, Vector2

from quickquash import (
    AnyGame,
    Button,
    Card,
    ComboRules,
    QuashGame,
    QuashView,
    QuickyGame,
    card_svg,
    describe,
    read_rules,
)
from quickquash.bots import Bot, GreedyBot
from quickquash.kit import Action, Event, Pile, Place

WIDTH = 1100
HEIGHT = 760
CARD = Vector2(70, 98)
ME = 0
FELT = "#17563b"
PANEL = "#0f3d2a"
INK = "#f6f3e8"
FAINT = "#9cc3ae"
GOLD = "#ffd166"
PURPLE = "#6a2fb0"
# In seconds.
FLIGHT = 0.35
BOT_PAUSE = 0.5
SETTLE = 0.8  # A second click this soon after a press was meant for the old button.
USUAL_PLACES = ("hand", "deck", "laid card", "draw pile", "discard pile")  # Shown even if empty.
MIDDLE = Vector2(330, 265)
NAMES = ["You", "Bo", "Cy", "Di"]


@cache
def picture(card: Card | None) -> Surface:
    return pygame.image.load(BytesIO(card_svg(card, width=int(CARD.x)).encode()), "card.svg")


@cache
def writing(text: str, colour: str = INK, size: int = 17, wrap: int = 0) -> Surface:
    font = pygame.font.SysFont("dejavusans,segoeui,arial", size)  # These have the suit symbols.
    return font.render(text, True, colour, wraplength=wrap)


class Table:
    def __init__(self, game: AnyGame, seed: int | None = None) -> None:
        self.game = game
        self.rng = Random(seed)
        self.bot: Bot = GreedyBot(seed)
        self.log: list[str] = []
        #: Each card in the air: its face, where from and to, and the seconds until it lands.
        self.flights: list[tuple[Card | None, Place | None, Place, float]] = []
        self.cursor: str | None = None
        self.settling = 0.0
        self.catch_up()

    def catch_up(self) -> None:
        update = self.game.update_for(ME, self.cursor)
        self.view = update.view
        self.cursor = update.cursor
        self.pause = BOT_PAUSE
        for event in update.events:
            self.log.append(describe(event, NAMES, symbols=True))
            self.launch(event)
        self.select([])

    def launch(self, event: Event) -> None:
        start = max((flight[3] for flight in self.flights), default=0.0)
        for transfer in self.game.transfers(event):
            faces = transfer.cards or [None] * (transfer.count or 0)
            for index, card in enumerate(faces if transfer.source else ()):
                lands = start + FLIGHT * (1 + index / len(faces))
                self.flights.append((card, transfer.source, transfer.target, lands))

    def select(self, indexes: list[int]) -> None:
        self.selected = indexes
        self.message = ""
        self.buttons = self.view.buttons([self.view.hand[index] for index in indexes], NAMES)

    def click(self, position: tuple[int, int]) -> None:
        if self.flights:
            return
        for button, rect in self.button_rects():
            if rect.collidepoint(position):
                self.press(button)
                return
        under = [i for i, rect in enumerate(self.hand_rects()) if rect.collidepoint(position)]
        if under:
            others = [index for index in self.selected if index != under[-1]]
            self.select(others if under[-1] in self.selected else [*others, under[-1]])

    def press(self, button: Button[Action]) -> None:
        if self.settling > 0:
            return
        self.settling = SETTLE if button.action else 0
        doubt = f"{button.warning} Press again to do it anyway."
        if button.action is None:
            self.message = button.problem or ""
        elif button.warning and self.message != doubt:
            self.message = doubt
        else:
            self.game.apply(ME, button.action)
            self.catch_up()

    def tick(self, seconds: float) -> None:
        self.flights = [(c, a, b, t - seconds) for c, a, b, t in self.flights if t > seconds]
        self.settling -= seconds
        self.pause -= 0 if self.flights else seconds
        # When everyone acts at once, the bots wait for you, so that your selection stands.
        if self.pause < 0 and self.game.waiting_for and ME not in self.game.waiting_for:
            seat = self.rng.choice(self.game.waiting_for)
            self.game.apply(seat, self.bot.choose(self.game.view(seat)))
            self.catch_up()

    def piles(self) -> list[Pile]:
        return [each for each in self.view.piles() if each.count or each.place.name in USUAL_PLACES]

    def spots(self) -> dict[Place | None, Vector2]:
        """The centre of each place: opponents' along the top, shared ones below, then yours."""
        spots: dict[Place | None, Vector2] = {Place.hand(ME): Vector2(WIDTH / 2, 590)}
        for owner in (None, *range(self.game.players)):
            row = [p.place for p in self.piles() if p.place.seat == owner]
            row = [place for place in row if place not in spots]
            x = WIDTH * (owner - 0.5) / (self.game.players - 1) if owner else MIDDLE.x
            for index, place in enumerate(row):
                y = 100 if owner else MIDDLE.y if owner is None else 420
                spots[place] = Vector2(x + 88 * (index - (len(row) - 1) / 2), y)
        return spots

    def hand_rects(self) -> list[Rect]:
        count = len(self.view.hand)
        step = min(CARD.x + 8, (WIDTH - 120) / max(1, count))
        left = (WIDTH - step * (count - 1) - CARD.x) / 2
        return [
            Rect((left + step * i, 545 - 18 * (i in self.selected)), CARD) for i in range(count)
        ]

    def button_rects(self) -> list[tuple[Button[Action], Rect]]:
        widths = [writing(button.label).get_width() + 32 for button in self.buttons]
        rects = []
        x = max(20, (WIDTH - sum(widths) - 10 * len(widths)) // 2)
        y = 658
        for button, width in zip(self.buttons, widths, strict=True):
            if x + width > WIDTH:  # Begin another row.
                x = 20
                y += 44
            rects.append((button, Rect(x, y, width, 38)))
            x += width + 10
        return rects

    def draw(self, screen: Surface) -> None:
        screen.fill(FELT)
        spots = self.spots()
        arriving = [flight[2] for flight in self.flights]
        for pile in self.piles():
            if pile.place != Place.hand(ME):
                self.draw_pile(screen, pile, spots[pile.place], arriving.count(pile.place))
        in_the_air = [card for card, _, target, _ in self.flights if target == Place.hand(ME)]
        for card, rect in zip(self.view.hand, self.hand_rects(), strict=True):
            if card not in in_the_air:
                self.draw_card(screen, card, rect)
        for button, rect in self.button_rects():
            pygame.draw.rect(screen, GOLD if button.action else PANEL, rect, border_radius=8)
            label = writing(button.label, PANEL if button.action else FAINT)
            screen.blit(label, label.get_rect(center=rect.center))
        self.draw_words(screen)
        for face, source, target, left in reversed(self.flights):
            start, end = (spots.get(place, MIDDLE) for place in (source, target))
            screen.blit(picture(face), start.lerp(end, max(0, 1 - left / FLIGHT)) - CARD / 2)

    def draw_card(self, screen: Surface, card: Card | None, rect: Rect) -> None:
        screen.blit(picture(card), rect)
        if card and isinstance(self.view.rules, ComboRules) and self.view.rules.is_wild(card):
            label = writing("wild", INK, 11)
            badge = label.get_rect(bottomleft=(rect.left + 6, rect.bottom - 4))
            pygame.draw.rect(screen, PURPLE, badge.inflate(8, 2), border_radius=7)
            screen.blit(label, badge)

    def draw_pile(self, screen: Surface, pile: Pile, centre: Vector2, arriving: int) -> None:
        place = pile.place
        rect = Rect(centre - CARD / 2, CARD)
        view = self.view
        caption = place.name.removesuffix(" pile").capitalize()
        caption += f" · {pile.count}" if pile.count > 1 else ""
        pygame.draw.rect(screen, PANEL, rect, border_radius=6)
        if pile.count > arriving:
            self.draw_card(screen, pile.cards[arriving] if pile.cards else None, rect)
        elif isinstance(view, QuashView) and place.name == "laid card":
            # The last round stays in sight until the next card is laid on it.
            card = view.last_round[place.seat or 0] if view.last_round else None
            if card:
                self.draw_card(screen, card, rect)
                caption = "Lost with" if place.seat == view.last_loser else "Last round"
        text = writing(caption, GOLD if caption == "Lost with" else FAINT, 12, 86)
        screen.blit(text, text.get_rect(midtop=(centre.x, rect.bottom + 3)))
        if place.seat and place == Place.hand(place.seat):
            colour = GOLD if place.seat in self.view.waiting_for else INK
            screen.blit(writing(NAMES[place.seat], colour, 20), (rect.left, rect.top - 32))

    def draw_words(self, screen: Surface) -> None:
        panel = Rect(620, 195, 460, 215)
        pygame.draw.rect(screen, PANEL, panel, border_radius=8)
        y = panel.bottom - 8
        for age, line in enumerate(reversed(self.log[-12:])):
            text = writing(line, FAINT if age else INK, 14, panel.width - 20)
            if (y := y - text.get_height() - 2) > panel.top:
                screen.blit(text, (panel.left + 10, y))
        prompt = self.message or describe(self.view, NAMES, symbols=True)
        screen.blit(writing(prompt, GOLD if self.message else INK, 16, panel.width), (620, 420))


def play(table: Table) -> None:
    pygame.init()
    pygame.display.set_caption(table.game.definition.name.title())
    screen = pygame.display.set_mode((WIDTH, HEIGHT))
    clock = pygame.Clock()
    while not pygame.event.peek(pygame.QUIT):
        for event in pygame.event.get(exclude=pygame.QUIT):
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                table.click(event.pos)
        table.tick(clock.tick(60) / 1000)
        table.draw(screen)
        pygame.display.flip()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Quash or Quicky against bots.")
    parser.add_argument("game", choices=["quash", "quicky"])
    parser.add_argument("--players", type=int, choices=[2, 3, 4], default=2)
    parser.add_argument("--rules", type=Path, metavar="FILE", help="a rules file")
    arguments = parser.parse_args()
    text = arguments.rules.read_bytes() if arguments.rules else ""
    if arguments.game == "quash":
        play(Table(QuashGame(arguments.players, rules=read_rules(text, QuashGame))))
    else:
        play(Table(QuickyGame(arguments.players, rules=read_rules(text, QuickyGame))))
