"""Doing what the reply to a game's letter asks."""

import re
from dataclasses import dataclass
from functools import partial

from arboretum.text.language import phrase, speaking, tr, tr_in
from arboretum.text.words import listed
from arboretum_server import languages, limits
from arboretum_server.access.games import acting_seat
from arboretum_server.access.letters import CHATS, Credential, Origin, allows
from arboretum_server.games import Games
from arboretum_server.notation.moves import read_moves
from arboretum_server.notation.refusals import worded
from arboretum_server.notation.replies import MailCommand
from arboretum_server.notifications.mail.answering.account_commands import AccountCommands
from arboretum_server.notifications.mail.answering.answers import Addressed, Answer
from arboretum_server.notifications.mail.fences import has_mark
from arboretum_server.notifications.mail.tokens import MailTokens, SeatLetter, Ticket, current_step
from arboretum_server.notifications.mail.writing.body import AS_IT_STANDS
from arboretum_server.refusals import InvalidRequest, StaleRevision
from arboretum_server.rules.commands import Play
from arboretum_server.rules.decide import decide
from arboretum_server.rules.events import Dealt, Discarded, Drew, Event
from arboretum_server.rules.refusals import Refusal, SeatTaken
from arboretum_server.rules.sight import see
from arboretum_server.store.games.log import Log
from arboretum_server.store.ids import MailId, request_digest
from arboretum_server.store.stored_pb2 import Letter

_CHOICES = {
    Credential.GAME: phrase("This game isn't over yet. Ask for a rematch when it is."),
    Credential.RESULT: phrase('This game is over. You can reply "rematch", "say" or "table".'),
    Credential.CHAT: phrase(
        "That read as a move or a command, so it wasn't put in the chat. A chat letter can't move. "
        "Answer this letter instead."
    ),
    Credential.RESULT_CHAT: phrase(
        "That read as a move or a command, so it wasn't put in the chat. This game is over."
    ),
    Credential.TURN_LINK: phrase(
        "Your reply missed its letter's reply address, so it could only move. Answer this letter "
        "instead."
    ),
}
_LIKE_A_SECRET = re.compile(r"(?=[a-z]*[0-9])[0-9a-z]{38,}|/unsubscribe/|Your hand:")


def _require_newest(log: Log, ticket: Ticket) -> None:
    if current_step(log) != ticket.step:
        raise StaleRevision(
            phrase("You answered an older mail, and the game has moved on.")
            if log.game.result
            else phrase(
                "You answered an older mail, and the game has moved on. Answer this one instead."
            )
        )


def clears_notes(text: str) -> bool:
    """In any language, as "note" itself is read."""
    for language in languages.offered().values():
        with speaking(language):
            # Translators: the word after "note" that empties the notes.
            if text.lower().strip(".! ") == tr_in("reply", "clear").lower():
                return True
    return False


def _quotes_a_letter(text: str) -> bool:
    hand = tr("Your hand")
    return has_mark(text) or bool(_LIKE_A_SECRET.search(text)) or f"{hand}:" in text


@dataclass
class MailCommands:
    games: Games
    account: AccountCommands
    tokens: MailTokens

    async def read_token(self, token: str) -> Addressed | None:
        if not (letter := await self.tokens.read_seat(token)):
            return None
        credential, (game_id, seat, step, person), time = letter
        log = await self.games.commands.streams.load(game_id)
        return Addressed(
            person,
            credential,
            Origin(time, log, seat, step),
            topic=f"{game_id}:{seat}:{current_step(log).revision}",
            here=Answer("", game_id, seat),
            choices=_CHOICES[credential],
            execute=partial(self._execute, log, letter),
            invites=not any(isinstance(e.event, Dealt) for e in log.entries[: step.revision]),
        )

    async def _execute(
        self, log: Log, letter: SeatLetter, mail_id: MailId, asked: MailCommand
    ) -> Answer | None:
        """None if a notice will say it all, or nothing need be said."""
        credential, ticket, _ = letter
        game_id, seat, _, person = ticket
        here = Answer("", game_id, seat)
        match asked.verb:
            case "resign" if log.game.turn and log.game.turn.seat == seat:
                # They have drawn since this letter, and so may have changed their mind.
                _require_newest(log, ticket)
            case "rematch":
                return await self.account.rematch(person, game_id, mail_id)
            case "claim":
                # Judging a deadline reads the mailbox, which can't be done in the middle of a read.
                return here._replace(purpose=Letter.PURPOSE_CLAIM, idle=True)
            case "table":
                return here._replace(remark=str(AS_IT_STANDS), idle=True)
            case "say":
                await self._say(ticket, mail_id, asked.text)
                sent = here._replace(remark=tr("Your message is in the game's chat."), idle=True)
                return None if credential in CHATS else sent
            case "undo":
                remark = await self._take_back(log, ticket, mail_id)
                return here._replace(remark=remark) if remark else None
            case "play on" if log.game.takeback:
                await self.games.takebacks.take_back(person, game_id, mail_id, wanted=False)
                return here._replace(remark=tr("Nothing is taken back, and the game goes on."))
            case "note":
                return here._replace(remark=await self._note(ticket, asked.text), idle=True)
        remark = await self._act(ticket, mail_id, asked)
        if asked.verb == "move" and asked.text:
            try:
                if not allows(credential, "say"):
                    raise InvalidRequest(_CHOICES[credential])
                await self._say(ticket, mail_id, asked.text)
            except Refusal as refusal:
                unsent = tr("Your message wasn't sent: {why}", why=worded(refusal))
                remark = " ".join([remark or tr("Your move is played."), unsent])
        return here._replace(remark=remark) if remark else None

    async def _act(self, ticket: Ticket, mail_id: MailId, asked: MailCommand) -> str | None:
        game_id, seat, _, person = ticket
        match asked.verb:
            case "accept":
                return await self._accept(ticket, mail_id)
            case "decline":
                await self.games.seating.resign(
                    person, game_id, mail_id, seat, only_before_deal=True
                )
                return None
            case "resign":
                left = await self.games.seating.resign(person, game_id, mail_id, seat)
                return None if left.view.game.result else tr("You have left this game.")
            case "call off":
                asking = await self.games.endings.call_off(person, game_id, mail_id, wanted=True)
                return (
                    None if asking.view.game.result else tr("You have asked to call the game off.")
                )
            case "play on":
                await self.games.endings.call_off(person, game_id, mail_id, wanted=False)
                return tr("The game goes on.")
            case "give":
                await self.games.timeouts.give_time(
                    person, game_id, mail_id, limits.clock(asked.amount)
                )
                return tr("You have given your opponent more time.")
        return await self._move(ticket, mail_id, asked.move)

    async def _take_back(self, log: Log, ticket: Ticket, mail_id: MailId) -> str | None:
        """One asks from the letter of a turn since played, but agrees only to what one has seen."""
        game_id, seat, step, person = ticket
        agrees = seat in log.game.takeback_awaits
        seen = step if agrees else log.head
        game = (
            await self.games.takebacks.take_back(person, game_id, mail_id, True, seen)
        ).view.game
        if game.takeback and log.game.undoable[0].seat != seat:
            return tr("You have agreed to the takeback. It waits for the other players.")
        if game.takeback and game.turn and game.turn.seat == seat:
            return tr(
                "The takeback waits for an answer. It is still your turn, and no clock stops."
            )
        if game.takeback:
            return tr(
                "The takeback waits for an answer. If it is agreed, you get that turn's letter."
            )
        return None if game.turn and game.turn.seat == seat else tr("The turn is taken back.")

    async def _accept(self, ticket: Ticket, mail_id: MailId) -> str | None:
        game_id, seat, _, person = ticket
        try:
            joined = await self.games.seating.join(person, game_id, mail_id, b"", seat)
        except SeatTaken:
            raise SeatTaken(phrase("You have your seat already.")) from None
        turn = joined.view.game.turn
        return None if turn and turn.seat == seat else tr("You have taken your seat.")

    async def _say(self, ticket: Ticket, mail_id: MailId, text: str) -> None:
        if _quotes_a_letter(text):
            raise InvalidRequest(
                phrase("Your message seems to quote a letter, which is for you alone.")
            )
        await self.games.chats.say(ticket.person, ticket.game_id, mail_id, text)

    async def _note(self, ticket: Ticket, text: str) -> str:
        """It adds a line, since a mail can't edit what is there."""
        game_id, _, _, person = ticket
        if not text:
            raise InvalidRequest(
                phrase('Write your note after the word, as in "note ben keeps oaks".')
            )
        if clears_notes(text):
            await self.games.notes.set(person, game_id, "")
            return tr("Your notes are cleared.")
        if not (notes := await self.games.notes.get(person, game_id)).endswith(text):
            await self.games.notes.set(person, game_id, f"{notes}\n{text}".strip(), base=notes)
        return tr("Your note is kept. Only you can see it.")

    async def _move(self, ticket: Ticket, mail_id: MailId, move: str) -> str | None:
        game_id, seat, _, person = ticket

        async def decide_on(log: Log) -> list[Event]:
            game, actor = log.game, acting_seat(log.game, person, seat)
            _require_newest(log, ticket)
            return decide(game, Play(actor, read_moves(move, see(game, actor), [])))

        change = await self.games.commands.execute_for(
            person, game_id, request_digest("submit", person, mail_id), decide_on
        )
        events, sentences = [entry.event for entry in change.entries], []
        if not any(isinstance(event, Discarded) for event in events):
            drawn = listed([str(event.card) for event in events if isinstance(event, Drew)])
            sentences.append(
                tr("You drew {cards}.", cards=drawn) if drawn else tr("That is played.")
            )
            sentences.append(tr("Your turn isn't over yet."))
        if await self.games.vacations.end_by_move(person, change):
            sentences.append(tr("Your move has ended your vacation."))
        return " ".join(sentences) or None
