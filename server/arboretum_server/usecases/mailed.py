"""Doing what a mailed reply asks. Each step is safe to repeat, as a mail may be read twice."""

import asyncio
import logging
import re

from arboretum_server.notation.moves import read_moves
from arboretum_server.notation.names import seat_names
from arboretum_server.notation.replies import Wish, read_wish
from arboretum_server.notation.times import moment
from arboretum_server.post.replies import Reply, read_reply
from arboretum_server.rules.commands import Play
from arboretum_server.rules.decide import decide
from arboretum_server.rules.events import Discarded, Event
from arboretum_server.rules.refusals import Refusal
from arboretum_server.rules.sight import see
from arboretum_server.store.errors import RateLimited, StoreUnavailable
from arboretum_server.store.log import Log
from arboretum_server.store.stored_pb2 import Letter
from arboretum_server.usecases import limits, routes, seating, timeouts, vacations
from arboretum_server.usecases.access import acting_seat
from arboretum_server.usecases.accounts import names_of
from arboretum_server.usecases.changes import change
from arboretum_server.usecases.ids import mailed_digest
from arboretum_server.usecases.notices import Kind
from arboretum_server.usecases.owed import MAIL
from arboretum_server.usecases.post_office import PostOffice
from arboretum_server.usecases.refusals import HistoryChanged, StaleRevision, TooLarge
from arboretum_server.usecases.reply_tokens import (
    Ticket,
    current_step,
    read_ticket,
    read_unsubscribe,
)

_logger = logging.getLogger(__name__)


async def receive(post: PostOffice, raw: bytes) -> None:
    """Mail without a genuine secret gets no answer: its sender could be anyone."""
    store, reply = post.store, await asyncio.to_thread(read_reply, raw, post.require_mail())
    try:
        for token in reply.tokens:
            if person := await read_unsubscribe(store, token):
                await routes.switch(store, person, list(Kind), [MAIL], on=False)
            elif not reply.automatic and (ticket := await read_ticket(store, token)):
                mail_id = store.derive("mail", token, reply.identity).hex()[:32]
                return await _answer(post, ticket, mail_id, reply)
    except StoreUnavailable:
        raise
    except Exception:
        # Otherwise this one mail would hold up all that comes after it.
        _logger.exception("A mail couldn't be handled, and was passed over.")
    return None


async def _answer(post: PostOffice, ticket: Ticket, mail_id: str, reply: Reply) -> None:
    store, (game_id, seat, _, person) = post.store, ticket
    request, log = mailed_digest(person, mail_id), await store.games.load(game_id)
    if await store.deliveries.was_posted(mail_id):
        return
    text, letter = reply.text, Letter(account=person.account, game=game_id, seat=seat)
    letter.in_reply_to = reply.message_id[:300]
    letter.purpose, letter.time = Letter.PURPOSE_ANSWER, store.clock()
    try:
        if not reply.whole:
            raise TooLarge("Your mail was too large to read. Send it again without attachments.")
        limits.MOVE_TEXT.check(text)
        wish = read_wish(text)
        if wish.verb != "table" and not log.entries_of(request):
            _require_current(log, ticket)
        if wish.verb == "claim":
            # Judging a deadline reads the mailbox, which can't be done in the middle of a read.
            letter.purpose = Letter.PURPOSE_CLAIM
        elif (remark := await _do(post, ticket, request, wish, text)) is None:
            return
        else:
            letter.remark = remark
    except Refusal as refusal:
        letter.remark = f"Nothing was changed. {refusal}"
        try:
            # Only these are counted, so that a loop ends and yet a move always gets its answer.
            await store.rates.spend("mail", person.account)
        except RateLimited:
            return
    await store.deliveries.post(mail_id, letter)


async def _do(
    post: PostOffice, ticket: Ticket, request: bytes, wish: Wish, text: str
) -> str | None:
    """Returns what to say, or None if a notice will say it, or nothing need be said."""
    store, (game_id, seat, _, person) = post.store, ticket
    match wish.verb:
        case "table":
            await store.rates.spend("mail", person.account)
            return ""
        case "accept":
            joined = await seating.join(store, person, game_id, request, b"", seat)
            turn = joined.view.game.turn
            return None if turn and turn.seat == seat else "You have taken your seat."
        case "decline":
            await seating.resign(store, person, game_id, request, seat, only_before_deal=True)
            return None
        case "resign":
            left = await seating.resign(store, person, game_id, request, seat)
            return None if left.view.game.result else "You have left this game."
        case "give":
            await timeouts.give_time(post, person, game_id, request, limits.clock(wish.amount))
            return "You have given your opponent more time."
        case "vacation":
            account = await vacations.set_vacation(store, person, wish.amount or 0)
            if not wish.amount:
                return "You aren't on vacation, and your clocks are running."
            back = moment(account.vacations[-1].end, account.time_zone)
            return f"Your clocks stand still in all your games until {back}."
    return await _move(post, ticket, request, text)


async def _move(post: PostOffice, ticket: Ticket, request: bytes, text: str) -> str | None:
    store, (game_id, seat, _, person) = post.store, ticket

    async def plan(log: Log) -> list[Event]:
        _require_current(log, ticket)
        game, actor = log.game, acting_seat(log.game, person, seat)
        names = seat_names(game.players, await names_of(store, game.players))
        # A phone ends a sentence with a full stop, and begins the next on the same line.
        moves = re.sub(r"[.!]+\s+", "; ", text)
        return decide(game, Play(actor, read_moves(moves, see(game, actor), names)))

    made = await change(store, person, game_id, request, plan)
    finished = any(isinstance(entry.event, Discarded) for entry in made.entries)
    return None if finished else "That is played. Your turn isn't over yet."


def _require_current(log: Log, ticket: Ticket) -> None:
    if not log.holds(ticket.step):
        raise HistoryChanged("The server has lost the last moves of this game. Please look again.")
    if current_step(log) != ticket.step:
        raise StaleRevision("You answered an older mail, and the game has moved on since.")
