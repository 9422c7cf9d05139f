"""Makes docs/replay.png: python -m tests.system.browser.picture"""

import tempfile
from pathlib import Path

from arboretum_server.api.http.settings import WebSettings
from arboretum_server.store.redis.managed.process import managed_redis
from tests.support.pages import well_played
from tests.support.service import in_background, running_service
from tests.system.browser.chromium import chromium
from tests.system.web.visitors import DESKTOP, Visitor

PICTURE = Path(__file__).parents[3] / "docs" / "replay.png"


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        in_background(managed_redis(Path(folder))) as url,
        running_service(url, web=WebSettings(port=0)) as service,
        service.player("ana") as ana,
        chromium() as browser,
    ):
        game_id = ana.replays.import_game(well_played(26, 2)).id
        *_, review = ana.reviews.follow(game_id, 1)
        mistake = max(review.mistakes, key=lambda each: (len(each.played), each.turn))
        reader = Visitor(browser.new_page(**DESKTOP), service.url, touch=False)
        reader.log_in(ana, f"/game/{game_id}/replay#decision={mistake.revision}")
        reader.sees("Better:")
        reader.page.screenshot(path=PICTURE, animations="disabled")


if __name__ == "__main__":
    main()
