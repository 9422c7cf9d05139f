"""The first load, and the chunks that are fetched on demand."""

import re

import httpx
import pytest

from tests.support.proxy import Proxy

CHUNK = re.compile("/chunk-")


class CountingProxy(Proxy):
    """Sees what the service worker fetches too, and counts the headers."""

    def __init__(self, target):
        self.replies = []
        super().__init__(target)

    def _pump(self, source, sink, replies):
        super()._pump(_Counted(source, self.replies) if replies else source, sink, replies)


class _Counted:
    def __init__(self, connection, sizes):
        self._connection, self._sizes = connection, sizes

    def recv(self, most):
        data = self._connection.recv(most)
        self._sizes.append(len(data))
        return data


@pytest.mark.parametrize(("locale", "catalogues"), [("en-GB", 0), ("cs-CZ", 1)])
def test_a_first_visit_fetches_at_most_150_kilobytes_up_to_its_first_turn(
    visit, service, locale, catalogues
):
    with CountingProxy(httpx.URL(service.url).port) as proxy:
        visitor, fetched = visit(url=f"http://{proxy.address}", locale=locale), []
        visitor.page.on("request", lambda request: fetched.append(request.url))
        visitor.open().page.wait_for_function("() => navigator.serviceWorker.controller")
        visitor.press(visitor.page.locator("form .primary"))
        assert visitor.has_turn()
        print(f"{locale}: {sum(proxy.replies)} bytes")
        assert 50_000 < sum(proxy.replies) <= 150_000
    assert [url[-5:] for url in fetched if CHUNK.search(url)] == [".json"] * catalogues


def test_a_chunk_is_cached_for_good_under_the_same_policy(visit, service):
    visitor = visit().open()
    with visitor.page.expect_response(CHUNK) as fetched:
        visitor.press("Score a real table")
    visitor.sees("Played with real cards?")
    headers, of_the_page = fetched.value.headers, httpx.get(service.url).headers
    assert "immutable" in headers["cache-control"]
    assert headers["content-security-policy"] == of_the_page["content-security-policy"]


@pytest.mark.parametrize("cause", ["upgrade", "offline"])
def test_a_screen_whose_chunk_did_not_come_opens_by_itself(visit, cause):
    visitor = visit().open()
    visitor.sees("Grow the finest")
    if cause == "upgrade":
        visitor.page.context.route(CHUNK, lambda route: route.fulfill(status=404), times=1)
    visitor.page.context.set_offline(cause == "offline")
    with visitor.page.expect_event("load"):
        visitor.press("Score a real table")
        if cause == "offline":
            visitor.sees("This screen couldn't be fetched.")
            visitor.page.context.set_offline(False)
    visitor.sees("Played with real cards?")


def test_a_chunk_that_stays_away_reloads_the_page_only_once(visit):
    visitor, loads = visit(), []
    visitor.page.context.route(CHUNK, lambda route: route.fulfill(status=404))
    visitor.open().sees("Grow the finest")
    visitor.page.on("load", loads.append)
    with visitor.page.expect_event("load"):
        visitor.press("Score a real table")
    visitor.sees("This screen couldn't be fetched.")
    visitor.check_access()
    assert len(loads) == 1
    visitor.page.context.unroute(CHUNK)
    visitor.press("Try again")
    visitor.sees("Played with real cards?")
