"""Preview a crew list, or bring it in."""

from collections.abc import Mapping, Sequence

from farlane.library import actions, arguments
from farlane.library.arguments import Value
from farlane.library.base import CampaignBase
from farlane.library.results import Result
from farlane.library.status import ActionResult, log_entry
from farlane.rules.engine.game import Game
from farlane.wording import count, listing
from farlane.world.crew import Member
from farlane.world.crew_list import CrewList, UnusedLine


class ListedItem(Result, frozen=True):
    name: str
    quantity: int
    broken: bool
    label: str


class CrewPreview(Result, frozen=True):
    members: list[Member]
    report: list[str]
    ship: dict[str, str]  # only what the list gives, as ``set`` would take it
    totals: dict[str, str]  # likewise
    stash: list[ListedItem]
    rumours: list[str]
    unused: list[UnusedLine]
    changes: list[str]  # what would be overwritten or removed


@arguments.checked_methods
class CrewImportCommands(CampaignBase):
    def import_crew(
        self,
        text: str,
        corrections: Mapping[str, Value] | None = None,
        *,
        replace: bool = False,
        preview: bool = False,
    ) -> ActionResult | CrewPreview:
        """Bring in a crew list's text, with corrections such as ``{"Teek.species": "Avian"}``."""
        _, typed = arguments.names_and_values(corrections or {})
        return self._import_crew(text, [], typed, replace, preview)

    def _import_crew_file(
        self, data: bytes, typed: Mapping[str, str], replace: bool, preview: bool
    ) -> ActionResult | CrewPreview:
        from farlane.formats.crew.workbook import crew_text

        sheet = crew_text(data)
        return self._import_crew(sheet.text, sheet.remarks, typed, replace, preview)

    def _import_crew(
        self,
        text: str,
        remarks: Sequence[str],
        typed: Mapping[str, str],
        replace: bool,
        preview: bool,
    ) -> ActionResult | CrewPreview:
        from farlane.formats.crew.reader import read_crew

        with self._open() as file, file.reading() as game:
            listed = read_crew(text, game.book)
            if replace:
                actions.crew_import.add_leavers(game, listed, file.with_seats)
            listed = actions.crew_import.corrected(listed, typed)
            actions.crew_import.check(game, listed)
            shown = _preview(game, listed, remarks)
        if preview:
            return shown
        with self._acting() as act:
            actions.crew_import.bring_in(act, listed, replace=replace)
        entries = [log_entry(act.entry)] if act.entry else []
        return self._status_after(
            entries, shown.report, is_edit=act.kind == "edit", nothing_changed=not entries
        )


def _preview(game: Game, listed: CrewList, remarks: Sequence[str]) -> CrewPreview:
    importing = actions.crew_import
    ship, totals = (
        {key: text for thing in things for key, text in thing.values.items() if text}
        for things in (listed.used("ship"), listed.used("crew"))
    )
    going = listing(leaver.name for leaver in listed.used("leaver"))
    return CrewPreview(
        members=[importing.sheet_of(game, member) for member in listed.used("member")],
        report=[*remarks, *_report(listed)],
        ship=ship,
        totals=totals,
        stash=[
            ListedItem(item.name, item.quantity, item.broken, item.name + importing.marks_of(item))
            for item in importing.stash_of(listed)
        ],
        rumours=[rumour.values["text"] for rumour in listed.used("rumour")],
        unused=listed.unused,
        changes=importing.changes(game, listed)
        + ([f"Removed, with what they carry: {going}."] if going else []),
    )


def _report(listed: CrewList) -> list[str]:
    from farlane.formats.text import abridged, quoted

    report = [f"Read {count(len(listed.used('member')), 'member')}."]
    for member in listed.all("member"):
        about = f"{member.key} (line {member.line})"
        report += [f"{about}: {guess}" for guess in actions.crew_import.guesses_about(member)]
        if not member.use:
            report[-1] += f" To take it, add “{member.key}.use=yes”."
    keys = (key for member in listed.used("member") for key in member.values)
    if custom := dict.fromkeys(key[6:] for key in keys if key.startswith("field.")):
        report.append(f"Kept as custom fields: {listing(custom)}.")
    report += [
        f"{each.name} {each.values['why']}, and stays unless you add “{each.key}.remove=yes”."
        for each in listed.all("leaver")
        if each.values["why"] and not each.use
    ]
    return report + abridged(
        [f"Line {u.line} was not used: {quoted(u.text)}" for u in listed.unused]
    )
