"""From what the user typed to a league: its id, its link, or the name of one of their own."""

import re
from contextlib import suppress
from itertools import islice
from typing import Annotated, NamedTuple

import typer

from arboretum.v1.league_service_pb2 import LEAGUE_SHELF_MINE, LEAGUE_SHELF_OPEN
from arboretum.v1.leagues_pb2 import League
from arboretum_client import sdk
from arboretum_client.cli.config import fold_case
from arboretum_client.shared.errors import UsageError

_LINK = re.compile(r"(?:.*/league/)?([0-9a-hjkmnp-tv-z]{10})/?(?:#key=([0-9a-z]*))?")
_MOST_SEARCHED = 200

LeagueArgument = Annotated[
    str,
    typer.Argument(
        metavar="LEAGUE", help="Its id or link. For one of yours, its name or its id's start."
    ),
]
PairingArgument = Annotated[
    int, typer.Argument(metavar="PAIRING", min=1, max=10**6, help="Its number, from `pairings`.")
]


class Named(NamedTuple):
    id: str
    secret: str = ""


def resolve(client: sdk.Client, text: str) -> Named:
    wanted = fold_case(text.strip())
    if not wanted:
        raise UsageError("The league's id is empty. To list your leagues: arboretum league list")
    link = _LINK.fullmatch(wanted)
    if link and not link[0].isalpha():  # A word of ten letters is more likely a name.
        return Named(link[1], link[2] or "")
    for shelf in (LEAGUE_SHELF_MINE, LEAGUE_SHELF_OPEN):
        with suppress(sdk.NotLoggedIn):
            known = list(islice(client.leagues.list(shelf), _MOST_SEARCHED))
            if matches := _matches(known, wanted):
                return _only(matches, text)
    if link:
        return Named(link[1])
    raise sdk.NotFound(
        f'None of your leagues is called "{text}". For any other, give its whole id or link. '
        "To list yours: arboretum league list"
    )


def current_season(client: sdk.Client, named: Named) -> Named:
    """Of a ladder. Any other league stays as it is."""
    league = client.leagues.get(named.id, secret=named.secret).league
    return named._replace(id=league.current_league_id)


def shareable(league: League) -> str:
    """What to give to `league join`."""
    return league.url or league.id + (league.secret and f"#key={league.secret}")


def _matches(known: list[League], wanted: str) -> list[League]:
    """A name means its latest season."""
    seasons = [each for each in known if fold_case(each.name) == wanted]
    ids = {each.id for each in seasons}
    latest = [each for each in seasons if each.next_league_id not in ids]
    others = (e for e in known if fold_case(e.title) == wanted or e.id.startswith(wanted))
    return latest or list(others)


def _only(matches: list[League], text: str) -> Named:
    if matches[1:]:
        ids = ", ".join(each.id for each in matches[:10])
        raise UsageError(f'"{text}" could mean several leagues: {ids}. Give the id.')
    return Named(matches[0].id)
