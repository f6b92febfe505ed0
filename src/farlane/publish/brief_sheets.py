"""A world's brief in words, as the app, the commands, the book and the vault show it."""

from msgspec import Struct

from farlane.rules.engine.game import Game
from farlane.rules.story.brief_clock import turns_passed
from farlane.rules.story.brief_threads import has_run_its_course, thread_of_brief
from farlane.rules.story.briefs import people_of
from farlane.wording import capitalised, uncapitalised
from farlane.world.briefs import PARTS, Brief
from farlane.world.chart import Faction, Place
from farlane.world.factions import TROUBLE_OVER
from farlane.world.name_links import marked_name
from farlane.world.systems import System
from farlane.worldgen.briefs import BriefWriter, basis_of

# By how far its trouble has got.
_SINCE = {
    1: "The first turn of its clock has come to pass.",
    2: "Two turns of its clock have come to pass.",
    3: "All three turns of its clock have come to pass.",
    TROUBLE_OVER: "This trouble has ended. Roll the brief again for a new one.",
}


class BriefPerson(Struct, frozen=True, kw_only=True):
    part: str  # "ally", "opponent" or "wild_card"
    name: str
    role: str
    manner: str
    want: str
    hold: str
    dead: bool = False

    @property
    def line(self) -> str:
        """All but the name and the part."""
        who = "; ".join(
            filter(None, ("dead" if self.dead else "", self.role, uncapitalised(self.manner)))
        )
        said = (who, self.want and f"wants {uncapitalised(self.want)}", self.hold)
        return " ".join(f"{capitalised(text).rstrip('.')}." for text in said if text)


class BriefSheet(Struct, frozen=True, kw_only=True):
    place: str
    pitch: str
    facts: dict[str, str]
    landing: str
    welcome: str
    trouble: str
    job: str
    factions: list[str]  # what they are up to here
    since: str  # how far its trouble has moved while the crew was elsewhere
    people: list[BriefPerson]
    sites: list[str]
    custom: str
    secret: str
    found_out: str  # what its keeper does then
    ending: str  # if the crew puts it right
    clues: list[str]
    clock: list[str]
    kept: bool
    taken_on: bool
    thread: str  # the title of the thread that it has become
    over: bool  # it has ended or come to the worst, and so cannot be taken on
    outdated: bool  # the world has changed since it was kept

    @property
    def facts_line(self) -> str:
        return " · ".join(
            f"{capitalised(key)}: {uncapitalised(t)}" for key, t in self.facts.items()
        )

    def rows(self) -> list[tuple[str, str]]:
        """Each line after the pitch, with its title."""
        rows = [
            ("Facts", self.facts_line),
            ("Landing", self.landing),
            ("Met by", self.welcome),
            ("Trouble", self.trouble),
            ("Since then", self.since),
            ("Job", self.job),
            *(("Faction", line) for line in self.factions),
            *((PARTS[each.part], f"{each.name}. {each.line}") for each in self.people),
            *(("Site", site) for site in self.sites),
            ("Custom", self.custom),
            ("Secret", self.secret),
            ("Then", self.found_out),
            *(("Clue", clue) for clue in self.clues),
            *((f"Clock {number}", turn) for number, turn in enumerate(self.clock, 1)),
            ("Put right", self.ending),
        ]
        return [(title, text) for title, text in rows if text]

    def sections(self) -> list[tuple[str, str]]:
        """As ``rows``, but shorter in print: the lines of one item share a title."""
        people = (f"{each.name}, {PARTS[each.part].lower()}. {each.line}" for each in self.people)
        secret = f"{self.secret} {self.found_out}".strip()
        sections = {
            "Facts": [self.facts_line],
            "Landing": [f"“{self.landing}” {self.welcome}" if self.landing else self.welcome],
            "Trouble": [self.trouble, self.since, *self.factions, self.job],
            "People": list(people),
            "Sites": self.sites,
            "Custom": [self.custom],
            "Secret": [secret, *(f"• {clue}" for clue in self.clues)],
            "Clock": [" ".join(f"({n}) {turn}" for n, turn in enumerate(self.clock, 1))],
        }
        return [(k, "\n".join(filter(None, lines))) for k, lines in sections.items() if any(lines)]


class Briefs:
    """Reads briefs, whether they have been kept or not. It changes nothing."""

    def __init__(self, game: Game) -> None:
        self._game, self._writer = game, BriefWriter(game)

    def of(self, place: Place, system: System | None = None) -> BriefSheet | None:
        """None if no one lives there."""
        game, world = self._game, self._writer.worlds.at(place, system)
        if world is None:
            return None
        kept = game.records.get(Brief, place.id)
        brief, cast = (kept, people_of(game, kept)) if kept else self._writer.write(place, world)
        words, thread = game.in_words, thread_of_brief(game, brief)
        people = [
            BriefPerson(
                part=part,
                dead=person.dead,
                name=words(marked_name(person)),
                **{k: words(getattr(person, k)) for k in ("role", "manner", "want", "hold")},
            )
            for part, person in zip(PARTS, cast, strict=True)
            if person
        ]

        def three(field: str) -> list[str]:
            return [words(text) for n in "123" if (text := getattr(brief, f"{field}_{n}"))]

        return BriefSheet(
            place=place.name,
            pitch=words(brief.pitch),
            facts={key: words(text) for key, text in world.facts.items()},
            landing=words(brief.landing),
            welcome=words(brief.welcome),
            trouble=words(brief.trouble),
            job=words(brief.job),
            factions=[words(line) for line in self._designs_on(place)],
            since=_SINCE.get(turns_passed(game, brief), ""),
            people=people,
            sites=three("site"),
            custom=words(brief.custom),
            secret=words(brief.secret),
            found_out=words(brief.found_out),
            ending=words(brief.ending),
            clues=three("clue"),
            clock=three("clock"),
            kept=kept is not None,
            taken_on=thread is not None,
            thread=words(marked_name(thread)) if thread else "",
            over=has_run_its_course(game, brief),
            outdated=world.body is not None and brief.basis != basis_of(world),
        )

    def _designs_on(self, place: Place) -> list[str]:
        """What factions are up to there. It is never kept, since they move on."""
        return [
            f"{marked_name(each)} is at work here "
            f"({each.progress} of {each.steps} steps). {each.aim}"
            for each in self._game.records.flagged(Faction, "target", place.id)
            if each.aim
        ]
