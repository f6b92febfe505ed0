from playwright.sync_api import expect

from support.commands import farlane


def test_the_oracle_answers_while_another_question_waits(table, sector):
    farlane("turn", sector)
    seat = table(sector)
    page = seat.page
    seat.unfold("Ask the oracle")
    page.get_by_label("Question", exact=True).fill("Is the warehouse guarded?")
    page.get_by_label("Odds of a yes").select_option("likely")
    page.get_by_role("button", name="Yes or no?").click()
    expect(page.locator(".entry").last).to_contain_text("The oracle (likely)")
    expect(page.locator(".question")).to_be_visible()
    seat.rest()
    seat.unfold("Ask the oracle")
    seat.press("Give me two words")
    expect(page.locator(".entry").last).to_contain_text("Prompt: the subject")
