"""What the server says of a game: wholly marked in the pseudo-language, and right in Czech."""

import re
from datetime import UTC, timedelta
from itertools import product

import pytest

from arboretum.text import durations, leagues, listing, reasons, sheet, table, terms, words
from arboretum.text.language import speaking
from arboretum.text.review import comparison
from arboretum.text.species import NAMES
from arboretum.text.story import story
from arboretum.text.vacations import running_clocks
from arboretum.v1 import game_pb2, reasons_pb2, review_service_pb2, scores_pb2, setup_pb2
from arboretum.v1.account_service_pb2 import RunningClock
from arboretum.v1.cards_pb2 import SPECIES_DOGWOOD, SPECIES_OAK, Card
from arboretum.v1.events_pb2 import DeadlineCause, Event
from arboretum.v1.leagues_pb2 import LEAGUE_FORMAT_SWISS, LeagueSettings
from arboretum_server import languages
from tests.support import pseudo
from tests.support.tables import random_game
from tests.support.views import view_of

O5, O7, D2, D4 = (
    Card(species=species, value=value)
    for species, value in [
        (SPECIES_OAK, 5),
        (SPECIES_OAK, 7),
        (SPECIES_DOGWOOD, 2),
        (SPECIES_DOGWOOD, 4),
    ]
)
BOTH = (False, True)
SOON = {"seconds": 1_800_000_000}


@pytest.fixture
def marked():
    with pseudo.offered() as language, speaking(language):
        yield


@pytest.fixture
def czech():
    with speaking(languages.find("cs")):
        yield


def english_in(texts):
    """Any word outside a message, but for names and cards."""
    texts = list(texts)
    assert texts
    left = re.findall(r"[A-Za-z]{2,}", pseudo.unmarked(" ".join(texts)))
    return set(left) - {"ana", "ben", "cam", "Cup"}


def seated(viewer=1, **ben):
    ana = {"seat": 1, "player": {"name": "ana"}, "arboretum": [{"card": D2}]}
    seats = [ana, {"seat": 2, "player": {"name": "ben"}, **ben}]
    return game_pb2.GameView(viewer_seat=viewer, seats=seats, deck_size=3)


def every_event(seat):
    """Each kind, in each of the forms that are told differently."""
    who, planted = {"seat": seat}, {"seat": seat, "card": O5}
    setups = [
        {},
        {"parent_game_id": "1"},
        {"origin": setup_pb2.ORIGIN_IMPORTED},
        {"pairing": {"title": "Cup"}},
        {"rematch_of": "1"},
    ]
    moved = [{"deadline": SOON, "cause": cause} for cause in DeadlineCause.values()]
    forms = {
        "created": [{"setup": each} for each in setups],
        "dealt": [{"starter": seat}],
        "drew": [who, *({**planted, "pile": pile} for pile in range(3))],
        "planted": [planted],
        "discarded": [planted],
        "left": [{**who, "cause": cause} for cause in (1, 2)],
        "deadline_moved": [
            {**who, **each} for each in [{}, {"deadline": SOON, "giver": 3 - seat}, *moved]
        ],
        "took_back": [
            {**who, "undone": [{kind: planted} for kind in ("drew", "planted", "discarded")]}
        ],
        "ended": [{}, {"result": {"ending": scores_pb2.ENDING_CANCELLED}}],
    }
    for kind in Event.DESCRIPTOR.oneofs_by_name["kind"].fields:
        usual = who if "seat" in kind.message_type.fields_by_name else {}
        yield from (
            Event(revision=9, **{kind.name: form}) for form in forms.get(kind.name, [usual])
        )


def test_every_kind_of_event_is_told_in_marked_sentences(marked):
    for viewer, seat, left, as_typed in product((0, 1, 2), (1, 2), (0, 1), BOTH):
        game = seated(viewer, left_revision=left)
        for run in [*([event] for event in every_event(seat)), [Event(drew={"seat": seat})] * 2]:
            assert not english_in(story(run, game, zone=UTC, as_typed=as_typed)), run


def test_a_turn_in_czech_agrees_with_whoever_played_it(czech):
    run = [
        *[Event(drew={"seat": 2})] * 2,
        Event(planted={"seat": 2, "card": O5}),
        Event(discarded={"seat": 2, "card": D4}),
        Event(drew={"seat": 1, "card": D4, "pile": 2}),
        Event(drew={"seat": 1, "card": O7}),
    ]
    assert [line.replace("\xa0", " ") for line in story(run, seated(), as_typed=False)] == [
        "ben dobírá dvakrát z balíčku, sází O5 a odhazuje D4.",
        "Vy berete D4 z cizí hromádky (ben) a dobíráte O7 z balíčku.",
    ]


def test_every_ending_and_every_table_is_marked(marked):
    for seed, leaving in product(range(3), (0, 0.05)):
        states = [game for _, game in random_game(seed, players=3, leaving=leaving)]
        for game in (view_of(each, 1) for each in (states[len(states) // 2], states[-1])):
            said = [table.recent_title(game)]
            for seat in game.seats:
                said += [table.seat_title(game, seat), table.pile(seat), table.pile(seat, "ana")]
                said += table.seat_notes(game, seat)
            assert not english_in(said)
        said = [sheet.verdict(game), *sheet.departures(game, 1), *sum(sheet.ranking(game), ())]
        said += [sheet.explanation(line) for each in game.result.players for line in each.species]
        assert not english_in(said)

    cancelled = product(scores_pb2.CancelCause.values(), ("", "Cup"), ("", "ben"))
    for cause, note, name in cancelled:
        game = seated()
        game.seats[1].player.name = name
        why = {"cause": cause, "note": note, "seats": [2]}
        game.result.CopyFrom(
            scores_pb2.Result(ending=scores_pb2.ENDING_CANCELLED, cancellation=why)
        )
        summary = game_pb2.GameSummary(ending=scores_pb2.ENDING_CANCELLED, cancellation=why)
        assert not english_in([sheet.verdict(game), listing.outcome(summary)])


def tied(tie_break, ranks, ending=scores_pb2.ENDING_SCORED):
    game = seated()
    game.result.ending, game.result.tie_break = ending, tie_break
    for seat, rank in enumerate(ranks, 1):
        game.result.players.add(seat=seat, rank=rank, winner=rank == 1, total=3, species_planted=5)
    return game


def test_verdicts_in_czech_count_as_czech_does(czech):
    assert [
        sheet.verdict(tied(tie_break, ranks)).replace("\xa0", " ")
        for tie_break, ranks in [
            (scores_pb2.TIE_BREAK_NOT_NEEDED, (2, 1)),
            (scores_pb2.TIE_BREAK_MOST_SPECIES, (1, 2)),
            (scores_pb2.TIE_BREAK_SHARED, (1, 1)),
        ]
    ] == [
        "ben získává 3 body a vyhrává.",
        "ana při shodném skóre (3 body) vyhrává, protože má 5 zasazených druhů.",
        "ana a ben se dělí o výhru: mají shodně 3 body a 5 zasazených druhů.",
    ]


def test_a_games_line_in_a_list_is_marked(marked):
    endings = (scores_pb2.ENDING_SCORED, scores_pb2.ENDING_FORFEITED)
    for ending, ranks, mine, left in product(
        endings, [(1, 2), (2, 1), (1, 1), (3, 1, 2)], BOTH, BOTH
    ):
        game = game_pb2.GameSummary(ending=ending, turn={"seat": 2}, my_turn=left and not mine)
        for seat, rank in enumerate(ranks, 1):
            game.seats.add(seat=seat, rank=rank, mine=mine and seat == 1, left=left, guest=seat % 2)
        assert not english_in([listing.outcome(game), listing.state(game), listing.players(game)])


def test_every_term_is_marked(marked):
    clocks = [
        None,
        {"per_turn": {"seconds": 90}, "strict": True},
        {"per_turn": {"seconds": 90_000}, "skip_weekends": True},
    ]
    for origin, clock, on, takebacks in product(setup_pb2.Origin.values(), clocks, BOTH, BOTH):
        pairing, options = {"title": "Cup"} if on else None, {"opening_discards": on}
        shared = {
            "clock": clock,
            "rated": on,
            "private": on,
            "options": options,
            "takebacks": takebacks,
        }
        setup = setup_pb2.Setup(origin=origin, pairing=pairing, **shared)
        kind = LEAGUE_FORMAT_SWISS if on else None
        league = LeagueSettings(format=kind, rounds=int(on), games_at_once=int(takebacks), **shared)
        time = SOON if takebacks else None
        running = RunningClock(
            opponents=["ben"] * on, pairing=pairing, start_time=time, due_time=time
        )
        said = terms.sentences(setup, joinable=True, length=durations.in_full)
        assert not english_in([*said, leagues.description(league), *running_clocks([running])])


def test_every_kind_of_reason_and_of_verdict_is_marked(marked):
    kind = reasons_pb2.ReasonKind.Value
    of_no_species = {
        kind(f"REASON_KIND_{name}")
        for name in ("ONLY_MOVE", "ENDS_GAME", "PROLONGS_GAME", "HASTENS_END", "USEFUL_UNSEEN")
    }
    piles, said = ([], [O5], [O5, O7]), {}
    for each, pile, on, worth in product(reasons_pb2.ReasonKind.values(), piles, BOTH, (0, 4)):
        reason = reasons_pb2.Reason(
            kind=each,
            card=O5,
            cell={"x": 1} if on else None,
            certain=on,
            seat=2,
            gain=2,
            path={"points": worth},
            cards=[O7] * 6,
        )
        game = seated(pile=pile, hand=[O7, D4] * on)
        for species in [0] if each in of_no_species else [0, SPECIES_OAK, SPECIES_DOGWOOD]:
            reason.species = species
            try:
                text = reasons.sentence(reason, game)
            except ValueError:
                continue
            said.setdefault(each, set()).add(text)
    assert set(said) == set(reasons_pb2.ReasonKind.values())
    assert not english_in(text for texts in said.values() for text in texts)

    for verdict, better in product(review_service_pb2.MoveVerdict.values(), ([], [{}])):
        judged = review_service_pb2.JudgeMoveResponse(verdict=verdict, decision={"better": better})
        assert not english_in([comparison(judged)])


def test_a_reason_in_czech_names_its_species(czech):
    reason = reasons_pb2.Reason(
        kind=reasons_pb2.REASON_KIND_MAKES_PATH,
        species=SPECIES_DOGWOOD,
        card=D4,
        cell={"x": 1},
        gain=2,
        path={"points": 2, "cards": [D2, D4]},
    )
    assert reasons.sentence(reason, seated()) == (
        "Zasazení D4 vpravo od D2: vznikne stezka druhu Dřín v hodnotě 2 (D2 D4)."
    )


def test_czech_declines_lengths_of_time_and_points(czech):
    time = timedelta(days=5, hours=1)
    assert (durations.in_full(time), durations.ahead(time)) == (
        "5 dní 1 hodina",
        "za 5 dní a 1 hodinu",
    )
    assert durations.ahead(timedelta(minutes=1)) == "za 1 minutu"
    assert list(map(leagues.points, (1, 2.0, 5, 2.5))) == ["1 bod", "2 body", "5 bodů", "2,5 bodu"]


def test_the_species_in_english_are_those_that_notation_reads():
    assert {letter: words.species_lettered(letter) for letter in NAMES} == NAMES
