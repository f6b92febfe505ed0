from collections import defaultdict

import pytest

from farlane.rulebook.standard_pack import standard
from farlane.worldgen.sectors import roll_sector


class Sector:
    def __init__(self, records):
        self.records = list(records)
        by_kind = defaultdict(list)
        for record in self.records:
            by_kind[record.KIND].append(record)
        self.chart = by_kind["chart"][0]
        self.factions, self.routes = by_kind["faction"], by_kind["route"]
        self.places = {place.id: place for place in by_kind["place"]}
        self.systems = {system.id: system for system in by_kind["system"]}
        self.owners = {spot: faction for faction in self.factions for spot in faction.territory}

    def bodies(self):
        for system in self.systems.values():
            for orbit in system.orbits:
                for body in (orbit.body, *orbit.moons):
                    yield system, orbit, body


@pytest.fixture(scope="session")
def sorted_out():
    return Sector


@pytest.fixture(scope="session")
def rolled():
    def roll(columns=10, rows=10, seed="test", book=None):
        return Sector(roll_sector(columns, rows, book or standard(), seed))

    return roll


@pytest.fixture(scope="session")
def large(rolled):
    return rolled(55, 55)


@pytest.fixture(scope="session")
def usual(rolled):
    return [rolled(seed=f"usual {number}") for number in range(8)]
