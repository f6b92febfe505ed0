"""Rolling a sector, its shipyards and its pirate havens."""

from typing import Annotated

from farlane.dice.notation import Dice
from farlane.rulebook.sections.base import Section, rule


class SectorRules(Section, frozen=True):
    hexes_per_faction: Annotated[int, rule("Hexes of chart for each faction", "ours", 9, 90_000)]
    territory: Annotated[Dice, rule("Hexes that a faction claims", "ours")]
    own_culture_percent: Annotated[
        int, rule("A faction's worlds in 100 that share its culture", "ours", 0, 100)
    ]
    core_generations: Annotated[
        int, rule("Generations a core system has been settled", "ruling", 0, 999)
    ]
    wormhole_percent: Annotated[int, rule("Anomalies in 100 that are wormholes", "ours", 0, 100)]
    least_wormholes: Annotated[
        int, rule("Fewest wormholes on a chart with room for them", "ours", 0, 99)
    ]
    gate_level: Annotated[int, rule("Tech level that builds its own wormhole", "ours", 0, 99)]
    gap_percent: Annotated[
        int, rule("Places in 100 from which no long route is charted", "ours", 0, 100)
    ]
    shortcut_percent: Annotated[
        int, rule("Possible short cuts in 100 that are charted", "ours", 0, 100)
    ]
    orbits: Annotated[Dice, rule("Orbits in a system", "ours")]
    sight_percent: Annotated[
        int, rule("Lesser worlds in 100 that have something to see", "ours", 0, 100)
    ]
    outpost_percent: Annotated[
        int, rule("Lesser worlds in 100 settled by a spacefaring main world", "ours", 0, 100)
    ]


class HavenRules(Section, frozen=True):
    presence_dice: Annotated[Dice, rule("Dice for pirates in a system", "published")]
    presence_on: Annotated[int, rule("Pirates are present on this or less", "published")]
    base_dice: Annotated[Dice, rule("Dice for a base in each orbit", "published")]
    base_on: Annotated[int, rule("There is a base on this or less", "published")]
    in_every_system: Annotated[
        bool, rule("Bases and encounter checks in every system, presence or not", "ruling")
    ]
