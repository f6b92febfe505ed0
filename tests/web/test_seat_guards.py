"""What a seat cannot do or see, its limits, and how long its link lasts. All over loopback."""

import re
import stat
import sys
from urllib.parse import urlsplit

import httpx2 as httpx
import pytest

import farlane
from farlane import limits, references
from farlane.web import dispatch, seats
from support.campaigns import records_in
from support.commands import document, refusal
from support.commands import farlane as command
from support.seats import Phone, sharing
from support.serving import serving


def token_of(link):
    return urlsplit(link).path.strip("/")


def stored(shared, name="Ada"):
    return next(each for each in shared.campaign.crew().members if each.name == name)


def test_the_plain_link_and_view_as_players_change_nothing(shared):
    before = records_in(shared.file)
    for action in seats.ACTIONS:
        assert shared.plain.do(action, text="x", name="x").status_code == 405
    assert shared.referee.post("as-players/do/notebook", text="x").status_code == 405
    assert 'method="post"' not in shared.plain.reads(at="1,2")
    assert records_in(shared.file) == before


def test_a_seat_has_none_of_the_referees_actions_or_pages(shared, monkeypatch):
    monkeypatch.setattr(limits, "SEAT_CHANGES", 1000)
    seen = shared.ada.get("revision").text
    for action in {*dispatch._ACTIONS, "undo", "redo"} - seats.ACTIONS.keys():
        answer = shared.ada.client.post(f"{shared.ada.link}do/{action}", data={"revision": seen})
        assert answer.status_code == 404
    for address in ("copy", "rules", "share", "share/seat", "backups", "advice", "picture/0"):
        assert shared.ada.get(address).status_code == 404
    pages = shared.ada.reads()
    assert token_of(shared.bo.link) not in pages and token_of(shared.plain.link) not in pages


def test_a_seat_cannot_touch_another_character(shared):
    shared.bo.do("notebook", text="Bo wrote this")
    entry = document("crew", shared.file)["notebook"][0]["id"]
    blade = next(i.id for i in shared.campaign.crew().carried if i.holder == shared.ids["Bo"])
    before, ada = records_in(shared.file), shared.ada
    tries = [
        *(ada.edit(**{name: "yes"}) for name in ("leader", "dead", "withhold.background")),
        *(ada.edit(**{name: "Bo"}) for name in ("tied_to", "Tied to", "weapons")),
        ada.edit(station="pilot"),
        ada.do("stow-item", id=blade),
        ada.do("count-item", id=blade, quantity="9"),
        ada.do("notebook", id=entry, text="Forged"),
        ada.do("notebook", id=entry, delete="yes"),
    ]
    assert [each.status_code for each in tries] == [422] * len(tries)
    assert records_in(shared.file) == before
    ada.do("sheet", kind="member", id=shared.ids["Bo"], **{"f.speed": "1"})
    assert (stored(shared).speed, stored(shared, "Bo").speed) == (1, 4)


def test_editing_neither_shows_nor_erases_what_is_secret(shared):
    file, ada = shared.file, shared.ada
    facts = ["background=XYZZY spy", "field.Debt=XYZZY", "field.Hat=red", "motivation=Find Cedar"]
    command("set", file, "member", "Ada", *facts, "withhold.background=yes", "withhold.Debt=yes")
    about_ada = {"kind": "member", "id": shared.ids["Ada"]}
    shared.referee.do("note", text="XYZZY note", secret="yes", **about_ada)
    shared.referee.do("note", text="Open note", **about_ada)
    shared.referee.do("note", text="Born on Cedar", **about_ada)
    command(
        "set", file, "item", f"#{shared.campaign.crew().carried[0].id}", "name=XYZZY", "hidden=yes"
    )
    page = ada.reads()
    assert not re.search("XYZZY|Cedar|Debt", page)
    refused = [ada.edit(**{name: ""}) for name in ("background", "motivation", "field.Debt")]
    refused.append(ada.edit(**{"field.Nothing": ""}))
    assert len({(each.status_code, each.text) for each in refused}) == 1
    hidden = shared.campaign.crew().carried[0].id
    assert ada.do("stow-item", id=hidden).text == ada.do("stow-item", id=10**6).text
    (mark,) = set(re.findall(r'name="note" value="(\w+)"', page))
    assert ada.do("delete-note", note=mark).is_success
    assert ada.edit(calling="Cook", **{"field.Hat": "blue"}).is_success
    sheet = stored(shared)
    assert [note.text for note in sheet.notes] == ["XYZZY note", "Born on Cedar"]
    assert (sheet.background, sheet.motivation) == ("XYZZY spy", "Find Cedar")
    assert (sheet.fields, sheet.weapons) == ({"Debt": "XYZZY", "Hat": "blue"}, ("XYZZY",))


def test_typed_text_does_not_tell_a_hidden_name_from_an_invented_one(shared):
    ada = shared.ada
    for name in ("Cedar", "Cider"):
        words = f"To {name} and [[{name}]]"
        ada.do("notebook", text=words)
        ada.do("note", text=words)
        ada.do("add-item", name=f"Map of {name}")
        ada.edit(background=words)
        page = ada.reads("sheet", "notebook")
        assert "distant" not in page and f"Map of {name}" in page and page.count(words) >= 6
    cedar = document("show", shared.file, "Cedar")["id"]
    ada.do("notebook", text=references.reference(f"place.{cedar}", "forged"))
    assert "distant" not in ada.reads("notebook")
    ada.do("notebook", text="To [[Birch]]")
    command("set", shared.file, "place", "Birch", "name=Beech")
    assert "To Beech" in ada.reads("notebook")


def test_a_question_its_options_and_its_refusals_name_no_secret(shared):
    command("add", shared.file, "thread", "Salt", "destination=Birch")
    command("set", shared.file, "step", "travel", "mode=ask")
    shared.campaign.turn()
    (way,) = (o.key for o in shared.campaign.status().waiting.options if "Birch" in o.label)
    assert "Make for Birch" in shared.ada.reads("place")
    command("hide", shared.file, "place", "Birch")
    assert "Make for" not in shared.ada.reads("place")
    assert shared.ada.do("propose", option=way).status_code == 422
    shared.campaign.play(stop=True)

    command("add", shared.file, "person", "Xyzzy", "hidden=yes")
    command(
        "set",
        shared.file,
        "item",
        f"#{shared.campaign.crew().carried[0].id}",
        "name=Plugh",
        "hidden=yes",
    )
    shared.campaign.duel("Ada", "Xyzzy")
    for faces in ("6", "6 6", "1"):
        texts = shared.ada.reads("place") + shared.ada.do("throw", faces="999").text
        assert "Your throw" in texts and not re.search("Xyzzy|Plugh", texts)
        assert shared.ada.do("throw", faces=faces).is_success


def test_the_referees_own_questions_are_not_shown(shared):
    command("add", shared.file, "step", "Xyzzy stirs", "mode=ask")
    shared.campaign.turn()
    while "Xyzzy" not in (waiting := shared.campaign.status().waiting).label + waiting.detail:
        shared.campaign.play()
    assert "Xyzzy" not in shared.ada.reads("place")
    assert shared.ada.do("propose", option=waiting.options[0].key).status_code == 422


def test_a_refusal_from_the_rules_is_not_passed_on(shared, tmp_path, monkeypatch):
    again = '{ roll = "1-999", result = "Again", effects = ["roll own.xyzzy"] }'
    rows = f'[{again}, {{ roll = "1000", result = "Enough" }}]'
    (tmp_path / "pack.toml").write_text(f'[tables."own.xyzzy"]\ndice = "d1000"\nrows = {rows}\n')
    command("rules", shared.file, "import", tmp_path / "pack.toml")
    shared.campaign.play(settle="A fall", effect=["Ada: injury", "roll own.xyzzy"])
    monkeypatch.setattr(limits, "TABLE_ROLLS", 20)
    while (answer := shared.ada.do("roll")).is_success:
        pass
    assert answer.text == "That could not be done from here. Ask the referee to do it."


def test_a_seats_limits_of_size(shared, monkeypatch):
    ada, address = shared.ada, f"{shared.ada.link}do/notebook"
    assert ada.do("notebook", text="😀" * 2000).is_success
    assert "2,000 characters" in ada.do("notebook", text="x" * 2001).text
    assert ada.do("notebook", text="x" * 33_000).status_code == 413
    assert ada.client.post(address, content=(b"x" * 1024 for _ in range(33))).status_code == 413
    assert ada.client.post(address, files={"text": ("a.txt", b"x")}).status_code == 400
    assert "200 legs" in ada.do("propose-route", path="1,1 1,2 " * 101).text
    monkeypatch.setattr(limits, "NOTEBOOK_ENTRIES", 1)
    monkeypatch.setattr(limits, "SEAT_SHEET_LINES", 1)
    assert ada.do("note", text="One").is_success
    for action in ("notebook", "note", "add-item"):
        assert "cannot add" in ada.do(action, text="More", name="More").text


def test_a_seat_sends_sixty_changes_a_minute_and_slows_no_other(shared, monkeypatch):
    address = f"{shared.ada.link}do/nothing"
    assert [shared.ada.client.post(address).status_code for _ in range(61)] == [404] * 60 + [429]
    assert shared.ada.do("notebook", text="Me").status_code == 429
    assert shared.bo.do("notebook", text="Me").is_success
    later = seats.monotonic() + 61
    monkeypatch.setattr(seats, "monotonic", lambda: later)
    assert shared.ada.do("notebook", text="Me").is_success


def test_another_site_cannot_use_a_seat(shared):
    address, client = f"{shared.ada.link}do/notebook", shared.ada.client
    assert client.post(address, headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
    assert client.post(address, headers={"Host": "evil.example"}).status_code == 400


def test_a_revoked_or_replaced_link_is_dead_and_undo_does_not_revive_it(shared):
    shared.ada.do("notebook", text="Bye")
    shared.referee.post("share/seat", wish="revoke", id=shared.ids["Ada"])
    shared.referee.post("share/seat", wish="give", id=shared.ids["Bo"])
    shared.referee.do("undo")
    for phone in (shared.ada, shared.bo):
        assert (phone.get().status_code, phone.do("roll").status_code) == (404, 404)
    (link,) = re.findall('class="seat-link" href="([^"]+)', shared.referee.get("share").text)
    assert Phone(shared.bo.client, link).edit(speed="1").is_success
    assert "has no seat" in refusal("seats", shared.file, "--revoke", "Ada")


def test_the_seat_of_a_deleted_member_can_only_watch(shared):
    command("remove", shared.file, "member", "Bo")
    assert "no longer in the crew" in shared.bo.reads("sheet")
    assert "no longer in the crew" in shared.bo.do("notebook", text="Boo").text
    command("undo", shared.file)
    assert shared.bo.do("notebook", text="Boo").is_success


def test_seats_end_with_sharing_unless_they_are_kept(small_crew):
    with sharing(small_crew, "Ada") as first:
        pass
    with sharing(small_crew) as second:
        assert second.campaign.seats().seats == []
        link = second.plain.link.replace(token_of(second.plain.link), token_of(first.ada.link))
        assert second.plain.client.get(link).status_code == 404


def test_a_kept_seat_survives_a_restart_and_its_token_is_only_in_a_private_file(
    small_crew, tmp_path, monkeypatch
):
    state = tmp_path / "state"
    monkeypatch.setenv("FARLANE_STATE", str(state))
    with sharing(small_crew, "Ada") as before:
        before.referee.post("share/seat", wish="keep", kept="yes")
        before.ada.do("notebook", text="See you next week")
    with serving(small_crew, "--share", "--share-host", "127.0.0.1", state=state) as (_, plain):
        assert plain == before.plain.link
        with httpx.Client(timeout=30) as client:
            assert Phone(client, before.ada.link).edit(speed="1").is_success
    assert document("seats", small_crew) == {
        "shared": False,
        "kept": True,
        "seats": [{"member": "Ada", "link": before.ada.link}],
    }
    command("backups", small_crew, "--make")
    command("export", small_crew, "--format", "json", "-o", tmp_path / "all.json")
    token = token_of(before.ada.link).encode()
    (holder,) = (f for f in tmp_path.rglob("*") if f.is_file() and token in f.read_bytes())
    assert holder.parent == state
    assert sys.platform == "win32" or stat.S_IMODE(holder.stat().st_mode) == 0o600
    copy = farlane.new(tmp_path / "copy.farlane", from_=tmp_path / "all.json")
    assert copy.seats().seats == []


def test_with_nowhere_to_keep_seats_the_plain_link_still_works(small_crew, monkeypatch):
    monkeypatch.setenv("FARLANE_STATE", str(small_crew / "not a folder"))
    with sharing(small_crew) as shared:
        assert shared.plain.get().is_success
        with pytest.raises(farlane.Refusal, match="FARLANE_STATE"):
            shared.campaign.seats(give="Ada")


def test_a_seat_acts_on_a_campaign_in_the_first_format(saved):
    file = saved.campaign("job-find")
    name = farlane.open(file).crew().members[0].name
    with sharing(file, name) as shared:
        assert getattr(shared, name.lower()).edit(calling="Cook").is_success
        assert stored(shared, name).calling == "Cook"
