"""The oracle: yes-or-no questions, prompts of two words, and interruptions."""

from typing import ClassVar, Literal, get_args

from farlane.dice.source import Ask, Audience, Source
from farlane.dice.tables import Row, Table
from farlane.rulebook.book import Rulebook
from farlane.rulebook.phrases import WORDING, fill_braces
from farlane.rules.engine import casting
from farlane.rules.engine.casting import EventContext
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.story.events import UNEXPLAINED, RollOnTable, play_row
from farlane.wording import capitalised
from farlane.world.people import Person
from farlane.world.threads import Thread

Likelihood = Literal["remote", "unlikely", "even", "likely", "sure"]
LIKELIHOODS: tuple[Likelihood, ...] = get_args(Likelihood)

TITLE = "The oracle"
_PEOPLE_IN_MIND = 8


def table_at(book: Rulebook, odds: Likelihood) -> Table:
    return book.table(f"oracle.{odds}")


def throw_for_answer(ask: Ask, table: Table, multiple: int, source: Source) -> tuple[Row, bool]:
    """One throw gives the answer, and an interruption if ``multiple`` divides its total."""
    index, interrupted = source.roll_grouped(
        ask,
        table.dice,
        lambda total: (table.index_at(total), multiple > 0 and total % multiple == 0),
        lambda found: table.rows[found[0]].heading + (" (interrupted)" if found[1] else ""),
    )
    return table.rows[index], interrupted


@register_step
class AskOracle(Step, frozen=True, tag="oracle.ask"):
    NEEDS_NO_CREW: ClassVar[bool] = True
    question: str
    odds: Likelihood = "even"
    audience: Audience = Audience.CREW

    def run(self, game: Game, source: Source) -> Steps:
        table, secret = game.table_to_play(f"oracle.{self.odds}"), self.audience is Audience.SECRET
        ask = Ask(table.name, table.title, self.audience, detail=self.question)
        # An interruption befalls the crew, so it would give a secret question away.
        quiet = secret or game.mode_of("interruptions") == "off"
        multiple = 0 if quiet else game.book.story.interrupt_multiple
        rolled, interrupted = throw_for_answer(ask, table, multiple, source)
        context = EventContext(reason=UNEXPLAINED if secret else TITLE, audience=self.audience)
        context = casting.cast_for(game, source, context)
        row = casting.with_names(rolled, game, source, context)
        stop = "…" if row.result.endswith((", and", ", but")) else "."
        told = f"{self.question} {row.result.rstrip('.')}{stop}"
        source.tell(told, secret=secret, answer=row.result)
        steps = play_row(row, context, source)
        return [*steps, _interruption(game, source)] if interrupted else steps


def _interruption(game: Game, source: Source) -> Step:
    """A thread is the likeliest subject, then a person, then neither."""
    about_threads = [
        (table, EventContext(thread=thread.id))
        for thread in game.known(Thread)
        if thread.state == "open"
        for table in _tables_about(game, thread)
    ]
    about_people = [("oracle.person", EventContext(person=p.id)) for p in _people_in_mind(game)]
    about_neither = [("oracle.surprise", EventContext())]
    kinds = [about_threads] * 3 + [about_people] * 2 + [about_neither]
    subjects = source.pick(WORDING, [kind for kind in kinds if kind])
    table, context = source.pick(WORDING, subjects)
    return RollOnTable(table, context, asked=game.mode_of("interruptions") == "ask")


def _tables_about(game: Game, thread: Thread) -> tuple[str, ...]:
    """Rows name a patron only if the crew knows who that is."""
    patron = game.records.get(Person, thread.patron)
    if patron and _is_known(patron) and "patron" not in thread.withheld:
        return "oracle.thread", "oracle.patron"
    return ("oracle.thread",)


def _is_known(person: Person) -> bool:
    return not (person.hidden or person.unmet or person.dead or person.member)


def _people_in_mind(game: Game) -> list[Person]:
    """Those seen most lately, since a long campaign meets hundreds."""
    known = filter(_is_known, game.records.all(Person))
    return sorted(known, key=lambda person: (person.last_seen, person.id))[-_PEOPLE_IN_MIND:]


@register_step
class RollPrompt(Step, frozen=True, tag="oracle.prompt"):
    NEEDS_NO_CREW: ClassVar[bool] = True
    question: str = ""
    audience: Audience = Audience.CREW

    def run(self, game: Game, source: Source) -> Steps:
        action, subject = (self._word(game, source, part) for part in ("action", "subject"))
        words = f"{capitalised(action)} {subject}"
        told = f"{self.question or 'A prompt:'} “{words}.”"
        source.tell(told, secret=self.audience is Audience.SECRET, answer=words)
        return ()

    def _word(self, game: Game, source: Source, part: str) -> str:
        table = game.table_to_play(f"oracle.{part}")
        ask = Ask(table.name, table.title, self.audience, detail=self.question)
        # Not ``roll_on``, whose row would open a scene in the report.
        word = source.roll_grouped(ask, table.dice, lambda n: table.rows[table.index_at(n)].result)
        return fill_braces(word, game.book, source)
