"""A browser's login, and the page's files."""

import pytest

from arboretum_server.api.http.settings import WebSettings
from tests.support.connect import Json
from tests.support.service import running_service

OURS = "https://games.test"


@pytest.mark.parametrize(
    ("url", "host", "origin", "cookie", "counts"),
    [
        ("", "lan.test:8050", "http://lan.test:8050", "arboretum-8050", True),
        ("", "lan.test:8050", "http://lan.test:3000", "arboretum-3000", False),
        ("", "lan.test:8050", "http://lan.test:3000", "arboretum-8050", False),
        ("", "lan.test:8050", "null", "arboretum-8050", False),
        ("", "lan.test:8050", "", "arboretum-8050", False),
        (OURS, "games.test", OURS, "__Host-arboretum", True),
        (OURS, "127.0.0.1:8050", OURS, "__Host-arboretum", True),
        (OURS, "games.test", OURS, "arboretum", False),
        (OURS, "games.test", "http://games.test", "arboretum", False),
        (OURS, "games.test", "https://blog.games.test", "__Host-arboretum", False),
        (OURS, "games.test", f"{OURS}:8443", "__Host-arboretum-8443", False),
    ],
)
def test_the_cookie_counts_only_from_our_exact_origin(redis_url, url, host, origin, cookie, counts):
    web = WebSettings(port=0, url=url, origins=("*",))
    with running_service(redis_url, web=web) as service, Json(service.url) as http:
        service.player("ana")
        headers = {"host": host, "origin": origin, "cookie": f"{cookie}={service.tokens['ana']}"}
        answer = http.call("GetAccount", **headers)
        assert answer.status_code == (200 if counts else 401)
        assert "access-control-allow-credentials" not in answer.headers
        assert (http.post("/session", headers=headers).status_code == 200) == counts


@pytest.fixture
def http(redis_url):
    with (
        running_service(redis_url, web=WebSettings(port=0, url=OURS)) as service,
        Json(service.url) as client,
    ):
        yield client


def test_only_our_page_sets_the_cookie_and_over_https_it_is_secure(http):
    bearer = {"authorization": f"Bearer {'t' * 30}"}
    forged = http.post("/session", headers=bearer | {"origin": "https://site.test"})
    assert (forged.status_code, "set-cookie" in forged.headers) == (403, False)
    kept = http.post("/session", headers=bearer | {"origin": OURS}).headers["set-cookie"]
    assert set(kept.split("; ")) == {
        f"__Host-arboretum={'t' * 30}",
        *("HttpOnly", "Max-Age=34560000", "Path=/", "SameSite=strict", "Secure"),
    }
    assert "Max-Age=0" in http.delete("/session", headers={"origin": OURS}).headers["set-cookie"]


@pytest.mark.parametrize("path", ["/", "/join", "/game/abc/chat", "/app.js", "/worker.js"])
def test_the_page_comes_under_a_strict_policy_and_is_checked_for_a_newer_one(http, path):
    first = http.get(path)
    policy = first.headers["content-security-policy"]
    assert (first.status_code, first.headers["cache-control"]) == (200, "no-cache")
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in policy
    assert first.headers["content-encoding"] == "gzip"
    assert http.get(path, headers={"if-none-match": first.headers["etag"]}).status_code == 304


def test_an_unknown_address_gets_the_page_in_a_browser_and_json_elsewhere(http):
    answers = [http.get("/../page.py", headers={"accept": a}) for a in ("text/html", "*/*")]
    assert [(each.status_code, each.text[0]) for each in answers] == [(404, "<"), (404, "{")]
