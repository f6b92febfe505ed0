"""Set Farlane up in a .venv beside this file, and run it.

python3 run.py                open the app
python3 run.py test           run most of the tests
python3 run.py test-long      run those that take minutes
python3 run.py test-browser   run those that need a browser
python3 run.py bench          run the benchmarks
python3 run.py bundle         build a program that needs no Python, in dist
python3 run.py COMMAND …      any farlane command
"""

import os
import subprocess
import sys
import venv
from contextlib import suppress
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))

PYTEST = ["-m", "pytest", "-n", "auto", "--maxprocesses", "4", "--dist", "worksteal"]
BROWSER_TESTS = str(ROOT / "tests" / "browser")
DEVELOPING = {
    "test": [*PYTEST, "--ignore", BROWSER_TESTS, "-m", "not long"],
    "test-long": [*PYTEST, "--ignore", BROWSER_TESTS, "-m", "long"],
    "test-browser": [*PYTEST, BROWSER_TESTS],
    "bench": [str(ROOT / "benchmarks" / "all.py")],
    "bundle": [str(ROOT / "tools" / "bundle.py")],
    "python": [],  # the environment's own, for the linters
}


def pip(afresh: bool) -> list:
    """Debian and Ubuntu ship Python without the means to put pip in a new environment."""
    own_pip = find_spec("ensurepip") is not None
    if not (own_pip or find_spec("pip")):
        sys.exit("This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv")
    venv.create(VENV, clear=afresh, with_pip=own_pip, symlinks=os.name != "nt")
    return [PYTHON, "-m", "pip"] if own_pip else [sys.executable, "-m", "pip", "--python", PYTHON]


def install(extras: str) -> None:
    """Once, and again whenever Python or the dependencies change, or the folder is moved."""
    python = "Python {}.{} ".format(*sys.version_info)
    wanted = python + sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / "installed"
    done = stamp.read_text() if stamp.exists() and Path(PYTHON).exists() else ""
    if done in (wanted + extras, wanted + "[dev]"):
        return
    print("Setting Farlane up. This needs the internet, and takes a minute.", file=sys.stderr)
    # Another Python's environment cannot be mended. One that is running cannot be cleared.
    afresh = not done.startswith(python) and Path(sys.prefix) != VENV
    command = [
        *pip(afresh),
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "-e",
        f".{extras}",
    ]
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit("Farlane could not be set up, for the reason above. Check your connection.")
    stamp.write_text(wanted + extras)


def main(words: list) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Farlane needs Python 3.11 or later. Get it from python.org.")
    tool = DEVELOPING.get(words[0]) if words else None
    install("" if tool is None else "[dev]")
    command = [PYTHON, "-m", "farlane", *words] if tool is None else [PYTHON, *tool, *words[1:]]
    if tool is not None:
        os.chdir(ROOT)
    if os.name != "nt":
        os.execv(PYTHON, command)
    child = subprocess.Popen(command)
    while child.returncode is None:
        with suppress(KeyboardInterrupt):  # it reaches the child too, which then stops tidily
            child.wait()
    return child.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
