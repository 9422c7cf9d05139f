"""The letter that answers a player's reply: about a game, about the account, or from the manual."""

from contextlib import suppress
from dataclasses import dataclass

from arboretum.text.language import phrase, tr
from arboretum_server.access.games import is_player
from arboretum_server.games import GameLists, Query, Shelf, Timeouts
from arboretum_server.notation.refusals import worded
from arboretum_server.notifications import wording
from arboretum_server.notifications.mail.addresses import reply_address
from arboretum_server.notifications.mail.answering.answers import PAGES
from arboretum_server.notifications.mail.game_letters import GameLetters, RecentChat
from arboretum_server.notifications.mail.sender import Sender
from arboretum_server.notifications.mail.settings import require_mail
from arboretum_server.notifications.mail.tokens import MailTokens
from arboretum_server.notifications.mail.writing import game_list, manual, question
from arboretum_server.notifications.mail.writing.blocks import Block, Headline
from arboretum_server.notifications.mail.writing.body import AS_IT_STANDS, Remark
from arboretum_server.notifications.mail.writing.instructions import footer
from arboretum_server.notifications.mail.writing.letters import Letter
from arboretum_server.rules.refusals import Refusal
from arboretum_server.rules.setup import Person
from arboretum_server.store import stored_pb2 as stored
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.log import Log
from arboretum_server.store.ids import MailId
from arboretum_server.views.summaries import summary

_LISTED = {Shelf.UNFINISHED: 50, Shelf.ENDED: 5}
_STOPPED = phrase(
    'You have stopped all notices by mail. To get them again, reply "table" to this letter.'
)


@dataclass
class AnswerLetters:
    events: EventStore
    letters: GameLetters
    sender: Sender
    listing: GameLists
    timeouts: Timeouts
    tokens: MailTokens

    async def send(self, letter_id: str, waiting: stored.Letter, account: stored.Account) -> None:
        """It shows things as they are now."""
        if waiting.bare:
            waiting.remark = str(AS_IT_STANDS)
        person, remark = Person(waiting.account), Remark(waiting.remark, waiting.refused)
        if waiting.purpose == stored.Letter.PURPOSE_CLAIM:
            if not (judged := await self._claim(letter_id, waiting)):
                return
            remark = judged
        log = await self.events.load(waiting.game) if waiting.game else None
        # Whoever has left before the deal is shown no more of the game.
        if log is None or not is_player(log.game, person):
            letter = await self._about_no_game(letter_id, waiting, account)
            await self.sender.send(self._as_answer(letter, waiting, account), person, account)
            return
        chat = RecentChat([], [])
        if waiting.purpose == stored.Letter.PURPOSE_QUESTION:
            await self._ask_in_game(letter_id, waiting, account, log)
            return
        if not waiting.bare and waiting.purpose not in PAGES.values():
            chat = await self.letters.chat(log, person, account)
        letter = await self.letters.game_letter(
            log, person, account, waiting.seat, remark, letter_id, chat
        )
        letter = letter.stripped() if waiting.bare else self._as_answer(letter, waiting, account)
        await self.letters.send(letter, log, person, account, chat)

    async def _ask_in_game(
        self, letter_id: str, waiting: stored.Letter, account: stored.Account, log: Log
    ) -> None:
        """It keeps the game's thread. It has the hand only for a move: a quote may be posted."""
        person, seat, chat = Person(waiting.account), waiting.seat, RecentChat([], [])
        letter = await self.letters.game_letter(
            log, person, account, seat, Remark.refusal(AS_IT_STANDS), letter_id, chat
        )
        reader, address = self.letters.reader(person, account), self._reply_address(waiting)
        # If the game has moved on since, it is shown as it stands.
        with suppress(Refusal):
            blocks = question.about_command(waiting.remark, address)
            if waiting.moves:
                seen = await self.letters.views.update(log, seat, reader=person)
                seen = seen.with_timer(await self.letters.pauses.timer_now(log))
                due = wording.deadline(seen, reader.zone, self.tokens.store.clock())
                blocks = question.about_moves(waiting.remark, address, waiting.moves, seen, due)
                if letter.bare:
                    bare = letter.bare._replace(blocks=question.bare(waiting.moves))
                    letter = letter._replace(bare=bare)
            blocks += footer(reader, waiting.game)
            letter = letter._replace(blocks=blocks, reply_token=waiting.reply_token)
        await self.sender.send(self._as_answer(letter, waiting, account), person, account)

    def _reply_address(self, waiting: stored.Letter) -> str:
        return reply_address(require_mail(self.sender.settings).address, waiting.reply_token)

    def _as_answer(self, letter: Letter, waiting: stored.Letter, account: stored.Account) -> Letter:
        """A page of the manual keeps the letter's thread and reply address."""
        if waiting.purpose in PAGES.values():
            reader = self.letters.reader(Person(waiting.account), account)
            page = manual.replies(reader) if waiting.purpose == PAGES["help"] else manual.rules()
            letter = letter._replace(blocks=[*page, *footer(reader, waiting.game)], bare=None)
        shown = waiting.shows_reply_address or account.shows_reply_address
        return letter._replace(
            in_reply_to=waiting.in_reply_to, answer=True, shows_reply_address=shown
        )

    async def _claim(self, letter_id: str, waiting: stored.Letter) -> Remark | None:
        """None if a notice will say it all, or after too many answers."""
        try:
            after = await self.timeouts.claim(
                Person(waiting.account), waiting.game, MailId(letter_id)
            )
        except Refusal as refusal:
            return None if waiting.quiet else Remark.refusal(worded(refusal))
        if after.view.game.result:
            return None
        return Remark(tr("Your opponent is timed out, and a bot plays their seat on."))

    async def _about_no_game(
        self, letter_id: str, waiting: stored.Letter, account: stored.Account
    ) -> Letter:
        person, address = Person(waiting.account), account.mail.to
        reader = self.letters.reader(person, account)
        if waiting.reply_token:
            headline, *rest = waiting.remark.split("\n")
            said: list[Block] = [Headline(headline), *rest]
            if waiting.purpose == stored.Letter.PURPOSE_QUESTION:
                said = question.about_command(waiting.remark, self._reply_address(waiting))
            subject, blocks = tr("Your reply to Arboretum"), [*said, *footer(reader)]
        else:
            shelves = [await self._shelf(person, shelf, most) for shelf, most in _LISTED.items()]
            subject = tr("Your Arboretum games")
            remark = f"{waiting.remark} {_STOPPED}" if account.mail.unsubscribed else waiting.remark
            blocks = game_list.blocks(remark, shelves[0], shelves[1], reader)
        token = waiting.reply_token or self.tokens.account_token(person, address, letter_id)
        return Letter(
            address,
            subject,
            blocks,
            letter_id,
            reply_token=token,
            unsubscribe_token=self.tokens.unsubscribe_token(person, address),
            unsubscribe_url=reader.stop_url,
            time=waiting.time,
        )

    async def _shelf(self, person: Person, shelf: Shelf, most: int) -> game_list.Shelf:
        page = await self.listing.list_games(person, Query(shelf, most, "", ""))
        games = [
            summary(game, person, page.names, hinted=game.game_id in page.hinted)
            for game in page.summaries
        ]
        return game_list.Shelf(games, page.total)
