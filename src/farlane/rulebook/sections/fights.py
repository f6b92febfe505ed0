"""Pirate encounters and ship fights."""

from farlane.rulebook.sections.base import Section


class PirateRules(Section, frozen=True):
    pass


class FightRules(Section, frozen=True):
    pass
