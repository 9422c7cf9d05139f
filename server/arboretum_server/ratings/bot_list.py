"""The bots that take challenges. It reads no account but theirs and the viewer's."""

import asyncio
import base64
import binascii
from dataclasses import dataclass

from arboretum_server import limits
from arboretum_server.accounts.blocks import has_blocked
from arboretum_server.accounts.presence import Presence
from arboretum_server.accounts.profiles import shown_about
from arboretum_server.accounts.repository import Accounts
from arboretum_server.games import Answer, Consent
from arboretum_server.notation.names import name_key
from arboretum_server.policy import Policy
from arboretum_server.ratings import keys
from arboretum_server.ratings import stored_pb2 as stored
from arboretum_server.ratings.hashes import Hashes
from arboretum_server.ratings.profiles import QUERY, Profile
from arboretum_server.refusals import wrong_page_token
from arboretum_server.rules.setup import Person
from arboretum_server.store.rates import Rates

_ONLINE, _OFFLINE = b"0", b"1"
"""A bot's place in the order is one of these, and then its name."""


@dataclass
class BotList:
    accounts: Accounts
    presence: Presence
    consent: Consent
    hashes: Hashes
    rates: Rates
    policy: Policy

    async def page(
        self, viewer: Person, query: str, size: int, token: str
    ) -> tuple[list[Profile], str]:
        """One page, and the next one's token."""
        QUERY.check(query)
        after, text, size = _read_token(token), name_key(query), limits.page_size(self.policy, size)
        await self.rates.spend("costly", viewer.account)
        online, own = await self.presence.taking_challenges(), await self.accounts.recent(viewer)
        found = await asyncio.gather(*map(self.accounts.recent, online))
        accounts = dict(zip(online, found, strict=True))
        places = {
            (_ONLINE if online[bot] else _OFFLINE) + account.folded_name.encode(): bot
            for bot, account in accounts.items()
            if account.is_bot and text in account.folded_name and not has_blocked(own, bot)
        }
        rest = sorted(place for place in places if place > after)
        bots = await self._welcoming(viewer, [places[place] for place in rest[:size]])
        records = await self.hashes.read(keys.records, [bot.account for bot in bots])
        page = []
        for bot, record in zip(bots, records, strict=True):
            public = stored.Record.FromString(record).public
            totals = stored.Totals(games=public.games, wins=public.wins)
            about = shown_about(accounts[bot])
            page.append(Profile(bot, totals, rating_hidden=True, about=about, online=online[bot]))
        return page, base64.urlsafe_b64encode(rest[size - 1]).decode() if rest[size:] else ""

    async def _welcoming(self, viewer: Person, bots: list[Person]) -> list[Person]:
        answers = await asyncio.gather(*(self.consent.to_invitation(viewer, bot) for bot in bots))
        return [bot for bot, answer in zip(bots, answers, strict=True) if answer is Answer.WELCOME]


def _read_token(token: str) -> bytes:
    try:
        place = base64.b64decode(token, b"-_", validate=True)
    except (binascii.Error, ValueError):
        raise wrong_page_token() from None
    if token and not place.startswith((_ONLINE, _OFFLINE)):
        raise wrong_page_token()
    return place
