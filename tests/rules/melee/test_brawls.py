"""A brawl is a deck fight with fists only, in which no one is killed."""

import re

import pytest

import farlane as library
from farlane.dice.source import Audience
from farlane.dice.tables import Row
from farlane.errors import Refusal
from farlane.references import plain
from farlane.rulebook.standard_pack import standard
from farlane.rules.engine.casting import EventContext
from farlane.rules.engine.effects import ApplyEffect
from farlane.rules.melee.deck_steps import skirmish_for, start_deck_fight
from farlane.rules.melee.duel_steps import start_duel
from farlane.rules.melee.in_play import deck_in_play, duel_in_play
from farlane.world.crew import Member
from farlane.world.turns import Habits
from support.commands import document
from support.fights import Sitting, Table, game_with

CREW = (
    Member(id=11, name="Ada", leader=True, combat=2, weapons=("Cutlass",), shield=True),
    Member(id=12, name="Bo", stamina=3, weapons=("Pistol",), gear=("Flak vest",)),
)
VEX = Member(name="Vex", combat=5, stamina=40, weapons=("Rifle", "Hatch axe"))
ALL_DIE = '[tables."injury.result"]\nrows = [{ result = "Dead", effects = ["die"] }]'


def brawl(*foes, rules=""):
    table = Sitting(*CREW, rules=rules)
    return table.start(start_deck_fight(table.game, foes or [VEX], brawl=True))


def damage_rolls(table):
    return {(line.text, line.roll.dice) for line in table.lines if line.key == "duel.damage"}


def test_only_fists_are_used_and_the_losers_live_and_keep_everything():
    table = brawl(rules=ALL_DIE).choose("run").finish()
    assert "The brawl is lost" in table.told
    assert damage_rolls(table) == {("Damage: Bare hands", "1d3")}
    assert not any(line.key in ("deck.ambush", "duel.parry-score") for line in table.lines)
    assert [line.key for line in table.lines if "injury" in line.key] == ["injury.brawl"] * 2
    assert [member.name for member in table.game.living] == ["Ada", "Bo"]
    carried = [plain(item.name) for item in table.game.carried_by(table.member("Bo"))]
    assert (carried, table.game.company.credits) == (["Pistol", "Flak vest"], 13_000)


def test_no_row_for_a_brawl_does_worse_than_a_turn_of_healing():
    effects = {effect for row in standard().table("injury.brawl").rows for effect in row.effects}
    assert effects == {"hurt 1", "xp 1"}


def test_a_beast_keeps_its_claws():
    hound = Member(name="Hound", species="Beast", combat=5, stamina=40, weapons=("Claw (2d6)",))
    assert ("Damage: Claw (2d6)", "2d6") in damage_rolls(brawl(hound).choose("run").finish())


def test_miniatures_offer_no_death():
    game = game_with(crew=CREW[:1])
    table = Table(game, start_deck_fight(game, [VEX], brawl=True), by_hand=(Audience.CREW,))
    assert table.answer("miniatures", "lost").options == ["unhurt", "fell"]
    table.answer("fell", 1)
    assert [member.healing for member in game.living] == [1]


def test_no_one_rolls_for_bruises_if_injuries_are_off():
    table = brawl()
    table.game.records.put(Habits(modes={"injury": "off"}))
    assert table.choose("miniatures", "lost", "fell", "fell").question is None


def test_a_duel_in_the_middle_is_fought_with_fists_too():
    table = brawl().choose("run")
    table.start(start_duel(table.game, table.source, table.member("Ada"), VEX, earnest=True))
    fighters = duel_in_play(table.game).fighters
    assert [(each.weapon, each.parry_dice) for each in fighters] == [("Bare hands", 0)] * 2


def test_the_odds_are_those_of_fists():
    gunman = Member(name="Vex", combat=2, stamina=4, weapons=("Cannon (9d6)",))
    assert brawl(gunman).advisor().estimate()["run"].outcomes["The crew wins"] > 0.95


def test_a_scene_at_a_berth_is_fought_with_no_rooms_or_furniture():
    (scene,) = (
        row
        for table in standard().tables.values()
        for row in table.rows
        if row.facts.get("foe") == "hanger-on" and "berth" in row.text
    )
    table = Sitting(*CREW)
    table.start([skirmish_for(scene, EventContext(), table.game, table.source)])
    assert deck_in_play(table.game).plan.compartments[0].name == "Street"
    assert not re.search(r"\b(room|chairs?|table|door|floor|kitchen)\b", table.finish().told)


def test_only_a_brawl_can_be_outdoors():
    with pytest.raises(Refusal, match="is for a brawl"):
        start_deck_fight(Sitting(*CREW).game, [VEX], outdoors=True)


def test_pirates_do_not_brawl():
    with pytest.raises(Refusal, match="No one is robbed in a brawl"):
        start_deck_fight(Sitting(*CREW).game, [VEX], brawl=True, pirates=True)


@pytest.mark.parametrize("is_brawl", [True, False])
def test_a_job_says_whether_it_is_one(is_brawl):
    table = Sitting(*CREW)
    job = Row(low=1, high=1, result="Keep order", facts={"foes": "2", "brawl": is_brawl})
    table.start([skirmish_for(job, EventContext(), table.game, table.source)])
    assert deck_in_play(table.game).stakes.brawl == is_brawl


def test_a_row_can_start_one_but_not_in_the_middle_of_another():
    table = Sitting(*CREW).start([ApplyEffect("brawl 3")])
    assert table.question.ask.detail == "2 of the crew against 3 foes."
    table.choose("run").start([ApplyEffect("brawl 2")])
    assert len(deck_in_play(table.game).fighters) == 5
    assert "There is no brawl" in table.told


def test_the_command_and_the_library_start_one(network):
    assert document("deck", network, "2 dockers", "--brawl")["waiting"]["label"].startswith(
        "A brawl"
    )
    with library.open(network) as campaign:
        campaign.undo()
        told = campaign.deck("2 dockers", title="Closing time", brawl=True, auto=True).entries[0]
    assert "Bare hands" in told.text
    assert "fires at" not in told.text
