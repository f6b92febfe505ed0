"""Install Farlane outside the checkout, from a "wheel" or from "git", and see that it runs."""

import os
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from urllib.request import urlopen

ROOT = Path(__file__).resolve().parents[1]
PIP = ["-m", "pip", "--quiet", "--disable-pip-version-check"]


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
    for command in (
        "new a.farlane --size 4x4",
        "turn a.farlane --auto",
        "export a.farlane --format book -o book.pdf",
        "export a.farlane --format report -o report.html",
        "map a.farlane -o map.png",
    ):
        subprocess.run(
            [farlane, *command.split()], cwd=folder, check=True, stdout=subprocess.DEVNULL
        )
    assert (folder / "book.pdf").read_bytes().startswith(b"%PDF")
    serve = [farlane, "serve", "a.farlane", "--no-browser", "--port", "0"]
    environment = {**os.environ, "FARLANE_STATE": str(folder / "state")}
    with subprocess.Popen(
        serve, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address = re.search(r"http\S+", server.stdout.readline())[0]
            for page in ("c/a/", "c/a/rules", "c/a/share", "c/a/window", "static/key.js"):
                assert urlopen(address + page, timeout=30).read()
        finally:
            server.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        use(install(Path(scratch), sys.argv[1]), Path(scratch))
    print(f"Installed from {sys.argv[1]}, Farlane plays, prints and serves.")
