"""Compose a world's brief from the ``brief.*`` tables. The same place always gives the same one.

A frame is a kind of conflict, and has a table of its own. Its rows are the ``frame`` itself, the
``stake`` that it is over, and the ``secret`` behind it. Sites, holds and the rest are shared.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

from msgspec import structs

from farlane.dice.seeded import SeededSource
from farlane.errors import Refusal
from farlane.references import styled
from farlane.rulebook.phrases import WORDING, fill_braces
from farlane.wording import capitalised, with_full_stop
from farlane.world.briefs import SITES, SLOTS_OF_PARTS, Brief
from farlane.world.chart import Place
from farlane.world.people import Office, Person
from farlane.world.records import LONG, SHORT
from farlane.worldgen.atlas import EditableAtlas
from farlane.worldgen.local_worlds import LocalWorld, LocalWorlds, has_cue
from farlane.worldgen.people import office_holder
from farlane.worldgen.tagged_tables import TaggedRow, Tags, closest_fits

_FRAMES = "brief.frame"
_OWN_TROUBLE = "brief.own-trouble"
_SLOTS = tuple(SLOTS_OF_PARTS)
# Each of them has a hold over one of the others.
_HELD = {"ally": "wild", "wild": "opponent", "opponent": "ally"}
_NAME_TRIES = 8
_LEAD = re.compile(rf"\{{({'|'.join((*_SLOTS, *SITES))})\}}")
_QUOTE = re.compile(r"\{(their_(other_)?([a-z]+))\}")

Keep = Callable[[Person], Person]


class Written(NamedTuple):
    brief: Brief
    people: list[Person]  # the ally, the opponent and the wild card


def basis_of(world: LocalWorld) -> int:
    return crc32(" ".join(sorted(world.tags)).encode())


def _tags_of_secret(secret: TaggedRow) -> Tags:
    return secret.tags.union(f"kept-by-{keeper}" for keeper in secret.listed("keeper"))


def _named_in(clue: str) -> list[str]:
    """The slots of the people and sites that a table's clue names."""
    return _LEAD.findall(clue.lower())


def _in_order_of_finding(clues: Sequence[str], start: str) -> list[str]:
    """The job yields the first, so that should lie at the job's site, or at least at no other."""

    def distance(clue: str) -> int:
        named = _named_in(clue)
        return 0 if start in named else 2 if named and named[0] in SITES else 1

    # The last is often what makes sense of the others.
    return [*sorted(clues[:2], key=distance), *clues[2:]]


def _leads(clues: Sequence[str], start: str) -> dict[str, tuple[str, ...]]:
    """For the second clue and the third: the person or site that it is had from."""
    leads: dict[str, tuple[str, ...]] = {}
    visited = {start}
    for number, named in enumerate(map(_named_in, clues[1:3]), 2):
        if named and named[0] in SITES and named[0] in visited:
            leads[f"clue_{number}"] = (named[0], "again")
        elif lead := next((slot for slot in named if slot not in visited), ""):
            leads[f"clue_{number}"] = (lead,)
            visited.add(lead)
    return leads


def _are_alike(name: str, other: str) -> bool:
    """A shared initial is hard to follow, and a shared family name reads as a clue."""
    return name[:1] == other[:1] or name.split()[-1:] == other.split()[-1:]


class BriefWriter:
    """One of these reads each table once, however many briefs it writes."""

    def __init__(self, atlas: EditableAtlas) -> None:
        self.atlas, self.worlds = atlas, LocalWorlds(atlas)
        self.seed = atlas.records.seed()
        self._decks: dict[tuple[str, str], list[TaggedRow]] = {}

    def write(
        self, place: Place, world: LocalWorld, keep: Keep | None = None, old: Brief | None = None
    ) -> Written:
        """``keep`` saves a person, so that the text can refer to them. ``old`` is rerolled."""
        return _Composition(self, place, world, old).written(keep or (lambda person: person))

    def deck(self, table: str, part: str = "") -> list[TaggedRow]:
        """A table's rows, shuffled once for the campaign."""
        if (table, part) not in self._decks:
            rows = self.worlds.roller.table(table).rows
            source = SeededSource(self.seed, table, part)
            chosen = [row for row in rows if row.facts.get("part", "") == part]
            self._decks[table, part] = sorted(chosen, key=lambda _: source.face(10**9))
        return self._decks[table, part]


class _Composition:
    def __init__(
        self, writer: BriefWriter, place: Place, world: LocalWorld, old: Brief | None
    ) -> None:
        self._writer, self._place, self._world, self._old = writer, place, world, old
        self._book = writer.atlas.book
        self._rerolls = old.rerolls + 1 if old else 0
        self._source = SeededSource(writer.seed, f"brief {place.id} {self._rerolls}")
        self._tags = world.tags
        self._turn = place.id
        self._used: list[TaggedRow] = []
        self._slots = {
            "place": styled(place.ref, "s"),
            "trade": world.trade.partition(",")[0] or "dry goods",
        }

    def written(self, keep: Keep) -> Written:
        table, stake = self._conflict()
        frame = self._deal(table, "frame")
        self._tags |= frame.tags | stake.tags
        parts = {"trouble": frame.text, **frame.facts, **stake.facts}
        people = self._cast(keep)
        sites = self._sites(stake)
        self._slots |= self._quoted(stake) or {}
        for slot in ("when", "need"):
            self._slots[slot] = self._say(self._deal(f"brief.{slot}").text)
        self._slots |= {k: self._say(v) for k, v in stake.facts.items() if isinstance(v, str)}
        people = [keep(self._played(*each, parts)) for each in zip(people, _SLOTS, strict=True)]
        secret = self._secret(table)
        self._tags |= _tags_of_secret(secret)
        lines = {
            **{key: str(parts.get(key, "")) for key in ("title", "pitch", "trouble", "job")},
            "landing": f"{self._draw_on('brief.sky').text} {stake.text}",
            "welcome": self._welcome(parts, keep),
            "custom": self._custom(str(parts.get("custom", ""))),
            "secret": secret.text,
            "ending": str(secret.facts.get("ending", "")),
        }
        cornered = self._cornered(secret)
        start = str(parts.get("start", "scene"))
        clues = _in_order_of_finding(secret.listed("clues"), start)
        lists = {"site": sites, "clue": clues, "clock": frame.listed("clock")}
        lines |= {f"{k}_{n}": t for k, texts in lists.items() for n, t in enumerate(texts[:3], 1)}
        lines["found_out"] = cornered.text if cornered else ""
        if worst := secret.facts.get("worst"):
            lines["clock_3"] = str(worst)
        line_tags = {
            "trouble": (table,),
            "secret": tuple(sorted(_tags_of_secret(secret))),
            "found_out": tuple(sorted(cornered.tags)) if cornered else (),
            "ending": (),
            "clock_1": (),
            "clock_2": frame.listed("loses"),
            "clock_3": (),
            **_leads(clues, start),
        }
        brief = Brief(
            id=self._place.id,
            ally=people[0].id,
            opponent=people[1].id,
            wild_card=people[2].id,
            world={} if self._world.body else self._world.facts,
            frame=table,
            line_tags=line_tags,
            basis=basis_of(self._world),
            rerolls=self._rerolls,
        )
        said = {key: self._say(text)[:LONG] for key, text in lines.items()}
        return Written(structs.replace(brief, **said), people)

    def _conflict(self) -> tuple[str, TaggedRow]:
        """A frame's table and a stake. One that grows from the world's own trouble comes first."""
        if trouble := self._typed("trouble"):
            self._slots["own"] = trouble
            return _OWN_TROUBLE, self._deal(_OWN_TROUBLE, "stake")
        frames = filter(self._fits, self._writer.deck(_FRAMES))
        stakes = {frame.text: self._writer.deck(frame.text, "stake") for frame in frames}
        cued = [(k, s) for k, each in stakes.items() for s in each if has_cue(s, self._world.said)]
        grown = [(k, s) for k, s in cued if self._fits(s) and self._quoted(s) is not None]
        if grown and not self._old:
            return self._source.pick(WORDING, grown)
        # A second conflict of the same kind would contradict the world's own.
        barred = {table for table, _ in cued} | {self._old.frame if self._old else ""}
        if self._world.body and not self._old:
            # Its neighbours' own troubles have these frames already.
            barred |= {k for k, each in stakes.items() if any("only_cued" in s.facts for s in each)}
        free = [
            k for k, each in stakes.items() if k not in barred and any(map(self._is_free, each))
        ]
        if not (tables := free or list(stakes)):
            raise Refusal(f"No row of the table {_FRAMES} fits {self._place.name}.")
        turn = self._source.face(len(tables)) if self._old else self._place.id
        table = tables[turn % len(tables)]
        self._turn = turn // len(tables)  # the next place with this frame takes its next rows
        return table, self._deal(table, "stake", self._turn, self._is_free)

    def _is_free(self, stake: TaggedRow) -> bool:
        return "only_cued" not in stake.facts and self._fits(stake)

    def _quoted(self, stake: TaggedRow) -> dict[str, str] | None:
        """``{their_site}`` is the row of ``trouble.site`` that the world's own trouble has in it.

        None if the stake asks for a part that the trouble lacks.
        """
        slots = {}
        for slot, second, part in _QUOTE.findall(f"{stake.text} {stake.facts}".lower()):
            table = f"trouble.{part}"
            known = table in self._book.tables
            found = self._writer.worlds.named_in(table, self._world.said) if known else []
            if len(found) <= bool(second):
                return None
            slots[slot] = found[bool(second)]
        return slots

    def _secret(self, table: str) -> TaggedRow:
        if typed := self._typed("secret"):
            self._slots["own_secret"] = typed
            return self._deal("brief.own-secret")
        return self._deal(table, "secret", self._turn)

    def _cornered(self, secret: TaggedRow) -> TaggedRow | None:
        """What its keeper does when it comes out."""
        if (keeper := secret.facts.get("keeper")) not in _SLOTS:
            return None
        self._slots["keeper"] = self._slots[str(keeper)]
        return self._deal("brief.cornered")

    def _fits(self, row: TaggedRow) -> bool:
        tone = self._book.story.tone
        in_tone = tone == "mixed" or row.facts.get("tone", tone) == tone
        return in_tone and row.fits(self._tags) and not has_cue(row, self._world.said, "unless")

    def _deal(
        self,
        table: str,
        part: str = "",
        turn: int | None = None,
        usable: Callable[[TaggedRow], bool] | None = None,
    ) -> TaggedRow:
        """Places take turns at the deck, so that neighbours differ. A misfit is drawn again."""
        deck, usable = self._writer.deck(table, part), usable or self._fits
        if not deck:
            raise Refusal(f"The table {table} needs a row whose part is “{part}”.")
        row = deck[(self._place.id if turn is None else turn) % len(deck)]
        if self._rerolls or row in self._used or not usable(row):
            fitting = [row for row in deck if row not in self._used and usable(row)]
            row = self._draw(fitting or deck)
        self._used.append(row)
        return row

    def _draw(self, rows: Sequence[TaggedRow]) -> TaggedRow:
        roller = self._writer.worlds.roller
        roller.source = self._source
        return roller.pick(closest_fits(rows, self._tags))

    def _typed(self, trait: str) -> str:
        """The world's own trouble, custom or secret, if the user wrote or locked it."""
        body = self._world.body
        part = body if trait == "secret" or body is None else body.society
        text = getattr(part, trait) if part and trait in part.locked else ""
        return with_full_stop(text)

    def _cast(self, keep: Keep) -> list[Person]:
        people: list[Person] = []
        for slot in _SLOTS:
            names = (self._say(self._draw_on("brief.name").text) for _ in range(_NAME_TRIES))
            distinct = (n for n in names if not any(_are_alike(n, p.name) for p in people))
            name = next(distinct, capitalised(slot))
            # What they want would give the plot away, so the players are not shown it.
            person = Person(name=name[:SHORT], place=self._place.id, unmet=True, withheld=("want",))
            people.append(keep(person))
            self._slots[slot] = people[-1].ref
        return people

    def _draw_on(self, table: str) -> TaggedRow:
        """By weight, which favours the rows that are ``likely`` on such a world."""
        deck = self._writer.deck(table)
        return self._draw(list(filter(self._fits, deck)) or deck)

    def _played(self, person: Person, slot: str, parts: Mapping[str, object]) -> Person:
        """With their part in the conflict."""
        self._slots["other"] = self._slots[_HELD[slot]]
        turn = self._place.id * len(_SLOTS) + _SLOTS.index(slot)
        hold = self._deal("brief.hold", "opponent" if slot == "opponent" else "", turn)
        return structs.replace(
            person,
            role=self._say(str(parts.get(f"{slot}_role", "")))[:SHORT],
            want=self._say(str(parts.get(f"{slot}_want", "")))[:LONG],
            hold=self._say(hold.text)[:LONG],
            manner=self._say(self._deal("brief.manner", turn=turn).text)[:SHORT],
        )

    def _sites(self, stake: TaggedRow) -> list[str]:
        """Where the trouble shows, where the opponent is found, and somewhere out of the way."""
        outside = self._draw_on("brief.outside")
        sites = [f"{{Scene}}: {stake.facts.get('site', '')}"]
        for slot, row in (("seat", self._deal("brief.seat")), ("outside", outside)):
            self._slots[slot] = self._say(row.text)
            sites.append(f"{{{capitalised(slot)}}}: {row.facts.get('site', '')}")
        return sites

    def _welcome(self, parts: Mapping[str, object], keep: Keep) -> str:
        self._slots["wish"] = self._say(str(parts.get("wish", "")))
        office: Office = "fixer" if parts.get("host") == "fixer" else "portmaster"
        host = self._place.civilised and office_holder(self._writer.atlas, self._place, office)
        if not host or host.hidden:
            return self._deal("brief.welcome", "portless").text
        self._slots |= {"host": keep(host).ref, "office": host.role}
        return self._deal("brief.welcome").text

    def _custom(self, of_frame: str) -> str:
        """The world's own, where there is a row that puts it into play."""
        rows = self._writer.deck("brief.custom")
        if row := next((row for row in rows if has_cue(row, self._world.said)), None):
            return row.text
        if typed := self._typed("custom"):
            self._slots["own_custom"] = typed
            return self._deal("brief.own-custom").text
        return of_frame

    def _say(self, text: str) -> str:
        return fill_braces(text, self._book, self._source, self._slots)
