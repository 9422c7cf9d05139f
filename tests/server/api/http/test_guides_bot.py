"""The bot of docs/api.md, exactly as it stands there."""

import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from arboretum.v1.scores_pb2 import DECLINE_REASON_PLAYERS, ENDING_SCORED
from arboretum.v1.setup_pb2 import BOT_LEVEL_EASY
from arboretum_server.api.http.settings import WebSettings
from tests.support.presence import limited_token, new_bot, status
from tests.support.processes import environment, eventually, free_port
from tests.support.service import play_on, running_service

GUIDE = Path(__file__).parents[4] / "docs/api.md"
[BOT] = re.findall(r"```python\n(.*?)```", GUIDE.read_text(), re.S)


def test_the_guides_bot_goes_online_declines_and_plays_across_a_restart(redis_url):
    web = WebSettings(port=free_port())
    with ExitStack() as programs:
        with running_service(redis_url, web=web) as service:
            ana, token = service.player("ana"), limited_token(new_bot(service, "robo"))
            variables = environment(
                ARBORETUM_URL=service.url, ARBORETUM_TOKEN=token, no_proxy="127.0.0.1"
            )
            bot = programs.enter_context(
                subprocess.Popen([sys.executable, "-c", BOT], env=variables)
            )
            programs.callback(bot.kill)
            eventually(lambda: [each for each in ana.players.bots() if each.online])
            large = ana.create(invite=["robo"], bots=[BOT_LEVEL_EASY]).id
            why = eventually(lambda: ana.get(large).result.cancellation.reason)
            assert why == DECLINE_REASON_PLAYERS
            game_id = ana.join(ana.create(invite=["robo"]).id).id
            eventually(lambda: ana.get(game_id).HasField("turn"))
            play_on([ana], game_id, actions=8)
        with running_service(redis_url, web=web, port=service.port):
            assert play_on([ana], game_id).result.ending == ENDING_SCORED
            bot.kill()
            eventually(lambda: status(ana, "robo") is False, seconds=15)
