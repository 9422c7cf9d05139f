"""The link in a letter that plays one turn in the browser, with no login."""

import re
from dataclasses import dataclass

from arboretum.text.language import phrase
from arboretum_server.access.letters import Credential, Origin, has_ended
from arboretum_server.notifications.mail.tokens import MailTokens, Ticket
from arboretum_server.refusals import NotLoggedIn
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.log import Log
from arboretum_server.store.ids import MailId, request_digest

_TOKEN = re.compile(r"([0-9a-z]{12})\.(\1[0-9a-z]*)")


def turn_token(tokens: MailTokens, ticket: Ticket, address: str) -> str:
    """The page reads the game's id from before the full stop."""
    return f"{ticket.game_id}.{tokens.ticket_token(ticket, address, Credential.TURN_LINK)}"


def is_turn_token(token: str) -> bool:
    return bool(_TOKEN.fullmatch(token))


def move_id(ticket: Ticket, request_id: str) -> MailId:
    """It is this link's alone, so that no repeat is answered with a move of another turn."""
    digest = request_digest("submit", ticket.person, request_id).hex()
    return MailId(f"link:{ticket.step.revision}:{digest}")


@dataclass
class TurnLinks:
    tokens: MailTokens
    events: EventStore

    async def open(self, token: str, retried: str = "", after: int = 0) -> Ticket:
        """`retried` is a Submit's request id, and `after` the revision that it expects.

        If it was played after that revision, the link still answers it. At a later revision the
        same id would count as a new move.
        """
        letter = await self.tokens.read_seat(token.partition(".")[2])
        if letter is None or letter.credential is not Credential.TURN_LINK:
            raise NotLoggedIn(
                phrase(
                    "This link doesn't work. It may have been cut short, or your address has "
                    "changed since. Use the link in your newest letter, or log in."
                )
            )
        ticket = letter.ticket
        log = await self.events.load(ticket.game_id)
        if not log.holds(ticket.step):
            raise NotLoggedIn(
                phrase(
                    "The server has lost the last moves of this game, so this link no longer "
                    'works. Answer its letter with "table" for a new one, or log in.'
                )
            )
        origin = Origin(log=log, seat=ticket.seat, step=ticket.step)
        ended = has_ended(letter.credential, origin, self.tokens.store.clock())
        if ended and not (retried and _played(log, ticket, retried, after)):
            raise NotLoggedIn(
                phrase("This game is over. Look for a newer letter, or log in.")
                if log.game.result
                else phrase(
                    "This turn is over, and so is its link. Look for a newer letter, or log in."
                )
            )
        return ticket


def _played(log: Log, ticket: Ticket, request_id: str, after: int) -> bool:
    request = request_digest("submit", ticket.person, move_id(ticket, request_id))
    return bool(log.entries_of(request, after))
