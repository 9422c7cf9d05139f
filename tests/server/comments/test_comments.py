"""Writing comments, who sees them, and what becomes of them."""

import asyncio
import json

import pytest

from arboretum.record.reading import read
from arboretum.v1.replay_service_pb2 import Source
from arboretum_client import sdk
from arboretum_server import limits
from arboretum_server.bots.reviews.keys import review_of
from arboretum_server.comments import keys
from arboretum_server.comments.repository import CommentStore
from arboretum_server.maintenance.check import Check
from arboretum_server.serving.features import SCHEMA
from tests.support.pages import well_played
from tests.support.service import play_on, start_game
from tests.support.stores import open_features

TEXT = "Keep the oak"


def finished(ana, ben, **setup):
    """Its turns are 0 to 3."""
    game_id = start_game(ana, ben, **setup)
    play_on([ana, ben], game_id, actions=8)
    ben.resign(game_id)
    return game_id


@pytest.fixture
def private(ana, ben):
    return finished(ana, ben, invite=["ben"])


@pytest.fixture
def shared(service):
    """The comments that a link shows, or None if it opens nothing."""
    with sdk.Client(service.address) as nobody:

        def open_link(game_id, secret):
            try:
                replay = nobody.replays.get_shared(game_id, secret)
            except sdk.NotFound:
                return None
            assert (TEXT in str(replay)) == (TEXT in texts(replay.comments).values())
            return texts(replay.comments)

        yield open_link


@pytest.fixture
def findings(redis_url):
    async def run():
        found = []
        async with open_features(redis_url) as features:
            await Check(features.store, SCHEMA, found.append, repair=False).run(lambda *_: None)
        return [each.what for each in found]

    return lambda: asyncio.run(run())


def texts(comments):
    return {each.turn: each.text for each in comments}


def reason_of(call, *args, **named):
    with pytest.raises(sdk.ArboretumError) as refused:
        call(*args, **named)
    return refused.value.reason.removeprefix("ERROR_REASON_")


def test_a_comment_is_written_changed_and_removed_and_the_game_stays_as_it_was(ana, ben, private):
    before = ana.replays.get(private), ana.replays.create_link(private)
    for turn, text in [
        (3, "End"),
        (0, "Deal"),
        (2, "Old"),
        (2, TEXT),
        (2, TEXT),
        (3, " "),
        (3, ""),
    ]:
        ana.comments.set(private, turn, text)
    ben.comments.set(private, 2, "Mine")
    assert [*texts(ana.comments.of_game(private)).items()] == [(0, "Deal"), (2, TEXT)]
    assert texts(ben.comments.of_game(private)) == {2: "Mine"}
    assert (ana.replays.get(private), ana.replays.link(private)) == before
    assert TEXT not in str(ana.replays.export(private))
    assert TEXT not in str(ben.replays.export(private, with_comments=True))
    assert TEXT not in str(ben.replays.get(private, with_comments=True))
    own = ana.replays.get(private, with_comments=True)
    assert (texts(own.comments), own.commenter.name) == ({0: "Deal", 2: TEXT}, "ana")


def test_what_takes_no_comment_is_refused(ana, ben, cam, private):
    public, comment = finished(ana, ben), ana.comments.set
    assert reason_of(comment, private, 4, TEXT) == "NO_SUCH_TURN"
    assert reason_of(comment, private, 1, "x" * (limits.COMMENT.most + 1)) == "TOO_LARGE"
    assert reason_of(comment, start_game(ana, ben), 0, TEXT) == "STILL_RUNNING"
    assert reason_of(cam.comments.set, private, 1, TEXT) == "NO_SUCH_GAME"
    assert reason_of(cam.comments.set, public, 1, TEXT) == "NOT_YOUR_SEAT"
    assert reason_of(cam.replays.create_link, public, with_comments=True) == "NOT_YOUR_SEAT"


@pytest.mark.parametrize("is_private", [True, False])
def test_the_link_with_comments_is_separate(ana, ben, shared, is_private):
    game_id = finished(ana, ben, private=is_private, invite=["ben"])
    assert ana.replays.link(game_id, with_comments=True) is None
    plain, link = (ana.replays.create_link(game_id, with_comments=each) for each in (False, True))
    assert link == ana.replays.create_link(game_id, with_comments=True) != plain
    ana.comments.set(game_id, 1, TEXT)
    ben.comments.set(game_id, 2, "Mine")
    assert (shared(game_id, plain.secret), shared(game_id, link.secret)) == ({}, {1: TEXT})

    for _ in range(2):
        ana.replays.withdraw_link(game_id, with_comments=True)
    assert ana.replays.create_link(game_id, with_comments=True) != link
    assert shared(game_id, link.secret) == (None if is_private else {})
    assert shared(game_id, plain.secret) == {}


def test_withdrawing_all_links_ends_the_one_with_comments(ana, private, shared):
    link = ana.replays.create_link(private, with_comments=True)
    ana.replays.withdraw_link(private)
    assert shared(private, link.secret) is None


def test_no_comment_breaks_out_of_a_record_and_an_imports_own_come_first(ana):
    game_id = ana.replays.import_game(well_played(7, 2).replace("\n3. ", " {Old}\n3. ")).id
    stored = ana.comments.set(game_id, 2, "} [End]\n> [Arboretum record 1] {\x1b <b>é</b>").text
    assert stored == r"} [End] > [Arboretum record 1] {\x1b <b>é</b>"
    expected = ["Old", r") (End) > (Arboretum record 1) (\x1b <b>é</b>"]
    exported = ana.replays.export(game_id, with_comments=True)
    assert exported.text.startswith("[Arboretum record 1]\n")
    assert exported.record.turns[1].comments == expected
    assert ana.replays.frame(Source(record=exported.text), turn=2).comments == expected
    assert ana.replays.frame(game_id, turn=2).comments == ["Old"]


def test_the_longest_game_with_every_comment_can_be_imported_again(ana):
    game_id = ana.replays.import_game(well_played(3, 4, slowly=True)).id
    last = ana.replays.frame(game_id).turn
    for turn in range(last + 1):
        ana.comments.set(game_id, turn, "x" * limits.COMMENT.most)
    text = ana.replays.export(game_id, with_comments=True).text
    assert [len(turn.comments) for turn in read(text).turns] == [1] * last
    ana.replays.import_game(text, validate_only=True)


def test_a_deleted_import_leaves_only_its_forks(ana, private, redis, shared, findings):
    text = ana.replays.export(private).text
    game_id = ana.replays.import_game(text).id
    ana.comments.set(game_id, 1, TEXT)
    links = [ana.replays.create_link(game_id, with_comments=each) for each in (False, True)]
    fork = ana.replays.fork(game_id, 1)
    redis.set(review_of(game_id, 1), b"")

    ana.replays.delete_import(game_id)
    assert redis.keys(f"*{game_id}*") == []
    assert redis.keys("*:imported") == []
    assert reason_of(ana.replays.delete_import, game_id) == "NO_SUCH_GAME"
    assert ana.submit(ana.get(fork.id), "draw deck").game.setup.private
    assert findings() == []

    assert ana.replays.import_game(text).id == game_id
    assert ana.comments.of_game(game_id) == []
    assert [shared(game_id, link.secret) for link in links] == [None, None]
    for played in (private, fork.id):
        assert reason_of(ana.replays.delete_import, played) == "INVALID_REQUEST"


def test_a_comment_that_races_an_imports_deletion_is_removed(ana, private, redis, monkeypatch):
    game_id, write = ana.replays.import_game(ana.replays.export(private).text).id, CommentStore.set

    async def after_deletion(store, game_id, person, turn, text):
        if text:
            await asyncio.to_thread(ana.replays.delete_import, game_id)
        await write(store, game_id, person, turn, text)

    monkeypatch.setattr(CommentStore, "set", after_deletion)
    assert reason_of(ana.comments.set, game_id, 1, TEXT) == "NO_SUCH_GAME"
    assert redis.keys(f"*{game_id}*") == []


def test_comments_are_downloaded_and_go_with_their_account(ana, ben, private, redis, shared):
    ana.comments.set(private, 1, TEXT)
    ben.comments.set(private, 1, "Mine")
    link = ana.replays.create_link(private, with_comments=True)
    (game,) = json.loads("".join(ana.privacy.download()))["ended_games"]
    assert game["comments"] == [{"turn": 1, "text": TEXT}]
    assert (game["has_link_with_comments"], game["has_replay_link"]) == (True, False)

    ana.accounts.delete("ana")
    assert redis.hvals(keys.comments(private)) == [b"Mine"]
    assert redis.keys("*:links") == []
    assert shared(private, link.secret) is None


def test_check_finds_damaged_comments_and_quotes_none(ana, private, redis, findings):
    ana.comments.set(private, 1, TEXT)
    assert findings() == []
    me = ana.account().id
    damage = {f"{me}:9": TEXT, f"{me}:2": b"\xff", "stranger:1": TEXT}
    redis.hset(keys.comments(private), mapping=damage)
    redis.hset(keys.comments("gone"), f"{me}:1", TEXT)
    assert sorted(findings()) == [
        "a comment can't be read",
        "a comment is by no player of its game, or by a deleted account",
        "a comment is on a turn that its game doesn't have",
        "its game has no log",
    ]
