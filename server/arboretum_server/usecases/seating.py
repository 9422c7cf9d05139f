"""Joining a game, and leaving it."""

from arboretum.record.shuffle import shuffle
from arboretum_server.rules.cards import cards_in_play
from arboretum_server.rules.commands import Deal, Join, Leave
from arboretum_server.rules.decide import decide
from arboretum_server.rules.events import Event, Joined
from arboretum_server.rules.evolve import fold
from arboretum_server.rules.game import Game
from arboretum_server.rules.refusals import AlreadyStarted
from arboretum_server.rules.setup import Origin, Person
from arboretum_server.store.log import Log
from arboretum_server.store.store import Store
from arboretum_server.usecases import limits
from arboretum_server.usecases.access import acting_seat, viewer_for
from arboretum_server.usecases.changes import change
from arboretum_server.usecases.refusals import TooLarge, TooManyGames
from arboretum_server.usecases.reports import Report, report_change


def start_if_full(game: Game) -> list[Event]:
    if not game.full:
        return []
    return list(game.opening) or decide(game, _deal_for(game))


async def join(
    store: Store, person: Person, game_id: str, request: bytes, value: bytes, seat: int | None
) -> Report:
    limits.RANDOM_VALUE.check(value)

    async def plan(log: Log) -> list[Event]:
        events = decide(log.game, Join(person, value, seat))
        if len(log.entries) >= limits.EVENTS_BEFORE_DEAL:
            raise TooLarge("This game has been joined and left too often. Start a new one.")
        await require_room(store, person, game_id)
        await store.shelves.add(person, game_id)
        return events + start_if_full(fold(events, log.game))

    made = await change(store, person, game_id, request, plan)
    joined = made.entries[0].event
    assert isinstance(joined, Joined)
    return await report_change(store, person, made, joined.seat)


async def resign(
    store: Store,
    person: Person,
    game_id: str,
    request: bytes,
    seat: int | None,
    *,
    only_before_deal: bool = False,
) -> Report:
    async def plan(log: Log) -> list[Event]:
        game = log.game
        if only_before_deal and game.turn:
            raise AlreadyStarted("The cards are already dealt. To leave the game now, resign.")
        # An invitation can be given up too. So can the creator's seat, before they have joined.
        kept = [n for n in game.invitations_of(person) if seat in (None, n)]
        return decide(game, Leave(kept[0] if kept else acting_seat(game, person, seat)))

    made = await change(store, person, game_id, request, plan)
    return await report_change(store, person, made, viewer_for(made.log.game, person, None))


def _deal_for(game: Game) -> Deal:
    """A fair deal mixes in the players' values. A seeded one comes from its seed alone."""
    fair = game.setup.origin is Origin.FAIR
    values = [place.random_value if fair else b"" for place in game.places]
    deck, starter = shuffle(cards_in_play(len(values)), game.setup.seed, values)
    return Deal(tuple(deck), starter)


async def require_room(store: Store, person: Person, game_id: str) -> None:
    most = store.policy.quota("unfinished-games").most
    if await store.shelves.open_at_most(person) < most:
        return
    # Invitations don't count, or a stranger could fill someone's shelf.
    playing = [
        summary
        for summary in await store.shelves.open(person)
        if summary.game_id != game_id and (summary.creator == person or not summary.invites(person))
    ]
    if len(playing) >= most:
        raise TooManyGames(
            f"You have {most} unfinished games, which is the most. Finish or resign one first."
        )
