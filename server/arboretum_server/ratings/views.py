"""Profiles and ratings as the API's messages."""

from collections.abc import Iterable

from arboretum.v1 import player_service_pb2 as pb
from arboretum.v1.cards_pb2 import SPECIES_UNSPECIFIED
from arboretum.v1.setup_pb2 import LeaveCause, Player
from arboretum_server.notation.names import Names
from arboretum_server.ratings import skill, totals
from arboretum_server.ratings import stored_pb2 as stored
from arboretum_server.ratings.profiles import Profile, person_in
from arboretum_server.rules.setup import Person
from arboretum_server.store.games.codec import CARDS
from arboretum_server.store.stored_pb2 import Account
from arboretum_server.views import cards
from arboretum_server.views.players import person
from arboretum_server.views.times import duration, timestamp

SETTINGS = {
    "listed": "listed",
    "hide_rating_from_others": "hides_rating",
    "hide_own_rating": "hides_own_rating",
    "hide_others_ratings": "hides_others_ratings",
}
"""Each field of ProfileSettings, with the account's."""

_CAUSES = {
    stored.LEAVING_RESIGNED: LeaveCause.LEAVE_CAUSE_RESIGNED,
    stored.LEAVING_TIMED_OUT: LeaveCause.LEAVE_CAUSE_TIMED_OUT,
}


def named_in(changes: Iterable[stored.Change]) -> list[Person]:
    return [Person(account) for each in changes for account in each.accounts]


def profile(seen: Profile, names: Names) -> pb.Profile:
    message = pb.Profile(
        player=person(seen.person, names),
        rating=rating(seen.totals.skill),
        rating_hidden=seen.rating_hidden,
        statistics=_statistics(seen.totals),
        latest_changes=[change(each, names) for each in reversed(seen.totals.latest)],
        about=seen.about,
        online=seen.online,
    )
    for point in totals.chart(seen.totals):
        message.chart.add(time=timestamp(point.time), rating=rating(point.skill))
    if seen.head_to_head:
        message.head_to_head.CopyFrom(pb.HeadToHead(**seen.head_to_head._asdict()))
    if seen.public is not None:
        message.own, message.private_games = True, seen.totals.games - seen.public.games
        message.MergeFrom(pb.Profile(public_rating=rating(seen.public.skill)))
    return message


def listed(seen: Profile, names: Names) -> pb.ListedPlayer:
    return pb.ListedPlayer(
        player=person(seen.person, names),
        rating=rating(seen.totals.skill),
        games=seen.totals.games,
        wins=seen.totals.wins,
        about=seen.about,
        online=seen.online,
    )


def rating(of: stored.Skill) -> pb.Rating | None:
    if not of.games:
        return None
    return pb.Rating(
        value=skill.value(of),
        deviation=skill.deviation(of),
        games=of.games,
        provisional=skill.is_provisional(of),
        games_needed=skill.games_needed(of),
        opponents_needed=skill.opponents_needed(of),
    )


def change(made: stored.Change, names: Names) -> pb.RatingChange:
    def players(seats: Iterable[int]) -> Iterable[Player]:
        return filter(None, (person(Person(made.accounts[seat - 1]), names) for seat in seats))

    return pb.RatingChange(
        game_id=made.game_id,
        end_time=timestamp(made.time),
        seat=made.seat,
        player=person(person_in(made), names),
        opponents=players(seat for seat, _ in enumerate(made.accounts, 1) if seat != made.seat),
        rank=made.rank,
        leave_cause=_CAUSES.get(made.leaving, LeaveCause.LEAVE_CAUSE_UNSPECIFIED),
        before=skill.value(made.before),
        after=rating(made.after),
        private=made.private,
        left_early=players(made.left_early),
        at_limit=players(made.at_limit),
    )


def settings(account: Account) -> pb.ProfileSettings:
    return pb.ProfileSettings(**{name: getattr(account, its) for name, its in SETTINGS.items()})


def _statistics(of: stored.Totals) -> pb.Statistics:
    favourite = totals.favourite_species(of)
    message = pb.Statistics(
        games=of.games,
        wins=of.wins,
        games_with_bots=of.games_with_bots,
        timeouts=of.timeouts,
        resignations=of.resignations,
        average_score=of.points / of.scored_games if of.scored_games else None,
        favourite_species=cards.SPECIES[favourite] if favourite else SPECIES_UNSPECIFIED,
        usual_turn=duration(totals.usual_turn(of)),
    )
    if of.best_path.points:
        message.best_path.game_id, message.best_path.points = of.best_path_game, of.best_path.points
        message.best_path.cards.extend(cards.CARDS[CARDS[number]] for number in of.best_path.cards)
    return message
