"""The stored form of what events are made of: cards, players, clocks and scores."""

from arboretum_server.rules.cards import Card, Cards, Species
from arboretum_server.rules.paths import Path
from arboretum_server.rules.results import CancelCause, Cancellation
from arboretum_server.rules.scoring import Score, SpeciesScore
from arboretum_server.rules.setup import (
    Bot,
    Clock,
    Guest,
    Label,
    Pairing,
    Person,
    Player,
)
from arboretum_server.store import stored_pb2 as stored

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
    return stored.Clock(per_turn=clock.per_turn, strict=clock.strict) if clock else None


def decode_clock(message: stored.Clock) -> Clock | None:
    return Clock(message.per_turn, message.strict) if message.per_turn else None


def encode_pairing(pairing: Pairing | None) -> stored.Pairing | None:
    if pairing is None:
        return None
    competition, title, limit = pairing
    return stored.Pairing(competition=competition, title=title, vacation_limit=limit)


def decode_pairing(message: stored.Pairing) -> Pairing | None:
    limit = message.vacation_limit if message.HasField("vacation_limit") else None
    return Pairing(message.competition, message.title, limit) if message.competition else None


def encode_cancellation(why: Cancellation | None) -> stored.Cancellation | None:
    if why is None:
        return None
    cause = stored.CancelCause.Value(f"CANCEL_CAUSE_{why.cause.name}")
    return stored.Cancellation(cause=cause, seats=why.seats, note=why.note)


def decode_cancellation(message: stored.Cancellation) -> Cancellation | None:
    if not message.cause:
        return None
    cause = CancelCause[stored.CancelCause.Name(message.cause).removeprefix("CANCEL_CAUSE_")]
    return Cancellation(cause, tuple(message.seats), message.note)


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
