"""What is to be said to a mail. The outbox makes the letter when it sends it."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from arboretum_server.notifications.mail.writing.body import UNCHANGED
from arboretum_server.rules.setup import Person
from arboretum_server.store.ids import MailId
from arboretum_server.store.stored_pb2 import Letter

PAGES = {"help": Letter.PURPOSE_HELP, "rules": Letter.PURPOSE_RULES}
"""The commands that ask for a part of the manual."""


class Answer(NamedTuple):
    remark: str
    game_id: str = ""
    """The game to show. With none, the letter lists the player's games."""
    seat: int = 0
    idle: bool = False
    """The mail moved no game on, so this counts against the limit on answers."""
    purpose: Letter.Purpose.ValueType = Letter.PURPOSE_ANSWER
    account: str | None = None
    """Set where the mail's secret doesn't tell whose letter it is. Empty for a guest's."""
    address: str = ""
    """A guest's."""

    def refused(self, why: object) -> "Answer":
        return self._replace(remark=f"{UNCHANGED} {why}", idle=True)


class Addressed(NamedTuple):
    """What a reply address stands for, if it is a player's and is about no one game."""

    person: Person
    topic: str
    execute: Callable[[MailId, str], Awaitable[Answer | None]]
    """Does what the reply's text asks."""
