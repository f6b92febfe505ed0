"""The real app, started as a user starts it."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from tempfile import TemporaryDirectory


@contextmanager
def serving(*arguments, home=None, state=None, port=0):
    """Yields the addresses that it prints: the referee's, then with --share the players'.

    ``home`` holds the campaigns and ``state`` the key. Neither is ever the user's own folder.
    """
    command = [sys.executable, "-m", "farlane", "serve", *map(str, arguments)]
    with TemporaryDirectory() as scratch:
        folders = {
            "FARLANE_HOME": str(home or f"{scratch}/home"),
            "FARLANE_STATE": str(state or f"{scratch}/state"),
        }
        with subprocess.Popen(
            [*command, "--no-browser", "--port", str(port)],
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | folders,
        ) as server:
            try:
                lines = (server.stdout.readline() for _ in range(1 + ("--share" in arguments)))
                yield [re.search(r"http\S+", line)[0] for line in lines]
            finally:
                server.terminate()
