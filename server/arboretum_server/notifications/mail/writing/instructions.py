"""The parts of a letter that say what its reader can do now, with an example of a reply."""

from typing import NamedTuple

from arboretum.text import sheet, words
from arboretum.text.table import MOVE_ENDS_VACATION, dealt, move_ends_vacation, standing
from arboretum.v1 import game_pb2 as pb
from arboretum.v1.scores_pb2 import CANCEL_CAUSE_LEFT
from arboretum_server.notation.moves import write_action
from arboretum_server.notifications.mail.writing.blocks import Block, Example, Link, Quote, Small
from arboretum_server.rules.cards import HIDDEN, PLAYER_COUNTS
from arboretum_server.rules.commands import Draw
from arboretum_server.rules.sight import View
from arboretum_server.rules.turn import legal_actions, rehearse

_DRAWS = '"draw deck", or a pile by its number as in "draw pile 1"'
_REPLIES = {
    pb.STEP_FIRST_DRAW: f"Reply with your two draws, each {_DRAWS}. The answer shows what you "
    "drew. Or send the whole turn at once, if you plant and discard cards that you can see now.",
    pb.STEP_SECOND_DRAW: f"Reply with your second draw: {_DRAWS}.",
    pb.STEP_PLANT: "Reply with the tree to plant and the card to discard. A place is a free cell, "
    'or "left of", "right of", "above" or "below" one of your trees.',
    pb.STEP_DISCARD: "Reply with the card to discard.",
}
_TASKS = {
    pb.STEP_FIRST_DRAW: "Draw two cards, plant one and discard one.",
    pb.STEP_SECOND_DRAW: "Draw a second card, then plant one and discard one.",
    pb.STEP_PLANT: "Plant one card and discard one.",
    pb.STEP_DISCARD: "Discard one card.",
}


class Reader(NamedTuple):
    """The player to whom a letter goes, and their ways back to the server."""

    name: str
    zone: str
    replies: bool
    """Whether the server reads them."""
    stop_url: str = ""
    login_url: str = ""


def task(game: pb.GameView) -> str:
    """Empty unless the game is running."""
    if not game.HasField("turn"):
        return ""
    turn = f"Turn {game.turn.number}{'' if game.deck_size else ', the last'}."
    if game.turn.seat == game.viewer_seat:
        return f"{turn} {_TASKS[game.turn.step]}"
    mover = words.name(game, game.turn.seat)
    if game.seats[game.turn.seat - 1].left:
        return f"{turn} The game waits for the bot in {mover}'s seat."
    return f"{turn} The game waits for {mover}."


def button(game: pb.GameView, url: str) -> Link:
    if game.HasField("result"):
        return Link("Watch the replay", url)
    return Link("Play this turn" if game.legal_actions else "Open the game", url)


def instructions(
    game: pb.GameView, seat: int, move: list[str], *, by_mail: bool, brief: bool
) -> list[Block]:
    """If they are `brief`, all that is said of how to move is the example, on one line."""
    if by_mail and _goes_on_without_decliner(game, seat):
        return ['Reply "rematch" to play with those who remain.']
    if game.HasField("result"):
        again = 'Reply "rematch" to play again, or "say" and a message for the other players.'
        if not sheet.is_in_rematch(game, seat):
            again = 'To write to the other players, reply "say" and a message.'
        return (
            [again]
            if by_mail and dealt(game)
            else _elsewhere("go through it", "replay", game) * dealt(game)
        )
    if game.seats[seat - 1].HasField("invited"):
        if not by_mail:
            return _elsewhere("accept", "join", game)
        return ['Reply "yes" to play, or "no" to decline.', Example(["yes"])]
    if not game.HasField("turn"):
        return [standing(game), "You will get a letter when it is your turn."]
    return _in_play(game, seat, move, by_mail, brief)


def _goes_on_without_decliner(game: pb.GameView, seat: int) -> bool:
    """Whether this is a rematch that another player has ended, and which that seat can renew."""
    why = game.result.cancellation
    if not game.setup.rematch_of or why.cause != CANCEL_CAUSE_LEFT or seat in why.seats:
        return False
    remain = len(game.seats) - len(why.seats)
    return game.seats[seat - 1].HasField("player") and remain in PLAYER_COUNTS


def takeback_instructions(game: pb.GameView, seat: int, *, by_mail: bool) -> list[Block]:
    if seat not in game.takeback.awaited_seats:
        return []
    if not by_mail:
        return _elsewhere("agree to the takeback", "take-back", game)
    if game.legal_actions:
        return ['To agree to the takeback, reply "yes". To decline, reply "no", or just move.']
    return ['To agree to the takeback, reply "yes". To decline, reply "no".']


def _in_play(
    game: pb.GameView, seat: int, move: list[str], by_mail: bool, brief: bool
) -> list[Block]:
    if game.legal_actions:
        away: list[Block] = [str(MOVE_ENDS_VACATION)] * move_ends_vacation(game)
        if game.call_off_seats and seat not in game.call_off_seats:
            agree = 'reply "call off"' if by_mail else "open the game"
            away.append(f"To agree to call the game off, {agree}. Playing your turn declines.")
        if not by_mail:
            return [*away, *_elsewhere("play", "play", game)]
        if brief:
            return [*away, Example([", ".join(move)])]
        return [*away, Quote("To play by mail", [_REPLIES[game.turn.step]]), Example(move)]
    if game.viewer_seat and game.deadline.overdue:
        if not by_mail:
            return _elsewhere("claim the timeout", "claim", game)
        return ['Reply with "claim", or give them more time.', Example(["give 1d"])]
    return []


def footer(reader: Reader, game_id: str = "") -> list[Block]:
    about = [f"You play as {reader.name}."] * bool(reader.name)
    about += [f"This is game {game_id}."] * bool(game_id)
    if reader.replies:
        ways = 'You can also reply "help", "rules" or "games". Reply "stop" to end all these mails.'
    else:
        ways = (
            "This server reads no replies. To stop these mails, turn them off in your account's "
            "notices, or in a terminal run: arboretum notices --off all --only mail"
        )
    return [Small(" ".join([*about, ways])), Link("Unsubscribe", reader.stop_url, button=False)]


def _elsewhere(deed: str, command: str, game: pb.GameView) -> list[Block]:
    """For a server that takes no replies."""
    terminal = f"In a terminal that is: arboretum {command} {game.id}"
    return [f"To {deed}, open this game wherever you play Arboretum. {terminal}"]


def example(view: View) -> list[str]:
    """A legal reply. After a draw from the deck it stops short of planting, to see the card."""
    lines: list[str] = []
    while view.seat and (actions := legal_actions(view)):
        if not isinstance(actions[0], Draw) and HIDDEN in view.game.seat(view.seat).hand:
            break
        lines.append(write_action(actions[0]))
        view = rehearse(view, actions[:1])
    return lines
