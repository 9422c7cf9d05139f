"""The parts of a letter that say what its reader can do now, with an example of a reply."""

from typing import NamedTuple

from arboretum.text import invitations, sheet, words
from arboretum.text.language import phrase, tr, tr_in
from arboretum.text.table import MOVE_ENDS_VACATION, dealt, move_ends_vacation, standing
from arboretum.v1 import game_pb2 as pb
from arboretum.v1.scores_pb2 import CANCEL_CAUSE_LEFT
from arboretum_server.notifications.mail.writing.blocks import Block, Example, Link, Quote, Small
from arboretum_server.rules.cards import HIDDEN, PLAYER_COUNTS
from arboretum_server.rules.commands import Action, Discard, Draw, Plant
from arboretum_server.rules.sight import View
from arboretum_server.rules.turn import legal_actions, rehearse

_REPLIES = {
    pb.STEP_FIRST_DRAW: phrase(
        'Reply with your two draws, each "draw deck", or a pile by its number as in "draw pile 1". '
        "The answer shows what you drew. Or send the whole turn at once, if you plant and discard "
        "cards that you can see now."
    ),
    pb.STEP_SECOND_DRAW: phrase(
        'Reply with your second draw: "draw deck", or a pile by its number as in "draw pile 1".'
    ),
    pb.STEP_PLANT: phrase(
        'Reply with the tree to plant and the card to discard. A place is a free cell, or "left '
        'of", "right of", "above" or "below" one of your trees.'
    ),
    pb.STEP_DISCARD: phrase("Reply with the card to discard."),
}
_TASKS = {
    pb.STEP_FIRST_DRAW: phrase("Draw two cards, plant one and discard one."),
    pb.STEP_SECOND_DRAW: phrase("Draw a second card, then plant one and discard one."),
    pb.STEP_PLANT: phrase("Plant one card and discard one."),
    pb.STEP_DISCARD: phrase("Discard one card."),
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
    number, mover = game.turn.number, words.name(game, game.turn.seat)
    turn = (
        tr("Turn {turn}.", turn=number)
        if game.deck_size
        else tr("Turn {turn}, the last.", turn=number)
    )
    if game.turn.seat == game.viewer_seat:
        then = str(_TASKS[game.turn.step])
    elif game.seats[game.turn.seat - 1].left:
        then = tr("The game waits for the bot in {name}'s seat.", name=mover)
    else:
        then = tr("The game waits for {name}.", name=mover)
    return f"{turn} {then}"


def button(game: pb.GameView, url: str) -> Link:
    if game.HasField("result"):
        return Link(tr("Watch the replay"), url)
    return Link(tr("Play this turn") if game.legal_actions else tr("Open the game"), url)


def instructions(
    game: pb.GameView, seat: int, move: list[str], *, by_mail: bool, brief: bool
) -> list[Block]:
    """If they are `brief`, all that is said of how to move is the example, on one line."""
    if by_mail and _goes_on_without_decliner(game, seat):
        return [tr('Reply "rematch" to play with those who remain.')]
    if game.HasField("result"):
        if not dealt(game):
            return []
        if not by_mail:
            return _elsewhere(
                tr("To go through it, open this game wherever you play Arboretum."), "replay", game
            )
        if not sheet.is_in_rematch(game, seat):
            return [tr('To write to the other players, reply "say" and a message.')]
        return [tr('Reply "rematch" to play again, or "say" and a message for the other players.')]
    if game.seats[seat - 1].HasField("invited"):
        if not by_mail:
            return _elsewhere(
                tr("To accept, open this game wherever you play Arboretum."), "join", game
            )
        return [tr('Reply "yes" to play, or "no" to decline.'), Example([tr_in("reply", "yes")])]
    if not game.HasField("turn"):
        return [
            *invitations.remarks(game),
            standing(game),
            tr("You will get a letter when it is your turn."),
        ]
    return _in_play(game, seat, move, by_mail, brief)


def _goes_on_without_decliner(game: pb.GameView, seat: int) -> bool:
    """Whether this is a rematch that another player has ended, and which that seat can renew."""
    why = game.result.cancellation
    if not game.setup.rematch_of or why.cause != CANCEL_CAUSE_LEFT or seat in why.seats:
        return False
    if not sheet.is_in_rematch(game, seat):
        return False
    remain = len(game.seats) - len(why.seats)
    return game.seats[seat - 1].HasField("player") and remain in PLAYER_COUNTS


def takeback_instructions(game: pb.GameView, seat: int, *, by_mail: bool) -> list[Block]:
    if seat not in game.takeback.awaited_seats:
        return []
    if not by_mail:
        return _elsewhere(
            tr("To agree to the takeback, open this game wherever you play Arboretum."),
            "take-back",
            game,
        )
    if game.legal_actions:
        return [tr('To agree to the takeback, reply "yes". To decline, reply "no", or just move.')]
    return [tr('To agree to the takeback, reply "yes". To decline, reply "no".')]


def _in_play(
    game: pb.GameView, seat: int, move: list[str], by_mail: bool, brief: bool
) -> list[Block]:
    if game.legal_actions:
        away: list[Block] = [str(MOVE_ENDS_VACATION)] if move_ends_vacation(game) else []
        if game.call_off_seats and seat not in game.call_off_seats:
            away.append(
                tr('To agree to call the game off, reply "call off". Playing your turn declines.')
                if by_mail
                else tr("To agree to call the game off, open the game. Playing your turn declines.")
            )
        if not by_mail:
            how = tr("To play, open this game wherever you play Arboretum.")
            return [*away, *_elsewhere(how, "play", game)]
        if brief:
            return [*away, Example([", ".join(move)])]
        return [*away, Quote(tr("To play by mail"), [str(_REPLIES[game.turn.step])]), Example(move)]
    if game.viewer_seat and game.deadline.overdue:
        if not by_mail:
            how = tr("To claim the timeout, open this game wherever you play Arboretum.")
            return _elsewhere(how, "claim", game)
        how = tr('Reply with "claim", or give them more time.')
        return [how, Example([tr_in("reply", "give 1d")])]
    return []


def footer(reader: Reader, game_id: str = "") -> list[Block]:
    about = [tr("You play as {name}.", name=reader.name)] if reader.name else []
    if game_id:
        about.append(tr("This is game {id}.", id=game_id))
    if reader.replies:
        ways = tr(
            'You can also reply "help", "rules" or "games". Reply "stop" to end all these mails.'
        )
    else:
        ways = tr(
            "This server reads no replies. To stop these mails, turn them off in your account's "
            "notices, or in a terminal run: {command}",
            command="arboretum notices --off all --only mail",
        )
    return [Small(" ".join([*about, ways])), Link(tr("Unsubscribe"), reader.stop_url, button=False)]


def _elsewhere(how: str, command: str, game: pb.GameView) -> list[Block]:
    """For a server that takes no replies."""
    typed = f"arboretum {command} {game.id}"
    return [" ".join([how, tr("In a terminal that is: {command}", command=typed)])]


def example(view: View) -> list[str]:
    """A legal reply. After a draw from the deck it stops short of planting, to see the card."""
    lines: list[str] = []
    while view.seat and (actions := legal_actions(view)):
        if not isinstance(actions[0], Draw) and HIDDEN in view.game.seat(view.seat).hand:
            break
        lines.append(_as_reply(actions[0]))
        view = rehearse(view, actions[:1])
    return lines


def _as_reply(action: Action) -> str:
    match action:
        case Draw(pile):
            if pile is None:
                # Translators: a "reply", and whatever a letter says to reply, must be in your
                # language's vocabulary for replies. If it has none, leave them in English.
                return tr_in("reply", "draw deck")
            return tr_in("reply", "draw pile {pile}", pile=pile)
        case Plant(card, cell):
            return tr_in("reply", "plant {card} at {cell}", card=card, cell=cell)
        case Discard(card):
            return tr_in("reply", "discard {card}", card=card)
