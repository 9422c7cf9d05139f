"""The invitation to a mail address. The inviter chooses none of its words but their name."""

from datetime import UTC

from arboretum.text import admission
from arboretum.v1.game_pb2 import GameView
from arboretum_server.notifications.mail.writing.blocks import Block, Code, Example, Headline, Link
from arboretum_server.notifications.mail.writing.table import setting

_THE_GAME = (
    "Arboretum is a card game in which you plant trees in rising paths, such as O1 M3 W4 O8. "
    "Each turn comes as a letter, and takes a few minutes."
)
_HOW_TO_ANSWER = (
    'Reply "yes" to play, or "no" to decline. To choose the name that the others see, write '
    '"yes, call me Robin". New to the game? Reply "rules".'
)


def blocks(
    game: GameView, seat: int, remark: str, secret: str, url: str, by_mail: bool, closed: bool
) -> list[Block]:
    invites = f"{game.setup.creator.name} invites you to a game of Arboretum."
    opening: list[Block] = [Headline(remark), invites] if remark else [Headline(invites)]
    ways: list[Block] = [Link("Take your seat", url)]
    if by_mail:
        ways += [_HOW_TO_ANSWER, Example(["yes"])]
    elif not url:
        ways += ["To accept, give this invitation to any Arboretum client:", Code(secret)]
    return [*opening, _THE_GAME, str(admission.FOR_GUEST) * closed, *ways, setting(game, UTC, seat)]


def why_it_came(game_id: str, by_mail: bool) -> str:
    stop = ' Reply "stop", and nobody can invite this address again.' * by_mail
    return (
        f"A player gave us your address for game {game_id}. No other player is shown it. "
        f"If you do nothing, we won't write again about this game.{stop}"
    )
