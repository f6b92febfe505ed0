"""The program that ``run.py bundle`` builds, on a computer with no Python on its path."""

import os

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from support.desktop import Desktop


@pytest.mark.skipif("FARLANE_BUNDLE" not in os.environ, reason="FARLANE_BUNDLE names no program")
def test_a_double_click_opens_an_app_that_plays_prints_shares_and_quits(visit, tmp_path):
    with Desktop(tmp_path, os.environ["FARLANE_BUNDLE"]) as desktop:
        program = desktop.double_click()
        table = visit(desktop.next_address())
        page = table.page
        table.press("Turn by turn", exact=False)
        table.press("Play turn 1")
        expect(table.vital("Turn")).to_have_text("1")

        table.follow("Odds")
        expect(page.locator(".lab .preview")).to_contain_text("%")
        page.goto(f"{page.url.partition('?')[0]}?study=fight")
        expect(page.locator(".lab .preview")).to_contain_text("Won")

        table.follow("Share")
        for button in ("Handout", "Map as PDF"):
            with page.expect_download(timeout=120_000) as download:
                page.get_by_role("button", name=button, exact=True).click()
            assert "Lantern Reach" in PdfReader(download.value.path()).pages[0].extract_text()
        page.get_by_role("combobox", name="With").select_option("127.0.0.1")
        table.press("Share")
        player = visit(page.locator("#players-link").inner_text(), phone=True)
        expect(player.vital("Turn")).to_have_text("1")

        assert desktop.double_click().wait(60) == 0
        again = visit(desktop.next_address())
        assert page.url.startswith(again.page.url)
        again.follow("Quit")
        expect(again.page.locator("main")).to_contain_text("players’ pages will stop too")
        again.press("Quit")
        expect(again.page.get_by_role("heading")).to_have_text("Farlane has stopped")
        assert program.wait(60) == 0
