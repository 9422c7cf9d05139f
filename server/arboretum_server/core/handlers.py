"""Wires the handlers of the core's calls."""

from arboretum_server.accounts.passkeys.challenges import Challenges
from arboretum_server.accounts.passkeys.keyring import Passkeys
from arboretum_server.accounts.passkeys.site import site_of
from arboretum_server.api.handlers.accounts import AccountHandlers
from arboretum_server.api.handlers.chat import ChatHandlers
from arboretum_server.api.handlers.games import GameHandlers
from arboretum_server.api.handlers.invitations import InvitationHandlers
from arboretum_server.api.handlers.looking import QuestionHandlers
from arboretum_server.api.handlers.notices import NoticeHandlers
from arboretum_server.api.handlers.passkeys import PasskeyHandlers
from arboretum_server.api.handlers.privacy import PrivacyHandlers
from arboretum_server.api.handlers.replays import ReplayHandlers
from arboretum_server.api.handlers.reviews import ReviewHandlers
from arboretum_server.api.handlers.server import ServerHandlers
from arboretum_server.api.handlers.sharing import SharingHandlers
from arboretum_server.api.handlers.tokens import TokenHandlers
from arboretum_server.api.table import Row, table
from arboretum_server.base import Base
from arboretum_server.bots.wiring import Bots
from arboretum_server.closing import AccountClosures
from arboretum_server.downloads import Downloads
from arboretum_server.games import Games
from arboretum_server.links import Links
from arboretum_server.notifications import Notifications
from arboretum_server.settings import Settings


def rows(
    base: Base,
    games: Games,
    notices: Notifications,
    bots: Bots,
    closing: AccountClosures,
    downloads: Downloads,
    settings: Settings,
    links: Links,
) -> list[Row]:
    accounts, views, clock, mail = base.accounts, base.views, base.store.clock, settings.mail
    confirmations, push = notices.confirmations, notices.push
    site = None if settings.private else site_of(links)
    passkeys = Passkeys(site, accounts, base.logins, Challenges(base.store), base.rates)
    account_handlers = AccountHandlers(base, games, notices.logins, passkeys, closing, links)
    return table(
        account_handlers,
        TokenHandlers(base.logins, base.events),
        PasskeyHandlers(passkeys, account_handlers),
        GameHandlers(games, notices.inviting, base.rates, base.presence),
        QuestionHandlers(games.looking),
        InvitationHandlers(games.invitations, views, base.registration, links, notices.inviting),
        ChatHandlers(games.chats, games.notes, games.seen),
        NoticeHandlers(
            accounts, notices.channels, confirmations, notices.webhooks, push, mail, clock
        ),
        PrivacyHandlers(accounts, base.blocks, games.blocking, downloads, views),
        ReplayHandlers(games.replays, games.records, games.public_games, games.forks),
        SharingHandlers(
            games.replays, games.replay_links, games.records, bots.reviews, views, links
        ),
        ReviewHandlers(bots.reviews, bots.hints, bots.trials),
        ServerHandlers(
            settings.policy,
            mail,
            clock,
            links,
            notices.descriptions,
            push.signer.public_key if push.signer else b"",
            site.origin if site else "",
            flaky=settings.flaky is not None,
            private=settings.private,
        ),
    )
