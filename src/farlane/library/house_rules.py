"""List and change a campaign's rules and tables: ``campaign.rules``."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import structs

from farlane import __version__
from farlane.campaign.search_words import Query
from farlane.errors import Refusal
from farlane.formats.write_files import write_file
from farlane.library import actions, arguments
from farlane.library.arguments import FilePath, Value
from farlane.library.base import CampaignBase
from farlane.library.results import Result, extended
from farlane.library.status import ActionResult
from farlane.library.table_collections import TablesBrought, TablesPreview, chosen, left_out
from farlane.rulebook.packs import pack_text, read_pack
from farlane.rulebook.sections.campaign import Moment
from farlane.rulebook.settings import settings
from farlane.rulebook.standings import table_note, trigger_note, trigger_standing
from farlane.rulebook.table_collections import checked
from farlane.rulebook.table_drafts import DraftTable, draft_of, faults_of
from farlane.rules.engine.game import Game
from farlane.rules.story.triggers import mode_of


class RuleListing(Result, frozen=True):
    IN_JSON_IF_SET = ("note",)
    name: str
    value: Any
    standing: str
    title: str
    note: str | None = None  # on any part of it that has another standing


class TableDetail(DraftTable, frozen=True, kw_only=True):
    remarks: list[str]


class RuleChange(Result, frozen=True):
    kind: str
    name: str
    text: str
    overruled: bool  # by a house rule, which stays


class RulesUpdate(Result, frozen=True, kw_only=True):
    NOT_IN_JSON = ("titles",)
    from_: str
    to: str
    changes: list[RuleChange]
    new_procedures: list[str]
    titles: dict[str, str]  # of the new procedures


class RulePack(Result, frozen=True):
    file: Path | None
    pack: str


Listings = list[RuleListing]  # the name is taken inside the class


@arguments.checked_methods
class RuleCommands:
    def __init__(self, campaign: CampaignBase) -> None:
        self._do, self._reading = campaign._do, campaign._reading

    def list(self, words: str = "", *, house: bool = False) -> Listings:
        """The numbers, switches, triggers and tables that mention ``words``, or the house's."""
        with self._reading() as game:
            book = game.book
            found = [
                RuleListing(s.name, s.value, s.standing, s.title, s.note or None)
                for s in settings(book)
            ]
            for key, rule in book.triggers.items():
                when = f"{rule.when} if {rule.condition}" if rule.condition else rule.when
                off = " (off)" if mode_of(game, key, rule) == "off" else ""
                standing = trigger_standing(key, book)
                value, note = f"{when}: {rule.table}{off}", trigger_note(key, book) or None
                found.append(RuleListing(key, value, standing, rule.title, note))
            for table in book.tables.values():
                standing, note = book.standing_of(table), table_note(table.name, book) or None
                found.append(RuleListing(table.name, table.dice.text, standing, table.title, note))
        found = [rule for rule in found if rule.standing == "house" or not house]
        query = Query(words)
        return [rule for rule in found if query.allows(rule.name, rule.title)]

    __call__ = arguments.checked(list)

    def set(self, values: Mapping[str, Value]) -> ActionResult:
        """Change numbers and switches, as in ``set({"fuel.flat": True})``."""
        _, typed = arguments.names_and_values(values)
        return self._do(lambda act: actions.house_rules.set_rules(act, typed))

    def show(self, table: str) -> TableDetail:
        """A table, with its rows."""
        with self._reading() as game:
            found = game.book.table(table)
            return extended(
                draft_of(found), TableDetail, remarks=[found.credit] if found.credit else []
            )

    def table(
        self,
        source: FilePath,
        *,
        as_: str = "",
        roll_with: str = "",
        columns: str = "",
        preview: bool = False,
    ) -> ActionResult | TableDetail | TablesPreview:
        """Bring a table from a file: text, CSV, a workbook, Markdown, Foundry or Roll20.

        ``columns`` is "across" or "each" for several columns of results. For a d66 printed as a
        square it is "units" or "tens", which says what the headings along the top are.
        """
        from farlane.formats.table_collections import holds_many
        from farlane.formats.tables.files import table_from, table_text

        path = arguments.as_path(source)
        if not (as_ or roll_with or columns) and holds_many(path):
            return self.tables(source, preview=preview)
        sheet = table_text(arguments.bytes_in(source))
        with self._reading() as game:
            table = table_from(
                sheet, game.book, dice=roll_with, name=as_, columns=columns, file=path.name
            )
            remarks = table.remarks + [
                f"The other way to read it is --columns {key}: {words.lower()}."
                for key, words in table.readings.items()
                if key != table.columns and not columns
            ]
            if preview:
                return extended(table, TableDetail, remarks=remarks + faults_of(game.book, table))
        saved = self._do(lambda act: actions.house_rules.save_table(act, table))
        return structs.replace(saved, remarks=remarks + saved.remarks)

    def tables(
        self,
        *sources: FilePath,
        only: Sequence[str] = (),
        skip: Sequence[str] = (),
        replace: bool = False,
        just_text: bool = False,
        preview: bool = False,
    ) -> TablesBrought | TablesPreview:
        """Bring every table in these files and folders, such as a workbook or a Datasworn book.

        ``only`` and ``skip`` are words in a table's name, title, group or file. A table that
        differs from the one you have is left, unless you ``replace`` yours.
        """
        from farlane.formats.table_collections import files_at, find_tables

        found = find_tables(files_at([arguments.as_path(each) for each in sources]))
        with self._reading() as game:
            tables = checked(game.book, found.tables, just_text)
        listed = chosen(tables, only, skip, replace)
        if preview:
            return TablesPreview(listed, found.remarks)
        if all(each.state == "refused" for each in listed):
            causes = (f"{each.file}: {' '.join(each.remarks)}" for each in listed[:5])
            raise Refusal("\n".join(["No table there can be used.", *causes]))
        taken = {each.name for each in listed if each.taken}
        done = self._do(lambda act: actions.table_collections.bring(act, tables, taken))
        return extended(
            done, TablesBrought, tables=listed, remarks=found.remarks + left_out(listed)
        )

    def effects(self, table: str, roll: int, *effects: str) -> ActionResult:
        """Give the row that holds ``roll`` these effects, in place of its own."""
        save = actions.house_rules.save_table
        return self._do(lambda act: save(act, _with_effects(act.game, table, roll, effects)))

    def when(
        self,
        moment: Moment,
        table: str,
        *,
        if_: str = "",
        title: str = "",
        ask: bool = False,
        secret: bool = False,
    ) -> ActionResult:
        """Add a rule: when this happens, roll on the table and apply the row."""
        keys: dict[str, Any] = {"title": title, "when": moment, "table": table, "condition": if_}
        keys |= {"mode": "ask" if ask else "auto", "secret": secret}
        return self._do(lambda act: actions.house_rules.save_trigger(act, "", keys))

    def gear(self, name: str, /, **values: Value) -> ActionResult:
        """Add or change a weapon or other gear, as in ``gear("Knife", damage="1d6+1")``."""
        _, typed = arguments.names_and_values(values)
        return self._do(lambda act: actions.catalogues.save(act, "gear", name, typed))

    def good(self, name: str, /, **values: Value) -> ActionResult:
        """Add or change a good that markets trade, as in ``good("Moon cheese", price=7)``."""
        _, typed = arguments.names_and_values(values)
        return self._do(lambda act: actions.catalogues.save(act, "good", name, typed))

    def component(self, name: str, /, **values: Value) -> ActionResult:
        """Add or change a component, as in ``component("Decoys", price=9, flee=1)``."""
        _, typed = arguments.names_and_values(values)
        return self._do(lambda act: actions.catalogues.save(act, "component", name, typed))

    def vessel(self, name: str, /, **values: Value) -> ActionResult:
        """Add or change a vessel of the sea, as in ``vessel("Cog", sailing_inches=15)``."""
        _, typed = arguments.names_and_values(values)
        return self._do(lambda act: actions.vessels.save(act, name, typed))

    def reset(self, name: str) -> ActionResult:
        """Put a rule, table or catalogue entry, or "all", back to the standard, or delete yours.

        The title of a collection of tables removes them all.
        """
        if name == "all":
            return self._do(actions.house_rules.reset_all)
        return self._do(lambda act: actions.house_rules.reset(act, name))

    def update(self, *, preview: bool = False) -> ActionResult | RulesUpdate:
        """Take this release's standard rules, and keep the house rules."""
        if not preview:
            return self._do(actions.house_rules.update)
        with self._reading() as game:
            return update_preview(game)

    def import_(self, pack: FilePath) -> ActionResult:
        """Lay a rule pack over the campaign's rules."""
        rules = read_pack(arguments.text_in(pack))
        return self._do(lambda act: actions.house_rules.import_pack(act, rules))

    def export(self, out: FilePath | None = None) -> RulePack:
        """The house rules as a pack, which is also written to ``out`` if that is given."""
        with self._reading() as game:
            pack = RulePack(None if out is None else arguments.as_path(out), pack_text(game.book))
        if pack.file:
            write_file(pack.file, pack.pack.encode())
        return pack


def update_preview(game: Game) -> RulesUpdate:
    book, offered = game.book, actions.turns.new_procedures(game)
    changes = [
        RuleChange(each.kind, each.name, each.text, each.is_overruled_in(book))
        for each in actions.house_rules.newer_rules(game)
    ]
    return RulesUpdate(
        from_=book.release,
        to=__version__,
        changes=changes,
        new_procedures=list(offered),
        titles=offered,
    )


def _with_effects(game: Game, name: str, roll: int, effects: tuple[str, ...]) -> DraftTable:
    table = game.book.table(name)
    draft, index = draft_of(table), table.index_at(roll)
    if not table.rows[index].low <= roll <= table.rows[index].high:
        raise Refusal(f"No row of {table.name} holds {roll}. It is rolled on {table.dice}.")
    rows = list(draft.rows)
    rows[index] = structs.replace(rows[index], effects=effects)
    return structs.replace(draft, rows=tuple(rows))
