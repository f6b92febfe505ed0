"""Playing the app in a real browser."""

import os
import shutil
from math import sqrt
from pathlib import Path

from playwright.sync_api import expect

_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "msedge",
)
_INSTALLS = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
_CAUGHT_UP = "!document.querySelector('[aria-busy=true], [data-seen-revision]')"


def launch_chromium(playwright):
    """Whichever Chromium this machine has, or None."""
    installs = (playwright.chromium.executable_path, *_INSTALLS)
    found = [os.environ.get("FARLANE_CHROMIUM"), *map(shutil.which, _NAMES)]
    found += [path for path in installs if Path(path).exists()]
    path = next(filter(None, found), None)
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    return path and playwright.chromium.launch(executable_path=path, args=flags)


class Table:
    """One page of the app. Each move waits until the page has caught up."""

    def __init__(self, page):
        self.page = page
        self.feed = page.locator("#feed")
        self.panel = page.locator("#panel")
        self.question = page.locator(".question")
        self.asked = page.locator("#asked")

    def catch_up(self):
        self.page.wait_for_function(f"() => {_CAUGHT_UP}")

    def rest(self):
        """Stands in for a person's pause, so that the next click is not the second of a pair."""
        self.page.wait_for_function(
            f"() => {_CAUGHT_UP} && !sessionStorage.removeItem('last press')"
        )

    def click(self, button):
        """The app refuses a click in the moment after a page has changed by itself."""
        button.wait_for()
        self.rest()
        button.click()
        self.rest()

    def press(self, name, within=None, exact=True):
        self.click((within or self.page).get_by_role("button", name=name, exact=exact).first)

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).first.click()
        self.rest()

    def unfold(self, title, within=None):
        """Opens a fold, and returns it."""
        fold = (within or self.page).locator("summary", has_text=title).first.locator("..")
        if fold.get_attribute("open") is None:
            fold.locator("summary").first.click()
            self.rest()
        return fold

    def find(self, name):
        """With the referee's Find box, or else with the players' box on the chart."""
        self.rest()
        if self.page.locator("[data-find]").count():
            self.press("Find")
            self.page.get_by_label("Find anything").fill(name)
            self.page.keyboard.press("Enter")
            expect(self.page.locator("#find")).to_be_hidden()
            self.rest()
            return
        self.page.get_by_label("Find a place").fill(name)
        self.page.wait_for_load_state()
        self.page.keyboard.press("Enter")
        expect(self.page.get_by_label("Find a place")).to_have_value("")
        self.rest()

    def on_screen(self, x, y):
        """Where a point of the drawing is."""
        viewer = self.page.locator("#viewer")
        expect(viewer.locator("svg")).to_be_attached()
        viewer.scroll_into_view_if_needed()
        box = viewer.bounding_box()
        at_x, at_y, scale = (
            float(viewer.get_attribute(f"data-{key}")) for key in ("x", "y", "scale")
        )
        return (
            box["x"] + box["width"] / 2 + (x - at_x) * scale,
            box["y"] + box["height"] / 2 + (y - at_y) * scale,
        )

    def click_at(self, x, y):
        self.page.mouse.click(*self.on_screen(x, y))
        self.rest()

    def hex_on_screen(self, label):
        column, row = int(label[:2]), int(label[2:])
        return self.on_screen(75 * column, 50 * sqrt(3) * (row + (column % 2 == 0) / 2))

    def click_hex(self, label):
        self.page.mouse.click(*self.hex_on_screen(label))
        self.rest()

    def throw(self, faces):
        self.page.get_by_label("Your dice").fill(faces)
        self.press("Use my dice")

    def choose(self, words):
        self.click(self.question.locator("button.option", has_text=words).first)

    def vital(self, name):
        return self.page.locator(".vitals div", has_text=name).locator("dd")

    def fits_its_width(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
