"""What a player does from a seat, over loopback."""

import re

import pytest

import farlane
from farlane.web import player_pages
from farlane.web.forms import spots_text
from support import released
from support.campaigns import game_in
from support.commands import document
from support.commands import farlane as command
from support.seats import as_read, sharing


def member(shared, name):
    return next(each for each in shared.campaign.crew().members if each.name == name)


def asked(shared):
    return shared.campaign.status().waiting


def referee_reads(shared, address="", **query):
    return as_read(shared.referee.get(address, **query).text)


def a_skill_throw(shared, **how):
    """Ada has the best Savvy, and the table throws nothing by hand."""
    return shared.campaign.haggle(**how)


def test_a_seated_members_throw_waits_for_their_own_dice(shared):
    assert a_skill_throw(shared).waiting.label == "Haggle: Ada"
    assert "Your throw" in shared.ada.reads("notebook")
    assert "Waiting for Ada." in shared.bo.reads("place")
    assert "Waiting for Ada’s player" in referee_reads(shared)
    assert "No throw of yours" in shared.bo.do("throw", faces="6").text
    assert "from 2 to 12" in shared.ada.do("throw", faces="13").text
    assert shared.ada.do("throw", faces="6 5").is_success
    entry = shared.campaign.log()[-1]
    roll = entry.lines[0].roll
    assert (entry.facts.by, roll.faces, roll.total, roll.how) == ("Ada", (6, 5), 13, "thrown")
    assert "By Ada’s player" in shared.plain.reads("journal")
    assert "By Ada’s player" in command("log", shared.file)


def test_a_throw_that_changes_hands_goes_to_that_members_seat(shared):
    a_skill_throw(shared)
    assert shared.referee.do("thrower", id=shared.ids["Bo"]).is_success
    assert "No throw of yours" in shared.ada.do("throw", faces="6 5").text
    assert shared.bo.do("throw", faces="6 5").is_success


def test_a_player_edits_and_throws_a_skill_of_the_campaigns_own(shared):
    shared.campaign.add("skill", "Stealth")
    assert "f.skill.Stealth" in shared.bo.reads("sheet")
    assert shared.bo.edit(**{"skill.Stealth": "2"}).is_success
    assert not shared.bo.edit(**{"skill.Flying": "2"}).is_success
    assert "Stealth +2" in shared.plain.reads("crew")
    assert shared.bo.do("throw-score", score="Stealth", id=shared.ids["Ada"]).is_success
    assert (asked(shared).label, asked(shared).dice) == ("Stealth throw: Bo", "2d6+2")
    assert "is waiting" in shared.ada.do("throw-score", score="savvy").text


def test_the_referee_undoes_a_players_throw_and_answers_for_them(shared):
    a_skill_throw(shared)
    shared.ada.do("roll")
    assert "by Ada’s player" in shared.referee.do("undo").json()["message"]
    assert "Your throw" in shared.ada.reads("place")
    shared.referee.do("throw", faces="1 1")
    assert (shared.campaign.log()[-1].facts.by, asked(shared)) == ("", None)


def test_nothing_waits_under_auto_or_without_a_seat_or_once_sharing_stops(shared):
    assert a_skill_throw(shared, auto=True).waiting is None
    shared.campaign.undo()
    shared.campaign.seats(revoke="Ada")
    assert a_skill_throw(shared).waiting is None
    shared.campaign.undo()
    shared.campaign.seats(give="Ada", keep=True)
    shared.referee.post("share/switch", wish="stop")
    assert a_skill_throw(shared).waiting is None


def test_an_edit_does_not_throw_the_dice_of_a_seat_that_has_gone(shared):
    a_skill_throw(shared)
    shared.campaign.seats(revoke="Ada")
    command("note", shared.file, "Alder", "Rain")
    assert asked(shared).label == "Haggle: Ada"


def test_the_engineers_throw_is_the_engineers(shared):
    command("move", shared.file, "Dogwood")
    shared.referee.do("by-hand", whose="ship")
    shared.campaign.travel("Elm")
    assert "Your throw" not in shared.bo.reads("place")
    shared.referee.do("choose", option=asked(shared).options[0].key)
    assert asked(shared).label == "Engineer's throw"
    assert [each.do("roll").is_success for each in (shared.ada, shared.bo)] == [False, True]


def test_an_injury_is_thrown_by_the_injured_who_is_not_shown_the_table(shared):
    waiting = shared.campaign.play(settle="A fall", effect="Bo: injury").waiting
    page = shared.bo.reads("place")
    assert "Your throw" in page and waiting.options
    assert not [option for option in waiting.options if option.label in page]
    assert "No decision of yours" in shared.bo.do("choose", option=waiting.options[-1].key).text


def test_a_gunner_aims_and_fires_their_own_gun(shared):
    shared.campaign.fight(60)
    theirs = set()
    while "fight.shot" not in theirs:
        waiting = asked(shared)
        assert 'class="question yours"' not in shared.ada.reads("notebook")
        if 'class="question yours"' in shared.bo.reads("notebook"):
            theirs.add(waiting.key)
            option = waiting.options[0].key
            answer = shared.bo.do("roll") if waiting.dice else shared.bo.do("choose", option=option)
            assert answer.is_success
        else:
            shared.campaign.play()
    assert theirs == {"fight.turret", "fight.shot"}


def test_play_to_the_end_does_not_wait_for_the_players(shared):
    shared.campaign.duel("Ada", "Bo")
    assert shared.referee.do("play-fight").is_success
    assert asked(shared) is None


def test_an_option_is_proposed_and_taken_with_one_click(shared):
    shared.campaign.fight(25)
    while asked(shared).key != "fight.orders":
        shared.campaign.play()
    assert "not on offer" in shared.ada.do("propose", option="explode").text
    assert "No decision of yours" in shared.ada.do("choose", option="surrender").text
    seen = shared.referee.get("revision").text
    shared.ada.do("propose", option="flee")
    shared.ada.do("propose", option="surrender")
    assert asked(shared).key == "fight.orders"
    assert "Proposed for Ada" in shared.bo.reads("place")
    (proposal,) = re.findall(r'class="proposal">.*?</div>', referee_reads(shared), re.DOTALL)
    assert "Ada’s player proposes" in proposal and 'value="surrender"' in proposal
    assert shared.referee.do("choose", option="surrender", revision=seen).is_success
    assert "proposes" not in referee_reads(shared)


def test_a_proposal_stands_when_it_is_the_first_action_on_a_released_campaign(tmp_path):
    file = tmp_path / "old.farlane"
    file.write_bytes(released.read("trip-regroup.farlane"))
    name = farlane.open(file).crew().members[0].name
    with sharing(file, name) as shared:
        assert getattr(shared, name.lower()).do("propose", option="stop").is_success
        assert f"{name}’s player proposes" in referee_reads(shared)


def take_the_proposal(shared):
    proposal = re.search(r'class="proposal">.*?</form>', referee_reads(shared), re.DOTALL)[0]
    form = dict(re.findall(r'name="(\w+)" value="([^"]*)"', proposal))
    return shared.referee.do(re.search('action="do/([a-z]+)', proposal)[1], **form)


def test_a_route_is_proposed_and_taken_with_one_click(shared):
    assert "No transit goes" in shared.bo.do("propose-route", path="1,1 8,8").text
    assert "Propose" in shared.bo.reads("place", at="1,2")
    assert "Propose" not in shared.plain.reads("place", at="1,2")
    shared.bo.do("propose-route", path="1,1 1,3")
    assert "It reveals Cedar" in referee_reads(shared)
    assert "Cedar" not in shared.bo.reads("place")
    shared.bo.do("propose-route", path="1,1 1,2")
    assert "You have proposed going to Birch" in shared.bo.reads("place")
    assert shared.campaign.status().place == "Alder"
    assert take_the_proposal(shared).is_success
    assert shared.campaign.status().place == "Birch"
    assert "proposes" not in referee_reads(shared)


@pytest.mark.parametrize("edit", [("set", "Birch", "at=0707"), ("remove", "Birch")])
def test_a_proposed_route_lapses_when_its_destination_goes(shared, edit):
    shared.bo.do("propose-route", path="1,1 1,2")
    command(edit[0], shared.file, "place", *edit[1:])
    assert "proposes" not in referee_reads(shared)
    command("undo", shared.file)
    assert "A route to Birch" in referee_reads(shared)


def test_a_proposed_route_follows_a_place_that_is_moved_on_a_network(tmp_path):
    campaign = farlane.new(tmp_path / "net.farlane", chart="jump", size="6x6", seed=2)
    with game_in(campaign.path) as game:
        here = game.position.spot
        goal = game.place_at(game.routes_at(here)[0].other_end(here))
    with sharing(campaign.path, name := campaign.crew().members[0].name) as shared:
        getattr(shared, name.lower()).do("propose-route", path=spots_text([here, goal.spot]))
        command("set", shared.file, "place", goal.name, f"at={goal.spot.x + 3},{goal.spot.y}")
        assert f"A route to {goal.name}" in referee_reads(shared)
        assert take_the_proposal(shared).is_success


@pytest.mark.parametrize("chart", ["jump", "aether"])
def test_routes_are_proposed_on_the_other_charts(tmp_path, chart):
    campaign = farlane.new(tmp_path / "other.farlane", chart=chart, size="6x6", seed=2)
    with sharing(campaign.path, name := campaign.crew().members[0].name) as shared:
        phone = getattr(shared, name.lower())
        spots = re.findall(r'data-spot="([^"]+)"', phone.get("window", view="0 0 1e3 1e3 1").text)
        pages = (phone.reads("place", at=at) for at in ["3,3", "4,4", *spots])
        path = next(p for page in pages for p in re.findall('name="path" value="([^"]+)', page))
        assert phone.do("propose-route", path=path).is_success
        assert take_the_proposal(shared).is_success
        assert re.match("Trip|Voyage", campaign.log()[-1].title)


def test_a_player_edits_their_sheet_their_gear_and_their_notes(shared):
    ada = shared.ada
    assert ada.edit(calling="Duellist", speed="5", experience="20").is_success
    assert ada.do("advance", score="luck").is_success
    assert "runs from 0 to 12" in ada.edit(speed="99").text
    ada.do("add-item", name="Lamp")
    ada.do("note", text="Owes Bo a drink")
    mark = re.search(r'name="note" value="(\w+)"', ada.reads("sheet"))[1]
    ada.do("note", note=mark, text="Owes Bo two")
    assert "changed or removed" in ada.do("delete-note", note=mark).text
    sheet = member(shared, "Ada")
    assert (sheet.calling, sheet.speed, sheet.luck, sheet.gear) == ("Duellist", 5, 1, ("Lamp",))
    assert [note.text for note in sheet.notes] == ["Owes Bo two"]
    lamp = shared.campaign.crew().carried[-1].id
    ada.do("count-item", id=lamp, quantity="3")
    ada.do("stow-item", id=lamp)
    assert "Lamp ×3" in command("crew", shared.file) and member(shared, "Ada").gear == ()
    assert "Ada’s player: Edit Ada" in referee_reads(shared, "share")


def test_the_notebook_is_shared_and_undo_sets_its_writing_aside(shared):
    shared.ada.do("notebook", text="<b>Town</b> has *wells*")
    shared.bo.do("notebook", text="And wolves")
    page = shared.plain.get(tab="notebook").text
    assert "&lt;b&gt;Town&lt;/b&gt; has <em>wells</em>" in page and "Bo’s player" in page
    assert "And wolves" in referee_reads(shared, "share")
    shared.referee.do("undo")
    shared.campaign.earn(1, "Luck")
    assert [each["text"] for each in document("crew", shared.file)["notebook"]] == [
        "<b>Town</b> has *wells*"
    ]
    assert "And wolves" in command("set-aside", shared.file)


def test_people_who_edit_different_things_do_not_refuse_each_other(shared):
    a_skill_throw(shared)
    seen, ada = shared.referee.get("revision").text, {"kind": "member", "id": shared.ids["Ada"]}
    answers = [
        shared.ada.edit(seen, calling="Duellist"),
        shared.bo.edit(seen, calling="Tinker"),
        shared.referee.do("edit", revision=seen, **ada, **{"f.speed": "6"}),
        shared.ada.do("note", revision=seen, text="Mine"),
        shared.referee.do("note", revision=seen, text="Theirs", **ada),
        shared.bo.do("notebook", revision=seen, text="Hello"),
        shared.ada.do("throw", revision=seen, faces="7"),
        shared.bo.edit(seen, speed="2"),
    ]
    assert [each.status_code for each in answers] == [200] * 8
    sheet = member(shared, "Ada")
    assert (sheet.calling, sheet.speed, len(sheet.notes)) == ("Duellist", 6, 2)


def test_the_second_edit_of_one_field_is_refused_even_after_a_merged_one(shared):
    seen = shared.referee.get("revision").text
    shared.referee.do("edit", kind="member", id=shared.ids["Ada"], **{"f.speed": "6"})
    assert shared.ada.edit(seen, speed="5").status_code == 409
    seen = shared.ada.edit(seen, luck="1").json()["revision"]
    assert shared.ada.edit(seen, luck="2").is_success
    assert shared.ada.edit(seen, speed="5").status_code == 409
    assert member(shared, "Ada").speed == 6


def test_an_answer_to_a_question_that_has_moved_on_is_refused(shared):
    shared.campaign.duel("Ada", "Bo")
    seen = shared.referee.get("revision").text
    shared.referee.do("throw", faces="6")
    assert "Your throw" in shared.ada.reads("place")
    assert shared.ada.do("roll", revision=seen).status_code == 409
    seen = shared.referee.get("revision").text
    shared.ada.do("roll")
    for action in ("roll", "skip", "undo"):
        assert shared.referee.do(action, revision=seen).status_code == 409


@pytest.mark.parametrize(
    ("action", "form"),
    [
        ("roll", {}),
        ("notebook", {"text": "Once"}),
        ("note", {"text": "Once"}),
        ("add-item", {"name": "Lamp"}),
        ("advance", {"score": "speed"}),
    ],
)
def test_a_double_tap_acts_once(shared, action, form):
    shared.ada.edit(experience="50")
    shared.campaign.duel("Ada", "Bo")
    seen = shared.ada.get("revision").text
    assert [shared.ada.do(action, revision=seen, **form).status_code for _ in "12"] == [200, 409]


def test_a_page_that_is_being_drawn_gives_way_to_the_referee_and_is_drawn_again(
    shared, monkeypatch
):
    server, drawn = shared.server, []

    def draw(request):
        drawn.append(request)
        server.referee_requests = int(len(drawn) == 1)
        try:
            return player_pages._main_page(request)
        finally:
            server.referee_requests = 0

    monkeypatch.setitem(player_pages._PAGES, "", draw)
    assert "Alder" in shared.ada.reads("place") and len(drawn) == 2
    assert shared.ada.edit(speed="1").is_success


def test_the_television_has_the_open_chart_and_nothing_to_press(shared):
    page = shared.plain.get("tv").text
    assert 'id="viewer"' in page and "is at Alder" in page
    assert 'method="post"' not in page and 'id="feed"' not in page and "Cedar" not in page
