"""axe finds nothing serious on any page. Add each new page to a list here."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT

import farlane
from support.campaigns import refereed_freely
from support.serving import serving

TABS = ("place", "story", "people", "factions", "trade", "freight", "ledger", "savings")
TABS += ("ship", "crew", "turn", "chart")
RULES = ("numbers", "tables", "triggers", "catalogues", "pack", "standard")
EDITORS = ("tables&table=transit.mishap", "catalogues&add=component")
# Each is added to the campaign's address, or to the players'.
ADDRESSES = {
    "play": [f"?tab={tab}" for tab in TABS],
    "rules": [f"rules?part={part}" for part in RULES + EDITORS],
    "journal": ["journal", "chapters", "set-aside", "tonight"],
    "others": ["../../", "../../new", "odds", "share", "backups", "help"],
    "manual": ["../../quit", "../../manual/rules/dice.md", "../../manual/?q=real+dice"],
    "players": ["", "?tab=notebook", "?tab=crew", "tv"],
}

# Folds are opened, so that the forms in them are looked at. axe is slow, so of the things on a
# page that are built alike (rows, options, the chart's hexes) only the first is left for it.
_FINDINGS = """async (within) => {
  const thin = (parent) => {
    const shapes = new Set();
    for (const child of [...parent.children]) {
      const attributes = child.getAttributeNames().filter((name) => !/^(data-|open)/.test(name));
      const worded = Boolean(child.textContent.trim());
      const shape = [child.tagName, child.getAttribute("class"), attributes, worded, thin(child)];
      if (shapes.has(`${shape}`) && !child.id) child.remove();
      shapes.add(`${shape}`);
    }
    return `(${[...shapes]})`;
  };
  thin(document.querySelector(within === "html" ? "body" : within));
  for (const fold of document.querySelectorAll(`${within} details`)) fold.open = true;
  const { violations } = await axe.run(within, { resultTypes: ["violations"], preload: false });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)} (${nodes.length})`);
}"""
_NOT_LOADED = "performance.getEntries().filter(e => e.responseStatus >= 400).map(e => e.name)"
_CHANGE_TAB = """(address) => {
  history.pushState(null, "", address);
  dispatchEvent(new Event("popstate"));
}"""


def findings_on(table, within="html"):
    table.catch_up()
    assert table.page.evaluate(_NOT_LOADED) == []  # or it would pass for being an error's page
    if not table.page.evaluate("'axe' in window"):
        table.page.evaluate(AXE_SCRIPT)
    return table.page.evaluate(_FINDINGS, within)


def findings(visit, base, addresses):
    table = visit(base + addresses[0])
    found = {addresses[0]: findings_on(table)}
    for address in addresses[1:]:
        # A tab changes one part of its page, and the rest has been looked at.
        if address.startswith(("?tab=", "rules?")):
            table.page.evaluate(_CHANGE_TAB, base + address)
            found[address] = findings_on(table, "#panel" if "?tab=" in address else "main")
        else:
            table.page.goto(base + address)
            found[address] = findings_on(table)
    return {address: faults for address, faults in found.items() if faults}


@pytest.fixture(scope="module")
def campaign(tmp_path_factory):
    made = farlane.new(tmp_path_factory.mktemp("home") / "reach.farlane", seed="axe", size="6x6")
    made.turn(auto=True)
    made.write("Undone, and so set aside.")
    made.undo()
    made.write("We left in a hurry.")
    refereed_freely(made.path)
    farlane.backups(made.path, make=True)
    return made


@pytest.fixture(scope="module")
def base(campaign):
    with serving(home=campaign.path.parent) as (root,):
        yield f"{root}c/reach/"


@pytest.mark.parametrize("pages", [name for name in ADDRESSES if name != "players"])
def test_the_referees_pages_have_no_serious_finding(visit, base, pages):
    assert findings(visit, base, ADDRESSES[pages]) == {}


def test_the_players_pages_have_no_serious_finding(visit, campaign):
    with serving(campaign.path, "--share", "--share-host", "127.0.0.1") as (_, players):
        assert findings(visit, players, ADDRESSES["players"]) == {}


def test_a_seats_pages_have_no_serious_finding(visit, shared):
    shared.ada.do("notebook", text="Mind the gap")
    shared.campaign.haggle()
    assert findings(visit, shared.ada.link, ["?tab=sheet", "?tab=notebook"]) == {}


def test_the_play_report_has_no_serious_finding(visit, campaign, tmp_path):
    report = campaign.export(tmp_path / "report.html", format="report").out
    assert findings_on(visit(report.as_uri())) == []


def test_faint_text_and_a_box_with_no_label_would_be_found(visit, base):
    table = visit(base + "backups")
    boxes = "<label>A<input></label><label><input></label><p class=hint>Faint</p>"
    table.page.locator("main").evaluate("(it, boxes) => (it.innerHTML = boxes)", boxes)
    table.page.locator(".hint").evaluate("(it) => (it.style.opacity = 0.3)")
    assert [found.split(":")[0] for found in findings_on(table)] == ["color-contrast", "label"]
