"""What is to be said to a mail. The outbox makes the letter when it sends it."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from arboretum.text.language import Phrase, phrase
from arboretum_server.access.letters import Credential, Origin
from arboretum_server.notation.replies import MailCommand
from arboretum_server.notifications.mail.writing.body import Remark
from arboretum_server.rules.setup import Person
from arboretum_server.store.ids import MailId
from arboretum_server.store.stored_pb2 import Letter

PAGES = {"help": Letter.PURPOSE_HELP, "rules": Letter.PURPOSE_RULES}
"""The commands that ask for a part of the manual."""
EXPIRED = phrase("You answered an older mail, which no longer works. Answer this one instead.")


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
    reply_token: str = ""
    """If set, the letter has this reply address, and only the remark. Each line is a paragraph."""
    moves: Sequence[str] = ()
    """Those that a question offers."""
    is_refusal: bool = False

    def refused(self, why: str | Phrase) -> "Answer":
        return self._replace(remark=Remark.refusal(why).text, idle=True, is_refusal=True)


class Addressed(NamedTuple):
    """What a player's reply address stands for, once its secret has been checked.

    It is made before their language is spoken, so nothing in it is worded yet.
    """

    person: Person
    credential: Credential
    origin: Origin
    topic: str
    """What the answers that change nothing are counted by."""
    here: Answer
    """An empty answer, which brings a fresh reply address for the same subject."""
    choices: str | Phrase
    """What to tell whoever asks for something that this address doesn't take."""
    execute: Callable[[MailId, MailCommand], Awaitable[Answer | None]]
    """Does a command that is this subject's own."""
    invites: bool = False
    """The letter may be one that asks its reader to join."""
