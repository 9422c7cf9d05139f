"""Events to and from their stored form, which stored.proto defines."""

import re
from functools import lru_cache

from arboretum_server.rules import events
from arboretum_server.rules.arboretum import Cell
from arboretum_server.rules.cards import Card, Cards, Species
from arboretum_server.rules.events import Cause, Delay, Event
from arboretum_server.rules.paths import Path
from arboretum_server.rules.pauses import Offset, Span
from arboretum_server.rules.results import (
    CancelCause,
    Cancellation,
    DeclineReason,
    Ending,
    Result,
    TieBreak,
)
from arboretum_server.rules.scoring import Score, SpeciesScore
from arboretum_server.rules.setup import (
    Bot,
    Clock,
    Guest,
    Label,
    Metadata,
    Options,
    Origin,
    Pairing,
    Parent,
    Person,
    Player,
    Setup,
)
from arboretum_server.store import stored_pb2 as stored
from arboretum_server.store.formats import FORMAT

_OLD_TITLE = re.compile(
    r"(.*?)(?:, season ([2-9]|[1-9][0-9]{1,8}))?(?:, round ([0-9]{1,9}))?", re.DOTALL
)


def encode(event: Event) -> bytes:
    if isinstance(event, events.Move):
        return _encode_move(event)
    return _to_message(event).SerializeToString()


@lru_cache(maxsize=8192)
def _encode_move(move: events.Move) -> bytes:
    return _to_message(move).SerializeToString()


def decode(data: bytes) -> Event:
    return _from_message(stored.Event.FromString(data))


def _to_message(event: Event) -> stored.Event:
    match event:
        case events.Drew(seat, card, pile):
            return stored.Event(drew=stored.Drew(seat=seat, card=NUMBERS[card], pile=pile or 0))
        case events.Planted(seat, card, cell):
            planted = stored.Planted(seat=seat, card=NUMBERS[card], x=cell.x, y=cell.y)
            return stored.Event(planted=planted)
        case events.Discarded(seat, card):
            return stored.Event(discarded=stored.Discarded(seat=seat, card=NUMBERS[card]))
        case events.Created():
            return stored.Event(created=_encode_created(event))
        case events.Joined(seat, Person(account), value):
            return stored.Event(
                joined=stored.Joined(seat=seat, account=account, random_value=value)
            )
        case events.SeatFreed(seat, person, reason):
            account = person.account if person else ""
            freed = stored.SeatFreed(seat=seat, account=account, reason=_encode_reason(reason))
            return stored.Event(seat_freed=freed)
        case events.Dealt(hands, piles, deck, starter, zones):
            dealt = stored.Dealt(
                hands=map(pack, hands), piles=map(pack, piles), deck=pack(deck), starter=starter
            )
            for zone in zones:
                dealt.zones.add(days=[o.day for o in zone], offsets=[o.ahead for o in zone])
            return stored.Event(dealt=dealt)
        case events.Reshuffled(deck):
            return stored.Event(reshuffled=stored.Reshuffled(deck=pack(deck)))
        case events.Left(seat, cause):
            left = stored.Left(seat=seat, cause=stored.Cause.Value(f"CAUSE_{cause.name}"))
            return stored.Event(left=left)
        case events.DeadlineMoved(seat, deadline, delay, giver, given, hold):
            moved = stored.DeadlineMoved(
                seat=seat, deadline=deadline, giver=giver or 0, given=given
            )
            moved.cause = stored.Delay.Value(f"DELAY_{delay.name}")
            moved.hold_start, moved.hold_end = hold or (0, 0)
            return stored.Event(deadline_moved=moved)
        case events.Reminded(seat, deadline):
            return stored.Event(reminded=stored.Reminded(seat=seat, deadline=deadline))
        case events.Overdue(seat):
            return stored.Event(overdue=stored.Overdue(seat=seat))
        case events.LeagueChanged(counts):
            return stored.Event(league_changed=stored.LeagueChanged(counts=counts))
        case events.CallOffOffered(seat):
            return stored.Event(call_off_offered=stored.CallOff(seat=seat))
        case events.CallOffDeclined(seat):
            return stored.Event(call_off_declined=stored.CallOff(seat=seat))
        case events.TakebackAsked(seat):
            return stored.Event(takeback_asked=stored.Takeback(seat=seat))
        case events.TakebackAgreed(seat):
            return stored.Event(takeback_agreed=stored.Takeback(seat=seat))
        case events.TakebackDeclined(seat):
            return stored.Event(takeback_declined=stored.Takeback(seat=seat))
        case events.TookBack(seat, undone, left):
            took = stored.TookBack(seat=seat, undone=map(_to_message, undone), time_left=left)
            return stored.Event(took_back=took)
        case events.Annulled(note):
            return stored.Event(annulled=stored.Annulled(note=note))
        case events.Ended(result, hands, seed):
            ended = stored.Ended(
                ending=stored.Ending.Value(f"ENDING_{result.ending.name}"),
                ranks=result.ranks,
                scores=map(encode_score, result.scores),
                tie_break=stored.TieBreak.Value(f"TIE_BREAK_{result.tie_break.name}"),
                hands=map(pack, hands),
                seed=seed,
                cancellation=encode_cancellation(result.cancellation),
            )
            return stored.Event(ended=ended)


def _from_message(message: stored.Event) -> Event:
    kind = message.WhichOneof("kind")
    match kind and getattr(message, kind):
        case stored.Created() as m if m.format <= FORMAT:
            return _decode_created(m)
        case stored.Joined() as m:
            return events.Joined(m.seat, Person(m.account), m.random_value)
        case stored.SeatFreed() as m:
            leaver = Person(m.account) if m.account else None
            return events.SeatFreed(m.seat, leaver, _decode_reason(m.reason))
        case stored.Dealt() as m:
            hands, piles = tuple(map(unpack, m.hands)), tuple(map(unpack, m.piles))
            zones = tuple(tuple(map(Offset, zone.days, zone.offsets)) for zone in m.zones)
            return events.Dealt(hands, piles, unpack(m.deck), m.starter, zones)
        case stored.Reshuffled() as m:
            return events.Reshuffled(unpack(m.deck))
        case stored.Drew() as m:
            return events.Drew(m.seat, CARDS[m.card], m.pile or None)
        case stored.Planted() as m:
            return events.Planted(m.seat, CARDS[m.card], Cell(m.x, m.y))
        case stored.Discarded() as m:
            return events.Discarded(m.seat, CARDS[m.card])
        case stored.Left() as m:
            return events.Left(m.seat, Cause[stored.Cause.Name(m.cause).removeprefix("CAUSE_")])
        case stored.DeadlineMoved() as m:
            delay = Delay[stored.Delay.Name(m.cause).removeprefix("DELAY_")]
            hold = Span(m.hold_start, m.hold_end) if m.hold_end else None
            return events.DeadlineMoved(m.seat, m.deadline, delay, m.giver or None, m.given, hold)
        case stored.Reminded() as m:
            return events.Reminded(m.seat, m.deadline)
        case stored.Overdue() as m:
            return events.Overdue(m.seat)
        case stored.LeagueChanged() as m:
            return events.LeagueChanged(m.counts)
        case stored.CallOff() as m if kind == "call_off_offered":
            return events.CallOffOffered(m.seat)
        case stored.CallOff() as m:
            return events.CallOffDeclined(m.seat)
        case stored.Takeback() as m if kind == "takeback_asked":
            return events.TakebackAsked(m.seat)
        case stored.Takeback() as m if kind == "takeback_agreed":
            return events.TakebackAgreed(m.seat)
        case stored.Takeback() as m:
            return events.TakebackDeclined(m.seat)
        case stored.TookBack() as m:
            undone = (
                move for move in map(_from_message, m.undone) if isinstance(move, events.Move)
            )
            return events.TookBack(m.seat, tuple(undone), m.time_left)
        case stored.Annulled() as m:
            return events.Annulled(m.note)
        case stored.Ended() as m:
            result = Result(
                Ending[stored.Ending.Name(m.ending).removeprefix("ENDING_")],
                tuple(m.ranks),
                tuple(map(decode_score, m.scores)),
                TieBreak[stored.TieBreak.Name(m.tie_break).removeprefix("TIE_BREAK_")],
                decode_cancellation(m.cancellation),
            )
            return events.Ended(result, tuple(map(unpack, m.hands)), m.seed)
    raise ValueError("it has an event in a newer format than this server knows")


def _encode_created(event: events.Created) -> stored.Created:
    setup = event.setup
    message = stored.Created(
        format=FORMAT,
        creator=setup.creator.account,
        places=map(encode_player, setup.places),
        one_cancels_eight=setup.options.one_cancels_eight,
        opening_discards=setup.options.opening_discards,
        starter=setup.starter or 0,
        origin=stored.Origin.Value(f"ORIGIN_{setup.origin.name}"),
        seed=setup.seed,
        seed_hash=setup.seed_hash,
        opening=map(_to_message, event.opening),
        started=setup.metadata.started,
        ended=setup.metadata.ended,
        comments=[stored.Comment(turn=turn, text=text) for turn, text in setup.metadata.comments],
        clock=encode_clock(setup.clock),
        private=setup.private,
        rematch_of=setup.rematch_of,
        guests=map(encode_guest, setup.guests),
        rated=setup.rated,
        pairing=encode_pairing(setup.pairing),
        expires=setup.expires or 0,
        blocked_by=setup.blocked_by,
        takebacks=setup.takebacks,
    )
    if setup.parent:
        message.parent_game, message.parent_turn = setup.parent
    return message


def _decode_created(m: stored.Created) -> events.Created:
    setup = Setup(
        Person(m.creator),
        tuple(map(decode_player, m.places)),
        Options(m.one_cancels_eight, m.opening_discards),
        m.starter or None,
        Origin[stored.Origin.Name(m.origin).removeprefix("ORIGIN_")],
        m.seed,
        m.seed_hash,
        Parent(m.parent_game, m.parent_turn) if m.parent_game else None,
        Metadata(
            m.started if m.HasField("started") else None,
            m.ended if m.HasField("ended") else None,
            tuple((comment.turn, comment.text) for comment in m.comments),
        ),
        decode_clock(m.clock),
        m.private,
        m.rematch_of,
        tuple(map(decode_guest, m.guests)),
        m.rated,
        decode_pairing(m.pairing),
        m.expires or None,
        tuple(m.blocked_by),
        m.takebacks,
    )
    return events.Created(setup, tuple(map(_from_message, m.opening)))


# Spelled out, so that no change to the rules' own order can alter what a stored number means.
CARDS = [Card(Species(letter), value) for letter in "BCDHJMORTW" for value in range(1, 9)]
NUMBERS = {card: number for number, card in enumerate(CARDS)}


def encode_player(player: Player | None) -> stored.Player:
    match player:
        case Person(account):
            return stored.Player(account=account)
        case Bot(level):
            return stored.Player(bot=level)
        case Label(name, level):
            return stored.Player(label=stored.Label(name=name, bot_level=level))
        case None:
            return stored.Player()


def decode_player(message: stored.Player) -> Player | None:
    if message.account:
        return Person(message.account)
    if message.HasField("label"):
        return Label(message.label.name, message.label.bot_level)
    return Bot(message.bot) if message.bot else None


def encode_guest(guest: Guest | None) -> stored.Guest.ValueType:
    return stored.Guest.Value(f"GUEST_{guest.name}") if guest else stored.GUEST_UNSPECIFIED


def decode_guest(number: stored.Guest.ValueType) -> Guest | None:
    return Guest[stored.Guest.Name(number).removeprefix("GUEST_")] if number else None


def encode_clock(clock: Clock | None) -> stored.Clock | None:
    return stored.Clock(**clock._asdict()) if clock else None


def decode_clock(message: stored.Clock) -> Clock | None:
    return (
        Clock(message.per_turn, message.strict, message.skips_weekends)
        if message.per_turn
        else None
    )


def encode_pairing(pairing: Pairing | None) -> stored.Pairing | None:
    return stored.Pairing(**pairing._asdict()) if pairing else None


def decode_pairing(message: stored.Pairing) -> Pairing | None:
    if not message.competition:
        return None
    limit = message.vacation_limit if message.HasField("vacation_limit") else None
    if message.title and (old := _OLD_TITLE.fullmatch(message.title)):
        return Pairing(message.competition, old[1], limit, int(old[2] or 1), int(old[3] or 0))
    extra = message.extra_time if message.HasField("extra_time") else None
    season, round_ = message.season, message.round
    return Pairing(
        message.competition,
        message.name,
        limit,
        season,
        round_,
        extra,
        message.detached,
        message.among_bots,
    )


def encode_cancellation(why: Cancellation | None) -> stored.Cancellation | None:
    if why is None:
        return None
    cause = stored.CancelCause.Value(f"CANCEL_CAUSE_{why.cause.name}")
    return stored.Cancellation(
        cause=cause,
        seats=why.seats,
        note=why.note,
        not_needed=why.not_needed,
        reason=_encode_reason(why.reason),
    )


def decode_cancellation(message: stored.Cancellation) -> Cancellation | None:
    if not message.cause:
        return None
    cause = CancelCause[stored.CancelCause.Name(message.cause).removeprefix("CANCEL_CAUSE_")]
    if cause is CancelCause.EXPIRED and message.note:
        return Cancellation(cause, tuple(message.seats), not_needed=True)
    reason = _decode_reason(message.reason)
    return Cancellation(cause, tuple(message.seats), message.note, message.not_needed, reason)


def _encode_reason(reason: DeclineReason | None) -> stored.DeclineReason.ValueType:
    return stored.DeclineReason.Value(f"DECLINE_REASON_{reason.name if reason else 'UNSPECIFIED'}")


def _decode_reason(number: stored.DeclineReason.ValueType) -> DeclineReason | None:
    name = stored.DeclineReason.Name(number).removeprefix("DECLINE_REASON_")
    return DeclineReason[name] if number else None


def encode_score(score: Score) -> stored.Score:
    lines = [
        stored.SpeciesScore(
            species=line.species.value,
            hand_sum=line.hand_sum,
            eight_cancelled=line.eight_cancelled,
            may_score=line.may_score,
            path=pack(line.path.cards),
            path_points=line.path.points,
            same_species_bonus=line.path.same_species_bonus,
            start_bonus=line.path.start_bonus,
            end_bonus=line.path.end_bonus,
        )
        for line in score.by_species
    ]
    return stored.Score(by_species=lines, species_planted=score.species_planted, total=score.total)


def decode_score(message: stored.Score) -> Score:
    lines = tuple(
        SpeciesScore(
            Species(m.species),
            m.hand_sum,
            m.eight_cancelled,
            m.may_score,
            Path(unpack(m.path), m.path_points, m.same_species_bonus, m.start_bonus, m.end_bonus),
        )
        for m in message.by_species
    )
    return Score(lines, message.species_planted, message.total)


def pack(cards: Cards) -> bytes:
    return bytes(NUMBERS[card] for card in cards)


def unpack(data: bytes) -> Cards:
    return tuple([CARDS[number] for number in data])
