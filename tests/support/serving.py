"""The real app, started as a user starts it."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def serving(*arguments, home=None):
    """Yields the addresses that it prints: the referee's, then with --share the players'."""
    command = [sys.executable, "-m", "farlane", "serve", *map(str, arguments)]
    environment = {**os.environ, "FARLANE_HOME": str(home)} if home else None
    with subprocess.Popen(
        [*command, "--no-browser", "--port", "0"],
        stdout=subprocess.PIPE,
        text=True,
        env=environment,
    ) as server:
        try:
            lines = (server.stdout.readline() for _ in range(1 + ("--share" in arguments)))
            yield [re.search(r"http\S+", line)[0] for line in lines]
        finally:
            server.terminate()
