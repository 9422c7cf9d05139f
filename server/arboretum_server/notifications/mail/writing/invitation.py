"""The invitation to a mail address. The inviter chooses none of its words but their name."""

from datetime import UTC

from arboretum.text import admission
from arboretum.text.language import ENGLISH, phrase, speaking, spoken, tr, tr_in
from arboretum.v1.game_pb2 import GameView
from arboretum_server import languages
from arboretum_server.notifications.mail.writing.blocks import (
    Block,
    Code,
    Example,
    Foreign,
    Headline,
    Link,
)
from arboretum_server.notifications.mail.writing.table import setting

_THE_GAME = phrase(
    "Arboretum is a card game in which you plant trees in rising paths, such as O1 M3 W4 O8. "
    "Each turn comes as a letter, and takes a few minutes."
)
_HOW_TO_ANSWER = phrase(
    'Reply "yes" to play, or "no" to decline. To choose the name that the others see, write '
    '"yes, call me Robin". New to the game? Reply "rules".'
)
# Translators: name your own language, and a reply that asks for it: "language de" always works.
_IN_THIS_LANGUAGE = phrase('For this invitation in English, reply "english".')


def blocks(
    game: GameView, seat: int, remark: str, secret: str, url: str, by_mail: bool, closed: bool
) -> list[Block]:
    invites = tr("{name} invites you to a game of Arboretum.", name=game.setup.creator.name)
    opening: list[Block] = [Headline(remark), invites] if remark else [Headline(invites)]
    ways: list[Block] = [Link(tr("Take your seat"), url)]
    if by_mail:
        opening += _other_languages()
        ways += [str(_HOW_TO_ANSWER), Example([tr_in("reply", "yes")])]
    elif not url:
        ways += [tr("To accept, give this invitation to any Arboretum client:"), Code(secret)]
    needs_code = str(admission.FOR_GUEST) if closed else ""
    return [*opening, str(_THE_GAME), needs_code, *ways, setting(game, UTC, seat)]


def _other_languages() -> list[Block]:
    """They come first, since their readers can read nothing else."""
    lines: list[Block] = []
    for language in languages.offered().values():
        if language.code != spoken().code:
            with speaking(language):
                offer = str(_IN_THIS_LANGUAGE)
            # Untranslated, it would offer English.
            if language is ENGLISH or offer != _IN_THIS_LANGUAGE.english:
                lines.append(Foreign(offer, language.code))
    return lines


def why_it_came(game_id: str, by_mail: bool) -> str:
    why = tr(
        "A player gave us your address for game {id}. No other player is shown it. "
        "If you do nothing, we won't write again about this game.",
        id=game_id,
    )
    stop = tr('Reply "stop", and nobody can invite this address again.')
    return f"{why} {stop}" if by_mail else why
