"""See that Farlane runs outside the checkout: from a "wheel", from "git" or as the "bundle"."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from urllib.request import urlopen

ROOT = Path(__file__).resolve().parents[1]
PIP = ["-m", "pip", "--quiet", "--disable-pip-version-check"]


def bundled_program() -> Path:
    inside = {"darwin": "Farlane.app/Contents/MacOS/Farlane", "win32": "Farlane/Farlane.exe"}
    return ROOT / "dist" / inside.get(sys.platform, "Farlane/Farlane")


def install(folder: Path, source: str) -> Path:
    venv.create(folder / "env", with_pip=False)
    programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    if source == "wheel":
        subprocess.run([sys.executable, *PIP, "wheel", "--no-deps", "-w", folder, ROOT], check=True)
    wanted = next(folder.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    subprocess.run(
        [sys.executable, *PIP, "--python", folder / "env", "install", wanted], check=True
    )
    return programs / "farlane"


def use(farlane: Path, folder: Path) -> None:
    environment = {name: value for name, value in os.environ.items() if "PYTHON" not in name}
    environment |= {"FARLANE_STATE": str(folder / "state"), "PATH": str(folder / "nothing")}
    shutil.copy(ROOT / "tests" / "fixtures" / "workbooks" / "worlds.xlsx", folder)
    for command in (
        "new a.farlane --size 4x4",
        "turn a.farlane --auto",
        "export a.farlane --format book -o book.pdf",
        "export a.farlane --format report -o report.html",
        "map a.farlane -o map.png",
        "new b.farlane --from worlds.xlsx",
        "odds fight --hull 25 --enemy 25",
    ):
        subprocess.run(
            [farlane, *command.split()],
            cwd=folder,
            env=environment,
            check=True,
            stdout=subprocess.DEVNULL,
        )
    assert (folder / "book.pdf").read_bytes().startswith(b"%PDF")
    serve = [farlane, "serve", "a.farlane", "--no-browser", "--port", "0"]
    with subprocess.Popen(
        serve, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address = re.search(r"http\S+", server.stdout.readline())[0]
            for page in (
                "c/a/",
                "c/a/rules",
                "c/a/share",
                "c/a/window",
                "manual/",
                "static/key.js",
            ):
                assert urlopen(address + page, timeout=30).read()
        finally:
            server.terminate()


if __name__ == "__main__":
    source = sys.argv[1]
    with tempfile.TemporaryDirectory() as scratch:
        program = bundled_program() if source == "bundle" else install(Path(scratch), source)
        use(program, Path(scratch))
    print(f"From the {source}, Farlane plays, prints and serves.")
