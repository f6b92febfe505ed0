"""Play: turns, rolls, items, the ship, fights and the sea."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

from farlane.campaign.record_lookup import by_name
from farlane.errors import Refusal
from farlane.library import actions, arguments
from farlane.library.arguments import DiceFaces, Names, Value, Word, as_list
from farlane.library.base import CampaignBase
from farlane.library.results import Result, extended
from farlane.library.status import ActionResult, Status, ThrowChance, status_of, throw_chances
from farlane.rules.crew.throws import throwers_for
from farlane.rules.engine.game import Game
from farlane.wording import suggestion
from farlane.world.chart import Place
from farlane.world.crew import Item, Member
from farlane.world.pirates import Attitude, Intent


class JournalRoll(ActionResult, frozen=True, kw_only=True):
    total: int | None = None  # None while the roll waits for real dice
    result: str | None = None  # a table's row, or Success or Failure against a target

    def _left_out(self) -> Iterable[str]:
        return *super()._left_out(), *(("total", "result") if self.total is None else ())


class SheetThrow(ActionResult, frozen=True, kw_only=True):
    total: int | None = None  # None while the throw waits for real dice
    passed: bool | None = None


class ComponentForSale(Result, frozen=True):
    NOT_IN_JSON = ("text",)
    name: str
    price: float
    imported: bool
    text: str


class Shipyard(Result, frozen=True, kw_only=True):
    NOT_IN_JSON = ("place",)
    place: str
    age: str
    core: bool
    breakthroughs: tuple[str, ...]
    stock: list[str] | None
    components: list[ComponentForSale]


class VesselListing(Result, frozen=True, kw_only=True):
    name: str
    planetary: float
    interplanetary: float
    sails: str
    oars: str
    hull: int
    note: str
    oared_inches: int
    sailing_inches: int
    drive: str  # the name of any other
    drive_inches: int
    drive_kind: str


_VESSEL_KEYS = (
    "sails",
    "oars",
    "oared_inches",
    "sailing_inches",
    "drive",
    "drive_inches",
    "drive_kind",
)


@arguments.checked_methods
class PlayCommands(CampaignBase):
    def turn(self, *, auto: bool = False, dice: DiceFaces = None) -> ActionResult:
        """Play the next turn, as far as its first decision. ``auto`` makes every decision."""
        return self._do(actions.turns.next_turn, auto, dice)

    def wait(self, days: int, reason: str = "", *, dice: DiceFaces = None) -> ActionResult:
        """Let days pass."""
        return self._do(lambda act: actions.turns.pass_time(act, days, reason), dice=dice)

    def roll(
        self, what: str, *, apply: bool = False, secret: bool = False, dice: DiceFaces = None
    ) -> JournalRoll:
        """Roll dice or a table into the journal. ``apply`` plays the row's effects too."""
        with self._acting(dice=dice) as act:
            actions.journal.roll_into_journal(act, what, secret=secret, applied=apply)
        lines = act.entry.lines if act.entry else ()
        first = next((line.roll for line in lines if line.roll), None)
        told = next((line.text for line in lines if not line.roll), None)
        on_a_table = any(line.kind == "row" for line in lines[:1])
        result = (first and first.meaning) or (told if on_a_table else None)
        found = {"total": first.total, "result": result} if first else {}
        return extended(self._result_of(act), JournalRoll, **found)

    def throw(
        self,
        score: str,
        *,
        by: str = "",
        modifier: int = 0,
        target: int | None = None,
        secret: bool = False,
        dice: DiceFaces = None,
    ) -> SheetThrow:
        """Throw a score or a skill. The best at it throws, unless you say who."""
        with self._acting(dice=dice) as act:
            attempt = actions.skills.attempt_for(act.game, score, modifier, target)
            member = by_name(act.game, Member, by) if by else None
            actions.skills.throw(act, attempt, member, secret)
            needed = attempt.needs(act.game)
        roll = (
            next((line.roll for line in act.entry.lines if line.roll), None) if act.entry else None
        )
        found = {"total": roll.total, "passed": roll.total >= needed} if roll else {}
        return extended(self._result_of(act), SheetThrow, **found)

    def chances(
        self, score: str, *, modifier: int = 0, target: int | None = None
    ) -> list[ThrowChance]:
        """Each fit member's chance with a score or a skill. Nothing is thrown."""
        with self._reading() as game:
            attempt = actions.skills.attempt_for(game, score, modifier, target)
            return throw_chances(throwers_for(game, [attempt]))

    def advance(self, member: str, score: str) -> ActionResult:
        """Spend a member's experience to raise a score by 1."""
        return self._do(
            lambda act: actions.crew.advance(act, by_name(act.game, Member, member), score)
        )

    def anew(self) -> ActionResult:
        """Start again on the same chart, with a new crew and ship."""
        return self._do(actions.crew.start_anew)

    def stash(
        self,
        verb: Literal["buy", "sell", "give", "stow"],
        item: str,
        member: str | None = None,
        *,
        quantity: Annotated[int, range(1, 10_000)] = 1,
    ) -> ActionResult:
        """Buy or sell an item, give it to a member, or stow one of theirs."""
        with self._acting() as act:
            game, items = act.game, actions.items
            if verb == "buy":
                items.buy(act, item, quantity)
            elif verb == "sell":
                items.sell(act, _item_named(game, item), quantity)
            elif member is None:
                raise Refusal(f"Name the member too: farlane stash FILE {verb} ITEM MEMBER.")
            elif verb == "give":
                items.hand_out(
                    act, _item_named(game, item), by_name(game, Member, member), quantity
                )
            else:
                items.stow(act, _carried(game, by_name(game, Member, member), item), quantity)
        return self._result_of(act)

    def repair(self) -> ActionResult:
        """Repair all that the crew can afford, in port."""
        return self._do(actions.ship.repair)

    def shipyard(
        self, place: str = "", *, buy: str = "", sell: str = ""
    ) -> Shipyard | ActionResult:
        """List what a world's shipyard sells, or buy or sell a component."""
        if not (buy or sell):
            with self._reading() as game:
                return _shipyard(game, game.find_place(place or game.address(game.position.spot)))
        with self._acting() as act:
            if place and act.game.find_spot(place) != act.game.position.spot:
                raise Refusal(f"The ship is not at {place}. Fly there first.")
            if sell:
                actions.ship.strip(act, sell)
            if buy:
                actions.ship.fit(act, buy)
        return self._result_of(act)

    def encounter(
        self, *, attitude: Attitude | None = None, auto: bool = False, dice: DiceFaces = None
    ) -> ActionResult:
        """Have a rolled pirate fleet hail the ship."""
        return self._do(lambda act: actions.fights.encounter(act, attitude or ""), auto, dice)

    def fight(
        self,
        enemy: int | Sequence[int] = (),
        *,
        intent: Intent = "destroy",
        enemy_damage: int | None = None,
        aimed: bool = False,
        surprised: bool = False,
        faction: str = "",
        auto: bool = False,
        dice: DiceFaces = None,
    ) -> ActionResult:
        """Start a ship fight. ``enemy`` is the Hull of each."""
        terms = {"intent": intent, "damage": enemy_damage, "aimed": aimed, "surprised": surprised}
        with self._acting(auto, dice) as act:
            actions.fights.ship_fight(act, as_list(enemy), faction, **terms)
        return self._result_of(act)

    def duel(
        self,
        first: str,
        second: str = "",
        *,
        earnest: bool = False,
        auto: bool = False,
        dice: DiceFaces = None,
    ) -> ActionResult:
        """Start a duel. Each side is one of the crew, or a foe like "Jo: combat +2, cutlass"."""
        return self._do(lambda act: actions.fights.duel(act, first, second, earnest), auto, dice)

    def deck(
        self,
        foes: Names,
        *,
        title: str = "",
        ashore: bool = False,
        attacking: bool = False,
        pirates: bool = False,
        auto: bool = False,
        dice: DiceFaces = None,
    ) -> ActionResult:
        """Start a deck fight. Each foe is described as for a duel, or is like "4 boarders"."""
        terms = {"ashore": ashore, "attacking": attacking, "pirates": pirates}
        with self._acting(auto, dice) as act:
            actions.fights.deck_fight(act, as_list(foes), title, **terms)
        return self._result_of(act)

    def sail(self, heading: str = "", *, auto: bool = False, dice: DiceFaces = None) -> Status:
        """Sail to the next hex. With no heading it only looks: see the result's ``sea``."""
        sea = actions.sea
        if heading:
            return self._do(lambda act: sea.steer(act, sea.read_heading(heading)), auto, dice)
        with self._open() as file, file.reading() as game:
            sea.at_sea(game)
            return status_of(file, game)

    def rest(self, *, auto: bool = False, dice: DiceFaces = None) -> ActionResult:
        """Stay put until dawn: rest, heave to or ride out a storm."""
        return self._do(actions.sea.heave_to, auto, dice)

    def land(
        self, feature: str = "", *, auto: bool = False, dice: DiceFaces = None
    ) -> ActionResult:
        """Make planetfall, or visit a starbase, lair or derelict. Name it if there are several."""
        return self._do(lambda act: actions.sea.land(act, feature), auto, dice)

    def wormhole(self, *, dice: DiceFaces = None) -> ActionResult:
        """Enter the wormhole in the ship's hex."""
        return self._do(actions.sea.enter_wormhole, dice=dice)

    def weather(
        self, strength: str = "", *, from_: str = "", dice: DiceFaces = None
    ) -> ActionResult:
        """Roll today's weather, or say what it is."""
        if strength or from_:
            return self._do(lambda act: actions.sea.set_weather(act, strength, from_), dice=dice)
        return self._do(actions.sea.roll_weather, dice=dice)

    def vessel(
        self, /, *words: Word, provision: bool = False, **values: Value
    ) -> list[VesselListing] | ActionResult:
        """List the vessels, change to one, or set its state."""
        names, typed = arguments.names_and_values(*words, values)
        if not (names or typed or provision):
            with self._reading() as game:
                return _vessels(game)
        with self._acting() as act:
            if names:
                actions.sea.refit(act, " ".join(names))
            if typed:
                actions.sea.edit_sailing(act, typed)
            if provision:
                actions.sea.provision(act)
        return self._result_of(act)


def _item_named(game: Game, name: str) -> Item:
    """One in the stash is meant before one that is carried."""
    return by_name(game, Item, name, sorted(game.records.all(Item), key=lambda i: bool(i.holder)))


def _carried(game: Game, member: Member, name: str) -> Item:
    carried = game.carried_by(member)
    try:
        return by_name(game, Item, name, carried)
    except Refusal:
        near = suggestion(name, (game.in_words(item.name) for item in carried))
        raise Refusal(f"{member.name} carries no “{name}”.{near}") from None


def _shipyard(game: Game, place: Place) -> Shipyard:
    from farlane.rules.ship.shipyard import wares, yard_at

    yard = yard_at(game, place)
    if yard is None:
        raise Refusal(f"{place.name} has no shipyard. Try a civilised port.")
    offered = (ware for ware in wares(yard, game.book.shipyard) if not ware.why_not)
    number = game.book.unit.number
    sold = [ComponentForSale(w.name, number(w.price), w.imported, w.part.text) for w in offered]
    facts: dict[str, Any] = yard._asdict() | {"stock": yard.stock and list(yard.stock)}
    return Shipyard(place=place.name, components=sold, **facts)


def _vessels(game: Game) -> list[VesselListing]:
    from farlane.rules.sea.vessels import build_of, is_spaceworthy

    rules, ours = game.book.sea, actions.sea.at_sea(game).vessel
    vessels = []
    for name, rates in rules.vessels.items():
        kept = {key: getattr(rates, key) for key in _VESSEL_KEYS}
        for key, planetary in (("planetary", True), ("interplanetary", False)):
            hexes = rules.full_rate(rates, planetary)
            kept[key] = int(hexes) if hexes.denominator == 1 else float(hexes)
        warning = "" if is_spaceworthy(name, rules) else "not for space"
        note = "yours" if name == ours else warning
        vessels.append(VesselListing(name=name, **kept, hull=build_of(name, rules).hull, note=note))
    return vessels
