"""Build a program that needs no Python, for this kind of computer, and pack it for download."""

import platform
import shutil
import sys
import tempfile
from importlib.metadata import distribution
from pathlib import Path

import PyInstaller.__main__
import typst
from packaging.requirements import Requirement

from farlane import __version__

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = ROOT / "src" / "farlane"
DIST = ROOT / "dist"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
FOLDER = DIST / ("Farlane.app" if SYSTEM == "macos" else "Farlane")
# Our dependencies use these if they are there, and the tests' tools bring them.
UNUSED = "IPython mypy numpy pytest setuptools tkinter trio httptools websockets wsproto".split()  # noqa: SIM905


def icon(scratch: Path) -> Path:
    shutil.copy(PACKAGE / "web" / "static" / "icon.svg", scratch)
    page = "#set page(width: 512pt, height: 512pt, margin: 0pt, fill: none)\n"
    (scratch / "icon.typ").write_text(page + '#image("icon.svg", width: 100%)')
    typst.compile(scratch / "icon.typ", scratch / "icon.png", ppi=72)
    return scratch / "icon.png"


def dependencies(name: str = "farlane") -> set[str]:
    required = map(Requirement, distribution(name).requires or ())
    names = {r.name for r in required if not r.marker or r.marker.evaluate({"extra": ""})}
    return names.union(*map(dependencies, names))


def build(scratch: Path) -> None:
    PyInstaller.__main__.run(
        [
            str(PACKAGE / "cli" / "bundled.py"),
            *("--name=Farlane", "--noconfirm", "--log-level=WARN"),
            *(f"--distpath={DIST}", f"--workpath={scratch}", f"--specpath={scratch}"),
            # Commands and rules are imported by name, which PyInstaller cannot see.
            *("--collect-submodules=farlane", "--collect-data=farlane"),
            *(f"--exclude-module={name}" for name in UNUSED),
            # Their licences have to go with them.
            *(f"--copy-metadata={name}" for name in sorted({"farlane", *dependencies()})),
            f"--add-data={ROOT / 'docs'}:farlane/manual",
            f"--add-data={ROOT / 'CREDITS.md'}:.",
            *([] if SYSTEM == "linux" else ["--windowed", f"--icon={icon(scratch)}"]),
        ]
    )


def pack() -> str:
    """A zip would lose the links and modes that Linux and macOS need."""
    name = DIST / f"Farlane-{__version__}-{SYSTEM}-{platform.machine().lower()}"
    kind = "zip" if SYSTEM == "windows" else "gztar"
    return shutil.make_archive(str(name), kind, DIST, FOLDER.name)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder))
    print(f"Built {FOLDER}. Open Farlane there, or hand someone {pack()}.")
