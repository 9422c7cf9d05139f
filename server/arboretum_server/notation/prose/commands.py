"""Finding a command, such as `resign`, among a reply's greetings, chat and signature."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from itertools import takewhile
from typing import NamedTuple

from arboretum.record.unicode import escaped
from arboretum.text import durations
from arboretum_server.notation.prose.doubts import Remark, hesitation
from arboretum_server.notation.prose.finding import CLOSER, INTENT, OPENER
from arboretum_server.notation.prose.sentences import Sentence, clauses
from arboretum_server.notation.prose.signatures import HELLO, THANKS, Line
from arboretum_server.notation.refusals import UnreadableMove
from arboretum_server.notation.text import quoted


class MailCommand(NamedTuple):
    verb: str
    """It is "move" for anything that is left to `read_mailed_move`."""
    amount: int | None = None
    """Days of vacation, or milliseconds to give."""
    text: str = ""
    """What to say or note, the wishes for a new game, or a name."""


_BEFORE = rf"(?:(?:{OPENER}|{INTENT}|hereby|must|have to|i'm afraid|sadly|gladly|happily) ){{0,6}}"
_AFTER = rf"(?: (?:{CLOSER})){{0,3}}"
_SHOW = r"(?:(?:(?:can|could) (?:you|i) )?(?:show|send|resend|see|list)(?: me)? |what are )?"
_GAME = r"(?: (?:from )?(?:the|this|your|our) (?:game|one|invitation|invite|match|challenge))?"
_WORDINGS = {
    "resign": rf"(?:resign(?:ing)?|concede|forfeit){_GAME}(?: here)?",
    "claim": r"claim(?:ing)?(?: (?:the|my|a) (?:win|game|timeout|victory))?(?: on time)?",
    "accept": rf"(?:accept(?:ed|ing)?|join){_GAME}|(?:i'm|i am|count me) in|sign me up|deal me in"
    r"|(?:i'd |i would |would )?(?:love|be (?:happy|glad|delighted)) to(?: play| join)?"
    r"|happy to (?:play|join)|let'?s (?:play|go|do (?:it|this))|i'm (?:game|up for it)|game on"
    r"|(?:challenge|invitation) accepted|bring it on|i'll play",
    "decline": rf"(?:declin(?:e|ed|ing)|(?<=i'll )pass|(?<=have to )pass){_GAME}|count me out"
    r"|no thanks|no thank you|not this time|(?:i'm )?not interested",
    "rematch": r"(?:(?:how about|fancy|want|i'd like|i want|up for) )?(?:an? )?rematch\??"
    r"|(?:play again|another game)\??",
    "unsubscribe": r"unsubscribe(?: me)?|stop (?:e?mailing|writing to) me|remove me(?: from .*)?"
    r"|stop (?:sending (?:me )?)?(?:these |the |all )?(?:e-?)?mails?",
}
_WHOLE_SENTENCES = {
    "unsubscribe": "stop",
    "call off": r"(?:let's |agree to )?call (?:off(?: the game)?|(?:it|the game|this game) off)",
    "play on": "play on",
    "table": rf"{_SHOW}(?:the )?(?:current )?(?:table|board)(?: again)?\??|show(?: .*)?",
    "help": r"(?:need )?help(?: me)?\??",
    "rules": rf"{_SHOW}(?:the )?rules\??",
    "games": rf"{_SHOW}(?:(?:a )?list of )?(?:all )?(?:my )?games\??|list",
}
"""These words are too common to count beside others: "Stop, you're killing me!"."""
_ONLY_SHOW = ("table", "help", "rules", "games")
_YES = re.compile(
    r"(?:oh )?(?:yes+|yeah|yep|yup|ok|okay|sure(?: thing)?|of course|absolutely|definitely|gladly"
    rf"|sounds (?:good|great|fun|like fun)|why not\??|go on|with pleasure|ja|oui|s[ií]){_AFTER}"
)
_NO = re.compile(rf"(?:no|nope|nah|nein|non){_AFTER}")
_EXCUSE = re.compile(r"sorry|busy|(?:another|next) time|not (?:now|right now|for me)|afraid")
_UNWILLING = re.compile(r"\b(?:can't(?! wait)|won't|not (?:now|right now|yet|today|sure)|later)\b")
_DECLINING = re.compile(r"\b(?:no|nope|nah|nein|non|not now|(?:maybe |perhaps )?next time)\b")
_COURTESY = re.compile(rf"(?:{HELLO}|{THANKS})(?: \w+){{0,2}}|{OPENER}|{CLOSER}|ps|")
_TIME = re.compile(
    rf"{_BEFORE}(?:(?:put me|go) on |(?:take|start|set|need|want) (?:a |my )?)?"
    rf"(give|vacation|holiday)\b[ ,:]*(.*?){_AFTER}"
)
_OTHER_TIME = re.compile(
    r"\b(?:(?:[0-9]{1,3}|two|three|four|five|six|seven|eight|nine|ten) ?(?:d|h|w|days|hours|weeks)"
    r"|(?:starting|beginning|as of|from) (?:on )?(?:the [0-9]+\w*|[0-9]+|next|tomorrow|\w+day))\b"
)
_THREAT = re.compile(
    rf"\b(?:and|or|then) {_BEFORE}(?:resign|concede|forfeit|claim)"
    r"|(?:n't|not|never)\W+(?:resign|claim)|\b(?:said|says|sometimes|one more|almost|nearly)\b"
)
"""As in "One more loss and I resign"."""
_GRAVE = re.compile(r"\b(resign|decline|claim)\b")

_NAME = re.compile(
    r"(?:\b(?:call me|my name is|my name's|(?:change|set) my name to)|^name:?) [\"\u201c]?"
    r"(?!(?:later|back|tomorrow|tonight|when|if|on|at|after|not|sometime|soon)\b)"
    r"([\w-]+(?: (?!please|thanks|and)[\w-]+)??)[\"\u201d]?"
    r"(?: please| thanks| and .*)?(?:[,.!;]|$)",
    re.IGNORECASE,
)
_BLOCK = re.compile(r"(?:please )?(block|unblock) ([\w-]+)(?:,? please)?[.!]?", re.IGNORECASE)
_NEW = re.compile(
    rf"(?:(?:{HELLO})\b[^,.!]{{0,20}}[,.!] )?(?:please |let's |i'd like |i want )?(?:to )?"
    r"(?:(?:start )?(?:a )?new game|start a game|new(?! year)|play(?= ))\b[:,]? ?(.*)",
    re.IGNORECASE,
)


_IN_CLAUSE = {verb: re.compile(rf"{_BEFORE}(?:{how}){_AFTER}") for verb, how in _WORDINGS.items()}
_ALONE = {
    verb: re.compile(rf"{_BEFORE}(?:{how}){_AFTER}\??") for verb, how in _WHOLE_SENTENCES.items()
}


def find_commands(sentences: Sequence[Sentence]) -> list[MailCommand]:
    """Those that are plainly meant. Raises a Refusal if the rest of the reply hedges one."""
    commands: dict[MailCommand, int] = {}
    own = (part for each in sentences if not each.signature for part in clauses(each.text))
    written = not all(map(_COURTESY.fullmatch, own))
    for at, sentence in enumerate(sentences):
        for command in _commands_in(sentence):
            # A signature may have a link called "Help" or "Unsubscribe".
            link = written and at > 0 and sentences[at - 1].signature and command.verb in _ALONE
            if not link:
                commands.setdefault(command, at)
    for command, at in commands.items():
        if command.verb in ("resign", "decline", "claim", "accept", "give", "vacation", "call off"):
            _require_meant(command.verb, sentences, at)
    # Someone who accepts and asks how to play is shown that in the next letter.
    acting = [command for command in commands if command.verb not in _ONLY_SHOW]
    if MailCommand("resign") in acting:
        acting = [command for command in acting if command.verb != "rematch"]
    return acting or list(commands)[:1]


def find_answer(sentences: Sequence[Sentence]) -> MailCommand | None:
    """A yes or a no. It must open the reply, since chat is full of both."""
    for at, sentence in enumerate(sentences):
        parts = [part for part in clauses(sentence.text) if part]
        for index, part in enumerate(parts):
            rest = [
                other for other in parts[index + 1 : index + 6] if not _COURTESY.fullmatch(other)
            ]
            if _YES.fullmatch(part) and not any(map(_UNWILLING.search, rest)):
                _require_meant("accept", sentences, at)
                return MailCommand("accept")
            if _NO.fullmatch(part) and _only_excuses(rest, sentences[at + 1 :]):
                _require_meant("decline", sentences, at)
                return MailCommand("decline")
            if not _COURTESY.fullmatch(part) and not part.startswith(("thank", "what a")):
                return None
    return None


def _only_excuses(rest: Sequence[str], later: Sequence[Sentence]) -> bool:
    """A bare "no" with other words after it may answer something else."""
    parts = [*rest, *(part for each in later if not each.signature for part in clauses(each.text))]
    said = [part for part in parts if not _COURTESY.fullmatch(part)]
    return not said or any(map(_EXCUSE.search, said))


def find_name(lines: Sequence[Line]) -> str:
    found = (_NAME.search(line.text) for line in lines if not line.boilerplate)
    return next((name[1] for name in found if name), "")


def only_line(lines: Sequence[Line]) -> str:
    """Empty unless the sender wrote just one line, besides courtesies and a signature."""
    own = [line.text for line in lines if line.text and not line.signature]
    said = [text for text in own if not _COURTESY.fullmatch(text.lower().strip(",.!"))]
    return said[0] if len(said) == 1 else ""


def find_block(lines: Sequence[Line]) -> MailCommand | None:
    """It must be all that the sender wrote, since players also talk of blocking a path."""
    found = _BLOCK.fullmatch(only_line(lines))
    return MailCommand(found[1].lower(), text=found[2]) if found else None


def find_new_game(lines: Sequence[Line]) -> MailCommand | None:
    for line in lines:
        if not line.signature and (found := _NEW.fullmatch(line.text)):
            return MailCommand("new", text=found[1].strip(" .!"))
    return None


def refuse_attempts(sentences: Sequence[Sentence]) -> None:
    """Says what is wrong with words that come close to a command."""
    for sentence in sentences:
        if sentence.boilerplate:
            continue
        if time := _time_in(sentence):
            _read_time(*time)
        if grave := _GRAVE.search(sentence.text):
            raise _not_plain(grave[1], sentence.text)


def _commands_in(sentence: Sentence) -> Iterator[MailCommand]:
    parts = [part for part in clauses(sentence.text) if part]
    if sentence.boilerplate and len(parts) > 1:
        return
    verbs = [verb for part in parts for verb, how in _IN_CLAUSE.items() if how.fullmatch(part)]
    said = [part for part in parts if not _COURTESY.fullmatch(part)]
    if not verbs and len(said) == 1:
        verbs = [verb for verb, how in _ALONE.items() if how.fullmatch(said[0])][-1:]
    yield from map(MailCommand, verbs)
    if time := _time_in(sentence):
        with suppress(UnreadableMove):
            yield _read_time(*time)


def _time_in(sentence: Sentence) -> tuple[str, str] | None:
    """The verb and its length of time, which may have commas in it."""
    parts = [
        part for part in re.split(", (?:so:? )?", sentence.text) if not _COURTESY.fullmatch(part)
    ]
    start = next((at for at, part in enumerate(parts) if _TIME.fullmatch(part)), len(parts))
    more = takewhile(lambda part: part[:1].isdigit(), parts[start + 1 :])
    found = _TIME.fullmatch(" ".join([*parts[start : start + 1], *more]))
    return (found[1], found[2]) if found else None


def _read_time(verb: str, words: str) -> MailCommand:
    if verb != "give":
        if (days := durations.read_vacation(re.sub("^(?:for|of) ", "", words))) is not None:
            return MailCommand("vacation", days)
        raise UnreadableMove('Say for how many days, as in "vacation 7", or "vacation off".')
    words = re.sub(r"^[^\W\d]+ (?=[0-9]|another |an? |more )", "", words)
    words = re.sub(r"^(?:another|an?)(?: extra)? (?=[a-z])", "1 ", words)
    words = re.sub(r"^another | ?\b(?:more|extra)\b", "", words).strip()
    if words in ("", "time"):
        return MailCommand("give")
    try:
        return MailCommand("give", durations.read(escaped(words)) // timedelta(milliseconds=1))
    except ValueError as error:
        raise UnreadableMove(str(error)) from None


def _require_meant(verb: str, sentences: Sequence[Sentence], at: int) -> None:
    for index, (text, signature, boilerplate) in enumerate(sentences):
        words = _DECLINING.sub("", text) if verb == "decline" else text
        remarks = [Remark(words, index == at, index >= at, boilerplate, signature)]
        if index == at:
            remarks.append(Remark(words[: words.find(":") + 1], beside=True, after=False))
        asks = verb in ("resign", "claim", "call off") and text.endswith("?")
        if verb in ("give", "vacation") and not boilerplate and _has_other_time(text, index == at):
            raise _not_plain(verb, text)
        if any(map(hesitation, remarks)) or (index == at and (asks or _THREAT.search(text))):
            raise _not_plain(verb, text)


def _has_other_time(text: str, is_command: bool) -> bool:
    """Time is given, and a vacation begins, at once and for the one length that was named."""
    rest = re.sub(r"\b(?:give|vacation|holiday)\b[^,]*(?:, ?[0-9][^,]*)*", "", text, count=1)
    return bool(_OTHER_TIME.search(rest if is_command else text))


def _not_plain(verb: str, words: str) -> UnreadableMove:
    advice = f'write "{verb}" and nothing else'
    if verb in ("give", "vacation"):
        advice = f'write "{verb}" and the time, and nothing else'
    return UnreadableMove(
        f"{quoted(words)} leaves it unclear what you want. If you mean it, {advice}."
    )
