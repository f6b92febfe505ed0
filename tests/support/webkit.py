"""Safari's engine, as Debian's webkit2gtk-driver has it, on a screen of its own."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

_CAUGHT_UP = "return !document.querySelector('[aria-busy=true], [data-seen-revision]')"
_WATCH = """window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(`${event.reason}`));"""
_GLANCE_SECONDS = 0.45  # a click that comes sooner after another is taken for its pair


def webkit_browser():
    """Its path, or None if anything that it needs is missing."""
    found = sorted(Path("/usr/lib").glob("*/webkit*gtk-*/MiniBrowser"))
    return found[0] if found and shutil.which("WebKitWebDriver") and shutil.which("Xvfb") else None


@contextmanager
def _virtual_screen():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1440x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            yield f":{screen.stdout.readline().decode().strip()}"
        finally:
            screen.terminate()


@contextmanager
def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(webkit_browser())
    options.add_argument("--automation")
    with _virtual_screen() as display:
        settings = {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        service = webdriver.WebKitGTKService(
            shutil.which("WebKitWebDriver"), env=os.environ | settings
        )
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            yield Window(driver)


class Window:
    def __init__(self, driver):
        self.driver = driver
        self._wait = WebDriverWait(driver, 30, 0.05, [StaleElementReferenceException])

    def open(self, address, width):
        self.driver.set_window_size(width, 900)
        self.driver.get(address)
        self.driver.execute_script(_WATCH)

    def until(self, holds, what=""):
        return self._wait.until(lambda driver: holds(), what)

    def all(self, selector, words=""):
        """Those that are on show."""
        found = self.driver.find_elements(By.CSS_SELECTOR, selector)
        return [
            each
            for each in found
            if words in each.get_property("textContent") and each.is_displayed()
        ]

    def find(self, selector, words=""):
        return self.until(lambda: self.all(selector, words), f"{selector} with “{words}”")[0]

    def rest(self):
        self.until(lambda: self.driver.execute_script(_CAUGHT_UP))

    def press(self, words, selector="button"):
        self.find(selector, words)
        self.rest()
        time.sleep(_GLANCE_SECONDS)
        control = self.find(selector, words)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", control)
        control.click()
        self.rest()

    def faults(self):
        return self.driver.execute_script("return faults")

    def fits_its_width(self):
        return self.driver.execute_script("return document.body.scrollWidth <= innerWidth")
