import asyncio

import pytest

from arboretum.v1.game_pb2 import STEP_SECOND_DRAW
from arboretum_client.tui.screens import turn
from arboretum_server.games import keys as game_keys
from tests.support.processes import ServerProcess, eventually, free_port
from tests.support.proxy import Proxy
from tests.support.service import play_on, start_game


@pytest.mark.slow
async def test_a_killed_server_is_shown_and_the_half_made_turn_outlives_it(
    sit, redis_url, ana, ben
):
    port = free_port()
    servers = [ServerProcess("--redis", redis_url, port=port).ready()]
    game_id = start_game(ana, ben)
    try:
        async with sit("ana", game_id, address=servers[0].address) as table:
            await table.sees("draw two cards")
            await table.press("d", "d", "enter", then="choose a cell")
            servers[0].process.kill()
            await table.sees("No connection")
            await table.press("enter", "enter", "enter", then="try\\s+again")
            servers.append(ServerProcess("--redis", redis_url, port=port).ready())
            await table.loses("No connection")
            await table.press("enter", then="Waiting for ben")
            play_on([ana, ben], game_id, actions=4)
            await table.sees("Turn 3")
    finally:
        for server in servers:
            server.finish()


async def test_a_silent_server_freezes_nothing_and_no_draw_is_doubled(sit, service, ana, ben):
    game_id = start_game(ana, ben)
    with Proxy(service.port) as proxy:
        async with sit("ana", game_id, address=proxy.address) as table:
            await table.sees("draw two cards")
            proxy.deaf = True
            await table.pilot.press("d", "d", "d")
            await table.until(lambda: ana.get(game_id).turn.step == STEP_SECOND_DRAW)
            await table.sees("Sending")
            await table.pilot.press("question_mark")
            await table.sees("The right to score")
            await asyncio.sleep(turn.QUICK_SECONDS)
            proxy.cut()
            await table.press("escape", then="draw a second card")
            await table.loses("Sending|No connection")
    assert ana.get(game_id).turn.step == STEP_SECOND_DRAW


async def test_a_restored_server_is_told_of_and_play_goes_on(sit, service, redis, ana, ben):
    game_id = start_game(ana, ben)
    backup = {key: redis.dump(key) for key in redis.keys(f"*{game_id}*")}
    with Proxy(service.port) as proxy:
        async with sit("ana", game_id, address=proxy.address) as table:
            play_on([ana, ben], game_id, actions=8)
            await table.sees("Turn 3")
            for key, value in backup.items():
                redis.restore(key, 0, value, replace=True)
            proxy.cut()
            await table.sees("Turn 1 [\\s\\S]*The server has lost the latest moves")
            await table.press("d", then="draw a second card")


async def test_a_restored_chat_replaces_the_one_that_was_shown(sit, service, redis, ana, ben):
    game_id = start_game(ana, ben)
    ben.chat.send(game_id, "Kept")
    backup = redis.dump(game_keys.chat(game_id))
    ben.chat.send(game_id, "Lost")
    async with sit("ana", game_id) as table:
        await table.sees(r"chat \(2\)")
        await table.press("c", then="Lost")
        await table.press("escape", then="draw two cards")
        await asyncio.to_thread(eventually, lambda: redis.delete(game_keys.seen(game_id)))
        redis.restore(game_keys.chat(game_id), 0, backup, replace=True)
        ben.chat.send(game_id, "Afterwards")
        await table.sees(r"chat \(1\)")
        await table.press("c", then=r"Kept[\s\S]*Afterwards")
        await table.loses("Lost")
