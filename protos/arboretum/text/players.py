"""Profiles, ratings and lists of players."""

import textwrap
from collections.abc import Sequence
from datetime import UTC, timedelta

from google.protobuf.timestamp_pb2 import Timestamp

from arboretum.text import durations, words
from arboretum.v1 import player_service_pb2 as pb
from arboretum.v1.setup_pb2 import LEAVE_CAUSE_RESIGNED, LEAVE_CAUSE_TIMED_OUT, Player

_PLACES = {1: "first", 2: "second", 3: "third", 4: "fourth"}
_LEAVINGS = {LEAVE_CAUSE_RESIGNED: "resigned", LEAVE_CAUSE_TIMED_OUT: "timed out"}
_CHART_ROWS, _CHART_COLUMNS = 6, 60
_ABOUT_COLUMNS = 76


def rating(of: pb.Rating) -> str:
    """With a question mark while it is provisional."""
    return f"{of.value}?" if of.provisional else str(of.value)


def change(made: pb.RatingChange) -> str:
    return f"{rating(made.after)} ({made.after.value - made.before:+})"


def game_changes(response: pb.GetRatingChangesResponse) -> list[str]:
    """To go under a game's result."""
    if response.pending:
        return ["Ratings: not counted yet."]
    each = ", ".join(f"{made.player.name} {change(made)}" for made in response.changes)
    notes = [note for made in response.changes for note in _why_less(made)]
    return [f"Ratings: {each}", *notes] if each else []


def profile(seen: pb.Profile) -> list[str]:
    rows = [("Rating", _standing(seen)), *_needs(seen.rating), *_statistics(seen)]
    if seen.HasField("online"):
        rows.insert(0, ("Status", _status(seen.online)))
    lines = [words.Heading(_name(seen.player)), *_about(seen.about), *words.columns(rows)]
    if len(seen.chart) > 1:
        lines += ["", words.Heading("Rating over time"), *chart(seen.chart)]
    if seen.latest_changes:
        latest = words.columns([_change_row(made) for made in seen.latest_changes])
        lines += ["", words.Heading("Latest rated games")]
        for line, made in zip(latest, seen.latest_changes, strict=True):
            lines += [line, *(f"  {note}" for note in _why_less(made))]
    return lines


def chart(points: Sequence[pb.RatingPoint]) -> list[str]:
    """The games are evenly spaced. It is drawn in ASCII, which every terminal has."""
    values = [point.rating.value for point in points]
    low, high = min(values), max(values)
    shown = min(len(values), _CHART_COLUMNS)
    picked = [values[round(n * (len(values) - 1) / max(shown - 1, 1))] for n in range(shown)]
    levels = [round((_CHART_ROWS - 1) * (value - low) / (high - low or 1)) for value in picked]
    gap = " " * min(_CHART_COLUMNS // shown - 1, 3)
    labels = {0: low, _CHART_ROWS - 1: high}
    lines = [
        f"{labels.get(row, ''):>4} | " + gap.join("*" if level == row else " " for level in levels)
        for row in reversed(range(_CHART_ROWS if high > low else 1))
    ]
    first, last = _day(points[0].time), _day(points[-1].time)
    return [*map(str.rstrip, lines), " " * 7 + (first if first == last else f"{first} to {last}")]


def listing(players: Sequence[pb.ListedPlayer]) -> list[str]:
    rows = [("Player", "Rating", "Games", "Wins")]
    for each in players:
        shown = rating(each.rating) if each.HasField("rating") else "-"
        rows.append((_name(each.player), shown, f"{each.games:,}", f"{each.wins:,}"))
    heading, *lines = words.columns(rows)
    return [words.Heading(heading), *lines]


def bots(listed: Sequence[pb.ListedPlayer]) -> list[str]:
    """A description is indented under its bot, so that it can't pass for a row."""
    rows = [(b.player.name, _status(b.online), f"{b.games:,}", f"{b.wins:,}") for b in listed]
    heading, *aligned = words.columns([("Bot", "Status", "Public games", "Wins"), *rows])
    lines: list[str] = [words.Heading(heading)]
    for line, bot in zip(aligned, listed, strict=True):
        lines += [line, *_about(bot.about)]
    return lines


def settings(chosen: pb.ProfileSettings) -> list[str]:
    audience = {
        (False, False): "shown to everyone",
        (True, False): "shown only to you",
        (False, True): "shown to others, and hidden from you",
        (True, True): "hidden from everyone, you included",
    }[chosen.hide_rating_from_others, chosen.hide_own_rating]
    return words.columns(
        [
            ("List of players", "you are in it" if chosen.listed else "you aren't in it"),
            ("Your rating", audience),
            ("Others' ratings", "hidden from you" if chosen.hide_others_ratings else "shown"),
        ]
    )


def _standing(seen: pb.Profile) -> str:
    if seen.rating_hidden:
        return "hidden"
    if not seen.HasField("rating"):
        return "none yet"
    said = f"{rating(seen.rating)} after {words.count(seen.rating.games, 'rated game')}"
    said += " (provisional)" if seen.rating.provisional else ""
    if seen.own and seen.public_rating != seen.rating:
        public = rating(seen.public_rating) if seen.HasField("public_rating") else "none"
        said += f"; {public} without private games"
    return said


def _needs(of: pb.Rating) -> list[tuple[str, str]]:
    wanted = {"more game": of.games_needed, "new opponent": of.opponents_needed}
    needs = [words.count(number, what) for what, number in wanted.items() if number]
    said = f"{' and '.join(needs)}, where both sides play 4 turns or more"
    return [("Still needs", said)] if needs else []


def _why_less(made: pb.RatingChange) -> list[str]:
    name = made.player.name
    early, most = ([each.name for each in them] for them in (made.left_early, made.at_limit))
    notes = []
    if early:
        notes.append(
            f"{name} gains nothing from {words.listed(early)}, who left before playing 4 turns."
        )
    if most:
        notes.append(
            f"{name} has gained 200 points from {' and from '.join(most)}, "
            "the most that one opponent can give."
        )
    return notes


def _statistics(seen: pb.Profile) -> list[tuple[str, str]]:
    of, best, record = seen.statistics, seen.statistics.best_path, seen.head_to_head
    if not of.games:
        rows = [("Games", "none finished yet")]
    else:
        kinds = {"with bots": of.games_with_bots, "private": seen.private_games}
        among = ", ".join(f"{number:,} {kind}" for kind, number in kinds.items() if number)
        rows = [
            ("Games", f"{of.games:,} ({among})" if among else f"{of.games:,}"),
            ("Wins", f"{of.wins:,} ({words.percent(of.wins / of.games)})"),
            ("Timeouts", f"{of.timeouts:,}"),
            ("Resignations", f"{of.resignations:,}"),
        ]
    if of.HasField("average_score"):
        rows.append(("Average score", f"{of.average_score:.1f}"))
    if best.points:
        worth = words.count(best.points, "point")
        rows.append(("Best path", f"{words.cards(best.cards)}, {worth}, in game {best.game_id}"))
    if of.favourite_species:
        rows.append(("Favourite species", words.species(of.favourite_species)))
    if of.HasField("usual_turn"):
        turn = timedelta(seconds=of.usual_turn.seconds)
        rows.append(("Usual time to move", f"about {durations.in_full(turn)}"))
    if record.wins or record.losses or record.draws:
        said = f"you won {record.wins:,}, lost {record.losses:,} and tied {record.draws:,}"
        rows.append(("Against you", said))
    return rows


def _change_row(made: pb.RatingChange) -> tuple[str, ...]:
    place = _LEAVINGS.get(made.leave_cause) or _PLACES[made.rank]
    others = ", ".join(each.name for each in made.opponents)
    against = f"against {others} (private)" if made.private else f"against {others}"
    return made.game_id, _day(made.end_time), change(made), place, against


def _status(online: bool) -> str:
    return "online" if online else "offline"


def _about(text: str) -> list[str]:
    return [f"  {line}" for line in textwrap.wrap(text, _ABOUT_COLUMNS)]


def _name(player: Player) -> str:
    return f"{player.name} (bot)" if player.is_bot else player.name


def _day(time: Timestamp) -> str:
    return f"{time.ToDatetime(UTC).astimezone():%Y-%m-%d}"
