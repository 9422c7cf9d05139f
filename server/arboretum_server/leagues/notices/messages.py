"""A league's notices as a letter, a webhook's post and a push."""

from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from arboretum.text import durations
from arboretum.text.language import phrase, spoken, tr
from arboretum.text.leagues import description
from arboretum_server.access.leagues import belongs
from arboretum_server.accounts.profiles import Profiles
from arboretum_server.leagues import history, news
from arboretum_server.leagues.acceptance import Acceptance, awaited
from arboretum_server.leagues.api import views
from arboretum_server.leagues.jobs import start_date
from arboretum_server.leagues.log import Entry, LeagueLog
from arboretum_server.leagues.news import News
from arboretum_server.leagues.notices.replies import reply_token
from arboretum_server.leagues.rules.events import GameRecounted
from arboretum_server.links import Links
from arboretum_server.notation.times import moment
from arboretum_server.notifications import (
    HOOK,
    MAIL,
    Bare,
    Block,
    Code,
    GameLetters,
    Headline,
    Kind,
    Letter,
    Link,
    Post,
    PushChannel,
    Quote,
    Remark,
    Small,
    WebhookChannel,
    as_reminder,
    iso_time,
)
from arboretum_server.rules.setup import Person
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.store import Store
from arboretum_server.store.stored_pb2 import Account

_REPLIES = {
    "join": phrase('Reply "yes" to join, or "no" to decline.'),
    "leave": phrase('To leave, reply "leave league".'),
    "show": phrase(
        'Reply "standings" at any time to see how it stands, or "leave league" to withdraw.'
    ),
}
_NOT_FORWARDED = phrase("Don't forward this email: whoever has it can take you out of the league.")
_UNREAD = phrase("Replies to this email aren't read.")


class Recipient(NamedTuple):
    person: Person
    account: Account
    channel: str
    notice_id: str
    """The same each time that this notice is sent."""


@dataclass
class Messages:
    store: Store
    events: EventStore
    acceptance: Acceptance
    profiles: Profiles
    letters: GameLetters
    webhooks: WebhookChannel
    push: PushChannel
    links: Links

    async def tell(self, log: LeagueLog, entry: Entry, to: Recipient) -> None:
        game_id = entry.event.game_id if isinstance(entry.event, GameRecounted) else ""
        if game_id and (await self.events.load(game_id)).game.result:
            return
        standings = await log.standings() if log.league.over else []
        leaders = standings[: news.LEADERS]
        people = [*history.concerned(log.league, entry.event), *(line.person for line in leaders)]
        names = await self.profiles.names_of(people)
        told = news.news_of(log, entry, to.person, standings, names)
        rows = [(line.rank, names[line.person].name, line.points) for line in leaders]
        rows = rows if told.with_standings else []
        if to.channel == MAIL:
            lines = [f"{rank}. {name}: {spoken().number(points)}" for rank, name, points in rows]
            letter = self._letter(log, told, lines, game_id, to)
            await self.letters.sender.send(letter, to.person, to.account)
        elif to.channel == HOOK:
            ranked = [{"rank": rank, "name": name, "points": points} for rank, name, points in rows]
            which = tr("League {id}.", id=log.league_id)
            text = " ".join(filter(None, [told.headline, told.detail, which]))
            url = self.links.league(log.league_id) if belongs(log.league, to.person) else ""
            facts: dict[str, object] = {"standings": ranked}
            if game_id:
                facts["gameId"], url = game_id, self.links.game(game_id)
            await self._post(log, told.topic, entry.time, text, url, facts, to)
        else:
            fields = {"leagueId": log.league_id, "kind": news.kind_of(entry), "text": told.headline}
            await self.push.deliver(to.person, to.account, fields)

    async def remind(self, log: LeagueLog, game_id: str, to: Recipient) -> None:
        """By mail it is a letter about the game, so that the reply "yes" accepts."""
        league, game, now = log.league, await self.events.load(game_id), self.store.clock()
        pairing = league.pairing(league.games[game_id]) if game_id in league.games else None
        if not (pairing and pairing.offer and to.person in awaited(game)):
            return
        deadline = await self.acceptance.deadline(league, pairing.offer, game)
        # Translators: {ahead} is such as "in 2 days".
        text = tr(
            "Accept your game in {league} by {time}, {ahead}, or you lose it by walkover.",
            league=history.title_of(log),
            time=moment(deadline, to.account.time_zone),
            ahead=durations.ahead(timedelta(milliseconds=deadline - now)),
        )
        if to.channel == MAIL:
            letters, seat = self.letters, game.game.invitations_of(to.person)[0]
            chat = await letters.chat(game, to.person, to.account)
            letter = await letters.game_letter(
                game, to.person, to.account, seat, Remark(text), to.notice_id[:16], chat
            )
            letter = as_reminder(letter, deadline, to.account.time_zone)
            await letters.send(letter, game, to.person, to.account, chat)
        elif to.channel == HOOK:
            facts: dict[str, object] = {"gameId": game_id, "deadline": iso_time(deadline)}
            url = self.links.game(game_id)
            text = " ".join([text, tr("Game {game}.", game=game_id)])
            await self._post(log, Kind.REMINDER, now, text, url, facts, to)
        else:
            fields = {"gameId": game_id, "kind": Kind.REMINDER, "text": text}
            await self.push.deliver(to.person, to.account, fields)

    async def _post(
        self,
        log: LeagueLog,
        topic: str,
        time: int,
        text: str,
        url: str,
        facts: dict[str, object],
        to: Recipient,
    ) -> None:
        text = f"{to.account.name}: {text}"
        data = {"leagueId": log.league_id, "title": history.title_of(log), **facts}
        data |= {"url": url or None, "text": text}
        body = {"type": f"league.{topic}", "timestamp": iso_time(time), "data": data}
        await self.webhooks.deliver(to.person, to.account, Post(to.notice_id, text, url, body))

    def _letter(
        self, log: LeagueLog, told: News, standings: list[str], game_id: str, to: Recipient
    ) -> Letter:
        league, league_id = log.league, log.league_id
        reader = self.letters.reader(to.person, to.account)
        # The final result is the letter that gets forwarded, so it has no secret that acts.
        replies = reader.replies and league.plays_or_is_invited(to.person) and not league.over
        token = reply_token(self.letters.tokens, league_id, to.person, to.account.mail.to)
        command = f"arboretum league {told.command} {league_id}"
        blocks: list[Block] = [Headline(told.headline), told.detail]
        if told.topic in ("invitation", "changed", "started"):
            blocks.append(description(views.settings(league.settings)))
            if at := start_date(league):
                blocks.append(
                    tr("It starts by itself on {time}.", time=moment(at, to.account.time_zone))
                )
        if told.topic == "invitation":
            about = history.typed(league, league.about).splitlines()
            blocks.append(Quote(tr("From the organiser"), about))
        if game_id:
            blocks.append(Link(tr("Open the game"), self.links.game(game_id)))
        blocks.append(Quote(tr("Standings"), standings))
        if member := belongs(league, to.person):
            blocks.append(Link(tr("Open the league"), self.links.league(league_id)))
        if replies:
            blocks.append(str(_REPLIES[told.command]))
        if member:
            blocks += [tr("In a terminal:"), Code(command)]
        who = tr("You play as {name}.", name=to.account.name)
        blocks += [
            Small(f"{who} {_NOT_FORWARDED if replies else _UNREAD}"),
            Link(tr("Unsubscribe"), reader.stop_url, button=False),
        ]
        why = tr("A mail server refused the email that held it. To read it, run:")
        bare: list[Block] = [Headline(tr("There is news of a league.")), why, Code(command)]
        return Letter(
            to.account.mail.to,
            f"Arboretum: {history.title_of(log)} ({league_id})",
            blocks,
            message_key=to.notice_id,
            reply_token=token if replies else "",
            unsubscribe_token=self.letters.tokens.unsubscribe_token(to.person, to.account.mail.to),
            unsubscribe_url=reader.stop_url,
            time=self.store.clock(),
            bare=Bare(tr("Arboretum league {id}", id=league_id), bare),
        )
