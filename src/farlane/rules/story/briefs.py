"""Look at a world's brief, keep it, and tell its landing when the ship first stops there."""

from functools import partial

from msgspec import Struct, structs

from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.rules.engine.arrivals import Arrival, when_ship_arrives
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.story.events import ask_yes_or_no
from farlane.wording import capitalised
from farlane.world.briefs import PARTS, Brief
from farlane.world.chart import Faction, Place
from farlane.world.factions import TROUBLE_OVER, turns_of
from farlane.world.name_links import marked_name
from farlane.world.people import Person
from farlane.world.systems import System
from farlane.worldgen.briefs import BriefWriter, basis_of
from farlane.worldgen.local_worlds import LocalWorld, LocalWorlds

LANDINGS = "landings"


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
        who = "; ".join(filter(None, ("dead" * self.dead, self.role, _lowered(self.manner))))
        said = (who, self.want and f"wants {_lowered(self.want)}", self.hold)
        return " ".join(f"{capitalised(text).rstrip('.')}." for text in said if text)


class BriefSheet(Struct, frozen=True, kw_only=True):
    """A brief in words, as the app, the command line, the book and the vault show it."""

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
    clues: list[str]
    clock: list[str]
    kept: bool
    taken_on: bool
    outdated: bool  # the world has changed since it was kept

    @property
    def facts_line(self) -> str:
        return " · ".join(f"{capitalised(key)}: {_lowered(t)}" for key, t in self.facts.items())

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
            *(("Clue", clue) for clue in self.clues),
            *((f"Clock {number}", turn) for number, turn in enumerate(self.clock, 1)),
        ]
        return [(title, text) for title, text in rows if text]

    def sections(self) -> list[tuple[str, str]]:
        """As ``rows``, but shorter in print: the lines of one item share a title."""
        people = (f"{each.name}, {PARTS[each.part].lower()}. {each.line}" for each in self.people)
        sections = {
            "Facts": [self.facts_line],
            "Landing": [f"“{self.landing}” {self.welcome}" if self.landing else self.welcome],
            "Trouble": [self.trouble, *self.factions, self.job],
            "People": list(people),
            "Sites": self.sites,
            "Custom": [self.custom],
            "Secret": [self.secret, *(f"• {clue}" for clue in self.clues)],
            "Clock": [" ".join(f"({n}) {turn}" for n, turn in enumerate(self.clock, 1))],
        }
        return [(k, "\n".join(filter(None, lines))) for k, lines in sections.items() if any(lines)]


def _lowered(text: str) -> str:
    """For the middle of a line, unless it starts with a name."""
    first, second, *_ = (*text.split(), "", "")
    return text if second[:1].isupper() and first != "To" else text[:1].lower() + text[1:]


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
        words = game.in_words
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
            since=_what_has_happened(turns_of(game.records).troubles.get(place.id, 0)),
            people=people,
            sites=three("site"),
            custom=words(brief.custom),
            secret=words(brief.secret),
            clues=three("clue"),
            clock=three("clock"),
            kept=kept is not None,
            taken_on=bool(brief.thread),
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


def _what_has_happened(stage: int) -> str:
    if stage == TROUBLE_OVER:
        return "This trouble has ended. Roll the brief again for a new one."
    turns = (
        "",
        "The first turn of its clock has",
        "Two turns of its clock have",
        "All three turns of its clock have",
    )
    return turns[stage] and f"{turns[stage]} come to pass."


def people_of(game: Game, brief: Brief) -> list[Person | None]:
    """The ally, the opponent and the wild card, or None for one who has been deleted."""
    return [game.records.get(Person, getattr(brief, part)) for part in PARTS]


def no_one_there(game: Game, place: Place) -> Refusal:
    has_system = game.records.get(System, place.id)
    remedy = "Settle one of its worlds" if has_system else "Make it civilised"
    return Refusal(f"No one lives at {place.name}, so it has no brief. {remedy} to give it one.")


def _world_at(game: Game, place: Place, writer: BriefWriter) -> LocalWorld:
    if world := writer.worlds.at(place):
        return world
    raise no_one_there(game, place)


def keep_brief(game: Game, place: Place, old: Brief | None = None) -> Brief:
    """The place's brief as a record, with its people. With ``old``, a new one in place of that."""
    writer = BriefWriter(game)
    world = _world_at(game, place, writer)
    if old is None and (kept := game.records.get(Brief, place.id)):
        return kept
    brief = writer.write(place, world, partial(_keep_person, game), old).brief
    if old and place.id in (turns := turns_of(game.records)).troubles:
        game.change(turns, troubles={k: v for k, v in turns.troubles.items() if k != place.id})
    return game.change(brief, landed=bool(old and old.landed))


def _keep_person(game: Game, person: Person) -> Person:
    return game.change(person) if person.id else game.records.add(person)


@when_ship_arrives("landing")
def first_landing(game: Game, arrival: Arrival) -> Steps:
    place = game.here
    if not (arrival.stopping and place):
        return ()
    kept = game.records.get(Brief, place.id)
    if (kept and kept.landed) or LocalWorlds(game).at(place) is None:
        return ()
    return [FirstLanding(place.id, told=arrival.flown)]


@register_step
class FirstLanding(Step, frozen=True, tag="brief.landing"):
    place: int
    told: bool = True

    def run(self, game: Game, source: Source) -> Steps:
        place = game.records.get(Place, self.place)
        if place is None or LocalWorlds(game).at(place) is None:
            return ()
        brief = keep_brief(game, place)
        game.records.put(structs.replace(brief, landed=True))
        mode = game.mode_of(LANDINGS)
        is_kept_back = place.hidden or {"system", "description"} & set(place.withheld)
        if mode == "off" or is_kept_back or not self.told:
            return ()
        if mode == "auto" or ask_yes_or_no(source, "brief.landing", "Tell the landing?", "Tell it"):
            source.tell(brief.landing, landing="yes")
            source.tell(brief.welcome)
        return ()
