"""Pirate encounters, ship fights, duels and deck fights."""

from farlane.rulebook.sections.base import Section


class PirateRules(Section, frozen=True):
    pass


class FightRules(Section, frozen=True):
    pass


class DuelRules(Section, frozen=True):
    pass


class DeckRules(Section, frozen=True):
    pass
