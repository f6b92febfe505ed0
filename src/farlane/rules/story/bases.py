"""The effect ``base``: a pirate base is scouted, destroyed or dealt with."""

from msgspec import structs

from farlane.rules.engine.effects import Effect, register_effects
from farlane.wording import capitalised
from farlane.world.chart import Place
from farlane.world.systems import System
from farlane.world.threads import Thread


def _settle_base(e: Effect) -> None:
    """That of the row's thread or, with none, the first in the ship's system."""
    game, thread = e.game, e.game.records.get(Thread, e.context.thread)
    place = game.records.get(Place, thread.target) if thread and thread.base else game.here
    system = place and game.records.get(System, place.id)
    if not (place and system and system.pirates.bases):
        return
    pirates = system.pirates
    base = pirates.base_in(thread.base) if thread and thread.base else pirates.bases[0]
    if base is None:
        return
    others = tuple(each for each in pirates.bases if each != base)
    if e.argument == "destroyed":
        pirates = structs.replace(pirates, bases=others, present=bool(others))
        words = "is gone" if others else f"is gone, and no pirates work {place.ref} now"
    else:
        bases = tuple(structs.replace(b, found=b.found or b == base) for b in pirates.bases)
        pirates = structs.replace(
            pirates, bases=bases, truce=pirates.truce or e.argument == "truce"
        )
        words = f"will leave {game.ship.ref} alone" if e.argument == "truce" else "is on the chart"
    game.change(system, pirates=structs.replace(pirates, found=True))
    e.source.tell(f"{capitalised(base.name)} {words}.", kind="gain")


register_effects({"base": _settle_base})
