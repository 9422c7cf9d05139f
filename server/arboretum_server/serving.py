"""The one place that wires the features together, starts them and stops them."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from arboretum_server.accounts.authentication import Authentication
from arboretum_server.accounts.codes import Codes
from arboretum_server.accounts.deletions import Deletions
from arboretum_server.accounts.logins import Logins
from arboretum_server.accounts.profiles import Profiles
from arboretum_server.accounts.registration import Registration
from arboretum_server.accounts.repository import Accounts
from arboretum_server.api.endpoints import Endpoints
from arboretum_server.api.grpc_server import GrpcServer
from arboretum_server.api.handlers.accounts import AccountHandlers
from arboretum_server.api.handlers.chat import ChatHandlers
from arboretum_server.api.handlers.games import GameHandlers
from arboretum_server.api.handlers.invitations import InvitationHandlers
from arboretum_server.api.handlers.looking import LookingHandlers
from arboretum_server.api.handlers.notices import NoticeHandlers
from arboretum_server.api.handlers.replays import ReplayHandlers
from arboretum_server.api.handlers.reviews import ReviewHandlers
from arboretum_server.api.handlers.server import ServerHandlers
from arboretum_server.api.handlers.sharing import SharingHandlers
from arboretum_server.api.handlers.tokens import TokenHandlers
from arboretum_server.api.http.server import HttpServer, bind
from arboretum_server.api.metrics import Metrics
from arboretum_server.api.table import Row, behind_a_login, table
from arboretum_server.api.turn_links import TurnLinkAccess
from arboretum_server.bots import availability
from arboretum_server.bots.hints import Hints
from arboretum_server.bots.pool import BotPools
from arboretum_server.bots.reviews.job import REVIEW, Reviewer
from arboretum_server.bots.reviews.queries import ReviewQueries
from arboretum_server.bots.reviews.repository import Reviews
from arboretum_server.bots.reviews.trying import Trials
from arboretum_server.bots.turns import BOT_TURN, SLOW_BOT_TURN, BotTurns
from arboretum_server.closing import Closing
from arboretum_server.games.admission import Admission
from arboretum_server.games.chat import Chats
from arboretum_server.games.chat_store import ChatStore
from arboretum_server.games.clocks.jobs import CLOCK
from arboretum_server.games.clocks.pauses import ClockPauses
from arboretum_server.games.clocks.repair import ClockRepair
from arboretum_server.games.clocks.timeouts import Timeouts
from arboretum_server.games.clocks.vacations import Vacations
from arboretum_server.games.commands import Commands
from arboretum_server.games.create import Creation
from arboretum_server.games.fork import Forks
from arboretum_server.games.heads import Heads
from arboretum_server.games.hint_marks import HintMarks
from arboretum_server.games.inbox_orders import InboxOrders
from arboretum_server.games.indexes import Indexes
from arboretum_server.games.invitations import Invitations
from arboretum_server.games.listing import Listing
from arboretum_server.games.looking import Looking
from arboretum_server.games.play import Moves
from arboretum_server.games.records import Records
from arboretum_server.games.replay import Replays
from arboretum_server.games.replay_links import ReplayLinks
from arboretum_server.games.reservations import Reservations
from arboretum_server.games.seating import Seating
from arboretum_server.games.watch import Watchers
from arboretum_server.links import Links
from arboretum_server.maintenance.kinds import keys_of_game
from arboretum_server.notifications.announcing import Announcer, Send
from arboretum_server.notifications.channels import Channels, relies_on_mail
from arboretum_server.notifications.deliveries import LETTER, Deliveries
from arboretum_server.notifications.failures import Failures
from arboretum_server.notifications.mail.account_commands import AccountCommands
from arboretum_server.notifications.mail.answer_letters import AnswerLetters
from arboretum_server.notifications.mail.answering import Answering
from arboretum_server.notifications.mail.bounces import Bounces
from arboretum_server.notifications.mail.chat_letters import ChatLetters
from arboretum_server.notifications.mail.commands import MailCommands
from arboretum_server.notifications.mail.confirmations import Confirmations
from arboretum_server.notifications.mail.directory import Directory
from arboretum_server.notifications.mail.game_letters import CHAT, GameLetters
from arboretum_server.notifications.mail.guests.answers import GuestAnswers
from arboretum_server.notifications.mail.guests.guest_list import GUESTS, GuestList
from arboretum_server.notifications.mail.guests.inviting import Inviting
from arboretum_server.notifications.mail.mailbox import ROUND, Mailbox
from arboretum_server.notifications.mail.misdirected import Misdirected
from arboretum_server.notifications.mail.outbox import Outbox
from arboretum_server.notifications.mail.sender import Sender
from arboretum_server.notifications.mail.settings import takes_replies
from arboretum_server.notifications.mail.stopping import Stopping
from arboretum_server.notifications.mail.tokens import MailTokens
from arboretum_server.notifications.mail.turn_links import TurnLinks
from arboretum_server.notifications.notices import HOOK, MAIL, PUSH
from arboretum_server.notifications.push.delivery import PushChannel
from arboretum_server.notifications.webhooks.client import Webhooks
from arboretum_server.notifications.webhooks.delivery import WebhookChannel
from arboretum_server.rules.game import Game
from arboretum_server.rules.setup import Person
from arboretum_server.settings import Settings
from arboretum_server.store.events import EventStore
from arboretum_server.store.jobs import Jobs
from arboretum_server.store.opening import own_store
from arboretum_server.store.outages import REPAIR, Outages
from arboretum_server.store.rates import Rates
from arboretum_server.store.store import Store
from arboretum_server.store.wakeups import Wakeups
from arboretum_server.store.worker import Lane, Worker
from arboretum_server.subscriptions import subscriptions
from arboretum_server.views.updates import Views

_GRACE_SECONDS = 5


class Features:
    """Each is made from those before it. Only this module and the commands hold them all."""

    def __init__(
        self, store: Store, settings: Settings | None = None, links: Links | None = None
    ) -> None:
        self.store, self.settings = store, settings or Settings()
        self.links = links = links or Links()
        redis, clock, policy, mail = (
            store.redis,
            store.clock,
            self.settings.policy,
            self.settings.mail,
        )

        self.events = events = EventStore(redis)
        self.jobs = jobs = Jobs(redis, clock)
        self.outages = outages = Outages(redis, clock, policy)
        self.rates = rates = Rates(redis, clock, policy)

        self.accounts = accounts = Accounts(redis)
        self.authentication = Authentication(accounts, clock)
        self.wakeups = Wakeups(redis, accounts.forget)
        self.deletions = deletions = Deletions(redis)
        self.profiles = Profiles(accounts, clock)
        self.registration = Registration(store, accounts, rates)
        codes = Codes(store, accounts)
        self.logins = Logins(accounts, codes, rates, policy, clock)

        self.views = views = Views(self.profiles.names_of)
        self.commands = commands = Commands(events, subscriptions(policy), clock)
        self.indexes = indexes = Indexes(redis, events)
        self.inbox_orders, self.chat_store = InboxOrders(redis), ChatStore(redis, clock)
        self.admission = admission = Admission(Reservations(redis, clock), indexes, policy)
        self.seating = seating = Seating(events, commands, views, deletions, admission, indexes)
        guests = GuestList(store, mail, accounts, rates)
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
            rates=rates,
            require_bot=availability.require,
            keep_addresses=guests.keep,
        )
        self.vacations = vacations = Vacations(accounts, indexes, jobs, policy, clock)
        self.moves = Moves(events, commands, views, vacations)
        self.invitations, self.looking = Invitations(store, events), Looking(events, views, rates)
        self.listing = Listing(events, indexes, self.inbox_orders, views, policy, HintMarks(redis))
        self.chats = Chats(
            events, self.chat_store, views, deletions, rates, policy, self._announce_chat
        )
        self.watchers = Watchers(
            events,
            Heads(redis),
            self.wakeups,
            views,
            self.chats,
            indexes,
            self.authentication,
            policy,
        )
        self.replays = Replays(events, views, rates, policy)
        self.replay_links = ReplayLinks(store, events, accounts, deletions, rates)
        self.records = Records(
            store, events, commands, views, indexes, deletions, rates, keys_of_game
        )
        self.forks = Forks(store, events, commands, views, accounts, self.creation)
        self.clock_repair = ClockRepair(store, events, commands, accounts, jobs, outages, policy)
        pauses = ClockPauses(
            accounts, outages, clock, lambda account: bool(mail) and relies_on_mail(account)
        )
        self.timeouts = timeouts = Timeouts(
            events,
            commands,
            views,
            pauses,
            outages,
            policy,
            clock,
            takes_replies(mail),
            self._read_mailbox,
        )

        self.failures = failures = Failures()
        deliveries, tokens = Deliveries(redis, jobs), MailTokens(store, accounts, events)
        self.channels = channels = Channels(accounts, indexes, jobs, deliveries)
        directory, mail_links = Directory(store, accounts), links.for_mail
        self.stopping = stopping = Stopping(store, tokens, accounts, directory, channels)
        self.turn_links = TurnLinks(tokens, events)
        self.confirmations = confirmations = Confirmations(
            store, mail, accounts, codes, rates, deliveries, channels, directory
        )
        sender = Sender(mail, tokens, accounts, deliveries, outages, failures, clock)
        letters = GameLetters(
            store, sender, tokens, views, pauses, self.chat_store, deliveries, mail_links
        )
        self.chat_letters = ChatLetters(
            events, accounts, letters, sender, confirmations, jobs, rates, failures, policy
        )
        self.inviting = inviting = Inviting(
            store,
            mail,
            events,
            views,
            guests,
            self.invitations,
            directory,
            stopping,
            confirmations,
            deliveries,
            tokens,
            rates,
            mail_links,
        )
        self.outbox = Outbox(
            sender,
            AnswerLetters(events, letters, sender, self.listing, timeouts, tokens),
            inviting,
            accounts,
            codes,
            deliveries,
            confirmations,
            failures,
            mail_links,
            clock,
        )
        bounces = Bounces(store, tokens, events, accounts, deliveries, confirmations, failures)
        of_account = AccountCommands(
            store,
            events,
            self.registration,
            self.creation,
            seating,
            indexes,
            vacations,
            outages,
            channels,
            stopping,
        )
        answering = Answering(
            store,
            mail,
            tokens,
            events,
            MailCommands(commands, views, seating, timeouts, vacations, self.chats, of_account),
            of_account,
            GuestAnswers(
                store, events, accounts, self.registration, seating, inviting, directory, stopping
            ),
            Misdirected(mail, accounts, directory, indexes, deliveries),
            stopping,
            bounces,
            deliveries,
            rates,
        )
        self.mailbox = Mailbox(mail, answering.receive, jobs, outages, failures, policy, clock)
        client = Webhooks(self.settings.private_webhooks)
        self.webhooks = WebhookChannel(store, client, accounts, rates, channels, views, pauses)
        senders: dict[str, Send] = {HOOK: self.webhooks.send_notice}
        contact = f"mailto:{mail.address}" if mail else links.origin
        self.push = PushChannel(store, client, accounts, rates, views, contact)
        if self.push.signer:
            senders[PUSH] = self.push.send_notice
        if mail:
            senders[MAIL] = letters.send_notice
        self.announcer = Announcer(
            events, accounts, deliveries, channels, failures, policy, clock, senders
        )

        self.review_queries = ReviewQueries(events, Reviews(redis), views, jobs, rates)
        self.closing = Closing(
            accounts,
            deletions,
            indexes,
            self.inbox_orders,
            seating,
            self.records,
            self.chat_store,
            self.replay_links,
            channels,
            directory,
        )

    async def _announce_chat(self, game_id: str, game: Game, author: Person) -> None:
        await self.chat_letters.announce(game_id, game, author)

    async def _read_mailbox(self, until: int) -> None:
        await self.mailbox.read(until)


def _lanes(f: Features, pools: BotPools) -> dict[str, Lane]:
    """What does each kind of job, and how many at once."""
    turns = BotTurns(f.store, f.events, f.commands, pools)
    reviewer = Reviewer(f.store, f.events, Reviews(f.store.redis), pools.hard)
    return {
        BOT_TURN: Lane(turns.play_bots, 8),
        SLOW_BOT_TURN: Lane(turns.play_bots, pools.hard.size),
        REVIEW: Lane(reviewer.review_further, pools.hard.size),
        CLOCK: Lane(f.timeouts.keep_time, 16),
        MAIL: Lane(f.announcer.announce, 4),
        HOOK: Lane(f.announcer.announce, 64),
        PUSH: Lane(f.announcer.announce, 16),
        LETTER: Lane(f.outbox.send_letter, 4),
        GUESTS: Lane(f.inviting.do_job, 4),
        CHAT: Lane(f.chat_letters.send_chat, 4),
        ROUND.kind: Lane(f.mailbox.do_round, 1),
        REPAIR.kind: Lane(f.clock_repair.do_repair, 1),
    }


def _table(f: Features, pools: BotPools) -> list[Row]:
    settings, clock = f.settings, f.store.clock
    private = bool(settings.web and settings.web.private)
    rows = table(
        AccountHandlers(
            f.accounts,
            f.registration,
            f.logins,
            f.profiles,
            f.vacations,
            f.confirmations,
            f.closing,
            f.links,
        ),
        TokenHandlers(f.logins, f.events),
        GameHandlers(
            f.creation,
            f.seating,
            f.moves,
            f.timeouts,
            f.listing,
            f.watchers,
            f.invitations,
            f.inviting,
            f.rates,
        ),
        LookingHandlers(f.looking),
        InvitationHandlers(f.invitations, f.views, f.registration, f.inviting.guests, f.links),
        ChatHandlers(f.chats),
        NoticeHandlers(
            f.accounts, f.channels, f.confirmations, f.webhooks, f.push, settings.mail, clock
        ),
        ReplayHandlers(f.replays, f.records, f.forks),
        SharingHandlers(f.replays, f.replay_links, f.records, f.review_queries, f.views, f.links),
        ReviewHandlers(
            f.review_queries,
            Hints(f.store, f.events, f.views, HintMarks(f.store.redis), f.rates, pools.hard),
            Trials(f.store, f.review_queries, f.rates, pools.hard),
        ),
        ServerHandlers(
            settings.policy,
            settings.mail,
            clock,
            f.links,
            f.push.signer.public_key if f.push.signer else b"",
            flaky=settings.flaky is not None,
            private=private,
        ),
    )
    return behind_a_login(rows) if private else rows


class Running(NamedTuple):
    port: int
    web_port: int | None
    idle_seconds: Callable[[], float]


@asynccontextmanager
async def serving(store: Store, settings: Settings) -> AsyncIterator[Running]:
    pools, policy = BotPools(settings.bot_processes), settings.policy
    most_bytes = policy.quota("message-bytes").most
    server = GrpcServer(most_bytes, settings.proxies, settings.shares_port)
    servers: list[GrpcServer | HttpServer] = [server]

    async def follow_health() -> None:
        while True:
            await asyncio.sleep(1)
            serves = await store.answers()
            for each in servers:
                await each.report_health(serves)

    async with AsyncExitStack() as stack:
        stack.callback(pools.close)
        port = server.listen(settings.listen, settings.tls)
        listener = bind(settings.web, shared=settings.shares_port) if settings.web else None
        web_port = stack.enter_context(listener).getsockname()[1] if listener else None

        features = Features(store, settings, settings.links(port, web_port))
        worker = Worker(store, features.jobs, features.outages, policy, _lanes(features, pools))
        api = Endpoints(features.authentication, TurnLinkAccess(features.turn_links))
        endpoints = list(map(api.of, _table(features, pools)))
        if settings.metrics:
            metrics = Metrics(features.events, features.failures, features.watchers, worker)
            endpoints = list(map(metrics.around, endpoints))
            stack.enter_context(metrics.exposed(*settings.metrics))
        if settings.flaky is not None:
            from arboretum_server.api.flaky import Flaky

            endpoints = list(map(Flaky(settings.flaky).around, endpoints))

        await server.start(endpoints)
        if settings.web and listener:
            unsubscribe = features.stopping.by_token
            http = HttpServer(
                endpoints, settings.web, most_bytes, settings.proxies, store.identity, unsubscribe
            )
            servers.append(http)
            await http.start(listener)
        tasks = await stack.enter_async_context(asyncio.TaskGroup())
        work = (
            worker.run(),
            features.wakeups.listen(worker.nudge),
            follow_health(),
            features.mailbox.begin_rounds(),
            pools.compile_ahead(),
        )
        background = [tasks.create_task(loop) for loop in work]
        try:
            _heed_cancellation()
            yield Running(
                port,
                web_port,
                lambda: 0 if worker.busy else api.idle_seconds,
            )
        finally:
            features.watchers.stop()  # or the server would wait out every open stream
            await asyncio.gather(*(each.stop(_GRACE_SECONDS) for each in servers))
            await worker.drain(_GRACE_SECONDS)
            # More than once, for the reason in `_heed_cancellation`.
            while running := [task for task in background if task.cancel()]:
                await asyncio.wait(running, timeout=0.1)
            await features.mailbox.close()


async def run(
    settings: Settings, redis: str | Path, on_ready: Callable[[int, int | None], None]
) -> None:
    """Serves until cancelled. `redis` is a URL, or the folder in which to run one.

    `on_ready` is told the ports of gRPC and of HTTP.
    """
    async with own_store(redis) as store, serving(store, settings) as running:
        on_ready(running.port, running.web_port)
        await asyncio.Event().wait()


def _heed_cancellation() -> None:
    """On Python 3.11 a cancellation is lost if it meets redis-py's wait_for as that ends."""
    if (task := asyncio.current_task()) and task.cancelling():
        raise asyncio.CancelledError
