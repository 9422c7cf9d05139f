"""What must hold for any input to each parser, and samples for a fuzzer to start from.

A parser may refuse its input. It may raise nothing else, and what it accepts must be usable.
"""

import re
from email import message_from_bytes, policy
from typing import NamedTuple

from arboretum.record import proof, reading, writing
from arboretum.record.model import RecordError
from arboretum_server.games.scoring import score_position
from arboretum_server.notation.exporting import record_of
from arboretum_server.notation.importing import events_of
from arboretum_server.notation.moves import read_moves, write_action
from arboretum_server.notation.names import seat_names
from arboretum_server.notation.refusals import worded
from arboretum_server.notation.replies import understand
from arboretum_server.notifications.mail.reading.replies import read_reply
from arboretum_server.notifications.mail.writing.letters import compose
from arboretum_server.rules.commands import Play
from arboretum_server.rules.decide import decide
from arboretum_server.rules.evolve import fold
from arboretum_server.rules.refusals import Refusal
from arboretum_server.rules.setup import Options
from arboretum_server.rules.sight import Hindsight, see
from arboretum_server.rules.turn import legal_actions
from arboretum_server.store.games import codec
from arboretum_server.store.stored_pb2 import Letter
from arboretum_server.views import scores
from tests.server.notation.mailed import context
from tests.server.notifications.mail.samples import GAMES, NAMES, SETTINGS, TURN
from tests.support.mail import PROGRAMS, write_reply
from tests.support.records import shuffled_game, text_of
from tests.support.tables import ANA

CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
EACH_STEP = GAMES[60:64]


class Target(NamedTuple):
    check: object
    samples: object
    longest: int
    words: str
    """For the fuzzer's dictionary, parted by `|`. It can't find them inside regular expressions."""


def refusing(parse, *args):
    """None if refused. A refusal reaches a terminal, and has to fit in gRPC's trailers."""
    try:
        return parse(*args)
    except (Refusal, RecordError) as refusal:
        said = worded(refusal)
    assert 0 < len(said.encode()) < 2_500, said
    assert not CONTROLS.search(said), ascii(said)
    return None


def moves(data):
    text = data.decode(errors="replace")
    for game in EACH_STEP:
        view = see(game, game.turn.seat)
        if actions := refusing(read_moves, text, view, NAMES[:2]):
            assert decide(game, Play(game.turn.seat, actions))
            assert read_moves(", ".join(map(write_action, actions)), view, NAMES[:2]) == actions


def sample_moves():
    for game in EACH_STEP:
        legal = legal_actions(see(game, game.turn.seat))
        yield from map(write_action, legal[:3])
    mover = EACH_STEP[0].seat(EACH_STEP[0].turn.seat)
    card, tree = mover.hand[0], mover.arboretum[0].card
    yield f"draw ana's pile, then draw the deck; plant {card} left of {tree}\ndiscard 5 oak"


def positions(data):
    if scored := refusing(score_position, data.decode(errors="replace"), Options()):
        result, names, warnings = scored
        assert 1 in result.ranks
        assert not CONTROLS.search(" ".join(names + warnings)), ascii(scored)
        assert scores.result(result, names).SerializeToString()


def sample_positions():
    yield "player Ana\nhand: O7 M1 W4\nO1 O2 O3\n.  M6 O8\n\nplayer Ben # 2\nhand: M8 O4\nM2 M5\n"
    yield "player Zoë\r\nhand: oak 5, 8 maple\r\nO1\tO2\r\n\tO3\r\n"


def records(data):
    for text, line in refusing(list, reading.split(data.decode(errors="replace"))) or ():
        if record := refusing(reading.read, text, line):
            refusing(proof.verify, record)
            if events := refusing(events_of, record, ANA):
                assert [codec.decode(codec.encode(event)) for event in events] == list(events)
                written = _written(events)
                assert _written(events_of(reading.read(written), ANA)) == written


def _written(events):
    game, seen = fold(events), [(0, see(event, Hindsight.OPEN)) for event in events]
    names = seat_names(game.players, {})
    return writing.write(record_of("0123456789ab", see(game, Hindsight.OPEN), seen, names))


def sample_records():
    yield text_of(shuffled_game(0, 2)).replace("\n2. ", " {A comment}\n2. ")
    for seed in range(1, 7):
        yield text_of(shuffled_game(seed, 2 + seed % 3, leaving=0.2))
    yield text_of(shuffled_game(1, 2)[:12], viewer=1)


def replies(data):
    reply = read_reply(data, SETTINGS)
    assert len(reply.text) < 2_100
    assert Letter(in_reply_to=reply.message_id, remark=reply.text).SerializeToString() is not None
    refusing(understand, reply.text, context())
    moves(reply.text.encode())
    if reply.message_id:
        answer = compose(SETTINGS, TURN._replace(blocks=["."], in_reply_to=reply.message_id))
        assert all(
            line.isascii() and line.isprintable() for _, line in answer.raw_items() if "<" in line
        )


def sample_replies():
    letter = compose(SETTINGS, TURN._replace(blocks=[TURN.blocks[0], *TURN.blocks[-2:]]))
    letter = message_from_bytes(letter.as_bytes(), policy=policy.default)
    said = ["draw deck", "vacation 2 weeks", "give 12h", "resign", "accept", "Draw deck.\n-- \nAna"]
    for n, (program, text) in enumerate(zip(PROGRAMS, said, strict=True)):
        yield write_reply(letter, text, program=program, html=n % 2, below=n == 3, cte="8bit")
    yield write_reply(letter, "draw deck é", html_only=True, charset="latin-1", cte="base64")


_ODD = "\n|\r|\t|\0|\x1b|\u2028|\ufeff|\u202e|\u0301|\uff11|\u0663|²|İ|ß|\ufdfa|-0|99999999999"
TARGETS = {
    "moves": Target(
        moves,
        sample_moves,
        1_000,
        "draw |plant |discard |deck|pile |seat |my|from |at |left of |above |beside |next to |"
        f"oak|cherry blossom|O5|ben| and | then |(|)|;|,|{_ODD}",
    ),
    "positions": Target(
        positions, sample_positions, 4_000, f"player |hand:|#|. |O1 |W8 |oak |{_ODD}"
    ),
    "records": Target(records, sample_records, 8_000, f'[End]|{{|}}|> |\\"|?|resign|(bot)|{_ODD}'),
    "replies": Target(
        replies,
        sample_replies,
        16_000,
        "=?utf-8?b?|=?x?q?|?=|charset=|utf-7|utf-16|idna|unicode_escape|base64|x-uuencode|*0*=|''|"
        "format=flowed|message/rfc822|multipart/mixed; boundary=|<blockquote>|<![|<!--|&#x|&#|<br>|"
        f"<style>|</div>|> |wrote:|{_ODD}",
    ),
}


def samples_of(name):
    return [each if isinstance(each, bytes) else each.encode() for each in TARGETS[name].samples()]
