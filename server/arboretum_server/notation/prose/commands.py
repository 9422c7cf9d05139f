"""Finding a command, such as `resign`, among a reply's words."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from arboretum.record.unicode import escaped
from arboretum.text import durations
from arboretum.text.language import phrase
from arboretum_server.notation.prose.kinds import Kind
from arboretum_server.notation.prose.vocabulary import WITH_ARGUMENT, replaced, vocabularies
from arboretum_server.notation.prose.words import Lexicon, Word, shape
from arboretum_server.notation.refusals import UnreadableMove

_DAYS = {"days": 1, "weeks": 7, "fortnights": 14}
_LENGTH = re.compile(r"[,_Nw]*(?:[nD]U[,&_]*|n_U|_?U)+|[,_]*n(?![uU])")
# A number such as "08" has been read as the card O8.
_FIRST_DAY = re.compile(r"f_*(?:(?P<iso>n,l?n,l?n)|(?:W,?_?)?(?:[no]u?_*M|M_*[no]|o|nu)|W)")
_HOW_LONG = phrase('Say for how many days, as in "vacation 7", or "vacation off".')
_WHICH_DAY = phrase(
    'Write the first day as in "vacation 7 from 14 August" or "vacation 7 from 2027-08-14".'
)


class MailCommand(NamedTuple):
    verb: str
    amount: int | None = None
    """Days of vacation, milliseconds to give, or the number of the reading that is accepted."""
    text: str = ""
    """What to say or note, the wishes for a new game, a name, a zone, a language, or a
    vacation's first day."""
    move: str = ""
    """In the strict grammar. Empty if the reply's letter has no turn to play."""


class Found(NamedTuple):
    command: MailCommand
    positions: range
    """Of its words."""
    guessed: bool
    alone: bool
    """Its clause has no other word that matters, so it is likely to be meant."""


def command_words(line: str, lexicon: Lexicon) -> list[Word]:
    """A command that takes free text is one word, whose text that is."""
    patterns = (
        (verb, pattern)
        for vocabulary in vocabularies().values()
        for verb, listed in vocabulary.arguments.items()
        for pattern in listed
    )
    for verb, pattern in patterns:
        if match := pattern.search(line):
            start = match.end("before") if match.groupdict().get("before") else match.start()
            before, after = (
                lexicon.words(part, commands=True) for part in (line[:start], line[match.end() :])
            )
            text = _argument(verb, match["text"].strip(" .!"), lexicon)
            return [*before, Word(Kind.COMMAND, verb, text), *after]
    return lexicon.words(line, commands=True)


def _argument(verb: str, text: str, lexicon: Lexicon) -> str:
    """In the words that the server has for it."""
    if verb in ("block", "unblock", "new"):
        text = re.sub(r"(?<![^ ,])[\w-]+(?![^ ,])", lambda name: lexicon.player(name[0]), text)
    for vocabulary in vocabularies().values():
        text = replaced(text, vocabulary.translations.get(verb, ()))
    return text


def find_commands(words: Sequence[Word], today: date) -> Iterator[Found]:
    kinds = shape(words)
    for at, word in enumerate(words):
        if word.kind is not Kind.COMMAND:
            continue
        verb, end, guessed = str(word.value), at + 1, word.guessed
        command = MailCommand(verb, text=word.text if verb in WITH_ARGUMENT else "")
        if verb == "end vacation":
            command = MailCommand("vacation", 0)
        elif verb in ("give", "vacation"):
            length = _LENGTH.match(kinds[end : end + 20])
            end += len(length[0]) if length else 0
            amount = _length(verb, words[at + 1 : end])
            booking = _first_day(words[at + 1 : at + 25], today) if verb == "vacation" else None
            first, rest = today, list(words[at + 1 : at + 25])
            if booking:
                first, named = booking
                del rest[named.start : named.stop]
                end = at + 1 + named.stop if end == at + 1 + named.start else end
            if verb == "vacation" and amount is None:
                amount, guessed = _days_away(rest, first), True
            if amount is None and (
                verb == "vacation" or not re.match("N?[.,+y](?![nD])", kinds[end:])
            ):
                continue
            command = MailCommand(verb, amount, first.isoformat() if booking else "")
        lead = re.split("[,.;?&]", kinds[max(at - 20, 0) : at])[-1]
        tail = re.split("[,.;?&]", kinds[end : end + 20])[0]
        pictures = [
            e for e in words[end : end + len(tail)] if e.kind == "u" and not e.text.isalnum()
        ]
        strange = (lead + tail.replace("u", "", len(pictures))).strip("_i+yhNTrC")
        alone = not strange or (verb == "vacation" and "!" not in lead)
        yield Found(command, range(at, end), guessed, alone)


def find_number(words: Sequence[Word]) -> Found | None:
    """As in "2", "yes, the second one" or "number 1", in answer to numbered readings."""
    numbers = [at for at, word in enumerate(words) if word.kind in (Kind.NUMBER, Kind.ORDINAL)]
    if not numbers or re.search("[VPXkplsU]", shape(words[max(numbers[0] - 2, 0) :][:4])):
        return None
    at = numbers[0]
    command = MailCommand("accept", int(words[at].value or 0))
    return Found(command, range(at, at + 1), words[at].guessed, alone=True)


def explain_length(words: Sequence[Word], lines: Sequence[str]) -> None:
    """Raises a Refusal if a line begins with `give` or `vacation`, and has no length of time."""
    for at, word in enumerate(words):
        begins = word.kind is Kind.COMMAND and (not at or words[at - 1].kind in ".,+yi")
        if word.kind is Kind.COMMAND and word.value == "vacation" and (begins or not word.guessed):
            raise UnreadableMove(_HOW_LONG)
        if begins and word.value == "give":
            try:
                durations.read(escaped(lines[word.line].partition(word.text)[2].strip()))
            except ValueError as error:
                raise UnreadableMove(error.args[0]) from None


def _length(verb: str, words: Sequence[Word]) -> int | None:
    """Days for a vacation, and milliseconds otherwise. A unit with no number is one of it."""
    parts, number = [], None
    for word in words:
        if word.kind in (Kind.NUMBER, Kind.DECIMAL):
            number = str(word.value)
        elif word.kind is Kind.UNIT:
            parts.append((number or "1", str(word.value)))
            number = None
    if verb == "vacation":
        parts = parts or ([(number, "days")] if number else [])
        whole = parts and all(n.isdecimal() and len(n) < 5 and unit in _DAYS for n, unit in parts)
        return sum(int(n) * _DAYS[unit] for n, unit in parts) if whole else None
    if number:
        parts.append((number, ""))
    if not parts:
        return None
    try:
        return durations.read(" ".join(map(" ".join, parts))) // timedelta(milliseconds=1)
    except ValueError as error:
        raise UnreadableMove(error.args[0]) from None


def _first_day(words: Sequence[Word], today: date) -> tuple[date, range] | None:
    """From "from Monday", "from 6 January" or "from 2027-01-06", and where those words stand."""
    if not (found := _FIRST_DAY.search(shape(words))):
        return None
    run, named = words[slice(*found.span())], range(*found.span())
    if found["iso"]:
        year, month, day = (int(word.value or 0) for word in run if word.kind is Kind.NUMBER)
        try:
            return date(year, month, day), named
        except ValueError:
            raise UnreadableMove(_WHICH_DAY) from None
    values = {word.kind: word.value for word in run if isinstance(word.value, int)}
    if re.search("[no]", found[0]):
        # A date can be today's, but a weekday alone is the next one.
        today -= timedelta(1)
        values.pop(Kind.WEEKDAY, None)
    if (days := _days_until(values, today)) is None:
        raise UnreadableMove(_WHICH_DAY)
    return today + timedelta(days), named


def _days_away(words: Sequence[Word], today: date) -> int | None:
    """From "until Monday", "until 6 January", "until the 6th" or "for the next two weeks"."""
    kinds = shape(words)
    start = kinds.find(Kind.UNTIL) + 1
    when = re.compile(r"([no])u?_*M|M_*([no])|[nD_]u?U|W(?!,?_?[no])|(?<=I_)([no])")
    if not (found := when.search(kinds, start)):
        return None
    run = words[slice(*found.span())]
    values = {word.kind: word.value for word in run if isinstance(word.value, int)}
    if Kind.UNIT in found[0]:
        return _length("vacation", run)
    return _days_until(values, today)


def _days_until(values: Mapping[Kind, int], today: date) -> int | None:
    if Kind.WEEKDAY in values:
        return (values[Kind.WEEKDAY] - today.weekday() - 1) % 7 + 1
    day = values.get(Kind.NUMBER) or values.get(Kind.ORDINAL)
    for days in range(1, 366):
        then = today + timedelta(days)
        if then.day == day and values.get(Kind.MONTH, then.month) == then.month:
            return days
    return None
