"""Taking the quoted letter out of a reply.

Quote signs can't be relied on: Outlook writes none, and rewrapping loses some. So our own marks
decide. Where they leave doubt a line counts as quoted, since an empty reply gets an answer, while
a quoted line that is played can't be taken back.
"""

import re
from itertools import pairwise

from arboretum_server.notation.replies import SIGNATURE_MARK
from arboretum_server.notifications.mail.fences import EXAMPLE, LETTER, Fence, has_mark, set_apart

_QUOTED = ">"
_NARROWEST_WRAP = 60
_FROM = re.compile(
    r"\W{0,3}(?:from|von|de|da|van|från|fra|frá|od|от|від|lähettäjä|kimden|feladó|από|dari|từ"
    r"|de la|发件人|寄件者|差出人|보낸 사람|מאת|من) ?\*?:",
    re.IGNORECASE,
)
_FIELD = re.compile(r"\W{0,3}\w[\w .-]{0,24}\*?:")
_RULED_TITLE = re.compile(r"[-_=]{2,40} ?\w[\w '\u2010\u2011-]{1,40}[-_=]{2,40}")
_RULE = re.compile(r"[-_=]{5,}")
_COMMAND = re.compile(
    r"\W*+(?:draw|plant|discard|accept|decline|resign|claim|give|vacation|table|help|rules|say|note"
    r"|rematch|games|new|name|yes|no|language"
    r"|dobrat|zasadit|odhodit|vzd[aá]v[aá]m|p[rř]idat|dovolen[aá]|vzkaz|pozn[aá]mka|nov[aá] hra"
    # "ne" before a date is Sunday.
    r"|jm[eé]no|jazyk|ano|ne(?! [0-9]))\b",
    re.IGNORECASE,
)
_GAME_WORD = re.compile(
    r"(?<![+-])\b(?:draw|plant|discard|deck|pile|resign|instead|actually|wait|[A-Z][1-8]"
    r"|dobrat|zasadit|odhodit|bal[ií][cč]\w+|hrom[aá]dk\w|rad[eě]ji|vlastn[eě])\b(?![-@])",
    re.IGNORECASE,
)
_DATE = re.compile(r"\b20[0-9]{2}(?![0-9])|[0-9]:[0-9]{2}|[0-9][/.][0-9]{1,2}[/.][0-9]")
_ON = re.compile(r"(?:On|Am|Le|El|Il|Op|Em|Den|Dne|W dniu) |(?:po|út|st|čt|pá|so|ne) [0-9]")
_WROTE = re.compile(
    "@|wrote|writes|quoting|schr[ie]|écrit|escr|scritto|skrev|napi?sa|píše|odesílatel|пи[сш]", re.I
)


def unquoted(text: str, our_address: str) -> list[list[str]]:
    """The runs of lines before, between and after the quotes."""
    lines = _lines(text)
    _quote_header_block(lines, our_address)
    _quote_after_attribution(lines)
    _quote_fenced(lines, EXAMPLE)
    _quote_fenced(lines, LETTER)
    runs: list[list[str]] = [[]]
    for line in lines:
        if not line.startswith(_QUOTED):
            runs[-1].append(line)
        elif runs[-1]:
            _drop_attribution(runs[-1])
            _drop_heading(runs[-1])
            runs.append([])
    return runs


def _lines(text: str) -> list[str]:
    """Each mark gets a line to itself, with a quote sign if it had one."""
    lines = []
    mended = set_apart(text, "\0")
    for line in re.sub(r"(?m)^\|(?= |$)", _QUOTED, mended).split("\n"):
        first, *others = (" ".join(piece.split()) for piece in line.split("\0"))
        first = SIGNATURE_MARK if line == SIGNATURE_MARK else first
        if line.strip() == '"':  # Seznam puts the whole quoted mail between two of these.
            continue
        if not others or re.search(r"\w", first):
            lines.append(first)
        sign = _QUOTED * first.startswith(_QUOTED)
        lines += [sign + piece for piece in others if re.search(r"\w", piece)]
    return lines


def _quote_header_block(lines: list[str], our_address: str) -> None:
    """From a From:/Sent: block to our letter, all is quoted: earlier replies may lie between."""
    for start, line in enumerate(lines):
        if line.startswith(_QUOTED):
            continue
        fields = _FIELD.match(line) and (_FROM.match(line) or our_address in line.lower())
        if (fields or _RULED_TITLE.match(line)) and _fields_follow(lines, start):
            break
    else:
        return
    _quote_down_to_letter(lines, start)


def _quote_after_attribution(lines: list[str]) -> None:
    """An earlier reply may follow "On Friday, Ana wrote:" without quote signs."""
    filled = [at for at, line in enumerate(lines) if line]
    for at, below in pairwise(filled):
        line = lines[at]
        introduces = line.endswith(":") and _WROTE.search(line) and _DATE.search(line)
        if introduces and not line.startswith(_QUOTED) and not lines[below].startswith(_QUOTED):
            _quote_down_to_letter(lines, below)
            return


def _quote_down_to_letter(lines: list[str], start: int) -> None:
    later = range(start, len(lines))
    end = next((at for at in later if lines[at].lstrip(_QUOTED) in LETTER), len(lines))
    lines[start:end] = [_QUOTED] * (end - start)


def _fields_follow(lines: list[str], at: int) -> bool:
    return any(_FIELD.match(line) or line == LETTER.opening for line in lines[at + 1 : at + 4])


def _quote_fenced(lines: list[str], fence: Fence) -> None:
    openings, closings = (
        [at for at, line in enumerate(lines) if line.lstrip(_QUOTED) == mark] for mark in fence
    )
    if not openings and not closings:
        return
    opened = bool(openings) and openings[0] < min(closings, default=len(lines))
    closed = bool(closings) and closings[-1] > max(openings, default=-1)
    start, end = openings[0] if opened else 0, closings[-1] + 1 if closed else len(lines)
    signed = all(lines[at].startswith(_QUOTED) for at in openings + closings)
    if not signed or (fence is EXAMPLE and opened and closed and len(openings) == 1):
        # The marks of the letter stay, for the pass that looks for them.
        lines[start:end] = [
            line if fence is EXAMPLE and line.lstrip(_QUOTED) in LETTER else _QUOTED
            for line in lines[start:end]
        ]
    else:
        _quote_spills(lines, start, end)


def _quote_spills(lines: list[str], start: int, end: int) -> None:
    """A line without a sign was typed, unless rewrapping pushed it off the quoted line above."""
    unmarked = (len(line) for line in lines[start:end] if not has_mark(line))
    width = min(max(unmarked, default=0), _NARROWEST_WRAP)
    for at in range(start + 1, end):
        above, line = lines[at - 1], lines[at]
        if not line or line.startswith(_QUOTED) or not above.startswith(_QUOTED):
            continue
        # In bytes, since some programs count those, and others count wide letters twice.
        had_room = len(above.encode()) + len(line.partition(" ")[0]) < width
        after_paragraph = not above.strip("> ") or has_mark(above)
        if not after_paragraph and not (had_room and _COMMAND.match(line)):
            lines[at] = f"{_QUOTED} {line}"


def _drop_attribution(run: list[str]) -> None:
    """Removes "On Friday, Arboretum wrote:", in any language and over up to four lines."""
    while run and not run[-1]:
        run.pop()
    start = len(run)
    for at in reversed(range(max(len(run) - 4, 0), len(run))):
        line = run[at]
        if not line or _GAME_WORD.search(line) or _COMMAND.match(line):
            break
        if _DATE.search(line) or _WROTE.search(line) or _ON.match(line):
            start = at
        if _ON.match(line):
            break
    said = " ".join(run[start:])
    if said.endswith(":") or (_DATE.search(said) and (_WROTE.search(said) or "Arboretum" in said)):
        del run[start:]


def _drop_heading(run: list[str]) -> None:
    """Removes a rule, a title such as "-- Original message --", and fields that precede From."""
    while run and not _GAME_WORD.search(line := run[-1]):
        field = _FIELD.match(line) and (_DATE.search(line) or re.search("@|Arboretum", line))
        heading = field or _RULE.fullmatch(line) or _RULED_TITLE.fullmatch(line)
        if line and (_COMMAND.match(line) or not heading):
            return
        run.pop()
