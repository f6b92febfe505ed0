"""What a seat is shown besides the players' view: its question, and what it may edit."""

from hashlib import sha256
from typing import NamedTuple

from msgspec import structs

from farlane import references
from farlane.campaign.agenda import Agenda
from farlane.campaign.players_names import PlayersNames
from farlane.campaign.stored_records import as_stored
from farlane.dice.questions import Question
from farlane.dice.source import Ask, Audience, Option
from farlane.rules.engine.game import Game
from farlane.world.crew import SKILLS, STATS, Member
from farlane.world.records import Note
from farlane.world.seats import NotebookEntry, SeatProposal

# The fields of their own sheet that a player may edit.
SHEET_FIELDS = (
    *("name", "species", "calling", "background", "motivation", "station"),
    *(*STATS, *SKILLS, "stamina", "experience", "shield", "martial_artist", "caster"),
)
# The keys of the questions that are the whole crew's to weigh. Any other stays with the referee.
_CREW_DECISIONS = frozenset(
    (
        *("event.choice", "job.which", "job.how", "turn.travel", "turn.repairs", "crew.leader"),
        *("trip.go-on", "sea.sail-on", "customs.declare", "fleet.prize", "pirates.answer"),
        *("pirates.visit", "fight.orders", "fight.couple", "fight.last-attack", "fight.turret"),
        *("deck.orders", "turn.freight", "throw.who"),
    )
)
# Their options' details give days, which are reckoned on the referee's chart.
_WITHOUT_DETAILS = ("turn.travel", "sea.sail-on")


class OpenNote(NamedTuple):
    number: int  # among all the notes, so no page may show it
    mark: str  # what a page calls it, so that no other note is ever changed in its place
    text: str
    editable: bool


class SeatView:
    """Reads the referee's records, and hands on only what this member's player may know."""

    def __init__(self, game: Game, member: int) -> None:
        self._records = as_stored(game.records)
        self._names = PlayersNames(self._records)
        self._member = self._records.get(Member, member)
        self._question = (self._records.get(Agenda) or Agenda()).question
        self.id = member

    @property
    def whose_question(self) -> int:
        """The member who is to throw or decide, or 0."""
        question = self._question
        secret = question and question.ask.audience is Audience.SECRET
        return question.ask.member if question and not secret else 0

    def own_question(self) -> Question | None:
        """Without the rows of a table, which are the referee's."""
        question = self._question
        if not (question and self.whose_question == self.id and question.kind != "pick"):
            return None
        options = question.options if question.kind == "choice" else ()
        return self._worded(question, options)

    def crew_question(self) -> Question | None:
        """One that they may propose an answer to, without the options that name a secret."""
        question, secret = self._question, self._names.is_about_a_secret
        if not (question and question.kind == "choice" and question.ask.key in _CREW_DECISIONS):
            return None
        if self.whose_question or question.ask.audience is Audience.SECRET:
            return None
        options = tuple(each for each in question.options if not secret(each.label))
        if question.ask.key in _WITHOUT_DETAILS:
            options = tuple(structs.replace(each, detail="") for each in options)
        return None if secret(question.ask.label) else self._worded(question, options)

    def _worded(self, question: Question, options: tuple[Option, ...]) -> Question:
        ask, words = question.ask, self._names.words
        return Question(
            ask=Ask(ask.key, words(ask.label), detail=self._detail(ask.detail)),
            kind=question.kind,
            dice=question.dice,
            target=question.target,
            options=tuple(Option(o.key, words(o.label), self._detail(o.detail)) for o in options),
        )

    def _detail(self, text: str) -> str:
        return "" if self._names.is_about_a_secret(text) else self._names.words(text)

    def proposers(self, option: str) -> list[int]:
        return [each.member for each in self._records.all(SeatProposal) if each.option == option]

    def proposed_route(self) -> SeatProposal | None:
        own = (each for each in self._records.all(SeatProposal) if each.member == self.id)
        return next((each for each in own if each.path), None)

    def may_rewrite(self, text: str) -> bool:
        """Not if they read a neutral word in it, since saving that would erase what it hides."""
        return all(map(self._names.knows, references.keys_in(text)))

    def editable_fields(self) -> list[str]:
        """By the names that an edit gives them."""
        if (member := self._member) is None:
            return []
        texts = {name: str(getattr(member, name)) for name in SHEET_FIELDS}
        texts |= {f"field.{name}": text for name, text in member.fields.items()}
        open_texts = (each for each in texts.items() if each[0] not in member.withheld)
        return [name for name, text in open_texts if self.may_rewrite(text)]

    def open_notes(self) -> list[OpenNote]:
        notes = enumerate(self._member.notes if self._member else (), 1)
        return [self._open_note(number, note) for number, note in notes if not note.secret]

    def _open_note(self, number: int, note: Note) -> OpenNote:
        mark = sha256(note.text.encode()).hexdigest()[:16]
        return OpenNote(number, mark, self._names.words(note.text), self.may_rewrite(note.text))

    def may_edit_entry(self, id: int) -> bool:
        entry = self._records.get(NotebookEntry, id)
        if entry is None or entry.hidden:
            return False
        return entry.author == self.id and self.may_rewrite(entry.text)
