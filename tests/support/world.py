"""A server, its mail servers and its players, on a clock that the test moves."""

import re
import threading
from contextlib import ExitStack

from redis import RedisCluster

from arboretum_client import sdk
from arboretum_server.api.http.settings import WebSettings
from arboretum_server.policy import SECOND, Policy
from arboretum_server.store import keys, wakeups
from tests.support.processes import eventually
from tests.support.service import running_service, start_game

BEGINNING = 1_803_902_400_000
"""Monday 1 March 2027, noon UTC."""
URL = "https://trees.example"
_FIRST_DUE = """
local due = {}
for key in ARGV[2]:gmatch('%S+') do
  due[#due + 1] = redis.call('ZRANGE', key, '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, 1)[1]
end
return due
"""


def text_of(message):
    return message.get_body(["plain"]).get_content().replace("\r\n", "\n")


def words_of(message):
    """On one line, wherever the letter was wrapped."""
    return " ".join(text_of(message).split())


def opening(message):
    return text_of(message).split("\n\n")[1]


def example_in(message):
    """In any language."""
    return re.search("\n\n~ [^~]+ ~\n([^~]+)\n~ ", text_of(message))[1]


def code_in(message):
    return re.search(r"your code is ([\w-]+)", text_of(message))[1]


def link_in(message, path):
    """What follows that path in the letter's link."""
    return re.search(rf"^{re.escape(URL + path)}(\S*)$", text_of(message), re.MULTILINE)[1]


def settle(redis, now):
    """Waits until a server has seen this time, and has done every job that is due."""
    queues = [keys.jobs(partition) for partition in keys.PARTITIONS]

    def due():
        if isinstance(redis, RedisCluster):
            # No script can read every queue at once, and a job can queue one in an earlier queue.
            return [job for queue in queues * 3 for job in redis.zrangebyscore(queue, 0, now, 0, 1)]
        return redis.eval(_FIRST_DUE, 0, now, " ".join(queues))

    eventually(lambda: int(redis.hget(keys.pulse(), "up") or 0) >= now)
    for job in due():  # The next sweep would find them too, a second later.
        redis.publish(keys.WAKE_CHANNEL, wakeups.of_job(job.decode().split(":")[1]))
    eventually(lambda: not due(), seconds=60)


def play_turn(client, game_id):
    game = client.get(game_id)
    assert game.legal_actions, "it isn't this player's turn"
    while game.legal_actions:
        game = client.submit(game, game.legal_actions[0]).game
    return game


class World:
    def __init__(self, redis, redis_url, mail):
        self.redis, self.mail, self.now = redis, mail, BEGINNING
        self._url, self._running, self._port = redis_url, ExitStack(), 0
        self._settings = {"mail": mail.settings, "private_webhooks": True}
        self._read, self._moving = {}, threading.Lock()

    def _clock(self):
        with self._moving:
            return self.now

    def start(self, **settings):
        self._settings |= settings
        options = {"clock": self._clock, "port": self._port}
        service = running_service(self._url, **options, **self._settings)
        self.service = self._running.enter_context(service)
        self._port = self.service.port
        self.settle()

    def stop(self):
        self._running.close()

    def restart(self, after=0, **settings):
        """`after` is how long the service stays down."""
        self.settle()
        self.stop()
        self.now += after
        self.start(**settings)

    def serve_page(self):
        """As with --url, which makes letters carry links."""
        self.restart(web=WebSettings(port=0, url=URL))

    def settle(self):
        settle(self.redis, self.now)

    def wait(self, time):
        """Time passes while the service is up."""
        self.settle()
        with self._moving:  # A sweep between these two would find that the clock had gone back.
            self.redis.hset(keys.pulse(), "up", self.now + time)
            self.now += time
        self.settle()

    def player(self, name, *, by_mail=False):
        client = sdk.Client(self.service.address, patience=30)
        client.register(name, self.service.tokens.setdefault(name, sdk.new_token()))
        if by_mail:
            client.notices.set_address(f"{name}@example.org")
            client.notices.confirm(code_in(self.letter(name)))
        return client

    def game(self, *clients, **setup):
        """Starts one, and lets the first notice go out."""
        game_id = start_game(*clients, **setup)
        self.wait(10 * SECOND)
        return game_id

    def letters(self, name):
        """The mail that has come for this player since they last looked."""
        self.settle()
        every = self.mail.to(name if "@" in name else f"{name}@example.org")
        start, self._read[name] = self._read.get(name, 0), len(every)
        return every[start:]

    def letter(self, name):
        """The one new mail."""
        letters = self.letters(name)
        assert len(letters) == 1, [opening(letter) for letter in letters]
        return letters[0]

    def deliver(self, raw):
        """Puts a mail in the server's mailbox, and waits for it to be read."""
        self.mail.deliver(raw)
        self.wait(Policy().mailbox_every)

    def reply(self, message, text, **variations):
        """Answers a mail, and waits for the server to read its mailbox."""
        raw = self.mail.reply(message, text, **variations)
        self.wait(Policy().mailbox_every)
        return raw
