"""The subject and body of a letter about a game, and the same without any player's own words."""

from collections.abc import Sequence
from typing import NamedTuple

from arboretum.text import words
from arboretum.text.language import Phrase, phrase, tr, tr_in
from arboretum.v1.game_pb2 import GameView
from arboretum_server.notation.names import seat_names
from arboretum_server.notation.times import moment, time_zone
from arboretum_server.notifications import wording
from arboretum_server.notifications.mail.writing.blocks import Block, Headline, Link, Quote, Small
from arboretum_server.notifications.mail.writing.instructions import (
    Reader,
    button,
    example,
    footer,
    instructions,
    takeback_instructions,
    task,
)
from arboretum_server.notifications.mail.writing.letters import Bare, Letter
from arboretum_server.notifications.mail.writing.table import is_practised, lay_out
from arboretum_server.notifications.notices import Kind
from arboretum_server.rules.setup import Guest
from arboretum_server.views.game import game_view
from arboretum_server.views.updates import Update

UNCHANGED = phrase("Nothing was changed.")
AS_IT_STANDS = phrase("Here is the game as it stands.")


class Remark(NamedTuple):
    """What answers a reply. Its first line is the headline, and each other is a paragraph."""

    text: str
    refused: bool = False

    @classmethod
    def refusal(cls, why: str | Phrase) -> "Remark":
        return cls(f"{UNCHANGED} {why}", refused=True)


def subject(update: Update) -> str:
    """The same all through a game, since mail programs begin a new thread for a new subject."""
    setup = update.view.game.setup
    names = seat_names(setup.places, update.names)
    if all(names):
        return f"Arboretum: {', '.join(names)} ({update.game_id})"
    if Guest.BY_MAIL in setup.guests:
        host = update.names[setup.creator].name
        return tr("Arboretum: {name}'s game ({id})", name=host, id=update.game_id)
    return f"Arboretum {update.game_id}"


def as_reminder(letter: Letter, deadline: int, zone: str) -> Letter:
    """Gmail folds away what a conversation has shown before, and a reminder repeats a letter.

    With a subject of its own it begins a conversation, and is shown whole.
    """
    due = tr("Due {time}.", time=moment(deadline, zone))
    bare = letter.bare and letter.bare._replace(subject=f"{due} {letter.bare.subject}")
    return letter._replace(subject=f"{due} {letter.subject}", bare=bare)


def blocks(
    update: Update,
    seat: int,
    opening: Kind | Remark,
    reader: Reader,
    now: int,
    *,
    url: str = "",
    notes: str = "",
    chat: Sequence[str] = (),
) -> list[Block]:
    game = game_view(update)
    said = Remark(wording.headline(update, opening, seat)) if isinstance(opening, Kind) else opening
    headline, *details = said.text.split("\n")
    # Whoever has just been refused needs the instructions again.
    brief = is_practised(game) and not said.refused
    return [
        Headline(headline, _preview(game) if opening is Kind.TURN and game.legal_actions else ""),
        *details,
        *takeback_instructions(game, seat, by_mail=reader.replies),
        f"{task(game)} {wording.deadline(update, reader.zone, now)}".strip(),
        *lay_out(
            game,
            time_zone(reader.zone),
            notes,
            chat,
            button=[button(game, url)],
            instructions=instructions(
                game, seat, example(update.view), by_mail=reader.replies, brief=brief
            ),
        ),
        *footer(reader, game.id),
    ]


def chat(game_id: str, writer: str, lines: Sequence[str], reader: Reader, url: str) -> list[Block]:
    answer = tr("Reply, and what you write goes into the chat. To move, answer your turn's letter.")
    return [
        Headline(tr("{name} wrote to you.", name=writer), preview=lines[-1]),
        Quote(tr("Chat"), lines),
        answer if reader.replies else "",
        Link(tr("Open the game"), url),
        *footer(reader, game_id),
    ]


def bare(update: Update, seat: int, opening: Kind | Remark, reader: Reader, now: int) -> Bare:
    """What is sent if a spam filter refuses the whole letter."""
    update, reader = _without_names(update), Reader("", reader.zone, reader.replies)
    if not isinstance(opening, Kind):
        # A remark may quote what was typed, or name a player.
        opening = Remark.refusal(AS_IT_STANDS) if opening.refused else Remark(str(AS_IT_STANDS))
    command = f"arboretum chat {update.game_id}"
    why = tr(
        "A mail server refused this letter in full, so it has no names, chat, notes or links. "
        "To read the chat, open the game, or in a terminal run: {command}",
        command=command,
    )
    return Bare(subject(update), [*blocks(update, seat, opening, reader, now), Small(why)])


def bare_chat(update: Update) -> Bare:
    why = tr(
        "A mail server refused the letter that held it. Open game {id} to read it.",
        id=update.game_id,
    )
    headline = Headline(tr("There is a new chat message."))
    return Bare(subject(_without_names(update)), [headline, why])


def _preview(game: GameView) -> str:
    """Who moved and which turn it is, since the subject is the same in every letter."""
    planted = [event.planted for event in game.recent_events if event.HasField("planted")]
    if not planted:
        return tr("Turn {turn} is yours: you start.", turn=game.turn.number)
    moves = [
        tr("{name} planted {card}", name=words.name(game, each.seat), card=words.card(each.card))
        for each in planted
    ]
    # Translators: {moves} is such as "Ana planted O5 and Ben planted W1".
    return tr("Turn {turn} is yours: {moves}.", turn=game.turn.number, moves=words.listed(moves))


def _without_names(update: Update) -> Update:
    """Each person is called after their seat, and a league has no name."""
    places = update.view.game.places
    seats = {place.player or place.invited: seat for seat, place in enumerate(places, 1)}
    names = {
        person: profile._replace(
            name=tr_in("in place of a name", "Seat {seat}", seat=seats[person])
            if person in seats
            else tr("A player")
        )
        for person, profile in update.names.items()
    }
    game = update.view.game
    if game.setup.pairing:
        pairing = game.setup.pairing._replace(name=tr("a league"), season=1, round=0)
        game = game._replace(setup=game.setup._replace(pairing=pairing))
    return update._replace(names=names, view=update.view._replace(game=game))
