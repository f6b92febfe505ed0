"""Random play in which things are marked, hidden, renamed, moved, deleted and undone."""

import json
import re
import sqlite3
from collections import defaultdict
from contextlib import closing, suppress

import pytest

from farlane.campaign import journal as campaign_journal
from farlane.campaign.actions import (
    chart,
    fights,
    items,
    journal,
    money,
    questions,
    records,
    sea,
    travel,
)
from farlane.campaign.agenda import Agenda
from farlane.campaign.check import faults
from farlane.campaign.file import open_campaign
from farlane.errors import Refusal
from farlane.planner.routes import Planner, RouteRequest
from farlane.references import MARKS
from farlane.rules.engine.effects import ApplyEffect
from farlane.rules.melee.records import DeckFight, Duel
from farlane.rules.sea.navigation import CoursePlotter
from farlane.world.chart import Faction, Place
from farlane.world.crew import Item, Member, Rumour
from farlane.world.people import Person
from farlane.world.pirates import Fight
from farlane.world.records import Note
from farlane.world.threads import Thread
from support.audiences import all_the_players_get, exported
from support.commands import farlane
from support.pages import Pages
from support.wandering import Wanderer

HIDEABLE = (Place, Faction, Person, Item, Rumour, Thread)
NAMED = (Place, Faction, Person, Item, Member, Thread)
EFFECTS = ("plunder", "lose-item", "break-item", "fix-item", "rumour", "peace", "chart", "pardon")


class Schemer(Wanderer):
    """Every name that it gives is a word of its own, and it notes which thing had it."""

    def __init__(self, campaign, seed):
        super().__init__(campaign, seed)
        self.names = defaultdict(list)  # by kind and id
        self.facts = {}  # the same, with the name of a fact that can be withheld
        self.own_words = set()  # names that it wrote in prose, where they stay as written
        self._words = (f"Zq{number}x" for number in range(10**6))

    def _answer(self, act):
        """It mostly fights a die at a time, so that edits come between the dice."""
        if act.steps.frames[0].step.PACED and self.random.random() < 0.85:
            questions.roll(act)
        else:
            super()._answer(act)

    def _mark(self, record, word):
        self.names[record.KIND, record.id].append(word)

    def _plant(self, act):
        kind, word = self.random.choice(HIDEABLE), next(self._words)
        typed = {kind.DECLARED.titled_by: word, "hidden": self.random.choice(["yes", "no"])}
        if kind is Place:
            self._mark(chart.add_place(act, self._spot(act), typed), word)
            return
        typed |= {"pirate": "yes"} if kind is Person else {}
        if kind is Thread:
            goal, patron = self._any(act, Place), self._any(act, Person)
            typed |= {"destination": act.game.address(goal.spot), "patron": f"#{patron.id}"}
            typed |= {"deadline": str(act.game.clock.day + 20), "reward": "2"}
        records.add(act, kind, typed)
        self._mark(act.game.records.latest(kind, 1)[0], word)

    def _make_an_enemy(self, act):
        name, grudge = next(self._words), next(self._words)
        effects = [(f"rival {name}: {grudge}", 0)]
        questions.settle(act, questions.Settlement(effects=effects))
        act.steps.play()
        for rival in act.game.records.named(Person, name):
            self._mark(rival, name)
            self.facts[grudge] = rival.KIND, rival.id, "grudge"

    def _risk_a_hidden_item(self, act):
        word = next(self._words)
        records.add(act, Item, {"name": word, "hidden": "yes"})
        self._mark(act.game.records.latest(Item, 1)[0], word)
        act.set_title("Thieves", "play")
        act.steps.push([ApplyEffect(self.random.choice(EFFECTS[:3]))])

    def _rename(self, act):
        record, word = self._any(act, self.random.choice(NAMED)), next(self._words)
        records.edit(act, record, {"name": word})
        self._mark(record, word)

    def _marked(self, act, kinds):
        """One that is still in the campaign, if there is any."""
        keys = [(kind, id) for kind in kinds for (word, id) in self.names if word == kind.KIND]
        if found := [record for key in keys if (record := act.game.records.get(*key))]:
            return self.random.choice(found)
        raise Refusal("There is none.")

    def _hide_or_reveal(self, act):
        records.disclose(act, self._marked(act, HIDEABLE), (), None, self.random.random() < 0.3)

    def _write_about(self, act):
        name = act.game.in_words(self._marked(act, (Place, Faction, Person)).name)
        how = self.random.randrange(5)
        if how == 0:
            self.own_words.add(name)
            journal.write(act, f"We spoke of {name}.")
        elif how == 1:
            records.write_note(act, self._any(act, Place), None, Note(f"See [[{name}]]."))
        elif how == 2:
            money.deal(act, "earn", "1", f"A letter for {name}")
        elif how == 3:
            records.edit(act, self._any(act, Place), {"description": f"It is far from {name}."})
        else:
            records.add(act, Rumour, {"text": f"No one trusts {name}."})

    def _go_to_a_marked_place(self, act):
        goal = self._marked(act, (Place,)).spot
        if act.game.chart.kind != "aether":
            plan = Planner(act.game, RouteRequest(start=act.game.position.spot, goal=goal)).best(
                "fastest"
            )
            travel.fly(act, plan.path, plan.drive)
        elif path := CoursePlotter(act.game).plot(act.game.position.spot, goal):
            sea.set_course(act, path)

    def _moves(self):
        some, marked = self.random, self._marked
        return [
            *super()._moves(),
            *[self._plant, self._rename, self._hide_or_reveal, self._write_about] * 6,
            *[self._risk_a_hidden_item, self._make_an_enemy, self._go_to_a_marked_place] * 3,
            lambda act: records.remove(act, marked(act, HIDEABLE)),
            lambda act: records.remove(act, marked(act, HIDEABLE)),
            lambda act: fights.ship_fight(act, [20, 30]),
            lambda act: fights.duel(act, f"#{self._any(act, Member).id}", "", earnest=False),
            lambda act: fights.deck_fight(act, ["2 thugs"]),
            lambda act: records.disclose(act, marked(act, (Person,)), ["grudge"], None, False),
            lambda act: chart.move_place(act, marked(act, (Place,)), self._spot(act)),
            lambda act: items.hand_out(act, marked(act, (Item,)), self._any(act, Member)),
            lambda act: journal.roll_into_journal(act, "rival.move", applied=True),
            lambda act: questions.settle(
                act, questions.Settlement(effects=[(some.choice(EFFECTS), 0)])
            ),
            lambda act: questions.settle(
                act, questions.Settlement(effects=[(some.choice(EFFECTS), 0)])
            ),
        ]


def last_form(db, kind, id):
    """As it is or as it was deleted, read without Farlane's help. None if it was undone."""
    found = db.execute(
        "SELECT body FROM (SELECT body, 1e18 AS action FROM records WHERE kind = :k AND id = :id "
        "UNION ALL SELECT body, action FROM changes JOIN actions ON actions.id = action "
        "WHERE changes.kind = :k AND changes.id = :id AND NOT undone AND body NOTNULL) "
        "ORDER BY action DESC",
        {"k": kind, "id": id},
    ).fetchone()
    return found and json.loads(found[0])


def secret_and_old_words(file, schemer):
    secret, old = set(), set()
    with closing(sqlite3.connect(file)) as db:
        for (kind, id), names in schemer.names.items():
            if form := last_form(db, kind, id):
                old |= set(names) - {form.get("name") or form["text"]}
                secret |= set(names) if form.get("hidden") else set()
        for word, (kind, id, fact) in schemer.facts.items():
            form = last_form(db, kind, id) or {}
            secret |= {word} if form.get("hidden") or fact in form.get("withheld", ()) else set()
    return secret, old - schemer.own_words


def assert_absent(words, text, what):
    assert not re.search(f"[{MARKS}]", text), text[re.search(f"[{MARKS}]", text).start() - 99 :][
        :300
    ]
    for word in words:
        assert word.lower() not in text.lower(), (what, word, text[text.find(word) - 200 :][:400])


def harm_done(game):
    """What the fights' dice have cost everyone so far, by the die that costs it."""
    fight, melee = game.records.get(Fight), game.records.get(Duel) or game.records.get(DeckFight)
    ships = -sum(ship.hits + ship.engines for ship in fight.enemies) if fight else None
    wounds = -sum(each.stamina + 99 * each.luck for each in melee.fighters) if melee else None
    return {"fight.shot": ships, "duel.damage": wounds, "melee": type(melee)}


def check_that_the_dice_stood(campaign, before, waited):
    """After one action: each die that did harm shows in the state, and none was thrown again."""
    (entry,) = campaign_journal.read(campaign.db, 1)
    rolls = [line for line in entry.lines if line.roll]
    with campaign.reading() as game:
        after, waiting = harm_done(game), game.the(Agenda).question
    if entry.kind == "edit" or entry.title.startswith(("Add", "Edit", "Hide", "Reveal", "Note")):
        assert not [line for line in rolls if line.key in waited.thrown], entry
        if (
            waiting
            and waited.question
            and waiting.ask.key == waited.question.ask.key == "job.which"
        ):
            assert len(waiting.options) <= len(waited.question.options)  # hiding withdraws one
    for line in rolls if len(rolls) == 1 and before["melee"] is after["melee"] else ():
        harmless = line.roll.meaning == "A miss" or " loses 0 " in line.roll.meaning
        if not harmless and None not in (before.get(line.key), after.get(line.key)):
            assert after[line.key] > before[line.key], entry
            return 1
    return 0


class Waited:
    def __init__(self, game):
        agenda = game.the(Agenda)
        self.question = agenda.question
        tape = agenda.frames[0].tape if agenda.frames else ()
        self.thrown = {draw.signature.partition("|")[0] for draw in tape if draw.faces}


@pytest.mark.parametrize(
    ("kind", "size", "seed"), [("void", "6x6", 1), ("jump", "10", 2), ("aether", "7x7", 3)]
)
@pytest.mark.long
def test_no_secret_old_name_or_lost_die_in_random_play(tmp_path, kind, size, seed):
    play_and_check(tmp_path / "schemes.farlane", kind, size, seed, batches=6)


def play_and_check(file, kind, size, seed, batches):
    farlane("new", file, "--chart", kind, "--size", size, "--seed", seed)
    secrets_checked = old_names_checked = dice_checked = 0
    with open_campaign(file) as campaign:
        campaign.db.execute("PRAGMA synchronous = OFF")
        schemer = Schemer(campaign, seed)
        for batch in range(2 * batches):
            # Any new move changes what a seed plays, so it goes on until it has checked enough.
            if batch >= batches and min(secrets_checked, old_names_checked) > 20:
                break
            for _ in range(120):
                with campaign.reading() as game:
                    before, waited, done = harm_done(game), Waited(game), schemer.done
                schemer.act(answering=0.7)
                if schemer.done > done:
                    dice_checked += check_that_the_dice_stood(campaign, before, waited)
                while schemer.random.random() < 0.05:
                    with suppress(Refusal):
                        campaign.undo()
            secret, old = secret_and_old_words(file, schemer)
            assert_absent(secret | old, all_the_players_get(file), "the players'")
            assert_absent(old, story_without_edits(file), "the referee's")
            secrets_checked, old_names_checked = (
                secrets_checked + len(secret),
                old_names_checked + len(old),
            )
        assert faults(campaign) == []
    assert_absent(secret | old, exported(file, "book", players=True), "the players' book")
    assert secrets_checked > 20 and old_names_checked > 10 and dice_checked > 0
    return secrets_checked, old_names_checked, dice_checked


def story_without_edits(file):
    """The line that tells of a rename has both names, of course."""
    pages = (
        Pages(file).get(tab=tab).text
        for tab in ("place", "story", "ship", "crew", "ledger", "chart")
    )
    lines = "\n".join([exported(file, "markdown"), *pages]).splitlines()
    return "\n".join(line for line in lines if " → " not in line)
