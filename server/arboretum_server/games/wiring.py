"""Wires games."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import NamedTuple

from arboretum_server.base import Base
from arboretum_server.games.chat.messages import Chats
from arboretum_server.games.chat.notes import Notes
from arboretum_server.games.chat.repository import ChatStore
from arboretum_server.games.clocks.jobs import CLOCK
from arboretum_server.games.clocks.pauses import ClockPauses
from arboretum_server.games.clocks.repair import ClockRepair
from arboretum_server.games.clocks.running import RunningClocks
from arboretum_server.games.clocks.timeouts import Timeouts
from arboretum_server.games.clocks.vacations import Vacations
from arboretum_server.games.commands import Commands, Subscription
from arboretum_server.games.endings import Endings
from arboretum_server.games.hint_marks import HintMarks
from arboretum_server.games.indexes import Indexes
from arboretum_server.games.listing import GameLists, InboxOrders
from arboretum_server.games.looking import GameQuestions
from arboretum_server.games.needs.overview import LeagueInvitation, Overviews
from arboretum_server.games.needs.seen import SeenCommands, SeenMarks
from arboretum_server.games.play import Moves
from arboretum_server.games.replays.fork import Forks
from arboretum_server.games.replays.frames import Replays
from arboretum_server.games.replays.links import ReplayLinks
from arboretum_server.games.replays.public import PublicGames
from arboretum_server.games.replays.public_order import PublicOrder
from arboretum_server.games.replays.records import Records, TurnComments
from arboretum_server.games.starting.admission import Admission, Reservations
from arboretum_server.games.starting.blocking import BlockCommands
from arboretum_server.games.starting.consent import Consent
from arboretum_server.games.starting.create import Creation
from arboretum_server.games.starting.expiry import EXPIRY, Expiry
from arboretum_server.games.starting.invitations import Invitations
from arboretum_server.games.starting.pairings import Pairings
from arboretum_server.games.starting.rematch import Rematches
from arboretum_server.games.starting.seating import Seating
from arboretum_server.games.takebacks import Takebacks
from arboretum_server.games.watch import Heads, Watchers
from arboretum_server.rules.game import Game
from arboretum_server.rules.setup import Person
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.log import Log
from arboretum_server.store.outages import GIVE_BACK, REPAIR
from arboretum_server.store.stored_pb2 import Account
from arboretum_server.store.worker import Lane


class GameHooks(NamedTuple):
    """What games ask of the features above them."""

    subscriptions: Sequence[Subscription]
    keys_of_game: Callable[[str], list[str]]
    opens_replay: Callable[[Log, str], Awaitable[bool]]
    turn_comments: TurnComments
    accept_by: Callable[[Log], Awaitable[int | None]]
    blocked: Callable[[Person, Person], Awaitable[None]]
    league_invitations: Callable[[Person], Awaitable[list[LeagueInvitation]]]
    require_bot: Callable[[str], None]
    keep_addresses: Callable[[Person, str, Mapping[int, str], str], Awaitable[None]]
    announce_chat: Callable[[str, Game, Person], Awaitable[None]]
    relies_on_mail: Callable[[Account], bool]
    takes_replies: bool
    read_mailbox: Callable[[int], Awaitable[None]]


class Games:
    def __init__(self, base: Base, hooks: GameHooks) -> None:
        store, redis, clock, policy = base.store, base.store.redis, base.store.clock, base.policy
        events, views, accounts, deletions = base.events, base.views, base.accounts, base.deletions
        jobs, outages, rates = base.jobs, base.outages, base.rates

        self.commands = commands = Commands(events, hooks.subscriptions, clock)
        self.indexes = indexes = Indexes(redis, events)
        self.admission = admission = Admission(Reservations(redis, clock), indexes, policy)
        self.consent = consent = Consent(accounts, indexes)
        self.seating = seating = Seating(
            events, commands, views, deletions, admission, indexes, accounts, consent
        )
        self.creation = Creation(
            store=store,
            events=events,
            commands=commands,
            views=views,
            accounts=accounts,
            deletions=deletions,
            admission=admission,
            indexes=indexes,
            seating=seating,
            consent=consent,
            rates=rates,
            require_bot=hooks.require_bot,
            keep_addresses=hooks.keep_addresses,
        )
        self.rematches = Rematches(store, events, commands, views, accounts, self.creation)
        self.invitations = Invitations(store, events)
        self.pairings = Pairings(store, commands, indexes)
        self.blocking = BlockCommands(accounts, base.blocks, indexes, seating, hooks.blocked)

        self.vacations = Vacations(accounts, indexes, jobs, policy, clock)
        self.pauses = ClockPauses(accounts, outages, clock, hooks.relies_on_mail, hooks.accept_by)
        self.running_clocks = RunningClocks(events, indexes, self.pauses, views, clock)
        self.timeouts = Timeouts(
            redis=redis,
            events=events,
            commands=commands,
            views=views,
            pauses=self.pauses,
            outages=outages,
            jobs=jobs,
            policy=policy,
            clock=clock,
            takes_replies=hooks.takes_replies,
            read_mailbox=hooks.read_mailbox,
        )
        self.moves = Moves(events, commands, views, self.vacations)
        self.endings = Endings(commands, views, accounts)
        self.takebacks = Takebacks(commands, views, self.pauses)

        self.chat_store = chat = ChatStore(redis, clock)
        self.seen_marks = seen = SeenMarks(redis)
        self.seen = SeenCommands(events, seen, deletions)
        self.chats = Chats(events, chat, seen, views, accounts, rates, policy, hooks.announce_chat)
        self.notes = Notes(events, chat, deletions, policy)

        self.inbox_orders, self.hint_marks = orders, marks = InboxOrders(redis), HintMarks(redis)
        overviews = Overviews(indexes, seen, accounts)
        self.listing = GameLists(
            events,
            indexes,
            orders,
            views,
            policy,
            marks,
            consent,
            overviews,
            hooks.league_invitations,
            hooks.accept_by,
        )
        self.looking = GameQuestions(events, views, rates, base.presence)
        self.watchers = Watchers(
            events,
            Heads(redis),
            base.wakeups,
            views,
            self.chats,
            indexes,
            base.authentication,
            base.presence,
            policy,
        )

        self.replays = Replays(events, views, rates, policy)
        self.replay_links = ReplayLinks(
            store, events, accounts, deletions, rates, policy.closed, hooks.opens_replay
        )
        self.records = Records(
            store,
            events,
            commands,
            views,
            indexes,
            deletions,
            rates,
            hooks.keys_of_game,
            hooks.turn_comments,
        )
        uncached = EventStore(redis, cache_bytes=0)
        self.public_games = PublicGames(
            PublicOrder(store, uncached),
            uncached,
            accounts,
            base.authentication,
            self.watchers,
            rates,
            policy,
        )
        self.forks = Forks(store, events, commands, views, accounts, self.creation)

        repair = ClockRepair(store, events, commands, accounts, jobs, outages, policy)
        self.lanes = {
            CLOCK: Lane(self.timeouts.keep_time, 16),
            EXPIRY: Lane(Expiry(commands, accounts, outages, clock).do_job, 4),
            GIVE_BACK.kind: Lane(self.timeouts.give_back, 1),
            REPAIR.kind: Lane(repair.do_repair, 1),
        }
