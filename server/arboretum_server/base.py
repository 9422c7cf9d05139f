"""Wires what every feature starts from: the store's parts, accounts and views."""

from collections.abc import Awaitable, Callable

from arboretum_server.accounts.activity import Activity
from arboretum_server.accounts.authentication import Authentication
from arboretum_server.accounts.blocks import Blocks
from arboretum_server.accounts.codes import Codes
from arboretum_server.accounts.deletions import Deletions
from arboretum_server.accounts.logins import Logins
from arboretum_server.accounts.presence import Presence
from arboretum_server.accounts.profiles import Profiles
from arboretum_server.accounts.registration import Registration
from arboretum_server.accounts.repository import Accounts
from arboretum_server.policy import Policy
from arboretum_server.rules.setup import Person
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.jobs import Jobs
from arboretum_server.store.outages import Outages
from arboretum_server.store.rates import Rates
from arboretum_server.store.store import Store
from arboretum_server.store.wakeups import Wakeups
from arboretum_server.views.updates import Views


class Base:
    def __init__(
        self, store: Store, policy: Policy, name_changed: Callable[[Person], Awaitable[None]]
    ) -> None:
        self.store, self.policy = store, policy
        redis, clock = store.redis, store.clock
        self.events = EventStore(redis, notes_damage=True)
        self.jobs = Jobs(redis, clock)
        self.outages = Outages(redis, clock, policy)
        self.rates = rates = Rates(redis, clock, policy)

        self.accounts = accounts = Accounts(redis, name_changed)
        self.activity = Activity(redis, clock)
        self.authentication = Authentication(accounts, self.activity, clock)
        self.wakeups = Wakeups(redis, accounts.forget)
        self.deletions = Deletions(redis)
        self.profiles = Profiles(accounts, clock)
        self.presence = Presence(redis, accounts, clock, policy)
        self.registration = Registration(store, accounts, rates, policy)
        self.blocks = Blocks(store, accounts)
        self.codes = Codes(store, accounts)
        self.logins = Logins(accounts, self.codes, self.activity, rates, policy, clock)
        self.views = Views(self.profiles.names_of)
