"""A player with only a mailbox invites a bot."""

import asyncio

from arboretum.v1.scores_pb2 import DECLINE_REASON_CLOCK_TOO_SLOW
from arboretum_server.games.starting.seating import Seating
from tests.support.presence import new_bot, offline_bot
from tests.support.world import opening, words_of

WHY = "robo plays only with a shorter time limit for each turn."


def list_of_games(world, ana, ben):
    world.game(ana, ben)
    world.reply(world.letter("ana"), "games")
    return world.letter("ana")


def test_the_answer_says_that_a_bot_is_offline_and_the_notice_why_it_declined(world, ana, ben):
    bot = offline_bot(world.service, "robo")
    world.reply(list_of_games(world, ana, ben), "new robo")
    assert "robo is offline. The invitation stands" in words_of(world.letter("ana"))
    ana.accounts.update(language="cs")
    [invitation] = bot.games()
    bot.resign(invitation.id, reason=DECLINE_REASON_CLOCK_TOO_SLOW)
    assert "robo hraje jen s kratším časovým limitem na tah." in words_of(world.letter("ana"))


def test_a_bot_that_declines_at_once_is_heard_too(world, ana, ben, monkeypatch):
    bot, games, join = new_bot(world.service, "robo"), list_of_games(world, ana, ben), Seating.join

    async def join_too_late(seating, person, game_id, *rest):
        await asyncio.to_thread(bot.resign, game_id, reason=DECLINE_REASON_CLOCK_TOO_SLOW)
        return await join(seating, person, game_id, *rest)

    monkeypatch.setattr(Seating, "join", join_too_late)
    world.reply(games, "new robo")
    answer_and_notice = [" ".join(opening(letter).split()) for letter in world.letters("ana")]
    assert [said.endswith(WHY) for said in answer_and_notice] == [True, True]
