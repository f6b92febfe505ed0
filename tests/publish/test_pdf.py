import pytest
from PIL import Image

from farlane.campaign.file import open_campaign
from farlane.errors import Refusal
from farlane.publish.brief_sheets import Briefs
from farlane.publish.pdf.book import book
from farlane.publish.pdf.handout import handout
from farlane.world.factions import turns_of
from farlane.world.news import News
from farlane.world.people import Person
from support.campaigns import SECTOR
from support.commands import farlane

SCRIPTS = ["Łódź Świętokrzyska", "Žďár Přední", "Nguyễn Việt", "Αθήνα", "Київ", "თბილისი", "Երևան"]
both = pytest.mark.parametrize("write", [book, handout])


def network_of(folder, names):
    file = folder / "named.farlane"
    farlane("new", file, "--chart", "jump", "--blank", "--seed", 1)
    for at, name in enumerate(names):
        spot = f"{200 + at % 4 * 300},{200 + at // 4 * 300}"
        farlane("add", file, "place", "Somewhere", f"at={spot}")
        farlane("set", file, "place", spot, f"name={name}")
    return file


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_a_handout_is_one_page_of_the_paper_with_a_key_of_every_place(printed, sector, paper, size):
    made = printed(handout, sector, paper=paper)
    (page,) = made.pdf.pages
    assert (round(page.mediabox.width), round(page.mediabox.height)) == size
    assert all(f"{label} {name}" in made for name, label in SECTOR.items())
    assert "Amber zone" in made
    assert made.left_out == ("The chart is cut down to the part that has places.",)


def test_a_crowded_handout_stays_one_page_and_says_what_it_left_out(printed, tmp_path):
    farlane("new", tmp_path / "big.farlane", "--size", "22x22", "--seed", 1)
    made = printed(handout, tmp_path / "big.farlane")
    assert len(made.pages) == 1
    assert "nearest the ship, and leaves out" in made.left_out[0]


def test_a_books_outline_leads_to_its_chapters_and_entries(printed, sector):
    farlane("set", sector, "chart", "size=8x8")
    made = printed(book, sector)
    chapters = [item.title for item in made.pdf.outline if not isinstance(item, list)]
    assert chapters == [
        "Contents", "The chart", "Places", "The crew", "The ship", "Threads and people",
        "The ledger", "Index of places",
    ]  # fmt: skip
    entries = made.pdf.outline[
        [getattr(item, "title", "") for item in made.pdf.outline].index("Places") + 1
    ]
    assert [entry.title for entry in entries] == sorted(SECTOR)
    for entry in entries:
        page = made.pdf.get_destination_page_number(entry)
        assert f"{entry.title}{SECTOR[entry.title]}" in made.squeezed(made.pages[page])
        assert f"{entry.title}{SECTOR[entry.title]}{page + 1}" in made.squeezed(made.pages[-1])


def bookmarks(pdf, items=None, level=1):
    for item in pdf.outline if items is None else items:
        if isinstance(item, list):
            yield from bookmarks(pdf, item, level + 1)
        else:
            yield level, item.title, pdf.get_destination_page_number(item)


def links(pdf):
    """Each as the page that it is on, the page that it leads to, and how far up that page."""
    named = pdf.named_destinations
    for at, page in enumerate(pdf.pages):
        for link in page.annotations or ():
            to = link.get_object()["/Dest"]
            to = named[to].dest_array if isinstance(to, str) else to
            yield at, pdf.get_page_number(to[0].get_object()), round(to[3])


def tags(parent):
    """All that a screen reader is given below this tag."""
    children = parent.get("/K", [])
    for child in children if isinstance(children, list) else [children]:
        if isinstance(child := child.get_object(), dict) and "/S" in child:
            yield child
            yield from tags(child)


def test_a_book_set_in_parts_is_the_same_as_one_set_whole(printed, sector, monkeypatch):
    farlane("set", sector, "chart", "size=8x8")
    whole = printed(book, sector)
    for module in ("book_parts", "typesetter"):
        monkeypatch.setattr(f"farlane.publish.pdf.{module}.PART_WEIGHT", 22_000)
    joined = printed(book, sector)
    assert joined.pdf.metadata.producer == "Farlane" != whole.pdf.metadata.producer
    # Small capitals are read back in either case, and the dots of the contents may differ.
    letters = [
        [sorted(made.squeezed(page).lower().replace(".", "")) for page in made.pages]
        for made in (whole, joined)
    ]
    assert letters[0] == letters[1]
    assert list(bookmarks(joined.pdf)) == list(bookmarks(whole.pdf))
    assert set(links(joined.pdf)) == set(links(whole.pdf)) != set()
    assert joined.pdf.metadata.title == whole.pdf.metadata.title
    assert joined.pdf.root_object["/Lang"] == whole.pdf.root_object["/Lang"] == "en-GB"
    assert joined.pdf.pages[1].annotations[0]["/Contents"] == "“The chart” page 3"
    figures = [
        tag for tag in tags(whole.pdf.root_object["/StructTreeRoot"]) if tag["/S"] == "/Figure"
    ]
    assert figures and all(figure.get("/Alt") for figure in figures)


def test_an_entry_lists_marked_routes_and_those_to_neighbours(printed, sector):
    farlane("set", sector, "chart", "size=8x8")
    assert "Birch (1 hex), Dogwood (2 hexes)" in printed(book, sector)


def test_secrets_are_marked_for_the_referee_and_absent_for_the_players(printed, sector):
    farlane("set", sector, "chart", "size=8x8")
    farlane("note", sector, "Alder", "Zyzzyva", "--secret")
    farlane("note", sector, "Alder", "Quokka")
    farlane("set", sector, "place", "Far", "hidden=yes")
    referee, players = printed(book, sector), printed(book, sector, players=True)
    assert all(words in referee for words in ("Zyzzyva", "Quokka", "Hook.", "Far 0808"))
    assert "referee only" in " ".join(referee.pages).lower()
    assert "Quokka" in players
    assert not any(words in players for words in ("Zyzzyva", "Hook.", "Far 0808"))
    assert "referee" not in " ".join(players.pages).lower()


def test_what_is_withheld_of_a_thread_is_still_in_the_referees_book(printed, network):
    farlane("add", network, "thread", "Ice", "about=Zyzzyva", "reward=9", "penalty=4")
    for fact in ("about", "reward"):
        farlane("hide", network, "thread", "Ice", "--fact", fact)
    referee = printed(book, network)
    assert "About (secret): Zyzzyva" in referee
    assert "Pays (secret): 9 credits. Failure costs: 4 credits." in referee
    assert "Zyzzyva" not in printed(book, network, players=True)


def test_a_note_is_set_as_markdown_and_never_as_typst(printed, network):
    note = (
        "# Head\n**bold** `co de` [site](https://example.org)\n\n3. third\n\n"
        '| l | r |\n|-|-|\n| 1 | 2 |\n\n#panic("x") <i>\n\n' + "> " * 40 + "deep"
    )
    farlane("note", network, "Haven", note)
    made = printed(book, network)
    assert 'Head bold co de site 3. third l r 1 2 #panic("x") <i>' in made
    actions = [a.get_object().get("/A", {}) for p in made.pdf.pages for a in p.get("/Annots", ())]
    assert "https://example.org" in [action.get("/URI") for action in actions]


@both
def test_awkward_names_stay_text_and_steer_no_path(printed, tmp_path, awkward, write):
    file = network_of(tmp_path, awkward)
    farlane("set", file, "chart", "name=../../" + " ".join(awkward[:5]))
    made = printed(write, file)
    assert [name for name in awkward if name not in made] == []
    assert not {"/", "\\"} & set(made.name)
    assert not made.name.startswith(".")


@both
def test_european_scripts_print_and_what_no_font_has_is_named(printed, tmp_path, write):
    file = network_of(tmp_path, SCRIPTS)
    made = printed(write, file)
    assert [name for name in SCRIPTS if name not in made] == []
    assert made.left_out == ()
    farlane("set", file, "chart", "name=Far \U000f0123")  # no font has a private character
    assert "\U000f0123" in printed(write, file).left_out[0]


@both
@pytest.mark.parametrize("kind", ["void", "jump", "aether"])
def test_a_blank_chart_with_no_crew_prints(printed, tmp_path, write, kind):
    farlane("new", tmp_path / "b.farlane", "--chart", kind, "--blank", "--no-crew", "--name", "Nil")
    assert "Nil" in printed(write, tmp_path / "b.farlane")


def test_a_backdrop_is_printed_under_the_chart(printed, network, tmp_path):
    Image.new("RGB", (900, 600), "navy").save(tmp_path / "sky.webp")
    farlane("set", network, "chart", f"backdrop={tmp_path / 'sky.webp'}")
    pictures = printed(handout, network).pdf.pages[0].images
    assert (900, 600) in [picture.image.size for picture in pictures]


def test_a_large_chart_is_tiled_and_each_entry_names_its_sheet(printed, sector):
    farlane("set", sector, "chart", "size=20x12")
    made = printed(book, sector)
    assert "Sheet A1 B1 right" in made
    assert "sheet A1" in made


@pytest.mark.parametrize(
    ("chart", "limit"),
    [
        (("--chart", "jump", "--size", 41), "40 places"),
        (("--blank", "--size", "200x200"), "120 pages"),
    ],
)
def test_a_chart_too_large_for_a_book_is_refused_before_any_work(
    exported, tmp_path, monkeypatch, chart, limit
):
    monkeypatch.setattr("farlane.publish.pdf.book.MOST_PLACES", 40)
    farlane("new", tmp_path / "big.farlane", "--seed", 1, *chart)
    with pytest.raises(Refusal, match=f"{limit}.*Print a region"):
        exported(book, tmp_path / "big.farlane", lambda *_: pytest.fail("work began"))


def test_a_books_progress_only_rises_and_ends_whole(exported, sector):
    told = []
    exported(book, sector, lambda done, total: told.append(done / total))
    assert told == sorted(told)
    assert (told[0], told[-1]) == (0, 1)
    assert len(told) > len(SECTOR)


def test_a_book_gives_an_enclave_to_its_own_faction(printed, tmp_path):
    (tmp_path / "in.tab").write_text("Hex\tName\n0202\tAlder\n")
    (tmp_path / "in.xml").write_text(
        '<Sector><Borders><Border Label="Zenith">0201 0302 0303 0203 0103 0102 0201</Border>'
        '<Border Label="Abbey">0202</Border></Borders></Sector>'
    )
    farlane("new", tmp_path / "in.farlane", "--from", tmp_path / "in.tab", "--seed", 1)
    pages = printed(book, tmp_path / "in.farlane").pages
    entry = next(page for page in pages if "the ship is here" in page)
    heading = entry.partition("the ship is here")[2].partition("\n")[0]
    assert "Abbey" in heading


def test_a_book_says_what_news_and_people_it_leaves_out(printed, network, monkeypatch):
    for limit in ("_MOST_NEWS", "_MOST_PEOPLE"):
        monkeypatch.setattr(f"farlane.publish.pdf.book.{limit}", 2)
    with open_campaign(network) as campaign, campaign.acting() as act:
        records = act.game.records
        for old in (*records.all(News), *records.all(Person)):
            records.delete(old)
        for name in ("Aardvark", "Bandicoot", "Capybara"):
            records.add(News(text=f"{name} sighted."))
            records.add(Person(name=name))
    made = printed(book, network)
    assert "Capybara sighted" in made and "Aardvark sighted" not in made
    assert [remark.rpartition(", and ")[2] for remark in made.left_out] == [
        "leaves out 1 older one.",
        "leaves out 1 other.",
    ]


def test_a_printed_brief_says_how_far_its_trouble_has_moved(network):
    with open_campaign(network) as campaign, campaign.acting() as act:
        game = act.game
        game.change(turns_of(game.records), troubles={game.port.id: 2})
        sections = dict(Briefs(game).of(game.port).sections())
    assert "Two turns of its clock have come to pass." in sections["Trouble"]
