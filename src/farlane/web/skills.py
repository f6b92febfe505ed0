"""The campaign's own skills, and throws from a sheet."""

from farlane.campaign.actions import skills
from farlane.campaign.file import Act
from farlane.web.forms import Form, Handler
from farlane.world.crew import Member


def _throw(act: Act, form: Form) -> None:
    target = form.number("target") if form.text("target").strip() else None
    attempt = skills.attempt_for(act.game, form.text("score"), form.number("modifier", 0), target)
    member = form.one(act.game, Member) if form.text("id") else None
    skills.throw(act, attempt, member, form.flag("secret"))


ACTIONS: dict[str, Handler] = {
    "add-skill": lambda act, form: skills.add(act, form.text("name")),
    "rename-skill": lambda act, form: skills.rename(act, form.text("skill"), form.text("name")),
    "remove-skill": lambda act, form: skills.remove(act, form.text("skill")),
    "throw-score": _throw,
}
