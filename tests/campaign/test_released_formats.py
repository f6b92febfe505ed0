"""Campaigns and packs saved in a released format open whole in every later release."""

import json
import lzma
from pathlib import Path

import pytest

from support.commands import document, farlane, run
from support.keepsakes import contents, lost_from

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.parametrize(
    "kept",
    sorted(FIXTURES.glob("format-*/*.farlane.xz")),
    ids=lambda p: f"{p.parent.name}-{p.stem}",
)
def test_a_played_campaign_opens_whole_plays_on_and_undoes_to_its_start(kept, tmp_path):
    file = tmp_path / kept.stem
    file.write_bytes(lzma.decompress(kept.read_bytes()))
    then = json.loads(lzma.decompress(kept.with_name(f"{file.stem}.json.xz").read_bytes()))
    assert lost_from(then, contents(file)) == []
    assert document("check", file)["ok"]

    assert document("redo", file)["credits"] == then["status"]["credits"] + 5
    assert then["status"]["waiting"] and document("play", file, "--auto")["waiting"] is None
    farlane("export", file, "--format", "report", "-o", tmp_path / "report.html")
    assert "data:image" in (tmp_path / "report.html").read_text("utf-8")
    while run("undo", file).exit_code == 0:
        pass
    assert (len(document("log", file)), document("status", file)["day"]) == (1, 0)


def test_each_kind_of_chart_has_its_fixture():
    assert {path.name.partition(".")[0] for path in FIXTURES.glob("format-1/*.farlane.xz")} == {
        "void",
        "jump",
        "aether",
    }


def test_a_rule_pack_of_the_first_format_still_loads():
    pack = FIXTURES / "format-1" / "pack.toml"
    assert document("roll", "own.customs", "--rules", pack, "--dice", 6)["result"] == "A search"
    odds = document("odds", "transit", "--hexes", 1, "--blind", "--rules", pack)
    assert odds["outcomes"]["mishap"] == pytest.approx(15 / 36 * 21 / 36)
