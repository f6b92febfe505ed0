"""The short list of what a seat may send, and the limits on its size and rate."""

from collections import defaultdict, deque
from collections.abc import Callable
from pathlib import Path
from time import monotonic

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import Message

from farlane import limits
from farlane.campaign.actions import seats
from farlane.campaign.actions.seats import Seat, acting_from_seat
from farlane.campaign.file import open_campaign
from farlane.errors import Refusal
from farlane.web.forms import Form

_MOST_FIELDS = 100
_TOO_LARGE = f"That is too much to send. A text may have {limits.SEAT_CHARACTERS:,} characters."


def _text_unless_deleted(form: Form) -> str | None:
    return None if form.flag("delete") else form.text("text")


ACTIONS: dict[str, Callable[[Seat, Form], None]] = {
    "throw": lambda seat, form: seats.throw(seat, form.text("faces")),
    "roll": lambda seat, form: seats.roll(seat),
    "choose": lambda seat, form: seats.choose(seat, form.text("option")),
    "throw-score": lambda seat, form: seats.throw_score(seat, form.text("score")),
    "propose": lambda seat, form: seats.propose_option(seat, form.text("option")),
    "propose-route": lambda seat, form: seats.propose_route(
        seat, form.spots("path"), form.text("drive"), form.number("place", 0)
    ),
    "withdraw-route": lambda seat, form: seats.withdraw_route(seat),
    "sheet": lambda seat, form: seats.edit_sheet(seat, form.typed()),
    "advance": lambda seat, form: seats.advance(seat, form.text("score")),
    "note": lambda seat, form: seats.write_note(seat, form.text("note"), form.text("text")),
    "delete-note": lambda seat, form: seats.write_note(seat, form.text("note"), None),
    "add-item": lambda seat, form: seats.add_item(seat, form.text("name")),
    "count-item": lambda seat, form: seats.count_item(
        seat, form.number("id"), form.text("quantity")
    ),
    "stow-item": lambda seat, form: seats.stow_item(seat, form.number("id")),
    "notebook": lambda seat, form: seats.write_in_notebook(
        seat, form.number("id", 0), _text_unless_deleted(form)
    ),
}
# The page shows what came of these, so it needs no message.
_SHOWN = ("throw", "throw-score", "roll", "choose", "propose", "propose-route", "withdraw-route")


def act_from_seat(path: Path, member: int, action: str, form: Form) -> Response:
    seen = form.text("revision")
    with open_campaign(path, "The campaign") as file, acting_from_seat(file, member, seen) as seat:
        ACTIONS[action](seat, form)
    message = "" if action in _SHOWN else "Saved." if seat.act.entry else "Nothing changed."
    return JSONResponse({"message": message, "revision": file.last_stamp or seen})


async def read_form(request: Request) -> Form:
    """No more of the body is read than a seat may send, and it may send no files."""
    if int(request.headers.get("content-length", 0)) > limits.SEAT_BYTES:
        raise HTTPException(413, _TOO_LARGE)
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > limits.SEAT_BYTES:
            raise HTTPException(413, _TOO_LARGE)

    async def whole_body() -> Message:
        return {"type": "http.request", "body": body}

    try:
        return Form(
            await Request(request.scope, whole_body).form(max_files=0, max_fields=_MOST_FIELDS)
        )
    except ValueError:
        raise Refusal("That form cannot be read.") from None


class RateLimit:
    """Each seat has its own. What is refused for another reason counts too."""

    def __init__(self) -> None:
        self._times: dict[int, deque[float]] = defaultdict(deque)

    def check(self, member: int) -> None:
        times, now = self._times[member], monotonic()
        while times and times[0] < now - 60:
            times.popleft()
        if len(times) >= limits.SEAT_CHANGES:
            message = f"A seat may send {limits.SEAT_CHANGES} changes a minute. Wait a moment."
            raise HTTPException(429, message)
        times.append(now)
