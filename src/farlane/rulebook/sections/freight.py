"""Freight and passengers."""

from typing import Annotated

from farlane.dice.notation import Dice
from farlane.rulebook.sections.base import Section, rule


class FreightRules(Section, frozen=True):
    offers: Annotated[int, rule("Ordinary offers on a port's quay", "ours", 0, 12)]
    rush_offers: Annotated[int, rule("Rush offers on a quay, at most", "ours", 0, 6)]
    rush_chance: Annotated[
        int,
        rule("Percent chance of each rush offer, where there is a risky short cut", "ours", 0, 100),
    ]
    board_days: Annotated[int, rule("Days between one quay board and the next", "ours", 1, 999)]
    passenger_chance: Annotated[
        int, rule("Percent of ordinary offers that are passengers", "ours", 0, 100)
    ]
    lots: Annotated[Dice, rule("Lots of freight, if its row does not say", "ours")]
    per_offer: Annotated[
        int, rule("Fee for any offer, in thousandths of a credit", "ours", 0, 10**6)
    ]
    per_lot: Annotated[int, rule("Thousandths added to a fee for each lot", "ours", 0, 10**6)]
    per_lot_day: Annotated[
        int, rule("Thousandths added to a lot's fee for each day of the way", "ours", 0, 10**6)
    ]
    fuel_percent: Annotated[
        int, rule("Percent of the way's fuel that each lot pays", "ours", 0, 999)
    ]
    passenger_percent: Annotated[
        int, rule("A passenger's fare, in percent of a lot's fee", "ours", 0, 9999)
    ]
    rush_percent: Annotated[int, rule("A rush fee, in percent of the usual", "ours", 0, 9999)]
    rush_bonus: Annotated[int, rule("Thousandths added to a rush fee", "ours", 0, 10**7)]
    deadline_percent: Annotated[
        int, rule("Deadline, in percent of the safe way's days", "ours", 100, 999)
    ]
    spare_days: Annotated[int, rule("Days added to each deadline", "ours", 0, 999)]
    rush_spare_days: Annotated[
        int, rule("Days that a rush allows beyond the quick way's, at most", "ours", 0, 999)
    ]
