import re
from io import BytesIO
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from PIL import Image

from farlane.errors import Refusal
from farlane.publish.report.render import play_report
from support.commands import document, farlane

forms = pytest.mark.parametrize("form", ["html", "markdown"])


@pytest.fixture
def read(exported):
    """The report as a browser has it. Markdown goes through a reader that allows raw HTML."""

    def page(file, **wishes):
        text = next(
            iter(exported(play_report, file, players=True, **wishes).files.values())
        ).decode()
        html = (
            MarkdownIt().enable("table").render(text) if wishes.get("form") == "markdown" else text
        )
        return BeautifulSoup(html, "html.parser")

    return page


def words_of(page):
    return " ".join(page.get_text().split())


def play_turn(file, to=None):
    farlane("turn", file)
    if to:
        farlane("travel", file, to)
    if document("status", file)["waiting"]:
        farlane("play", file, "--auto")


@forms
def test_a_report_tells_the_roster_the_route_and_the_trip(read, network, form):
    for thread in document("threads", network):  # or a scene on the way would divide the trip
        farlane("remove", network, "thread", thread["title"])
    play_turn(network, "Dusk")
    words = words_of(read(network, form=form))
    assert all(member["name"] in words for member in document("crew", network)["members"])
    assert "Haven → Brine → Cinder → Dusk" in words
    assert re.search(r"reaches Brine on day \d+, Cinder on day \d+ and Dusk", words)


@forms
def test_only_the_chosen_turns_are_told_and_mapped(read, network, form):
    for prose, to in (("Aardvark", "Brine"), ("Bandicoot", "Cinder"), ("Capybara", "Dusk")):
        play_turn(network, to)
        farlane("write", network, prose)
    words = words_of(read(network, form=form, turns=(2, 2)))
    assert "Bandicoot" in words
    assert "Brine → Cinder" in words
    assert not any(other in words for other in ("Aardvark", "Capybara", "Haven →", "→ Dusk"))


def test_turns_that_were_never_played_are_refused(read, network):
    with pytest.raises(Refusal, match=r"nothing in the turns chosen\. Choose from 0 to 0"):
        read(network, turns=(4, 6))


@forms
def test_the_dice_are_there_only_if_wished_and_the_bookkeeping_never(read, network, form):
    for _ in range(3):
        play_turn(network)
    farlane("fight", network, "--enemy", 10, "--auto")
    farlane("deck", network, "2 boarders", "--auto")
    with_dice, without = (words_of(read(network, form=form, dice=d)) for d in (True, False))
    assert re.search(r"against \d+\+", with_dice)
    assert not re.search(r"against \d+\+|\b\d*d\d+\b", without)
    noise = (
        "ends on day",
        "in hand)",
        "Travel or stay?",
        "On offer",
        "how is it settled",
        "Roll for",
    )
    assert [words for words in noise if words in with_dice + without] == []
    assert "Upkeep −" in with_dice
    assert "Upkeep" not in without


def test_a_decision_is_told_without_its_question(read, network):
    for _ in range(3):
        play_turn(network)
    page = read(network, dice=False)
    assert page.select(".choice")
    assert not any(": " in choice.text for choice in page.select(".choice"))


def test_answers_stay_under_the_heading_of_what_they_carry_on(read, network):
    farlane("fight", network, "--enemy", 10)
    farlane("play", network, "--auto")
    assert [title.text for title in read(network).select(".turn h3")] == ["A fight with 1 ship"]


@forms
def test_secret_prose_stays_out(read, network, form):
    farlane("write", network, "Zyzzyva", "--secret")
    assert "Zyzzyva" not in str(read(network, form=form))


@forms
def test_awkward_names_and_tags_in_prose_stay_text(read, network, awkward, form):
    name = " ".join(awkward)
    farlane("set", network, "chart", f"name={name}")
    farlane("set", network, "ship", f"name={name}")
    farlane(
        "set", network, "member", document("crew", network)["members"][0]["name"], f"name={name}"
    )
    farlane("write", network, "**Loud** <blink>tag</blink> `<kbd>`\n\n```\nnever closed")
    farlane("travel", network, "Brine")
    page = read(network, form=form)
    assert page.h1.text == name
    assert name in (page.td if form == "markdown" else page.select_one(".members h3")).text
    assert f"{name} sets out from Haven" in words_of(page)
    assert "Loud <blink>tag</blink> <kbd>" in words_of(page)
    assert "From Haven to Brine" in [title.text for title in page("h3")]


def photograph(folder):
    exif = Image.Exif()
    exif[0x010F] = "Zyzzyva phone"
    Image.new("RGB", (3600, 2400), "teal").save(folder / "table.jpg", exif=exif)
    return folder / "table.jpg"


def test_the_page_needs_no_other_file(read, network, tmp_path):
    farlane("write", network, "![x](https://example.org/x.png)", "--picture", photograph(tmp_path))
    page = read(network)
    (picture,) = page.select("[src]")
    assert picture["src"].startswith("data:image/jpeg;base64,")
    assert page.svg
    assert not page.select("link, script")


def test_markdown_has_its_pictures_in_one_folder_beside_it(exported, read, network, tmp_path):
    farlane("set", network, "chart", "name=../Far (and) away")
    farlane("write", network, "Us.", "--picture", photograph(tmp_path))
    files = exported(play_report, network, players=True, form="markdown").files
    text, route, photo = files
    assert text.endswith(".md")
    assert [unquote(image["src"]) for image in read(network, form="markdown")("img")] == [
        route,
        photo,
    ]
    assert all(re.fullmatch(r"[^./\\][^/\\]*/[\w-]+\.\w+", name) for name in (route, photo))
    assert Image.open(BytesIO(files[route])).format == "PNG"
    assert Image.open(BytesIO(files[photo])).size == (1800, 1200)
    assert b"Zyzzyva" not in files[photo]


@forms
def test_moving_in_is_no_part_of_the_story(read, network, form):
    farlane("set", network, "clock", "turn=7", "day=50")
    farlane("set", network, "ledger", "credits=18")
    farlane("write", network, "How we met.")
    farlane("pay", network, 1, "A round of drinks")
    play_turn(network)
    play_turn(network)
    words = words_of(read(network, form=form))
    assert "Turns 8–9 · days 50–" in words
    assert "How we met." in words and "Opening balance +18" in words
    assert not re.search("Savings|Set at the table|Turn 7", words)


def test_the_crews_debt_and_the_ships_are_told_apart(read, network):
    farlane("set", network, "ledger", "ship-debt=20")
    play_turn(network)
    farlane("borrow", network, 3, "A loan")
    words = words_of(read(network))
    assert "A loan +3 (crew’s debt +3)" in words
    assert "Instalment on the ship −1 (ship’s debt −1)" in words


def test_without_dice_a_fight_takes_a_few_sentences(read, network):
    farlane("deck", network, "4 boarders", "--auto")
    farlane("fight", network, "--enemy", 40, "--auto")
    long, short = (
        " ".join(words_of(p) for p in read(network, dice=dice).select(".passage p"))
        for dice in (True, False)
    )
    assert not re.search(r"parry dice|unless it is parried|Stamina \d+ of|now hit on", short)
    assert re.search(r"In \d+ rounds of fighting", short)
    assert len(short) < len(long) * 0.6


def test_a_decision_is_a_sentence(read, network):
    for _ in range(3):
        play_turn(network)
    choices = [choice.text for choice in read(network).select(".choice")]
    assert choices
    assert all(re.fullmatch(r"You [a-z].*\.", choice) for choice in choices)


@forms
def test_who_fell_is_kept_for_the_end(read, network, form):
    name = document("crew", network)["members"][0]["name"]
    farlane("write", network, "Aardvark")
    farlane("set", network, "member", name, "dead=yes")
    opening, ending = words_of(read(network, form=form)).split("Aardvark")
    assert name in opening
    assert not re.search(r"\bdead\b|fallen", opening)
    assert re.search(f"The fallen:? {name}", ending)


def test_a_member_is_named_in_full_once_in_a_chapter(read, network):
    first, second = (member["name"] for member in document("crew", network)["members"][:2])
    farlane("set", network, "member", first, "name=Ysolde Quarrie")
    farlane("duel", network, "Ysolde Quarrie", second, "--auto")
    story = " ".join(words_of(p) for p in read(network).select(".passage p:not(.scene)"))
    assert story.count("Ysolde Quarrie") == 1
    assert story.count("Ysolde") > 1


@pytest.mark.parametrize("interruption", [("stash", "", "buy", "Knife"), ("wait", "", 1)])
def test_what_is_resumed_is_no_new_episode(read, network, interruption):
    farlane("fight", network, "--enemy", 10)
    farlane(*(word or network for word in interruption))
    farlane("play", network, "--auto")
    page = read(network)
    assert [title.text for title in page.select(".turn h3")] == ["A fight with 1 ship"]
    assert "(continued)" not in words_of(page)


def test_two_reports_in_one_folder_keep_their_own_pictures(network, tmp_path):
    for name in ("one", "two"):
        play_turn(network)
        farlane("export", network, "--format", "report", "-o", tmp_path / f"{name}.md")
    for name in ("one", "two"):
        assert f"({name}/route.png)" in (tmp_path / f"{name}.md").read_text(encoding="utf-8")
        assert (tmp_path / name / "route.png").is_file()


def test_bbcode_has_the_story_in_plain_tags_and_users_text_stays_text(network, tmp_path):
    farlane("set", network, "ship", "name=[b]Loud[/b] *Heron*")
    prose = "We **ran**, to [the docks](https://example.org/a]b).\n\n- one\n- [url=x]two"
    farlane("write", network, prose, "--picture", photograph(tmp_path))
    farlane("export", network, "--format", "report", "-o", tmp_path / "post.txt")
    text = (tmp_path / "post.txt").read_text(encoding="utf-8")
    assert "We [b]ran[/b], to [url=https://example.org/a%5Db]the docks[/url]." in text
    assert "[list]\n[*]one\n[*][\u2060url=x]two\n[/list]" in text
    assert "[\u2060b]Loud[\u2060/b] *Heron*" in text
    assert "attach picture-1.jpeg here" in text
    assert (tmp_path / "post" / "picture-1.jpeg").exists()
    opened, closed = (sorted(re.findall(rf"\[{end}([a-z]+)[\]=]", text)) for end in ("", "/"))
    assert opened == closed
    assert set(opened) <= {"b", "i", "u", "quote", "list", "url"}


def test_a_writers_heading_stands_below_the_chapters_in_markdown(read, network):
    farlane("write", network, "# The long night\n\n```\n# not a heading\n```")
    page = read(network, form="markdown")
    assert [len(page("h1")), page.h4.text, page.code.text] == [
        1,
        "The long night",
        "# not a heading\n",
    ]
