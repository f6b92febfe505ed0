"""Play a campaign on each kind of chart, and keep it as a fixture of a format: FOLDER.

Run this once for each new format version, into a new folder. Released fixtures never change.
"""

import json
import lzma
import sys
import tempfile
from pathlib import Path

from PIL import Image

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support.commands import document, farlane
from support.keepsakes import contents


def play(file: Path, chart: str, size: str, pack: Path) -> None:
    farlane("new", file, "--chart", chart, "--size", size, "--seed", 5, "--rules", pack)
    here = document("status", file)["place"]
    Image.new("RGB", (12, 8), "teal").save(file.with_suffix(".png"))
    farlane("write", file, "We set out from *Łódź*.", "--picture", file.with_suffix(".png"))
    farlane("note", file, here, "The harbourmaster is a spy", "--secret")
    farlane("set", file, "ship", "field.Cat=Biscuit")
    farlane("add", file, "step", "Omens", "table=d20")
    farlane("set", file, "step", "travel", "mode=auto")
    for _ in range(3):
        farlane("turn", file, "--auto")
    farlane("deck", file, "2 dockers", "--ashore", "--auto")
    farlane("anew", file)
    farlane("fight", file, "--enemy", 20, "--enemy", 30, "--intent", "board")
    farlane("play", file, "--round")
    farlane("earn", file, 5, "To be redone")
    farlane("undo", file)


def main(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for chart, size in (("void", "4x4"), ("jump", "8"), ("aether", "6x6")):
            file = Path(scratch) / f"{chart}.farlane"
            play(file, chart, size, folder / "pack.toml")
            (folder / f"{chart}.farlane.xz").write_bytes(lzma.compress(file.read_bytes()))
            (folder / f"{chart}.json.xz").write_bytes(
                lzma.compress(json.dumps(contents(file)).encode())
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
