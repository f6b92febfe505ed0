"""Several ships, buying and selling them, and members ashore, through the library."""

import pytest

import farlane as library
from farlane.campaign.file import open_campaign
from farlane.errors import Refusal
from farlane.formats.export_source import ExportOptions
from farlane.publish.exports import export
from farlane.world.cargo import Cargo
from farlane.world.draft import no_progress
from support.campaigns import game_in, players_see
from support.commands import document, farlane, refusal
from support.pages import Pages


@pytest.fixture
def campaign(network):
    """Wren is under way at Haven with 4 lots of Grain, and Spare is laid up there."""
    campaign = library.open(network)
    campaign.set("ship", name="Wren")
    campaign.add("cargo", "Grain", quantity=4)
    campaign.add("ship", "Spare", base_hull=8)  # 2 lots by its Hull, and 4 by its hold
    return campaign


@pytest.fixture
def sea(tmp_path):
    farlane("new", tmp_path / "sea.farlane", "--chart", "aether", "--size", "8x8", "--seed", 3)
    return library.open(tmp_path / "sea.farlane")


def holds(campaign):
    return {s.name: {lot.good: lot.quantity for lot in s.lots} for s in campaign.ships()}


def told(result):
    return " ".join(line.text for entry in result.entries for line in entry.lines)


def journal(campaign):
    return " ".join(line.text for entry in campaign.log() for line in entry.lines)


def add_freight(campaign, lots):
    campaign.add("thread", "Post", destination="Ember")
    with open_campaign(campaign.path) as file, file.acting() as act:
        act.set_title("Freight")
        act.game.records.add(Cargo(name="Mail", quantity=lots, thread=act.game.open_threads[0].id))


def test_each_ship_keeps_its_hold_damage_and_notes_through_a_change(campaign):
    campaign.set("ship", {"field.Paint": "red"}, hull=11)
    campaign.note("Spare", "Leaks", on="ship")
    campaign.transfer("Grain", 1, to="Spare")
    ship = campaign.change_ship("Spare").ship
    assert (ship.name, ship.hull, ship.notes[0].text, ship.fields) == ("Spare", 8, "Leaks", {})
    assert holds(campaign) == {"Spare": {"Grain": 1}, "Wren": {"Grain": 3}}
    ship = campaign.change_ship("Wren").ship
    assert (ship.hull, ship.notes, ship.fields) == (11, (), {"Paint": "red"})


def test_the_journal_goes_on_naming_the_ship_that_it_was_about(campaign):
    campaign.change_ship("Spare")
    campaign.move("Brine")
    campaign.set("ship", "Wren", name="Robin")
    campaign.add("ship", roll=True)
    campaign.remove("ship", "Robin")
    assert "Robin lies at Haven." in journal(campaign)
    assert "Spare is at Brine." in journal(campaign)
    assert "Robin is laid up" in players_see(campaign.path)


def test_a_first_format_journal_names_its_ship_after_a_change(saved):
    campaign = library.open(saved.campaign("turn-chore"))
    name, before = campaign.status().ship.name, journal(campaign)
    campaign.add("ship", "Spare", at="none")
    campaign.change_ship("Spare")
    assert name in before
    assert journal(campaign).startswith(before)


def test_a_note_stays_on_its_ship_when_the_change_is_undone(campaign):
    campaign.change_ship("Spare")
    campaign.note("", "Leaks", on="ship")
    campaign.undo()
    campaign.undo()
    crew = campaign.crew()
    assert (crew.ship.name, crew.ship.notes) == ("Wren", ())
    assert [note.text for note in crew.laid_up[0].notes] == ["Leaks"]


def test_freight_goes_with_the_crew_if_there_is_room(campaign):
    add_freight(campaign, 5)
    campaign.transfer("Grain", 2, to="Spare")
    with pytest.raises(Refusal, match=r"room for 4 lots.*freight and passengers \(5 lots\)"):
        campaign.change_ship("Spare")
    with pytest.raises(Refusal, match="stay with the crew"):
        campaign.transfer("Mail", to="Spare")
    campaign.transfer("Grain", from_="Spare")
    campaign.change_ship("Spare")
    assert holds(campaign) == {"Spare": {"Mail": 5}, "Wren": {"Grain": 4}}


def test_what_waits_elsewhere_is_out_of_reach_and_is_told_of_on_arrival(campaign):
    name = campaign.crew().members[2].name
    campaign.ashore(name)
    campaign.move("Brine")
    for words in (["change-ship", "Spare"], ["sell-ship", "Spare"], ["fetch", name]):
        assert "is at Haven, and Wren is not there" in refusal(words[0], campaign.path, words[1])
    said = told(campaign.move("Haven"))
    assert f"{name} is waiting at Haven" in said
    assert "Spare is laid up at Haven" in said
    assert f"{name} is back aboard Wren" in told(campaign.fetch())


def test_no_one_changes_ship_or_goes_ashore_in_a_fight(campaign):
    campaign.fight(25)
    assert "is waiting" in refusal("change-ship", campaign.path, "Spare")
    assert "is waiting" in refusal("ashore", campaign.path, campaign.crew().members[2].name)


def test_deleting_a_place_moves_what_waits_there(campaign):
    campaign.transfer("Grain", to="Spare")
    campaign.ashore(campaign.crew().members[2].name)
    campaign.move("Ember")
    campaign.remove("place", "Haven")
    assert (campaign.ships()[1].place, holds(campaign)["Spare"]) == ("Brine", {"Grain": 4})
    assert "ashore at Brine" in farlane("crew", campaign.path)


def test_starting_anew_keeps_no_ship_or_cargo_of_the_old_crew(campaign):
    campaign.transfer("Grain", 1, to="Spare")
    campaign.anew()
    crew = campaign.crew()
    assert (crew.laid_up, crew.cargo) == ([], [])
    assert "Wren lies at Haven." in journal(campaign)


def test_a_laid_up_ship_has_components_of_its_own(campaign):
    campaign.add("component", "Boosters", "Spare")
    campaign.set("component", "Engines", "Spare", working=False)
    campaign.remove("component", "Turret", "Spare")
    spare = campaign.crew().laid_up[0].id
    assert Pages(campaign.path).do("component", ship=spare, number=2, delete="yes").is_success
    crew = campaign.crew()
    assert crew.laid_up_sheets[0].components == [
        "Engines (destroyed)",
        "Life support",
        "Sick bay",
        "Cargo hold",
        "Boosters",
    ]
    assert crew.ship_sheet.components[:3] == ["Engines", "Turret", "Sensors"]


def test_a_smaller_hold_destroys_no_cargo(campaign):
    campaign.add("component", "Freight racks")
    campaign.set("cargo", "Grain", quantity=12)
    with pytest.raises(Refusal, match="takes 10 lots, and it has 12"):
        campaign.shipyard(sell="Freight racks")
    campaign.set("ship", base_hull=4)
    assert "12 of 8 lots, overloaded · 12 lots of Grain" in farlane("crew", campaign.path)


def test_a_yard_has_the_same_ships_each_time_and_sells_each_once(campaign):
    offers = campaign.for_sale()
    campaign.earn(500, "Luck")
    assert campaign.for_sale() == offers
    assert len(offers) == 3
    assert "Grain" not in Pages(campaign.path).get(tab="ship").text.partition("Ships for sale")[2]
    assert all(100 <= offer.price <= 320 for offer in offers)
    assert campaign.buy_ship(offers[0].type).credits == 520 - offers[0].price
    assert campaign.for_sale() == offers[1:]
    assert campaign.sell_ship(offers[0].name).credits < 520
    assert campaign.for_sale() == offers[1:]


def test_a_ship_is_valued_by_its_state_and_stripping_it_gains_nothing(campaign):
    # A hull of 220 / 2, with 20 of engines and 22 of fixed parts, at half. A turret fetches 7.
    assert campaign.ships()[0].value == (110 + 42) // 2 + 7
    campaign.set("ship", hull=15)
    assert campaign.ships()[0].value == 83 - 5
    assert campaign.shipyard(sell="Turret").credits + campaign.ships()[0].value == 20 + 78


def test_a_trade_in_pays_the_old_debt_and_a_loan_is_half_the_price(campaign):
    offer = campaign.for_sale()[-1]
    campaign.set("ledger", ship_debt=10)
    with pytest.raises(Refusal, match="and the crew has 20"):
        campaign.buy_ship(offer.name)
    campaign.earn(100, "Luck")
    ship, loan = campaign.buy_ship(offer.name, trade_in=True, loan=True).ship, offer.price // 2
    ledger = campaign.ledger()
    assert (ledger.credits, ledger.ship_debt) == (120 + 83 - 10 - (offer.price - loan), loan)
    assert holds(campaign) == {"Spare": {}, ship.name: {"Grain": 4}}
    value = campaign.ships()[1].value
    campaign.sell_ship("Spare")
    assert (campaign.ledger().credits, campaign.ledger().ship_debt) == (
        ledger.credits,
        loan - value,
    )


def test_someone_ashore_takes_no_part_and_still_heals(campaign):
    first, *others = (member.name for member in campaign.crew().members)
    campaign.set("member", first, healing=2)
    campaign.set("component", "Sick bay", working=False)
    campaign.set("step", "repairs", mode="off")
    assert "still leads the crew" in told(campaign.ashore(first, *others[1:]))
    assert "must stay aboard" in refusal("ashore", campaign.path, others[0])
    assert "is ashore" in refusal("duel", campaign.path, others[1], "Jo: combat +1")
    assert "is ashore" in refusal("set", campaign.path, "member", others[1], "station=pilot")
    said = told(campaign.deck(["Jo: combat -3"], auto=True)) + told(campaign.turn(auto=True))
    assert others[0] in said
    assert not any(name in said for name in others[1:])
    assert campaign.crew().members[0].healing == 1


def test_at_sea_each_ship_has_its_vessel_and_provisions(sea):
    name = sea.status().ship.name
    sea.add("ship", "Oar", type="small galley")
    assert sea.change_ship("Oar").ship.base_hull == 24
    with game_in(sea.path) as game:
        assert game.words.engines == "oars"
    assert "Provisions for 40 days" in Pages(sea.path).get(tab="ship").text
    sea.change_ship(name)
    assert [(ship.vessel, ship.provisions) for ship in sea.crew().laid_up] == [("Small galley", 20)]
    cheapest, middling, dearest = sea.for_sale()
    assert cheapest.base_hull < dearest.base_hull and 100 <= middling.price <= 320


def test_at_sea_the_ship_cannot_sail_with_its_magic_users_ashore(sea):
    said = told(sea.ashore(*(member.name for member in sea.crew().members if member.caster)))
    assert "cannot sail now: it needs a fit magic-user" in said
    assert not sea.fetch().grounded


def test_the_players_see_the_ships_but_no_secret_of_them(campaign):
    campaign.add("cargo", "Zzsecret", hidden=True)
    campaign.transfer("Zzsecret", to="Spare")
    campaign.transfer("Grain", to="Spare")
    campaign.set("place", "Ember", name="Zzsecret Rock", hidden=True)
    campaign.set("ship", "Spare", at="Zzsecret Rock")
    spare = document("ships", campaign.path, "--players")[1]
    assert (spare["place"], spare["lots"]) == (
        "an unknown place",
        [{"good": "Grain", "quantity": 4}],
    )
    files = export(campaign.path, "markdown", ExportOptions(players=True), no_progress).files
    vault = b" ".join(files.values()).decode()
    assert "4 lots of Grain" in vault
    assert "Zzsecret" not in vault + players_see(campaign.path)


def test_the_pages_change_ship_move_cargo_and_fetch(campaign):
    pages, crew = Pages(campaign.path), campaign.crew()
    spare, member = crew.laid_up[0].id, crew.members[1]
    assert pages.do("transfer", id=crew.cargo[0].id, lots=3, to=spare).is_success
    assert pages.do("ashore", id=member.id).is_success
    assert pages.do("change-ship", id=spare).is_success
    assert holds(campaign) == {"Spare": {"Grain": 3}, "Wren": {"Grain": 1}}
    assert "Change to Wren" in pages.get(tab="place").text
    assert "Ashore at Haven" in pages.get(tab="crew").text
    assert pages.do("fetch", id=member.id).is_success


def test_adding_a_ship_is_called_by_that_ships_name(campaign):
    assert "Add Latchkey" in farlane("add", campaign.path, "ship", "Latchkey")


def test_starting_anew_enters_the_old_crews_money_apart_from_the_new_crews_savings(campaign):
    campaign.earn(700, "A windfall")
    before = campaign.status().credits
    campaign.anew()
    sums = {entry.reason: entry.credits for entry in campaign.ledger().entries}
    assert sums["The old crew's money"] == -before
    assert sums["Savings"] == campaign.status().credits > 0
