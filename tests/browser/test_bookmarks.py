"""Bookmarks, with the key, without it and with an old one."""

from urllib.parse import urljoin, urlsplit

from playwright.sync_api import expect

from support.serving import serving

PAGE = "c/network/?tab=crew#now"


def let_in(page, address):
    expect(page).to_have_url(address)
    expect(page.locator("#viewer svg")).to_be_visible()


def locked_out(page):
    expect(page.get_by_role("heading", name="Open Farlane with its key")).to_be_visible()


def test_a_bookmark_works_after_a_restart_in_another_browser(visit, network, tmp_path):
    with serving(network, state=tmp_path / "state") as (root,):
        bookmark = root + PAGE
    with serving(network, state=tmp_path / "state", port=urlsplit(root).port):
        let_in(visit(bookmark).page, bookmark)


def test_a_bookmark_with_no_key_works_only_in_a_browser_that_was_let_in(visit, network):
    with serving(network) as (root,):
        keyless = urljoin(root, f"/{PAGE}")
        page = visit(keyless).page
        locked_out(page)
        page.goto(root)
        page.goto(keyless)
        let_in(page, root + PAGE)
        page.goto(urljoin(root, "/"))
        let_in(page, f"{root}c/network/")
        # A path that looks like a whole address stays a path.
        host = urlsplit(root).netloc
        page.goto(f"http://{host}//{host}/")
        expect(page).to_have_url(f"{root}/{host}/")
        locked_out(visit(keyless).page)


def test_an_old_key_never_loops_and_gives_way_to_the_new_one(visit, network):
    with serving(network) as (old,):
        page = visit(old).page
        page.goto("about:blank")
    with serving(network, port=urlsplit(old).port) as (new,):
        visits = []
        page.on("request", lambda sent: sent.is_navigation_request() and visits.append(sent.url))
        page.goto(urljoin(old, f"/{PAGE}"))
        expect(page).to_have_url(old + PAGE)
        page.wait_for_load_state("networkidle")
        locked_out(page)
        assert len(visits) == 2
        page.goto(new)
        page.goto(old + PAGE)
        let_in(page, new + PAGE)
