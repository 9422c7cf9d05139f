"""Replies to a league's letters. They join it, leave it, or ask for its standings."""

import hmac
import re
from dataclasses import dataclass
from functools import partial

from arboretum.text.language import phrase, spoken, tr
from arboretum_server.access.letters import Credential, Origin
from arboretum_server.accounts.profiles import Profiles
from arboretum_server.leagues import history, news
from arboretum_server.leagues.entries import Entries
from arboretum_server.leagues.ladders import Ladders
from arboretum_server.leagues.log import LeagueLog
from arboretum_server.leagues.rules.league import Status
from arboretum_server.notation.replies import MailCommand
from arboretum_server.notifications import Addressed, Answer, MailTokens
from arboretum_server.refusals import InvalidRequest, NoSuchLeague
from arboretum_server.rules.setup import Person
from arboretum_server.store.ids import MailId, spell
from arboretum_server.store.store import Store

_TOKEN = re.compile("l-?([0-9a-z]{10})([0-9a-z]{16})[0-9a-z]{16,17}")
_CHOICES = phrase(
    'A league\'s email takes the replies "join league", "leave league" and "standings". '
    "To accept a pairing or to move, answer that game's own email."
)


def reply_token(tokens: MailTokens, league_id: str, person: Person, address: str) -> str:
    """It acts for one player, in that league alone."""
    return tokens.dated_token(Credential.LEAGUE, league_id + person.account, person, address)


@dataclass
class Replies:
    store: Store
    entries: Entries
    ladders: Ladders
    profiles: Profiles
    tokens: MailTokens

    async def read_token(self, token: str) -> Addressed | None:
        if not (match := _TOKEN.fullmatch(token)):
            return None
        league_id, person = match[1], Person(match[2])
        tokens = self.tokens
        time = await tokens.date_of(token, Credential.LEAGUE, league_id + person.account, person)
        address = await tokens.address_of(person)
        undated = address and hmac.compare_digest(token, self._undated(league_id, person, address))
        if not (time or undated):
            return None
        here = Answer("", reply_token=reply_token(tokens, league_id, person, address))
        return Addressed(
            person,
            Credential.LEAGUE,
            Origin(time or 0),
            topic=f"league:{league_id}:{person.account}",
            here=here,
            choices=_CHOICES,
            execute=partial(self._execute, league_id, person, here),
            invites=True,
        )

    def _undated(self, league_id: str, person: Person, address: str) -> str:
        """Version 0.1 sent these. Each counts as expired, and so still brings a fresh letter."""
        secret = spell(self.store.derive("league reply", league_id, person.account, address)[:16])
        return f"l-{league_id}{person.account}{secret}"

    async def _execute(
        self,
        league_id: str,
        person: Person,
        here: Answer,
        mail_id: MailId,
        asked: MailCommand,
    ) -> Answer | None:
        verb = asked.verb
        log = await self.entries.open(person, league_id, "")
        title, forming = history.title_of(log), log.league.status is Status.FORMING
        if verb == "table":
            remark = await self._standings(await self._latest_played(log, person), person)
            return here._replace(remark=remark, idle=True)
        # Once it has started, a "yes" or a "no" is most likely meant for a pairing.
        if verb == "accept" and forming:
            await self.entries.join(person, league_id, f"mail:{mail_id}", "")
            remark = tr("You are in {league}. You will be told when it starts.", league=title)
            return here._replace(remark=remark, idle=True)
        if verb == "leave" or (verb == "decline" and forming):
            leave = partial(self.entries.leave, person, request_id=f"mail:{mail_id}")
            left = await self.ladders.in_current_season(league_id, leave)
            return Answer(tr("You are out of {league}.", league=history.title_of(left)))
        raise InvalidRequest(_CHOICES)

    async def _latest_played(self, log: LeagueLog, person: Person) -> LeagueLog:
        """A ladder's letter is still answered seasons later."""
        latest = await self.entries.leagues.latest(log)
        between = latest.league.status is Status.FORMING and latest.league.inherited.by_itself
        try:
            shown = latest.league.previous if between else latest.league_id
            return await self.entries.open(person, shown, "")
        except NoSuchLeague:
            return log

    async def _standings(self, log: LeagueLog, person: Person) -> str:
        title, number = history.title_of(log), spoken().number
        if log.league.status is Status.FORMING:
            return tr("{league} hasn't started.", league=title)
        standings = await log.standings()
        shown = [s for s in standings if s.position <= news.LEADERS or s.person == person]
        names = await self.profiles.names_of([line.person for line in shown])
        lines = (f"{s.rank}. {names[s.person].name} ({number(s.points)})" for s in shown)
        return tr(
            "The standings of {league}, with points: {standings}.",
            league=title,
            standings=", ".join(lines),
        )
