"""All that a player can do from a seat. Each action is checked against the players' view."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from msgspec import structs

from farlane import limits
from farlane.campaign.actions import crew, items, questions, records, skills
from farlane.campaign.fields import SKILL, differences, edited, with_links
from farlane.campaign.file import Act, CampaignFile, Stale
from farlane.campaign.players_names import PlayersNames
from farlane.campaign.players_view import players_game
from farlane.campaign.proposals import words_of
from farlane.campaign.seat_view import SeatView
from farlane.campaign.writing import text_passages
from farlane.control_characters import without_controls
from farlane.errors import Refusal
from farlane.rules.crew.items import new_item
from farlane.rules.travel import trips
from farlane.rules.travel.drives import is_aboard
from farlane.world.crew import Item, Member
from farlane.world.hexes import Spot
from farlane.world.seats import NotebookEntry, SeatProposal

_NONCHARACTERS = r"\ufdd0-\ufdef"  # which set off references and links
_NOT_THEIRS = "That is not yours to change. Ask the referee."


class SeatRefusal(Refusal):
    """It is in the players' words."""


class Seat:
    """An action under way, by the player of ``member``."""

    def __init__(self, act: Act, member: Member) -> None:
        self.act, self.member = act, member
        self.view, self.known = SeatView(act.game, member.id), players_game(act.game)
        act.by = member.ref
        # Were a hidden name linked, its neutral word would tell the player that it exists.
        act.known = self.known.records


@contextmanager
def acting_from_seat(file: CampaignFile, member: int, seen: str) -> Iterator[Seat]:
    """What the rules refuse as play goes on may be secret, so only the seat's own is told."""
    try:
        with file.acting(seen, merge=True) as act:
            try:
                if (seated := act.game.records.get(Member, member)) is None:
                    raise Refusal("Your character is no longer in the crew. Ask the referee.")
                yield Seat(act, seated)
            except Refusal as refusal:
                raise SeatRefusal(PlayersNames(act.game.records).words(str(refusal))) from None
    except (Stale, SeatRefusal):
        raise
    except Refusal:
        raise SeatRefusal("That could not be done from here. Ask the referee to do it.") from None


def _typed(text: str) -> str:
    """A reference typed by hand could be used to ask what exists."""
    text = without_controls(text, also=_NONCHARACTERS).strip()
    if len(text) > limits.SEAT_CHARACTERS:
        most = limits.SEAT_CHARACTERS
        raise Refusal(f"From a seat, a text may have {most:,} characters, not {len(text):,}.")
    return text


def _check_room(have: Sequence[object], most: int, what: str) -> None:
    if len(have) >= most:
        raise Refusal(f"A seat cannot add to {most} {what}. Delete one, or ask the referee.")


def _check_own_question(seat: Seat, kind: str) -> None:
    question = seat.view.own_question()
    if not (question and question.kind == kind):
        raise Refusal(f"No {'throw' if kind == 'roll' else 'decision'} of yours is waiting.")


def throw(seat: Seat, faces: str) -> None:
    _check_own_question(seat, "roll")
    if not faces.strip():
        raise Refusal("Type what your dice show, or let Farlane roll for you.")
    questions.throw(seat.act, _typed(faces))


def roll(seat: Seat) -> None:
    _check_own_question(seat, "roll")
    questions.roll(seat.act)


def choose(seat: Seat, option: str) -> None:
    _check_own_question(seat, "choice")
    questions.choose(seat.act, _typed(option))


def throw_score(seat: Seat, score: str) -> None:
    seat.act.about_play = True
    if seat.act.steps.question:
        raise Refusal("A question is waiting. Throw when it has been answered.")
    skills.throw(seat.act, skills.attempt_for(seat.act.game, _typed(score)), seat.member)


def propose_option(seat: Seat, option: str) -> None:
    seat.act.about_play = True
    question = seat.view.crew_question()
    if not (question and option in [each.key for each in question.options]):
        raise Refusal("That is not on offer now.")
    _propose(seat, SeatProposal(member=seat.member.id, option=option))


def propose_route(seat: Seat, path: tuple[Spot, ...], drive: str = "", place: int = 0) -> None:
    known = seat.known
    if len(path) > limits.SEAT_ROUTE + 1 or not all(map(known.chart.box.holds, path)):
        raise Refusal(f"A route stays on the chart, and has {limits.SEAT_ROUTE} legs at most.")
    if not is_aboard(known, drive):
        raise Refusal(f"{known.ship.name} has no such drive.")
    trips.steps_of_trip(known, path, drive or None)  # refuses only by what they know
    goal = next((each.id for each in known.places_at(path[-1]) if each.id == place), 0)
    _propose(seat, SeatProposal(member=seat.member.id, path=path, drive=drive, place=goal))


def _propose(seat: Seat, proposal: SeatProposal) -> None:
    """In place of their earlier one of the same sort."""
    game = seat.act.game
    own = (each for each in game.records.all(SeatProposal) if each.member == proposal.member)
    earlier = next((each for each in own if bool(each.path) == bool(proposal.path)), None)
    game.records.put(structs.replace(proposal, id=earlier.id if earlier else game.records.new_id()))
    seat.act.set_title(f"Propose: {words_of(game, proposal)}")


def withdraw_route(seat: Seat) -> None:
    if proposal := seat.view.proposed_route():
        dismiss(seat.act, proposal)


def dismiss(act: Act, proposal: SeatProposal) -> None:
    """The referee can do this too."""
    act.set_title(f"Drop the proposal: {words_of(act.game, proposal)}")
    act.game.records.delete(proposal)


def edit_sheet(seat: Seat, typed: Mapping[str, str]) -> None:
    act, game, member = seat.act, seat.act.game, seat.member
    own_skills = (SKILL + skill for skill in game.book.skills.own)
    if not set(typed) <= {*seat.view.editable_fields(), *own_skills}:
        raise Refusal(_NOT_THEIRS)
    typed = {name: _typed(text) for name, text in typed.items()}
    changed = with_links(act.known, member, edited(member, typed))
    act.set_title(f"Edit {member.ref}")
    act.writing += text_passages(changed, member.ref, typed)
    for difference in differences(game, member, changed):
        act.source.tell(difference, kind="edit")
    others = [each for each in game.records.all(Member) if each.id != member.id]
    crew.save_member(act, member, changed)
    for other in others:
        if game.records.get(Member, other.id) != other:
            raise Refusal(f"{other.ref} has that station, and must leave it first.")


def advance(seat: Seat, score: str) -> None:
    crew.advance(seat.act, seat.member, _typed(score))


def write_note(seat: Seat, mark: str, text: str | None) -> None:
    """No ``mark`` adds a note to their sheet, and no ``text`` deletes that one."""
    notes = seat.view.open_notes()
    old = next((each for each in notes if each.mark == mark and each.editable), None)
    if not mark and text is not None:
        _check_room(notes, limits.SEAT_SHEET_LINES, "notes")
    elif old is None:
        raise Refusal("That note has been changed or removed. Look at it again.")
    note = None if text is None else records.checked_note(_typed(text), secret=False)
    records.write_note(seat.act, seat.member, old.number if old else None, note)


def add_item(seat: Seat, name: str) -> None:
    act, blank = seat.act, Item(name="")
    _check_room(seat.known.carried_by(seat.member), limits.SEAT_SHEET_LINES, "items")
    typed = edited(blank, {"name": _typed(name)})
    item = new_item(act.game, typed.name, seat.member.id)
    item = act.game.change(item, name=with_links(act.known, blank, typed).name)
    act.set_title(f"{item.ref} to {seat.member.ref}")


def _own_item(seat: Seat, id: int) -> Item:
    item = seat.act.game.records.get(Item, id)
    if not item or item.hidden or item.holder != seat.member.id:
        raise Refusal("You are not carrying that.")
    return item


def count_item(seat: Seat, id: int, quantity: str) -> None:
    records.edit(seat.act, _own_item(seat, id), {"quantity": _typed(quantity)})


def stow_item(seat: Seat, id: int) -> None:
    item = _own_item(seat, id)
    items.stow(seat.act, item, item.quantity)


def write_in_notebook(seat: Seat, id: int, text: str | None) -> None:
    """No ``id`` adds an entry, and no ``text`` deletes that one."""
    act = seat.act
    before = act.game.records.get(NotebookEntry, id)
    if not id and text is not None:
        _check_room(seat.known.records.all(NotebookEntry), limits.NOTEBOOK_ENTRIES, "entries")
        before = NotebookEntry(id=act.game.records.new_id(), text="", author=seat.member.id)
    elif not (before and seat.view.may_edit_entry(id)):
        raise Refusal(_NOT_THEIRS)
    if text is None:
        records.remove(act, before)
        act.set_title("Delete from the notebook")
        return
    typed = {"text": _typed(text)}
    entry = with_links(act.known, before, edited(before, typed))
    act.set_title("Edit the notebook" if id else "Write in the notebook")
    if entry != before:
        act.game.records.put(entry)
        act.writing += text_passages(entry, "the notebook", typed)
        act.source.tell(entry.text, kind="edit")
