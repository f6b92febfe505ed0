from threading import Event

import pytest

from farlane.campaign import create
from farlane.odds.studies import STUDIES
from farlane.rulebook.book import SECTIONS
from farlane.web.play import PANELS
from support.campaigns import records_in
from support.commands import document, farlane
from support.pages import ROOT, Pages

MARKUP = '<script>"Maw" & Co'


def every_page(pages):
    yield from (pages.get(tab=tab, revise="yes") for tab in PANELS)
    yield from (pages.get("as-players/", tab=tab) for tab in ("place", "ship", "crew", "standing"))
    yield from (pages.get("rules", part=part) for part in ("tables", "triggers", "pack"))
    yield from (pages.get("rules", section=section) for section in SECTIONS)
    yield from (
        pages.get("rules", part="tables", table=name) for name in ("town.event", "ship.type")
    )
    yield pages.get("rules", part="triggers", edit="distress")
    yield from (pages.get("odds", study=study) for study in STUDIES)
    yield from (pages.get(page, edits="yes") for page in ("journal", "share", "window", "backups"))
    yield pages.get("tonight")
    yield from (pages.get(page) for page in ("/", "/new"))


@pytest.mark.parametrize("campaign", ["sector", "network"])
def test_every_page_shows_and_users_text_stays_text(campaign, request):
    file = request.getfixturevalue(campaign)
    here = document("status", file)["place"]
    farlane("note", file, here, MARKUP)
    for thing in (["place", here], ["ship"], ["chart"]):
        farlane("set", file, *thing, f"name={MARKUP}", f"field.{MARKUP}={MARKUP}")
    for kind in (
        "member",
        "item",
        "rival",
        "rumour",
        "faction",
        "thread",
        "news",
        "component",
        "step",
    ):
        farlane("add", file, kind, MARKUP)
    farlane("earn", file, 1, MARKUP)
    farlane("write", file, MARKUP)
    farlane("duel", file, MARKUP)
    for page in every_page(Pages(file)):
        assert page.status_code == 200, (page.url, page.text[-900:])
        assert "<script>" not in page.text, page.url


@pytest.mark.parametrize("study", list(STUDIES))
def test_each_study_of_the_lab_works_with_what_it_starts_with(sector, study):
    terms = STUDIES[study].terms
    form = {f"f.{t.name}": t.example or ("" if t.shape == "switch" else t.default) for t in terms}
    response = Pages(sector).post("odds/work-out", study=study, **form)
    assert response.is_success, response.text
    assert "<svg" in response.json()["preview"]


@pytest.mark.parametrize(
    ("action", "form", "cause"),
    [
        ("wait", {"days": "soon"}, "whole number"),
        ("fly", {"path": "1,1 8,8"}, "No transit goes from Alder to Far"),
        ("fly", {"path": "1,2 1,3"}, "The ship is at Alder"),
        ("fly", {"path": "1,1 1,2", "drive": "warp"}, "drive"),
        ("edit", {"kind": "member", "id": 999_999}, "not in the campaign"),
        ("edit", {"kind": "rules", "id": 0}, "not something that can be edited"),
        ("throw", {"faces": "3"}, "Nothing is waiting"),
        ("ship-fight", {"hulls": "", "intent": "destroy"}, "enem"),
        ("rules", {"f.transit.reach": "0"}, "transit.reach"),
        ("wait", {"days": 1, "revision": 0}, "changed elsewhere"),
    ],
)
def test_a_bad_form_is_refused_in_words_and_changes_nothing(sector, action, form, cause):
    before = records_in(sector)
    response = Pages(sector).do(action, **form)
    assert response.status_code in (409, 422)
    assert cause in response.text
    assert records_in(sector) == before


def test_playing_a_duel_to_its_end_stops_at_the_fight_that_it_interrupted(network):
    farlane("fight", network, "--enemy", 25)
    before = document("status", network)
    farlane("duel", network, "Red Jo: combat 1", "Blue Jo: combat 1")
    Pages(network).do("play-fight")
    after = document("status", network)
    assert before["fight"]
    assert (after["duel"], after["fight"], after["ship"]) == (None, before["fight"], before["ship"])


def test_a_route_warns_of_a_hidden_stop_and_can_keep_out_of_it(sector):
    farlane("hide", sector, "place", "Birch")
    assert "Reveals Birch" in Pages(sector).get(at="1,3").text
    assert "Reveals Birch" not in Pages(sector).get(at="1,3", no_hidden="yes").text


def test_renaming_a_main_world_renames_the_system_that_shares_its_name(sector):
    main = document("show", sector, "Birch")["main_orbit"]
    farlane("system", sector, "Birch", "--orbit", main, "name=Gloaming")
    assert document("show", sector, "0102")["name"] == "Gloaming"


def test_a_file_that_is_no_picture_or_too_large_is_refused(network):
    pages = Pages(network)
    assert "picture" in pages.do("backdrop", {"picture": ("a.png", b"<svg/>")}).text
    assert "20 MB" in pages.do("backdrop", {"picture": ("a.png", bytes(21 * 2**20))}).text


def test_a_large_chart_shows_progress_and_is_cancelled_with_nothing_written(network, monkeypatch):
    started, create_campaign = Event(), create.create_campaign

    def watched(path, recipe, progress):
        create_campaign(path, recipe, lambda *share: (progress(*share), started.set()))

    monkeypatch.setattr(create, "create_campaign", watched)
    client = Pages(network).client
    job = client.post(f"{ROOT}create", data={"way": "void", "size-void": "200x200"}).json()["job"]
    assert started.wait(60)
    response = client.post(job)
    while response.is_success:
        assert 0 <= response.json()["share"] < 1
        response = client.get(job)
    assert "Cancelled" in response.text
    assert list(network.parent.iterdir()) == [network]


def test_a_campaigns_name_never_steers_its_path(network):
    pages = Pages(network)
    for name in ("../x", "CON", "network"):
        assert pages.post("/create", way="blank", kind="jump", name=name).is_success
    assert {path.stem for path in network.parent.iterdir()} == {"x", "CON_", "network", "network 2"}
