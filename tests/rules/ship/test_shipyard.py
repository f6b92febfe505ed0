import pytest

from farlane.rulebook.standard_pack import standard
from farlane.rules.ship.shipyard import Yard, wares
from support.commands import document, farlane, refusal
from support.memory import house_rules

WITHHELD = {"Automation", "Lifter", "Plasma Shield", "Star Torps", "Tractor/Pressor Beam"}
COSMIC = {"Advanced Organic Hull", "Cloak", "Gravity Drive", "Total Conversion"}


def prices(yard, book=None):
    listed = wares(yard, (book or standard()).shipyard)
    return {ware.name: ware.price / 1000 for ware in listed if not ware.why_not}


def test_late_interstellar_goods_cost_double_outside_the_core_and_others_do_not():
    core, rim = prices(Yard("Middle Interstellar", core=True)), prices(Yard("Late Interstellar"))
    assert (core["Capacitor bank"], rim["Capacitor bank"]) == (20, 40)
    assert core["Autodoc"] == rim["Autodoc"] == 14


@pytest.mark.parametrize(
    ("breakthrough", "sold"),
    [
        ("", set()),
        ("automation", {"Automation"}),
        ("gravitics", {"Lifter", "Tractor/Pressor Beam"}),
        ("plasma shields", {"Plasma Shield"}),
        ("torpedoes", {"Star Torps"}),
    ],
)
def test_level_four_offers_five_things_only_with_their_breakthrough(breakthrough, sold):
    yard = Yard("Late Interstellar", True, (breakthrough,) if breakthrough else ())
    assert WITHHELD & set(prices(yard)) == sold


def test_a_world_sells_nothing_of_a_later_age():
    assert not prices(Yard("Late Atomic"))
    assert "Turret" in prices(Yard("Late Space")) and "Autodoc" not in prices(Yard("Late Space"))


def test_level_five_sells_all_but_its_drive_unless_the_table_says_both_or_nothing():
    drives, usual = {"Fold drive", "Wormhole key"}, set(prices(Yard("Early Galactic")))
    assert usual >= COSMIC | WITHHELD and not usual & drives
    closed = house_rules("shipyard.level_five_sells_components = false")
    assert not set(prices(Yard("Late Cosmic"), closed)) & (COSMIC | WITHHELD | drives)
    book = house_rules("shipyard.level_five_sells = true")
    early, late = (set(prices(Yard(age), book)) for age in ("Early Galactic", "Late Cosmic"))
    assert early >= COSMIC | WITHHELD | {"Fold drive", "Wormhole key"}
    assert late - early == {"Oracle core", "Stasis weave"}


def test_every_component_has_a_price_and_does_something():
    for name, part in standard().shipyard.catalogue.items():
        assert part.price > 0, name
        assert part.bonuses or part.lost or part.drive or part.role != "other", name


def test_only_a_level_five_ship_has_several_levels_of_automation(sector):
    main = document("show", sector, "Alder")["main_orbit"]
    farlane("system", sector, "Alder", "--orbit", main, "--people", "breakthrough=Automation")
    farlane("earn", sector, 100, "A legacy")
    farlane("shipyard", sector, "--buy", "automation")
    assert "The ship has one" in refusal("shipyard", sector, "--buy", "automation")
    farlane("set", sector, "ship", "drive=fold")
    assert document("shipyard", sector, "--buy", "automation")["credits"] == 90


def test_a_second_mode_is_added_to_a_level_five_engine(sector):
    main = document("show", sector, "Alder")["main_orbit"]
    farlane("system", sector, "Alder", "--orbit", main, "--people", "age=Late Galactic")
    farlane("earn", sector, 1000, "A legacy")
    assert "secret of its drive" in refusal("shipyard", sector, "--buy", "fold drive")
    farlane("rules", sector, "set", "shipyard.level_five_sells=yes")
    farlane("shipyard", sector, "--buy", "fold drive")
    farlane("shipyard", sector, "--buy", "wormhole key")
    assert "fold and wormhole drive" in farlane("crew", sector)
    assert "has this drive" in refusal("shipyard", sector, "--buy", "fold drive")
    assert "can make a transit already" in refusal("shipyard", sector, "--buy", "transit drive")


def test_components_change_the_trip(sector):
    for part in ("Capacitor bank", "Drive governor"):
        farlane("add", sector, "component", part)
    assert document("route", sector, "Alder", "Cedar")["days"] == 19
    blind = document("route", sector, "Alder", "Cedar", "--prefer", "fastest")
    assert blind["clean_chance"] == pytest.approx(1 - 26 / 36 * 15 / 36)


def test_a_lost_component_counts_after_the_fight(network):
    farlane("set", network, "component", "Life support", "working=no")
    assert document("wait", network, 7)["credits"] == 20 - 3 - 2


def test_a_yard_with_a_stock_of_its_own_lists_it_as_json(network):
    listed = document("shipyard", network)
    assert listed["components"] and {ware["name"] for ware in listed["components"]} <= {
        *listed["stock"]
    }
