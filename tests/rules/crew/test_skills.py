"""A campaign's own skills, throws from a sheet, and choosing who makes a throw."""

import pytest

import farlane as library
from farlane.campaign.agenda import Agenda
from support.campaigns import game_in, players_see
from support.commands import document, farlane, refusal
from support.pages import Pages

CREW = "Ada\nLeader\nSavvy: +2\n\nBo\nSavvy: 0\nCombat: +3\n\nCy\nSavvy: +3\nHealing: 2\n"
PACK = """
[skills]
own = ["First aid"]

[tables."own.wound"]
[[tables."own.wound".rows]]
result = "A stranger is bleeding"
trial = { skill = "first aid", success = { text = "{member} saves them.", effects = ["score First aid +1"] } }

[tables."own.gate"]
[[tables."own.gate".rows]]
result = "A locked gate"
choices = [
  { label = "Talk", trial = { skill = "savvy", success = { effects = ["xp 1"] } } },
  { label = "Shove", trial = { skill = "combat" } },
]
"""  # noqa: E501


@pytest.fixture
def campaign(network, tmp_path):
    (tmp_path / "crew.txt").write_text(CREW)
    (tmp_path / "pack.toml").write_text(PACK)
    campaign = library.open(network)
    campaign.add("crew", from_=tmp_path / "crew.txt", replace=True)
    campaign.add("skill", "stealth")
    farlane("rules", network, "import", tmp_path / "pack.toml")
    return campaign


def sheet(campaign, name):
    return next(member for member in campaign.crew().members if member.name == name)


def told(result):
    return "\n".join(entry.text for entry in result.entries)


def test_a_skill_is_on_every_sheet_and_in_the_exports(campaign, tmp_path):
    file = campaign.path
    assert "First aid: 0 → 2" in farlane("set", file, "member", "Ada", "first-aid=+2", "stealth=-1")
    skills = [member["skills"] for member in document("crew", file)["members"]]
    assert skills[:2] == [{"Stealth": -1, "First aid": 2}, {"Stealth": 0, "First aid": 0}]
    assert "First aid 2" in farlane("crew", file) and "First aid" in players_see(file)
    farlane("export", file, "--format", "markdown", "-o", tmp_path / "vault")
    assert "| First aid |" in next((tmp_path / "vault").rglob("Bo.md")).read_text()
    farlane("export", file, "--format", "json", "-o", tmp_path / "all.json")
    farlane("new", tmp_path / "copy.farlane", "--from", tmp_path / "all.json")
    assert sheet(library.open(tmp_path / "copy.farlane"), "Ada").skills["First aid"] == 2
    assert "Did you mean Stealth" in refusal("set", file, "member", "Ada", "stelth=1")
    assert "-3 to 9" in refusal("set", file, "member", "Ada", "stealth=10")


def test_a_pasted_crew_fills_in_its_skills(campaign, tmp_path):
    (tmp_path / "more.txt").write_text("Di\nCombat: +1\nStealth: +3\n")
    campaign.add("crew", from_=tmp_path / "more.txt")
    assert (sheet(campaign, "Di").skills["Stealth"], sheet(campaign, "Di").fields) == (3, {})


def test_a_skill_needs_a_name_of_its_own(campaign):
    for name in ("savvy", "STEALTH", "", "Gun 2", "a=b", "x" * 31):
        with pytest.raises(library.Refusal, match="skill"):
            campaign.add("skill", name)


def test_a_renamed_skill_keeps_its_scores_and_its_tables(campaign):
    campaign.set("member", "Bo", {"first aid": 2})
    campaign.set("skill", "first aid", name="Medicine")
    campaign.set("skill", "Medicine", name="Surgery")
    story = told(campaign.roll("own.wound", apply=True, dice=[1, 3, 3]))
    assert "Surgery throw: Bo" in story and "Bo saves them" in story
    assert sheet(campaign, "Bo").skills == {"Stealth": 0, "Surgery": 3}


def test_removing_a_skill_loses_no_scores_and_breaks_no_table(campaign):
    campaign.set("member", "Ada", stealth=2)
    assert "Ada +2" in told(campaign.remove("skill", "Stealth"))
    assert "Stealth" not in sheet(campaign, "Ada").skills
    assert "Ada +2" in refusal("set", campaign.path, "skill", "First aid", "name=Stealth")
    campaign.add("skill", "STEALTH")
    assert sheet(campaign, "Ada").skills["STEALTH"] == 2
    assert "own.wound" in refusal("remove", campaign.path, "skill", "First aid")
    assert "own.wound" in refusal("rules", campaign.path, "set", "skills.own=Stealth")


def test_a_table_or_a_result_that_names_no_known_skill_is_refused(network, tmp_path):
    (tmp_path / "pack.toml").write_text(PACK.replace('own = ["First aid"]', ""))
    assert "“first aid” is not a score" in refusal(
        "rules", network, "import", tmp_path / "pack.toml"
    )
    assert "not a score" in refusal("play", network, "--effect", "score charm +1")


def test_any_score_is_thrown_with_real_dice_and_has_its_odds(campaign):
    campaign.set("member", "Bo", stealth=1)
    best = campaign.throw("stealth", dice=[3, 4])
    assert (best.total, best.passed) == (8, True) and "Bo’s Stealth throw succeeds" in told(best)
    words = ["throw", campaign.path, "combat", "--by", "Ada", "--modifier", "-1", "--target", 6]
    assert document(*words, "--dice", "3,3")["passed"] is False
    chances = {
        each["name"]: each["chance"] for each in document("chances", campaign.path, "Stealth")
    }
    assert chances == pytest.approx({"Bo": 21 / 36, "Ada": 15 / 36})
    campaign.throw("luck", by="Cy", secret=True)
    assert "Luck throw" not in players_see(campaign.path)


def test_the_best_throws_unless_another_is_chosen(campaign):
    waiting = campaign.roll("own.gate", apply=True).waiting
    assert {each.name: each.chances for each in waiting.throwers} == {
        "Ada": pytest.approx({"Savvy": 26 / 36, "Combat": 15 / 36}),
        "Bo": pytest.approx({"Savvy": 15 / 36, "Combat": 30 / 36}),
    }
    assert "Savvy throw: Ada" in told(campaign.play(choose="Talk"))
    campaign.undo()
    assert "not fit" in refusal("play", campaign.path, "--by", "Cy")
    assert "Bo’s Savvy throw, 41.7%" in farlane("play", campaign.path, "--by", "Bo")
    assert "Savvy throw: Bo" in told(campaign.play(choose="Talk", dice=[4, 4]))
    assert (sheet(campaign, "Ada").experience, sheet(campaign, "Bo").experience) == (0, 1)


def test_a_throw_that_waits_for_dice_can_change_hands_until_it_is_thrown(campaign):
    campaign.set("dice", {"by-hand": "all"})
    campaign.encounter(attitude="attack", dice=[])
    campaign.play(choose="talk")
    assert campaign.play(by="Bo").waiting.label == "Savvy throw: Bo"
    with game_in(campaign.path) as game:
        assert game.the(Agenda).question.ask.member == sheet(campaign, "Bo").id
    assert Pages(campaign.path).do("throw", faces="6 6").is_success
    assert campaign.status().waiting.key == "pirates.demand"
    assert "stands" in refusal("play", campaign.path, "--by", "Ada")


def test_a_table_can_have_the_question_put_every_time(campaign):
    campaign.set("dice", {"ask-who": "yes"})
    assert campaign.roll("own.wound", apply=True).waiting.key == "throw.who"
    assert "Bo saves them" in told(campaign.play(choose="Bo", dice=[6, 6]))


def test_the_app_edits_and_throws_skills_and_says_who_throws(campaign):
    pages, bo = Pages(campaign.path), sheet(campaign, "Bo").id
    assert pages.do("rename-skill", skill="Stealth", name="Hiding").is_success
    assert pages.do("edit", kind="member", id=bo, **{"f.skill.Hiding": "2"}).is_success
    assert "Throw Hiding 2d6+2, 72.2%" in pages.get(tab="crew").text
    assert "Hiding throw: Bo" in pages.do("throw-score", id=bo, score="Hiding").json()["message"]
    campaign.roll("own.gate", apply=True)
    assert pages.do("thrower", id=bo).is_success
    assert "Who throws: Bo" in pages.get().text


def test_a_job_is_handed_to_another_at_the_prompt(campaign, tmp_path):
    job = '[[tables."job.offer".rows]]\nresult = "Talk"\ntrial = { skill = "savvy" }\n'
    (tmp_path / "job.toml").write_text(job)
    farlane("rules", campaign.path, "import", tmp_path / "job.toml")
    farlane("work", campaign.path)
    assert "* Ada — Savvy 2d6+2, 72.2%" in farlane("play", campaign.path, "--choose", "Talk")
    assert "Savvy throw: Bo" in farlane("play", campaign.path, typing="w\nBo\n1\n")
