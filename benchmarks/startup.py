"""``farlane roll 2d6``, against starting Python and rolling with the d20 package."""

import subprocess
import sys
from functools import partial
from pathlib import Path

from bench import at_most, seconds_each


def main() -> bool:
    farlane = [Path(sys.executable).with_name("farlane"), "roll", "2d6"]
    d20 = [sys.executable, "-c", "import d20; print(d20.roll('2d6'))"]
    run = partial(subprocess.run, check=True, stdout=subprocess.DEVNULL)
    ours, theirs = seconds_each(partial(run, farlane), partial(run, d20), runs=31)
    return at_most(f"{ours * 1000:.0f} ms against {theirs * 1000:.0f} ms", ours / theirs, 1)


if __name__ == "__main__":
    sys.exit(not main())
