import pytest

from farlane.dice.notation import dice
from farlane.dice.seeded import SeededSource
from farlane.dice.source import Audience
from farlane.errors import Refusal
from farlane.references import plain
from farlane.rulebook.check import faults_in
from farlane.rulebook.standard_pack import standard
from farlane.rules.pirates.encounter_steps import Hail, Raid, start_encounter
from farlane.rules.pirates.fleets import roll_fleet
from farlane.rules.pirates.orbits import ArriveInSystem, MoveToOrbit
from farlane.rules.ship.repairs import set_working
from farlane.rules.story.events import RollOnTable
from farlane.world.crew import Item
from farlane.world.people import Person
from farlane.world.pirates import Encounter, Fight
from farlane.world.systems import Pirates, System
from support.fights import CREW, Table, game_with
from support.memory import showing

ALWAYS = "[pirates]\nfound_on = 6\nfound_at_base_on = 6"
NEVER = "[pirates]\nfound_on = 0\nfound_at_base_on = 0"
OPEN = (Audience.CREW, Audience.ENEMY)


def meeting(attitude, *faces, **game):
    """``faces`` are for any demand. The fleet is one small ship."""
    game = game_with(**game)
    return Table(game, start_encounter(game, attitude), by_hand=OPEN).answer(*faces, 1, 1, 1)


def test_the_tables_have_no_faults():
    names = [name for name in standard().tables if name.startswith(("pirates.", "fight."))]
    assert faults_in(standard(), names) == []


def test_the_open_dice_come_in_the_order_of_the_page():
    game = game_with()
    Hail().run(game, showing(3, 5, 2, 1, 4, 5, 2))
    met = game.the(Encounter)
    assert (met.attitude, met.demand) == ("extortion", 5000)
    assert [(v.base_hull, v.hits, v.cap) for v in met.fleet] == [(20, 2, 500), (40, 4, 700)]


def test_every_vessel_is_built_within_its_cap():
    game, source = game_with(), SeededSource("fleets")
    shipyard = game.book.shipyard
    for vessel in (v for _ in range(40) for v in roll_fleet(game, source, dice("3"))):
        parts = sum(shipyard.catalogue[name].price for name in vessel.components)
        assert vessel.worth == shipyard.hull_prices[vessel.hull_class - 1] + parts <= vessel.cap
        assert {"Engines", "Turret"} <= set(vessel.components)
        assert vessel.boarders.party


def test_a_check_that_finds_nothing_looks_the_same_as_no_check():
    quiet = Table(game_with(pirates=Pirates()), [MoveToOrbit(2)])
    missed = Table(game_with(rules=NEVER), [MoveToOrbit(2)])
    assert quiet.said == missed.said
    assert any(line.secret for line in missed.steps.lines)
    assert not missed.game.records.get(System, 1).pirates.found


def test_asking_first_happens_in_every_system():
    table = Table(game_with(pirates=Pirates(), mode="ask"), [ArriveInSystem()])
    assert table.answer("yes").question is None


def test_no_one_comes_when_pirates_are_off():
    assert Table(game_with(mode="off", rules=ALWAYS), [ArriveInSystem()]).question is None


def test_the_switch_checks_in_every_system():
    rules = f"{ALWAYS}\n[havens]\nin_every_system = true"
    assert Table(game_with(pirates=Pirates(), rules=ALWAYS), [ArriveInSystem()]).question is None
    assert Table(game_with(pirates=Pirates(), rules=rules), [ArriveInSystem()]).question


def test_being_found_at_a_base_gives_the_base_away():
    game = Table(game_with(rules=ALWAYS), [MoveToOrbit(2)]).game
    pirates = game.records.get(System, 1).pirates
    assert (pirates.found, pirates.bases[0].found, game.position.orbit) == (True, True, 2)


def test_a_scanner_shows_pirates_on_arrival_but_not_their_bases():
    game = Table(game_with(parts=["Deep scanner"], rules=NEVER), [ArriveInSystem()]).game
    pirates = game.records.get(System, 1).pirates
    assert (pirates.found, pirates.bases[0].found) == (True, False)


@pytest.mark.parametrize(("orbit", "reason"), [(1, "already"), (3, "no orbit 3")])
def test_an_impossible_move_is_refused(orbit, reason):
    with pytest.raises(Refusal, match=reason):
        Table(game_with(), [MoveToOrbit(orbit)])


def test_an_unknown_attitude_is_refused():
    with pytest.raises(Refusal, match="attack, extortion, neutral or friendly"):
        start_encounter(game_with(), "cross")


def test_paying_takes_the_die_from_the_ledger():
    table = meeting("extortion", 4).answer("pay")
    assert (table.game.company.credits, table.question) == (14_000, None)
    assert table.game.records.get(Encounter) is None


def test_a_crew_that_cannot_pay_is_attacked():
    table = meeting("extortion", 4, credits=3)
    assert "pay" not in table.options
    assert table.question.default == "talk"


def test_when_talk_fails_only_a_crew_that_matches_the_boarders_fights():
    # The smallest ship has a captain and two boarders.
    assert meeting("attack").answer("talk", 2).question.default == "fight"
    assert meeting("attack", crew=CREW[:2]).answer("talk", 2).question.default == "surrender"


def test_talk_halves_a_demand_or_turns_an_attack_into_one():
    assert meeting("extortion", 4).answer("talk", 7).game.the(Encounter).demand == 2000
    table = meeting("attack").answer("talk", 8, 3)
    assert table.options == ["pay", "fight", "flee", "surrender"]


def test_talk_that_fails_gives_them_time_to_aim():
    table = meeting("attack").answer("talk", 7, "flee")
    fight = table.game.the(Fight)
    assert (fight.enemies[0].aimed, fight.fleeing) == (True, True)


def test_bought_data_reveals_the_systems_real_secrets():
    table = meeting("friendly")
    assert "hollow" not in table.said
    system = table.answer("data").game.records.get(System, 1)
    assert system.pirates.bases[0].found
    assert "It is hollow." in system.orbit(2).body.notes[0].text
    assert table.game.company.credits == 15_000
    assert "data" not in table.options


def test_bought_goods_go_into_the_stash():
    table = meeting("friendly")
    goods = table.game.the(Encounter).goods
    assert table.answer("goods").game.records.all(Item)[-1].name == goods


def test_a_rival_captain_comes_back():
    game = game_with(rules="[pirates]\nrival_percent = 100")
    rival = game.records.add(Person(name="Mother Quill", rival=True, pirate=True))
    boarders = roll_fleet(game, SeededSource("rival"), dice("1"))[0].boarders
    assert (plain(boarders.captain.name), boarders.rival) == ("Mother Quill", rival.id)


def test_a_raid_can_come_by_surprise():
    game = game_with()
    Raid().run(game, showing(1, 1, 1, 1, 1))
    assert (game.the(Fight).primed, game.the(Fight).enemies[0].aimed) == (False, True)


def test_boarders_who_answer_a_signal_couple_at_once():
    game = game_with(rules="[pirates]\nboarding_percent = 100")
    set_working(game, 0, False)
    game.change(game.position, signalling=True)
    table = Table(game, [Raid()])
    assert "flee" not in table.options
    assert table.answer("fight").question.ask.key == "fight.last-attack"


def test_with_pirates_off_the_table_says_how_a_raid_went():
    assert Raid().run(game_with(mode="off"), SeededSource()) == [RollOnTable("raid.outcome")]


def test_an_attitude_of_the_tables_own_is_played_as_its_row():
    rules = '[tables."pirates.reaction"]\nrows = [{ result = "Tribute", effects = ["credits 2"] }]'
    assert Table(game_with(rules=rules), [Hail()]).game.company.credits == 20_000


@pytest.mark.parametrize("seed", range(30))
def test_any_answers_bring_an_encounter_to_an_end(seed):
    game, source = game_with(turrets=2), SeededSource(seed)
    table = Table(game, [Raid() if seed % 3 else Hail()], seed)
    while table.question and "deck" not in table.steps.frames[0].within:
        bold = [key for key in table.options if key != "surrender"]
        if table.question.kind == "choice":
            table.answer(source.pick(table.question.ask, bold))
        else:
            table.steps.answer(table.steps.answerer.decide(table.question))
            table.steps.play()
    assert game.records.get(Fight) is game.records.get(Encounter) is None
    assert "{" not in table.said
