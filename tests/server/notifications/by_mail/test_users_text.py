"""Flag emoji arrive whole everywhere, and what is stored keeps to its limit."""

import pytest

from arboretum.record.unicode import escaped
from arboretum_client import sdk
from arboretum_client.cli.output import say
from tests.support.service import refused, start_game
from tests.support.world import text_of


def tags(text):
    return "".join(chr(0xE0000 + ord(character)) for character in f"{text}\x7f")


WALES = f"\N{WAVING BLACK FLAG}{tags('gbwls')}"
SAID = f"Go {WALES}{WALES} 🇵🇹 🏳️‍🌈"


def test_flags_stay_whole_in_chat_notes_labels_mail_and_the_terminal(world, ana, ben, capsys):
    game_id = start_game(ana, ben)
    assert ben.chat.send(game_id, SAID).text == SAID
    assert ana.chat.set_notes(game_id, SAID) == SAID
    world.wait(10_000)
    assert text_of(world.letters("ana")[-1]).count(SAID) == 2
    cam = sdk.Client(world.service.address)
    cam.register("cam", sdk.new_token(), SAID)
    assert [token.label for token in cam.accounts.tokens()] == [SAID]
    say(SAID)
    assert capsys.readouterr().out == f"{SAID}\n"


def test_flags_stay_whole_in_a_record(world, ana, ben):
    game_id = start_game(ana, ben)
    ana.resign(game_id)
    text = ana.replays.export(game_id).text.replace("[End]", f"{{{SAID}}} [End]")
    imported = ben.replays.import_game(text.replace("Player 1 ana", f"Player 1 ana {WALES}"))
    assert imported.seats[0].player.name == f"ana {WALES}"
    assert f"{{{SAID}}}" in ben.replays.export(imported.id).text


@pytest.mark.parametrize(
    "hidden", [tags("gbwls"), WALES[:-1], WALES[0] + tags("a hidden sentence"), WALES + tags("gb")]
)
def test_tags_that_make_no_flag_are_spelled_out(hidden):
    assert "\\U000e00" in escaped(hidden)
    assert escaped(hidden).replace(WALES, "").isprintable()


def test_a_limit_holds_for_the_text_as_it_is_stored(world, ana, ben):
    game_id, cam = start_game(ana, ben), sdk.Client(world.service.address)
    code = ben.accounts.login_code().code
    for most, send in (
        (500, lambda text: ana.chat.send(game_id, text)),
        (2000, lambda text: ana.chat.set_notes(game_id, text)),
        (60, lambda text: cam.register("cam", sdk.new_token(), text)),
        (60, lambda text: cam.log_in("ben", code, sdk.new_token(), text)),
    ):
        with refused("TOO_LARGE", f"{most:,} characters, not .* as they are spelled out"):
            send("\x1b" * (most // 4) + "!")
        send("\x1b" * (most // 4))
    assert ana.chat.send(game_id, WALES * 71).text == WALES * 71
