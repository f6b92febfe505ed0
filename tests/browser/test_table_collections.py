import shutil
from pathlib import Path

from playwright.sync_api import expect

import farlane

BOOK = Path(__file__).parents[1] / "fixtures" / "datasworn.json"


def test_a_folder_is_previewed_ticked_brought_in_and_removed(table, tmp_path):
    folder = tmp_path / "Sea"
    folder.mkdir()
    shutil.copy(BOOK, folder)
    (folder / "weather.txt").write_text("1-3 Rain\n4-6 Sun")
    (folder / "scan.pdf").write_text("%PDF-1.4")
    campaign = farlane.new(tmp_path / "a.farlane", size="3x3", seed=1)
    app = table(campaign.path)
    app.page.goto(app.page.url.partition("?")[0] + "rules?part=tables")
    form = app.unfold("Bring a table of your own")
    form.get_by_label("Or a whole folder").set_input_files(folder)
    app.press("Preview")
    expect(form.locator(".refused")).to_contain_text("Sea/scan.pdf")
    form.get_by_label("Wreck: Kind").uncheck()
    app.press("Bring in 5 tables")
    book = app.unfold("Driftwood Oracles (4 tables)")
    expect(book).to_contain_text("by The Farlane project")
    app.press("Remove these tables: Driftwood Oracles")
    assert [rule.name for rule in campaign.rules.list(house=True)] == ["own.sea.weather"]
