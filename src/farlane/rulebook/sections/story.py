"""People, threads and tone."""

from typing import Annotated, Literal

from farlane.dice.notation import Dice
from farlane.rulebook.sections.base import Section, rule


class StoryRules(Section, frozen=True):
    tone: Annotated[Literal["wry", "mixed", "grim"], rule("The tone of events", "ours")]
    interrupt_multiple: Annotated[
        int, rule("The oracle interrupts on a multiple of", "ours", 1, 999)
    ]
    offer_days: Annotated[int, rule("Days that an offer stays on the board", "ours", 0, 999)]
    thread_offers: Annotated[int, rule("Offers in a port that lead elsewhere", "ours", 0, 6)]
    deadline_percent: Annotated[int, rule("Deadline, in percent of the way's days", "ours", 1, 999)]
    spare_days: Annotated[int, rule("Days added to each deadline", "ours", 0, 999)]
    goodwill_percent: Annotated[
        int, rule("Percent that each step of attitude moves pay and prices", "ours", 0, 50)
    ]
    caller_dice: Annotated[
        Dice, rule("Someone calls on this roll at or under their steps of attitude", "ours")
    ]
    ties: Annotated[int, rule("Pairs of a new crew who are kin, friends or at odds", "ours", 0, 15)]
    threads_in_hand: Annotated[
        int, rule("Open threads at which tactics take no more", "ours", 0, 99)
    ]
