"""The guards, on real loopback sockets."""

import http.client
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx2 as httpx
import ifaddr
import pytest

from farlane.web.player_server import local_addresses
from support import campaigns
from support.commands import document
from support.serving import serving

WAIT = {"revision": 1, "days": 1}


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    file = campaigns.network(tmp_path_factory.mktemp("guarded"))
    with serving(file, "--share", "--share-host", "127.0.0.1") as (referee, players):
        yield SimpleNamespace(file=file, root=referee, base=f"{referee}c/network/", players=players)
    assert document("status", file)["day"] == 0


@pytest.mark.parametrize(
    "host", ["evil.example", "127.0.0.1.evil.example", "evil.example@127.0.0.1", ""]
)
def test_a_foreign_host_is_refused_by_both_apps(app, host):
    for address in (app.base, app.players, f"{app.root}static/base.css"):
        assert httpx.get(address, headers={"Host": host}).status_code == 400


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Origin": "http://evil.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_cross_site_write_is_refused(app, headers):
    assert httpx.post(f"{app.base}do/wait", data=WAIT, headers=headers).status_code == 403


def test_an_oversized_body_is_refused_before_it_is_sent(app):
    connection = http.client.HTTPConnection(urlsplit(app.root).netloc, timeout=10)
    path = urlsplit(app.base).path
    connection.request("POST", f"{path}do/write", headers={"Content-Length": str(10**9)})
    assert connection.getresponse().status == 413
    connection.close()


def test_a_body_of_no_stated_length_is_cut_off_at_the_cap(app):
    def body():
        yield b'--b\r\nContent-Disposition: form-data; name="picture"; filename="a.png"\r\n\r\n'
        yield from (bytes(2**20) for _ in range(62))

    headers = {"Content-Type": "multipart/form-data; boundary=b"}
    assert (
        httpx.post(f"{app.base}do/write", content=body(), headers=headers, timeout=60).status_code
        == 413
    )


def test_every_page_has_the_strict_headers(app):
    for address in (app.base, app.players, f"{app.root}nothing"):
        headers = httpx.get(address).headers
        assert headers["Referrer-Policy"] == "same-origin"
        assert "default-src 'none'" in headers["Content-Security-Policy"]
        assert "unsafe" not in headers["Content-Security-Policy"]


def test_the_players_app_has_nothing_without_its_token_and_no_referees_page(app):
    origin = f"http://{urlsplit(app.players).netloc}/"
    assert "Haven" in httpx.get(app.players).text
    for address in ("", "wrong/", "wrong/revision", "é/", "c/network/", "c/network/copy"):
        assert httpx.get(origin + address, follow_redirects=True).status_code == 404
    for address in ("copy", "rules", "journal", "pack", "backups", "advice", "picture/0"):
        assert httpx.get(app.players + address).status_code == 404
    assert httpx.post(f"{app.players}do/wait", data=WAIT).status_code == 405


def test_sharing_is_off_until_started_and_an_old_link_dies(network):
    with serving(network) as (root,):
        share = f"{root}c/network/share"

        def switch(wish):
            httpx.post(
                f"{share}/switch", data={"wish": wish, "host": "127.0.0.1"}, timeout=30
            ).raise_for_status()
            return httpx.get(share).text.partition('id="players-link" href="')[2].partition('"')[0]

        assert "players-link" not in httpx.get(share).text
        first, second = switch("start"), switch("change")
        assert (httpx.get(first).status_code, httpx.get(second).status_code) == (404, 200)
        assert switch("stop") == ""
        with pytest.raises(httpx.ConnectError):
            httpx.get(second)


def test_sharing_offers_private_addresses_only_with_a_home_network_first(monkeypatch):
    named = ["127.0.0.1", "172.17.0.1", "8.8.8.8", "169.254.1.1", "192.168.1.7", ("fe80::1", 0, 0)]
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in named])]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert local_addresses() == ["192.168.1.7", "172.17.0.1"]
