import pytest
from msgspec.structs import replace

from farlane.dice.tables import Outcome, Row, Trial
from farlane.errors import Refusal
from farlane.references import plain
from farlane.rules.engine.casting import EventContext
from farlane.rules.melee.deck_steps import Boarding, can_be_fought, skirmish_for, start_deck_fight
from farlane.rules.melee.duel_steps import start_duel
from farlane.rules.melee.in_play import edit_fighter
from farlane.rules.melee.records import DeckFight
from farlane.world.crew import Item, Member
from farlane.world.people import Person
from farlane.world.pirates import Boarders
from support.fights import Sitting

CREW = (
    Member(id=1, name="Ada", leader=True, combat=2, weapons=("Cutlass",)),
    Member(id=2, name="Bo", weapons=("Pistol",), gear=("Flak vest",)),
    Member(id=3, name="Cy", weapons=("Knife",)),
    Member(id=4, name="Di", weapons=("Rifle",)),
    Member(id=5, name="Eli", healing=2, weapons=("Blade",)),
    Member(id=6, name="Flo", healing=1),
)
COFFEE = Item(id=7, name="Tin of real coffee")
VEX = Member(name="Vex", combat=2, weapons=("Cutlass",))
PIRATES = Boarders("Gannet", VEX, (Member(name="Wat", weapons=("Pistol",)),))
ALL_DIE = '[tables."injury.result"]\nrows = [{ result = "Dead", effects = ["die"] }]'


def stash(table):
    return sorted(item.name for item in table.game.stash)


def until(table, key):
    while table.question.ask.key != key:
        table.roll()
    return table


def test_the_worked_example_is_entered_from_miniatures():
    table = Sitting(*CREW, COFFEE).start([Boarding(PIRATES)])
    table.choose("miniatures", "lost", "dead", "dead", "dead", "unhurt")
    assert table.question.default == "4"
    table.choose("4")
    assert table.question is None
    assert table.game.company.credits == 0
    assert stash(table) == ["Cutlass", "Flak vest", "Knife", "Pistol"]
    assert [(m.name, m.leader) for m in table.game.living] == [
        ("Di", True),
        ("Eli", False),
        ("Flo", False),
    ]


def test_a_successor_is_chosen_once_after_every_injury():
    table = Sitting(*CREW, rules=ALL_DIE).start([Boarding(PIRATES)])
    table.choose("miniatures", "lost", "fell", "fell", "unhurt", "fell")
    assert table.options == ["3", "5", "6"]
    assert table.choose("3").question is None


def test_a_crew_with_no_one_fit_loses_without_a_fight():
    table = Sitting(*CREW[4:], COFFEE).start([Boarding(PIRATES)])
    assert (table.question, table.game.company.credits, stash(table)) == (None, 0, [])
    assert [member.name for member in table.game.living] == ["Eli", "Flo"]


def test_a_table_with_no_crew_sheets_only_says_who_won():
    table = Sitting().start([Boarding(PIRATES)]).choose("lost")
    assert (table.question, table.game.company.credits) == (None, 0)


def test_a_win_brings_loot_and_the_extra_effects_and_perhaps_a_rival():
    table = Sitting(*CREW, rules="[deck]\nrival_target = 1")
    table.start([Boarding(PIRATES, attacking=True, won=("item Ship's bell",))])
    table.choose("miniatures", "won", *["unhurt"] * 4, "away").finish()
    assert "Ship's bell" in stash(table)
    assert table.game.company.credits > 13_000
    assert [r.name for r in table.game.records.all(Person) if r.pirate] == ["Vex"]


@pytest.mark.parametrize("ending", ["won", "lost"])
@pytest.mark.parametrize(("fate", "rivals"), [("fell", 0), ("away", 1)])
def test_a_rival_captain_who_falls_is_a_rival_no_more(ending, fate, rivals):
    table = Sitting(
        *CREW, Person(id=9, name="Vex", rival=True, pirate=True), rules="[deck]\nrival_target = 1"
    )
    table.start([Boarding(replace(PIRATES, rival=9))])
    table.choose("miniatures", ending, *["unhurt"] * 4, fate).finish()
    assert sum(rival.pirate for rival in table.game.records.all(Person)) == rivals


@pytest.mark.parametrize(("attacking", "credits"), [(False, 0), (True, 13_000)])
def test_surrender_costs_the_money_and_withdrawing_costs_nothing(attacking, credits):
    table = Sitting(*CREW).start([Boarding(PIRATES, attacking)]).choose("run")
    until(table.throw("6 6" if attacking else "1 1"), "deck.orders").choose("give up")
    assert (table.question, table.game.company.credits) == (None, credits)
    assert [(m.name, m.fit) for m in table.game.living] == [(m.name, m.fit) for m in CREW]
    assert table.game.records.get(DeckFight) is None


@pytest.fixture
def boarded():
    """The ambush has failed, and the first round's orders are waiting."""
    return Sitting(*CREW).start([Boarding(PIRATES)]).choose("run").throw("1 1")


def test_only_the_fit_fight(boarded):
    fight = boarded.game.records.get(DeckFight)
    assert [plain(f.name) for f in fight.fighters] == ["Ada", "Bo", "Cy", "Di", "Vex", "Wat"]
    assert tuple(map(plain, fight.patients)) == ("Eli", "Flo")


def test_blast_doors_help_the_ambush():
    table = Sitting(*CREW, components=["Blast doors"]).start([Boarding(PIRATES)]).choose("run")
    assert table.question.dice == "2d6+1"
    assert table.throw("3 4").question.ask.label == "Bo fires at Vex"


def test_every_order_shows_its_chance_of_winning(boarded):
    odds = boarded.advisor().estimate()
    assert list(odds) == boarded.options
    assert set(odds) >= {"hold", "charge", "fall back:Hold", "challenge", "give up"}
    assert odds.pop("give up").outcomes == {"The crew wins": 0, "The crew loses": 1}
    assert all(
        o.trials and not o.exact and o.outcomes["The crew wins"] > 0.5 for o in odds.values()
    )


def test_a_deck_fight_plays_a_round_at_a_time(boarded):
    assert boarded.play_on("round").question.ask.key == "deck.orders"
    assert boarded.game.records.get(DeckFight).round == 1  # the rounds that have been played


def test_falling_back_moves_the_crew_and_restores_stamina(boarded):
    edit_fighter(boarded.game, 0, stamina=3)
    boarded.choose("fall back:Bridge").throw("1")
    ada = boarded.game.records.get(DeckFight).fighters[0]
    assert (ada.compartment, ada.stamina) == ("Bridge", 5)


@pytest.mark.parametrize(("speed", "attack"), [(4, "Di attacks Vex"), (5, "Di fires at Vex")])
def test_a_gunner_who_is_faster_slips_out_of_hand_to_hand(boarded, speed, attack):
    boarded.game.change(CREW[3], speed=speed, reactions=2)
    edit_fighter(boarded.game, 4, stamina=5, compartment="corridor")
    assert boarded.choose("hold").throw("2").question.ask.label == attack


def test_a_challenge_is_single_combat_by_the_duel_rules(boarded):
    assert boarded.choose("challenge").question.ask.label == "Ada attacks Vex"
    assert boarded.throw("1 1", "3 3").question.ask.label == "Ada has 2 parry dice, and needs 8"
    assert list(boarded.advisor().estimate()) == ["0", "1", "2"]


def test_luck_turns_a_felling_blow_into_a_narrow_escape_once(boarded):
    boarded.game.change(CREW[0], luck=1)
    edit_fighter(boarded.game, 0, stamina=2, luck=1)
    boarded.choose("challenge").throw("1 1", "6 6").choose("0").throw("6 6")
    ada = boarded.game.records.get(DeckFight).fighters[0]
    assert (ada.stamina, ada.luck) == (1, 0)


def test_boarders_who_lose_their_leader_can_lose_their_nerve(boarded):
    edit_fighter(boarded.game, 4, stamina=1, parry_dice=0)
    boarded.choose("challenge").throw("4 4", "1 1")
    assert (boarded.question.dice, boarded.question.target) == ("2d6-5", 4)
    assert "The crew has won" in boarded.throw("4 4").told


def injuries(table):
    return [line for line in table.lines if line.key == "injury.result"]


def test_a_duel_inside_a_boarding_carries_wounds_both_ways(boarded):

    edit_fighter(boarded.game, 1, stamina=2)
    boarded.start(start_duel(boarded.game, boarded.source, VEX, CREW[1], earnest=True))
    boarded.throw("6", "4 4", "2 2")
    assert boarded.game.records.get(DeckFight).fighters[1].stamina == 0
    assert not injuries(boarded)
    assert boarded.choose("give up").finish().told.count("Injury: Bo") == 1
    assert injuries(boarded)


def test_a_member_removed_in_mid_fight_drops_out(boarded):
    boarded.game.records.delete(CREW[0])
    assert boarded.finish().game.records.get(DeckFight) is None
    assert "Injury: Ada" not in boarded.told


def test_skipping_any_step_leaves_a_fight_that_can_be_finished(boarded):
    for _ in range(12):
        boarded.roll().skip()
    assert boarded.finish().game.records.get(DeckFight) is None


@pytest.mark.parametrize(
    ("who", "changes", "reason"),
    [
        (0, {"stamina": 11}, "0 to 10 Stamina"),
        (0, {"compartment": "sick bay"}, "No one can fight"),
        (6, {"stamina": 1}, "no such fighter"),
    ],
)
def test_an_impossible_edit_is_refused(boarded, who, changes, reason):
    with pytest.raises(Refusal, match=reason):
        edit_fighter(boarded.game, who, **changes)


def test_the_referee_cannot_start_a_second_fight_or_one_with_no_foes(boarded):
    with pytest.raises(Refusal, match="already going on"):
        start_deck_fight(boarded.game, [VEX])
    with pytest.raises(Refusal, match="1 to 30 foes"):
        start_deck_fight(boarded.game, [])


def test_a_lost_job_has_its_own_penalty_but_no_robbery_or_second_injury():
    failure = Outcome(text="{member} is blamed.", effects=("injury", "story 1"))
    job = Row(
        low=1,
        high=1,
        result="Guard the gate",
        trial=Trial(skill="combat", failure=failure),
        facts={"foes": "2", "foe": "silo crab"},
    )
    table = Sitting(*CREW)
    assert can_be_fought(job) and not can_be_fought(replace(job, facts={"foes": "lots"}))
    step = skirmish_for(job, EventContext(), table.game, table.source)
    assert [foe.name for foe in step.foes] == ["Silo crab 1", "Silo crab 2"]
    table.start([step]).throw("1 1").choose("give up")
    assert "Ada is blamed." in table.told and not injuries(table)
    assert (table.game.company.credits, table.game.company.story_points) == (13_000, 1)
