"""Make every picture in docs/pictures, by playing the first evenings in the real app: [PAGE ...].

Each evening starts from a first run and presses the buttons that its page names. It fails if a
button has gone, if the dice no longer tell the page's story, or if the page has a name in bold
that was never met. With --check it does all that and keeps no picture.
"""

import argparse
import io
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, FloatRect, Locator, Page, expect, sync_playwright

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))

from support.browsing import Table, launch_chromium  # noqa: E402
from support.serving import serving  # noqa: E402

PAGES, PICTURES = ROOT / "docs" / "first-evening", ROOT / "docs" / "pictures"
LAPTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 640}
_ADDRESS_OR_KEY = re.compile(r"\S*[/\\]\w+[/\\]\S*|https?://\S+|[0-9a-f]{32}")


class Reader(Table):
    """Follows a page of the manual, and notes each name that it meets and picture that it makes."""

    def __init__(self, page: Page, folder: Path, met: set[str]) -> None:
        super().__init__(page)
        self.folder, self.met = folder, met
        self.now, self.story = page.locator("#now"), page.locator(".story")
        self.chart = page.locator(".sky")
        self._drawings: set[object] = set()
        page.on("request", lambda asked: "window?" in asked.url and self._drawings.add(asked))
        for ending in ("requestfinished", "requestfailed"):
            page.on(ending, lambda asked: self._drawings.discard(asked))

    def beside(self, page: Page) -> "Reader":
        return Reader(page, self.folder, self.met)

    def named(self, words: str, within: Locator | None = None) -> Locator:
        """The visible thing that says this."""
        self.met.add(words)
        return (within or self.page).get_by_text(words).filter(visible=True).first

    def see(self, *phrases: str) -> None:
        for words in phrases:
            expect(self.named(words)).to_be_visible()

    def press_showing(self, words: str, within: Locator | None = None) -> None:
        """By what a button shows, where its name for a screen reader is longer."""
        self.met.add(words)
        self.rest()
        buttons = (within or self.page).locator("button", has_text=words)
        buttons.filter(visible=True).first.click()
        self.rest()

    def press(self, name, within=None, exact=True):
        self.met.add(name)
        super().press(name, within, exact)

    def follow(self, name):
        self.met.add(name)
        super().follow(name)

    def unfold(self, title, within=None):
        self.met.add(title)
        return super().unfold(title, within)

    def choose(self, *options):
        self.met.update(options)
        for words in options:
            super().choose(words)

    def field(self, label: str, within: Locator | None = None, role: str = "textbox") -> Locator:
        self.met.add(label)
        return (within or self.page).get_by_role(role, name=_starting(label)).first

    def pick(self, label: str, option: str) -> None:
        """From a list, the option that begins with these words."""
        self.met.add(option)
        box = self.field(label, role="combobox")
        box.select_option(
            label=box.locator("option", has_text=_starting(option)).first.inner_text()
        )

    def last_entries(self, count: int) -> Locator:
        """The earliest of the story's last few entries."""
        return self.feed.locator("article").nth(-count)

    def picture(self, name: str, *parts: Locator, margin: int = 0, tallest: int = 640) -> None:
        """Of the whole window, or of the smallest box that holds these parts."""
        self.page.mouse.move(0, 0)
        for part in parts or [self.page.locator("body")]:
            if found := _ADDRESS_OR_KEY.search(part.inner_text()):
                sys.exit(f"{name} could show a path, an address or a key: {found[0]}")
        shot = self._once_still(lambda: _box_round(parts, margin, tallest) if parts else None)
        picture = Image.open(io.BytesIO(shot)).convert("RGB")
        small = picture.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
        small.save(self.folder / f"{name}.png", optimize=True)
        self.met.add(f"{name}.png")

    def _once_still(self, clip: Callable[[], FloatRect | None]) -> bytes:
        """The chart is fetched after the page, and the story scrolls smoothly."""
        last = b""
        for _ in range(60):
            self.page.wait_for_timeout(400)
            self.page.evaluate("document.activeElement.blur()")
            shot = self.page.screenshot(clip=clip(), animations="disabled")
            if shot == last and not self._drawings:
                return shot
            last = shot
        sys.exit("The page never came to rest.")


def _starting(words: str) -> re.Pattern[str]:
    return re.compile(f"^{re.escape(words)}")


def _box_round(parts: tuple[Locator, ...], margin: int, tallest: int) -> FloatRect:
    boxes = [part.bounding_box() for part in parts]
    left, top = (max(0, min(box[side] for box in boxes) - margin) for side in "xy")
    right = max(box["x"] + box["width"] for box in boxes) + margin
    bottom = max(box["y"] + box["height"] for box in boxes) + margin
    return {"x": left, "y": top, "width": right - left, "height": min(bottom - top, tallest)}


def begin(reader: Reader, campaign: str, way: str) -> None:
    reader.met.add(campaign)
    reader.page.get_by_role("link", name=campaign).first.click()
    reader.see("Next")
    reader.press("End the tour")
    reader.press_showing(way)


def solo(reader: Reader) -> None:
    begin(reader, "The Lantern Reach", "Turn by turn")
    reader.follow("Story")
    reader.press("Play turn 1")
    reader.picture("solo-screen")
    reader.choose("Make for Longxing")
    reader.see("Other ways to answer", "Undo")
    scene = reader.named("The ticking crate: The far end of the quay", reader.feed)
    reader.picture("solo-scene", scene, reader.question, margin=5)
    reader.choose("Ask how Anahera Dang knew that it ticked")
    reader.see("Next, at Huayuan’s Acre, by day 52")
    reader.choose("Say that you were asleep", "Take the money", "No job this turn", "Not this time")
    _solo_oracle(reader)
    _solo_route(reader)
    reader.press("Play turn 3")
    reader.choose("Get the back off, and find the fault")
    reader.see("Tariq Czerny has a new heart", "Travel or stay?")
    _solo_report(reader)
    reader.see("Quit", "The story so far")


def _solo_oracle(reader: Reader) -> None:
    reader.unfold("Ask the oracle")
    reader.field("Question").fill("Has Anahera Dang gone on ahead of us?")
    reader.pick("Odds of a yes", "Likely")
    reader.press("Yes or no?")
    reader.see("The oracle (likely): Yes, and")
    reader.unfold("Ask the oracle")
    reader.field("Question").fill("What does Anahera Dang want?")
    reader.press("Give me two words")
    reader.see("Hide contract")
    writing = reader.unfold("Write", reader.now)
    reader.field("Note", writing).fill(
        "There is a will, and Dang means to bury it. Birgit says that we take the short way."
    )
    reader.press("Add to the story")
    reader.picture("solo-oracle", reader.last_entries(2), reader.last_entries(1), margin=8)


def _solo_route(reader: Reader) -> None:
    reader.follow("The way to Huayuan’s Acre")
    reader.see("Safest", "28 days", "Fastest", "14 days", "57.9%", "89.5% in time")
    reader.picture("play")
    routes = reader.page.get_by_role("region", name="Routes").locator(".route")
    reader.picture("solo-routes", routes.first, routes.last, margin=5)
    reader.press_showing("Fly", routes.last)
    reader.see("Trouble in the drive", "The engineer holds it")
    reader.choose("Hand the report to the matron", "Turn it aboard")
    reader.choose("No job this turn", "Not this time")


def _solo_report(reader: Reader) -> None:
    reader.follow("Share")
    reader.field("Show the dice", role="checkbox").uncheck()
    reader.see("A play report")
    for form in ("BBCode, for a forum", "Markdown", "One web page"):
        reader.pick("As", form)
    with reader.page.expect_download() as download:
        reader.press("Play report")
    report = reader.beside(reader.page.context.new_page())
    report.page.set_viewport_size({"width": 820, "height": 640})
    report.page.set_content(download.value.path().read_text(encoding="utf-8"))
    report.see("Birgit says that we take the short way")
    report.picture("solo-report")
    reader.follow("Play")


def referee(reader: Reader) -> None:
    begin(reader, "The Tramp Lanes", "Freely, as referee")
    _referee_preparation(reader)
    phone = _referee_seat(reader)
    reader.follow("Play")
    reader.press("Take this on")
    reader.choose("Confess to a long and complicated irregularity")
    phone.see("Your throw", "Roll for me")
    phone.picture("referee-phone")
    phone.field("Your dice").fill("2")
    phone.press("Use my dice")
    reader.see("It is disposed of in ten minutes", "things get worse")
    reader.press("Undo")
    reader.unfold("Choose the result")
    reader.picture("referee-overrule", reader.question, margin=5)
    reader.press("Success", reader.question)
    reader.see("It lasts until dark", "A clue")
    reader.unfold("Other ways to answer")
    reader.press("End the scene")
    _referee_fight(reader)
    reader.follow("Setup")
    reader.see("Rolls that I throw by hand")
    reader.follow("Share")
    reader.see("Keep the seats and links for next time", "Handout", "Play report", "Quit")


def _referee_preparation(reader: Reader) -> None:
    reader.follow("Tonight")
    reader.see("Print")
    reader.picture("referee-tonight", reader.page.locator("main"), tallest=400)
    reader.follow("Play")
    reader.follow("Place")
    reader.see("Landing", "Trouble", "People", "Sites", "Edit the brief, or roll it again")
    reader.picture("referee-brief", reader.panel, tallest=550)
    reader.unfold("The secret, its clues and the clock")
    adding = reader.unfold("Add a note")
    reader.field("Note", adding).fill("Umber Toure has paid the dock clerk to watch the ship.")
    reader.field("Secret", adding, "checkbox").check()
    reader.press("Add note")
    reader.unfold("A secret note")
    reader.see("Reveal this note")
    reader.named("Add a note").scroll_into_view_if_needed()
    reader.picture("referee-secret", reader.panel.locator(".note.secret"), margin=6)
    reader.follow("Share")
    with reader.page.context.expect_page() as opened:
        reader.follow("View as players")
    expect(opened.value.locator("#panel")).to_contain_text("Pereira Market")
    expect(opened.value.locator("body")).not_to_contain_text(re.compile("dock clerk|inspector"))
    opened.value.close()


def _referee_seat(reader: Reader) -> Reader:
    """Shares with this computer only, which needs no network. Returns Odile's phone."""
    reader.pick("With", "This computer only")
    reader.press("Share")
    seats = reader.page.locator("section", has=reader.page.get_by_role("heading", name="Seats"))
    seats.scroll_into_view_if_needed()
    reader.picture("referee-seats", seats, margin=5)
    reader.press_showing("Give a seat", seats.locator(".seat", has_text="Odile Madsen"))
    phone = reader.beside(reader.page.context.new_page())
    phone.page.set_viewport_size(PHONE)
    phone.page.goto(seats.locator(".seat-link").inner_text())
    phone.see("Sheet", "Notebook")
    return phone


def _referee_fight(reader: Reader) -> None:
    reader.unfold("Start a fight")
    reader.field("Enemy’s Hull", reader.unfold("A ship fight"), "spinbutton").fill("12")
    reader.press("Start the fight")
    reader.see("Roll", "Play the round", "Play to the end")
    reader.throw("1")
    stage = reader.page.locator(".stage > *")
    reader.picture("referee-fight", reader.question, stage.first, stage.last, margin=5)
    reader.choose("Fight")
    reader.throw("6")
    reader.choose("Fire")
    reader.throw("6")
    reader.see("1 hit left")
    reader.unfold("Other ways to answer")
    settling = reader.unfold("Type in what happened at the table")
    reader.field("What happened", settling).fill("The pirates think better of it, and run.")
    reader.press("Record it", settling)
    reader.see("think better of it", "Look for work", "Pass time")
    expect(reader.question).to_have_count(0)


def hexcrawl(reader: Reader) -> None:
    begin(reader, "The Vesper Main", "Freely, as referee")
    reader.see("Legend and layers")
    reader.picture("hexcrawl-screen")
    reader.picture("hexcrawl-helm", reader.page.get_by_role("region", name="The helm"), margin=6)
    _hexcrawl_cargo(reader)
    reader.press("Seek an audience")
    reader.choose("Promise to get word to her")
    reader.see("Moderate, from the north-west", "Rest today")
    reader.unfold("Overrule the weather, or throw for it")
    reader.see("I’ll throw for weather and encounters")
    reader.pick("Weather", "Strong")
    reader.pick("Wind from the", "North")
    reader.press("Make it so")
    _hexcrawl_voyage(reader)
    reader.press("Make planetfall")
    reader.see("The landing: a glacier")
    reader.picture(
        "hexcrawl-planetfall", reader.last_entries(1), reader.question, margin=5, tallest=700
    )
    reader.choose("Take them on")
    reader.see("joins the crew", "Undo", "Quit")
    reader.follow("Story")
    reader.see("Follow the pilot's course")
    reader.press("All")
    reader.picture("hexcrawl-chart", reader.chart, tallest=620)


def _hexcrawl_cargo(reader: Reader) -> None:
    reader.follow("Trade")
    reader.see("Best runs from here", "The hold")
    reader.picture("hexcrawl-market", reader.panel, tallest=580)
    reader.press_showing("Buy for")
    reader.press_showing("NW")
    reader.choose("Sound the floor for a hollow", "Clear the drain, and get a statement")
    reader.see("8 hours of the day left", "The hold")
    for good in ("Livestock", "Rope", "Corn"):
        reader.press_showing("Sell", reader.panel.get_by_role("listitem").filter(has_text=good))
    reader.see("That is a profit of", "Comet ice, 1 lot")


def _hexcrawl_voyage(reader: Reader) -> None:
    reader.met.add("Find")
    reader.find("0610")
    reader.picture("hexcrawl-course", reader.chart, reader.page.locator(".side"), tallest=420)
    reader.press_showing("Sail", reader.panel)
    reader.see("Stop here, and take the helm")
    reader.choose("Sail on", "Sail on")
    reader.see("The lookout sights Gala, a planet")
    reader.press_showing("SW")
    reader.choose("Let them search")


EVENINGS = {"solo": solo, "referee": referee, "hexcrawl": hexcrawl}


@contextmanager
def first_run(browser: Browser, folder: Path) -> Iterator[Reader]:
    with serving() as (address,), browser.new_context(viewport=LAPTOP) as window:
        page = window.new_page()
        page.goto(address, timeout=120_000)  # it rolls the ready-made campaigns first
        yield Reader(page, folder, set())


def never_met(page: Path, met: set[str]) -> list[str]:
    """The page's names in bold, and its pictures, that the evening did not have."""
    text = " ".join(page.read_text(encoding="utf-8").split())
    named = re.findall(r"\*\*(.+?)\*\*", text) + re.findall(r"pictures/(\S+?\.png)", text)
    return sorted(set(named) - met)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", metavar="PAGE", help=", ".join(EVENINGS))
    parser.add_argument("--check", action="store_true", help="keep no picture")
    asked = parser.parse_args()
    if unknown := set(asked.pages) - set(EVENINGS):
        parser.error(f"there is no first evening called {min(unknown)}")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright, TemporaryDirectory() as scratch:
        browser = launch_chromium(playwright) or sys.exit("No Chromium, Chrome or Edge was found.")
        for name in asked.pages or EVENINGS:
            with first_run(browser, Path(scratch) if asked.check else PICTURES) as reader:
                EVENINGS[name](reader)
            if stale := never_met(PAGES / f"{name}.md", reader.met):
                sys.exit(f"{name}.md names what the evening never met: {', '.join(stale)}")
            print(f"{name}.md plays as it is written.")


if __name__ == "__main__":
    main()
