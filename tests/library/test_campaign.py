"""The library, used as a script would use it."""

import inspect
import lzma
import sqlite3
import subprocess
import sys
from contextlib import closing
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import click
import pytest

import farlane
from farlane.cli.main import farlane as command_line
from support.commands import document
from support.commands import farlane as run

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def campaign(tmp_path):
    """Three points in a row, with 20 credits in hand."""
    with farlane.new(tmp_path / "line.farlane", chart="jump", blank=True, seed=1) as made:
        for name, at in (("Ash", "100,100"), ("Birch", "300,100"), ("Cedar", "500,100")):
            made.add("place", name, at=at)
        made.add("route", "Ash", "Birch")
        made.add("route", "Birch", "Cedar")
        made.move("Ash")
        made.set("ledger", credits=20, debt=0, ship_debt=0, reason="Start")
        yield made


def modules_after(code):
    script = f"import sys, farlane; {code}; print(*sys.modules)"
    found = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    return {name for name in found.stdout.split() if name.startswith("farlane.")}


def test_importing_loads_nothing_and_rolling_loads_no_rules():
    assert modules_after("pass") == set()
    packages = {name.split(".")[1] for name in modules_after("farlane.roll('2d6')")}
    assert not packages & {"rulebook", "rules", "world", "campaign", "odds"}


def test_every_public_name_can_be_imported():
    assert all(getattr(farlane, name) for name in dir(farlane))
    assert not hasattr(farlane, "nonsense")


def commands_on_a_file():
    context = click.Context(command_line)
    for name in command_line.list_commands(context):
        command = command_line.get_command(context, name)
        if name == "rules":
            yield from ((f"rules.{verb}", each) for verb, each in command.commands.items())
        elif name not in ("new", "serve", "roll", "odds"):
            yield name, command


@pytest.mark.parametrize(("name", "command"), list(commands_on_a_file()))
def test_each_command_is_a_method_with_its_flags(campaign, name, command):
    method = campaign
    for part in name.replace("-", "_").replace("import", "import_").split("."):
        method = getattr(method, part)
    taken = {name.rstrip("_") for name in inspect.signature(method).parameters}
    flags = (max(p.opts, key=len) for p in command.params if isinstance(p, click.Option))
    assert {flag[2:].replace("-", "_") for flag in flags} - {"json"} <= taken


@pytest.mark.parametrize(
    "words",
    [
        ["status"],
        ["places"],
        ["show", "Ash"],
        ["crew"],
        ["ledger"],
        ["log"],
        ["route", "Ash", "Cedar"],
        ["rules"],
        ["check"],
    ],
)
def test_a_result_has_the_keys_of_the_commands_json(campaign, words):
    result, printed = (
        getattr(campaign, words[0])(*words[1:]),
        document(words[0], campaign.path, *words[1:]),
    )
    assert farlane.as_data(result) == printed
    one, keys = (result[0], printed[0]) if isinstance(result, list) else (result, printed)
    assert all(hasattr(one, key) for key in keys)


def test_amounts_are_in_credits_of_any_kind_of_number(campaign):
    for amount in (1, 2.5, Decimal("0.25"), Fraction(1, 4), "1,5", 0.1 + 0.2):
        campaign.earn(amount, "Salvage")
    assert campaign.pay(0.8, "Fees").credits == 25
    ledger = campaign.ledger()
    assert (ledger.credits, ledger.entries[-1].credits, ledger.entries[-1].reason) == (
        25,
        -0.8,
        "Fees",
    )
    campaign.rules.set({"money.small_unit": True})
    assert campaign.earn(500, "Tips").credits == 25_500


def test_a_pirates_demand_is_in_credits_and_its_json_in_thousandths(campaign):
    met = campaign.encounter(attitude="extortion", dice=[4]).encounter
    assert (met.demand, farlane.as_data(met)["demand"]) == (4, 4000)


def test_a_route_follows_the_house_rules(campaign):
    campaign.rules.set({"fuel.per_jump": 4})
    route = campaign.route("ash", "CEDAR")
    assert [(leg.from_, leg.to) for leg in route.legs] == [("Ash", "Birch"), ("Birch", "Cedar")]
    assert route.credits == 8


def test_one_call_is_one_step_of_undo(campaign):
    campaign.wait(3, "Rest")
    campaign.borrow(4, "Loan")
    undone = campaign.undo()
    assert (undone.day, undone.credits, undone.debt, undone.remarks) == (
        3,
        18.8,
        0,
        ["Undone: Loan"],
    )
    assert campaign.redo().debt == 4
    assert [entry.title for entry in campaign.log(last=2)] == ["Rest", "Loan"]


def test_a_question_can_be_thrown_chosen_skipped_or_settled(campaign):
    campaign.set("dice", by_hand="all")
    assert campaign.roll("2d6").waiting.dice == "2d6"
    assert campaign.play(dice=[6, 5]).entries[0].lines[0].roll.total == 11
    campaign.roll("2d6")
    assert campaign.play(choose=4).entries[0].lines[0].roll.total == 4
    campaign.roll("2d6")
    assert 2 <= campaign.play().entries[0].lines[0].roll.total <= 12
    campaign.roll("2d6")
    assert campaign.play(skip=True).waiting is None
    campaign.fight(20)
    settled = campaign.play(settle="They paid us off", effect="credits 7", stop=True)
    assert (settled.credits, settled.fight, settled.waiting) == (27, None, None)
    assert campaign.play(auto=True).remarks == ["Nothing is waiting."]


def test_edits_take_python_values(campaign):
    campaign.add("member", "Ada", combat=2, weapons=["Rifle", "Blade"])
    campaign.set("member", "Ada", {"field.Eyes": "grey"}, robot=True, martial_artist=False)
    ada = campaign.crew().members[-1]
    assert (ada.combat, ada.weapons, ada.robot, ada.fields) == (
        2,
        ("Rifle", "Blade"),
        True,
        {"Eyes": "grey"},
    )
    campaign.add("rumour", "Gold at dusk")
    assert campaign.crew().rumours[-1].text == "Gold at dusk"
    campaign.note("Birch", "Tolls", secret=True)
    assert [(note.text, note.secret) for note in campaign.show("Birch").notes] == [("Tolls", True)]
    campaign.remove("place", "Cedar")
    assert "Cedar" not in [place.name for place in campaign.places()]


def test_what_is_hidden_stays_off_the_players_map(campaign, tmp_path):
    campaign.hide("place", "Cedar")
    drawn = campaign.map(tmp_path / "map.svg", players=True).files[0].read_text("utf-8")
    assert "Birch" in drawn and "Cedar" not in drawn
    campaign.reveal("place", "Cedar")
    assert "Cedar" in campaign.map(str(tmp_path / "map.svg"), players=True).out.read_text("utf-8")


def test_an_export_loads_back(campaign, tmp_path):
    campaign.export(tmp_path / "all.json", format="json")
    copy = farlane.new(tmp_path / "copy.farlane", from_=tmp_path / "all.json")
    assert (copy.status().place, copy.status().credits, copy.check().ok) == ("Ash", 20, True)


def test_a_seed_of_zero_is_a_seed(tmp_path):
    assert farlane.new(tmp_path / "a.farlane", size="3x3", seed=0).created.seed == "0"
    assert (
        farlane.roll("20d100", seed=0).faces == document("roll", "20d100", "--seed", "0")["faces"]
    )


def test_odds_are_exact_and_can_be_swept():
    assert farlane.odds_of("dice", "2d4").outcomes["5"] == 4 / 16
    swept = farlane.odds_of("transit", hexes=3, sweep="technology=0..2").sweep
    assert [run.value for run in swept] == [0, 1, 2]
    assert swept[0].outcomes["clean"] < swept[2].outcomes["clean"]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda c: c.wait("3"), "“days” takes a whole number, not '3'"),
        (lambda c: c.earn(True, "Luck"), "“amount” takes text or a number"),
        (lambda c: c.earn(float("nan"), "Luck"), "not a number of credits"),
        (
            lambda c: c.route("Ash", "Cedar", prefer="best"),
            "'safest', 'fastest', 'cheapest' or 'on-time'",
        ),
        (lambda c: c.route("Ash", "Cedra"), "Did you mean Cedar"),
        (lambda c: c.turn(automatic=True), "It takes auto and dice"),
        (lambda c: c.show(), "place"),
        (lambda c: c.log(last=0), "from 1 to"),
        (lambda c: c.roll("d6", dice=[7]), "no face 7"),
        (lambda c: c.write("\ud800"), "Unicode"),
        (lambda c: c.export("a\0b", format="json"), "null"),
        (lambda c: c.rules(house="yes"), "True or False"),
        (lambda c: farlane.new(c.path), "never overwritten"),
        (lambda c: farlane.open(c.path.with_name("none.farlane")), "no campaign"),
        (lambda c: farlane.open("x" * 5000), "too long|no campaign"),
        (lambda c: farlane.odds_of("fight", hull=20), "need “enemy”"),
        (lambda c: farlane.odds_of("fight", hull=20, enemy=[]), "enem"),
        (lambda c: farlane.odds_of("pirates", bass=True), "no “bass”"),
    ],
)
def test_bad_input_is_refused_in_words_and_changes_nothing(campaign, call, words):
    before = campaign.path.read_bytes()
    with pytest.raises(farlane.Refusal, match=words):
        call(campaign)
    assert campaign.path.read_bytes() == before


def public_methods(campaign):
    for owner in (campaign, campaign.rules):
        for name, method in inspect.getmembers(owner, inspect.ismethod):
            if not name.startswith("_") and name != "close":
                yield method


def test_no_argument_of_any_method_raises_anything_but_a_refusal(campaign, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sound = {
        "days": 1,
        "number": 1,
        "roll": 1,
        "format": "json",
        "values": {},
        "verb": "buy",
        "moment": "arrival",
        "study": "pirates",
        "amount": 1,
        "out": "out.svg",
    }
    odd = (None, object(), b"x", -1, 2**70, 10**5000, 1e300, 1j, "", "\0", [None], {1: 2})
    odd += ("9" * 5000, Decimal("sNaN"), ".", "/")
    for method in (*public_methods(campaign), farlane.roll, farlane.odds_of, farlane.backups):
        parameters = inspect.signature(method).parameters.values()
        named = [p for p in parameters if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)]
        needed = {p.name: sound.get(p.name, "Ash") for p in named if p.default is p.empty}
        for parameter in named:
            for value in odd:
                given = needed | {parameter.name: value}
                first = [
                    given.pop(p.name)
                    for p in named
                    if p.kind is p.POSITIONAL_ONLY and p.name in given
                ]
                try:
                    method(*first, **given)
                except farlane.Refusal as refusal:
                    assert str(refusal)


def test_a_closed_campaign_refuses_but_its_results_last(campaign):
    crew, place, rules = campaign.crew(), campaign.show("Birch"), campaign.rules
    campaign.close()
    assert crew.members[0].name and [way.to for way in place.routes] == ["Ash", "Cedar"]
    for call in (
        campaign.status,
        campaign.turn,
        campaign.check,
        campaign.backups,
        rules.list,
        campaign.odds_now,
    ):
        with pytest.raises(farlane.Refusal, match="closed"):
            call()


def test_a_damaged_or_missing_file_is_refused(campaign):
    with closing(sqlite3.connect(campaign.path)) as db:
        db.execute("DROP TABLE records")
    with pytest.raises(farlane.Refusal, match=r"cannot be used|damaged"):
        campaign.status()
    campaign.path.unlink()
    with pytest.raises(farlane.Refusal, match="no campaign"):
        campaign.status()


def test_an_open_campaign_holds_no_lock_and_sees_other_changes(campaign):
    campaign.status()
    with closing(sqlite3.connect(campaign.path, timeout=0)) as db:
        db.execute("BEGIN EXCLUSIVE")
    run("earn", campaign.path, 3, "Elsewhere")
    assert campaign.status().credits == 23


def test_it_sees_changes_to_an_earlier_releases_file(tmp_path):
    path = tmp_path / "old.farlane"
    before = lzma.decompress((FIXTURES / "format-1" / "jump.farlane.xz").read_bytes())
    path.write_bytes(before)
    with farlane.open(path) as campaign:
        credits = campaign.status().credits
        assert path.read_bytes() == before
        run("earn", path, 3, "Elsewhere")
        assert campaign.status().credits == credits + 3


def test_it_follows_its_file_when_the_working_folder_changes(campaign, monkeypatch):
    monkeypatch.chdir(campaign.path.parent)
    nearby = farlane.open(campaign.path.name)
    monkeypatch.chdir(FIXTURES)
    assert nearby.status().place == "Ash"
