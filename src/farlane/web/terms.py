"""The words of the rules that a newcomer has to be told, for Help and for where they appear."""

TERMS = {
    "clean": "A trip with no mishap or, at sea, no storm. After a mishap the ship usually still "
    "arrives, but it may be late, damaged or in the wrong hex.",
    "blind": "A leg where no route is charted. It can save weeks, and is far likelier to go "
    "wrong. One that goes smoothly becomes a route.",
    "leg": "One transit or jump. A trip may have several.",
    "lock": "It keeps a fact as it is when its world is rolled again.",
    "thread": "Unfinished business: a contract, a lead, a debt, a feud or a goal. It leads to a "
    "place, and may have a deadline.",
    "hook": "A reason for the crew to get involved with a world. “Take this on” makes it a thread.",
    "lot": "The measure of cargo. Prices are for one lot, and a passenger takes the room of one.",
    "Hull": "How much more damage the ship can take.",
    "clock": "A row of steps that fills as a plan or a danger comes nearer.",
    "hidden": "Known to the referee alone. The players’ pages and exports leave it out.",
}
