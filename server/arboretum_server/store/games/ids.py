"""Games' ids. They are derived, not drawn, so that a repeated request arrives at the same one."""

import re

from arboretum.text.language import phrase
from arboretum_server.notation.text import quoted
from arboretum_server.rules.setup import Person
from arboretum_server.store.errors import NoSuchGame
from arboretum_server.store.ids import ALPHABET, spell
from arboretum_server.store.store import Store

_GAME_ID_LENGTH = 12
_GAME_ID = re.compile(f"[{ALPHABET}]{{{_GAME_ID_LENGTH}}}")


def new_game_id(store: Store, call: str, creator: Person, request_id: str) -> str:
    return spell(store.derive("game", call, creator.account, request_id)[:_GAME_ID_LENGTH])


def new_rematch_id(store: Store, game_id: str, attempt: int) -> str:
    return spell(store.derive("rematch", game_id, str(attempt))[:_GAME_ID_LENGTH])


def new_pairing_id(store: Store, competition: str, key: str) -> str:
    return spell(store.derive("pairing", competition, key)[:_GAME_ID_LENGTH])


def read_game_id(text: str) -> str:
    if not _GAME_ID.fullmatch(text):
        raise NoSuchGame(
            phrase(
                "There is no game {text}. A game's id is {length} letters and digits.",
                text=quoted(text),
                length=_GAME_ID_LENGTH,
            )
        )
    return text


def read_id_prefix(text: str) -> str | None:
    """None if no game's id can begin so."""
    prefix = text.lower()
    return prefix if len(prefix) <= _GAME_ID_LENGTH and not prefix.strip(ALPHABET) else None
