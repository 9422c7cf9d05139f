"""The letter that lists a player's games. It shows no card, and holds no game's secret."""

from collections.abc import Sequence
from typing import NamedTuple

from arboretum.text import listing
from arboretum.text.language import tr, tr_in, tr_plural
from arboretum.v1.game_pb2 import GameSummary
from arboretum_server.notation.times import time_zone
from arboretum_server.notifications.mail.writing.blocks import (
    Block,
    Glossary,
    Headline,
    Link,
    Quote,
)
from arboretum_server.notifications.mail.writing.instructions import Reader, footer
from arboretum_server.notifications.mail.writing.manual import starting


class Shelf(NamedTuple):
    games: Sequence[GameSummary]
    total: int


def blocks(remark: str, unfinished: Shelf, ended: Shelf, reader: Reader) -> list[Block]:
    running = [_line(game, listing.state(game), reader) for game in unfinished.games]
    if more := unfinished.total - len(running):
        running.append(tr_plural("And {n} more.", "And {n} more.", more))
    headline, *details = remark.split("\n")
    again = (
        tr_in("reply", "table"),
        tr("Sends you again the letter of each game that waits for you."),
    )
    return [
        Headline(headline),
        *details,
        Quote(tr("Under way"), running or [tr_in("games", "None.")]),
        Quote(
            tr("Last ended"), [_line(game, listing.outcome(game), reader) for game in ended.games]
        ),
        Glossary(tr("You can reply"), [again, *starting()]),
        Link(tr("Log in"), reader.login_url),
        *footer(reader),
    ]


def _line(game: GameSummary, state: str, reader: Reader) -> str:
    players = listing.players(game, time_zone(reader.zone))
    sentences = [f"{players}: {state}.", tr("Game {id}.", id=game.id)]
    if game.takeback_awaits_me:
        sentences.append(tr("A takeback awaits your answer."))
    return " ".join(sentences)
