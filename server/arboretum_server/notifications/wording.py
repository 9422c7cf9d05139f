"""The sentences of a notice that mail and webhooks share. An update has passed through `see`."""

from datetime import timedelta

from arboretum.text import durations, sheet, terms, words
from arboretum.text.language import tr, tr_plural
from arboretum.text.story import story
from arboretum.v1.game_pb2 import GameView
from arboretum.v1.scores_pb2 import ENDING_CANCELLED, ENDING_FORFEITED
from arboretum_server.notation.names import Profile, seat_names
from arboretum_server.notation.times import moment
from arboretum_server.notifications.notices import Kind
from arboretum_server.rules.game import Game
from arboretum_server.views import players
from arboretum_server.views.game import game_view
from arboretum_server.views.updates import Update

_NOT_PLAY = (
    *("created", "joined", "seat_freed", "dealt", "ended", "annulled", "call_off_offered"),
    *("reminded", "overdue", "deadline_moved"),
)
"""The headline and the deadline say all that matters of these events."""


def names_by_seat(update: Update) -> list[str]:
    places = update.view.game.places
    return seat_names([place.player or place.invited for place in places], update.names)


def headline(update: Update, kind: Kind, seat: int) -> str:
    game = game_view(update)
    names = [words.name(game, each.seat) for each in game.seats if each.seat != seat]
    n, others = len(names), words.listed(names)
    # Translators: here and below, the plural is for several opponents.
    turn = tr_plural(
        "It is your turn against {others}.", "It is your turn against {others}.", n, others=others
    )
    match kind:
        case Kind.INVITATION if game.setup.HasField("pairing"):
            others = words.listed(
                [who for at, who in enumerate(names_by_seat(update), 1) if at != seat]
            )
            return tr_plural(
                "You are paired with {others} in {round}.",
                "You are paired with {others} in {round}.",
                n,
                others=others,
                round=game.setup.pairing.title,
            )
        case Kind.INVITATION:
            return tr("{name} invites you to a game of Arboretum.", name=game.setup.creator.name)
        case Kind.TURN if seat in game.takeback.awaited_seats:
            return (
                f"{turn} {words.takeback(game)}" if game.turn.seat == seat else words.takeback(game)
            )
        case Kind.TURN if _last_deed(game) == "took_back" and not game.call_off_seats:
            return " ".join([tr("Your takeback is agreed."), turn])
        case Kind.TURN if _last_deed(game) == "takeback_declined" and not game.call_off_seats:
            return " ".join([tr("Nothing is taken back."), turn])
        case Kind.TURN if game.call_off_seats and seat not in game.call_off_seats:
            return f"{turn} {words.call_off(game)}"
        case Kind.TURN:
            return turn
        case Kind.REMINDER if game.setup.HasField("clock"):
            return tr_plural(
                "Your time is running out in your game against {others}.",
                "Your time is running out in your game against {others}.",
                n,
                others=others,
            )
        case Kind.REMINDER:
            return tr_plural(
                "Your game against {others} has waited long for you, and now has a deadline.",
                "Your game against {others} has waited long for you, and now has a deadline.",
                n,
                others=others,
            )
        case Kind.OVERDUE:
            late = (
                words.name(game, game.turn.seat) if game.HasField("turn") else tr("Your opponent")
            )
            return tr(
                "{name} has run out of time. You may claim the timeout, or give more time.",
                name=late,
            )
        case Kind.RESULT:
            return _outcome(game, seat)


def deadline(update: Update, zone: str, now: int) -> str:
    timer = update.view.game.timer
    if timer is None or timer.deadline is None:
        return ""
    time, passed = moment(timer.deadline, zone), timer.deadline <= now
    ahead = durations.ahead(timedelta(milliseconds=timer.deadline - now))
    if not update.view.game.dealt:
        if passed:
            return tr("The deadline to accept was {time}.", time=time)
        # Translators: {ahead} is such as "in 2 days".
        return tr("The deadline to accept is {time}, {ahead}.", time=time, ahead=ahead)
    if timer.seat == update.view.seat:
        if passed:
            return tr("Your deadline was {time}.", time=time)
        return tr("Your deadline is {time}, {ahead}.", time=time, ahead=ahead)
    mover = names_by_seat(update)[timer.seat - 1]
    if passed:
        return tr("{name}'s deadline was {time}.", name=mover, time=time)
    return tr("{name}'s deadline is {time}, {ahead}.", name=mover, time=time, ahead=ahead)


def played(update: Update, seat: int) -> list[str]:
    """What has happened at the table since that seat's last turn, for a reader with no board."""
    game = game_view(update)
    events = [event for event in game.recent_events if event.WhichOneof("kind") not in _NOT_PLAY]
    own = (n for n, event in enumerate(events, 1) if event.discarded.seat == seat)
    return story(events[max(own, default=0) :], game, personal=False, as_typed=False)


def settings(game: Game) -> list[str]:
    """What to know before taking a seat. These sentences name nobody."""
    setup = players.setup(game.setup, {game.setup.creator: Profile("")})
    return terms.sentences(setup, joinable=True, length=durations.in_full)


def _last_deed(game: GameView) -> str | None:
    """The kind of the last thing that happened at the table."""
    kinds = [event.WhichOneof("kind") for event in game.recent_events]
    return next((kind for kind in reversed(kinds) if kind not in _NOT_PLAY), None)


def _outcome(game: GameView, seat: int) -> str:
    if not game.HasField("result"):
        return tr("You ran out of time, and a bot plays your seat on.")
    if game.result.ending == ENDING_CANCELLED:
        return sheet.verdict(game)
    forfeited = game.result.ending == ENDING_FORFEITED
    totals = [] if forfeited else [f"{sheet.totals(game, game.result)}."]
    return " ".join([_who_won(game, seat, forfeited), *totals, *sheet.departures(game, seat)])


def _who_won(game: GameView, seat: int, forfeited: bool) -> str:
    winners = [player.seat for player in game.result.players if player.winner]
    others = [words.name(game, winner) for winner in winners if winner != seat]
    names = words.listed(others)
    if forfeited and not others:
        return tr("The game is over: you won by forfeit.")
    if forfeited and seat in winners:
        return tr("The game is over: {names} and you won by forfeit.", names=", ".join(others))
    if forfeited:
        return tr_plural(
            "The game is over: {names} won by forfeit.",
            "The game is over: {names} won by forfeit.",
            len(others),
            names=names,
        )
    if not others:
        return tr("The game is over: you won.")
    if seat in winners:
        return tr("The game is over: {names} and you won.", names=", ".join(others))
    return tr_plural(
        "The game is over: {names} won.", "The game is over: {names} won.", len(others), names=names
    )
