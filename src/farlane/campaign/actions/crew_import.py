"""Bring in a crew list. It says how things stand, so bringing it in twice doubles nothing."""

from collections.abc import Collection, Iterator, Mapping

from msgspec import structs

from farlane.campaign.actions import crew, items, money, records
from farlane.campaign.actions.ship import add_component, checked_ship
from farlane.campaign.fields import (
    differences,
    edited,
    read_list,
    read_number,
    read_switch,
    with_skill_keys,
)
from farlane.campaign.file import Act
from farlane.errors import Refusal
from farlane.rules.crew.items import new_item
from farlane.rules.engine.game import Game
from farlane.rules.story.rumours import hear_rumour
from farlane.wording import count, folded, listed_as, listing
from farlane.world.crew import STATS, Item, Member, Rumour
from farlane.world.crew_list import CrewList, Listed
from farlane.world.money import SUMS
from farlane.world.records import range_of

MOST_RUMOURS = 50
TOTALS = {
    "credits": "Credits",
    "debt": "Debt",
    "ship_debt": "Ship’s debt",
    "story_points": "Story points",
    "rumours": "Rumours",
}
_MOST_FAULTS = 100


def add_leavers(game: Game, listed: CrewList, seated: Collection[int]) -> None:
    """The living whom the list lacks. Those ashore or with a seat stay, unless they are ticked."""
    there = {member.id for _, member in _matched(game, listed.all("member")) if member}
    for member in game.living if listed.used("member") else ():
        if member.id not in there:
            why = "is ashore" if member.ashore else "has a seat" if member.id in seated else ""
            values = {"name": game.in_words(member.name), "id": str(member.id), "why": why}
            listed.add(Listed("leaver", values=values, use=not why))


def corrected(listed: CrewList, corrections: Mapping[str, str]) -> CrewList:
    """``NAME.use=no`` leaves a thing out, and ``NAME.remove=no`` keeps one of the present crew."""
    listed = listed.corrected(corrections)
    for thing in listed.things:
        tick = "remove" if thing.kind == "leaver" else "use"
        if tick in thing.values:
            thing.use = read_switch(thing.values.pop(tick), f"{thing.key}.{tick}")
    leaders = [m for m in listed.used("member") if _says(m, "leader") and not _says(m, "dead")]
    for other in leaders[1:]:
        del other.values["leader"]
        other.guesses = other.guesses | {
            "leader": f"Marked as leader, but {leaders[0].name} leads."
        }
    return listed


def _says(thing: Listed, flag: str) -> bool:
    return read_switch(thing.values.get(flag, ""), flag.capitalize())


def _matched(game: Game, things: list[Listed]) -> Iterator[tuple[Listed, Member | None]]:
    """Each with the member of that name, if there is one. The living come first."""
    left = sorted(game.records.all(Member), key=lambda member: member.dead)
    for thing in things:
        same = next((m for m in left if folded(game.in_words(m.name)) == folded(thing.name)), None)
        left = [member for member in left if member is not same]
        yield thing, same


def _typed(thing: Listed, *without: str) -> dict[str, str]:
    """An empty box says nothing, and so changes nothing."""
    return {key: text for key, text in thing.values.items() if text and key not in without}


def sheet_of(game: Game, thing: Listed, before: Member | None = None) -> Member:
    blank = items.with_lists(game, before) if before else Member(name="")
    sheet = edited(blank, with_skill_keys(game, Member, _typed(thing, "notes")))
    crew.check_skills(sheet, game.book)
    if note := thing.values.get("notes"):
        return structs.replace(sheet, notes=(records.checked_note(note, secret=False),))
    return sheet


def _ship_values(game: Game, thing: Listed) -> dict[str, str]:
    """One figure for Hull is another ship's base Hull too. Of this ship, it may mean damage."""
    ship, typed = game.ship, _typed(thing, "components")
    if "hull" in typed and "base_hull" not in typed:
        same = folded(thing.name) in ("", folded(game.in_words(ship.name)))
        hull = read_number(typed["hull"], "Hull", 0, 999)
        typed["base_hull"] = str(max(hull, ship.base_hull if same else 1))
    elif "base_hull" in typed:
        typed.setdefault("hull", typed["base_hull"])
    return typed


def _new_components(game: Game, thing: Listed) -> list[str]:
    fitted = [folded(game.in_words(part.name)) for part in game.ship.components]
    new = []
    for name in read_list(thing.values.get("components", "")):
        if folded(name) in fitted:
            fitted.remove(folded(name))
        else:
            new.append(name)
    return new


def totals_now(game: Game) -> dict[str, str]:
    company, rumours = game.company, len(game.records.all(Rumour))
    sums = {key: game.book.unit.figure(getattr(company, key)) for key in SUMS}
    return sums | {"story_points": str(company.story_points), "rumours": str(rumours)}


def _check_total(game: Game, key: str, text: str) -> None:
    if key not in TOTALS:
        raise Refusal(f"The crew has {listing(TOTALS)}, and no “{key}”.")
    if key not in SUMS:
        read_number(text, TOTALS[key], 0, MOST_RUMOURS if key == "rumours" else 999)
    elif game.book.unit.read(text) < 0:
        raise Refusal(f"{TOTALS[key]} cannot be below 0.")


def _check(game: Game, thing: Listed, key: str) -> None:
    alone = Listed(thing.kind, values={"name": thing.name, key: thing.values.get(key, "")})
    if thing.kind == "crew":
        _check_total(game, key, thing.values[key])
    elif thing.kind == "rumour":
        edited(Rumour(text=""), {key: thing.values[key]})
    elif thing.kind == "ship":
        edited(game.ship, {key: thing.values[key]} if key != "components" else {})
    elif key == "name" and not thing.name:
        raise Refusal(f"This {thing.kind} has no name.")
    elif thing.kind == "member":
        sheet_of(game, alone)
    else:
        edited(Item(name=""), _typed(alone))


def faults_of(game: Game, thing: Listed) -> list[str]:
    """Each value that cannot be saved, with its line."""
    faults: dict[str, int] = {}
    named = ["name"] if thing.kind in ("member", "item") else []
    for key in (*named, *_typed(thing)) if thing.use and thing.kind != "leaver" else ():
        try:
            _check(game, thing, key)
        except Refusal as refusal:
            faults.setdefault(str(refusal), thing.lines.get(key, thing.line))
    if thing.kind == "ship" and thing.use and not faults:
        try:
            checked_ship(game.ship, edited(game.ship, _ship_values(game, thing)))
        except Refusal as refusal:
            faults[str(refusal)] = thing.lines.get("hull", 0)
    where = {line: f"Line {line} ({thing.key})" if line else thing.key for line in faults.values()}
    return [f"{where[line]}: {fault}" for fault, line in faults.items()]


def check(game: Game, listed: CrewList) -> None:
    if faults := [fault for thing in listed.things for fault in faults_of(game, thing)]:
        found = " ".join(faults[:_MOST_FAULTS])
        raise Refusal(f"{found} Nothing was brought in. Correct that, and try again.")


def guesses_about(thing: Listed) -> list[str]:
    if thing.kind != "member":
        return []
    if not thing.use:
        return ["This is left out, as it may be a heading."]
    scored = any(thing.values.get(stat) for stat in STATS)
    return [*thing.guesses.values(), *([] if scored else ["No score was read."])]


def changes(game: Game, listed: CrewList) -> list[str]:
    """What would be overwritten, in words. Things with a fault are passed over."""
    sound = CrewList([each for each in listed.things if not faults_of(game, each)])
    said = [_member_change(game, *pair) for pair in _matched(game, sound.used("member"))]
    said.append(_leader_change(game, sound))
    for thing in sound.used("ship"):
        after = edited(game.ship, _ship_values(game, thing))
        parts = differences(game, game.ship, after)
        parts += [f"gains {name}" for name in _new_components(game, thing)]
        said.append(f"The ship. {'; '.join(parts)}." if parts else "")
    now = totals_now(game)
    for key, text in (pair for thing in sound.used("crew") for pair in _typed(thing).items()):
        if key != "rumours":
            said.append(f"{TOTALS[key]}: {now[key]} → {text}." if now[key] != text else "")
        elif (more := int(text) - int(now[key]) - len(_new_rumours(game, sound))) > 0:
            said.append(f"Rumours: {now[key]} → {text}. Farlane rolls what the new ones say.")
        elif more < 0:
            said.append(f"The list counts {count(int(text), 'rumour')}, but none is deleted.")
    for item, quantity, old in _stash(game, sound):
        if old and old.quantity != quantity:
            said.append(f"{item.name} in the stash: {old.quantity} → {quantity}.")
    return [game.in_words(line) for line in said if line]


def _leader_change(game: Game, listed: CrewList) -> str:
    now = next((game.in_words(member.name) for member in game.living if member.leader), "")
    new = next((each.name for each in listed.used("member") if _says(each, "leader")), "")
    if not (now and new) or folded(now) == folded(new):
        return ""
    return f"{new} leads if the list replaces the crew. If it is added, {now} still leads."


def _member_change(game: Game, thing: Listed, old: Member | None) -> str:
    if old is None:
        return ""
    if old.dead:
        return f"{old.name} is on the roll of the dead, and stays there unchanged."
    before, after = items.with_lists(game, old), sheet_of(game, thing, old)
    parts = differences(game, before, structs.replace(after, leader=before.leader))
    parts += [
        f"{key}: {was} → {after.fields[key]}"
        for key, was in before.fields.items()
        if game.in_words(was) != game.in_words(after.fields[key])
    ]
    return f"{old.name} is in the crew already. {'; '.join(parts) or 'No score changes'}."


def stash_of(listed: CrewList) -> list[Item]:
    """Things that are listed twice are counted together."""
    sorts: dict[tuple[str, bool], Item] = {}
    for thing in listed.used("item"):
        item = edited(Item(name=""), _typed(thing))
        like = sorts.get(sort := (folded(item.name), item.broken))
        total = min(item.quantity + (like.quantity if like else 0), range_of(Item, "quantity")[1])
        sorts[sort] = structs.replace(like or item, quantity=total)
    return list(sorts.values())


def marks_of(item: Item) -> str:
    quantity = f" ×{item.quantity}" if item.quantity > 1 else ""
    return f"{quantity} (broken)" if item.broken else quantity


def _stash(game: Game, listed: CrewList) -> Iterator[tuple[Item, int, Item | None]]:
    """Each item, with how many its record is to have, and that record if it is there already."""
    stash = [((folded(game.in_words(each.name)), each.broken), each) for each in game.stash]
    for item in stash_of(listed):
        like = [each for sort, each in stash if sort == (folded(item.name), item.broken)]
        elsewhere = sum(each.quantity for each in like[1:])
        yield item, max(1, item.quantity - elsewhere), like[0] if like else None


def _new_rumours(game: Game, listed: CrewList) -> list[str]:
    heard = [game.in_words(rumour.text) for rumour in game.records.all(Rumour)]
    texts = dict.fromkeys(thing.values["text"] for thing in listed.used("rumour"))
    return [text for text in texts if text and not listed_as(text, heard)]


def bring_in(act: Act, listed: CrewList, *, replace: bool) -> None:
    """With ``replace``, the leavers that are ticked go. The dead always stay."""
    game = act.game
    check(game, listed)
    joined = _bring_members(act, listed, replace)
    title = act.title
    for thing in listed.used("ship"):
        _bring_ship(act, thing)
    for item, quantity, old in _stash(game, listed):
        kept = game.change(old or new_item(game, item.name), quantity=quantity, broken=item.broken)
        if kept != old:
            act.source.tell(f"In the stash: {kept.ref}{marks_of(kept)}.", kind="edit")
    for text in _new_rumours(game, listed):
        records.add(act, Rumour, {"text": text})
    for thing in listed.used("crew"):
        _bring_totals(act, _typed(thing))
    if joined and not replace:
        act.set_title(title, "play")
    else:  # moving in is no part of the story
        act.set_title("Bring in a crew list")


def _bring_members(act: Act, listed: CrewList, replace: bool) -> bool:
    """Whether anyone joined."""
    game, pairs = act.game, list(_matched(act.game, listed.used("member")))
    going = {leaver.values["id"] for leaver in listed.used("leaver") if replace and pairs}
    going -= {str(old.id) for _, old in pairs if old}
    if leavers := [member for member in game.living if str(member.id) in going]:
        act.source.tell(f"Replaced: {listing(member.ref for member in leavers)}.", kind="edit")
    for member in leavers:
        crew.dismiss(game, member)
    led = not replace and any(member.leader for member in game.living)
    for thing, old in pairs:
        if old and not old.dead:
            _update_member(act, thing, old.id, led)
    if new := [sheet_of(game, thing) for thing, old in pairs if old is None]:
        if replace and any(sheet.leader and not sheet.dead for sheet in new):
            for member in game.living:
                game.change(member, leader=False)
        crew.enlist_typed(act, new)
    return any(not sheet.dead for sheet in new)


def _update_member(act: Act, thing: Listed, id: int, led: bool) -> None:
    game, note = act.game, thing.values.get("notes", "")
    if old := game.records.get(Member, id):
        records.edit(act, old, _typed(thing, "notes", "name", "leader" if led else ""))
    if note and (member := game.records.get(Member, id)):
        written = records.checked_note(note, secret=False)
        if all(game.in_words(each.text) != written.text for each in member.notes):
            records.write_note(act, member, None, written)


def _bring_ship(act: Act, thing: Listed) -> None:
    if typed := _ship_values(act.game, thing):
        records.edit(act, act.game.ship, typed)
    for name in _new_components(act.game, thing):
        add_component(act, {"name": name})


def _bring_totals(act: Act, typed: Mapping[str, str]) -> None:
    game = act.game
    if sums := {key: text for key, text in typed.items() if key in SUMS}:
        money.set_totals(act, sums, "From the crew list")
    if "story_points" in typed:
        records.edit(act, game.company, {"story_points": typed["story_points"]})
    for _ in range(int(typed.get("rumours", 0)) - len(game.records.all(Rumour))):
        hear_rumour(game, act.source)
