"""No letter is cut off on a small phone, even in a language with longer words."""

from tests.support import pseudo
from tests.support.letters import send_everything
from tests.support.mail import mail_servers
from tests.support.world import World

# A wide arboretum scrolls in a box of its own.
_CUT_OFF = """() => [...document.querySelectorAll("body *")]
  .filter((each) => !each.closest("[style*=overflow-x]"))
  .filter((each) => each.getBoundingClientRect().right > innerWidth
    || each.scrollWidth > each.clientWidth + 1 && each.clientWidth)
  .map((each) => each.textContent.slice(0, 80))"""


def test_every_letter_fits_360_pixels(browser, redis, redis_url):
    with pseudo.offered(), mail_servers() as mail:
        world = World(redis, redis_url, mail)
        world.start()
        try:
            letters = send_everything(world, pseudo.CODE).letters
        finally:
            world.stop()
    cut_off = {}
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        page = context.new_page()
        for about, letter in letters.items():
            page.set_content(letter.get_body(["html"]).get_content())
            cut_off[about] = page.evaluate(_CUT_OFF)
    assert {about: texts for about, texts in cut_off.items() if texts} == {}
