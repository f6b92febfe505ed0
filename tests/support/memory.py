"""A game in memory, for testing rules and drawings without a campaign file."""

import sqlite3

from farlane.campaign.database import SCHEMA
from farlane.campaign.editions import start_campaign
from farlane.campaign.stored_records import StoredRecords
from farlane.dice.play import Answerer, PlaySource
from farlane.dice.seeded import SeededSource
from farlane.rulebook.packs import apply_pack, read_pack
from farlane.rulebook.standard_pack import standard
from farlane.rules.crew.items import set_carried
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import CallOff
from farlane.world.crew import Member


def house_rules(toml=""):
    return apply_pack(standard(), read_pack(toml))


def game_of(*records, rules=""):
    db = sqlite3.connect(":memory:", isolation_level=None)
    db.executescript(SCHEMA)
    start_campaign(db, "test")
    stored = StoredRecords(db)
    stored.fill(records)
    game = Game(stored, house_rules(rules))
    for sheet in stored.all(Member):
        set_carried(game, game.change(sheet, weapons=(), gear=()), sheet.weapons, sheet.gear)
    return game


def showing(*faces):
    """A source whose open rolls show these faces, and which takes default tactics."""
    return PlaySource(Answerer(SeededSource("test"), faces=faces, tactics=True))


def play(game, steps, source):
    """Run steps to their end, as a campaign would if nothing had to wait."""
    waiting = list(steps)
    while waiting:
        step = waiting.pop(0)
        if not isinstance(step, CallOff):
            waiting[:0] = step.run(game, source)
