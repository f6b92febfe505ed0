"""Sail the Æther sea, and paint it."""

from farlane.campaign.fields import read_choice
from farlane.library import actions, arguments
from farlane.library.arguments import DiceFaces, Value, Word, checked_methods
from farlane.library.base import CampaignBase
from farlane.library.results import Result
from farlane.library.status import ActionResult, Status, status_of
from farlane.rules.engine.game import Game

_VESSEL_KEYS = (
    "sails",
    "oars",
    "oared_inches",
    "sailing_inches",
    "drive",
    "drive_inches",
    "drive_kind",
)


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


@checked_methods
class SeaCommands(CampaignBase):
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

    def paint(self, what: str, *hexes: str) -> ActionResult:
        """Paint terrain, a current, or what the crew has seen, on the sea."""
        paint = read_choice(what, "What to paint", tuple(actions.sea.PAINTS))
        return self._do(
            lambda act: actions.sea.paint(act, paint, list(map(act.game.find_spot, hexes)))
        )

    def survey(self, *, reveal: bool = False) -> ActionResult:
        """Map the rest of the sea. ``reveal`` gives the crew the chart, too."""
        return self._do(lambda act: actions.sea.map_the_rest(act, reveal))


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
