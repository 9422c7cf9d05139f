"""The subject and body of a letter about a game, and the same without any player's own words."""

from collections.abc import Sequence

from arboretum.text import words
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

UNCHANGED = "Nothing was changed."
AS_IT_STANDS = "Here is the game as it stands."


def subject(update: Update) -> str:
    """The same all through a game, since mail programs begin a new thread for a new subject."""
    setup = update.view.game.setup
    names = seat_names(setup.places, update.names)
    if all(names):
        return f"Arboretum: {', '.join(names)} ({update.game_id})"
    if Guest.BY_MAIL in setup.guests:
        return f"Arboretum: {update.names[setup.creator].name}'s game ({update.game_id})"
    return f"Arboretum {update.game_id}"


def as_reminder(letter: Letter, deadline: int, zone: str) -> Letter:
    """Gmail folds away what a conversation has shown before, and a reminder repeats a letter.

    With a subject of its own it begins a conversation, and is shown whole.
    """
    due = f"Due {moment(deadline, zone)}."
    bare = letter.bare and letter.bare._replace(subject=f"{due} {letter.bare.subject}")
    return letter._replace(subject=f"{due} {letter.subject}", bare=bare)


def blocks(
    update: Update,
    seat: int,
    opening: Kind | str,
    reader: Reader,
    now: int,
    *,
    url: str = "",
    notes: str = "",
    chat: Sequence[str] = (),
) -> list[Block]:
    """The opening is a kind of notice, or a remark that answers a reply."""
    game = game_view(update)
    headline = wording.headline(update, opening, seat) if isinstance(opening, Kind) else opening
    headline, *details = headline.split("\n")
    # Whoever has just been refused needs the instructions again.
    brief = is_practised(game) and not headline.startswith(UNCHANGED)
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
    answer = "Reply, and what you write goes into the chat. To move, answer your turn's letter."
    return [
        Headline(f"{writer} wrote to you.", preview=lines[-1]),
        Quote("Chat", lines),
        answer * reader.replies,
        Link("Open the game", url),
        *footer(reader, game_id),
    ]


def bare(update: Update, seat: int, opening: Kind | str, reader: Reader, now: int) -> Bare:
    """What is sent if a spam filter refuses the whole letter."""
    update, reader = _without_names(update), Reader("", reader.zone, reader.replies)
    if not isinstance(opening, Kind):
        # A remark may quote what was typed, or name a player.
        opening = f"{UNCHANGED} " * opening.startswith(UNCHANGED) + AS_IT_STANDS
    why = (
        "A mail server refused this letter in full, so it has no names, chat, notes or links. "
        f"To read the chat, open the game, or in a terminal run: arboretum chat {update.game_id}"
    )
    return Bare(subject(update), [*blocks(update, seat, opening, reader, now), Small(why)])


def bare_chat(update: Update) -> Bare:
    why = f"A mail server refused the letter that held it. Open game {update.game_id} to read it."
    return Bare(subject(_without_names(update)), [Headline("There is a new chat message."), why])


def _preview(game: GameView) -> str:
    """Who moved and which turn it is, since the subject is the same in every letter."""
    planted = [event.planted for event in game.recent_events if event.HasField("planted")]
    moves = [f"{words.name(game, p.seat)} planted {words.card(p.card)}" for p in planted]
    return f"Turn {game.turn.number} is yours: {words.listed(moves) or 'you start'}."


def _without_names(update: Update) -> Update:
    """Each person is called after their seat, and a league has no name."""
    places = update.view.game.places
    seats = {place.player or place.invited: seat for seat, place in enumerate(places, 1)}
    names = {
        person: profile._replace(name=f"Seat {seats[person]}" if person in seats else "A player")
        for person, profile in update.names.items()
    }
    game = update.view.game
    if game.setup.pairing:
        pairing = game.setup.pairing._replace(name="a league", season=1, round=0)
        game = game._replace(setup=game.setup._replace(pairing=pairing))
    return update._replace(names=names, view=update.view._replace(game=game))
