"""Where the journal opens."""

from playwright.sync_api import expect

import farlane


def test_the_journal_opens_at_its_newest_entry_or_at_the_one_that_is_named(table, network):
    campaign = farlane.open(network)
    for number in range(1, 31):
        campaign.wait(1, reason=f"Watch {number}.")
    page = table(network).page
    journal = page.url.split("?")[0] + "journal"
    page.goto(journal)
    expect(page.get_by_role("heading", name="Watch 30.")).to_be_in_viewport()
    expect(page.get_by_label("Search the journal")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Undo")).to_be_in_viewport()
    wanted = page.locator(".entry", has_text="Watch 9.").get_attribute("id").removeprefix("entry-")
    page.goto(f"{journal}?entry={wanted}")
    expect(page.get_by_role("heading", name="Watch 9.")).to_be_in_viewport()
    expect(page.get_by_role("heading", name="Watch 30.")).not_to_be_in_viewport()
