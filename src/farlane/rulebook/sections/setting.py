"""Rolling a sector, its shipyards and its pirate havens."""

from farlane.rulebook.sections.base import Section


class SectorRules(Section, frozen=True):
    pass


class ShipyardRules(Section, frozen=True):
    pass


class HavenRules(Section, frozen=True):
    pass
