"""Start Farlane as a double click does, with a stand-in for the computer's browser."""

import subprocess
import time
from contextlib import ExitStack


class Desktop(ExitStack):
    """It has no Python on its path. Whatever it started is stopped when it closes."""

    def __init__(self, folder, *program):
        super().__init__()
        self.home, self._program, self._opened = folder / "home", program, folder / "opened"
        self._opened.touch()
        browser = folder / "browser"
        browser.write_text(f'#!/bin/sh\necho "$1 $LD_LIBRARY_PATH" >> "{self._opened}"\n')
        browser.chmod(0o700)
        self.environment = {
            "BROWSER": str(browser),
            "PATH": str(folder / "nothing"),
            "FARLANE_HOME": str(self.home),
            "FARLANE_STATE": str(folder / "state"),
        }
        self._seen = 0

    def double_click(self, *files):
        silent = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        process = subprocess.Popen([*self._program, *files], env=self.environment, **silent)
        self.enter_context(process)
        self.callback(process.kill)
        return process

    def next_address(self):
        """The next that the browser is told to open. It must be given none of our libraries."""
        deadline = time.monotonic() + 120
        while len(lines := self._opened.read_text().splitlines()) <= self._seen:
            assert time.monotonic() < deadline, "no browser was opened"
            time.sleep(0.05)
        (address,) = lines[self._seen].split()
        self._seen += 1
        return address
