"""Replies to a league's letters. They join it, leave it, or ask for its standings."""

import hmac
import re
from dataclasses import dataclass
from functools import partial

from arboretum.text.leagues import number
from arboretum_server.accounts.profiles import Profiles
from arboretum_server.accounts.repository import Accounts
from arboretum_server.leagues import news
from arboretum_server.leagues.entries import Entries
from arboretum_server.leagues.ids import reply_token
from arboretum_server.leagues.log import LeagueLog
from arboretum_server.leagues.rules.league import Status
from arboretum_server.notation.replies import read_command, read_only_line
from arboretum_server.notifications.mail.answers import Addressed, Answer
from arboretum_server.notifications.mail.stopping import Stopping
from arboretum_server.refusals import InvalidRequest
from arboretum_server.rules.setup import Person
from arboretum_server.store.ids import MailId
from arboretum_server.store.store import Store

_TOKEN = re.compile("l-([0-9a-z]{10})([0-9a-z]{16})[0-9a-z]{16}")
_ALONE = {
    "leave": re.compile(r"(?:i )?(?:leave|withdraw from) (?:the |this )?league"),
    "accept": re.compile(r"(?:i )?join (?:the |this )?league"),
    "table": re.compile(r"(?:the )?standings"),
}
"""Each must be all that the sender wrote."""
_CHOICES = (
    'A league\'s letter takes the replies "join league", "leave league" and "standings". '
    "To accept a pairing or to move, answer that game's own letter."
)


@dataclass
class Replies:
    store: Store
    entries: Entries
    accounts: Accounts
    profiles: Profiles
    stopping: Stopping

    async def read_token(self, token: str) -> Addressed | None:
        if not (match := _TOKEN.fullmatch(token)):
            return None
        league_id, person = match[1], Person(match[2])
        account = await self.accounts.get(person)
        genuine = reply_token(self.store, league_id, person, account.mail.to)
        if not hmac.compare_digest(token, genuine) or not account.mail.to or account.disabled:
            return None
        return Addressed(person, f"league:{league_id}", partial(self._execute, league_id, person))

    async def _execute(
        self, league_id: str, person: Person, mail_id: MailId, text: str
    ) -> Answer | None:
        line = read_only_line(text)
        alone = (verb for verb, wording in _ALONE.items() if wording.fullmatch(line))
        verb = next(alone, None) or read_command(text).verb
        if verb == "unsubscribe":
            await self.stopping.stop_player(person)
            return None
        log = await self.entries.open(person, league_id, "")
        title, forming = log.league.title, log.league.status is Status.FORMING
        if verb == "table":
            return Answer(await self._standings(log, person), idle=True)
        # Once it has started, a "yes" or a "no" is most likely meant for a pairing.
        if verb == "accept" and forming:
            await self.entries.join(person, league_id, f"mail:{mail_id}", "")
            return Answer(f"You are in {title}. You will be told when it starts.", idle=True)
        if verb == "leave" or (verb == "decline" and forming):
            await self.entries.leave(person, league_id, f"mail:{mail_id}")
            return Answer(f"You are out of {title}.")
        raise InvalidRequest(_CHOICES)

    async def _standings(self, log: LeagueLog, person: Person) -> str:
        if log.league.status is Status.FORMING:
            return f"{log.league.title} hasn't started."
        standings = await log.standings()
        shown = [s for s in standings if s.position <= news.LEADERS or s.person == person]
        names = await self.profiles.names_of([line.person for line in shown])
        lines = (f"{s.rank}. {names[s.person].name} ({number(s.points)})" for s in shown)
        return f"The standings of {log.league.title}, with points: {', '.join(lines)}."
