"""Events to and from their stored form, which stored.proto defines."""

from functools import lru_cache

from arboretum_server.rules import events
from arboretum_server.rules.arboretum import Cell
from arboretum_server.rules.cards import Card, Cards, Species
from arboretum_server.rules.events import Cause, Event
from arboretum_server.rules.paths import Path
from arboretum_server.rules.results import Ending, Result, TieBreak
from arboretum_server.rules.scoring import Score, SpeciesScore
from arboretum_server.rules.setup import (
    Annals,
    Bot,
    Label,
    Options,
    Origin,
    Parent,
    Person,
    Player,
    Setup,
)
from arboretum_server.store import stored_pb2 as stored

FORMAT = 1

# Spelled out, so that no change to the rules' own order can alter what a stored number means.
_CARDS = [Card(Species(letter), value) for letter in "BCDHJMORTW" for value in range(1, 9)]
_NUMBERS = {card: number for number, card in enumerate(_CARDS)}


def encode(event: Event) -> bytes:
    return _to_message(event).SerializeToString()


def decode(data: bytes) -> Event:
    # The same few thousand moves recur in every game, so each is parsed once and shared.
    return _decode_move(data) if len(data) <= 12 else _from_message(stored.Event.FromString(data))


@lru_cache(maxsize=32768)
def _decode_move(data: bytes) -> Event:
    return _from_message(stored.Event.FromString(data))


def _to_message(event: Event) -> stored.Event:
    match event:
        case events.Created():
            return stored.Event(created=_encode_created(event))
        case events.Joined(seat, Person(account), value):
            return stored.Event(
                joined=stored.Joined(seat=seat, account=account, random_value=value)
            )
        case events.SeatFreed(seat, Person(account)):
            return stored.Event(seat_freed=stored.SeatFreed(seat=seat, account=account))
        case events.Dealt(hands, piles, deck, starter):
            dealt = stored.Dealt(
                hands=map(_pack, hands), piles=map(_pack, piles), deck=_pack(deck), starter=starter
            )
            return stored.Event(dealt=dealt)
        case events.Reshuffled(deck):
            return stored.Event(reshuffled=stored.Reshuffled(deck=_pack(deck)))
        case events.Drew(seat, card, pile):
            return stored.Event(drew=stored.Drew(seat=seat, card=_NUMBERS[card], pile=pile or 0))
        case events.Planted(seat, card, cell):
            planted = stored.Planted(seat=seat, card=_NUMBERS[card], x=cell.x, y=cell.y)
            return stored.Event(planted=planted)
        case events.Discarded(seat, card):
            return stored.Event(discarded=stored.Discarded(seat=seat, card=_NUMBERS[card]))
        case events.Left(seat, cause):
            left = stored.Left(seat=seat, cause=stored.Cause.Value(f"CAUSE_{cause.name}"))
            return stored.Event(left=left)
        case events.Ended(result, hands, seed):
            ended = stored.Ended(
                ending=stored.Ending.Value(f"ENDING_{result.ending.name}"),
                ranks=result.ranks,
                scores=map(_encode_score, result.scores),
                tie_break=stored.TieBreak.Value(f"TIE_BREAK_{result.tie_break.name}"),
                hands=map(_pack, hands),
                seed=seed,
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
            return events.SeatFreed(m.seat, Person(m.account))
        case stored.Dealt() as m:
            hands, piles = tuple(map(_unpack, m.hands)), tuple(map(_unpack, m.piles))
            return events.Dealt(hands, piles, _unpack(m.deck), m.starter)
        case stored.Reshuffled() as m:
            return events.Reshuffled(_unpack(m.deck))
        case stored.Drew() as m:
            return events.Drew(m.seat, _CARDS[m.card], m.pile or None)
        case stored.Planted() as m:
            return events.Planted(m.seat, _CARDS[m.card], Cell(m.x, m.y))
        case stored.Discarded() as m:
            return events.Discarded(m.seat, _CARDS[m.card])
        case stored.Left() as m:
            return events.Left(m.seat, Cause[stored.Cause.Name(m.cause).removeprefix("CAUSE_")])
        case stored.Ended() as m:
            result = Result(
                Ending[stored.Ending.Name(m.ending).removeprefix("ENDING_")],
                tuple(m.ranks),
                tuple(map(_decode_score, m.scores)),
                TieBreak[stored.TieBreak.Name(m.tie_break).removeprefix("TIE_BREAK_")],
            )
            return events.Ended(result, tuple(map(_unpack, m.hands)), m.seed)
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
        started=setup.annals.started,
        ended=setup.annals.ended,
        comments=[stored.Comment(turn=turn, text=text) for turn, text in setup.annals.comments],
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
        Annals(
            m.started if m.HasField("started") else None,
            m.ended if m.HasField("ended") else None,
            tuple((comment.turn, comment.text) for comment in m.comments),
        ),
    )
    return events.Created(setup, tuple(map(_from_message, m.opening)))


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


def _encode_score(score: Score) -> stored.Score:
    lines = [
        stored.SpeciesScore(
            species=line.species.value,
            hand_sum=line.hand_sum,
            eight_cancelled=line.eight_cancelled,
            may_score=line.may_score,
            path=_pack(line.path.cards),
            path_points=line.path.points,
            same_species_bonus=line.path.same_species_bonus,
            start_bonus=line.path.start_bonus,
            end_bonus=line.path.end_bonus,
        )
        for line in score.by_species
    ]
    return stored.Score(by_species=lines, species_planted=score.species_planted, total=score.total)


def _decode_score(message: stored.Score) -> Score:
    lines = tuple(
        SpeciesScore(
            Species(m.species),
            m.hand_sum,
            m.eight_cancelled,
            m.may_score,
            Path(_unpack(m.path), m.path_points, m.same_species_bonus, m.start_bonus, m.end_bonus),
        )
        for m in message.by_species
    )
    return Score(lines, message.species_planted, message.total)


def _pack(cards: Cards) -> bytes:
    return bytes(_NUMBERS[card] for card in cards)


def _unpack(data: bytes) -> Cards:
    return tuple([_CARDS[number] for number in data])
