"""A listed game, as a row of a table and as JSON."""

from arboretum_server.cli.moderation import output
from arboretum_server.moderation.game_listing import ListedGame
from arboretum_server.notation.times import iso_time
from arboretum_server.rules.results import CancelCause
from arboretum_server.store.games.summaries import Summary

_CANCELLED = {
    CancelCause.EXPIRED: "expired",
    CancelCause.AGREED: "called off",
    CancelCause.ANNULLED: "annulled",
}


def state(game: Summary) -> str:
    if game.cancellation and game.cancellation.cause in _CANCELLED:
        return _CANCELLED[game.cancellation.cause]
    if game.ending:
        return game.ending.name.lower()
    return f"turn {game.turn.number}" if game.turn else "waiting"


def row(listed: ListedGame, now: int) -> output.Row:
    game = listed.summary
    clock = f"{output.briefly(game.clock.per_turn)} clock" if game.clock else ""
    in_league = game.pairing is not None and not game.pairing.detached
    terms = ["private" * game.private, "rated" * game.rated, "league" * in_league, clock]
    first, *more = listed.waiting_for or [""]
    left = (game.deadline or 0) - now
    return {
        "ID": game.game_id,
        "STATE": state(game),
        "PLAYERS": output.listed(listed.players),
        "WAITING FOR": first + f" +{len(more)}" * bool(more) + " (overdue)" * game.overdue,
        "CHANGED": output.ago(game.time, now),
        "TIME LEFT": output.briefly(left) if left > 0 else "",
        "TERMS": output.listed(terms),
    }


def fields(listed: ListedGame) -> dict[str, object]:
    game = listed.summary
    return {
        "id": game.game_id,
        "status": "ended" if game.ending else "running" if game.turn else "waiting",
        "ending": state(game) if game.ending else None,
        "players": listed.players,
        "waitingFor": listed.waiting_for,
        "turn": game.turn.number if game.turn else None,
        "lastActive": iso_time(game.time),
        "deadline": iso_time(game.deadline),
        "overdue": game.overdue,
        "clockSeconds": game.clock.per_turn // 1000 if game.clock else None,
        "private": game.private,
        "rated": game.rated,
        "league": game.pairing.competition if game.pairing else None,
    }
