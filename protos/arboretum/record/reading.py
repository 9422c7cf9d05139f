"""From text to a record. A line break counts as a space, so no wrapping can change the meaning."""

import re
from bisect import bisect
from collections.abc import Callable, Iterator

from arboretum.record.model import LONGEST_RECORD, VERSION, Record, RecordError, Step, Turn
from arboretum.record.tags import PLAIN_DASHES, read_cards, read_tag, require_seats
from arboretum.record.unicode import normalized, replace_controls
from arboretum.text.language import phrase, spoken

LONGEST_COMMENT = 2_000
LONGEST_STEP = 500

_FLAGS = re.IGNORECASE
_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_QUOTING = re.compile(r"^(?:[^\S\n]*>)+", re.MULTILINE)
_START = re.compile(r"\[\s*arboretum\s+record\s+([0-9]{1,9})\s*\]", _FLAGS)
_HEADER = re.compile(r"\A\s*(?:[\[{]|\Z)|\[\s*player\s", _FLAGS)
_INVISIBLE = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_TOKEN = re.compile(r"\{([^{}]*)\}|\[([^][{}]*)\]|([^][{}]+)|(.)", re.DOTALL)
# The "5." of "discard oak 5." isn't a turn: nothing follows it but the next number.
_TURN = re.compile(r"(?<![\w,-])([0-9]{1,3})\s*\.(?!\s*(?:[0-9]+\s*\.|$))(?:([^:.,;()]++):)?")
# What stands in brackets is matched only to pass over it.
_STEP_BREAK = re.compile(
    r"(\([^()]*+\))|;|,(?!\s*+[-+]?\s*+[0-9])|\s(?=(?:draw|plant|discard|reshuffle)\s)"
    r"|\s(?=seat\s*[0-9]\s+(?:resigns|times))",
    _FLAGS,
)


def split(text: str) -> Iterator[tuple[str, int]]:
    """The text of each record in a file, with the number of its first line."""
    text = _QUOTING.sub("", _LINE_BREAK.sub("\n", _INVISIBLE.sub("", text)))
    starts = _starts(text)
    if not starts and text.lstrip()[:2] == '{"':
        raise RecordError(1, phrase("JSON can't be read back: use the text record."))
    if not starts:
        raise RecordError(1, phrase("there is no record here. One begins [Arboretum record 1]."))
    line = 1
    for before, start, end in zip([0, *starts], starts, [*starts[1:], len(text)], strict=False):
        line += text.count("\n", before, start)
        yield text[start:end], line


def _starts(text: str) -> list[int]:
    """A greeting or a comment may mention the opening tag, but then no header follows it."""
    found = list(_START.finditer(text))
    ends = [*(tag.start() for tag in found[1:]), len(text)]
    real = [t for t, end in zip(found, ends, strict=False) if _HEADER.search(text[t.end() : end])]
    return [tag.start() for tag in real or found]


def read(text: str, first_line: int = 1) -> Record:
    """The one record in the text. Whatever stands above it, or after [End], is passed over."""
    (text, line), *others = split(text)
    first_line += line - 1
    if others:
        raise RecordError(first_line - line + others[0][1], phrase("give one record at a time."))
    if len(text) > LONGEST_RECORD:
        raise RecordError(
            first_line,
            phrase("a record has at most {most} characters.", most=spoken().number(LONGEST_RECORD)),
        )
    start = _START.match(text)
    if not start or int(start[1]) != VERSION:
        raise RecordError(
            first_line,
            phrase("only version {version} of the record is known. Upgrade.", version=VERSION),
        )
    breaks = [found.start() for found in re.finditer("\n", text)]

    def line_at(offset: int) -> int:
        return first_line + bisect(breaks, offset - 1)

    record = Record(lines={"start": first_line})
    moves, comments = _scan(record, text, start.end(), line_at)
    require_seats(record)
    starts = _read_turns(record, moves.translate(PLAIN_DASHES), line_at)
    for offset, comment in comments:
        turn = bisect(starts, offset)
        (record.turns[turn - 1] if turn else record).comments.append(comment)
    return record


def _scan(
    record: Record, text: str, start: int, line_at: Callable[[int], int]
) -> tuple[str, list[tuple[int, str]]]:
    """Reads the tags. Returns the text with all but the moves blanked out, and the comments."""
    moves = [" " * start]
    comments: list[tuple[int, str]] = []
    for token in _TOKEN.finditer(text, start):
        comment, tag, plain, stray = token.groups()
        line = line_at(token.start())
        if stray:
            raise RecordError(
                line,
                phrase("this {stray} has no partner. Brackets and braces don't nest.", stray=stray),
            )
        moves.append(plain or " " * len(token[0]))
        if tag is not None and tag.strip().lower() == "end":
            record.lines["end"] = line
            return "".join(moves), comments
        if tag is not None:
            read_tag(record, _unwrap(tag, line), line)
        elif comment and (said := _unwrap(comment, line)):
            if len(said) > LONGEST_COMMENT:
                raise RecordError(
                    line,
                    phrase(
                        "a comment has at most {most} characters.",
                        most=spoken().number(LONGEST_COMMENT),
                    ),
                )
            comments.append((token.start(), said))
    last = line_at(len(text.rstrip()))
    raise RecordError(last, phrase("the record stops without [End]. Was it cut short?"))


def _read_turns(record: Record, moves: str, line_at: Callable[[int], int]) -> list[int]:
    """Returns where each turn starts."""
    heads = list(_TURN.finditer(moves))
    if stray := re.search(r"\S+", moves[: heads[0].start()] if heads else moves):
        raise RecordError(
            line_at(stray.start()),
            phrase(
                "{text} is in no tag, turn or comment. Put a comment in {{braces}}.",
                text=ascii(stray[0][:20]),
            ),
        )
    for number, head in enumerate(heads, 1):
        line = line_at(head.start())
        if int(head[1]) != number:
            raise RecordError(
                line,
                phrase(
                    "turn {number} should come next, not turn {given}.",
                    number=number,
                    given=head[1],
                ),
            )
        turn = Turn(number, _unwrap(head[2] or "", line), line=line)
        at, end = head.end(), heads[number].start() if number < len(heads) else len(moves)
        gaps = (gap.start() for gap in _STEP_BREAK.finditer(moves, at, end) if not gap[1])
        for stop in [*gaps, end]:
            if typed := moves[at:stop].strip().strip(".!"):
                turn.steps.append(_read_step(typed, line_at(moves.index(typed, at))))
            at = stop + 1
        record.turns.append(turn)
    return [head.start() for head in heads]


def _read_step(typed: str, line: int) -> Step:
    text = _unwrap(typed, line)
    if len(text) > LONGEST_STEP:
        raise RecordError(
            line, phrase("an action has at most {most} characters.", most=LONGEST_STEP)
        )
    noted = re.fullmatch(r"((?:draw|reshuffle)[^(]*)\(([^()]*)\)", text, _FLAGS)
    try:
        return Step(noted[1].strip(), read_cards(noted[2]), line) if noted else Step(text, (), line)
    except ValueError as error:
        raise RecordError(line, error.args[0]) from None


def _unwrap(text: str, line: int) -> str:
    def refuse(character: str) -> str:
        raise RecordError(
            line,
            phrase("{character} is a control character. Remove it.", character=ascii(character)),
        )

    # Some mail programs also break a line after a hyphen.
    text = re.sub(r"(?<=\w-)[^\S\n]*\n\s*", "", normalized("NFC", text))
    return replace_controls(" ".join(text.split()), refuse)
