"""Redraws docs/web.png: python -m tests.system.web.picture"""

import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps

from arboretum.text import words
from arboretum_server.api.http.settings import WebSettings
from arboretum_server.store.redis.managed.process import managed_redis
from tests.support.service import in_background, running_service, start_game
from tests.system.browser.chromium import chromium
from tests.system.web.visitors import DESKTOP, PHONE, Visitor


def play_greedily(client, game_id):
    game = client.submit(client.get(game_id), "draw deck, draw deck").game
    gaining = [each.tree for each in client.placements(game)]
    near = min(game.legal_actions, key=lambda a: abs(a.plant.cell.x) + 2 * abs(a.plant.cell.y))
    tree = gaining[0] if gaining else near.plant
    game = client.submit(game, f"plant {words.card(tree.card)} at {words.cell(tree.cell)}").game
    client.submit(game, min(game.legal_actions, key=lambda action: action.discard.card.value))


def screenshots(service, browser):
    players = [service.player(name) for name in ("Ana", "Ben", "Cam")]
    game_id = start_game(*players, seed="orchard")
    for player in players * 6:
        play_greedily(player, game_id)
    players[1].chat.send(game_id, "Who is sitting on all the maples?")
    players[0].chat.send(game_id, "No idea what you mean.")
    game = players[0].submit(players[0].get(game_id), "draw deck, draw deck").game
    card = players[0].placements(game)[0].tree.card
    for device, scale, scheme in ((DESKTOP, 1, "light"), (PHONE, 1.25, "dark")):
        context = browser.new_context(**device, device_scale_factor=scale, color_scheme=scheme)
        visitor = Visitor(context.new_page(), service.url, device is PHONE)
        visitor.log_in(players[0], f"/game/{game_id}")
        visitor.press(f"{words.species(card.species)} {card.value}")
        visitor.page.locator(".gains").first.wait_for()
        picture = Image.open(BytesIO(visitor.page.screenshot(animations="disabled")))
        yield ImageOps.expand(picture, 2, "#8a9482")


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        in_background(managed_redis(Path(folder))) as url,
        running_service(url, web=WebSettings(port=0)) as service,
        chromium() as browser,
    ):
        desktop, phone = screenshots(service, browser)
    both = Image.new("RGBA", (desktop.width + 24 + phone.width, desktop.height))
    both.paste(desktop)
    both.paste(phone, (desktop.width + 24, 0))
    both.save(Path(__file__).parents[3] / "docs/web.png", optimize=True)


if __name__ == "__main__":
    main()
