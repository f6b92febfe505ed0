"""Deck fights in bulk, and their picture."""

from functools import cache
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from farlane.dice.seeded import SeededSource
from farlane.draw.deck import draw_deck
from farlane.errors import Refusal
from farlane.odds.advice import boarding_win_chance
from farlane.rulebook.check import faults_in
from farlane.rulebook.standard_pack import standard
from farlane.rules.crew.recruiting import roll_crew
from farlane.rules.engine.casting import Cast, EventContext, with_names
from farlane.rules.melee.deck_fight import DeckRunner, new_deck_fight
from farlane.rules.melee.deck_steps import Boarding, can_be_fought, skirmish_for
from farlane.rules.melee.foes import roll_foes, roll_leader
from farlane.rules.melee.records import DeckFight, Stakes
from farlane.world.crew import Member
from farlane.world.pirates import Boarders
from support.fights import Sitting
from support.memory import house_rules


@cache
def matchup(seed):
    book, source = standard(), SeededSource(seed)
    crew = [replace(m, id=n) for n, m in enumerate(roll_crew(book, source), 1)]
    captain, party = roll_leader("captain", book, source), roll_foes(3, "pirate", book, source)
    return crew, Boarders("Gannet", captain, party)


@cache
def win_rate(repel=0, **scores):
    chances = []
    for crew, them in map(matchup, range(30)):
        changed = [replace(m, **scores) for m in crew]
        chances.append(boarding_win_chance(changed, Boarding(them), repel, standard(), 20))
    return sum(chances) / 30


def test_a_new_crew_beats_a_usual_party_somewhat_more_often_than_not():
    assert 0.5 < win_rate() < 0.75


@pytest.mark.parametrize(
    ("score", "low", "high"),
    [
        ("reactions", 0, 5),
        ("speed", 3, 6),
        ("combat", 0, 1),
        ("toughness", 3, 4),
        ("savvy", -1, 4),
        ("luck", 0, 1),
        ("stamina", 8, 12),
    ],
)
def test_every_statistic_matters(score, low, high):
    assert win_rate(**{score: high}) > win_rate(**{score: low}) + 0.06


class Whimsical(SeededSource):
    def choose(self, ask, options, default=""):
        return self.pick(ask, [option.key for option in options if option.key != "give up"])


@pytest.mark.parametrize("seed", range(12))
def test_any_decisions_lead_to_an_end_with_nothing_out_of_range(seed):
    crew, pirates = matchup(seed)
    crew = [replace(m, speed=n * seed % 9) for n, m in enumerate(crew)]
    stakes = Stakes(title="A fight", attacking=seed % 2 == 1, ashore=seed % 3 == 0)
    fight = new_deck_fight(crew, Boarding(pirates).foes, stakes, 0, standard())
    deck, source = DeckRunner(fight, standard()), Whimsical(seed)
    while not fight.ending:
        fight, _ = deck.advance(fight, source)
        for fighter, profile in zip(fight.fighters, deck.profiles, strict=True):
            assert 0 <= fighter.stamina <= fighter.sheet.stamina
            assert 0 <= fighter.parry_dice <= profile.parry_dice
            assert fighter.compartment != "Sick bay"
    assert fight.round <= 12


@pytest.mark.parametrize("seed", range(10))
def test_a_played_boarding_is_told_with_every_slot_filled(seed):
    crew, pirates = matchup(seed)
    table = Sitting(*crew, seed=seed).start([Boarding(pirates, attacking=seed % 2 == 1)]).finish()
    assert "{" not in table.told
    assert table.game.records.get(DeckFight) is None
    assert sum(member.leader for member in table.game.living) == 1


def test_the_tables_have_no_faults():
    names = [name for name in standard().tables if name.startswith(("duel.", "deck."))]
    assert [f for f in faults_in(standard(), names) if f.startswith("Table")] == []


@pytest.mark.parametrize(
    ("doors", "reason"), [("[]", "No door leads to Aft"), ('["Atf"]', "Did you mean Aft")]
)
def test_a_house_plan_that_cannot_be_crossed_is_refused(doors, reason):
    book = house_rules(
        f"""[deck.ship]
        compartments = [
          {{ name = "Fore", box = [0, 0, 5, 5], doors = {doors} }},
          {{ name = "Aft", box = [5, 0, 5, 5] }},
        ]"""
    )
    with pytest.raises(Refusal, match=reason):
        new_deck_fight([], [Member(name="Vex")], Stakes(title="A fight"), 0, book)


def test_the_plan_shows_each_fighter_by_side_and_state_and_keeps_text_as_text():
    crew = [Member(id=1, name='<script>"\x01'), Member(id=2, name="Bo")]
    fight = new_deck_fight(
        crew, [Member(name="Bo")] * 30, Stakes(title="</svg> & co"), 0, standard()
    )
    svg = draw_deck(fight.with_fighter(0, stamina=4).with_fighter(1, stamina=0))
    root = ElementTree.fromstring(svg)
    tokens = {g.get("data-fighter"): g for g in root if g.get("class", "").startswith("token")}
    assert root.get("class") == "deck" and "style" not in svg
    assert len({token.find("text").text for token in tokens.values()}) == 32
    assert tokens["0"].find("title").text == '<script>" : Stamina 4 of 10'
    assert "fallen" in tokens["1"].get("class")
    assert [tokens[who].find("*[@class='body']").tag for who in "02"] == ["circle", "path"]


@pytest.mark.parametrize("name", ["Quarterdeck", "Great cabin of the admiral", "W" * 60])
def test_a_sailing_vessel_is_drawn_with_every_room_named_in_full(name):
    fight = new_deck_fight([], [Member(name="Jo")], Stakes(title=""), 0, standard().on("aether"))
    rooms = tuple(replace(room, doors=()) for room in fight.plan.compartments)
    rooms = (*rooms[:2], replace(rooms[2], name=name), *rooms[3:])
    fight = replace(fight, plan=replace(fight.plan, compartments=rooms))
    root = ElementTree.fromstring(draw_deck(fight, sailing=True))
    assert root.find("*[@class='sail']") is not None and root.find("*[@class='fin']") is None
    words = "".join(text.text for text in root.findall("*[@class='compartment']"))
    for room in rooms:
        assert room.name.upper().replace(" ", "") in words.upper().replace(" ", "")


def test_every_standard_job_with_foes_can_be_fought_to_its_end():
    jobs = [row for name in ("job.offer", "job.lead") for row in standard().table(name).rows]
    jobs = list(filter(can_be_fought, jobs))
    assert jobs
    for seed, row in enumerate(jobs):
        table = Sitting(*matchup(seed)[0], seed=seed)
        job = with_names(row, table.game, table.source, Cast())
        table.start([skirmish_for(job, EventContext(), table.game, table.source)]).finish()
        assert "{" not in table.told
