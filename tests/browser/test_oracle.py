from playwright.sync_api import expect

from support.commands import farlane


def test_the_oracle_answers_while_another_question_waits(table, sector):
    farlane("turn", sector)
    page = table(sector).page
    page.get_by_text("Ask the oracle").click()
    page.get_by_label("Question", exact=True).fill("Is the warehouse guarded?")
    page.get_by_label("Odds of a yes").select_option("likely")
    page.get_by_role("button", name="Yes or no?").click()
    expect(page.locator(".entry").last).to_contain_text("The oracle (likely)")
    expect(page.locator(".question")).to_be_visible()
    page.get_by_text("Ask the oracle").click()
    page.get_by_role("button", name="Give me two words").click()
    expect(page.locator(".entry").last).to_contain_text("Prompt: the subject")
