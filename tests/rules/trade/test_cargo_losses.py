"""Pirates, wrecks, a broken hold, and the effects that find and lose cargo."""

import pytest

from farlane.dice.source import Audience
from farlane.errors import Refusal
from farlane.odds.advice import advise
from farlane.rulebook.effects import read_effect
from farlane.rules.engine.effects import ApplyEffect
from farlane.rules.engine.time import pass_days
from farlane.rules.melee.deck_steps import Aftermath
from farlane.rules.melee.records import Stakes
from farlane.rules.pirates.encounter_steps import start_encounter
from farlane.rules.pirates.staged_fights import start_fight
from farlane.rules.ship.repairs import set_working
from farlane.rules.ship_fight.steps import FightOver
from farlane.world.cargo import Cargo
from farlane.world.pirates import Encounter, Fight
from support.fights import Table, game_with

RULES = """
[market.goods]
Tin = { price = 2 }
Gold = { price = 10 }
[hold]
wreck_lots = "2"
"""
OPEN = (Audience.CREW, Audience.ENEMY)
FULL = {"Tin": 6, "Gold": 2, "Ann": 1}


def laden(cargo=FULL, **more):
    game = game_with(rules=RULES, **more)
    for name, lots in cargo.items():
        game.records.add(Cargo(name=name, quantity=lots, passengers=name == "Ann"))
    return game


def hold(game):
    return {cargo.name: cargo.quantity for cargo in game.records.all(Cargo)}


def hailed(game, demand=4):
    return Table(game, start_encounter(game, "extortion"), by_hand=OPEN).answer(demand, 1, 1, 1)


def fighting(game):
    return Table(game, start_fight(game, [10]), by_hand=OPEN).answer(1)


def test_an_empty_hold_adds_no_option():
    assert hailed(laden({"Ann": 1})).options == ["pay", "fight", "flee", "talk", "surrender"]


def test_pirates_take_cargo_to_half_as_much_again_as_their_demand():
    game = laden()
    hailed(game).answer("cargo")
    assert (hold(game), game.company.credits) == ({**FULL, "Tin": 3}, 18_000)
    assert game.records.get(Encounter) is None


def test_too_little_cargo_is_made_up_in_credits():
    game = laden({"Tin": 3})
    hailed(game, 6).answer("cargo")
    assert (hold(game), game.company.credits) == ({}, 16_000)


@pytest.mark.parametrize(("credits", "first"), [(18, "pay"), (0, "cargo")])
def test_default_tactics_pay_in_credits_if_they_can(credits, first):
    assert hailed(laden(credits=credits)).options[0] == first


@pytest.mark.parametrize("meeting", [hailed, fighting])
def test_throwing_out_half_the_cargo_is_a_sure_escape(meeting):
    game = laden()
    table = meeting(game)
    [option] = [each for each in table.question.options if each.key == "jettison"]
    assert "2 lots of Gold and 2 lots of Tin" in option.detail
    frame = table.steps.frames[0]
    odds = advise(game, frame.step, table.steps.question, frame.tape).estimate()
    assert odds["jettison"].outcomes == {"Get away, less the cargo": 1}
    table.answer("jettison")
    assert (hold(game), table.question, game.records.get(Fight)) == (
        {"Tin": 4, "Ann": 1},
        None,
        None,
    )


def test_pursuers_do_not_stop_for_two_lots():
    assert "jettison" not in hailed(laden({"Gold": 2})).options


def test_surrender_costs_three_quarters_of_the_cargo_dearest_first():
    game = laden()
    hailed(game).answer("surrender")
    assert hold(game) == {"Tin": 2, "Ann": 1}


@pytest.mark.parametrize(
    "step",
    [ApplyEffect("plunder"), Aftermath(Stakes(title="Boarders", pirates=True), "lost", "Jo")],
)
def test_robbers_take_everything_but_the_passengers(step):
    game = laden()
    Table(game, [step])
    assert hold(game) == {"Ann": 1}


def test_a_destroyed_ship_holds_nothing():
    game = laden()
    fighting(game)
    table = Table(game, [FightOver("destroyed")])
    assert hold(game) == {}
    assert "Lost with the ship: 2 lots of Gold and 6 lots of Tin." in table.said


@pytest.mark.parametrize(("before", "after"), [(3, 5), (9, 10)])
def test_a_wreck_yields_goods_as_far_as_there_is_room(before, after):
    game = laden({"Ann": before})
    fighting(game).answer("fight", 3, "fire:0", 5)
    assert sum(hold(game).values()) == after
    assert set(hold(game)) - {"Ann"} <= set(game.book.goods)


@pytest.mark.parametrize("spans", [[22], [1] * 22, [6, 9, 7]])
def test_a_holed_hold_spoils_a_lot_of_each_cargo_a_week(spans):
    game = laden()
    Table(game, pass_days(game, 14))
    assert hold(game) == FULL
    set_working(game, 3, False)
    for days in spans:
        Table(game, pass_days(game, days))
    assert hold(game) == {"Tin": 3, "Ann": 1}


@pytest.mark.parametrize(
    ("effect", "after"),
    [
        ("cargo 3 tin", {**FULL, "Tin": 7}),
        ("cargo 1 Odd socks", {**FULL, "Odd socks": 1}),
        ("lose-cargo 7", {"Gold": 1, "Ann": 1}),
    ],
)
def test_an_effect_finds_or_loses_cargo(effect, after):
    game = laden()
    Table(game, [ApplyEffect(effect)])
    assert hold(game) == after


def test_no_dice_are_thrown_for_cargo_that_is_not_there():
    table = Table(laden({}), [ApplyEffect("lose-cargo 1d3")], by_hand=(Audience.WORLD,))
    assert (table.question, table.said) == (None, "")


@pytest.mark.parametrize("effect", ["cargo", "cargo Grain", "cargo 1d3 + 1"])
def test_a_cargo_effect_needs_its_dice_first(effect):
    with pytest.raises(Refusal):
        read_effect(effect)
