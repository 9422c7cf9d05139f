"""Why a game needs a person, and what that person can do."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from arboretum.text.words import listed
from arboretum_server.accounts.roster import mail_has_failed
from arboretum_server.moderation.people import DELETED
from arboretum_server.notation.times import length
from arboretum_server.notifications import recalled
from arboretum_server.rules.setup import Person
from arboretum_server.store.games.lists import LONG_SILENCE, LONGEST_JOB, attention_time
from arboretum_server.store.games.summaries import Summary
from arboretum_server.store.stored_pb2 import Account

_OR_ANNUL = "Or end it with no result:"


class Cause(StrEnum):
    UNREADABLE = "unreadable"
    BOT = "bot"
    CLOCK = "clock"
    DISABLED = "disabled"
    MAIL_FAILED = "mail-failed"
    OVERDUE = "overdue"
    EXTENDED = "extended"
    SILENT = "silent"
    NOT_STARTED = "not-started"


class Reason(NamedTuple):
    cause: Cause
    why: str
    advice: str
    command: str = ""
    """What the advice ends by naming."""


class Moment(NamedTuple):
    now: int
    serving: bool
    """Whether any server is running."""


UNREADABLE_LOG = Reason(
    Cause.UNREADABLE,
    "Its log can't be read: it is damaged, or a newer server wrote it.",
    "Upgrade this server, or restore a backup. For the cause:",
    "arboretum-server check",
)


def awaited(game: Summary) -> list[Person]:
    """Whoever is to move, or has yet to answer an invitation."""
    found = [seat.invited or seat.player for seat in game.seats]
    people = [who for who in found if isinstance(who, Person)]
    return [who for who in people if game.waits_for(who) or game.invites(who)]


def reason_for(game: Summary, accounts: Mapping[Person, Account], at: Moment) -> Reason | None:
    """`accounts` has those of its players. The deadline must include every pause so far."""
    if game.ending:
        return None
    for person in awaited(game):
        if reason := _unreachable(game, accounts[person], bool(_others(game, person, accounts))):
            return reason
    due, idle = attention_time(game), length(at.now - game.time)
    if due is None or at.now < due:
        return None
    if not game.turn:
        why = f"Nobody has taken a seat for {idle}."
        return Reason(Cause.NOT_STARTED, why, "If nobody wants it, end it:", _annul(game))
    if not awaited(game):
        return Reason(Cause.BOT, f"A bot has been due to move for {idle}.", *_lost_job(at))
    return _late(game, awaited(game)[0], accounts, at)


def _unreachable(game: Summary, account: Account, holds_up_others: bool) -> Reason | None:
    name = account.name
    if game.turn and not holds_up_others:
        return None
    if account.disabled:
        advice = f"The other players can claim it, or call it off. {_OR_ANNUL}"
        why = f"It waits for {name}, who is disabled."
        return Reason(Cause.DISABLED, why, advice if game.turn else "End it:", _annul(game))
    if mail_has_failed(account):
        failure = str(recalled(account.mail.failure)).rstrip(".")
        failure = failure or "our mail provider refuses their address"
        advice = f"Tell {name} some other way. They can play in the browser or the terminal"
        advice += ", and give their address again." if account.mail.failure else "."
        why = f"It waits for {name}, whose mail has failed: {failure}."
        return Reason(Cause.MAIL_FAILED, why, advice)
    return None


def _late(
    game: Summary, mover: Person, accounts: Mapping[Person, Account], at: Moment
) -> Reason | None:
    account, others = accounts[mover], listed(_others(game, mover, accounts))
    name = account.name or DELETED
    if game.deadline and game.overdue:
        late = length(at.now - game.deadline)
        why = f"{name} has been overdue for {late}, and nobody has claimed the game."
        advice = f"Tell {others} that they can claim it, or give more time. {_OR_ANNUL}"
        return Reason(Cause.OVERDUE, why, advice, _annul(game))
    if game.deadline and at.now >= game.deadline + LONGEST_JOB:
        late = length(at.now - game.deadline)
        why = f"{name}'s deadline passed {late} ago, and the server hasn't judged it."
        return Reason(Cause.CLOCK, why, *_lost_job(at))
    if game.deadline and game.given_in_turn and game.pairing:
        given, left = length(game.given_in_turn), length(max(0, game.deadline - at.now))
        why = f"League {game.pairing.competition} waits for {name}, whose turn was given {given} "
        why += f"more. The deadline is in {left}."
        advice = f"Its organiser can set the pairing's result. {_OR_ANNUL}"
        return Reason(Cause.EXTENDED, why, advice, _annul(game))
    was_away = any(away.start <= at.now < away.end + LONG_SILENCE for away in account.vacations)
    if was_away and not game.deadline:
        return None
    why = f"{name} hasn't moved for {length(at.now - game.time)}, and the game has no clock."
    if game.deadline:
        left = length(game.deadline - at.now)
        why = f"{name} has been silent for weeks, and was warned. The warning ends in {left}."
    advice = f"Ask {name} whether they will play on. {_OR_ANNUL}"
    return Reason(Cause.SILENT, why, advice, _annul(game))


def _others(game: Summary, person: Person, accounts: Mapping[Person, Account]) -> list[str]:
    people = (seat.player for seat in game.seats if not seat.left and seat.player != person)
    return list(dict.fromkeys(accounts[who].name for who in people if isinstance(who, Person)))


def _annul(game: Summary) -> str:
    return f"arboretum-server annul {game.game_id}"


def _lost_job(at: Moment) -> tuple[str, str]:
    if not at.serving:
        return "No server is running. Start one, and the game goes on.", ""
    return "Look for an error in the server's log. If it has none:", "arboretum-server reindex"
