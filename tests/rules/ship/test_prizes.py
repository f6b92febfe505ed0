from msgspec.structs import replace

from farlane.dice.seeded import SeededSource
from farlane.rules.pirates.fleets import vessel_with_hull
from farlane.rules.ship.ship_sales import value_of
from farlane.rules.ship_fight.steps import FightOver
from farlane.world.pirates import Fight
from farlane.world.ship import LaidUpShip
from support.fights import Table, game_with


def boarded(result):
    """A ship of Hull 30 and worth 300, with two hits left and no engines."""
    game = game_with()
    vessel = vessel_with_hull(30, (), game, SeededSource(1))
    parts = ("Engines", "Turret", "Transit drive")
    vessel = replace(vessel, hits=2, engines=False, worth=300, components=parts)
    game.records.put(Fight(enemies=(vessel,), intent="destroy", prize=0))
    return Table(game, [FightOver("boarding")]).answer("miniatures", result, *["unhurt"] * 3)


def test_a_prize_is_sold_by_default_for_its_share_of_its_worth():
    table = boarded("won").answer("fell")
    assert table.options == ["sell", "keep"]
    assert "sold as a prize: +18 credits" in table.answer("sell").said
    assert not table.game.records.all(LaidUpShip)


def test_a_kept_prize_is_laid_up_as_damaged_as_it_was_and_fetches_little():
    table = boarded("won").answer("fell", "keep")
    (ship,) = table.game.records.all(LaidUpShip)
    assert (ship.hull, ship.base_hull, ship.place) == (20, 30, 1)
    assert [(p.name, p.working) for p in ship.components] == [("Engines", False), ("Turret", True)]
    assert "sold as a prize" not in table.said
    assert value_of(table.game, ship) < 18_000


def test_a_lost_boarding_takes_no_prize():
    table = boarded("withdrew")
    assert table.question is None
    assert not table.game.records.all(LaidUpShip)
