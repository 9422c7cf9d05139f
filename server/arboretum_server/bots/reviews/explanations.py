"""Why a decision's better move is better: worked out as a review ends, and stored as facts."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from arboretum_server.bots.coach.comparing import TURNS, estimate, why_better
from arboretum_server.bots.coach.reasons import Figures, Holding, Kind, Lead, Move, Reason
from arboretum_server.rules.arboretum import Cell, Tree
from arboretum_server.rules.cards import Species
from arboretum_server.rules.paths import NO_PATH, path_through
from arboretum_server.rules.sight import View
from arboretum_server.store import stored_pb2 as stored
from arboretum_server.store.games.codec import CARDS, NUMBERS

_Stored = stored.Review.Reason
_PLAIN = ("gain", "own_sum", "known_sum", "certain", "against", "points", "chance", "lead")
_FIGURES = ("right", "scored", "turns", "fate")


class Question(NamedTuple):
    view: View
    better: Move
    played: Move
    mistake: bool


class Explanation(NamedTuple):
    reasons: tuple[Reason, ...]
    leads: tuple[Lead, ...]


def explain(questions: Sequence[Question], chance: Random) -> list[Explanation]:
    """The review's mistakes get most of the time."""
    found = []
    for view, better, played, mistake in questions:
        estimates = estimate(view, (better, played), chance, TURNS if mistake else TURNS / 10)
        found.append(
            Explanation(why_better(view, better, played, estimates), estimates.odds.leads())
        )
    return found


def encode(revision: int, explanation: Explanation) -> stored.Review.Explanation:
    reasons, leads = map(_encode_reason, explanation.reasons), encode_leads(explanation.leads)
    return stored.Review.Explanation(revision=revision, reasons=reasons, leads=leads)


def decode(message: stored.Review.Explanation) -> Explanation:
    return Explanation(tuple(map(_decode_reason, message.reasons)), decode_leads(message.leads))


def encode_leads(leads: Iterable[Lead]) -> list[stored.Review.Lead]:
    return [stored.Review.Lead(species=str(species), chance=chance) for species, chance in leads]


def decode_leads(messages: Iterable[stored.Review.Lead]) -> tuple[Lead, ...]:
    return tuple(Lead(Species(each.species), each.chance) for each in messages)


def _encode_reason(reason: Reason) -> _Stored:
    return _Stored(
        kind=reason.kind.name,
        species=str(reason.species or ""),
        card=NUMBERS[reason.card] if reason.card else None,
        cell=_Stored.Cell(x=reason.cell.x, y=reason.cell.y) if reason.cell else None,
        seat=reason.seat or 0,
        path=[NUMBERS[card] for card in reason.path.cards],
        plan=[
            stored.Action.Plant(card=NUMBERS[card], x=cell.x, y=cell.y)
            for card, cell in reason.plan
        ],
        cards=[NUMBERS[card] for card in reason.cards],
        holdings=[_Stored.Holding(**each._asdict()) for each in reason.holdings],
        **{name: getattr(reason, name) for name in _PLAIN},
        **{name: each._asdict() for name in _FIGURES if (each := getattr(reason, name))},
    )


def _decode_reason(message: _Stored) -> Reason:
    def figures(each: _Stored.Figures) -> Figures | None:
        return Figures(each.seat, each.this, each.other) if each.seat else None

    return Reason(
        Kind[message.kind],
        Species(message.species) if message.species else None,
        CARDS[message.card] if message.HasField("card") else None,
        Cell(message.cell.x, message.cell.y) if message.HasField("cell") else None,
        message.seat or None,
        path_through(tuple(CARDS[card] for card in message.path)) if message.path else NO_PATH,
        plan=tuple(Tree(CARDS[each.card], Cell(each.x, each.y)) for each in message.plan),
        cards=tuple(CARDS[card] for card in message.cards),
        holdings=tuple(
            Holding(each.seat, each.likely_sum, each.exact) for each in message.holdings
        ),
        right=figures(message.right),
        scored=figures(message.scored),
        turns=figures(message.turns),
        fate=figures(message.fate),
        **{name: getattr(message, name) for name in _PLAIN},
    )
