"""Wires mail, push and webhooks."""

from collections.abc import Awaitable, Callable

from arboretum_server.base import Base
from arboretum_server.games import VACATION, Games
from arboretum_server.links import Links
from arboretum_server.notifications.announcing import Announcer, Send
from arboretum_server.notifications.channels import Channels
from arboretum_server.notifications.deliveries import LETTER, Deliveries
from arboretum_server.notifications.description import Descriptions
from arboretum_server.notifications.dispatch import Dispatcher
from arboretum_server.notifications.failures import Failures
from arboretum_server.notifications.mail.answering.account_commands import AccountCommands
from arboretum_server.notifications.mail.answering.answers import Addressed
from arboretum_server.notifications.mail.answering.commands import MailCommands
from arboretum_server.notifications.mail.answering.guests import GuestAnswers
from arboretum_server.notifications.mail.answering.letters import AnswerLetters
from arboretum_server.notifications.mail.answering.misdirected import Misdirected
from arboretum_server.notifications.mail.answering.questions import Questions
from arboretum_server.notifications.mail.answering.receiving import MailReceiver
from arboretum_server.notifications.mail.bounces import Bounces
from arboretum_server.notifications.mail.chat_letters import ChatLetters
from arboretum_server.notifications.mail.confirmations import Confirmations
from arboretum_server.notifications.mail.directory import Directory
from arboretum_server.notifications.mail.game_letters import CHAT, GameLetters
from arboretum_server.notifications.mail.guests.guest_list import GUESTS, GuestList
from arboretum_server.notifications.mail.guests.inviting import GuestInvitations
from arboretum_server.notifications.mail.logins import MailedLogins
from arboretum_server.notifications.mail.mailbox import ROUND, Mailbox
from arboretum_server.notifications.mail.outbox import Outbox
from arboretum_server.notifications.mail.sender import Sender
from arboretum_server.notifications.mail.settings import MailSettings
from arboretum_server.notifications.mail.stopping import Unsubscriptions
from arboretum_server.notifications.mail.tokens import MailTokens
from arboretum_server.notifications.mail.turn_links import TurnLinks
from arboretum_server.notifications.notices import HOOK, MAIL, PUSH
from arboretum_server.notifications.push import services
from arboretum_server.notifications.push.delivery import PushChannel
from arboretum_server.notifications.vacations import VacationEnds
from arboretum_server.notifications.webhooks.client import Webhooks
from arboretum_server.notifications.webhooks.delivery import WebhookChannel
from arboretum_server.store.worker import Lane


class Notifications:
    def __init__(
        self,
        base: Base,
        games: Games,
        guests: GuestList,
        links: Links,
        mail: MailSettings | None,
        private_webhooks: bool,
        read_token: Callable[[str], Awaitable[Addressed | None]],
    ) -> None:
        """`read_token` reads the reply addresses of the letters that higher features send."""
        store, redis, clock, policy = base.store, base.store.redis, base.store.clock, base.policy
        events, views, accounts = base.events, base.views, base.accounts
        jobs, outages, rates = base.jobs, base.outages, base.rates

        self.failures = failures = Failures()
        self.descriptions = Descriptions(redis)
        self.deliveries = deliveries = Deliveries(redis, jobs)
        self.channels = channels = Channels(accounts, games.indexes, jobs, deliveries)
        self.directory = directory = Directory(store, accounts)
        self.mail_tokens = tokens = MailTokens(store, accounts, events)
        self.turn_links = TurnLinks(tokens, events)
        self.stopping = Unsubscriptions(store, tokens, accounts, directory, channels, deliveries)
        self.confirmations = Confirmations(
            store, mail, accounts, base.codes, rates, deliveries, channels, directory
        )
        self.logins = MailedLogins(store, mail, base.logins, deliveries, directory)
        self.inviting = GuestInvitations(
            store=store,
            settings=mail,
            events=events,
            views=views,
            guests=guests,
            invitations=games.invitations,
            directory=directory,
            stopping=self.stopping,
            confirmations=self.confirmations,
            deliveries=deliveries,
            tokens=tokens,
            rates=rates,
            consent=games.consent,
            policy=policy,
            links=links.for_mail,
        )
        receive = self._answering(base, games, mail, read_token).receive
        self.mailbox = Mailbox(mail, receive, jobs, outages, failures, policy, clock)

        sender = Sender(
            mail, tokens, accounts, deliveries, outages, failures, self.descriptions, clock
        )
        self.game_letters = letters = GameLetters(
            store,
            sender,
            tokens,
            views,
            base.presence,
            games.pauses,
            games.chat_store,
            deliveries,
            links.for_mail,
            policy,
        )
        self.chat_letters = ChatLetters(events, accounts, letters, sender, jobs, rates, policy)
        answers = AnswerLetters(events, letters, sender, games.listing, games.timeouts, tokens)
        outbox = Outbox(
            sender,
            answers,
            self.inviting,
            self.logins,
            accounts,
            base.codes,
            deliveries,
            links.for_mail,
            clock,
        )

        client = Webhooks(private_webhooks)
        contact = services.contact(mail.address if mail else "", links.origin)
        self.webhooks = WebhookChannel(
            store, client, accounts, rates, channels, views, games.pauses, links.for_mail
        )
        self.push = PushChannel(store, client, accounts, rates, views, contact)
        self.senders: dict[str, Send] = {HOOK: self.webhooks.send_notice}
        if self.push.signer:
            self.senders[PUSH] = self.push.send_notice
        if mail:
            self.senders[MAIL] = letters.send_notice

        announcer = Announcer(events, accounts, deliveries, policy, clock, self.senders)
        ends = VacationEnds(
            accounts, games.indexes, jobs, letters, self.webhooks, self.push, self.senders, clock
        )
        self.dispatcher = dispatcher = Dispatcher(base.accounts, channels, failures, policy, clock)
        self.lanes = {
            MAIL: dispatcher.lane(announcer.find, 4),
            HOOK: dispatcher.lane(announcer.find, 64),
            PUSH: dispatcher.lane(announcer.find, 16),
            LETTER: dispatcher.lane(outbox.find, 4),
            CHAT: dispatcher.lane(self.chat_letters.find, 4),
            VACATION: dispatcher.lane(ends.find, 16),
            GUESTS: Lane(self.inviting.do_job, 4),
            ROUND.kind: Lane(self.mailbox.do_round, 1),
        }

    def _answering(
        self,
        base: Base,
        games: Games,
        mail: MailSettings | None,
        read_token: Callable[[str], Awaitable[Addressed | None]],
    ) -> MailReceiver:
        store, events, accounts, tokens = base.store, base.events, base.accounts, self.mail_tokens
        deliveries, channels, stopping = self.deliveries, self.channels, self.stopping
        of_account = AccountCommands(base, games, channels, stopping, tokens)
        guests = GuestAnswers(
            base, games.seating, self.inviting, self.directory, stopping, of_account
        )
        return MailReceiver(
            store=store,
            settings=mail,
            tokens=tokens,
            commands=MailCommands(games, of_account, tokens),
            questions=Questions(base, games, tokens),
            account_commands=of_account,
            guests=guests,
            misdirected=Misdirected(mail, accounts, self.directory, games.indexes, deliveries),
            stopping=stopping,
            bounces=Bounces(store, tokens, events, accounts, deliveries, channels, self.failures),
            deliveries=deliveries,
            rates=base.rates,
            activity=base.activity,
            read_other_token=read_token,
        )
