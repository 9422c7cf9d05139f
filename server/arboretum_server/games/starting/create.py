"""Creating a game."""

import secrets
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from arboretum.record.shuffle import seed_hash
from arboretum.text.language import phrase
from arboretum_server import limits
from arboretum_server.accounts.deletions import Deletions
from arboretum_server.accounts.repository import Accounts
from arboretum_server.games.commands import Commands
from arboretum_server.games.indexes import Indexes
from arboretum_server.games.starting.admission import Admission
from arboretum_server.games.starting.consent import Consent
from arboretum_server.games.starting.expiry import INVITATION_LIFETIME
from arboretum_server.games.starting.seating import NO_RATED_BOTS, Seating
from arboretum_server.rules.commands import Create
from arboretum_server.rules.decide import decide
from arboretum_server.rules.events import Event
from arboretum_server.rules.evolve import fold
from arboretum_server.rules.refusals import InvalidSetup, Why
from arboretum_server.rules.seating import require_player_count
from arboretum_server.rules.setup import Bot, Clock, Guest, Options, Origin, Person, Player, Setup
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.ids import new_game_id
from arboretum_server.store.games.log import Log
from arboretum_server.store.ids import request_digest
from arboretum_server.store.rates import Rates
from arboretum_server.store.store import Store
from arboretum_server.views.updates import Update, Views


class GameOptions(NamedTuple):
    """What the creator asks for."""

    players: int | None = None
    invite: Sequence[str] = ()
    bots: Sequence[Bot] = ()
    options: Options = Options()
    starter: int | None = None
    seed: str = ""
    clock: Clock | None = None
    private: bool | None = None
    link: bool = False
    rated: bool = False
    takebacks: bool | None = None
    guest_language: str = ""
    """A code. Empty for the creator's own."""

    @property
    def addresses(self) -> dict[int, str]:
        """Those among the invited, by seat."""
        return {seat: who for seat, who in enumerate(self.invite, 2) if "@" in who}


@dataclass
class Creation:
    store: Store
    events: EventStore
    commands: Commands
    views: Views
    accounts: Accounts
    deletions: Deletions
    admission: Admission
    indexes: Indexes
    seating: Seating
    consent: Consent
    rates: Rates
    require_bot: Callable[[str], None]
    """Refuses a level that can't play on this machine."""
    keep_addresses: Callable[[Person, str, Mapping[int, str], str], Awaitable[None]]
    """Stores the invited addresses of a game that is about to be created, or refuses them."""

    async def create(self, creator: Person, request_id: str, asked: GameOptions) -> Update:
        request = request_digest("create", creator, request_id)
        game_id = new_game_id(self.store, "create", creator, request_id)
        if await self.events.exists(game_id):
            log = await self.commands.created_before(game_id)
        else:
            events = decide(None, Create(await self.inviting(await self._setup(creator, asked))))
            log = await self.open_game(
                game_id, events, request, asked.addresses, asked.guest_language
            )
        return await self.views.update(log.until(1), None, reader=creator)

    async def inviting(self, setup: Setup) -> Setup:
        """Adds what follows from inviting others: an expiry, and who mustn't hear of it."""
        if setup.rated:
            await self._require_no_bot_accounts(setup)
        if not setup.guests and not _invited(setup):
            return setup
        expires = self.store.clock() + INVITATION_LIFETIME
        return setup._replace(expires=expires, blocked_by=await self.consent.blocked_seats(setup))

    async def open_game(
        self,
        game_id: str,
        events: list[Event],
        request: bytes,
        addresses: Mapping[int, str] | None = None,
        guest_language: str = "",
    ) -> Log:
        game = fold(events[:1])
        for player in game.setup.places:
            if isinstance(player, Bot):
                self.require_bot(player.level)
        creator, invited = game.setup.creator, _invited(game.setup)

        async def write() -> Log:
            async with self.admission.room_for(creator, game_id):
                await self.rates.spend("games", creator.account)
                for _ in invited:
                    await self.rates.spend("invitations", creator.account)
                if addresses:
                    await self.keep_addresses(creator, game_id, addresses, guest_language)
                for person in game.people:
                    await self.indexes.add(person, game_id)
                return await self.commands.create(game_id, events, request)

        return await self.deletions.unless_deleted(
            creator, write, partial(self.seating.withdraw, game_id), invited
        )

    async def _require_no_bot_accounts(self, setup: Setup) -> None:
        """Joining would refuse them. An address isn't looked up, since that would tell whose it is,
        and its invitation opens the seat to any account."""
        if (await self.accounts.recent(setup.creator)).is_bot:
            raise InvalidSetup(NO_RATED_BOTS)
        for person in _invited(setup):
            if (account := await self.accounts.recent(person)).is_bot:
                raise InvalidSetup(
                    phrase(
                        "A program plays the account {name}, so it can't play a rated game. Start "
                        "an unrated game instead.",
                        name=account.name,
                    )
                )

    async def _setup(self, creator: Person, asked: GameOptions) -> Setup:
        limits.GUESTS.check([*asked.invite, *asked.bots])
        limits.SEED.check(asked.seed)
        if asked.rated and asked.addresses:
            own = (await self.accounts.get(creator)).mail.to.lower()
            if own in [address.strip().lower() for address in asked.addresses.values()]:
                raise InvalidSetup(Why.RATED_WITH_TWO_SEATS)
        named = 1 + len(asked.invite) + len(asked.bots)
        players = asked.players or max(2, named + asked.link)
        require_player_count(players)
        if asked.link and named == players:
            raise InvalidSetup(phrase("No seat is left for the link. Make the game larger."))
        if named > players:
            raise InvalidSetup(
                phrase(
                    "You, the invited players and the bots make {named}, but the game has "
                    "{players} seats.",
                    named=named,
                    players=players,
                )
            )
        invited = [None if "@" in who else await self.accounts.find(who) for who in asked.invite]
        places = (creator, *invited, *[None] * (players - named), *asked.bots)
        setup = Setup(creator, places, asked.options, asked.starter, clock=asked.clock)
        takebacks = not asked.rated if asked.takebacks is None else asked.takebacks
        setup = setup._replace(
            guests=_guests(places, asked), rated=asked.rated, takebacks=takebacks
        )
        by_invitation = not setup.has_free_seat if setup.guests else invites(places, creator)
        # A private game can't move the ratings that others see, which is what a rated one is for.
        usual = by_invitation and not asked.rated
        setup = setup._replace(private=usual if asked.private is None else asked.private)
        if asked.seed:
            # No hash is published: a chosen text could be guessed from it.
            return setup._replace(origin=Origin.SEEDED, seed=asked.seed.encode())
        return with_fair_deal(setup)


def invites(places: Sequence[Player | None], creator: Person) -> bool:
    """Whether this is a game by invitation: somebody is invited, and no seat is free."""
    return None not in places and any(isinstance(p, Person) and p != creator for p in places)


def _invited(setup: Setup) -> list[Person]:
    others = (who for who in setup.places if isinstance(who, Person) and who != setup.creator)
    return list(dict.fromkeys(others))


def _guests(places: Sequence[Player | None], asked: GameOptions) -> tuple[Guest | None, ...]:
    others = Guest.BY_LINK if asked.link else None
    guests = tuple(
        Guest.BY_MAIL if seat in asked.addresses else None if who else others
        for seat, who in enumerate(places, 1)
    )
    return guests if any(guests) else ()


def with_fair_deal(setup: Setup) -> Setup:
    seed = secrets.token_bytes(32)
    return setup._replace(seed=seed, seed_hash=seed_hash(seed))
