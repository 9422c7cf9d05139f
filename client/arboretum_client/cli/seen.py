"""Telling the server what was printed, so that no other device shows it as new."""

from collections.abc import Iterable
from contextlib import suppress

from arboretum.v1.chat_service_pb2 import ChatMessage
from arboretum.v1.game_pb2 import STATUS_ENDED, GameView
from arboretum_client import sdk


def mark_read(client: sdk.Client, game_id: str, messages: Iterable[ChatMessage]) -> None:
    if last := max((each.number for each in messages if each.unread), default=0):
        _mark(client, game_id, last, result=False)


def mark_result_seen(client: sdk.Client, game: GameView) -> None:
    if game.status == STATUS_ENDED:
        _mark(client, game.id, 0, result=True)


def _mark(client: sdk.Client, game_id: str, message: int, *, result: bool) -> None:
    # Reading mustn't fail over this, as it would with a token that may only read.
    with suppress(sdk.ArboretumError):
        client.chat.mark_seen(game_id, message=message, result=result)
