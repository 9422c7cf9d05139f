"""What the inviter of a bot is told: that it is offline, or why it declines."""

from arboretum.text import sheet
from arboretum.text.story import story
from arboretum.text.table import table
from arboretum.v1 import scores_pb2 as pb
from arboretum.v1.game_pb2 import STATUS_RUNNING
from arboretum_client.shared import joining
from arboretum_server.accounts.presence import Presence
from tests.support.presence import new_bot, offline_bot, program
from tests.support.service import play_on, refused, start_game

OFFLINE = "robo is offline. The invitation stands, and the bot can answer when it is back."
REASONS = [reason for reason in pb.DeclineReason.values() if reason]


def test_inviting_an_offline_bot_says_so_and_the_invitation_stands(terminal, service, ana):
    bot, polls = offline_bot(service, "robo"), new_bot(service, "polls")
    made = terminal.run("new", "--invite", "robo", "--invite", "polls")
    game_id = made.stdout.strip()
    assert OFFLINE in made.stderr
    assert "polls is offline" not in made.stderr
    assert OFFLINE in table(ana.get(game_id))
    assert OFFLINE in table(next(iter(ana.watch(game_id))).game)
    with program(service, service.tokens["robo"]):
        assert OFFLINE not in table(ana.get(game_id))
    bot.join(game_id)
    assert polls.join(game_id).status == STATUS_RUNNING


def test_no_move_and_no_wake_up_asks_who_is_online(service, ana, monkeypatch):
    bot = new_bot(service, "robo")
    game_id = start_game(ana, bot)
    with program(service, service.tokens["robo"]) as stream:
        for name in ("online", "renew"):
            monkeypatch.delattr(Presence, name)
        last = play_on([ana, bot], game_id, actions=8).revision
        assert any(message.update.game.revision == last for message in stream)


def test_each_reason_is_stored_and_has_its_own_sentence(service, ana):
    bot, verdicts = new_bot(service, "robo"), set()
    for reason in [pb.DECLINE_REASON_UNSPECIFIED, *REASONS]:
        game_id = ana.join(ana.create(invite=["robo"]).id).id
        bot.resign(game_id, only_before_deal=True, reason=reason)
        assert ana.get(game_id).result.cancellation.reason == reason
        verdicts.add(sheet.verdict(ana.get(game_id)))
    declined = "The game was cancelled before the deal, since robo declined."
    assert len(verdicts) == 1 + len(REASONS)
    assert {declined, f"{declined} robo needs more time for each turn."} < verdicts


def test_the_inbox_tells_once_of_a_decline_that_came_later(terminal, service, ana):
    bot, game_id = new_bot(service, "robo"), ana.join(ana.create(invite=["robo"]).id).id
    bot.resign(game_id, only_before_deal=True, reason=pb.DECLINE_REASON_CLOCK_TOO_FAST)
    assert f"{game_id}: {sheet.verdict(ana.get(game_id))}" in terminal.run().stderr.replace(
        "\n", " "
    )
    assert "robo" not in terminal.run().stderr


def test_a_decline_that_frees_a_seat_says_why_until_the_seat_is_taken(service, ana, ben):
    bot = new_bot(service, "robo")
    game_id = ana.join(ana.create(players=4, invite=["robo"]).id).id
    bot.resign(game_id, reason=pb.DECLINE_REASON_PLAYERS)
    said = "robo declined the invitation. robo doesn't play games with this number of players."
    game = ana.get(game_id)
    assert said in table(game)
    assert said in story(game.recent_events, game)
    assert said not in table(ben.join(game_id, seat=2))


def test_a_reason_counts_only_for_declining(service, ana, ben):
    busy = pb.DECLINE_REASON_BUSY
    own = ana.resign(ana.create(invite=["ben"]).id, reason=busy)
    seated = ben.resign(ben.join(ana.create(invite=["ben"]).id).id, reason=busy)
    assert not own.result.cancellation.reason
    assert not seated.result.cancellation.reason
    with refused("INVALID_REQUEST", "reason for declining"):
        ben.resign(ana.create(invite=["ben"]).id, reason=99)


def test_a_bot_may_decline_before_its_inviter_has_sat_down(service, ana, monkeypatch, tmp_path):
    monkeypatch.setenv("ARBORETUM_HOME", str(tmp_path))
    bot, created = new_bot(service, "robo"), ana.create(invite=["robo"])
    bot.resign(created.id, reason=pb.DECLINE_REASON_BUSY)
    game = joining.join_kept_seats(ana, created, ana.account().id)
    assert "robo was busy with other games" in sheet.verdict(game)
    with refused("GAME_OVER"):
        joining.join_kept_seats(bot, created, bot.account().id)
