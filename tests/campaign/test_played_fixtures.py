"""The campaigns that ``tools/make_fixtures.py`` saved, in each format from the second on."""

import tomllib
from contextlib import closing

import pytest

from farlane.campaign.actions import questions
from farlane.campaign.agenda import Agenda
from farlane.campaign.check import faults
from farlane.campaign.database import FORMAT_VERSION
from farlane.campaign.file import open_campaign
from farlane.campaign.undo import next_title
from support import played, released
from support.commands import document, farlane
from support.keepsakes import lost_from

ADVICE = "Run tools/make_fixtures.py. See “Changing what is stored” in docs/architecture.md."


@pytest.fixture(scope="module", params=range(2, FORMAT_VERSION + 1), ids="format-{}".format)
def folder(request, tmp_path_factory):
    return released.unpack(tmp_path_factory.mktemp(f"format-{request.param}"), request.param)


@pytest.fixture
def kept(folder, tmp_path):
    return released.Saved(folder, tmp_path)


def agenda_of(campaign):
    with campaign.reading() as game:
        return game.the(Agenda)


def records_of(campaign):
    return campaign.db.execute("SELECT * FROM records ORDER BY kind, id").fetchall()


def test_every_step_and_kind_of_record_is_in_a_fixture(tmp_path):
    files = released.unpack(tmp_path, FORMAT_VERSION).glob("*.farlane")
    saved = set().union(*map(played.saved_in, files))
    assert played.every_tag_and_kind() - saved == set(played.NEVER_SAVED), ADVICE


@pytest.mark.parametrize("name", played.CAMPAIGNS)
def test_a_campaign_reads_as_it_did_redoes_and_answers_its_question(kept, name):
    file, then = kept.campaign(name), kept.told(name)
    status, untouched = then["contents"]["status"], file.read_bytes()
    assert lost_from(then["contents"], played.reading_of(file)) == [], ADVICE
    pack = tomllib.loads(farlane("rules", file, "export"))
    assert pack == tomllib.loads(then["pack"]) | {"format": pack["format"]}
    assert file.read_bytes() == untouched

    assert document("redo", file)["credits"] == status["credits"] + played.REDONE_CREDITS
    assert status["waiting"] and document("play", file, "--auto")["waiting"] is None
    assert document("check", file)["ok"]


@pytest.mark.parametrize("name", played.CAMPAIGNS)
def test_a_campaign_undoes_to_its_start_and_each_step_on_the_way_takes_an_answer(kept, name):
    with open_campaign(kept.campaign(name)) as on_disk:
        campaign = on_disk.snapshot()
    with closing(campaign.db):
        assert faults(campaign) == []
        campaign.redo()
        end, answered = records_of(campaign), set()
        while next_title(campaign.db, undone=False):
            steps = [type(frame.step) for frame in agenda_of(campaign).frames]
            if steps and steps[0] not in answered:
                answered.add(steps[0])
                answer_on_a_copy(campaign)
            campaign.undo()
        assert answered and not agenda_of(campaign).frames
        while next_title(campaign.db, undone=True):
            campaign.redo()
        assert records_of(campaign) == end


def answer_on_a_copy(campaign):
    copy = campaign.snapshot()
    with closing(copy.db):
        with copy.acting() as act:
            questions.roll(act)
        assert act.entry


def test_the_export_loads_as_the_campaign_that_it_came_from(kept, tmp_path):
    name, loaded = played.EXPORTED, tmp_path / "loaded.farlane"
    farlane("new", loaded, "--from", kept.folder / f"{name}.export.json")
    assert lost_from(kept.told(name)["contents"], played.reading_of(loaded)) == [], ADVICE
    assert document("undo", loaded)["day"] == document("undo", kept.campaign(name))["day"]


def test_an_exported_pack_loads_with_its_dice_and_its_collection(kept, tmp_path):
    pack = tmp_path / "pack.toml"
    pack.write_text(kept.told("void")["pack"], "utf-8")
    rolled = document("roll", "own.dockside", "--rules", pack, "--dice", "6,2")
    assert (rolled["total"], rolled["result"]) == (8, "A search")
    assert document("roll", "own.driftwood.wrecks.cargo", "--rules", pack)["result"]
