"""What a feature declares, and the core to which all the features are wired."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from arboretum_server.accounts.checks import STORED as ACCOUNTS
from arboretum_server.accounts.names.claims import SETTLE
from arboretum_server.base import Base
from arboretum_server.bots import availability
from arboretum_server.bots.reviews.keys import STORED as REVIEWS
from arboretum_server.bots.reviews.keys import reviews_of
from arboretum_server.bots.wiring import Bots
from arboretum_server.closing import ERASE, AccountClosures
from arboretum_server.core.checks import stored_games
from arboretum_server.core.handlers import rows
from arboretum_server.core.parts import Part, Parts
from arboretum_server.core.subscriptions import subscriptions
from arboretum_server.downloads import Downloads
from arboretum_server.games import GameHooks, Games, Subscription
from arboretum_server.links import Links
from arboretum_server.maintenance.schema import Schema, StoredData
from arboretum_server.notifications import STORED as NOTICES
from arboretum_server.notifications import GuestList, Notifications, relies_on_mail, takes_replies
from arboretum_server.settings import Settings
from arboretum_server.store import keys
from arboretum_server.store.data_files import REWRITE, rewrite_files
from arboretum_server.store.store import Store
from arboretum_server.store.worker import Lane


@dataclass(frozen=True)
class Feature:
    wire: Callable[["Core"], Part]
    stored: StoredData = field(default_factory=StoredData)
    subscriptions: Sequence[Subscription] = ()
    """Which of a game's events start which of its jobs."""


class Core(Base):
    """Only the features' wiring and the operator's commands hold all of it."""

    def __init__(
        self, store: Store, settings: Settings, links: Links, features: Sequence[Feature]
    ) -> None:
        others, mail, policy = Parts(lambda: self.parts), settings.mail, settings.policy
        super().__init__(store, policy, others.name_changed)
        self.settings, self.links, self.others = settings, links, others
        self._kinds_of_a_game = (*schema_of(features).of_a_game, keys.summary)

        guests = GuestList(store, mail, self.accounts, self.rates)
        hooks = GameHooks(
            subscriptions=[*subscriptions(policy), *_subscriptions_of(features)],
            keys_of_game=self._keys_of_game,
            opens_replay=others.opens_replay,
            turn_comments=others.turn_comments,
            accept_by=others.accept_by,
            blocked=others.blocked,
            league_invitations=others.league_invitations,
            require_bot=availability.require,
            keep_addresses=guests.keep,
            announce_chat=lambda *message: self.notices.chat_letters.announce(*message),
            relies_on_mail=lambda account: bool(mail) and relies_on_mail(account),
            takes_replies=takes_replies(mail),
            read_mailbox=lambda until: self.notices.mailbox.read(until),
        )
        self.games = games = Games(self, hooks)
        self.notices: Notifications = Notifications(
            self, games, guests, links, mail, settings.private_webhooks, others.read_token
        )
        self.bots = Bots(self, games, settings.bot_processes, others.reviewed, others.found_best)
        self.downloads = Downloads(self, games, guests, others.account_data)
        self.closing = AccountClosures(self, games, self.notices, others.account_data)
        self.parts: list[Part] = [*(feature.wire(self) for feature in features), self._own_part()]

    def _own_part(self) -> Part:
        lanes = self.games.lanes | self.notices.lanes | self.bots.lanes
        lanes[SETTLE] = Lane(self.registration.claims.do_job, 4)
        lanes[ERASE] = Lane(self.closing.do_job, 1)
        lanes[REWRITE.kind] = Lane(partial(rewrite_files, self.store), 1)
        calls = rows(
            self,
            self.games,
            self.notices,
            self.bots,
            self.closing,
            self.downloads,
            self.settings,
            self.links,
        )
        return Part(calls, lanes, self.registration.held_names, self.closing.rewrite_if_deleted)

    def _keys_of_game(self, game_id: str) -> list[str]:
        return [*(kind(game_id) for kind in self._kinds_of_a_game), *reviews_of(game_id)]


def schema_of(features: Sequence[Feature]) -> Schema:
    own = [ACCOUNTS, NOTICES, REVIEWS, stored_games(_subscriptions_of(features))]
    return Schema([*own, *(feature.stored for feature in features)])


def _subscriptions_of(features: Sequence[Feature]) -> list[Subscription]:
    return [each for feature in features for each in feature.subscriptions]
