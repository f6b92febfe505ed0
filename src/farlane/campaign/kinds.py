"""Every kind of record that a campaign file can hold."""

from farlane.campaign.agenda import Agenda
from farlane.campaign.rules_kept import KeptRules, KeptTable
from farlane.campaign.subjects import KINDS
from farlane.rules.melee.records import DeckFight, Duel
from farlane.world.calendar import Habits, Recent
from farlane.world.chart import WormholePair
from farlane.world.records import Record
from farlane.world.sea import SEA_RECORDS
from farlane.world.ship import Position
from farlane.world.systems import System

_OTHERS: tuple[type[Record], ...] = (
    Agenda,
    Habits,
    Recent,
    KeptRules,
    KeptTable,
    Position,
    System,
    WormholePair,
    Duel,
    DeckFight,
    *SEA_RECORDS,
)

ALL_KINDS: dict[str, type[Record]] = {**KINDS, **{kind.KIND: kind for kind in _OTHERS}}
