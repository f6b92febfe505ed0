"""Ask the oracle. It goes ahead of any question that is waiting, which then comes back."""

from typing import cast

from farlane.campaign.fields import read_choice
from farlane.campaign.file import Act
from farlane.campaign.journal import EntryFacts
from farlane.dice.source import Audience
from farlane.errors import Refusal
from farlane.rules.story.oracle import LIKELIHOODS, TITLE, AskOracle, Likelihood, RollPrompt
from farlane.wording import capitalised

_LONGEST_QUESTION = 500


def ask(act: Act, question: str, odds: str = "even", *, secret: bool = False) -> None:
    if not question.strip():
        raise Refusal("There is no question. Ask one that can be answered yes or no.")
    likelihood = cast(Likelihood, read_choice(odds, "The chance of a yes", LIKELIHOODS))
    act.steps.push([AskOracle(_as_stored(act, question), likelihood, _open_entry(act, secret))])


def prompt(act: Act, question: str = "", *, secret: bool = False) -> None:
    act.steps.push([RollPrompt(_as_stored(act, question), _open_entry(act, secret))])


def _open_entry(act: Act, secret: bool) -> Audience:
    act.set_title("A secret question" if secret else TITLE, "play")
    act.facts = EntryFacts(secret=secret)
    return Audience.SECRET if secret else Audience.CREW


def _as_stored(act: Act, question: str) -> str:
    """On one line, and ending as a sentence does, since the answer follows it."""
    question = capitalised(" ".join(question.split()))
    if len(question) > _LONGEST_QUESTION:
        raise Refusal(f"A question can have {_LONGEST_QUESTION} characters at most. Shorten it.")
    if question and not question.rstrip("\"”’')").endswith(("?", ".", "!", "…", ":")):
        question += "?"
    return act.linked(question, follow=False)
