"""Each kind of change that a release makes, tried on a copy of the source."""

import json

import pytest

from farlane.campaign.database import FORMAT_VERSION
from support.commands import document, farlane, refusal
from support.releases import Release

CUSTOMS = """
[tables."transit.customs"]
title = "Customs"
rows = [{ result = "A fine", effects = ["credits -1"] }]
"""

MIGRATION = """
REWRITES = ["step/turn.end", *(f"{path}/{key}" for path in SHEETS for key in ("calling", "speed"))]
NEW_COLUMNS = ()

def migrate(saved):
    def sheet(member):
        member.setdefault("speed", 4)
        if "calling" in member:
            member["profession"] = member.pop("calling")

    for path in SHEETS:
        saved.edit(path, sheet)
    saved.edit("step/turn.end", lambda step: step.update(since=step.pop("began")))
"""


@pytest.fixture(scope="module")
def newer(tmp_path_factory):
    """It adds a number, a table and two procedures, changes three things and drops two."""
    release = Release(tmp_path_factory.mktemp("newer"))
    release.replace("__init__.py", '__version__ = "', '__version__ = "9.')
    release.replace(
        "rulebook/sections/travel.py",
        "    flat_fare:",
        '    tax: Annotated[int, rule("Tax on fuel", "ours", 0, 99)]\n    flat_fare:',
    )
    travel = "rulebook/standard/travel.toml"
    release.replace(travel, "[fuel]", "[fuel]\ntax = 3")
    release.replace(travel, "\nblind_throw = 6", "\nblind_throw = 5")
    release.replace(travel, "\nper_jump = 2", "\nper_jump = 7")
    release.append(
        travel, '[triggers.customs]\ntitle = "Customs"\nwhen = "turn"\ntable = "transit.customs"'
    )
    release.append("rulebook/standard/tables/transit.toml", CUSTOMS)
    release.replace("rulebook/standard/tables/injury.toml", 'title = "Injury"', 'title = "Grim"')
    release.replace(
        "rulebook/standard/tables/loot.toml", '[tables."loot.valuable"]', '[tables."loot.treasure"]'
    )
    release.replace("rulebook/standard/gear.toml", "\nCutlass =", "\nSabre =")
    release.replace(
        "rules/engine/procedures.py",
        '    Chore(key="town"',
        '    Chore(key="mail", name="Mail"),\n    Chore(key="town"',
    )
    return release


@pytest.fixture(params=["today's", "released"])
def campaign(request, saved, network):
    farlane("rules", network, "set", "fuel.per_jump=1")
    return network if request.param == "today's" else saved.campaign("job-find")


def rules_in(release, file):
    return {r["name"]: (r["value"], r["standing"]) for r in release.document("rules", file, "list")}


def test_what_a_release_adds_is_simply_there_and_what_it_changes_is_not(newer, campaign):
    house, untouched = document("rules", campaign, "list", "--house"), campaign.read_bytes()
    rules = rules_in(newer, campaign)
    assert rules["fuel.tax"] == (3, "ours")
    assert rules["transit.customs"] == ("d1", "ours")
    assert [name for name, (_, standing) in rules.items() if standing == "house"] == [
        rule["name"] for rule in house
    ]
    for rule in document("rules", campaign, "list"):
        assert rules[rule["name"]] == (rule["value"], rule["standing"])
    assert campaign.read_bytes() == untouched


def test_the_newer_standard_is_previewed_taken_and_undone(newer, network):
    farlane("rules", network, "set", "fuel.per_jump=1", "gear.catalogue.Cutlass.price=9")
    farlane("add", network, "step", "Rummage", "table=loot.valuable")
    before, untouched = rules_in(newer, network), network.read_bytes()
    preview = newer.document("rules", network, "update", "--preview")
    overruled = {change["name"]: change["overruled"] for change in preview["changes"]}
    assert {"transit.blind_throw": False, "fuel.per_jump": True}.items() <= overruled.items()
    assert "injury.result" in overruled and "loot.valuable" not in overruled
    assert network.read_bytes() == untouched

    newer.document("rules", network, "update")
    rules = rules_in(newer, network)
    assert (rules["transit.blind_throw"], rules["fuel.per_jump"]) == (
        (5, "published"),
        (1, "house"),
    )
    assert rules["gear.catalogue.Cutlass.price"] == (9, "house") and "loot.valuable" in rules
    assert "Grim" in json.dumps(newer.document("rules", network, "show", "injury.result"))
    newer.document("undo", network)
    assert rules_in(newer, network) == before


def test_new_procedures_start_off_even_after_undo_and_are_offered_once(newer, network):
    def offered():
        return newer.document("rules", network, "update", "--preview")["new_procedures"]

    assert offered() == ["mail", "customs"]
    for _ in ("as it stood", "after undoing to before the upgrade"):
        told = json.dumps(newer.document("turn", network, "--auto")["entries"])
        assert "A fine" not in told and "Mail" not in told
        newer.document("undo", network)
        newer.python("-m", "farlane", "undo", network)
    script = """
import sys, pathlib
from support.pages import Pages
pages = Pages(pathlib.Path(sys.argv[1]))
assert "what is ticked" in pages.get().text
pages.do("new-procedures", wanted="customs").raise_for_status()
assert "what is ticked" not in pages.get().text
"""
    assert newer.python("-c", script, network).stderr == ""
    told = json.dumps(newer.document("turn", network, "--auto")["entries"])
    assert "A fine" in told and "Mail" not in told and offered() == []


def test_an_earlier_release_refuses_a_rule_that_it_does_not_know(newer, network):
    newer.document("rules", network, "set", "fuel.tax=4")
    assert "newer Farlane" in refusal("status", network)


def test_new_rules_need_no_migration(newer):
    assert newer.shape_faults() == ""


def test_a_renamed_field_or_a_changed_default_fails_until_it_is_migrated(saved, tmp_path):
    release = Release(tmp_path / "release")
    release.replace("world/crew.py", "import Meta", "import Meta, field")
    release.replace("world/crew.py", '"Speed", ge=0, le=12)] = 4', '"Speed", ge=0, le=12)] = 9')
    release.replace(
        "world/crew.py",
        '"Class", max_length=SHORT, extra=LINKED)] = ""',
        '"Class", max_length=SHORT, extra=LINKED)] = field(default="", name="profession")',
    )
    release.replace(
        "rules/turns/turn.py",
        "    began: int",
        '    began: int = __import__("msgspec").field(name="since")',
    )
    faults = release.shape_faults()
    assert all(path in faults for path in ("member/speed", "member/calling", "step/turn.end/began"))

    now, following = FORMAT_VERSION, FORMAT_VERSION + 1
    release.replace("campaign/database.py", f"VERSION = {now}", f"VERSION = {following}")
    release.python("tools/pin_shape.py").check_returncode()
    assert release.shape_faults()

    shape = (release.folder / f"tests/fixtures/format-{now}/shape.txt").read_text("utf-8")
    sheets = [line.partition("/calling:")[0] for line in shape.splitlines() if "/calling:" in line]
    release.append("campaign/migrations/following.py", f"SHEETS = {sheets}{MIGRATION}")
    release.append(
        "campaign/migrations/__init__.py", f"from . import following\nMIGRATIONS[{now}] = following"
    )
    assert release.shape_faults() == ""

    then, todays = saved.told("deck-skirmish"), saved.campaign("deck-skirmish")
    crew, released = document("crew", todays)["members"], tmp_path / "released.farlane"
    assert any(member["speed"] == 4 and member["calling"] for member in crew)
    release.document("new", released, "--from", saved.folder / "deck-skirmish.export.json")
    assert release.document("crew", released)["members"] == crew
    played = release.document("play", released, "--auto")
    assert (played["waiting"], played["day"]) == (None, then["played_on"]["status"]["day"])

    farlane("remove", todays, "member", crew[0]["name"])
    farlane("export", todays, "--format", "json", "-o", tmp_path / "todays.json")
    release.document("new", tmp_path / "loaded.farlane", "--from", tmp_path / "todays.json")
    for file in (todays, tmp_path / "loaded.farlane"):
        release.document("undo", file)
        assert release.document("crew", file)["members"] == crew
