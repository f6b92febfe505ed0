"""Undo never loses what the user wrote."""

import json
from random import Random

import pytest
from PIL import Image

from support.campaigns import players_see, records_in
from support.commands import document, farlane, refusal, run
from support.pages import Pages


def prose(file):
    return [each["text"] for entry in document("log", file) for each in entry["prose"]]


def notes(file, place="Haven"):
    return [(note["text"], note["secret"]) for note in document("show", file, place)["notes"]]


def set_aside(file):
    return {each["text"]: each["id"] for each in document("set-aside", file)}


def undo(file, times=1):
    for _ in range(times):
        told = farlane("undo", file)
    return told


def photo(path, seed):
    Image.frombytes("RGB", (300, 300), Random(seed).randbytes(270_000)).save(path)
    return path


def test_undone_prose_is_set_aside_exported_and_put_back(network, tmp_path):
    farlane("write", network, "Two pages")
    undo(network)
    assert (prose(network), set_aside(network)) == ([], {})
    farlane("roll", "2d6", "--into", network)
    assert (prose(network), list(set_aside(network))) == ([], ["Two pages"])
    assert "Two pages" not in players_see(network)

    farlane("export", network, "--format", "json", "-o", tmp_path / "all.json")
    loaded = tmp_path / "loaded.farlane"
    farlane("new", loaded, "--from", tmp_path / "all.json")
    farlane("set-aside", loaded, "--put-back", set_aside(loaded)["Two pages"])
    assert (prose(loaded), set_aside(loaded)) == (["Two pages"], {})
    assert document("log", loaded)[0]["prose"]
    undo(loaded)
    farlane("wait", loaded, 1)
    assert (prose(loaded), len(document("set-aside", loaded))) == ([], 1)


def test_taking_back_play_leaves_the_writing_alone(network):
    undo(network)  # the step that the fixture turned off
    start = records_in(network)
    farlane("earn", network, 1, "First")
    farlane("travel", network, "Brine", "--auto")
    farlane("write", network, "We made Brine by dawn.")
    farlane("note", network, "Brine", "The mayor lies", "--secret")
    end = records_in(network)
    assert "What you wrote after it is back" in undo(network, 3)
    for credits in (21, 20):
        status = document("status", network)
        assert (status["place"], status["credits"]) == ("Haven", credits)
        assert not document("show", network, "Brine")["visited"]
        assert prose(network) == ["We made Brine by dawn."]
        assert notes(network, "Brine") == [("The mayor lies", True)]
        undo(network)
    assert records_in(network) == start
    for _ in range(4):
        farlane("redo", network)
    assert records_in(network) == end


def test_writing_that_was_left_alone_stays_when_play_goes_another_way(network):
    farlane("roll", "2d6", "--into", network)
    farlane("write", network, "A draft")
    farlane(
        "set", network, "prose", document("log", network)[-2]["prose"][0]["id"], "text=Two pages"
    )
    undo(network, 3)
    farlane("redo", network)
    assert prose(network) == ["Two pages"]
    undo(network)
    farlane("earn", network, 1, "Another way")
    assert (prose(network), list(set_aside(network))) == (["Two pages"], ["A draft"])
    assert document("check", network)["ok"]


def test_a_deletion_or_a_reveal_that_was_undone_does_not_come_back(network):
    farlane("note", network, "Haven", "Keep me")
    farlane("note", network, "Haven", "A spy", "--secret")
    farlane("wait", network, 1)
    farlane("reveal", network, "place", "Haven", "--note", 2)
    farlane("remove", network, "place", "Haven", "--note", 1)
    Pages(network).do(
        "tell", kind="place", id=document("show", network, "Haven")["id"], text="Psst"
    )
    assert notes(network) == [("A spy", False), ("Psst", False)]
    undo(network, 4)
    assert notes(network) == [("Keep me", False), ("A spy", True)]


def test_a_note_whose_owner_was_undone_comes_back_as_secret_prose(network):
    farlane("add", network, "rival", "Mole", "hidden=yes")
    farlane("note", network, "Mole", "Sleeps aboard", "--on", "rival")
    undo(network, 2)
    farlane("wait", network, 1)
    farlane("set-aside", network, "--put-back", set_aside(network)["Sleeps aboard"])
    assert prose(network) == ["Sleeps aboard"]
    assert "Sleeps aboard" not in players_see(network)


def test_a_note_on_a_world_stays_and_other_typed_text_is_set_aside(sector):
    place = document("show", sector, "Alder")
    where = f"{place['id']} 0 {place['main_orbit']} 0 0"
    pages = Pages(sector)
    farlane("play", sector, "--settle", "We talked our way out")
    pages.do("world-note", where=where, text="Thin air").raise_for_status()
    pages.do("traits", where=where, **{"f.hook": "A lost twin"}).raise_for_status()
    farlane("set", sector, "place", "Birch", "description=All mud", "field.Ruler=Ida")
    undo(sector, 4)
    farlane("wait", sector, 1)
    assert "Thin air" in farlane("show", sector, "Alder", "--json")
    kept = set_aside(sector)
    assert set(kept) == {"We talked our way out", "A lost twin", "All mud", "Ida"}
    for id in kept.values():
        farlane("set-aside", sector, "--put-back", id)
    birch, alder = document("show", sector, "Birch"), document("show", sector, "Alder")
    assert (birch["description"], birch["fields"]) == ("All mud", {"Ruler": "Ida"})
    assert '"hook": "A lost twin"' in json.dumps(alder)


@pytest.mark.parametrize(
    "hiding", [("hide", "place", "Brine"), ("add", "rival", "Mole", "hidden=yes")]
)
def test_writing_comes_back_secret_when_undo_takes_back_a_hiding(network, hiding):
    farlane(hiding[0], network, *hiding[1:])
    farlane("note", network, "Brine", "The base is here")
    farlane("write", network, "Mole flees to Brine")
    assert "as a secret" in undo(network, 3)
    assert (prose(network), notes(network, "Brine")) == (
        ["Mole flees to Brine"],
        [("The base is here", True)],
    )
    assert not [text for text in ("The base", "flees") if text in players_see(network)]


def test_a_withheld_text_is_put_back_withheld_and_sets_aside_what_it_replaces(network):
    farlane("hide", network, "place", "Haven", "--fact", "description")
    farlane("set", network, "place", "Haven", "description=A front")
    farlane("set", network, "place", "Haven", "field.Traitor=The duke", "withhold.Traitor=yes")
    undo(network, 3)
    farlane("set", network, "place", "Haven", "description=A fine port")
    for id in set_aside(network).values():
        farlane("set-aside", network, "--put-back", id)
    haven = document("show", network, "Haven")
    assert (haven["description"], haven["fields"]) == ("A front", {"Traitor": "The duke"})
    assert list(set_aside(network)) == ["A fine port"]
    assert not [text for text in ("A front", "The duke") if text in players_see(network)]


def test_a_kept_note_stays_on_its_world_when_another_takes_that_world_s_numeral(sector):
    for _ in range(2):
        farlane("system", sector, "Alder", "--add")
    orbits = document("show", sector, "Alder")["orbits"]
    farlane("system", sector, "Alder", "--orbit", len(orbits) - 1, "--delete")
    farlane("system", sector, "Alder", "--orbit", len(orbits) - 1, "--note", "Thin air")
    undo(sector, 2)
    farlane("wait", sector, 1)
    *_, restored, noted = document("show", sector, "Alder")["orbits"]
    assert restored == orbits[-2]
    assert [note["text"] for note in noted["body"]["notes"]] == ["Thin air"]


def test_the_same_note_on_two_places_is_set_aside_twice(network):
    for place in ("Haven", "Brine"):
        farlane("note", network, place, "Owes us")
    undo(network, 2)
    farlane("wait", network, 1)
    assert len(document("set-aside", network)) == 2


def test_writing_the_same_again_sets_nothing_aside(network):
    farlane("write", network, "Two pages")
    undo(network)
    farlane("write", network, "Two pages", "--secret")
    assert set_aside(network) == {}


def test_pictures_leave_the_file_once_nothing_holds_them(network, tmp_path):
    farlane("write", network, "Kept", "--picture", photo(tmp_path / "kept.png", 0))
    size = network.stat().st_size
    for seed in range(1, 11):
        farlane("write", network, "--picture", photo(tmp_path / "photo.png", seed))
    farlane("write", network, "Again", "--picture", tmp_path / "kept.png")
    undo(network, 11)
    farlane("wait", network, 1)
    assert len(document("set-aside", network)) == 11
    assert network.stat().st_size > size + 2_700_000
    assert document("set-aside", network, "--throw-away", "all") == {"thrown_away": 11}
    assert network.stat().st_size < size + 50_000
    farlane("export", network, "--format", "json", "-o", tmp_path / "all.json")
    assert len(json.loads((tmp_path / "all.json").read_bytes())["pictures"]) == 1
    assert "Nothing numbered 7" in refusal("set-aside", network, "--put-back", 7)


def test_an_undone_backdrop_is_put_back(network, tmp_path):
    farlane("set", network, "chart", f"backdrop={photo(tmp_path / 'sky.png', 1)}")
    with_it = json.loads(players_see(network))["pictures"]
    undo(network)
    farlane("wait", network, 1)
    assert json.loads(players_see(network))["pictures"] == []
    farlane("set-aside", network, "--put-back", set_aside(network)[""])
    assert json.loads(players_see(network))["pictures"] == with_it != []


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.long
def test_no_order_of_writing_playing_and_undoing_loses_a_word_or_tells_a_secret(network, seed):
    some, written = Random(seed), []
    for number in range(150):
        words = f"{some.choice(['Open', 'Secret'])} {number}."
        flags = ["--secret"] if words.startswith("Secret") else []
        move = some.choice(["write", "note", "play", "undo", "undo", "undo", "redo"])
        if move == "write":
            farlane("write", network, words, *flags)
        elif move == "note":
            farlane("note", network, some.choice(["Haven", "Brine"]), words, *flags)
        elif move == "play":
            farlane("move", network, some.choice(["Haven", "Brine"]))
        else:
            run(move, network)
        written += [words] if move in ("write", "note") else []
    farlane("wait", network, 1)
    noted = [text for place in ("Haven", "Brine") for text, _ in notes(network, place)]
    assert sorted([*prose(network), *noted, *set_aside(network)]) == sorted(written)
    assert "Secret " not in players_see(network)
    assert document("check", network)["ok"]
