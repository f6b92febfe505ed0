"""Move within a star system, and edit its traits."""

from typing import TYPE_CHECKING, Annotated

from farlane.errors import Refusal
from farlane.library import actions, arguments
from farlane.library.arguments import DiceFaces, Names, Value, Word, checked_methods
from farlane.library.base import CampaignBase
from farlane.library.status import ActionResult
from farlane.rules.engine.game import Game

if TYPE_CHECKING:
    from farlane.worldgen.system_parts import Where
    from farlane.worldgen.trait_forms import Trait


PartNumber = Annotated[int, range(1000)]


@checked_methods
class SystemCommands(CampaignBase):
    def orbit(self, number: int, *, auto: bool = False, dice: DiceFaces = None) -> ActionResult:
        """Move the ship to another orbit of its system."""
        return self._do(lambda act: actions.systems.move_to_orbit(act, number), auto, dice)

    def system(
        self,
        /,
        *words: Word,
        star: PartNumber = 0,
        orbit: PartNumber = 0,
        moon: PartNumber = 0,
        people: bool = False,
        lock: Names = (),
        unlock: Names = (),
        roll: Names = (),
        add: bool = False,
        delete: bool = False,
        note: str = "",
        reveal: bool | None = None,
        **values: Value,
    ) -> "list[Trait] | ActionResult":
        """List, roll, type or lock the traits of a system. ``reveal=False`` hides its pirates."""
        from farlane.worldgen.system_parts import Where
        from farlane.worldgen.trait_forms import traits

        names, typed = arguments.names_and_values(*words, values)
        systems = actions.systems
        if not names and arguments.as_list(roll) == ["all"]:
            return self._do(systems.reroll_sector)
        if (moon or people) and not orbit:
            raise Refusal("--moon and --people are of one world. Say which, with --orbit.")

        def part(game: Game) -> "Where":
            return Where(game.find_place(" ".join(names)).id, star, orbit, moon, people)

        if not (typed or lock or unlock or roll or add or delete or note or reveal is not None):
            with self._reading() as game:
                return traits(game, part(game))
        with self._acting() as act:
            where = part(act.game)
            for keys, locked in ((unlock, False), (lock, True)):
                for key in arguments.as_list(keys):
                    systems.lock(act, where, "" if key == "all" else key, locked)
            if typed:
                systems.set_traits(act, where, typed)
            for key in arguments.as_list(roll):
                systems.reroll(act, where, "" if key == "all" else key)
            if note:
                systems.write_note(act, where, None, actions.records.checked_note(note, False))
            if reveal is not None:
                systems.reveal_pirates(act, where, reveal)
            if add:
                systems.add_part(act, where)
            elif delete:
                systems.remove_part(act, where)
        return self._result_of(act)
