"""A person at the browser table."""

import json
import re
import time

from playwright.sync_api import expect

from quickquash import parse_cards, quicky

DESKTOP, PHONE = {"width": 1200, "height": 760}, {"width": 390, "height": 664}
SIDEWAYS = {"width": 844, "height": 390}


def new_page(browser, viewport=DESKTOP):
    # Firefox cannot be told to emulate these.
    as_they_are = dict.fromkeys(
        ["color_scheme", "reduced_motion", "forced_colors", "contrast"], "null"
    )
    return browser.new_context(viewport=viewport, **as_they_are).new_page()


class Player:
    def __init__(self, browser, link, viewport=DESKTOP):
        self.page = new_page(browser, viewport)
        self.frames, self.faults = [], []
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("console", lambda line: self.faults.append(line.text))
        self.page.on(
            "websocket", lambda ws: ws.on("framereceived", lambda f: self.frames.append(f))
        )
        self.page.goto(link)
        expect(self["#me b"]).to_be_visible()

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def click_cards(self, cards, selected=False):
        for card in parse_cards(cards):
            self[
                f'#hand [aria-label="{card.name}"][aria-pressed={json.dumps(selected)}]'
            ].first.click()

    def button(self, label):
        begins = re.compile(f"^{label}", re.IGNORECASE)
        return self["button[aria-disabled=false]:not(.off):visible"].filter(has_text=begins).first

    def press(self, label):
        self.button(label).press("Enter")

    def tap_twice(self, label, gap=0.13):
        """As a finger does: the second tap lands on whatever is there a moment later."""
        time.sleep(0.4)
        box = self.button(label).bounding_box()
        for _ in range(2):
            self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            time.sleep(gap)
        time.sleep(0.5)

    def take(self, action):
        single = [getattr(action, name, None) for name in ("card", "wild")]
        self.click_cards(getattr(action, "cards", None) or list(filter(None, single)))
        if isinstance(action, quicky.Declare):
            self.press("Yes" if action.going_out else "No")
        else:
            self.press(action.tag.partition("_")[0])

    def sees_all_of(self, selector):
        box, size = self[selector].bounding_box(), self.page.viewport_size
        fits = 0 <= box["x"] <= size["width"] - box["width"] + 1
        return fits and 0 <= box["y"] <= size["height"] - box["height"] + 1


def wait_for(condition):
    for _ in range(1000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("It never happened.")
