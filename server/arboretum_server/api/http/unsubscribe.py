"""One-click unsubscribing (RFC 8058). Only a POST acts, since mail scanners open every link."""

from collections.abc import Awaitable, Callable

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from arboretum.text.language import ENGLISH, Phrase, phrase, speaking
from arboretum_server import languages
from arboretum_server.store.errors import StoreUnavailable
from arboretum_server.store.redis.replicas import Waits, waiting_for_replicas

Unsubscribe = Callable[[str], Awaitable[bool]]
"""Takes a token, and says whether it was genuine."""


def unsubscribe_route(unsubscribe: Unsubscribe) -> Route:
    async def post(request: Request) -> Response:
        def answer(said: Phrase, status: int) -> Response:
            language = languages.accepted(request.headers.get("accept-language", "")) or ENGLISH
            with speaking(language):
                return PlainTextResponse(f"{said}\n", status, {"Content-Language": language.code})

        try:
            with waiting_for_replicas(Waits.EVERYTHING):
                genuine = await unsubscribe(request.path_params["token"])
            if genuine:
                return answer(phrase("You are unsubscribed."), 200)
        except StoreUnavailable:
            return answer(phrase("That didn't work just now. Please try again."), 503)
        return answer(phrase("This link doesn't work. Use the one in a newer letter."), 404)

    return Route("/unsubscribe/{token}", post, methods=["POST"])
