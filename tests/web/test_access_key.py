"""The key that keeps other accounts out of the referee's app."""

import io
import os
import re
import webbrowser
import zipfile
from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser
from pathlib import Path
from queue import Queue
from threading import Barrier
from types import SimpleNamespace
from urllib.parse import parse_qsl, urljoin, urlsplit

import httpx2 as httpx
import pytest
from platformdirs.macos import MacOS

from farlane import private_files, web
from farlane.web import access_key, jobs, server
from farlane.web.access_key import key_path, lasting_key
from support.commands import document, farlane
from support.pages import KEY, ROOT, Pages, client_of
from support.serving import serving

HTML = {"Accept": "text/html"}
GIF = b"GIF89a\x01\x00\x01\x00\x00\x00\x00,\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x02D\x01\x00;"
posix = pytest.mark.skipif(os.name != "posix", reason="file modes are POSIX's")


@posix
def test_the_key_lasts_in_a_file_that_only_its_owner_can_read(tmp_path):
    path = tmp_path / "state" / "key"
    key = lasting_key(path)
    assert lasting_key(path) == key != lasting_key(tmp_path / "another")
    assert (path.stat().st_mode & 0o777, path.parent.stat().st_mode & 0o777) == (0o600, 0o700)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:9]),
        lambda path: path.write_bytes(b"\xff/" * 16),
        pytest.param(lambda path: path.chmod(0o640), marks=posix),
        pytest.param(lambda path: path.chmod(0o602), marks=posix),
    ],
)
def test_a_spoilt_key_is_replaced_once_even_by_copies_that_start_together(tmp_path, spoil):
    path, together = tmp_path / "state" / "key", Barrier(8)

    def start(_):
        together.wait()
        return lasting_key(path)

    with ThreadPoolExecutor(8) as pool:
        (old,) = set(pool.map(start, range(8)))
        spoil(path)
        (new,) = set(pool.map(start, range(8)))
    assert old != new == lasting_key(path)


def test_the_key_is_not_among_the_campaigns_where_one_folder_serves_for_both(monkeypatch):
    monkeypatch.delenv("FARLANE_STATE")
    monkeypatch.setattr(
        private_files, "user_state_path", lambda *a, **k: MacOS(*a, **k).user_state_path
    )
    assert MacOS("Farlane", appauthor=False).user_data_path not in key_path().parents


@pytest.mark.parametrize("method", ["GET", "HEAD", "POST", "PUT", "DELETE", "OPTIONS"])
def test_without_the_key_every_address_gives_the_same_403(network, method):
    client, answers = Pages(network).client, set()
    starts = ("", "/", f"/{'f' * 32}", f"/{KEY[:-1]}", f"/{KEY}0", f"/{KEY.upper()}", "/é", "/%ff")
    ends = ("/", "/new", "/c/network/", "/c/network/copy", "/c/network/delete", "/c/nothing/")
    for address in (f"http://127.0.0.1{start}{end}" for start in starts for end in ends):
        response = client.request(method, address, headers=HTML)
        assert response.status_code == 403, address
        answers.add(response.text)
    (answer,) = answers
    assert method == "HEAD" or "Start Farlane, and it opens the right page" in answer
    assert not any(secret in answer for secret in (KEY, "network", str(network.parent)))
    assert network.exists()


def test_only_static_files_need_no_key(network):
    client = Pages(network).client
    assert client.get("/static/key.js").is_success
    assert client.post("/static/key.js").status_code == 403
    for address in ("/static/nothing", "/static/%2e%2e/c/network/", "/static/%2e%2e/app.py"):
        response = client.get(address, headers=HTML)
        assert response.status_code == 404
        assert KEY not in response.text


def test_the_single_use_key_leads_in_once_and_not_after_a_while(network, monkeypatch):
    pages = Pages(network)
    once = f"/{pages.keys.single_use(pages.base)}/"
    assert pages.client.post(f"{once}c/network/delete").status_code == 403
    assert pages.client.get(once).url.path == pages.base
    assert pages.client.get(once).status_code == 403
    assert pages.client.get("/").status_code == 403
    monkeypatch.setattr(access_key, "SINGLE_USE_SECONDS", -1)
    assert pages.client.get(f"/{pages.keys.single_use(pages.base)}/").status_code == 403


class Addresses(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.links, self.forms = [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if name in ("href", "src", "data-load"):
                self.links.append(value)
            elif name in ("action", "formaction"):
                self.forms.append(value)


def sort_of(address):
    """Pages that differ only in which place or table they show have the same links."""
    parts = urlsplit(address)
    return parts.path, *(pair for pair in parse_qsl(parts.query) if pair[0] in ("tab", "part"))


def test_no_link_form_or_picture_drops_the_key(sector, network):
    pages = Pages(sector)
    assert Pages(network).do("backdrop", {"picture": ("a.gif", GIF)}).is_success
    assert pages.do("wait", days=1).is_success
    for name in ("Deleted", "Damaged", "Gone"):
        pages.post("/create", way="blank", kind="aether", name=name).raise_for_status()
    pages.post("/c/Deleted/delete").raise_for_status()
    pages.post("/c/Gone/back-up").raise_for_status()
    sector.with_stem("Gone").rename(sector.with_stem("Renamed"))
    sector.with_stem("Damaged").write_bytes(b"")
    pages.post("/create", way="aether", **{"size-aether": "6x6"}).raise_for_status()

    waiting, seen = [f"http://127.0.0.1{ROOT}{start}" for start in ("", "nothing")], set()
    while waiting:
        if sort_of(address := waiting.pop()) in seen:
            continue
        seen.add(sort_of(address))
        response = pages.client.get(address, headers=HTML)
        assert response.is_success or re.search("nothing|Damaged", address), address
        if "html" in response.headers["content-type"]:
            found = Addresses(response.text)
            found.links = [link for link in found.links if not link.startswith("https://")]
            for link in found.links + found.forms:
                whole = urljoin(address, link).removeprefix("http://127.0.0.1")
                assert whole.startswith((ROOT, "/static/")), (address, link)
            waiting += [urljoin(address, link) for link in found.links]
    reached = " ".join(path for path, *_ in seen)
    for part in ("/new", "/Gone/backups", "/as-players/", "/picture/", "/copy", "/pack", "/odds"):
        assert part in reached


def test_no_template_or_script_starts_an_address_at_the_top():
    """This covers what the crawl cannot reach, such as the forms of a fight."""
    folder = Path(web.__file__).parent
    for file in folder.glob("templates/**/*.html"):
        assert not re.search(
            r"""(href|src|action|data-load)=["']/(?!static/)""", file.read_text("utf-8")
        ), file
    for file in folder.glob("static/*.js"):
        assert file.name == "key.js" or not re.search(
            r"""["'`]/[\w$]""", file.read_text("utf-8")
        ), file


def test_redirects_jobs_and_downloads_keep_the_key(network, monkeypatch):
    monkeypatch.setattr(jobs, "_QUICK_SECONDS", 0)
    pages = Pages(network)
    pages.post("back-up")
    copy = next(network.with_suffix(".backups").iterdir())
    addresses = [
        pages.client.get(f"/{KEY}").url.path,
        pages.client.get(pages.base.rstrip("/")).url.path,
        Pages(network, alone=True).get("/").url.path,
        pages.post("/create", way="blank", kind="jump").json()["go"],
        pages.post("/open", files={"file": ("a.farlane", network.read_bytes())}).json()["go"],
        pages.post("restore", copy=copy.stem).json()["go"],
        pages.post("export", format="json").json()["download"],
    ]
    for address in addresses:
        assert address.startswith(ROOT)
        assert pages.client.get(address).is_success


def test_a_whole_campaign_may_still_be_larger_than_any_other_request(network):
    client, large = Pages(network).client, {"Content-Length": str(10**9)}
    assert client.post(f"{ROOT}open", headers=large).status_code == 422
    assert client.post(f"{ROOT}create", headers=large).status_code == 413


@pytest.mark.parametrize("format", ["json", "report", "svg", "markdown"])
def test_no_export_has_the_key(network, format):
    pages = Pages(network)
    pages.do("backdrop", {"picture": ("a.gif", GIF)})
    address = pages.post("export", format=format, audience="referee").json()["download"]
    data = pages.client.get(address).content
    if zipfile.is_zipfile(io.BytesIO(data)):
        with zipfile.ZipFile(io.BytesIO(data)) as files:
            data = b"".join(map(files.read, files.namelist()))
    assert KEY.encode() not in data + network.read_bytes()


def test_the_printed_address_lasts_and_the_players_never_see_its_key(network, tmp_path):
    state = tmp_path / "state"
    with serving(network, "--share", "--share-host", "127.0.0.1", state=state) as (root, players):
        key = lasting_key(state / "key")
        assert urlsplit(root).path == f"/{key}/"
        assert httpx.get(f"{root}c/network/").headers["Referrer-Policy"] == "same-origin"
        for address in (players, f"{players}window", f"{players}nothing", urljoin(players, "/")):
            response = httpx.get(address, headers=HTML)
            assert key not in f"{address} {response.headers} {response.text}"
            assert "key.js" not in response.text
        token = urlsplit(players).path
        assert httpx.get(urljoin(root, f"{token}c/network/")).status_code == 403
    with serving(network, state=state) as (again,):
        assert urlsplit(again).path == f"/{key}/"


@pytest.fixture
def started(monkeypatch):
    """Runs ``farlane serve`` up to the point of serving, with a stand-in for the browser."""
    opened, apps = Queue(), []
    monkeypatch.setattr(webbrowser, "open", opened.put)
    monkeypatch.setattr(
        server, "server_for", lambda app: SimpleNamespace(run=lambda sockets: apps.append(app))
    )

    def start(*words):
        lines = farlane("serve", *words, "--port", 0).splitlines()
        printed = re.fullmatch(r"Farlane is at (http://\S+/)", lines[0])[1]
        return SimpleNamespace(
            lines=lines, printed=printed, opened=opened.get(timeout=10), client=client_of(apps[-1])
        )

    return start


def test_a_first_run_opens_a_ready_campaign_with_no_lasting_key_on_a_command_line(
    started, tmp_path, monkeypatch
):
    for name in ("FARLANE_HOME", "FARLANE_STATE"):
        monkeypatch.setenv(name, str(tmp_path))
    run = started()
    assert lasting_key(key_path()) not in run.opened
    assert run.client.get(run.opened).url == f"{run.printed}c/The%20Lantern%20Reach/"
    assert run.client.get(run.opened).status_code == 403


def test_a_key_that_cannot_be_kept_serves_for_one_run_and_says_so(started, network, monkeypatch):
    monkeypatch.setenv("FARLANE_STATE", str(network / "not a folder"))
    first, second = started(network), started(network)
    assert "for this run only" in first.lines[-1]
    assert first.client.get(first.printed).is_success
    assert second.client.get(first.printed).status_code == 403
    assert document("check", network)["ok"]
