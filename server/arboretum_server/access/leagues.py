"""Who may see a league, and who may run it."""

import hmac
from collections.abc import Container
from typing import NamedTuple, Protocol

from arboretum_server.access.calls import Visitor
from arboretum_server.rules.setup import Person
from arboretum_server.store.ids import spell
from arboretum_server.store.store import Store

_SECRET_LENGTH = 20
"""Each character has five bits."""


class League(Protocol):
    """What these rules need to know of one."""

    organiser: Person
    links_replaced: int

    @property
    def private(self) -> bool: ...
    @property
    def ladder(self) -> str: ...
    def has_part(self, person: Person | None) -> bool: ...
    def was_removed(self, person: Person | None) -> bool: ...


class Viewer(NamedTuple):
    person: Person | None = None
    secret: str = ""
    """The one that they brought."""
    has_all_rights: bool = False
    """Whether their token has no limit."""
    sees_public: bool = True

    @classmethod
    def of(cls, visitor: Visitor, secret: str = "") -> "Viewer":
        has_all_rights = visitor.caller is not None and not visitor.caller.scope
        return cls(visitor.person, secret, has_all_rights, visitor.sees_public)


def belongs(league: League, person: Person | None) -> bool:
    """Whether it is among their leagues. A private one no longer is, once they are removed."""
    shut_out = league.private and league.was_removed(person) and person != league.organiser
    return league.has_part(person) and not shut_out


def may_see(store: Store, league_id: str, league: League, viewer: Viewer) -> bool:
    if not league.private:
        return viewer.sees_public
    return belongs(league, viewer.person) or _brought_link(store, league_id, league, viewer)


def link_secret_for(store: Store, league_id: str, league: League, viewer: Viewer) -> str:
    """It shows a private league, and lets its bearer join. Empty if the viewer may not have it."""
    runs = viewer.person == league.organiser and viewer.has_all_rights
    trusted = league.private and (runs or _brought_link(store, league_id, league, viewer))
    return _link_secret(store, league_id, league) if trusted else ""


def replay_secret(store: Store, league_id: str, league: League) -> str:
    """It opens a private league's finished games, and nothing else. It ends with the link."""
    return _secret(store, "league replays", league_id, league) if league.private else ""


def reason_for_annulling(players: Container[Person], reason: str, reader: Person | None) -> str:
    """The operator's reason is for the game's own players."""
    return reason if reader in players else ""


def _brought_link(store: Store, league_id: str, league: League, viewer: Viewer) -> bool:
    genuine = _link_secret(store, league_id, league)
    return hmac.compare_digest(genuine.encode(), viewer.secret.encode())


def _link_secret(store: Store, league_id: str, league: League) -> str:
    """A ladder's seasons share one, so that its link goes on working."""
    return _secret(store, "league link", league.ladder or league_id, league)


def _secret(store: Store, purpose: str, league_id: str, league: League) -> str:
    replaced = [str(league.links_replaced)] if league.links_replaced else []
    return spell(store.derive(purpose, league_id, *replaced)[:_SECRET_LENGTH])
