"""Read a plot, which is a table of a thread's offer and scenes, and draft a thread from it."""

from collections.abc import Mapping, Sequence
from typing import get_args

from msgspec import structs

from farlane import references
from farlane.dice.notation import dice, is_dice
from farlane.dice.source import Source
from farlane.dice.tables import Row, Table
from farlane.errors import Refusal
from farlane.rulebook.phrases import WORDING, Slots, fill_braces
from farlane.rules.engine.casting import Cast, ThreadCast, slots_for
from farlane.rules.engine.game import Game
from farlane.rules.engine.nearby import nearest_planet, ports_reached
from farlane.rules.story.brief_slots import brief_of, brief_slots, brief_tags
from farlane.rules.story.fitting import pick_afresh, suits_the_tone
from farlane.wording import folded
from farlane.world.chart import Place
from farlane.world.crew import Member
from farlane.world.hexes import Spot
from farlane.world.money import CREDIT
from farlane.world.people import Person
from farlane.world.records import LONG, SHORT
from farlane.world.threads import Thread, ThreadKind
from farlane.worldgen.place_tags import place_tags
from farlane.worldgen.table_roller import TableRoller
from farlane.worldgen.tagged_tables import TaggedRow, Tags, WeightedRows

_PORTS_WEIGHED = 5
_FARTHER = 2  # times the days to the second nearest port
_PLOTS_REMEMBERED = 500


def rows_of_stage(plot: Table, stage: int) -> list[Row]:
    """Stage 0 is the offer."""
    return [row for row in plot.rows if row.facts.get("stage", 0) == stage]


def is_plot(table: Table) -> bool:
    return bool(rows_of_stage(table, 1))


def facts_of_stage(plot: Table, stage: int) -> Mapping[str, object]:
    """Those of its first row, which speaks for the whole stage."""
    return next((row.facts for row in rows_of_stage(plot, stage)), {})


def pick_scene(game: Game, source: Source, plot: Table, thread: Thread) -> Row:
    """One of its stage's rows or, if the stage names a table of ``scenes``, a fresh one."""
    tags = tags_for(game, thread)
    if name := facts_of_stage(plot, thread.stage).get("scenes"):
        scenes = game.table_to_play(str(name))
        return pick_afresh(game, source, scenes.name, _best_fits(game, scenes.rows, tags))
    return fitting_row(game, source, rows_of_stage(plot, thread.stage), tags)


def lacks_its_brief(game: Game, plot: Table, thread: Thread) -> bool:
    return bool(facts_of_stage(plot, 0).get("brief")) and brief_of(game, thread) is None


def tags_for(game: Game, thread: Thread) -> Tags:
    return place_tags(game, game.here).union(thread.marks, brief_tags(game, thread))


def fitting_row(game: Game, source: Source, rows: Sequence[Row], tags: Tags) -> Row:
    return source.pick(WORDING, _best_fits(game, rows, tags))


def _best_fits(game: Game, rows: Sequence[Row], tags: Tags) -> list[Row]:
    """Those that remember the most of what is true, or else the first."""
    fit = [row for row in rows if TaggedRow(row).fits(tags)] or rows[:1]
    fit = [row for row in fit if suits_the_tone(game, row)] or fit
    most = max(len(TaggedRow(row).needs) for row in fit)
    return [row for row in fit if len(TaggedRow(row).needs) == most]


def _not_a_plot(table: Table) -> Refusal:
    return Refusal(f"The table {table.name} is not a plot: it has no row with stage = 1.")


def pick_plot(game: Game, source: Source, index: Table, seed: Thread) -> Table:
    """One that fits and, while there is such a one, has not been offered before."""
    if is_plot(index):
        return index
    first = game.book.tables.get(index.rows[0].result)
    if not (first and is_plot(first)):
        raise _not_a_plot(index)
    tags, recent = tags_for(game, seed), game.recent
    rows = _plots_that_fit(game, index, seed, tags)
    age = {name: number for number, name in enumerate(recent.plots)}
    oldest = min(age.get(row.result, -1) for row in rows)
    fresh = (TaggedRow(r, r.high - r.low + 1) for r in rows if age.get(r.result, -1) == oldest)
    name = TableRoller(game.book, source).pick(WeightedRows(fresh, tags)).text
    others = (each for each in recent.plots if each != name)
    game.change(recent, plots=(*others, name)[-_PLOTS_REMEMBERED:])
    return game.book.table(name)


def _plots_that_fit(game: Game, index: Table, seed: Thread, tags: Tags) -> list[Row]:
    """A condition that no row meets is given up."""
    # A second member with the same motivation does not get the same story.
    told = {thread.plot for thread in game.records.all(Thread)} if seed.owner else set()
    untold = [row for row in index.rows if row.result not in told] or index.rows
    owner = game.records.get(Member, seed.owner)
    rows = (rows_of_motivation(game, untold, owner) if owner else []) or rows_for_anyone(untold)
    rows = [row for row in rows if TaggedRow(row).fits(tags)] or rows
    rows = [row for row in rows if suits_the_tone(game, row)] or rows
    marks = set(seed.marks)
    return [row for row in rows if marks.intersection(TaggedRow(row).listed("needs"))] or rows


def rows_of_motivation(game: Game, rows: Sequence[Row], member: Member) -> list[Row]:
    """Those that were written for the member's."""
    motivation = folded(game.in_words(member.motivation))
    return [row for row in rows if folded(str(row.facts.get("motivation", "-"))) == motivation]


def rows_for_anyone(rows: Sequence[Row]) -> list[Row]:
    """Those that name no motivation or, if all of them do, all."""
    return [row for row in rows if "motivation" not in row.facts] or list(rows)


def draft_thread(
    game: Game, source: Source, plot: Table, seed: Thread, matter: str = ""
) -> tuple[Thread, int]:
    """A thread that is not saved yet, and the days that its first stage allows, or 0."""
    if not is_plot(plot):
        raise _not_a_plot(plot)
    if lacks_its_brief(game, plot, seed):
        raise Refusal("That plot grows from a world's brief. Use “Take this on” in the brief.")
    offers = rows_of_stage(plot, 0) or [Row(low=1, high=1, result=plot.title)]
    offer = fitting_row(game, source, offers, tags_for(game, seed))
    facts, kind = offer.facts, offer.facts.get("kind")
    thread = structs.replace(
        seed,
        id=seed.id or game.records.new_id(),
        name=seed.name or "A thread",
        kind=next((each for each in get_args(ThreadKind) if each == kind), seed.kind),
        plot=plot.name,
        stage=0,
        origin=game.here.id if game.here else 0,
        timed=bool(facts.get("timed")),
        late=str(facts.get("late", "")),
    )
    thread, days = at_stage(game, source, thread, 1)
    cast = ThreadCast(game, source, thread, saved=False)
    slots = {**_slots_of(game, source, cast), "matter": matter}
    title, about = (fill_braces(t, game.book, source, slots) for t in (offer.result, offer.text))
    pay, penalty = (_rolled_credits(source, facts.get(key)) for key in ("pay", "penalty"))
    patron = game.records.get(Person, cast.thread.patron)
    percent = 100 + (patron.goodwill if patron else 0) * game.book.story.goodwill_percent
    return structs.replace(
        cast.thread,
        name=seed.name or _as_a_title(title),
        about=seed.about or references.shortened(about, LONG),
        reward=seed.reward or round(pay * percent / 100) * CREDIT,
        penalty=seed.penalty or penalty * CREDIT,
    ), days


def _slots_of(game: Game, source: Source, cast: ThreadCast) -> Slots:
    return {**slots_for(game, source, Cast()), **cast.slots(), **brief_slots(game, cast.thread)}


def _as_a_title(text: str) -> str:
    return references.shortened(text, SHORT) or "A thread"


def _rolled_credits(source: Source, written: object) -> int:
    return max(0, source.roll(WORDING, dice(str(written)))) if is_dice(str(written)) else 0


def at_stage(game: Game, source: Source, thread: Thread, stage: int) -> tuple[Thread, int]:
    """The thread with that stage's place and aim, and the days that it allows, or 0."""
    facts = facts_of_stage(game.book.table(thread.plot), stage)
    place = _place_of_stage(game, source, thread, str(facts.get("at", "away")))
    thread = structs.replace(thread, stage=stage, destination=place.id if place else 0)
    cast = ThreadCast(game, source, thread, saved=False)
    slots = _slots_of(game, source, cast)
    aim = fill_braces(str(facts.get("aim", "")), game.book, source, slots)
    return structs.replace(cast.thread, aim=aim), _days_allowed(game, place) if thread.timed else 0


def _place_of_stage(game: Game, source: Source, thread: Thread, at: str) -> Place | None:
    named = {"origin": thread.origin, "target": thread.target}.get(at, 0)
    if thread.stage == 0:  # the user has said where it starts
        named = thread.destination or named
    if place := game.records.get(Place, named):
        return place
    ports = [] if at == "here" else ports_in_reach(game)
    if not ports:
        return game.here or nearest_planet(game)
    # The nearest few, and twice as often one that the crew has yet to see.
    ports = [port for port in ports if not port.unexplored] or ports
    onward = [port for port in ports if port.id != thread.origin] or ports
    near = onward[:_PORTS_WEIGHED]
    return source.pick(WORDING, [*near, *(port for port in near if not port.visited)])


def ports_in_reach(game: Game) -> list[Place]:
    """Other ports that the ship can get to, nearest first, and none much farther than need be."""
    key = "ports", game.position.spot, game.clock.day
    places = (game.records.get(Place, id) for id in game.memo(key, lambda: _ids_in_reach(game)))
    return [place for place in places if place]


def _ids_in_reach(game: Game) -> list[int]:
    rules = game.chart_rules
    ends = ports_reached(game, rules.rolled_trips(game))
    ports = sorted((rules.days_for(game, way), port.spot, port.id) for port, way in ends)
    most = _FARTHER * max((days for days, _, _ in ports[:2]), default=0)
    return [id for days, _, id in ports if days <= most]


def days_to(game: Game, spot: Spot) -> int | None:
    """By the safest way. None if the place is far off, or there is no way."""
    path = game.chart_rules.way_to(game, spot)
    return game.chart_rules.days_for(game, path) if path else None


def _days_allowed(game: Game, place: Place | None) -> int:
    rules = game.book.story
    days = days_to(game, place.spot) if place else None
    if days is None:
        return 0
    # A turn may have to end before the ship can set out.
    return days * rules.deadline_percent // 100 + game.book.turn.days + rules.spare_days
