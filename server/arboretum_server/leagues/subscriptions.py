"""Which events of a game start which jobs of leagues."""

from arboretum_server.games.commands import Subscription
from arboretum_server.leagues.jobs import GAME
from arboretum_server.rules.events import Annulled, Created, Ended
from arboretum_server.store.jobs import Job
from arboretum_server.store.log import Log


def _league_jobs(log: Log) -> dict[Job, int | None]:
    return {Job(GAME, log.game_id): log.entries[-1].time} if log.game.setup.pairing else {}


SUBSCRIPTIONS = [Subscription(Created | Ended | Annulled, _league_jobs)]
