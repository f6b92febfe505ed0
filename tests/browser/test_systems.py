"""Preparing a sector, and playing in it."""

from playwright.sync_api import expect

from support.commands import document, farlane


def test_a_locked_world_survives_a_reroll_and_the_ship_buys_imports_and_folds(table, tmp_path):
    file = tmp_path / "reach.farlane"
    farlane("new", file, "--seed", 7)
    farlane("set", file, "step", "pirates", "mode=off")
    places = [document("show", file, place["hex"]) for place in document("places", file)]
    port = next(p for p in places if p["civilised"] and p["tech_level"] == 4 and not p["core"])
    farlane("move", file, port["hex"])
    table = table(file)

    table.follow("Roll, pick, type or lock")
    table.press("Lock the world")
    table.press("Roll the system again")
    after = document("show", file, port["hex"])
    was, now = (p["orbits"][p["main_orbit"] - 1]["body"] for p in (port, after))
    assert {**now, "locked": []} == was
    assert after["orbits"] != port["orbits"]

    table.follow("Ship")
    yard = table.unfold("The shipyard")
    expect(yard.locator("li", has_text="Deep scanner")).to_contain_text("Imported, ×2")
    table.press("Fit Deep scanner")
    expect(table.vital("Credits")).to_have_text("2")  # it lists at 9, and the crew had 20

    sheet = table.unfold("Edit the ship")
    sheet.get_by_role("combobox", name="Drive").select_option("fold")
    table.press("Save", sheet)
    far = max(places, key=lambda p: abs(p["spot"][0] - port["spot"][0]))
    table.find(far["hex"])
    fastest = table.panel.locator(".route").last
    expect(fastest.locator(".legs")).to_contain_text("fold, ")
    table.press("I’ll throw the dice")
    table.press("Fly", fastest, exact=False)
    while table.question.count():
        table.throw("1 1")
    assert document("status", file)["place"] == far["name"]
    assert document("status", file)["day"] <= 3


def test_a_trait_is_picked_or_typed_and_the_ship_moves_between_orbits(table, sector):
    table = table(sector)
    table.follow("Roll, pick, type or lock")
    world = table.unfold("The world Alder")
    world.get_by_label("Terrain", exact=True).fill("Glass dunes")
    table.page.keyboard.press("Tab")
    expect(world.get_by_role("button", name="Unlock: Terrain")).to_be_visible()
    world.get_by_label("Pick: Minerals").select_option(index=1)
    expect(world.get_by_role("button", name="Unlock: Minerals")).to_be_visible()

    system = document("show", sector, "Alder")
    assert system["orbits"][system["main_orbit"] - 1]["body"]["terrain"] == "Glass dunes"
    other = 1 if system["main_orbit"] > 1 else 2
    table.panel.locator(f"[data-orbit='{other}']").click()
    table.press(f"Move the ship to orbit {other}")
    expect(table.feed).to_contain_text(f"moves to orbit {other}")
