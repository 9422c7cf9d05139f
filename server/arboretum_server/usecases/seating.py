"""Creating a game, joining it and leaving it."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from arboretum.record.shuffle import seed_hash, shuffle
from arboretum_server.rules.cards import cards_in_play
from arboretum_server.rules.commands import Create, Deal, Join, Leave
from arboretum_server.rules.decide import decide
from arboretum_server.rules.events import Event, Joined
from arboretum_server.rules.evolve import fold
from arboretum_server.rules.game import Game
from arboretum_server.rules.refusals import InvalidSetup
from arboretum_server.rules.seating import require_player_count
from arboretum_server.rules.setup import Bot, Options, Origin, Person, Setup
from arboretum_server.store.log import Log
from arboretum_server.store.store import Store
from arboretum_server.usecases import accounts, limits
from arboretum_server.usecases.access import acting_seat, viewer_for
from arboretum_server.usecases.changes import append, change
from arboretum_server.usecases.ids import new_game_id, request_digest
from arboretum_server.usecases.refusals import TooLarge, TooManyGames
from arboretum_server.usecases.reports import Report, report, report_change


class Wishes(NamedTuple):
    """What the creator asks for."""

    players: int | None = None
    invite: Sequence[str] = ()
    bots: Sequence[Bot] = ()
    options: Options = Options()
    starter: int | None = None
    seed: str = ""


async def create(store: Store, creator: Person, request_id: str, wishes: Wishes) -> Report:
    request = request_digest("create", creator, request_id)
    game_id = new_game_id(store, "create", creator, request_id)
    log = None
    if not await store.games.exists(game_id):
        events = decide(None, Create(await _setup(store, creator, wishes)))
        log = await open_game(store, game_id, events, request)
    log = log or await store.games.load(game_id)
    return await report(store, log.until(1), None)


async def open_game(store: Store, game_id: str, events: list[Event], request: bytes) -> Log | None:
    """Stores a new game's first events. None if a repeat of the request got there first."""
    setup = fold(events[:1]).setup
    await _require_room(store, setup.creator, game_id)
    for person in {place for place in setup.places if isinstance(place, Person)}:
        await store.shelves.add(person, game_id)
    return await append(store, game_id, None, events, request)


def start_if_full(game: Game) -> list[Event]:
    if not game.full:
        return []
    return list(game.opening) or decide(game, _deal_for(game))


async def join(
    store: Store, person: Person, game_id: str, request_id: str, value: bytes, seat: int | None
) -> Report:
    limits.RANDOM_VALUE.check(value)

    async def plan(log: Log) -> list[Event]:
        events = decide(log.game, Join(person, value, seat))
        if len(log.entries) >= limits.EVENTS_BEFORE_DEAL:
            raise TooLarge("This game has been joined and left too often. Start a new one.")
        await _require_room(store, person, game_id)
        await store.shelves.add(person, game_id)
        return events + start_if_full(fold(events, log.game))

    made = await change(store, game_id, request_digest("join", person, request_id), plan)
    joined = made.entries[0].event
    assert isinstance(joined, Joined)
    return await report_change(store, person, made, joined.seat)


async def resign(
    store: Store, person: Person, game_id: str, request_id: str, seat: int | None
) -> Report:
    async def plan(log: Log) -> list[Event]:
        game = log.game
        # An invitation can be given up too. So can the creator's seat, before they have joined.
        kept = [n for n in game.invitations_of(person) if seat in (None, n)]
        return decide(game, Leave(kept[0] if kept else acting_seat(game, person, seat)))

    made = await change(store, game_id, request_digest("resign", person, request_id), plan)
    return await report_change(store, person, made, viewer_for(made.log.game, person, None))


def _deal_for(game: Game) -> Deal:
    """A fair deal mixes in the players' values. A seeded one comes from its seed alone."""
    fair = game.setup.origin is Origin.FAIR
    values = [place.random_value if fair else b"" for place in game.places]
    deck, starter = shuffle(cards_in_play(len(values)), game.setup.seed, values)
    return Deal(tuple(deck), starter)


async def _setup(store: Store, creator: Person, wishes: Wishes) -> Setup:
    limits.GUESTS.check([*wishes.invite, *wishes.bots])
    limits.SEED.check(wishes.seed)
    named = 1 + len(wishes.invite) + len(wishes.bots)
    players = wishes.players or max(2, named)
    require_player_count(players)
    if named > players:
        raise InvalidSetup(
            f"You, the invited players and the bots make {named}, but the game has {players} seats."
        )
    invited = [await accounts.find(store, name) for name in wishes.invite]
    places = (creator, *invited, *[None] * (players - named), *wishes.bots)
    setup = Setup(creator, places, wishes.options, wishes.starter)
    if wishes.seed:
        # No hash is published: a chosen text could be guessed from it.
        return setup._replace(origin=Origin.SEEDED, seed=wishes.seed.encode())
    seed = secrets.token_bytes(32)
    return setup._replace(seed=seed, seed_hash=seed_hash(seed))


async def _require_room(store: Store, person: Person, game_id: str) -> None:
    if await store.shelves.open_at_most(person) < limits.UNFINISHED_GAMES:
        return
    # Invitations don't count, or a stranger could fill someone's shelf.
    playing = [
        summary
        for summary in await store.shelves.open(person)
        if summary.game_id != game_id
        and (summary.seats[0].invited == person or not summary.invites(person))
    ]
    if len(playing) >= limits.UNFINISHED_GAMES:
        raise TooManyGames(
            f"You have {limits.UNFINISHED_GAMES} unfinished games, which is the most. "
            "Finish or resign one first."
        )
