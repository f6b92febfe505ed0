"""Play a campaign on each kind of chart, and save them as the fixtures of the present format.

Every die is thrown by hand and every procedure is asked about, so that each step is saved in the
undo history as it waits. The same source always gives the same archive.
"""

import io
import json
import lzma
import os
import sys
import tarfile
import tempfile
from pathlib import Path
from random import Random
from unittest.mock import patch

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from farlane.campaign.agenda import StepRunner
from farlane.campaign.database import FORMAT_VERSION
from support import fixture_scenes, played
from support.commands import farlane
from support.released import archive_of
from support.stored_shape import is_released

ARCHIVE = archive_of(FORMAT_VERSION)


def play_all(folder: Path) -> set[str]:
    """Returns the tag of each step that was queued, whether or not it was saved."""
    with patch.object(StepRunner, "push", autospec=True, side_effect=StepRunner.push) as push:
        for name in played.CAMPAIGNS:
            fixture_scenes.play(folder / f"{name}.farlane", ARCHIVE.with_name("pack.toml"))
    return {step.__struct_config__.tag for call in push.call_args_list for step in call.args[1]}


def gaps_in(folder: Path, queued: set[str]) -> list[str]:
    saved = set().union(*map(played.saved_in, folder.glob("*.farlane")))
    never = set(played.NEVER_SAVED)
    gaps = {
        "No scene saves": played.every_tag_and_kind() - saved - never,
        "No scene plays": never - queued,
        "NEVER_SAVED is wrong about": never & saved,
    }
    return [f"{fault} {', '.join(sorted(names))}." for fault, names in gaps.items() if names]


def files_to_keep(folder: Path) -> dict[str, bytes]:
    kept = {}
    for name in played.CAMPAIGNS:
        file = folder / f"{name}.farlane"
        told = {"contents": played.reading_of(file), "pack": farlane("rules", file, "export")}
        kept[file.name] = file.read_bytes()
        kept[f"{name}.told.json"] = json.dumps(told, ensure_ascii=False).encode()
    export = folder / f"{played.EXPORTED}.export.json"
    farlane("export", folder / f"{played.EXPORTED}.farlane", "--format", "json", "-o", export)
    return kept | {export.name: export.read_bytes()}


def packed(files: dict[str, bytes]) -> bytes:
    """In one stream, so that the standard rules take room once. It has no dates or owners."""
    whole = io.BytesIO()
    with tarfile.open(fileobj=whole, mode="w") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    best = {"id": lzma.FILTER_LZMA2, "preset": 9 | lzma.PRESET_EXTREME, "dict_size": 2**24, "pb": 0}
    return lzma.compress(whole.getvalue(), filters=[best])


def main() -> None:
    if is_released(FORMAT_VERSION):
        sys.exit(f"Format {FORMAT_VERSION} is released, and its fixtures never change.")
    # A campaign's stamps are all that its seed does not decide.
    with tempfile.TemporaryDirectory() as scratch, patch("os.urandom", Random(0).randbytes):
        os.environ.update(FARLANE_HOME=scratch, FARLANE_STATE=scratch)
        folder = Path(scratch)
        if gaps := gaps_in(folder, play_all(folder)):
            sys.exit(" ".join([*gaps, "See tests/support/fixture_scenes.py."]))
        ARCHIVE.write_bytes(packed(files_to_keep(folder)))
    print(f"Wrote {ARCHIVE.name}, of {ARCHIVE.stat().st_size // 1000} KB.")


if __name__ == "__main__":
    main()
