"""What a mailed reply says, and whether all of it was understood. docs/by-mail.md has the rules."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from arboretum.text.language import Phrase, phrase, spoken
from arboretum_server.notation.moves import read_moves, write_action
from arboretum_server.notation.prose import commands, harmless, moves
from arboretum_server.notation.prose.commands import Found, MailCommand
from arboretum_server.notation.prose.initials import swapped, ways_to_read
from arboretum_server.notation.prose.kinds import Kind
from arboretum_server.notation.prose.languages import Languages, own_vocabulary
from arboretum_server.notation.prose.lines import (
    SIGNATURE_MARK,
    Line,
    has_contact,
    is_boilerplate,
    read_lines,
)
from arboretum_server.notation.prose.mentions import Mention, find_mentions, positions
from arboretum_server.notation.prose.vocabulary import spelled, vocabularies
from arboretum_server.notation.prose.words import SENDER, Lexicon, Word, joined, shape
from arboretum_server.notation.refusals import UnreadableMove
from arboretum_server.notation.text import quoted, tidy
from arboretum_server.rules.cards import HIDDEN
from arboretum_server.rules.refusals import Refusal
from arboretum_server.rules.sight import View
from arboretum_server.rules.turn import require_turn

__all__ = [
    "ANSWERS",
    "LONGEST_REPLY",
    "NOTHING_WAITS",
    "SIGNATURE_MARK",
    "Context",
    "MailCommand",
    "Reading",
    "understand",
]

LONGEST_REPLY = 12_000
"""In characters, without the quoted mail. It leaves room for a company's footer."""

ANSWERS = ("accept", "decline")
NOTHING_WAITS = phrase(
    'Nothing waits for a "yes" or a "no" to that letter. Answer the letter that asks for one, or '
    "write the move or the command itself in reply to this one."
)
_ALWAYS_ASKED = ("resign", "call off")
_ONLY_SHOW = ("table", "help", "rules", "games")
_IN_CHAT = (*_ONLY_SHOW, *_ALWAYS_ASKED, "unsubscribe", "block", "unblock")
"""Each must be all that is written. Anything else in answer to the chat is a message."""
_IN_QUOTES = re.compile('["\u201c\u201e]([^"\u201c\u201d]*)["\u201c\u201d]')


class Context(NamedTuple):
    """What is known of a reply besides its text."""

    today: date
    sender: Sequence[str] = ()
    """Their names, by their account and by their mail program."""
    view: View | None = None
    seat_names: Sequence[str] = ()
    may_move: bool = False
    """The letter shows the game as it still stands."""
    chat: bool = False
    """The letter says that a reply goes into the chat."""
    invited: bool = False
    offered: Sequence[MailCommand] = ()
    """The readings that the letter asks about."""
    confirmed: Collection[str] = ()
    """The digests of the closing lines that are known to be harmless."""


class Reading(NamedTuple):
    choices: Sequence[MailCommand]
    """Several if they fit equally."""
    sure: bool
    """It may be done at once. If not, it takes a "yes"."""
    unread: str = ""
    """The first word that wasn't understood."""
    aside: str = ""
    """The first of the sender's own lines with such a word."""
    closing: Sequence[str] = ()
    """The digests of the closing lines that weren't known to be harmless."""
    below: Sequence[str] = ()
    """The digests of all the lines below the move or the command."""


def understand(text: str, context: Context) -> Reading:
    """Raises a Refusal, which says why, if the text has no likely and legal reading."""
    if len(text) > LONGEST_REPLY or len(text := tidy(text)) > LONGEST_REPLY:
        raise UnreadableMove(
            phrase(
                "Your mail is too long to read. Keep it under {limit} characters.",
                limit=spoken().number(LONGEST_REPLY),
            )
        )
    languages = Languages.of_reply(text)
    lexicons = [
        Lexicon(languages, context.sender, context.seat_names, swaps)
        for swaps in ways_to_read(text, context.view, languages.ranked)
    ]
    lines = read_lines(text, lexicons[0], context.confirmed)
    if all(line.harmless for line in lines):
        raise UnreadableMove(
            phrase("Your mail had no text of your own. Write above the quoted mail.")
        )
    readings, refusals = [], []
    asked = {each.move for each in context.offered if each.move}
    for lexicon in lexicons:
        try:
            readings.append(_Reply(lines, lexicon, context).read())
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        # A question names its cards in words, so its move, typed again, means our letters' cards.
        if readings[0].sure and readings[0].choices[0].move in asked:
            break
    if not readings:
        raise refusals[0]
    # A card that can't be used so only shortens the likely move.
    most = max(each.choices[0].move.count(", ") for each in readings)
    readings = [each for each in readings if each.choices[0].move.count(", ") == most]
    choices = list(dict.fromkeys(choice for each in readings for choice in each.choices))
    sure = all(each.sure for each in readings) and len(choices) == 1
    return readings[0]._replace(
        choices=choices[: moves.MOST_READINGS], sure=sure and choices[0].verb not in _ALWAYS_ASKED
    )


class _Reply:
    def __init__(self, lines: Sequence[Line], lexicon: Lexicon, context: Context) -> None:
        self.lines, self.lexicon, self.context = lines, lexicon, context
        self.words = self._words(commands_too=False)
        self.mentions = find_mentions(self.words, context.view)

    def read(self) -> Reading:
        if message := self._with_message():
            return message
        try:
            command = self._command()
        except UnreadableMove:
            # One verb may both add time and add a tree.
            if not any(each.places for each in self.mentions if each.verb):
                raise
            command = None
        if self.context.chat:
            return self._in_chat(command)
        # "New draw: deck" is no wish for a new game.
        if command and command.sure and not (command.choices[0].text and self._tries_to_move()):
            if command.choices[0].verb in ANSWERS and not self._is_asked():
                raise UnreadableMove(NOTHING_WAITS)
            return command
        if command and not self._tries_to_move():
            return self._amendment() or command
        try:
            reading = self._move() or self._amendment() or command
        except Refusal:
            if not (reading := self._amendment() or command):
                raise
        if not reading:
            raise self._not_understood()
        return reading

    def _words(self, *, commands_too: bool) -> list[Word]:
        def read(line: Line) -> list[Word]:
            if line.harmless:
                return []
            if commands_too and not line.closing:
                return commands.command_words(line.text, self.lexicon)
            words = self.lexicon.words(line.text)
            if is_boilerplate(line) and shape(words).strip("yNT+,.&"):
                strange = (word for word in words if word.kind not in "yNT+,.&")
                return [next(strange)._replace(kind=Kind.UNKNOWN, value=None)]
            return words

        return joined(map(read, self.lines))

    def _reading(
        self, choices: Sequence[MailCommand], words: Sequence[Word], used: set[int], *, plain: bool
    ) -> Reading:
        unread = harmless.unread(words, used)
        strange = [word for word in unread if word.kind is Kind.UNKNOWN or word.guessed]
        guessed = [words[at] for at in sorted(used) if words[at].guessed]
        named = [word.text for word in (*guessed, *strange, *unread) if word.text]
        chatty = [self.lines[word.line] for word in strange]
        below = self.lines[words[max(used)].line + 1 :] if used else []
        below = [line for line in below if not line.harmless]
        return Reading(
            choices,
            sure=plain and len(choices) == 1 and not unread and not guessed,
            unread=next(filter(self._was_typed, named[:3]), ""),
            aside=next((e.text for e in chatty if not e.closing and chatty.count(e) > 1), ""),
            closing=[line.digest for line in below if line.closing],
            below=[line.digest for line in below],
        )

    def _was_typed(self, word: str) -> bool:
        """A vocabulary's respellings make up words that the sender wouldn't know."""
        return any("".join(spelled(word)) in "".join(spelled(line.text)) for line in self.lines)

    def _move(self) -> Reading | None:
        reading = self._move_as_read()
        own = " ".join(line.text for line in self.lines if not line.harmless)
        if reading and reading.choices[0].move and swapped(own, self.lexicon.swaps) != own:
            return reading._replace(sure=False)
        return reading

    def _move_as_read(self) -> Reading | None:
        view, mentions = self.context.view, self.mentions
        if not view or not self.context.may_move:
            return Reading([MailCommand("move")], True) if moves.is_attempt(mentions) else None
        # The strict grammar has short forms that prose can't allow, such as a bare "draw".
        typed = ";".join(line.text for line in self.lines if not line.harmless)
        typed = swapped(typed, self.lexicon.swaps)
        dashed = any(len(place.cells) > 1 for each in mentions for place in each.places)
        with suppress(Refusal):
            strict = _as_command(read_moves(typed, view, self.context.seat_names))
            if not dashed and not shape(self.words).rstrip(".,").endswith(Kind.AND):
                return Reading([strict], True)
        if not any(each.verb for each in mentions) and not view.game.turn:
            return None
        if moves.is_attempt(mentions):
            require_turn(view)
        elif not view.game.turn or view.game.turn.seat != view.seat:
            return None
        used = self._positions([each for each in mentions if each.verb])
        if not harmless.unread(self.words, used) and (plain := self._plain(view)):
            return self._reading(list(map(_as_command, plain)), self.words, used, plain=True)
        likely = list(map(_as_command, moves.likely_moves(mentions, view)))
        meant = [each for each in mentions if each.verb and not each.aside and not each.denied]
        used = self._positions(meant or mentions)
        return self._reading(likely, self.words, used, plain=False) if likely else None

    def _plain(self, view: View) -> list[moves.Move]:
        """A wording that is plain but not legal is refused, unless it only says too much."""
        try:
            return moves.plain_move(self.mentions, view)
        except Refusal:
            if not moves.has_surplus(self.mentions, view):
                raise
            return []

    def _positions(self, mentions: Sequence[Mention]) -> set[int]:
        return {at for each in mentions for at in positions(each, self.words)}

    def _amendment(self) -> Reading | None:
        """As in "no, discard J2", in answer to a reading of the whole move."""
        offered, view = self.context.offered, self.context.view
        if not (offered and offered[0].move and view and self.context.may_move and self.mentions):
            return None
        words = [*self.lexicon.words(f"{offered[0].move}. *"), *self.words]
        with suppress(Refusal):
            likely = moves.likely_moves(find_mentions(words, view), view)
            choices = [_as_command(move)._replace(text=offered[0].text) for move in likely]
            return Reading(choices, sure=False) if choices and choices[0] != offered[0] else None
        return None

    def _command(self) -> Reading | None:
        context, words = self.context, self._words(commands_too=True)
        if context.invited and re.match("yu[,.]", shape(words[:3])) and words[1].text.istitle():
            # The inviter may be greeted by a name that the server doesn't know.
            words[1] = words[1]._replace(kind=Kind.NAME)
        found = list(commands.find_commands(words, context.today))
        if context.offered and (number := commands.find_number(words)):
            found = [number, *found] if len(context.offered) > 1 or not found else found
        likely = [each for each in found if each.alone]
        if not (chief := _chief(likely, asked=self._is_asked())):
            return None
        command, verb = chief.command, chief.command.verb
        same = [each for each in likely if _goes_with(each.command, command)]
        if verb == "accept":
            command = command._replace(
                text=next((e.command.text for e in same if e.command.text), "")
            )
        used = {at for each in same for at in each.positions}
        # As in "No, thank you, maybe next time".
        used |= {at for at in range(min(used), max(used)) if words[at].kind is Kind.COURTESY}
        plain = verb != "unsubscribe" or all(map(_is_formal, words))
        plain = plain and not any(each.guessed for each in same)
        reading = self._reading([command], words, used, plain=plain)
        if reading.sure or (verb in _ONLY_SHOW and not context.chat and not self._tries_to_move()):
            return reading._replace(sure=True)
        idle = verb in ANSWERS and not self._is_asked()
        return None if idle or verb in ("unsubscribe", *_ONLY_SHOW) else reading

    def _is_asked(self) -> bool:
        return bool(self.context.offered or self.context.invited)

    def _tries_to_move(self) -> bool:
        return moves.is_attempt(self.mentions)

    def _with_message(self) -> Reading | None:
        """The text of `say` or `note` runs to the end of its paragraph, or to a move."""
        starts = (
            (at, verb, start)
            for at, line in enumerate(self.lines)
            for vocabulary in vocabularies().values()
            for verb, pattern in vocabulary.messages.items()
            if not line.closing and (start := pattern.search(line.text))
        )
        if not (first := next(starts, None)):
            return None
        at, verb, start = first
        more = list(takewhile(self._goes_on, self.lines[at + 1 :]))
        text = " ".join([start.string[start.end() :], *(line.text for line in more)]).strip()
        text = in_quotes[1] if (in_quotes := _IN_QUOTES.fullmatch(text)) else text
        above = [*self.lines[:at], Line(start.string[: start.start()])]
        rest = _Reply([*above, *self.lines[at + 1 + len(more) :]], self.lexicon, self.context)
        # "Say I play this" supposes a move, and sends no message.
        kinds = shape(self.lexicon.words(text))
        supposes = verb == "say" and ":" not in start[0] and kinds.startswith(Kind.INTENT)
        if not self.context.chat and rest._tries_to_move():
            move = rest._move() if verb == "say" else None
            if not move:
                return None
            supposes |= kinds.endswith((Kind.COMMA, Kind.QUESTION, Kind.LINK))
            supposes &= any(rest.words[each.start].line > at for each in rest.mentions)
            sure = move.sure and not supposes and not self._gives_away(text)
            return move._replace(choices=[c._replace(text=text) for c in move.choices], sure=sure)
        own = [word for word in rest.words if not rest.lines[word.line].closing]
        unread = harmless.unread(own, ())
        risky = verb == "say" and (self._gives_away(text) or (supposes and Kind.QUESTION in kinds))
        sure = not unread and not risky
        return Reading([MailCommand(verb, text=text)], sure, unread[0].text if unread else "")

    def _goes_on(self, line: Line) -> bool:
        if not line.text or line.closing:
            return False
        alone = _Reply([line], self.lexicon, self.context)
        orders = [each for each in alone.mentions if each.has_verb]
        return not orders or bool(harmless.unread(alone.words, alone._positions(orders)))

    def _in_chat(self, command: Reading | None) -> Reading:
        verbs = (*_IN_CHAT, *ANSWERS) if self.context.offered else _IN_CHAT
        verb = command.choices[0].verb if command else ""
        if command and verb in verbs and (command.sure or verb in ANSWERS):
            return command
        orders = [each for each in self.mentions if each.has_verb and not each.guessed]
        if orders and not harmless.unread(self.words, self._positions(orders)):
            return Reading([MailCommand("move")], True)
        text = " ".join(line.text for line in self.lines if line.text and not line.closing)
        return Reading([MailCommand("say", text=text)], not self._gives_away(text))

    def _gives_away(self, message: str) -> bool:
        """It names a card in the hand, reads as a move, or may hold a signature's details."""
        view = self.context.view
        if has_contact(message):
            return True
        if not view or not view.seat or view.game.result:
            return False
        mentions = find_mentions(joined([self.lexicon.words(message)]), view)
        hand = [card for card in view.game.seat(view.seat).hand if card != HIDDEN]
        named = [each.card for each in mentions if each.card and all(each.card)]
        named += [place.anchor for each in mentions for place in each.places if place.anchor]
        if any(card.fit(held) for card in named for held in hand):
            return True
        things = (each for each in mentions if each.piles or each.card)
        return any(each.has_verb or moves.is_attempt([each]) for each in things)

    def _not_understood(self) -> Refusal:
        words = self._words(commands_too=True)
        commands.explain_length(words, [line.text for line in self.lines])
        unread = harmless.unread(words, ())
        strange = [word for word in unread if word.kind is Kind.UNKNOWN or word.guessed]
        verbs = [
            str(word.value) for word in words if word.kind is Kind.COMMAND and not word.guessed
        ]
        verb = next((verb for verb in verbs if verb not in ANSWERS), None)
        if strange:
            fault = phrase("{word} wasn't understood.", word=quoted(strange[0].text))
        else:
            fault = phrase("No move or command was found in your mail.")
        # Translators: two whole sentences, which say what went wrong and what to do.
        return UnreadableMove(phrase("{fault} {advice}", fault=fault, advice=self._advice(verb)))

    def _advice(self, verb: str | None) -> Phrase:
        if verb:
            typed = own_vocabulary().taught.get(verb) or vocabularies()["en"].taught.get(verb, verb)
            return phrase('If you mean it, write "{command}" and nothing else.', command=typed)
        if self._is_asked():
            return phrase('Reply "yes" or "no" to the letter that asks.')
        if not self.context.view:
            return phrase('Reply "help" for the commands.')
        return phrase(
            'To move, write for example "draw deck", "draw pile 2", "plant O5 at -1,0" or '
            '"discard W1". To write in the chat, begin with "say".'
        )


def _is_formal(word: Word) -> bool:
    """Beside any other word, "stop" may be banter: "Oh stop, Ben :)"."""
    if word.kind is Kind.COURTESY:
        return word.value != "closed"
    return word.kind in "C,." or word[:2] in ((Kind.POLITE, "please"), (Kind.NAME, SENDER))


def _as_command(move: moves.Move) -> MailCommand:
    return MailCommand("move", move=", ".join(map(write_action, move)))


def _chief(found: Sequence[Found], *, asked: bool) -> Found | None:
    """A "yes" is often only a manner of speaking, and a request for a page comes beside others."""

    def rank(each: Found) -> int:
        verb = each.command.verb
        if verb in ANSWERS:
            return 1 if asked else 4
        return 3 if verb in _ONLY_SHOW else 2 if verb in ("name", "rematch") or each.guessed else 0

    return min(found, key=rank, default=None)


def _goes_with(other: MailCommand, chief: MailCommand) -> bool:
    if chief.verb == "accept":
        return other.verb in ("name", *_ONLY_SHOW) or other in (chief, MailCommand("accept"))
    return other == chief or (other == MailCommand("accept") and chief.verb != "decline")
