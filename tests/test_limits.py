"""Each stated limit holds at its figure and one past it, by every path to it."""

import pytest

import farlane
from farlane.campaign.file import open_campaign
from farlane.world.crew import Member
from support.pages import Pages


def with_a_crew_of(file, size):
    """Written straight into the file, as an earlier release would allow."""
    with open_campaign(file) as campaign, campaign.acting() as act:
        act.set_title("A crowd")
        act.game.records.add(Member(name="Lazarus", dead=True))
        for number in range(len(act.game.living), size):
            act.game.records.add(Member(name=f"Hand {number}"))
    campaign = farlane.open(file)
    campaign.add("person", "Ida Voss")
    return campaign


def living(campaign):
    with open_campaign(campaign.path) as file, file.reading() as game:
        return len(game.living)


def said(campaign):
    return " ".join(line.text for line in campaign.log()[-1].lines)


def from_a_list(campaign):
    (listed := campaign.path.with_name("crew.csv")).write_text("Name,Combat\nZed,1\n")
    campaign.add("crew", from_=listed)


JOINING = [
    lambda campaign: campaign.add("member", "Zed"),
    lambda campaign: campaign.add("member", roll=True),
    lambda campaign: campaign.set("member", "Lazarus", dead=False),
    lambda campaign: campaign.hire("Ida Voss"),
    from_a_list,
]


def test_the_500th_member_joins_and_the_next_is_refused(network):
    campaign = with_a_crew_of(network, 499)
    for join in JOINING:
        join(campaign)
        assert living(campaign) == 500
        campaign.undo()
    campaign.add("member", "The last")
    for join in JOINING:
        with pytest.raises(farlane.Refusal, match="500 members"):
            join(campaign)
    campaign.add("member", "A memory", dead=True)
    assert living(campaign) == 500


@pytest.mark.parametrize("effect", ["recruit", "hire Ida Voss"])
def test_a_rule_turns_the_501st_away_and_goes_on(network, effect):
    campaign = with_a_crew_of(network, 499)
    campaign.rules.set({"crew.berths": 999})
    campaign.play(settle="", effect=effect)
    assert living(campaign) == 500
    status = campaign.play(settle="", effect=[effect.replace("Voss", "Orr"), "credits +3"])
    assert "500 members at most" in said(campaign)
    assert (living(campaign), status.credits, status.waiting) == (500, 23, None)


def test_a_crew_that_is_past_the_limit_plays_on_and_comes_back_from_json(network, tmp_path):
    campaign = with_a_crew_of(network, 503)
    campaign.set("member", "Hand 400", luck=2)
    campaign.turn(auto=True)
    campaign.export(tmp_path / "all.json", format="json")
    again = farlane.new(tmp_path / "again.farlane", from_=tmp_path / "all.json")
    assert living(again) == living(campaign) > 500


@pytest.mark.parametrize(
    ("most", "typing"),
    [
        (50_000, lambda campaign, text: campaign.play(settle=text)),
        (50_000 - 5, lambda campaign, text: campaign.play(settle="", effect=f"news {text}")),
        (50_000, lambda campaign, text: campaign.wait(1, text)),
        (50_000, lambda campaign, text: campaign.earn(1, text)),
        (50_000, lambda campaign, text: campaign.deck("2 pirates", title=text)),
        (120, lambda campaign, text: campaign.deck(f"2 {text}: combat 1")),
        (120, lambda campaign, text: campaign.add("member", "Zed", gear=f"Rope, {text}")),
        (
            120,
            lambda campaign, text: farlane.new(campaign.path.with_stem("b"), blank=True, name=text),
        ),
    ],
)
def test_typed_text_may_be_as_long_as_its_limit_and_no_longer(network, most, typing):
    campaign = farlane.open(network)
    before = campaign.status().revision
    with pytest.raises(farlane.Refusal, match=r"may have (50,000|120) characters"):
        typing(campaign, "x" * (most + 1))
    assert campaign.status().revision == before
    typing(campaign, "x" * most)


def test_a_browsers_line_break_counts_as_one_character(network):
    pages, text = Pages(network), "Then nothing happened.\r\n".rjust(101, "x") * 499 + "y" * 100
    assert "not 50,001" in pages.do("settle", text=f"{text}y").text
    assert pages.do("settle", text=text).is_success


def test_the_app_says_why_it_refuses_1001_files(network):
    files = [("file", (f"{number}.txt", b"Rain")) for number in range(1001)]
    assert "more than 1,000 files" in Pages(network).post("preview/table", files).text


def pack_of(tmp_path, rows):
    (pack := tmp_path / "pack.toml").write_text(f'[tables."own.a"]\nrows = [{",".join(rows)}]')
    return pack


def test_a_packs_table_has_the_limits_of_any_other(tmp_path):
    assert farlane.roll("own.a", rules=pack_of(tmp_path, ['"Rain"'] * 10_000)).result == "Rain"
    with pytest.raises(farlane.Refusal, match="10,000 rows"):
        farlane.roll("own.a", rules=pack_of(tmp_path, ['"Rain"'] * 10_001))
    row = '{{ result = "Rain", choices = [{{ label = "Wait", text = "{}" }}] }}'.format
    assert farlane.roll("own.a", rules=pack_of(tmp_path, [row("x" * 50_000)])).result == "Rain"
    with pytest.raises(farlane.Refusal, match=r"rows 1.choices 1.text: A text may have 50,000"):
        farlane.roll("own.a", rules=pack_of(tmp_path, [row("x" * 50_001)]))


def test_a_pack_saved_by_the_first_release_opens_whole_whatever_its_size(tmp_path):
    pack = pack_of(tmp_path, [f'"{"x" * 50_001}"'])
    pack.write_text(f"format = 1\n{pack.read_text()}")
    assert len(farlane.roll("own.a", rules=pack).result) == 50_001


def test_a_name_in_a_pack_is_refused_before_play_can_meet_it(network, tmp_path):
    pack, rules = tmp_path / "pack.toml", farlane.open(network).rules
    pack.write_text(f'[starting_ship]\ncomponents = ["{"x" * 121}"]')
    with pytest.raises(farlane.Refusal, match="components 1: A name may have 120 characters"):
        rules.import_(pack)
    pack.write_text(f'[starting_ship]\ncomponents = ["{"x" * 120}"]')
    rules.import_(pack)
    assert farlane.open(network).anew().ship.name


@pytest.mark.parametrize(("depth", "words"), [(20, "The bottom"), (21, "20 deep")])
def test_a_row_whose_braces_go_too_deep_is_left_out_of_play(network, tmp_path, depth, words):
    links = (f'[tables."own.t{n}"]\nrows = ["{{own.t{n + 1}}}"]\n' for n in range(1, depth))
    pack = pack_of(tmp_path, ['{ result = "{own.t1}", text_only = true }'])
    last = f'[tables."own.t{depth}"]\nrows = ["The bottom"]'
    pack.write_text("\n".join([pack.read_text(), *links, last]))
    campaign = farlane.open(network)
    campaign.rules.import_(pack)
    assert campaign.play(settle="", effect=["roll own.a", "credits +3"]).credits == 23
    assert words in said(campaign)


def test_a_rule_cuts_short_what_its_braces_have_made_too_long(network, tmp_path):
    row = '{ result = "Feud", effects = ["rival Ida Voss: {own.b}{own.b}", "credits +3"] }'
    pack = pack_of(tmp_path, [row])
    pack.write_text(f'{pack.read_text()}\n[tables."own.b"]\nrows = ["{"x" * 30_000}"]')
    campaign = farlane.open(network)
    campaign.rules.import_(pack)
    assert campaign.roll("own.a", apply=True).credits == 23


@pytest.mark.parametrize("ending", ["", "\r\n"])
def test_a_list_may_have_200000_lines_with_or_without_a_last_break(tmp_path, ending):
    (file := tmp_path / "jumps.txt").write_text("\n" * 199_999 + "Alder - Birch" + ending)
    assert len(farlane.new(tmp_path / "a.farlane", from_=file).places()) == 2
    file.write_text("\n" * 200_000 + "Alder - Birch" + ending)
    with pytest.raises(farlane.Refusal, match="200,000 lines"):
        farlane.new(tmp_path / "b.farlane", from_=file)


def test_seats_are_given_all_or_none_and_a_deleted_member_takes_up_none(network):
    campaign = with_a_crew_of(network, 21)
    names = [member.name for member in campaign.crew().members if not member.dead]
    with pytest.raises(farlane.Refusal, match="20 seats"):
        campaign.seats(give=names)
    assert campaign.seats().seats == []
    campaign.seats(give=names[:20])
    campaign.remove("member", names[19])
    assert len(campaign.seats(give=names[20]).seats) == 20
