"""`games` and `annul`."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from arboretum.text.words import count, listed
from arboretum_server.cli import options
from arboretum_server.cli.moderation import game_rows, output
from arboretum_server.cli.moderation.running import (
    PAGE,
    Json,
    Limit,
    PageToken,
    moderate,
)
from arboretum_server.moderation.acts import NOTE
from arboretum_server.moderation.feature import Moderation
from arboretum_server.moderation.game_listing import ListedGame
from arboretum_server.moderation.stuck_games import StuckGame
from arboretum_server.ratings.feature import recount
from arboretum_server.rules.setup import Person
from arboretum_server.store.store import Store


def games(
    search: Annotated[
        str, typer.Argument(metavar="[SEARCH]", help="A player's name, or the start of an id.")
    ] = "",
    stuck: Annotated[
        bool, typer.Option("--stuck", help="Only those that need a person, with why.")
    ] = False,
    ended: Annotated[
        bool | None,
        typer.Option("--ended/--unfinished", help="Only the ended, or only the others."),
    ] = None,
    limit: Limit = PAGE,
    page_token: PageToken = "",
    data_dir: options.DataDir = None,
    redis: options.RedisUrl = None,
    as_json: Json = False,
) -> None:
    """List games, with whom each waits for. Those that changed last come first.

    \b
      arboretum-server games
      arboretum-server games ben --unfinished
      arboretum-server games --stuck

    Private games are listed too, but no hand is shown. Imported games are left out.
    """
    if stuck and ended:
        raise typer.BadParameter("give either --stuck or --ended, not both.")

    async def show_all(moderation: Moderation, store: Store) -> None:
        found, token = await moderation.games.page(search, ended, limit, page_token)
        if as_json:
            output.say_json(list(map(game_rows.fields, found)), token)
        else:
            rows = [game_rows.row(game, store.clock()) for game in found]
            output.table(rows, spare=("TERMS", "TIME LEFT"), wrapping="PLAYERS")
        advice = " Give a player's whole name, or at least 4 characters of an id." * bool(search)
        none = f"No game matches.{advice}" if search or ended is not None else "There are no games."
        output.end_page(found, token, none)

    async def show_stuck(moderation: Moderation, _: Store) -> None:
        found, token = await moderation.stuck.page(search, limit, page_token)
        if as_json:
            output.say_json(list(map(_stuck_fields, found)), token)
        else:
            _say_stuck(found)
        output.end_page(found, token, f"No {'such ' * bool(search)}game is stuck.")

    moderate(redis, data_dir, show_stuck if stuck else show_all)


def annul(
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help="A game's id, or the start of it.")
    ] = None,
    player: Annotated[
        str | None,
        typer.Option("--rated-games-of", metavar="NAME", help="All of this account's rated games."),
    ] = None,
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why. The players are told.")] = "",
    yes: Annotated[bool, typer.Option("--yes", help="With --rated-games-of, don't ask.")] = False,
    data_dir: options.DataDir = None,
    redis: options.RedisUrl = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print each game as JSON.")] = False,
) -> None:
    """End a game with no result, and tell its players why.

    \b
      arboretum-server annul k3x9 --reason "Ben has left the club."
      arboretum-server annul --rated-games-of ben --reason "These games were arranged."

    A finished game loses its result, and counts for no rating. This can't be undone.
    --rated-games-of lists the games and asks first. If it is cut short, run it again.
    """
    if player is not None and game is None:
        _annul_rated_games(player, reason, redis, data_dir, yes=yes, as_json=as_json)
        return
    if game is None or player is not None:
        raise typer.BadParameter("give either a game or --rated-games-of NAME.")

    async def act(moderation: Moderation, _: Store) -> tuple[ListedGame, bool]:
        game_id = await moderation.games.whole_id(game)
        annulled = await moderation.acts.annul(game_id, reason)
        found = await moderation.games.one(game_id)
        assert found, "its log has just been read"
        return found, annulled

    found, annulled = moderate(redis, data_dir, act)
    people = [name for name in dict.fromkeys(found.players) if name not in ("(free)", "(guest)")]
    name = f"Game {found.summary.game_id}" + f" ({listed(people)})" * bool(people)
    if as_json:
        output.say_json([game_rows.fields(found)])
    else:
        output.say(f"{name} is annulled." if annulled else f"{name} already has no result.")


def _annul_rated_games(
    name: str, reason: str, redis: str | None, data_dir: Path | None, *, yes: bool, as_json: bool
) -> None:
    """Only the games that were shown are annulled, however long the answer takes."""

    async def find(moderation: Moderation, store: Store) -> tuple[Person, list[ListedGame]]:
        NOTE.text(reason)
        person = await moderation.acts.accounts.find(name)
        found = await moderation.games.rated_of(person)
        if not as_json:
            rows = [game_rows.row(game, store.clock()) for game in found]
            output.table(rows, spare=("TIME LEFT",), wrapping="PLAYERS")
        return person, found

    person, found = moderate(redis, data_dir, find)
    if not found:
        return output.hint(f"{name} has no rated game to annul.")
    game_ids, games = [game.summary.game_id for game in found], count(len(found), "rated game")
    if not yes:
        _confirm(f"This annuls {games} of {name}, for all their players and leagues, for good.")

    async def act(moderation: Moderation, store: Store) -> list[ListedGame]:
        listing, acts = moderation.games, moderation.acts
        await acts.begin_annulling(person, len(game_ids), reason)
        await recount(store, listing.events, game_ids, partial(acts.annul, reason=reason))
        return await listing.named(await listing.events.summaries(game_ids)) if as_json else []

    annulled = moderate(redis, data_dir, act)
    if as_json:
        return output.say_json(list(map(game_rows.fields, annulled)))
    return output.say(f"Annulled {games} of {name}. The server now works out the ratings again.")


def _confirm(warning: str) -> None:
    output.hint(warning)
    if not _can_ask():
        sys.exit("error: Nothing was annulled. To go ahead, add: --yes")
    if not typer.confirm("Go ahead?", err=True):
        sys.exit("Nothing was annulled.")


def _can_ask() -> bool:
    return sys.stdin.isatty()


def _say_stuck(found: Sequence[StuckGame]) -> None:
    for number, (game_id, game, reason) in enumerate(found):
        output.say(*[""] * bool(number))
        about = f"{output.listed(game.players)}; {game_rows.state(game.summary)}" if game else ""
        output.paragraph(about, f"{game_id}  ")
        output.paragraph(reason.why, "  Why: ")
        output.paragraph(reason.advice, "  Do:  ")
        output.say(*[f"       {reason.command}"] * bool(reason.command))


def _stuck_fields(stuck: StuckGame) -> dict[str, object]:
    game = game_rows.fields(stuck.game) if stuck.game else {"id": stuck.game_id}
    return game | stuck.reason._asdict()
