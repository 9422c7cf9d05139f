"""The Redis key of a game's comments, and its fields."""

import re

from arboretum_server.rules.setup import Person
from arboretum_server.store.keys import ID, Fate, KeyKind

comments = KeyKind("comments", "hash", Fate.BACKED_UP, "{p?}:game:*:comments", ID)


def field_of(person: Person, turn: int) -> str:
    return f"{person.account}:{turn}"


def read_field(field: bytes) -> tuple[Person, int] | None:
    """None if it is damaged."""
    found = re.fullmatch(f"({ID}):([0-9]{{1,4}})", field.decode(errors="replace"))
    return (Person(found[1]), int(found[2])) if found else None
