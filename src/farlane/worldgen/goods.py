"""What a world makes, lacks and bans, from its traits, its trade codes and what is said of it."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from hashlib import blake2b
from typing import Literal, NamedTuple

from farlane import references
from farlane.rulebook.sections.trade import Good, MarketSize
from farlane.wording import capitalised, folded
from farlane.world.chart import Place
from farlane.world.name_links import unmarked
from farlane.world.records import SHORT
from farlane.world.systems import System
from farlane.worldgen.atlas import EditableAtlas
from farlane.worldgen.local_worlds import LocalWorlds
from farlane.worldgen.profiles import imported_today
from farlane.worldgen.tagged_tables import Tags
from farlane.worldgen.trade_codes import split_remarks

Dealing = Literal["sells", "wants", "bans"]

# A good that a sentence names is sold, wanted or banned, by the last of these words before it.
_CUES: dict[Dealing, str] = {
    "sells": "sell trade trading export make grow mine farm produce known famous",
    "wants": "want need lack short desperate hungry import buy pay",
    "bans": "ban forbid outlaw",
}
_DEALING_OF = {word: dealing for dealing, words in _CUES.items() for word in words.split()}
# Phrases that mean something other than their first word does, and what to read in their place.
_IDIOMS = (
    (re.compile(r"\bliv(es?|ing) (\w+ly )?(on|off|by|from)\b|\bpays? for \w+ with\b"), "sell"),
    (re.compile(r"\btrad(es?|ing) with\b|\bair that needs\b"), "has"),
)
_CUE_REACH = 3  # after so many other words, a comma begins a new clause and not a list's next item
_NEGATIONS = frozenset({"no", "not", "never", "nothing", "cannot", "without"})
_LONGEST_NAME = 4  # words
# Their tables are the longest to read, and say nothing of goods.
_STORY_TRAITS = ("sight", "custom", "trouble")
_CODE_WEIGHT = 3  # a trade code outweighs this many traits


class Named(NamedTuple):
    good: str
    name: str  # the good's own, or a variety's


class WorldTrade(NamedTuple):
    specialities: dict[str, tuple[str, ...]]  # by good, the names under which it is sold
    made: tuple[str, ...]  # besides those
    stocked: tuple[str, ...]  # a few lots are for sale
    lacked: tuple[str, ...]
    banned: tuple[str, ...]
    useless: tuple[str, ...]  # no one buys them
    size: MarketSize
    strict: bool


def share_of(*key: object) -> float:
    """From 0 to 1, and always the same for one key. Far quicker than seeding dice for it."""
    return int.from_bytes(blake2b(repr(key).encode(), digest_size=4).digest()) / 2**32


def _words(text: str) -> list[str]:
    """Without their plurals."""
    return [word.removesuffix("s") for word in re.findall(r"\w+", text.casefold())]


def _names(atlas: EditableAtlas) -> dict[tuple[str, ...], Named]:
    def read() -> dict[tuple[str, ...], Named]:
        goods = atlas.book.goods
        varieties = [Named(good, name) for good in goods for name in goods[good].varieties]
        # A good's own name wins, so a variety can be made a good of its own.
        every = (*varieties, *(Named(good, good) for good in goods))
        return {tuple(_words(named.name)): named for named in every}

    return atlas.memo(Named, read)


def good_named(atlas: EditableAtlas, name: str) -> Named | None:
    """By its own name or a variety's, in any letter case, singular or plural."""
    return _names(atlas).get(tuple(_words(name))) if _words(name) else None


def _mentions(
    atlas: EditableAtlas, text: str, dealing: Dealing | None = None
) -> Iterator[tuple[Dealing, Named]]:
    """``dealing`` is that of a good with no cue before it, which is otherwise passed over."""
    names = _names(atlas)
    openings = atlas.memo(_mentions, lambda: {name[0] for name in names if name})
    text = unmarked(atlas.in_words(text)).casefold()
    for idiom, meaning in _IDIOMS:
        text = idiom.sub(meaning, text)
    for sentence in re.split(r"[.!?;\n]", text):
        words = [word.removesuffix("s") for word in re.findall(r"\w+|,", sentence)]
        cue, cued_at, at = dealing, 0, 0
        while at < len(words) and words[at] not in _NEGATIONS:
            spans = (tuple(words[at : at + n]) for n in range(_LONGEST_NAME, 0, -1))
            span = next((s for s in spans if s in names), ()) if words[at] in openings else ()
            if span and cue:
                yield cue, names[span]
                cued_at = at + len(span)
            elif not span and words[at] in _DEALING_OF:
                cue, cued_at = _DEALING_OF[words[at]], at + 1
            elif words[at] == "," and at - cued_at >= _CUE_REACH:
                cue = dealing
            at += len(span) or 1


def _said(atlas: EditableAtlas, place: Place, trade: str) -> dict[str, tuple[Dealing, list[str]]]:
    """By good, with the names used. Fields overrule the description, and that the world's trade."""
    fields = {folded(k): v for k, v in place.fields.items() if f"field.{k}" not in place.withheld}
    sources = (
        _mentions(atlas, trade, "sells"),
        _mentions(atlas, f"{place.description}.{fields.get('trade', '')}"),
        (each for dealing in _CUES for each in _listed(atlas, fields.get(dealing, ""), dealing)),
    )
    said: dict[str, tuple[Dealing, list[str]]] = {}
    for mentions in sources:
        settled = set()
        for dealing, (good, name) in mentions:
            if good not in settled and said.get(good, ("", []))[0] != dealing:
                said[good] = dealing, []
            if said[good][0] == dealing and name not in (good, *said[good][1]):
                said[good][1].append(name)
            settled.add(good)
    return said


def _listed(atlas: EditableAtlas, text: str, dealing: Dealing) -> Iterator[tuple[Dealing, Named]]:
    """A world can sell something that the rules do not list. Its name keeps its references."""
    other = good_named(atlas, atlas.book.market.other_goods)
    lines = references.between_references(references.unguarded(text), partial(re.sub, "[,;]", "\n"))
    for name in filter(None, map(str.strip, lines.split("\n"))):
        if named := good_named(atlas, atlas.in_words(name)):
            yield dealing, named
        elif other and dealing == "sells":
            yield dealing, Named(other.good, references.shortened(capitalised(name), SHORT))


def _tags_at(place: Place, traits: Tags) -> Tags:
    law = () if "lax" in traits else ("lawful",)
    return traits.union(law, () if place.zone == "none" else ("unrest",))


def trade_at(atlas: EditableAtlas, place: Place) -> WorldTrade:
    system = atlas.records.get(System, place.id)
    world = LocalWorlds(atlas, without=_STORY_TRAITS).at(place, system)
    rules, goods = atlas.book.market, atlas.book.goods
    codes = frozenset(split_remarks(imported_today(atlas, place, system).get("Remarks", "")))
    tags = _tags_at(place, world.tags if world else frozenset()) | codes
    said, seed = _said(atlas, place, world.trade if world else ""), atlas.records.seed()
    told = {d: [good for good in said if said[good][0] == d] for d in _CUES}

    def best(fact: str, among: Iterable[str], most: int) -> list[str]:
        """Those that the world's tags call for most. Trade codes' goods are never left out."""
        calls = {good: tags.intersection(getattr(goods[good], fact)) for good in among}
        ranked = sorted(
            (good for good in calls if calls[good]),
            key=lambda g: (
                -len(calls[g]) - _CODE_WEIGHT * len(calls[g] & codes),
                share_of(seed, place.id, fact, g),
            ),
        )
        return [g for n, g in enumerate(ranked) if n < most or calls[g] & codes]

    def where(fact: str, among: Iterable[str]) -> list[str]:
        return [good for good in among if not tags.isdisjoint(getattr(goods[good], fact))]

    rest = [good for good in goods if good not in said]
    banned, useless = where("banned_on", rest), where("useless_on", rest)
    rest = [good for good in rest if good not in banned and good not in useless]
    barred = where("never_made_on", rest)
    made = best("made_on", (g for g in rest if g not in barred), rules.most_made)
    lacked = best("lacked_on", (g for g in rest if g not in made), rules.most_lacked)
    size = _size(atlas, tags)
    spare = [good for good in rest if good not in made and good not in lacked]
    spare.sort(key=lambda good: share_of(seed, place.id, "stocked", good))
    anywhere = [good for good in spare if _is_sold_anywhere(goods[good])]
    return WorldTrade(
        specialities={good: tuple(said[good][1]) for good in told["sells"]},
        made=tuple(made),
        stocked=(*spare[: size.others], *anywhere),
        lacked=(*told["wants"], *lacked),
        banned=(*told["bans"], *banned),
        useless=tuple(useless),
        size=size,
        strict="strict" in tags,
    )


def _is_sold_anywhere(good: Good) -> bool:
    """One of the user's own, say, that no kind of world is said to make."""
    return not good.made_on


def _size(atlas: EditableAtlas, tags: Tags) -> MarketSize:
    sizes = atlas.book.market.sizes
    if "busy" in tags or "crowded" in tags:
        return sizes.large
    return sizes.small if "few" in tags or "rough" in tags else sizes.ordinary
