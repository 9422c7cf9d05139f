"""Every command by mail, to every kind of reply address, while it lives and once it has ended."""

import hmac
import re
from email import message_from_bytes
from types import SimpleNamespace

import pytest

from arboretum.v1.game_service_pb2 import SHELF_ENDED
from arboretum_server.access.letters import RULES, Credential
from arboretum_server.notation.prose.vocabulary import COMMANDS, WITH_ARGUMENT, WITH_MESSAGE
from arboretum_server.policy import DAY, HOUR, MINUTE, QUOTAS, SECOND
from arboretum_server.store import keys
from arboretum_server.store.ids import spell
from tests.server.leagues.support import Served
from tests.support.service import start_game
from tests.support.world import code_in, link_in, opening, play_turn, words_of

KINDS = ("GAME", "CHAT", "RESULT", "RESULT_CHAT", "ACCOUNT", "LEAGUE", "INVITATION", "TURN_LINK")
# x: it is done.  ?: it waits for a "yes".  ": it is only a message in the chat.  -: it is refused.
# The commands are sent in this order, so those that end a letter come last.
# No text may name a card, as "1d" does: in the chat that takes a "yes" if the deal gave ana D1.
TABLE = {
    "help":        ("help",         'x x x x x x x x', "what you can reply|Your seat is waiting"),
    "rules":       ("rules",        'x x x x x x x x', "How to play"),
    "games":       ("games",        'x x x x x x x x', "Here are your games"),
    "table":       ("table",        'x x x x x x x x', "as it stands|again|Cup|seat is waiting"),
    "block":       ("block eve",    'x x x x x x x -', "eve is blocked"),
    "unblock":     ("unblock pest", '? ? ? ? x ? - -', "pest isn't blocked"),
    "name":        ("name Anabel",  '? " ? " x ? - -', "You are now Anabel"),
    "vacation":    ("vacation 3",   '? " ? " x ? - -', "You are on vacation until"),
    "zone":        ("time zone UTC", '? " ? " x ? - -', "Your time zone is now UTC"),
    "language":    ("language en",  '? " ? " x ? x -', "now English|seat is waiting"),
    "new":         ("new cam",      '? " ? " x ? - -', "invitation is on its way"),
    "say":         ("say Hello",    'x x x x - - - -', "in the game's chat|^$"),
    "note":        ("note oaks",    'x x - - - - - -', "Your note is kept"),
    "rematch":     ("rematch",      '- " x " x - - -', "invitation is on its way"),
    "claim":       ("claim",        'x " - " - - - -', "an opponent's turn|still has|no deadline"),
    "give":        ("give 1 day",   'x " - " - - - -', "an opponent's turn|more time|no deadline"),
    "call off":    ("call off",     '? - - - - - - -', "asked to call the game off"),
    "undo":        ("undo",         'x " - " - - - -', "no move to take back"),
    "play on":     ("play on",      'x " - " - - - -', "The game goes on"),
    "accept":      ("yes",          'x " - " x x x -', "your seat|Nothing waits|You are in Cup"),
    "decline":     ("no",           'x " - " x x x -', "already dealt|Nothing waits|out of Cup|^$"),
    "leave":       ("leave league", '- " - " - x - -', "out of Cup"),
    "move":        ("draw deck",    'x - - - - - - x', "You drew"),
    "resign":      ("resign",       '? - - - - - - -', "^$"),
    "unsubscribe": ("stop",         'x x x x x x x -', "^$"),
}  # fmt: skip
ENDS_THE_LETTER = {
    "LEAGUE": ("decline", "leave"),
    "INVITATION": ("accept", "decline"),
}
"""Each of these needs a letter of its own."""
EXPIRED = "You answered an older mail, which no longer works."


def sign(kind, verb):
    return TABLE[verb][1].split()[KINDS.index(kind)]


@pytest.fixture
def club(world, ana, ben, monkeypatch):
    monkeypatch.setitem(QUOTAS, "mail", QUOTAS["mail"]._replace(most=100))
    world.serve_page()
    club = SimpleNamespace(world=world, ana=ana, ben=ben, cam=world.player("cam", by_mail=True))
    world.player("eve"), world.player("pest")
    ana.privacy.block("pest")
    return club


def send_letter(club, kind):
    """Has a letter of that kind sent to ana. Returns it, its address, and a way to end it."""
    world, ana, ben = club.world, club.ana, club.ben
    if kind == "LEAGUE":
        club.league = Served(world, ben, start=False, private=True).id
        ben.leagues.invite(club.league, "ana")
    elif kind == "INVITATION":
        club.cam.join(game := club.cam.create(invite=["ana@example.org"], starter=1).id)
    else:
        game = world.game(ana, ben)
        if kind in ("RESULT", "RESULT_CHAT", "ACCOUNT"):
            ben.resign(game)
    letter = world.letters("ana")[-1]
    if kind == "ACCOUNT":
        world.reply(letter, "games")
        letter = world.letter("ana")
    if "CHAT" in kind:
        ben.chat.send(game, "Hi")
        world.wait(MINUTE)
        letter = world.letter("ana")
    address = letter["Reply-To"]
    if kind == "TURN_LINK":
        address = f"play+{link_in(letter, '/turn#').partition('.')[2]}@arboretum.test"

    def end():
        if kind == "INVITATION":
            ana.join(game, invitation=link_in(letter, "/join#"))
        elif kind in ("GAME", "CHAT", "TURN_LINK"):
            play_turn(ana, game)
            if kind != "TURN_LINK":
                play_turn(ben, game)
            world.wait(10 * MINUTE)
        else:
            world.wait(30 * DAY)
        world.letters("ana")

    return letter, address, end


def answers(world, letter, address, verbs):
    """The first words of the answer to each. Empty where there is none."""
    sent = {
        verb: message_from_bytes(world.mail.reply(letter, TABLE[verb][0], to=address))["Message-ID"]
        for verb in verbs
    }
    world.wait(MINUTE)
    got = {each["In-Reply-To"]: each for each in world.letters("ana")}
    return {v: " ".join(opening(got[sent[v]]).split()) if sent[v] in got else "" for v in verbs}


def state(club):
    ana = club.ana
    games = [game.id for game in (*ana.games(), *ana.games(SHELF_ENDED))]
    league = getattr(club, "league", "")
    return {
        "account": (ana.account().name, ana.account().away_until),
        "notices": ana.notices.get(),
        "privacy": ana.privacy.get(),
        "games": [(game, ana.get(game).revision, ana.chat.notes(game)) for game in games],
        "league": league and club.ben.leagues.get(league).league.players,
        "chat": [message.text for game in games for message in ana.chat.messages(game)],
    }


def test_every_command_and_kind_of_address_has_its_row():
    granted = {verb for rule in RULES.values() for verb in rule.commands + rule.once_confirmed}
    read = {*COMMANDS, *WITH_ARGUMENT, *WITH_MESSAGE} - {"end vacation"}
    assert granted | read == set(TABLE)
    kinds = {*KINDS, "UNSUBSCRIBE", "QUESTION"}
    assert {kind.name for kind in RULES} == set(Credential.__members__) == kinds


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_a_live_address_does_nothing_but_its_own_commands(club, kind):
    letter, address, _ = send_letter(club, kind)
    before, verbs = state(club), [verb for verb in TABLE if sign(kind, verb) != "x"]
    told = answers(club.world, letter, address, verbs)

    def outcome(answer):
        return "-" if answer.startswith("Nothing was changed.") else answer[-1:] or '"'

    assert {v: outcome(told[v]) for v in verbs} == {v: sign(kind, v) for v in verbs}
    assert not any(EXPIRED in answer for answer in told.values())
    before["chat"] += [TABLE[verb][0] for verb in verbs if sign(kind, verb) == '"']
    assert state(club) == before


@pytest.mark.parametrize("kind", KINDS)
def test_a_live_address_does_its_own_commands(club, kind):
    alone = ENDS_THE_LETTER.get(kind, ())
    together = [verb for verb in TABLE if sign(kind, verb) == "x" and verb not in alone]
    for verbs in [*([verb] for verb in alone), together]:
        letter, address, _ = send_letter(club, kind)
        before = state(club), list(club.cam.games())
        told = answers(club.world, letter, address, verbs)
        assert {v: told[v] for v in verbs if not re.search(TABLE[v][2], told[v])} == {}
        if not any(told.values()):
            assert (state(club), list(club.cam.games())) != before
    assert bool(club.ana.notices.get().mail_off) == ("unsubscribe" in together)
    assert ("Hello" in state(club)["chat"]) == ("say" in together)


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_an_ended_address_changes_nothing_and_brings_a_fresh_letter(club, kind):
    world = club.world
    letter, address, end = send_letter(club, kind)
    end()
    before = state(club)
    told = answers(world, letter, address, TABLE)
    assert [verb for verb, answer in told.items() if EXPIRED not in answer] == []
    assert state(club) == before

    world.reply(world.mail.to("ana@example.org")[-1], "table", sender="ana@example.org")
    assert re.search(TABLE["table"][2], opening(world.letter("ana")))


def test_the_link_that_unsubscribes_turns_mail_off_and_ends_with_the_address(club):
    world, ana = club.world, club.ana
    letter, _, _ = send_letter(club, "GAME")
    address = f"play+{link_in(letter, '/unsubscribe/')}@arboretum.test"
    before = state(club)
    assert set(answers(world, letter, address, TABLE).values()) == {""}
    before["notices"].mail_off[:] = range(1, 6)
    assert state(club) == before

    ana.notices.switch(on=True)
    ana.notices.set_address("new@example.org")
    ana.notices.confirm(code_in(world.letter("new")))
    answers(world, letter, address, ["unsubscribe"])
    assert not ana.notices.get().mail_off


@pytest.mark.parametrize("kind", ["RESULT", "ACCOUNT", "LEAGUE"])
def test_a_dated_address_lasts_30_days_and_its_date_cannot_be_changed(club, kind):
    world = club.world
    letter, address, _ = send_letter(club, kind)
    world.wait(30 * DAY - HOUR)
    assert answers(world, letter, address, ["games"]) == {"games": "Here are your games."}
    world.wait(HOUR)
    world.reply(letter, "table")
    fresh = world.letter("ana")["Reply-To"]
    secret = len("play+") + {"RESULT": 18, "ACCOUNT": 27, "LEAGUE": 31}[kind]
    assert answers(world, letter, fresh[:secret] + address[secret:], ["games"]) == {"games": ""}


def test_a_game_letter_lasts_through_the_other_players_turns(world, ana, ben):
    cam = world.player("cam")
    game_id = world.game(ana, ben, cam)
    letter = world.letter("ana")
    for player in (ana, ben):
        play_turn(player, game_id)
        world.reply(letter, "say Your turn")
        assert opening(world.letter("ana")) == "Your message is in the game's chat."
    world.reply(letter, "resign")
    world.reply(world.letter("ana"), "yes")
    assert opening(world.letter("ana")) == "You have left this game."
    play_turn(cam, game_id)
    world.reply(letter, "say Goodbye")
    assert EXPIRED in words_of(world.letter("ana"))


def test_a_game_letter_ends_with_the_game(world, ana, ben):
    game_id = world.game(ana, ben)
    turn = world.letter("ana")
    ben.resign(game_id)
    world.letter("ana")
    world.reply(turn, "rematch")
    result = world.letter("ana")
    assert EXPIRED in words_of(result)
    assert list(ana.games()) == []
    world.reply(result, "rematch")
    assert len(list(ana.games())) == 1


def test_only_a_yes_to_the_letter_that_asks_confirms_a_command(world, ana, ben):
    ben.resign(start_game(ana, ben))
    result = world.letter("ana")
    asked = {}
    for text in ("name Mallory", "vacation 3", "new ben and a hard bot, 3 days", "games"):
        world.reply(result, text, sender="mallory@example.org")
        asked[text.split()[0]] = world.letter("ana")
    assert world.mail.to("mallory@example.org") == []
    assert opening(asked["name"]) == 'Change your name to "Mallory"?'
    assert "against ben and the hard bot, with 3 days a turn?" in words_of(asked["new"])

    for letter, text in ((result, "yes"), (asked["games"], "yes"), (asked["name"], "no")):
        world.reply(letter, text)
    world.reply(asked["name"], "yes")
    assert ana.account().name == "ana"
    assert not ana.account().HasField("away_until")
    world.reply(asked["vacation"], "Yes please")
    assert ana.account().HasField("away_until")
    ana.accounts.vacation(0)
    world.reply(asked["vacation"], "yes")
    assert not ana.account().HasField("away_until")
    world.wait(DAY)
    world.reply(asked["new"], "yes")
    assert list(ana.games()) == []


def test_what_cannot_succeed_is_refused_without_asking_for_a_yes(world, ana, ben):
    ben.resign(start_game(ana, ben))
    result = world.letter("ana")
    for text, why in (("name x", "2 to 20"), ("unblock nobody", "Nobody called")):
        world.reply(result, text)
        assert why in words_of(world.letter("ana"))


def test_a_turn_link_moves_but_sends_no_message_with_the_move(club):
    letter, address, _ = send_letter(club, "TURN_LINK")
    club.world.reply(letter, "draw deck\nsay Hello", to=address)
    assert re.search("You drew .* wasn't sent", words_of(club.world.letter("ana")))
    assert state(club)["chat"] == []


def test_fresh_letters_count_against_the_limit_on_answers(world, ana, ben, monkeypatch):
    monkeypatch.setitem(QUOTAS, "mail", QUOTAS["mail"]._replace(most=2))
    game_id = world.game(ana, ben)
    turn = world.letter("ana")
    ben.resign(game_id)
    world.letter("ana")
    for _ in range(6):
        world.mail.reply(turn, "table")
    world.wait(MINUTE)
    assert len(world.letters("ana")) == 2 + 1


def test_the_letters_of_version_0_1_play_a_current_turn_or_bring_a_fresh_letter(club):
    world, ana, ben, to = club.world, club.ana, club.ben, "ana@example.org"
    me = ana.account().id

    def secret(*parts):
        key = world.redis.get(keys.secret())
        return spell(hmac.digest(key, "\0".join(parts).encode(), "sha256")[:16])

    def of_game(game_id):
        game = ana.get(game_id)
        signed = secret("reply", game_id, "1", str(game.revision), game.tag, me, to)
        return f"{game_id}1{game.tag}{signed}{game.revision}"

    def answer(token, text):
        world.reply(letter, text, to=f"play+{token}@arboretum.test")
        return world.letter("ana")

    letter, _, _ = send_letter(club, "LEAGUE")
    running, ended = start_game(ana, ben), start_game(ana, ben)
    ben.resign(ended)
    world.wait(10 * SECOND)
    world.letters("ana")
    assert opening(answer(of_game(running), "draw deck")).startswith("You drew")

    league = f"l-{club.league}{me}{secret('league reply', club.league, me, to)}"
    for token, text, done in (
        (of_game(ended), "rematch", "Your invitation is on its way."),
        (league, "yes", "You are in Cup."),
        (f"me-{me}-{secret('account reply', me, to)}", "name Anabel", "You are now Anabel."),
    ):
        before = state(club)
        fresh = answer(token, text)
        assert EXPIRED in words_of(fresh)
        assert state(club) == before
        world.reply(fresh, text)
        assert opening(world.letter("ana")).startswith(done)
