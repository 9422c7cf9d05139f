"""Each finished game counts once. The ratings are worked out here from the logs, with openskill."""

from collections import Counter, defaultdict

from openskill.models import BradleyTerryPart

from arboretum_server.rules.events import Discarded, Left, TookBack
from arboretum_server.rules.setup import Person
from tests.system.faults.checks.evidence import Finding


def check(evidence):
    for count in evidence.counts:
        finished = {
            game_id: log
            for game_id, log in count.logs.items()
            if log and log.game.result and log.game.result.ranks
        }
        last = {}
        for entry in count.entries:
            if last.pop(entry.game_id, None) == entry.tag:
                yield _finding(count, f"{entry.game_id} has two entries for one ending.")
            last[entry.game_id] = entry.tag
        voided = {e.game_id for e in count.entries if not e.HasField("outcome") and _is(e, last)}
        standing = {game_id: tag for game_id, tag in last.items() if game_id not in voided}
        endings = {game_id: log.head.tag for game_id, log in finished.items()}
        wrong = {game_id for game_id, _ in standing.items() ^ endings.items()}
        if wrong and count.may_differ:
            evidence.tally["results left to reindex by a failover"] = len(wrong)
            continue
        for game_id in sorted(wrong):
            yield _finding(count, f"{game_id} isn't counted as its log ends.")
        if not wrong:
            yield from _profiles(count, [finished[game_id] for game_id in standing])
        evidence.tally["results"] = len(finished)
        evidence.tally["rated results"] = sum(log.game.setup.rated for log in finished.values())


def _profiles(count, logs_in_order):
    games, wins, rated, gained = Counter(), Counter(), Counter(), Counter()
    ratings = defaultdict(BradleyTerryPart().rating)
    for log in logs_in_order:
        game = log.game
        people = {
            n: who.account for n, who in enumerate(game.players, 1) if isinstance(who, Person)
        }
        games.update(people.values())
        wins.update(who for n, who in people.items() if game.result.ranks[n - 1] == 1)
        if game.setup.rated:
            rated.update(people.values())
            ratings.update(dict(_rated(log, people, ratings, gained)))
    for who, seen in count.profiles.items():
        value = 1500 + 30 * (ratings[who].mu - 25) if rated[who] else 0
        shown = seen.statistics.games, seen.statistics.wins, seen.rating.games
        if shown != (games[who], wins[who], rated[who]) or abs(seen.rating.value - value) > 0.501:
            yield _finding(count, f"the profile of {seen.player.name} isn't what the logs give.")


def _rated(log, people, ratings, gained):
    """As docs/leagues.md has it. Those whose profiles are compared play no private game."""
    model, leavers, early = BradleyTerryPart(), log.game.leavers, _left_early(log)

    def after(seat, *others):
        ranks = [5 if seat in leavers else log.game.result.ranks[seat - 1]]
        ranks += [log.game.result.ranks[other - 1] for other in others]
        return model.rate([[ratings[people[n]]] for n in (seat, *others)], ranks)[0][0]

    for seat, who in people.items():
        if others := [n for n in people if n != seat and (seat in leavers or n not in early)]:
            mu = ratings[who].mu
            for other in others:
                share = (after(seat, other).mu - ratings[who].mu) / len(others)
                share = min(share, 200 / 30 - gained[who, people[other]])
                gained[who, people[other]] += share
                mu += share
            yield who, model.rating(mu, after(seat, *others).sigma)


def _left_early(log):
    turns, seats = Counter(), set()
    for event in (entry.event for entry in log.entries):
        if isinstance(event, Discarded):
            turns[event.seat] += 1
        elif isinstance(event, TookBack):
            turns[event.seat] -= event.reopens_turn
        elif isinstance(event, Left) and turns[event.seat] < 4:
            seats.add(event.seat)
    return seats


def _is(entry, last):
    return last[entry.game_id] == entry.tag


def _finding(count, text):
    return Finding("miscounted", f"{count.when}: {text}")
