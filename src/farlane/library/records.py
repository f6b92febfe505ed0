"""Set, add and remove anything, write notes on it, and hide or reveal it."""

from farlane.campaign.fields import read_number, read_switch
from farlane.campaign.file import Act
from farlane.campaign.journal import Prose
from farlane.campaign.record_lookup import KINDS_BY_WORD, by_name
from farlane.errors import Refusal
from farlane.library import actions, arguments
from farlane.library.arguments import FilePath, Names, Value, Word
from farlane.library.crew_import import CrewImportCommands, CrewPreview
from farlane.library.fleet import ship_named
from farlane.library.status import ActionResult
from farlane.rules.engine.game import Game
from farlane.wording import listing, suggestion
from farlane.world.chart import Chart, Faction, Place, Route, read_size
from farlane.world.crew import Company, Member
from farlane.world.hexes import Spot
from farlane.world.money import LedgerEntry
from farlane.world.people import Person
from farlane.world.records import Record
from farlane.world.ship import LaidUpShip, Ship
from farlane.world.threads import Thread

# What is added, where a campaign has only one of the kind that is named.
_ONE_MORE: dict[type[Record], type[Record]] = {Company: Member, Ship: LaidUpShip}
# A note goes on the first of these kinds that has a thing of its name.
_NOTED_AS: dict[type[Record], tuple[type[Record], ...]] = {
    Place: (Place, Person, Thread),
    Ship: (LaidUpShip,),
}
# What can be added and removed, though it is no record.
_OTHER_THINGS = ("border", "component", "step", "skill")


@arguments.checked_methods
class RecordCommands(CrewImportCommands):
    def set(self, what: str, /, *words: Word, **values: Value) -> ActionResult:
        """Change anything, as in ``set("member", "Ada", {"field.Eyes": "grey"}, combat=2)``."""
        names, typed = arguments.names_and_values(*words, values)
        if not typed:
            raise Refusal("Say what to change, as key=value. See “farlane set --help”.")
        return self._do(lambda act: _set(act, what.lower(), names, typed))

    def add(
        self,
        what: str,
        /,
        *words: Word,
        roll: bool = False,
        from_: FilePath | None = None,
        replace: bool = False,
        preview: bool = False,
        **values: Value,
    ) -> ActionResult | CrewPreview:
        """Add anything, as in ``add("place", "Haven", at="0304")``, or a list of crew."""
        names, typed = arguments.names_and_values(*words, values)
        if from_ is not None:
            return self._import_crew_file(arguments.bytes_in(from_), typed, replace, preview)
        if preview:
            raise Refusal("--preview shows how a list of crew is read. Give the list with --from.")
        if roll and what.lower() in ("person", "rival"):
            typed |= {"name": _exactly(names, 1, what)[0]} if names else {}
            typed |= {"rival": "yes"} if what.lower() == "rival" else {}
            return self._do(lambda act: actions.people.roll_person(act, typed))
        if roll:
            return self._do(lambda act: _roll(act, what.lower()))
        return self._do(lambda act: _add(act, what.lower(), names, typed))

    def remove(self, what: str, *names: str | int, note: int | None = None) -> ActionResult:
        """Delete something, or only one of its notes."""
        return self._do(lambda act: _remove(act, what.lower(), list(map(str, names)), note))

    def note(
        self, place: str, text: str, *, secret: bool = False, on: str = "place"
    ) -> ActionResult:
        """Add a note, in Markdown, to a place or to whatever ``on`` says."""
        said, records = _kind_named(on, ()), actions.records
        names = place.split(":") if said is Route else [place]
        with self._acting() as act:
            meant = (k for k in _NOTED_AS.get(said, ()) if act.game.records.named(k, place))
            kind = next(meant, said)
            record = _find_record(act, kind, [] if kind.DECLARED.count == "one" else names)
            records.write_note(act, record, None, records.checked_note(text, secret))
        return self._result_of(act)

    def hide(
        self, what: str, *names: str | int, fact: Names = (), note: int | None = None
    ) -> ActionResult:
        """Keep something, or some facts or a note of it, from the players."""
        return self._do(lambda act: _disclose(act, what.lower(), names, fact, note, shown=False))

    def reveal(
        self, what: str, *names: str | int, fact: Names = (), note: int | None = None
    ) -> ActionResult:
        """Show the players something, some facts or a note of it, or a spreadsheet's column."""
        return self._do(lambda act: _disclose(act, what.lower(), names, fact, note, shown=True))


def _set(act: Act, what: str, names: list[str], typed: dict[str, str]) -> None:
    if what == "ledger":
        reason = typed.pop("reason", "")
        actions.money.set_totals(act, typed, reason)
    elif what == "component":
        _edit_component(act, names, typed)
    elif what == "trait":
        if [key.replace("_", "-") for key in typed] != ["counts-as"]:
            raise Refusal("A trait has only counts-as to set. Rename it among the ship's traits.")
        actions.ship.count_trait_as(act, _exactly(names, 1, what)[0], *typed.values())
    elif what == "step":
        _set_step(act, _exactly(names, 1, what)[0], typed)
    elif what in ("enemy", "fighter"):
        number = read_number(_exactly(names, 1, what)[0], f"The {what}'s number")
        edit = actions.fights.edit_enemy if what == "enemy" else actions.fights.edit_fighter
        edit(act, number, typed)
    elif what == "skill":
        if list(typed) != ["name"]:
            raise Refusal("A skill has only its name to set. Set a score on a member: Stealth=2.")
        actions.skills.rename(act, _exactly(names, 1, what)[0], typed["name"])
    elif what == "dice":
        _set_dice(act, typed)
    elif what == "play":
        if list(typed) != ["style"]:
            raise Refusal("“play” has only style to set, which is turns or free.")
        actions.turns.set_style(act, typed["style"])
    else:
        _set_record(act, what, names, typed)


def _component_and_ship(game: Game, names: list[str]) -> tuple[str, Ship]:
    """A second name is that of its ship, if that is not the one under way."""
    if len(names) != 2:
        return _exactly(names, 1, "component")[0], game.ship
    try:
        return names[0], ship_named(game, names[1])
    except Refusal as refusal:
        raise Refusal(f"{refusal} Quote a component's name that has spaces.") from None


def _edit_component(act: Act, names: list[str], typed: dict[str, str] | None) -> None:
    name, ship = _component_and_ship(act.game, names)
    number = actions.ship.component_number(act.game, name, ship)
    actions.ship.edit_component(act, number, typed, ship)


def _set_record(act: Act, what: str, names: list[str], typed: dict[str, str]) -> None:
    game = act.game
    others = ("ledger", "component", "trait", "step", "skill", "dice", "play", "enemy", "fighter")
    record = _find_record(act, _kind_named(what, others), names)
    if isinstance(record, LedgerEntry):
        actions.money.correct_entry(act, record, {k.replace("-", "_"): v for k, v in typed.items()})
        return
    if isinstance(record, Place) and (where := typed.pop("at", None) or typed.pop("hex", None)):
        actions.chart.move_place(act, record, game.find_spot(where))
    if isinstance(record, Chart) and "size" in typed:
        actions.chart.resize(act, *read_size(typed.pop("size")))
    if isinstance(record, Chart) and "backdrop" in typed:
        path = typed.pop("backdrop")
        actions.backdrop.set_backdrop(act, arguments.picture_in(path) if path else None)
    if isinstance(record, Person) and "portrait" in typed:
        path = typed.pop("portrait")
        actions.people.set_portrait(act, record, arguments.picture_in(path) if path else None)
    picture = typed.pop("picture", None) if isinstance(record, Prose) else None
    if typed:
        actions.records.edit(act, game.records.get(type(record), record.id) or record, typed)
    if picture is not None and (prose := game.records.get(Prose, record.id)):
        actions.journal.set_picture(act, prose, arguments.picture_in(picture) if picture else None)


def _set_step(act: Act, name: str, typed: dict[str, str]) -> None:
    if "mode" in typed:
        actions.turns.set_mode(act, name, typed.pop("mode").lower())
    if typed:
        to = read_number(typed.pop("position"), "Position", 1, 999) if "position" in typed else None
        actions.turns.edit_chore(act, actions.turns.chore_number(act.game, name), typed, to)


def _set_dice(act: Act, typed: dict[str, str]) -> None:
    for key, text in typed.items():
        if key in ("by-hand", "by_hand"):
            whose = {"all": "ship,crew,world,enemy", "none": ""}.get(text.lower(), text)
            actions.turns.throw_by_hand(act, whose.replace(",", " ").split())
        elif key == "odds":
            actions.turns.show_odds(act, read_switch(text, "Odds"))
        elif key in ("ask-who", "ask_who"):
            actions.turns.ask_who_throws(act, read_switch(text, "Ask who"))
        else:
            raise Refusal(f"“dice” has by-hand, odds and ask-who, and no “{key}”.")


def _roll(act: Act, what: str) -> None:
    crew, ship = actions.crew, actions.ship
    rollers = {"member": crew.roll_member, "crew": crew.roll_crew, "ship": ship.roll_ship}
    if what not in rollers:
        raise Refusal("--roll is for a member, a whole crew, a ship or a person.")
    rollers[what](act)


def _add(act: Act, what: str, names: list[str], typed: dict[str, str]) -> None:
    game, chart = act.game, actions.chart
    if what == "border":
        if typed:
            raise Refusal("A border is a faction and its hexes alone. Set the rest on the faction.")
        faction = by_name(game, Faction, names[0] if names else "")
        chart.paint(act, faction, [game.find_spot(name) for name in names[1:]])
    elif what == "skill":
        if typed:
            raise Refusal("Add the skill by its name alone. Then set it on a member: Stealth=2.")
        actions.skills.add(act, *_exactly(names, 1, what))
    elif what == "route":
        _add_route(act, *_route_ends(game, names), typed)
    elif what == "component":
        name, ship = _component_and_ship(game, names or [typed.pop("name", "")])
        actions.ship.add_component(act, {**typed, "name": name}, ship)
    else:
        _add_by_name(act, what, names, typed)


def _add_route(act: Act, a: Spot, b: Spot, typed: dict[str, str]) -> None:
    actions.chart.link(act, a, b)
    if typed:
        title = act.title
        actions.records.edit(act, actions.chart.route_joining(act.game, a, b), typed)
        act.set_title(title)


def _add_by_name(act: Act, what: str, names: list[str], typed: dict[str, str]) -> None:
    """A record, or a step of the turn."""
    game, chart = act.game, actions.chart
    if names:
        title = KINDS_BY_WORD[what].DECLARED.titled_by if what in KINDS_BY_WORD else "name"
        typed[title] = _exactly(names, 1, what)[0]
    if what == "rival":
        typed["rival"] = "yes"
    if what == "step":
        actions.turns.add_chore(act, typed)
    elif (kind := _kind_named(what, _OTHER_THINGS)) is Place:
        where = typed.pop("at", None) or typed.pop("hex", None)
        chart.add_place(act, game.find_spot(where) if where else chart.spare_spot(game), typed)
    else:
        actions.records.add(act, _ONE_MORE.get(kind, kind), typed)


def _remove(act: Act, what: str, names: list[str], note: int | None) -> None:
    game = act.game
    if what == "border":
        actions.chart.paint(act, None, [game.find_spot(name) for name in names])
    elif what == "component":
        _edit_component(act, names, None)
    elif what == "skill":
        actions.skills.remove(act, *_exactly(names, 1, what))
    elif what == "step":
        actions.turns.remove_chore(act, actions.turns.chore_number(game, *_exactly(names, 1, what)))
    else:
        record = _find_record(act, _kind_named(what, _OTHER_THINGS), names)
        if note is None:
            actions.records.remove(act, record)
        else:
            actions.records.write_note(act, record, note, None)


def _disclose(
    act: Act, what: str, words: tuple[str | int, ...], facts: Names, note: int | None, shown: bool
) -> None:
    names = list(map(str, words))
    if what == "column":
        actions.chart.show_column(act, _exactly(names, 1, what)[0], shown=shown)
    else:
        record = _find_record(act, _kind_named(what, ("column",)), names)
        actions.records.disclose(act, record, arguments.as_list(facts), note, shown=shown)


def _kind_named(what: str, others: tuple[str, ...]) -> type[Record]:
    if what in KINDS_BY_WORD:
        return KINDS_BY_WORD[what]
    known = [*KINDS_BY_WORD, *others]
    hint = suggestion(what, known) or f" Use {listing(known, 'or')}."
    raise Refusal(f"“{what}” is not a kind of thing in a campaign.{hint}")


def _exactly(names: list[str], number: int, what: str) -> list[str]:
    """The names, if there are just that many."""
    if len(names) != number:
        wanted = ["no name", "one name", "two places"][number]
        raise Refusal(f"“{what}” takes {wanted}, not {len(names)}. Quote a name that has spaces.")
    return names


def _route_ends(game: Game, names: list[str]) -> tuple[Spot, Spot]:
    a, b = map(game.find_spot, _exactly(names, 2, "route"))
    return a, b


def _find_record(act: Act, kind: type[Record], names: list[str]) -> Record:
    """The record that a command's words name, as in ``place Regina`` or ``route A B``."""
    game = act.game
    if kind is Company and names:  # "crew Ada" is one of its members
        kind = Member
    if kind is Ship and names:
        return ship_named(game, *_exactly(names, 1, kind.KIND))
    if kind.DECLARED.count == "one":
        _exactly(names, 0, kind.KIND)
        return game.the(kind)
    if kind is Route:
        return actions.chart.route_joining(game, *_route_ends(game, names))
    (name,) = _exactly(names, 1, kind.KIND)
    if kind is Place:
        return game.find_place(name)
    name = f"#{name}" if name.isdecimal() and kind is not Member else name
    return actions.people.find_person(act, name) if kind is Person else by_name(game, kind, name)
