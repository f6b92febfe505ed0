"""Panning and zooming a 300 × 300 chart in Chromium, against a 40 × 40 one."""

import sys
import time
from itertools import pairwise
from statistics import mean

from bench import at_most, rolled_sector
from playwright.sync_api import sync_playwright

from support.browsing import launch_chromium
from support.serving import serving

WATCH_FRAMES = """() => {
  window.frameTimes = [];
  const tick = (now) => { frameTimes.push(now); requestAnimationFrame(tick); };
  requestAnimationFrame(tick);
}"""


def drag_and_zoom(page):
    """Out to the whole chart and in again, with a drag and a fresh window at every stop."""
    for direction in (1, 1, 1, 1, -1, -1, -1, -1):
        page.mouse.move(700, 450)
        page.mouse.down()
        page.mouse.move(700 + 200 * direction, 450 + 150 * direction, steps=30)
        page.mouse.up()
        for _ in range(10):
            page.mouse.wheel(0, 40 * direction)
        time.sleep(0.6)


def frame_milliseconds(browser, side):
    with serving(rolled_sector(side)) as (address,):
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(address)
        page.wait_for_selector("#viewer svg")
        page.evaluate(WATCH_FRAMES)
        drag_and_zoom(page)
        stamps = page.evaluate("() => frameTimes")
        page.close()
    gaps = sorted(b - a for a, b in pairwise(stamps))
    print(f"{side} × {side}: a frame takes {mean(gaps):.1f} ms, and the slowest {gaps[-1]:.0f} ms")
    return mean(gaps)


def main() -> bool:
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        if not browser:
            sys.exit("This benchmark needs Chromium, Chrome or Edge.")
        small, large = (frame_milliseconds(browser, side) for side in (40, 300))
    return at_most("mean frame time", large / small, 1.5)


if __name__ == "__main__":
    sys.exit(not main())
