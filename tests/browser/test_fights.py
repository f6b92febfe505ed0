"""The worked example of a ship fight, with its dice typed in."""

import re

from playwright.sync_api import expect

from support.commands import document, farlane

CREW = {
    "Ada": ["leader=yes", "station=pilot", "reactions=2", "weapons=Cutlass"],
    "Bo": ["station=remote", "weapons=Rifle"],
    "Cy": ["weapons=Pistol"],
    "Di": [],
    "Ed": ["healing=2"],
    "Flo": ["healing=3"],
}


def set_the_scene(file):
    for member in document("crew", file)["members"]:
        farlane("remove", file, "member", f"#{member['id']}")
    for name, sheet in CREW.items():
        farlane("add", file, "member", name, *sheet)
    farlane("set", file, "ship", "type=Scout", "traits=Fuel-efficient")
    farlane("set", file, "ledger", "credits=18")
    farlane("add", file, "item", "Spare coil")
    farlane("set", file, "place", "Haven", "blacklisted=yes")
    farlane("set", file, "step", "travel-event", "mode=auto")
    for step in ("healing", "upkeep"):
        farlane("set", file, "step", step, "mode=off")
    farlane("set", file, "dice", "by-hand=all")


def meet_the_raider(table):
    """The example gives no dice for these: one class 2 ship, which takes the crew by surprise."""
    for asked, faces in [
        ("Travel event", "5"),
        ("Hull class", "2"),
        ("worth", "1"),
        ("Surprise", "1"),
    ]:
        expect(table.asked).to_contain_text(asked)
        table.throw(faces)
    overrule = table.unfold("Overrule", table.page.locator(".combatant.ours"))
    overrule.get_by_label("The enemies mean to").select_option("board")
    table.press("Save", overrule)


def test_the_worked_example_ends_in_exactly_its_state(table, network):
    set_the_scene(network)
    table = table(network)
    table.press("Play turn 1")
    table.find("Dusk")
    table.press("Fly", exact=False)
    expect(table.vital("Credits")).to_have_text("13")
    meet_the_raider(table)
    expect(table.page.locator(".foes")).to_contain_text("damage +1")
    expect(table.page.locator(".foes")).to_contain_text("Has aimed")

    for asked, face in [("Reaction, 2 or under", "6"), ("against 3", "4"), ("Saving throw", "6")]:
        expect(table.asked).to_contain_text(asked)
        table.throw(face)
        table.page.reload()
    ours = table.page.locator(".combatant.ours")
    expect(ours).to_contain_text("18 of 25 Hull (worth 2 hits)")
    expect(ours).to_contain_text(re.compile(r"Toughness3\s+Is hit on2\+"))
    expect(table.question.locator(".advice").first).to_contain_text("Win")
    for answer in (
        "Get ready",
        "miniatures",
        "The crew lost",
        "Dead",
        "Dead",
        "Dead",
        "Unhurt",
        "Di",
    ):
        table.choose(answer)
    table.press("Send a distress signal")

    state, crew = document("status", network), document("crew", network)
    assert (state["credits"], state["ship"]["hull"], state["adrift"]) == (0, 18, True)
    assert (state["turn"], state["waiting"]) == (1, None)
    assert [part["name"] for part in state["ship"]["components"] if not part["working"]] == [
        "Engines"
    ]
    living = {m["name"]: (m["leader"], m["healing"]) for m in crew["members"] if not m["dead"]}
    assert living == {"Di": (True, 0), "Ed": (False, 2), "Flo": (False, 3)}
    assert sorted(item["name"] for item in crew["stash"]) == ["Cutlass", "Pistol", "Rifle"]

    table.press("Play turn 2")
    for face in ("2", "3"):
        table.throw(face)
    expect(table.feed).to_contain_text("is towed to Haven")


def test_a_duel_and_a_deck_fight_are_played_by_the_round_and_to_the_end(table, network):
    table = table(network, phone=True)
    table.unfold("Start a fight")
    duel = table.unfold("A duel")
    duel.locator("[name='second.like']").select_option("A plain fighter")
    for box, text in {"name": "Red Jo", "combat": "2", "weapon": "Cutlass"}.items():
        duel.locator(f"[name='second.{box}']").fill(text)
    duel.locator("[name='second.shield']").check()
    table.press("Start the duel")
    expect(table.page.locator(".stage")).to_contain_text("3 parry dice")
    table.press("Play the round")
    table.press("Play to the end")
    expect(table.page.locator(".stage")).to_have_count(0)

    table.unfold("Start a fight")
    table.unfold("A deck fight, or a brawl")
    table.press("Start the deck fight")
    if not table.page.locator("svg.deck").count():
        table.choose("Farlane runs it")
    expect(table.page.locator("svg.deck")).to_be_visible()
    assert table.fits_its_width()
    table.unfold("Other ways to answer")
    table.press("End the deck fight")
    assert document("status", network)["deck_fight"] is None
