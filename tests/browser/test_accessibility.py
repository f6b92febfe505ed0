"""axe finds nothing serious on any page. Add each new page to a list here."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT

import farlane
from support.serving import serving

TABS = ["place", "story", "people", "factions", "trade", "ledger", "ship", "crew", "turn", "chart"]
RULES = [
    "numbers",
    "tables",
    "tables&table=transit.mishap",
    "triggers",
    "catalogues",
    "pack",
    "standard",
]
# Each is added to the campaign's address.
ADDRESSES = {
    "play": [f"?tab={tab}" for tab in TABS],
    "rules": [f"rules?part={part}" for part in (*RULES, "catalogues&add=component")],
    "others": [
        "../../",
        "../../new",
        "journal",
        "chapters",
        "set-aside",
        "odds",
        "share",
        "backups",
    ],
}
PLAYERS_ADDRESSES = [""]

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
  thin(document.body);
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  const { violations } = await axe.run(within, { resultTypes: ["violations"], preload: false });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)} (${nodes.length})`);
}"""


def findings(table, base, addresses):
    found = {}
    for number, address in enumerate(addresses):
        table.page.goto(base + address)
        table.catch_up()
        table.page.evaluate(AXE_SCRIPT)
        # The tabs of the play screen differ only in their panel.
        within = "#panel" if number and address.startswith("?tab=") else "html"
        if faults := table.page.evaluate(_FINDINGS, within):
            found[address] = faults
    return found


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """The addresses of a campaign that has been played a little: the referee's and the players'."""
    home = tmp_path_factory.mktemp("home")
    campaign = farlane.new(home / "reach.farlane", seed="axe", size="6x6")
    campaign.turn(auto=True)
    campaign.write("We left in a hurry.")
    farlane.backups(campaign.path, make=True)
    with serving(home=home) as (root,), serving(campaign.path, "--share") as (_, players):
        yield f"{root}c/reach/", players


@pytest.mark.parametrize("pages", [*ADDRESSES, "players"])
def test_no_page_has_a_serious_finding(visit, served, pages):
    base = served[pages == "players"]
    assert findings(visit("about:blank"), base, ADDRESSES.get(pages, PLAYERS_ADDRESSES)) == {}


def test_a_box_with_no_label_would_be_found(visit):
    page = "<html lang=en><title>A</title><label>B<input></label><label><input></label>"
    assert "label" in str(findings(visit("about:blank"), "data:text/html,", [page]))
