import os
import time

from playwright.sync_api import expect

from support.commands import farlane


def test_the_story_so_far_opens_the_next_evening_once(table, network):
    farlane("wait", network, 3)
    os.utime(network, (time.time() - 86400,) * 2)
    page = table(network).page
    recap = page.locator("#recap")
    expect(recap).to_contain_text("It is day 3.")
    recap.get_by_role("button", name="Carry on").click()
    with page.expect_response(lambda response: "recap?away=" in response.url) as asked:
        page.reload()
    assert asked.value.status == 204
    expect(recap).to_be_hidden()
    page.get_by_role("button", name="The story so far").click()
    expect(recap).to_be_visible()
