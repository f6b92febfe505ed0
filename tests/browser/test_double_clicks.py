"""One click acts once, on the thing that was under it when it began."""

import shutil
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from support.campaigns import game_in, records_in
from support.commands import document, farlane

QUICK, STEADY = (0.15, 0.35), 0.5
HANDS = ("ship", "crew", "world")
# Puts a control under the pointer, wherever the layout would have it.
MOVE_TO = """(it, at) => Object.assign(
  it.style, {position: "fixed", left: `${at.x - 9}px`, top: `${at.y - 9}px`})"""
either_hand = pytest.mark.parametrize("phone", [False, True], ids=["mouse", "touch"])


class Hand:
    """Input that carries its own time, so that a gap is exact however busy the machine is."""

    def __init__(self, table, touch=False):
        self.table, self.touch = table, touch
        self.input = table.page.context.new_cdp_session(table.page)
        self.time = self.point = None

    def _wait(self, gap):
        self.time = self.time + gap if gap else time.time()
        self.table.page.wait_for_timeout(max(0, self.time - time.time()) * 1000)

    def _send(self, device, **event):
        self.input.send(f"Input.dispatch{device}Event", {"timestamp": self.time, **event})

    def down(self, target=None, after=None):
        """On a locator, on a point, or where the last one was."""
        if isinstance(target, tuple):
            self.point = dict(zip("xy", target, strict=True))
        elif target:
            target.scroll_into_view_if_needed()
            box = target.bounding_box()
            self.point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self._wait(after)
        if self.touch:
            self._send("Touch", type="touchStart", touchPoints=[self.point])
        else:
            self._send("Mouse", type="mousePressed", button="left", clickCount=1, **self.point)

    def up(self):
        if self.touch:
            self._send("Touch", type="touchEnd", touchPoints=[])
        else:
            self._send("Mouse", type="mouseReleased", button="left", clickCount=1, **self.point)

    def click(self, target=None, after=None):
        self.down(target, after)
        self.up()

    def twice(self, target, gap):
        """The second click comes once the page has answered the first."""
        self.click(target)
        self.table.catch_up()
        self.click(after=gap)
        self.table.rest()

    def key(self, key, after=None, held=False):
        code, text = {"Enter": (13, "\r"), " ": (32, " ")}[key]
        event = {"key": key, "windowsVirtualKeyCode": code}
        self._wait(after)
        self._send("Key", type="keyDown", text=text, autoRepeat=held, **event)
        self._send("Key", type="keyUp", **event)


@contextmanager
def slow_server(table):
    """No action is answered until the block ends."""
    held, holding = [], [True]
    table.page.route("**/do/*", lambda route: held.append(route) if holding else route.fallback())
    yield
    holding.clear()
    for route in held:
        route.fallback()
    table.catch_up()


def button(table, name):
    return table.page.get_by_role("button", name=name, exact=True).first


def day(file):
    return document("status", file)["day"]


def components(file):
    return [part["name"] for part in document("status", file)["ship"]["components"]]


def by_hand(file):
    with game_in(file) as game:
        return set(game.habits.by_hand)


def steps_since(records, file):
    """Undoes until the campaign is as it was, and counts the steps."""
    steps = 0
    while records_in(file) != records:
        farlane("undo", file)
        steps += 1
    return steps


def start_a_duel(table, file):
    table.unfold("Start a fight")
    duel = table.unfold("A duel")
    duel.locator("[name='second.like']").select_option("A plain fighter")
    for box, text in {"name": "Red Jo", "combat": "2", "weapon": "Cutlass"}.items():
        duel.locator(f"[name='second.{box}']").fill(text)
    duel.locator("[name='second.shield']").check()
    table.press("Start the duel")
    return records_in(file)


def ask_for_dice(file):
    """Leaves a throw waiting, with more to follow."""
    farlane("set", file, "dice", "by-hand=all")
    farlane("fight", file, "--enemy", 30)
    return records_in(file)


@either_hand
def test_a_double_click_deletes_one_campaign_and_goes_one_page_on(table, network, tmp_path, phone):
    home = tmp_path / "home"
    home.mkdir()
    for name in "abcd":
        shutil.copy(network, home / f"{name}.farlane")
    table = table(phone=phone)
    hand = Hand(table, phone)
    for left, gap in zip((3, 2), QUICK, strict=True):
        hand.twice(table.page.get_by_role("button", name="Delete").first, gap)
        assert len(list(home.glob("*.farlane"))) == left

    with table.page.expect_navigation():
        hand.click(table.page.get_by_role("link", name="Backups").first)
    button(table, "Make a copy now").evaluate(MOVE_TO, hand.point)
    hand.click(after=0.35)
    table.rest()
    expect(button(table, "Restore")).to_have_count(0)
    hand.click()
    expect(button(table, "Restore")).to_be_visible()


@either_hand
def test_a_double_click_takes_out_one_component_and_plays_one_round(table, network, phone):
    table = table(network, phone=phone)
    hand = Hand(table, phone)
    table.follow("Ship")
    for gap in QUICK:
        before = components(network)
        fold = table.unfold(before[2], table.panel)
        hand.twice(fold.get_by_role("button", name="Take out"), gap)
        assert components(network) == before[:2] + before[3:]

    if phone:
        table.press("Now")
    before = start_a_duel(table, network)
    for gap in QUICK:
        hand.twice(button(table, "Play the round"), gap)
    assert steps_since(before, network) == 2


@either_hand
def test_a_job_is_taken_and_the_next_question_waits_to_be_seen(table, network, phone):
    farlane("turn", network)
    while document("status", network)["waiting"]["label"] != "Take a job?":
        farlane("play", network, "--choose", 1)
    offered = records_in(network)
    table = table(network, phone=phone)
    hand, option = Hand(table, phone), table.question.locator(".option").first
    for gap in QUICK:
        expect(table.asked).to_have_text("Take a job?")
        table.rest()
        hand.click(option)
        table.catch_up()
        hand.click(option, after=gap)
        table.rest()
        assert steps_since(offered, network) == 1
        table.page.reload()


def test_an_impatient_click_answers_no_question_unseen(table, network):
    before = ask_for_dice(network)
    table = table(network)
    hand = Hand(table)
    with slow_server(table):
        hand.click(button(table, "Roll"))
        hand.click(after=STEADY)
        answered = time.time()
    button(table, "Roll").evaluate(MOVE_TO, hand.point)
    hand.click(after=answered - hand.time + 0.1)
    table.rest()
    assert steps_since(before, network) == 1


def test_a_held_or_twice_pressed_key_answers_once(table, network):
    before = ask_for_dice(network)
    table = table(network)
    hand = Hand(table)
    expect(table.page.get_by_label("Your dice")).to_be_focused()
    for key, target in [
        ("Enter", table.page.get_by_label("Your dice")),
        (" ", button(table, "Roll")),
    ]:
        target.focus()
        hand.key(key)
        for gap, held in [(0.15, False), (0.6, True)]:
            table.catch_up()
            target.focus()
            hand.key(key, after=gap, held=held)
        table.rest()
    assert steps_since(before, network) == 2


def test_undo_acts_once_for_a_pair_and_every_time_for_steady_clicks_or_its_key(table, network):
    for _ in range(9):
        farlane("wait", network, 1)
    table = table(network)
    hand = Hand(table)
    hand.twice(button(table, "Undo"), 0.35)
    assert day(network) == 8
    with slow_server(table):
        hand.click()
        for gap in (0.15, STEADY, STEADY):
            hand.click(after=gap)
    assert day(network) == 5
    for _ in range(3):
        table.page.keyboard.press("u")
    table.rest()
    assert day(network) == 2


def test_steady_clicks_play_every_round_but_take_out_no_other_component(table, network):
    table = table(network)
    hand, fitted = Hand(table), components(network)
    table.follow("Ship")
    folds = [table.unfold(name, table.panel) for name in fitted[2:4]]
    with slow_server(table):
        hand.click(folds[0].get_by_role("button", name="Take out"))
        hand.click(after=STEADY)
        hand.click(folds[1].get_by_role("button", name="Take out"))
    expect(table.page.locator("#toast")).to_contain_text("was not done")
    assert components(network) == fitted[:2] + fitted[3:]

    before = start_a_duel(table, network)
    with slow_server(table):
        hand.click(button(table, "Play the round"))
        hand.click(after=STEADY)
    assert steps_since(before, network) == 2


@either_hand
def test_every_quick_tick_is_saved_and_a_double_click_is_one_tick(table, network, phone):
    table = table(network, phone=phone)
    hand = Hand(table, phone)
    table.follow("Setup")
    ship, crew, world = (table.page.get_by_label(f"The {whose}'s") for whose in HANDS)
    with slow_server(table):
        hand.click(ship)
        hand.click(crew, after=0.15)
    hand.twice(world, 0.15)
    assert by_hand(network) == set(HANDS)
    assert ship.is_checked() and crew.is_checked() and world.is_checked()

    table.follow("Place")
    hidden = table.unfold("What the players see").get_by_label("Hidden, until")
    with slow_server(table):
        hand.click(hidden)
        hand.click(after=STEADY)
    assert not hidden.is_checked()
    assert not document("show", network, "Haven")["hidden"]


def test_a_menu_or_a_number_is_saved_while_something_else_is_being_saved(table, network):
    table = table(network)
    page, hand = table.page, Hand(table)
    page.goto(page.url.split("?")[0] + "rules?section=fight")
    first, second = (page.locator(".setting input:not([type])").nth(n) for n in range(2))
    names = [box.get_attribute("name").removeprefix("f.") for box in (first, second)]
    with slow_server(table):
        first.fill("3")
        first.press("Enter")
        second.press_sequentially("4")
    second.press("Tab")
    expect(page.get_by_role("button", name="Back to")).to_have_count(2)
    assert {rule["name"] for rule in document("rules", network, "list", "--house")} == {*names}

    page.goto(page.url.split("rules?")[0] + "?tab=turn")
    days = table.unfold("Pass time").get_by_label("Days to pass")
    days.fill("2")
    step = table.unfold("Add a step of your own").get_by_label("The step")
    step.fill("Feed the cat")
    with slow_server(table):
        hand.key("Enter")
        days.focus()
        hand.key("Enter", after=0.15)
    assert day(network) == 2

    held = []
    page.route("**/do/*", lambda route: held.append(route), times=1)
    menu = page.get_by_role("combobox", name="Feed the cat").element_handle()
    page.get_by_label("The ship's").click()
    menu.scroll_into_view_if_needed()
    page.wait_for_timeout(500)  # a scroll that ends late would close the menu
    menu.click()
    held[0].fallback()
    page.wait_for_timeout(1500)
    assert menu.evaluate("it => it.isConnected")
    menu.select_option("off")
    page.keyboard.press("Escape")
    table.rest()
    with game_in(network) as game:
        assert (game.habits.checklist[-1].mode, game.habits.by_hand) == ("off", ("ship",))


def test_a_tap_does_not_act_on_what_came_while_the_finger_was_down(table, network):
    ask_for_dice(network)
    table = table(network, phone=True)
    hand = Hand(table, touch=True)
    with table.page.expect_response(lambda response: response.url == table.page.url):
        table.page.route("**/revision", lambda route: route.abort())
        farlane("play", network, "--dice", 6)
        elsewhere = records_in(network)
        hand.down(button(table, "Roll"))
        table.page.evaluate("dispatchEvent(new Event('popstate'))")
    hand.up()
    table.rest()
    assert records_in(network) == elsewhere


def test_a_tick_is_kept_when_an_answer_comes_between_press_and_release(table, network):
    table = table(network)
    hand = Hand(table)
    table.follow("Setup")
    held = []
    table.page.route(table.page.url, lambda route: held.append(route), times=1)
    with table.page.expect_request(table.page.url):
        hand.click(table.page.get_by_label("The ship's"))
    hand.down(table.page.get_by_label("The crew's"))
    with table.page.expect_request_finished(lambda request: request.url == table.page.url):
        held[0].continue_()
    table.page.wait_for_timeout(50)
    hand.up()
    table.rest()
    assert by_hand(network) == {"ship", "crew"}


def test_no_action_is_sent_with_a_revision_that_was_not_seen(table, network):
    table = table(network)
    table.follow("Setup")
    with slow_server(table):
        table.page.get_by_label("The ship's").click()
        table.page.get_by_label("Show the odds").click()
        farlane("wait", network, 1)
        farlane("undo", network)  # after which no page that is out of date is heeded
        elsewhere = records_in(network)
    assert records_in(network) == elsewhere
    assert not table.page.get_by_label("The ship's").is_checked()

    table.page.evaluate(
        "document.addEventListener('refreshed',"
        " () => document.getElementById('undo').click(), {once: true})"
    )
    with table.page.expect_response("**/do/undo") as undo:
        farlane("wait", network, 1)
    assert undo.value.status == 409


def test_text_is_sent_once_and_what_is_typed_meanwhile_stays(table, network):
    table = table(network)
    hand = Hand(table)
    fold = table.unfold("Add a note", table.panel)
    box = fold.get_by_label("Note")
    box.fill("first")
    with slow_server(table):
        hand.click(fold.get_by_role("button", name="Add note"))
        hand.click(after=STEADY)
        box.fill("second")
    assert [note["text"] for note in document("show", network, "Haven")["notes"]] == ["first"]
    expect(box).to_have_value("second")
    box.dblclick(position={"x": 20, "y": 15})
    assert box.evaluate("it => it.selectionEnd - it.selectionStart") == len("second")


def test_a_row_is_added_once_and_a_refused_number_stays_in_its_box(table, network):
    table = table(network)
    table.follow("Rules")
    table.follow("Fight")
    box = table.page.get_by_label("The crew's shot hits on")
    box.fill("four")
    box.press("Enter")
    expect(table.page.get_by_role("alert")).to_be_visible()
    expect(box).to_have_value("four")

    table.follow("Tables")
    table.page.locator(".families a").first.click()
    table.rest()
    rows = table.page.locator(".table-rows .table-row")
    before, hand = rows.count(), Hand(table)
    hand.click(button(table, "Add a row"))
    hand.click(after=0.15)
    assert rows.count() == before + 1


@either_hand
def test_the_charts_tools_act_once_and_its_zoom_every_time(table, sector, phone):
    table = table(sector, phone=phone)
    hand, viewer = Hand(table, phone), table.page.locator("#viewer")
    table.press("Edit chart")
    table.press("Move")
    before = records_in(sector)
    for label in ("0103", "0203"):
        hand.twice(table.hex_on_screen(label), 0.15)
    assert document("show", sector, "Cedar")["hex"] == "0203"
    table.press("Borders")
    hand.twice(table.hex_on_screen("0203"), 0.35)
    expect(table.page.locator("#toast")).not_to_have_text("Nothing changed.", timeout=1)

    table.press("Add")
    hand.twice(table.hex_on_screen("0202"), 0.15)
    hand.twice(button(table, "Add place"), 0.15)
    expect(table.page.locator("dialog[open]")).to_have_count(0)
    assert steps_since(before, sector) == 3

    scale = float(viewer.get_attribute("data-scale"))
    hand.twice(button(table, "Zoom in"), 0.15)
    assert float(viewer.get_attribute("data-scale")) == pytest.approx(scale * 1.4**2)
