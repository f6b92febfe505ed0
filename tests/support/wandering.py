"""A user who does anything at all, at random."""

from random import Random

from farlane.campaign.actions import (
    briefs,
    chart,
    crew,
    factions,
    fights,
    fleet,
    freight,
    items,
    journal,
    money,
    oracle,
    people,
    questions,
    records,
    route_sales,
    savings,
    seats,
    ship,
    skills,
    threads,
    trade,
    travel,
    turns,
)
from farlane.campaign.agenda import Agenda, throwers_on_offer
from farlane.errors import Refusal
from farlane.planner.routes import Planner, RouteRequest
from farlane.rules.trade.markets import prices_here
from farlane.world.cargo import Cargo
from farlane.world.chart import Faction, Place, Route
from farlane.world.crew import Item, Member
from farlane.world.factions import Countdown
from farlane.world.hexes import Spot
from farlane.world.people import Person
from farlane.world.ship import LaidUpShip
from farlane.world.threads import Thread


class Wanderer:
    def __init__(self, campaign, seed):
        self.campaign, self.random = campaign, Random(seed)
        self.done = 0

    def act(self, answering=0.85):
        """One action, which may be refused. A question always has an answer that is not."""
        with self.campaign.reading() as game:
            waiting = game.the(Agenda).question
        answering = waiting and self.random.random() < answering
        move = self._answer if answering else self.random.choice(self._moves())
        try:
            with self.campaign.acting() as act:
                move(act)
        except Refusal:
            if answering:
                raise
        else:
            self.done += act.entry is not None

    def _answer(self, act):
        question, luck = act.steps.question, self.random.random()
        if luck < 0.05:
            questions.skip(act)
        elif luck < 0.08 and act.steps.frames[0].within:
            questions.call_off(act, self.random.choice(act.steps.frames[0].within))
        elif luck < 0.11:
            questions.settle(act, questions.Settlement(credits=2000, effects=[("injury", 0)]))
        elif luck < 0.2 and (throwers := throwers_on_offer(act.game)):
            questions.hand_to(act, self.random.choice(throwers).member)
        elif luck < 0.35 and act.steps.frames[0].step.PACED:
            questions.play_on(act, self.random.choice(["round", "fight"]))
        elif question.options and luck < 0.75:
            questions.toss_up(act)
        else:
            questions.roll(act)

    def _any(self, act, kind):
        if records := act.game.records.all(kind):
            return self.random.choice(records)
        raise Refusal("There is none.")

    def _spot(self, act):
        chart = act.game.chart
        return Spot(self.random.randint(1, chart.columns), self.random.randint(1, chart.rows))

    def _fly(self, act):
        request = RouteRequest(start=act.game.position.spot, goal=self._any(act, Place).spot)
        prefer = self.random.choice(["safest", "fastest", "on-time"])
        plan = Planner(act.game, request).best(prefer, within=30)
        travel.fly(act, plan.path, plan.drive)

    def _trade(self, act):
        if self.random.random() < 0.4:
            trade.sell(act, f"#{self._any(act, Cargo).id}", 1)
        elif quotes := [q for q in getattr(prices_here(act.game), "quotes", ()) if q.stock]:
            trade.buy(act, self.random.choice(quotes).good, self.random.randint(1, 3))

    def _seat(self, act):
        return seats.Seat(act, self._any(act, Member))

    def _moves(self):
        one, some = self._any, self.random
        return [
            *[self._fly, turns.next_turn] * 5,
            travel.roll_destination,
            travel.signal,
            ship.repair,
            lambda act: fleet.leave_ashore(act, [one(act, Member)]),
            fleet.fetch,
            lambda act: records.add(act, LaidUpShip, {"name": f"Spare {some.randint(1, 99)}"}),
            lambda act: some.choice([fleet.change_ship, fleet.sell_ship])(
                act, one(act, LaidUpShip)
            ),
            crew.roll_member,
            lambda act: seats.write_in_notebook(self._seat(act), 0, "Mind the [[ship]]"),
            lambda act: seats.edit_sheet(self._seat(act), {"luck": str(some.randint(0, 6))}),
            lambda act: seats.propose_route(
                self._seat(act), (act.game.position.spot, one(act, Place).spot)
            ),
            lambda act: some.random() < 0.3 and travel.set_adrift(act),
            lambda act: some.random() < 0.2 and crew.start_anew(act),
            lambda act: some.random() < 0.3 and ship.roll_ship(act),
            lambda act: travel.move_ship(act, one(act, Place).spot),
            lambda act: money.deal(
                act, some.choice(list(money.DEALINGS)), str(some.randint(1, 9)), "Why not"
            ),
            lambda act: journal.roll_into_journal(
                act, some.choice(["transit.mishap", "town.event", "3d6"]), applied=True
            ),
            lambda act: journal.set_favourite(act, "people.name", self.random.random() < 0.5),
            lambda act: oracle.ask(act, "Is it safe?", "likely", secret=some.random() < 0.2),
            lambda act: some.choice([briefs.reroll, briefs.take_on])(act, one(act, Place)),
            threads.look_for_work,
            lambda act: money.deal(act, "borrow", "60", "", f"#{one(act, Person).id}"),
            lambda act: some.choice([route_sales.buy, route_sales.sell, savings.buy_shares])(act),
            lambda act: savings.sell_shares(act, one(act, Place)),
            lambda act: savings.fund_goal(act, one(act, Member)),
            lambda act: savings.retire(act, [one(act, Member)]),
            *[self._trade] * 3,
            lambda act: trade.haggle(act, None),
            lambda act: trade.upset_market(act, one(act, Place), "glut", "Sundries", 40),
            *[lambda act: freight.take(act, some.randint(1, 6))] * 2,
            lambda act: people.roll_person(act, {}),
            lambda act: some.random() < 0.3 and people.hire(act, one(act, Person)),
            lambda act: threads.play_scene(act, one(act, Thread)),
            lambda act: threads.take_on(act, "hook", act.game.address(one(act, Place).spot)),
            lambda act: threads.take_on(act, "goal", f"#{one(act, Member).id}"),
            lambda act: threads.take_on(act, "feud", f"#{one(act, Person).id}"),
            lambda act: threads.take_on(act, "aim", f"#{one(act, Faction).id}"),
            lambda act: records.edit(act, one(act, Person), {"dead": "yes"}),
            lambda act: records.edit(
                act, one(act, Thread), {"state": some.choice(["open", "done", "failed"])}
            ),
            lambda act: some.choice([skills.add, skills.remove])(act, "Stealth"),
            lambda act: skills.throw(act, skills.attempt_for(act.game, "luck"), one(act, Member)),
            lambda act: turns.ask_who_throws(act, some.random() < 0.5),
            lambda act: fights.encounter(act),
            lambda act: (
                some.random() < 0.3 and fights.ship_fight(act, [], f"#{one(act, Faction).id}")
            ),
            lambda act: turns.pass_time(act, some.choice([30, 90]), ""),
            lambda act: factions.tick(
                act, one(act, some.choice([Faction, Countdown])), some.randint(-1, 6)
            ),
            lambda act: factions.answer(act, [], accepted=some.random() < 0.7),
            lambda act: records.add(act, Countdown, {"name": "Doom", "steps": "2", "every": "9"}),
            lambda act: fights.duel(act, one(act, Member).name, "", earnest=True),
            lambda act: turns.throw_by_hand(
                act, some.sample(["ship", "crew", "world"], some.randint(0, 2))
            ),
            lambda act: turns.set_mode(
                act,
                some.choice(["pirates", "jobs", "travel", "injury"]),
                some.choice(["auto", "ask", "off"]),
            ),
            lambda act: items.hand_out(act, one(act, Item), one(act, Member)),
            lambda act: chart.add_place(act, self._spot(act), {}),
            lambda act: chart.move_place(act, one(act, Place), self._spot(act)),
            lambda act: chart.link(act, one(act, Place).spot, one(act, Place).spot),
            lambda act: chart.paint(act, one(act, Faction), [one(act, Place).spot]),
            lambda act: records.edit(
                act, one(act, Member), some.choice([{"dead": "yes"}, {"healing": "2"}])
            ),
            lambda act: records.remove(
                act, one(act, some.choice([Place, Route, Member, Item, Person, Thread]))
            ),
        ]
