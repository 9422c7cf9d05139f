"""A player is sent every kind of letter, push and post. All that players write here is digits."""

import json
from datetime import timedelta
from typing import NamedTuple

from arboretum.text import words
from arboretum_client import sdk
from arboretum_server.policy import DAY, HOUR, MINUTE, SECOND
from tests.support.hooks import hook_server
from tests.support.push import Subscription
from tests.support.world import play_turn

GUEST = "dora@example.org"


class Sent(NamedTuple):
    letters: dict
    """By what each is about."""
    pushes: list
    posts: list


def send_everything(world, language):
    """To ana, and to a guest. Each reply is in English, which works for everyone."""
    world.serve_page()
    ana, ben = world.player("ana", by_mail=True), world.player("ben", by_mail=True)
    ana.accounts.update(language=language)
    with hook_server() as hooks, hook_server() as pushes:
        ana.notices.set_webhook(hooks.url)
        (device := Subscription(pushes.url)).subscribe(ana)
        post = _Post(world)
        for part in (_a_game, _a_clock, _the_account):
            part(post, ana, ben)
        _a_guest(post, ben, language)
        pushed = [device.decrypt(call.body) for call in pushes.received]
        return Sent(post.letters, pushed, [json.loads(call.body) for call in hooks.received])


class _Post:
    def __init__(self, world):
        self.world, self.letters = world, {}

    def get(self, about, after=0, to="ana"):
        self.world.wait(after)
        self.letters[about] = self.world.letter(to)
        return self.letters[about]

    def answer(self, about, letter, text, to="ana"):
        self.world.reply(letter, text)
        return self.get(about, to=to)


def _a_game(post, ana, ben):
    game = ben.join(ben.create(invite=["ana"], starter=2, seed="1").id).id
    post.world.reply(post.get("invitation", 10 * SECOND), "yes")
    turn = post.get("first turn", 10 * SECOND)
    for command in ("help", "rules", "note 123", "say 456", "resign", "name 12 ab", "new ben 3d"):
        post.answer(command, turn, command)
    post.answer("refusal", turn, "discard O1")
    drawn = post.answer("draws", turn, "draw deck, draw deck")
    first, second = map(words.card, ana.get(game).seats[1].hand[:2])
    post.answer("question", drawn, f"plant {first} at 0,0, discard {second} 77777")
    play_turn(ana, game)
    ben.chat.send(game, "789")
    post.get("chat", 10 * MINUTE)
    ana.take_back(game)
    ben.take_back(game)
    post.get("taken back", 10 * MINUTE)
    for number in range(100):
        if (view := play_turn((ana, ben)[number % 2], game)).HasField("result"):
            break
        if number == 9:
            post.get("later turn", 10 * MINUTE)
            ben.take_back(view.id)
            post.get("takeback", 10 * MINUTE)
            ben.take_back(view.id, decline=True)
            post.world.letters("ana")
    post.get("result", 10 * MINUTE)


def _a_clock(post, ana, ben):
    game = post.world.game(ana, ben, clock=timedelta(days=2))
    post.get("turn with a clock")
    post.get("reminder", 37 * HOUR)
    play_turn(ana, game)
    post.world.reply(post.get("overdue", 2 * DAY + HOUR), "claim")
    post.get("forfeit", MINUTE)
    post.world.mail.spam["casino"] = "554 5.7.1 Spam"
    post.world.game(ana, post.world.player("casino"))
    post.get("bare")
    post.world.mail.spam.clear()


def _the_account(post, ana, ben):
    games = post.answer("games", post.letters["forfeit"], "games")
    post.answer("zone", games, "time zone Prague")
    post.answer("vacation", games, "vacation 1")
    post.get("end of vacation", DAY + HOUR)
    post.world.reply(games, "table", to="play@arboretum.test")
    post.get("misdirected")
    sdk.Client(post.world.service.address).accounts.send_login_code("ana")
    post.get("login")
    ana.notices.set_address("ana2@example.org")
    post.get("confirmation", to="ana2")
    post.answer("stop", games, "stop")


def _a_guest(post, ben, language):
    ben.join(ben.create(invite=[GUEST], guest_language=language).id)
    invitation = post.get("guest", to=GUEST)
    post.answer("guest's rules", invitation, "rules", GUEST)
    post.answer("guest's refusal", invitation, "draw deck", GUEST)
    post.world.reply(invitation, "no")
    post.answer("guest too late", invitation, "yes", GUEST)
