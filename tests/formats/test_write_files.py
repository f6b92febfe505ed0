import errno
import json
import shutil
import zipfile
from io import BytesIO
from pathlib import Path

import pytest

from farlane.errors import Refusal
from farlane.file_names import Stems
from farlane.formats.export_source import Export
from farlane.formats.write_files import MANIFEST, write_export, zipped

FIRST = Export({"Index.md": b"one", "Places/Alder.md": b"old", "Places/Lair.md": b"secret"})
SECOND = Export({"Index.md": b"two", "Places/Alder.md": b"new"})
SECTOR = Export({"Reach.tab": b"worlds", "Reach.xml": b"routes", "pictures/1.png": b"png"})


def contents(folder):
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_an_export_replaces_and_clears_only_its_own_earlier_files(tmp_path):
    write_export(FIRST, tmp_path, folder=True)
    (tmp_path / "Mine.md").write_bytes(b"mine")
    assert write_export(SECOND, tmp_path, folder=True)[0] == tmp_path / "Index.md"
    assert contents(tmp_path) == {**SECOND.files, "Mine.md": b"mine"}


def test_an_edited_page_stops_the_whole_export_until_forced(tmp_path):
    write_export(FIRST, tmp_path, folder=True)
    (tmp_path / "Places/Alder.md").write_bytes(b"edited")
    before = contents(tmp_path)
    with pytest.raises(Refusal, match=r"Alder\.md"):
        write_export(SECOND, tmp_path, folder=True)
    assert contents(tmp_path) == before
    write_export(SECOND, tmp_path, folder=True, force=True)
    assert contents(tmp_path) == SECOND.files


def test_companions_take_the_stem_and_spare_the_user_s_files(tmp_path):
    write_export(SECTOR, tmp_path / "home.tab", folder=False)
    assert set(contents(tmp_path)) == {"home.tab", "home.xml", "pictures/1.png"}
    write_export(Export({"a.tab": b"", "a.xml": b"more"}), tmp_path / "home.tab", folder=False)
    (tmp_path / "theirs.xml").write_bytes(b"mine")
    for name in ("theirs.tab", "other.xml"):
        with pytest.raises(Refusal, match="xml"):
            write_export(SECTOR, tmp_path / name, folder=False)
        assert not (tmp_path / name).exists()


@pytest.mark.parametrize(
    ("campaign", "out", "folder"),
    [
        ("a.tab", "a.tab", False),
        ("a.xml", "a.tab", False),
        ("Reach.xml", "", True),
        ("a", "a", True),
    ],
)
def test_a_campaign_is_never_overwritten(played, tmp_path, campaign, out, folder):
    shutil.copy(played, tmp_path / campaign)
    with pytest.raises(Refusal):
        write_export(SECTOR, tmp_path / out, folder=folder, force=True)
    assert contents(tmp_path) == {campaign: played.read_bytes()}


def test_a_manifest_cannot_reach_outside_its_folder(tmp_path):
    vault = tmp_path / "vault"
    write_export(FIRST, vault, folder=True)
    (tmp_path / "outside").write_bytes(b"one")
    hashes = json.loads((vault / MANIFEST).read_bytes())
    (vault / MANIFEST).write_text(json.dumps({**hashes, "../outside": hashes["Index.md"]}))
    write_export(SECOND, vault, folder=True)
    assert (tmp_path / "outside").exists()


def test_a_zip_holds_every_file():
    with zipfile.ZipFile(BytesIO(zipped(FIRST))) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == FIRST.files


def test_file_names_are_safe_and_differ_by_more_than_case():
    stems = Stems()
    names = ["../x", "X", "x (2)", "CON", "nul.txt", "Brühl.", "???", "a\\b:c"]
    assert [stems.new(name) for name in names] == [
        *("x", "X 2", "x 2 2", "CON_", "nul_.txt", "Brühl", "Unnamed", "a b c")
    ]


def test_a_read_only_disk_is_refused_in_words(tmp_path, monkeypatch):
    def read_only(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    # Such a disk says so even when the file to delete is not there.
    monkeypatch.setattr(Path, "write_bytes", read_only)
    monkeypatch.setattr(Path, "unlink", read_only)
    with pytest.raises(Refusal, match="Read-only"):
        write_export(Export({"map.svg": b""}), tmp_path / "map.svg", folder=False)
