"""A later release: a copy of the source with some changes, run in a process of its own."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import farlane

TESTS = Path(__file__).parents[1]


class Release:
    def __init__(self, folder):
        self.folder, self.source = folder, folder / "farlane"
        shutil.copytree(Path(farlane.__file__).parent, self.source)
        for part in ("support", "campaign/test_stored_shape.py", "../tools/pin_shape.py"):
            copy = shutil.copytree if (TESTS / part).is_dir() else shutil.copy
            (folder / "tests" / part).resolve().parent.mkdir(parents=True, exist_ok=True)
            copy(TESTS / part, (folder / "tests" / part).resolve())
        shutil.copytree(
            TESTS / "fixtures", folder / "tests/fixtures", ignore=shutil.ignore_patterns("*.xz")
        )

    def replace(self, file, old, new):
        text = (self.source / file).read_text("utf-8")
        assert text.count(old) == 1, f"{file} has changed, and this test must follow it"
        (self.source / file).write_text(text.replace(old, new), "utf-8")

    def append(self, file, text):
        with (self.source / file).open("a", encoding="utf-8") as opened:
            opened.write(f"\n{text}\n")

    def python(self, *words):
        paths = os.pathsep.join(map(str, (self.folder, self.folder / "tests")))
        return subprocess.run(
            [sys.executable, *map(str, words)],
            cwd=self.folder,
            env={**os.environ, "PYTHONPATH": paths, "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
        )

    def document(self, *words):
        result = self.python("-m", "farlane", *words, "--json")
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    def shape_faults(self):
        """What the tests of the stored shape say, or nothing if they pass."""
        test = "tests/campaign/test_stored_shape.py"
        result = self.python("-m", "pytest", "-vv", "-p", "no:cacheprovider", test)
        return result.stdout if result.returncode else ""
