"""What a player is asked before taking a seat, and told about their seat and their takebacks."""

from contextlib import suppress

from arboretum.text import terms, words
from arboretum.text.sheet import result_sheet
from arboretum.text.story import story
from arboretum.text.table import standing
from arboretum.v1.game_pb2 import STATUS_ENDED, STATUS_WAITING, GameView
from arboretum.v1.setup_pb2 import GUEST_BY_LINK, GUEST_BY_MAIL
from arboretum_client import sdk
from arboretum_client.cli.links import only_here
from arboretum_client.cli.output import confirm, hint, on_terminal


def confirm_terms(client: sdk.Client, game: GameView, *, ask: bool = True) -> bool:
    """Shows the game's terms. On a terminal it asks too, if somebody else set unusual ones."""
    if game.status != STATUS_WAITING:
        return True  # The server says why there is no seat.
    setup = game.setup
    maker = "organised" if setup.HasField("pairing") else "created"
    hint(f"Game {game.id}, {maker} by {setup.creator.name}", *terms.sentences(setup, joinable=True))
    if not (ask and on_terminal() and terms.unusual(setup)):
        return True
    if setup.creator.account_id == client.account().id or confirm("Take a seat?", default=False):
        return True
    hint("You haven't joined.")
    return False


def invitation_lines(client: sdk.Client, game: GameView) -> list[str]:
    """For one of a waiting game's players: whom they have mailed, and what to send to others."""
    return _address_lines(client, game) + link_lines(client, game)


def _address_lines(client: sdk.Client, game: GameView) -> list[str]:
    if game.status == STATUS_WAITING and any(seat.guest == GUEST_BY_MAIL for seat in game.seats):
        with suppress(sdk.Forbidden):  # A limited token sees no address.
            invited = client.invitations.addresses(game.id)
            return [f"Seat {seat} is kept for {address}." for seat, address in invited.items()]
    return []


def link_lines(client: sdk.Client, game: GameView) -> list[str]:
    kept = sum(seat.guest == GUEST_BY_LINK for seat in game.seats)
    if not (kept and game.viewer_seat and game.status == STATUS_WAITING):
        return []
    try:
        link = client.invitations.link(game.id)
    except sdk.Forbidden:  # A token that may only read can't give a seat away.
        return []
    whom = "a friend" if kept == 1 else f"{kept} friends"
    if link.url:
        lines = [f"Send this link to {whom}:", link.url, *only_here(link.url)]
    else:
        lines = [f"This server has no page. Have {whom} run:", f"arboretum join {link.invitation}"]
    return lines + [link.note] * bool(link.note)


def hint_to_play(game: GameView) -> None:
    hint(f"To play: arboretum play {game.id}")


def after_leaving(game: GameView) -> list[str]:
    if game.status == STATUS_ENDED:
        return result_sheet(game)
    if game.status == STATUS_WAITING:
        return ["You have given up your seat."]
    return ["You have left the game. A bot plays your seat on."]


def takeback_lines(game: GameView, *, declined: bool) -> list[str]:
    if declined:
        return ["Nothing is taken back.", standing(game)]
    if game.HasField("takeback"):
        awaited = words.listed([words.name(game, seat) for seat in game.takeback.awaited_seats])
        return [words.takeback(game), f"Waiting for {awaited} to agree."]
    return [*story(game.recent_events[-1:], game), standing(game)]
