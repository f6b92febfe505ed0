"""A kind of record is declared in one place, and everything else goes by the declaration."""

import json
import pkgutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader

import farlane as package
from farlane.world.records import DECLARED_KINDS, Listing, Record, declare
from support.campaigns import players_see
from support.commands import document, farlane, refusal
from support.pages import Pages
from support.releases import Release

PET = """
@declare(
    "pet",
    open="name habit",
    secret="origin",
    withholdable={"habit": "Habit"},
    addable=True,
    listing=Listing("%s", "Pets", "Something with fur…", detail="habit"),
)
class Pet(Concealable, frozen=True, kw_only=True):
    name: LinkedName
    habit: Annotated[str, Meta(title="Habit", max_length=LONG)] = ""
    origin: Annotated[str, Meta(title="Origin", max_length=LONG)] = ""
"""
OPEN = ("Biscuit", "Chews cables", "Fed on Tuesday", "Crumpet")
SECRET = ("Grendel", "Has fleas", "Steals socks")


@pytest.mark.parametrize("group", ["standing", "carried"])
def test_a_new_kind_needs_only_its_declaration(tmp_path, group):
    release = Release(tmp_path)
    release.append("world/crew.py", PET % group)
    result = release.python(__file__, group)
    assert result.returncode == 0, result.stderr


def keep_pets(file, group):
    """Run on the copy of the source that has pets."""
    farlane("new", file, "--size", "3x3", "--seed", 1)
    pages = Pages(file)
    edit_pets(file, pages)
    check_lists(file, pages, group)
    check_exports(file)
    farlane("reveal", file, "pet", "Grendel")
    assert "Grendel" in players_see(file)
    farlane("remove", file, "pet", "Grendel")
    assert "no pet called" in refusal("set", file, "pet", "Grendel", "habit=Sulks")
    farlane("undo", file)
    assert len(document("crew", file)["pets"]) == 3


def edit_pets(file, pages):
    farlane("add", file, "pet", "Biscuit", "origin=Stolen")
    farlane("set", file, "pet", "Biscuit", "habit=Chews cables", "field.Eyes=green")
    farlane("note", file, "Biscuit", "Fed on Tuesday, with Grendel", "--on", "pet")
    farlane("note", file, "Biscuit", "Has fleas", "--on", "pet", "--secret")
    farlane("add", file, "pet", "Grendel")
    farlane("hide", file, "pet", "Grendel")
    assert "cannot be empty" in refusal("add", file, "pet")
    assert pages.do("add", kind="pet", **{"f.name": "Crumpet"}).is_success
    crumpet = document("crew", file)["pets"][-1]["id"]
    assert pages.do("edit", kind="pet", id=crumpet, **{"f.habit": "Steals socks"}).is_success
    farlane("hide", file, "pet", "Crumpet", "--fact", "habit")


def check_lists(file, pages, group):
    pets = document("crew", file)["pets"]
    assert [(pet["name"], pet["hidden"]) for pet in pets] == [
        ("Biscuit", False),
        ("Grendel", True),
        ("Crumpet", False),
    ]
    assert pets[0]["fields"] == {"Eyes": "green"}
    assert all(pet["name"] in farlane("crew", file) for pet in pets)
    panel = pages.get(tab="story" if group == "standing" else "crew").text
    assert_for_referee(BeautifulSoup(panel, "html.parser").select_one("#panel").text)
    assert all(words in panel for words in ("Add pet", "Something with fur…", 'name="f.origin"'))
    assert_for_players(pages.get("as-players/", tab=group.replace("carried", "crew")).text)


def check_exports(file):
    for form, name in (("json", "all.json"), ("markdown", "vault"), ("book", "book.pdf")):
        assert_for_referee(exported(file, form, name))
        assert_for_players(exported(file, form, f"open-{name}", "--players"))
    farlane("new", "copy.farlane", "--from", "all.json")
    assert document("crew", "copy.farlane")["pets"] == document("crew", file)["pets"]


def exported(file, form, name, *flags):
    farlane("export", file, "--format", form, "-o", name, *flags)
    if form == "book":
        return " ".join(page.extract_text() for page in PdfReader(name).pages)
    paths = Path(name).rglob("*.md") if form == "markdown" else [Path(name)]
    return " ".join(path.read_text("utf-8") for path in paths)


def assert_for_referee(text):
    assert not (missing := [words for words in (*OPEN, *SECRET) if words not in text]), missing


def assert_for_players(text):
    assert not (missing := [words for words in OPEN if words not in text]), missing
    assert not (leaked := [words for words in (*SECRET, "Stolen") if words in text]), leaked


def test_a_campaign_knows_every_kind_that_any_module_declares():
    """Otherwise, list the module in campaign/record_lookup.py or campaign/record_kinds.py."""
    for module in pkgutil.walk_packages(package.__path__, "farlane."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
    script = (
        "import json; from farlane.campaign.record_lookup import EDITABLE; "
        "from farlane.campaign.record_kinds import ALL_KINDS; "
        "print(json.dumps([sorted(ALL_KINDS), sorted(EDITABLE)]))"
    )
    editable = [name for name, kind in DECLARED_KINDS.items() if kind.DECLARED.editable]
    known = json.loads(subprocess.check_output([sys.executable, "-c", script]))
    assert known == [sorted(DECLARED_KINDS), sorted(editable)]


def test_a_faulty_declaration_is_refused():
    class Stray(Record, frozen=True):
        pass

    with pytest.raises(TypeError, match="Two records"):
        declare("rumour")(Stray)
    with pytest.raises(TypeError, match="Concealable"):
        declare("stray", editable=True, listing=Listing("standing", "Strays", ""))(Stray)
    assert Stray not in DECLARED_KINDS.values()


if __name__ == "__main__":
    keep_pets(Path("pets.farlane").resolve(), sys.argv[1])
