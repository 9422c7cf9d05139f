from arboretum_server.policy import DAY
from tests.support.world import World, example_in


def test_a_move_by_mail_is_activity_and_a_letter_is_not(redis, redis_url, mail, operator):
    def last_active():
        return operator.json("accounts", "ana")[0]["lastActive"][:10]

    world = World(redis, redis_url, mail)
    try:
        world.start()
        world.game(world.player("ana", by_mail=True), world.player("ben"))
        world.wait(2 * DAY)
        letter = world.letters("ana")[-1]
        assert last_active() == "2027-03-01"
        world.reply(letter, example_in(letter))
        assert last_active() == "2027-03-03"
        assert operator.json("accounts", "ana@example.org")[0]["mail"] == "working"
    finally:
        world.stop()
