"""A league's id. It is derived, so that a repeated request arrives at the same one."""

import re

from arboretum.text.language import phrase
from arboretum_server.notation.text import quoted
from arboretum_server.refusals import NoSuchLeague
from arboretum_server.store.ids import ALPHABET, spell
from arboretum_server.store.store import Store

_ID_LENGTH = 10
_ID = re.compile(f"[{ALPHABET}]{{{_ID_LENGTH}}}")


def new_league_id(store: Store, *origin: str) -> str:
    return spell(store.derive("league", *origin)[:_ID_LENGTH])


def read_league_id(text: str) -> str:
    if not _ID.fullmatch(text):
        raise NoSuchLeague(
            phrase(
                "There is no league {id}. A league's id is {length} letters and digits.",
                id=quoted(text),
                length=_ID_LENGTH,
            )
        )
    return text


def no_such_league(league_id: str) -> NoSuchLeague:
    return NoSuchLeague(
        phrase(
            "There is no league {id} on this server, or it is by invitation. Check its id, or "
            "use the whole link.",
            id=league_id,
        )
    )
