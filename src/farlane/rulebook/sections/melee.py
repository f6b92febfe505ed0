"""Duels and deck fights."""

from farlane.rulebook.sections.base import Section


class DuelRules(Section, frozen=True):
    pass


class DeckRules(Section, frozen=True):
    pass
