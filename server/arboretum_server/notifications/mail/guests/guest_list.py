"""The addresses for which a game keeps seats. They lie beside its log, and never in it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

from arboretum.text.language import Language, phrase, spoken
from arboretum_server import languages
from arboretum_server.accounts.repository import Accounts
from arboretum_server.notifications import keys as notice_keys
from arboretum_server.notifications.mail.addresses import require_address
from arboretum_server.notifications.mail.directory import mailbox_digest
from arboretum_server.notifications.mail.settings import MailSettings, require_mail
from arboretum_server.policy import DAY
from arboretum_server.refusals import NoConfirmedAddress
from arboretum_server.rules.game import Game
from arboretum_server.rules.refusals import InvalidSetup
from arboretum_server.rules.setup import Guest, Person
from arboretum_server.store.games.log import Log
from arboretum_server.store.jobs import Job
from arboretum_server.store.rates import Rates
from arboretum_server.store.store import Store

GUESTS = "guests"
"""The kind of job that mails a game's guests, and forgets their addresses."""
KEPT_FOR = 30 * DAY
"""No longer than a sent letter is remembered, so that nobody is invited twice."""


def guest_jobs(log: Log) -> dict[Job, int | None]:
    mailed = Guest.BY_MAIL in log.game.setup.guests
    return {Job(GUESTS, log.game_id): log.entries[-1].time} if mailed else {}


def awaited(game: Game) -> list[int]:
    return [] if game.result else game.seats_kept_for(Guest.BY_MAIL)


def invitation_id(store: Store, game_id: str, seat: int) -> str:
    """That of its letter, with which the guest's thread begins."""
    return store.derive("invitation letter", game_id, str(seat)).hex()[:32]


@dataclass
class GuestList:
    store: Store
    settings: MailSettings | None
    accounts: Accounts
    rates: Rates

    async def keep(
        self, inviter: Person, game_id: str, typed: Mapping[int, str], language: str
    ) -> None:
        """Nothing here looks at who has an address, so that the inviter can't find that out."""
        require_mail(self.settings)
        addresses = {seat: require_address(text, "invite") for seat, text in typed.items()}
        if len({address.lower() for address in addresses.values()}) < len(addresses):
            raise InvalidSetup(phrase("An address is invited twice. Each can take only one seat."))
        own = (await self.accounts.get(inviter)).mail
        if not own.to or own.failure:
            raise NoConfirmedAddress(
                phrase(
                    "To invite somebody by mail, first set and confirm your own address. "
                    "Or start the game with a link, and send that yourself."
                )
            )
        for _ in addresses:
            # By mailbox, since one mailbox can confirm any number of accounts.
            await self.rates.spend("mailed-invitations", mailbox_digest(self.store, own.to))
        key, writes = notice_keys.guests(game_id), self.store.redis.pipeline(transaction=False)
        for seat, address in addresses.items():
            writes.hset(key, str(seat), f"{address} {language or spoken().code}")
        writes.pexpire(key, KEPT_FOR)
        await writes.execute()

    async def addresses(self, game_id: str) -> dict[int, str]:
        found = await self.store.redis.hgetall(notice_keys.guests(game_id))
        guests = cast(dict[bytes, bytes], found).items()
        return {int(seat): guest.decode().partition(" ")[0] for seat, guest in guests}

    async def typed_by(self, person: Person, log: Log) -> dict[int, str]:
        """Those that haven't answered, and only for the one who invited them."""
        addresses = await self.addresses(log.game_id) if log.game.setup.creator == person else {}
        return {seat: addresses[seat] for seat in awaited(log.game) if seat in addresses}

    async def language(self, game_id: str, seat: int) -> Language | None:
        """None once the address is forgotten."""
        found = await self.store.redis.hget(notice_keys.guests(game_id), str(seat))
        return languages.stored(cast(bytes, found).decode().partition(" ")[2]) if found else None

    async def set_language(self, game_id: str, seat: int, language: Language) -> None:
        key = notice_keys.guests(game_id)
        lifetime = await self.store.redis.pttl(key)
        if lifetime > 0 and (address := (await self.addresses(game_id)).get(seat)):
            writes = self.store.redis.pipeline(transaction=False)
            writes.hset(key, str(seat), f"{address} {language.code}")
            writes.pexpire(key, lifetime)
            await writes.execute()

    async def forget(self, game_id: str, seat: int) -> None:
        await self.store.redis.hdel(notice_keys.guests(game_id), str(seat))
