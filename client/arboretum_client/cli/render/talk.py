"""A game's chat, and the viewer's notes."""

from collections.abc import Sequence

from arboretum.v1.chat_service_pb2 import ChatMessage
from arboretum_client.cli.output import Heading
from arboretum_client.cli.render import words

_LATEST = 5


def message(said: ChatMessage) -> str:
    return f"[{words.moment(said.time)}] {said.author.name}: {said.text}"


def beside_the_table(chat: Sequence[ChatMessage], notes: str) -> list[str]:
    parts = {"Chat": list(map(message, chat[-_LATEST:])), "Your notes": notes.splitlines()}
    lines: list[str] = []
    for title, part in parts.items():
        lines += ["", Heading(title), *(f"  {line}" for line in part)] if part else []
    return lines
