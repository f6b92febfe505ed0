"""Experience, gear and the shipyard."""

from pathlib import Path

import click

from farlane.campaign.actions import crew, items, ship
from farlane.campaign.record_lookup import by_name
from farlane.cli import options
from farlane.cli.acting import acting, looking
from farlane.cli.output import say, say_json, say_table
from farlane.errors import Refusal
from farlane.rules.engine.game import Game
from farlane.rules.ship import shipyard
from farlane.world.chart import Place
from farlane.world.crew import Item, Member


@click.command()
@options.file
@click.argument("member")
@click.argument("score")
@options.as_json
def advance(file: Path, member: str, score: str, as_json: bool) -> None:
    """Spend a member's experience to raise a score by 1."""
    with acting(file, as_json) as act:
        crew.advance(act, by_name(act.game, Member, member), score)


@click.command()
@options.file
@click.argument("verb", type=click.Choice(["buy", "sell", "give", "stow"]))
@click.argument("item")
@click.argument("member", required=False)
@options.as_json
def stash(file: Path, verb: str, item: str, member: str | None, as_json: bool) -> None:
    """Buy or sell an item, give it to a member, or stow one of theirs."""
    with acting(file, as_json) as act:
        game = act.game
        if verb == "buy":
            items.buy(act, item)
        elif verb == "sell":
            items.sell(act, by_name(game, Item, item))
        elif member is None:
            raise Refusal(f"Name the member too: farlane stash FILE {verb} ITEM MEMBER.")
        elif verb == "give":
            items.hand_out(act, by_name(game, Item, item), by_name(game, Member, member))
        else:
            items.stow(act, by_name(game, Member, member), item)


@click.command("shipyard")
@options.file
@click.argument("place", required=False)
@click.option("--buy", metavar="COMPONENT", help="Fit it to the ship, where the ship is.")
@click.option("--sell", metavar="COMPONENT", help="Take it out, and sell it to the yard.")
@options.as_json
def visit_yard(
    file: Path, place: str | None, buy: str | None, sell: str | None, as_json: bool
) -> None:
    """List what a world's shipyard sells, or fit the ship."""
    if not (buy or sell):
        with looking(file) as game:
            _say_wares(game, game.find_place(place or game.address(game.position.spot)), as_json)
        return
    with acting(file, as_json) as act:
        if place and act.game.find_spot(place) != act.game.position.spot:
            raise Refusal(f"The ship is not at {place}. Fly there first.")
        if sell:
            ship.strip(act, sell)
        if buy:
            ship.fit(act, buy)


def _say_wares(game: Game, place: Place, as_json: bool) -> None:
    yard, unit = shipyard.yard_at(game, place), game.book.unit
    if yard is None:
        raise Refusal(f"{place.name} has no shipyard. Try a civilised port.")
    sold = [ware for ware in shipyard.wares(yard, game.book.shipyard) if not ware.why_not]
    if as_json:
        listed = [
            {"name": w.name, "price": unit.number(w.price), "imported": w.imported} for w in sold
        ]
        facts = {"age": yard.age, "core": yard.core, "breakthroughs": yard.breakthroughs}
        say_json({**facts, "stock": yard.stock and list(yard.stock), "components": listed})
        return
    say(f"{place.name}: {yard.age} Age{', a core system' * yard.core}", bold=True)
    rows = ((w.name, unit.figure(w.price), "imported" * w.imported, w.part.text) for w in sold)
    say_table(["Component", ">Price", "", ""], rows)
