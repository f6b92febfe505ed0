"""Small games to fly in, and trips played over and over by the real steps."""

from farlane.dice.play import Answerer, PlaySource
from farlane.dice.seeded import SeededSource
from farlane.planner.routes import Planner, RouteRequest
from farlane.rules.engine.procedures import HAPPENINGS
from farlane.rules.travel.drives import days_to_charge
from farlane.rules.travel.trips import set_out
from farlane.world.chart import Chart, Place, Route
from farlane.world.crew import Company, Member
from farlane.world.hexes import Spot
from farlane.world.ship import Component, Position, Ship
from farlane.world.threads import Thread
from farlane.world.turns import Clock, Habits
from support.memory import game_of, play


def mishap_table(*rows):
    """House rules under which each of these rows, given as TOML keys, is as likely as the next."""
    lines = ",\n".join(
        f'{{ roll = {n}, result = "Row {n}", text_only = true, {row or "effects = []"} }}'
        for n, row in enumerate(rows, 1)
    )
    return (
        f'[tables."transit.mishap"]\ntitle = "Mishap"\ndice = "1d{len(rows)}"\nrows = [{lines}]\n'
    )


def flying_game(
    spots, routes=(), *, rules="", kind="void", crew=(0,), parts=(), wait=0, red=(), **ship
):
    """The ship is at the first spot. ``crew`` is each one's Technology. No place is a port."""
    engines, zones = Component(name="Engines", role="engines"), ("none", "red")
    return game_of(
        Chart(name="Test", kind=kind, columns=40, rows=40),
        Ship(
            name="Ours",
            components=(engines, *(Component(name=name) for name in parts)),
            **{"base_hull": 20, "hull": 20} | ship,
        ),
        Position(spot=spots[0], charged_on=wait),
        Clock(),
        Company(credits=5000),
        Habits(modes=dict.fromkeys(HAPPENINGS, "off")),
        *(
            Place(
                id=n, name=f"P{n}", kind="system", spot=at, civilised=False, zone=zones[at in red]
            )
            for n, at in enumerate(spots, 1)
        ),
        *(Route(id=n, a=a, b=b) for n, (a, b) in enumerate(routes, 500)),
        *(Member(id=n, name=f"M{n}", technology=skill) for n, skill in enumerate(crew, 900)),
        rules=rules,
    )


def line(legs, hexes=3):
    return [Spot(9, 3 + hexes * n) for n in range(legs + 1)]


def planner_to(game, goal, **flags):
    start, wait = game.position.spot, days_to_charge(game)
    return Planner(game, RouteRequest(start=start, goal=goal, wait=wait, **flags))


def share_delivered(game, route, within, trips):
    """Of trips played with default tactics, those that end with a delivery made in time."""
    goal, db, delivered = game.place_at(route.path[-1]), game.records._db, 0
    for trip in range(trips):
        db.execute("SAVEPOINT trip")
        deadline = game.clock.day + within
        thread = game.records.add(Thread(name="Post", destination=goal.id, deadline=deadline))
        source = PlaySource(Answerer(SeededSource("trip", trip), tactics=True))
        play(game, set_out(game, route.path, route.drive), source)
        delivered += game.records.get(Thread, thread.id).state == "done"
        db.execute("ROLLBACK TO trip")
        db.execute("RELEASE trip")
    return delivered / trips


# Every kind of thing that carries from leg to leg, each likely enough to show.
HARSH = (
    mishap_table(
        'effects = ["days 2d6"]',
        'effects = ["hull -2d6", "days 1d4"]',
        'effects = ["drive 2", "break other"]',
        'effects = ["injury", "roll own.worse"]',
        'trial = { skill = "technology", failure = { effects = ["hurt 1", "days 9"] } }',
        'choices = [{ label = "Pay", cost = 3 }, { label = "Drift", effects = ["stray 1d2-1"] }]',
    )
    + """
[tables."own.worse"]
title = "Worse"
dice = "1d4"
rows = [
    { roll = "1-2", result = "Tired", effects = ["hurt 1"] },
    { roll = 3, result = "Bang", effects = ["break any"] },
    { roll = 4, result = "Patched", effects = ["hull 1d3"] },
]

[triggers.limping]
title = "Limping"
when = "mishap"
table = "own.worse"
condition = "hull < 10 and 1d6 >= 3"
"""
)
