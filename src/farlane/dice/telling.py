"""A roll in words."""

from farlane.dice.typed import Faces, Line, Roll
from farlane.wording import count

_HOW = {"rolled": "", "thrown": ", by hand", "chosen": ", chosen"}
_MOST_FACES_SHOWN = 40


def roll_text(roll: Roll) -> str:
    """``2d6 [6 3] = 9 against 9+``."""
    shown = " ".join(map(str, roll.faces[:_MOST_FACES_SHOWN]))
    if len(roll.faces) > _MOST_FACES_SHOWN:
        shown += " …"
    faces = f" [{shown}]" if shown else ""
    against = "" if roll.target is None else f" against {roll.target}+"
    if roll.how == "chosen" and roll.meaning:
        return f"chosen: {roll.meaning}"
    meaning = f": {roll.meaning}" if roll.meaning else ""
    return f"{roll.dice}{faces} = {roll.total:,}{against}{_HOW[roll.how]}{meaning}"


def line_text(line: Line) -> str:
    text = f"{line.text} — {roll_text(line.roll)}" if line.roll else line.text
    return f"(secret) {text}" if line.secret else text


def remarks_on(faces: Faces | None) -> list[str]:
    """What the user should know of the real dice that they gave."""
    if faces and faces.ran_out:
        return ["Your dice ran out, so the computer rolled the rest."]
    if faces and faces.left:
        unused = ", ".join(map(str, faces.left))
        return [f"{count(len(faces.left), 'die', 'dice')} went unused: {unused}."]
    return []
