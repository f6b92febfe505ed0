import pytest
from msgspec.structs import replace

from farlane.dice.seeded import SeededSource
from farlane.errors import Refusal
from farlane.odds.ship_fight import FightSetup, fight_odds
from farlane.references import plain
from farlane.rules.melee.deck_steps import Boarding
from farlane.rules.pirates.staged_fights import start_fight
from farlane.rules.ship.repairs import set_working
from farlane.rules.ship_fight.campaign_state import crew_stations, readiness, station_skills
from farlane.rules.ship_fight.steps import FightOver, clear_away_pirates
from farlane.world.crew import Member
from farlane.world.people import Person
from farlane.world.pirates import Fight
from support.fights import CREW, Table, game_with
from support.memory import play

FIRST, LAST = 1, 6  # on the reaction die


def fight(hulls=(25,), game=None, **terms):
    game = game or game_with()
    return Table(game, start_fight(game, hulls, **terms))


def enemies(table):
    return table.game.the(Fight).enemies


def broken(table):
    return [part.name for part in table.game.ship.components if not part.working]


@pytest.mark.parametrize("rules", ["", "[fight]\ncritical_on_save = true"])
def test_the_worked_example(rules):
    crew = (
        Member(id=11, name="Ada", station="pilot", reactions=2),
        Member(id=12, name="Bo", station="pilot"),
        Member(id=13, name="Cy", reactions=5),
        Member(id=14, name="Di", station="gunner", reactions=6, healing=2),
    )
    game = game_with(crew=crew, rules=rules)
    table = fight(game=game, intent="board", aimed=True, surprised=True)
    assert table.question.ask.label == "Reaction, 2 or under"
    assert "against 3" in table.answer(6).question.ask.label
    table.answer(4, 6)
    ready = readiness(game)
    assert (game.ship.hull, ready.hits, ready.toughness, ready.hit_on) == (18, 2, 3, 2)
    assert broken(table) == ["Engines"]
    assert table.options == ["fight", "wait", "surrender"]
    table.answer("wait")
    assert [line.roll.faces for line in table.steps.lines if line.roll][:3] == [(6,), (4,), (6,)]
    assert "deck" in table.steps.frames[0].within
    assert game.adrift
    assert game.records.get(Fight) is None


def test_a_natural_six_and_a_failed_save_destroy_two_components():
    table = fight().answer(LAST, 6, 2, "1", "0")
    assert (table.game.ship.hull, broken(table)) == (22, ["Engines", "Turret"])
    assert table.options == ["fight", "surrender"]


def test_a_saved_hit_still_costs_hull():
    table = fight().answer(LAST, 3, 1)
    assert (table.game.ship.hull, broken(table)) == (23, [])


def test_by_the_switch_a_save_that_equals_toughness_holds():
    table = fight(game=game_with(rules="[fight]\nsave_holds_on_tie = true")).answer(LAST, 3, 2)
    assert table.question.ask.key == "fight.orders"


def test_an_aimed_enemy_adds_one_but_a_five_is_no_natural_six():
    table = fight(aimed=True).answer(LAST)
    assert table.question.dice == "1d6+1"
    assert table.answer(5, 1).question.ask.key == "fight.orders"
    assert not enemies(table)[0].aimed


@pytest.mark.parametrize(
    ("rules", "shot"), [("", ("1d6", 4)), ("[fight]\nlarge_modifies_roll = true", ("1d6-1", 5))]
)
def test_a_shot_at_a_large_enemy(rules, shot):
    question = fight((40,), game_with(rules=rules)).answer(FIRST, "fight", 3, "fire:0").question
    assert (question.dice, question.target) == shot


def test_aim_keeps_until_the_next_shot_and_does_not_stack():
    table = fight().answer(FIRST, "fight", 1, "aim", 1)
    table.answer(FIRST, "fight", 1, 1)
    table.answer(FIRST, "fight", 3)
    assert "aim" not in table.options
    assert table.answer("fire:0").question.dice == "1d6+1"
    table.answer(4)
    assert (enemies(table)[0].hits, table.game.the(Fight).aimed) == (2, ())


def test_a_lost_component_counts_at_once():
    table = fight((20, 20), game_with(parts=["Decoy launcher"])).answer(LAST)
    assert "against 4" in table.question.ask.label
    assert "against 3" in table.answer(4, 6, "4").question.ask.label


def test_the_next_boarder_couples_when_the_first_is_destroyed():
    game = game_with(turrets=2)
    set_working(game, 0, False)
    table = fight((10, 20), game, intent="board").answer("fight")
    assert table.question.dice == "1d6-1"
    table.answer(6)
    assert [vessel.hits for vessel in enemies(table)] == [0, 2]
    assert table.question.ask.label == f"{enemies(table)[1].name} is coupling"


def test_the_crew_can_shoot_out_engines_and_board_for_a_prize():
    table = fight().answer(FIRST, "fight", 1, "aim", 1, FIRST, "fight", 3, "engines:0")
    assert table.question.dice == "1d6"
    prize = enemies(table.answer(5, 1))[0]
    assert (prize.hits, prize.engines) == (3, False)
    assert table.answer("0").question.dice == "1d6-1"
    boarding = table.answer(1).steps.frames[0].step
    assert replace(boarding, prize=None, won=()) == Boarding(prize.boarders, True)
    assert boarding.won in [(f"cargo {lots}",) for lots in range(2, 6)]
    assert boarding.prize.price == prize.worth * 6 // 100 * 1000


def test_a_wreck_yields_salvage_and_its_captain_may_become_a_rival():
    game = game_with(parts=["Salvage rig"], rules="[fight]\nescape_percent = 100")
    table = fight((10,), game)
    wreck = enemies(table)[0]
    table.answer(FIRST, "fight", 3, "fire:0", 5)
    assert table.question is None
    assert game.company.credits == (18 + wreck.worth * 3 // 100) * 1000
    assert [(r.name, r.pirate) for r in game.records.all(Person)] == [
        (plain(wreck.boarders.captain.name), True)
    ]


def test_fleeing_is_harder_from_two_and_ends_the_fight():
    table = fight((20, 20)).answer(FIRST, "flee")
    assert table.question.target == 9
    assert table.answer(9).question is None
    assert not table.game.position.in_space


def test_surrender_costs_goods_and_no_blood():
    game = fight().answer(FIRST, "surrender").game
    assert (game.company.credits, game.stash, len(game.fit)) == (4000, [], 3)


def test_a_hit_with_no_hull_left_leaves_a_wreck_adrift():
    game = game_with()
    game.change(game.ship, hull=0)
    table = fight(game=game).answer(LAST, 3)
    assert len(broken(table)) == 4
    assert game.adrift


def test_empty_stations_go_to_the_best_idle_crew_and_it_is_said():
    crew = (
        Member(id=11, name="Ada", station="pilot", piloting=3, healing=1),
        Member(id=12, name="Bo", piloting=1),
        Member(id=13, name="Cy", gunnery=2),
        Member(id=14, name="Di", reactions=4),
    )
    game = game_with(crew=crew)
    assert (crew_stations(game).pilot.name, station_skills(game).gunners) == ("Bo", (2,))
    assert station_skills(game).reactions == 1
    assert "Bo and Cy fill empty stations" in fight(game=game).said


def test_an_unmanned_turret_fires_only_by_remote_or_automation():
    def turrets(crew, parts=()):
        return readiness(game_with(crew=crew, turrets=2, parts=parts)).turrets

    remote = Member(id=14, name="Di", station="remote", gunnery=1)
    assert turrets(CREW[:1]) == {}
    assert turrets(CREW[:1], ["Automation"]) == {1: 0}
    assert turrets((CREW[0], remote)) == {1: 1, 2: 1}


def test_it_plays_a_round_at_a_time():
    table = fight((99,))
    table.play_on("round")
    assert table.question.ask.key == "fight.reaction"
    assert sum(line.kind == "round" for line in table.steps.lines) == 2


def test_edits_in_the_middle_of_a_fight_count():
    table = fight((20, 20)).answer(LAST)
    first, second = enemies(table)
    table.game.change(table.game.the(Fight), enemies=(replace(first, hits=0), second))
    table.steps.play()
    assert second.name in table.question.ask.label
    table.game.change(table.game.the(Fight), enemies=())
    table.steps.play()
    assert table.question is None


def test_a_skipped_move_does_nothing_and_the_fight_goes_on():
    table = fight()
    for _ in range(3):
        table.skip()
    assert table.question.ask.key == "fight.reaction"
    assert table.game.ship.hull == 25


def test_a_fight_called_off_leaves_a_crippled_ship_adrift():
    table = fight().answer(LAST, 3, 6, "0")
    clear_away_pirates(table.game)
    assert table.game.records.get(Fight) is None
    assert table.game.adrift


def test_impossible_fights_are_refused():
    with pytest.raises(Refusal, match="needs an enemy"):
        start_fight(game_with(), [])
    with pytest.raises(Refusal, match="already facing"):
        start_fight(fight().game, [20])


def test_fights_played_in_a_campaign_match_the_exact_odds():
    source, wins, trials = SeededSource("campaign"), 0, 250
    for _ in range(trials):
        game = game_with()
        steps = start_fight(game, [10], intent="board")
        while not isinstance(steps[0], FightOver):
            steps = steps[0].run(game, source)
        wins += steps[0].ending == "won"
    exact = fight_odds(game.book, FightSetup(hull=25, enemies=(10,), intent="board")).outcomes
    assert wins / trials == pytest.approx(exact["won"], abs=0.09)


@pytest.mark.parametrize("crew", [(), [replace(CREW[0], healing=3)]])
def test_a_fight_with_no_one_to_fight_it_still_ends(crew):
    game = game_with(crew=crew)
    play(game, start_fight(game, [40, 40]), SeededSource("empty"))
    assert game.records.get(Fight) is None
