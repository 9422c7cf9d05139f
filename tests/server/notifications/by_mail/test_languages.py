"""Each letter is in its reader's language."""

from tests.support.service import refused

DORA = "dora@example.org"


def test_a_guests_language_must_be_one_that_the_server_speaks(world, ana):
    with refused("INVALID_REQUEST", "isn't a language that this server speaks"):
        ana.create(invite=[DORA], guest_language="klingon")
    ana.create(invite=[DORA], guest_language="Čeština")
    assert world.letter(DORA)["Content-Language"] == "cs"
    ana.create(invite=[DORA])
    assert world.letter(DORA)["Content-Language"] == "en"
