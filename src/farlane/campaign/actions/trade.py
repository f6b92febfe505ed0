"""Buy, sell and throw out cargo, haggle, and upset a market."""

from typing import Literal

from farlane.campaign.actions.questions import refuse_if_waiting, under_way
from farlane.campaign.file import Act
from farlane.errors import Refusal
from farlane.rules.factions.news import fresh_line, publish
from farlane.rules.trade import customs, deals
from farlane.wording import count, suggestion
from farlane.world.cargo import Cargo
from farlane.world.chart import Place
from farlane.world.crew import Member
from farlane.world.factions import Disruption, disruptions_at
from farlane.worldgen.goods import good_named

Upset = Literal["shortage", "glut"]
_MOST_DAYS = 3650


def _agreed(act: Act, price: str) -> int | None:
    each = act.game.book.unit.read(price) if price.strip() else None
    if each is not None and each < 0:
        raise Refusal("A price cannot be below 0.")
    return each


def _check_not_within(act: Act, *procedures: str) -> None:
    if under_way(act).intersection(procedures):
        refuse_if_waiting(act)


def buy(act: Act, good: str, lots: int, price: str = "") -> None:
    _check_not_within(act, "encounter", "fight")
    act.set_title("At the market", "play")
    deals.buy(act.game, act.source, good, lots, _agreed(act, price))


def sell(act: Act, good: str, lots: int, price: str = "") -> None:
    """Not from under the eyes of pirates, nor of customs, which comes aboard as a trip ends."""
    _check_not_within(act, "encounter", "fight")
    if (banned := customs.contraband(act.game)) and deals.held(act.game, good)[0] in banned:
        _check_not_within(act, "trip")
    act.set_title("At the market", "play")
    deals.sell(act.game, act.source, good, lots, _agreed(act, price))


def dump(act: Act, good: str, lots: int) -> None:
    act.set_title("In the hold", "play")
    deals.dump(act.game, act.source, good, lots)


def haggle(act: Act, member: Member | None) -> None:
    """It can be done in the middle of a turn, as buying can, but not of another haggle."""
    if any(isinstance(frame.step, deals.HaggleThrow) for frame in act.steps.frames):
        raise Refusal("The crew is haggling already. Throw the dice, or skip it.")
    act.set_title("At the market", "play")
    act.steps.push(deals.start_haggling(act.game, member))


def save_cargo(act: Act, before: Cargo, after: Cargo) -> None:
    """One that is renamed goes on counting as what it was. An edit may overfill the hold."""
    game, counts_as = act.game, after.counts_as
    if counts_as != before.counts_as and counts_as:
        counts_as = _good(act, counts_as)
    elif not counts_as and (named := good_named(game, game.in_words(after.name))):
        counts_as = named.good
    game.change(after, counts_as=counts_as)


def _good(act: Act, name: str) -> str:
    if named := good_named(act.game, name):
        return named.good
    raise Refusal(f"There is no good called “{name}”.{suggestion(name, act.game.book.goods)}")


def upset_market(act: Act, place: Place, kind: Upset, name: str, days: int) -> None:
    """It takes the place of any other shortage or glut of that good there."""
    game, good, today = act.game, _good(act, name), act.game.clock.day
    if not place.civilised:
        raise Refusal(f"{place.name} has no market.")
    if not 1 <= days <= _MOST_DAYS:
        raise Refusal(f"A {kind} lasts from 1 to {_MOST_DAYS:,} days, not {days:,}.")
    for each in disruptions_at(game.records, place):
        if (named := good_named(game, each.goods)) and named.good == good:
            game.records.delete(each)
    goods = good[:1].lower() + good[1:]
    words = f"{place.ref} {'is short' if kind == 'shortage' else 'has a glut'} of {goods}"
    game.records.add(
        Disruption(name=words, kind=kind, place=place.id, goods=goods, ends=today + days)
    )
    line = fresh_line(game, act.source, f"news.{kind}", {"target": place.ref, "goods": goods})
    publish(game, line, today, place=place.id)
    act.set_title(f"{words}, for {count(days, 'day')}")
