"""Rolled members and ships."""

from farlane.dice.seeded import SeededSource
from farlane.rules.crew.recruiting import roll_member, roll_ship
from support.memory import house_rules


def test_a_long_row_of_a_house_table_is_cut_to_fit_the_sheet():
    row = "Raised by the crew of an ore barge. " * 5
    tables = ("crew.background", "people.name", "people.robot", "ship.name", "ship.type")
    book = house_rules("".join(f'[tables."{name}"]\nrows = ["{row}"]\n' for name in tables))
    member, (ship, _) = roll_member(book, SeededSource(1)), roll_ship(book, SeededSource(1))
    assert {member.background, member.name, ship.name, ship.type} == {row[:120]}
