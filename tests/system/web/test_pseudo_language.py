"""Every screen in a pseudo-language, on a phone: no text is unmarked, and none is cut off."""

import json
import re
import shutil
from datetime import timedelta

import pytest

from arboretum.v1.leagues_pb2 import LEAGUE_FORMAT_SWISS, LeagueSettings
from arboretum.v1.replay_service_pb2 import ForkGameRequest
from arboretum.v1.setup_pb2 import BOT_LEVEL_EASY
from arboretum_server import languages
from arboretum_server.api.http import page
from arboretum_server.api.http.settings import WebSettings
from arboretum_server.policy import Policy
from tests.server.insights import stock as insights
from tests.server.puzzles.test_solving import WITH_DRAW
from tests.support import pseudo
from tests.support.blunders import DRAWS, SEAT, thrown_away
from tests.support.pages import well_played
from tests.support.presence import offline_bot
from tests.support.processes import free_port
from tests.support.service import play_on, running_service, start_game
from tests.system.web.test_leagues import offered
from tests.system.web.test_mail_links import ana, mailed

__all__ = ["ana"]

_GO = """path => {
    history.pushState(null, "", path);
    dispatchEvent(new PopStateEvent("popstate"));
    dispatchEvent(new HashChangeEvent("hashchange"));
    return new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)));
}"""
"""As a link does, which is much quicker than loading the page anew."""
_TEXTS = """() => [
    document.title,
    [...document.querySelectorAll("#app *")].flatMap(each => ["aria-label", "aria-valuetext",
        "title", "placeholder", "data-text"].map(name => each.getAttribute(name) ?? "")),
    (function text(node) {
        return node.data ?? [...node.childNodes].map(text).join(" ");
    })(document.getElementById("app")),
].flat()"""
_CUT_OFF = """() => [...document.querySelectorAll("#app *")].filter(each => {
    const own = [...each.childNodes].filter(node => /[⟦⟧]/.test(node.data ?? ""));
    if (!each.checkVisibility() || each.closest(".unseen, .news, select")) return false;
    if (each.dataset.text?.includes("⟦")) return each.scrollWidth > each.clientWidth + 1;
    return own.some(node => {
        const range = new Range();
        range.selectNode(node);
        const text = range.getBoundingClientRect();
        const isOneWord = /^⟦[\\p{L}]+⟧$/u.test(node.data);
        if (isOneWord && range.getClientRects().length > 1) return true;
        for (let box = each; box; box = box.parentElement) {
            const { overflowX } = getComputedStyle(box), edge = box.getBoundingClientRect();
            if (overflowX == "auto" && box.matches(".wide-table")) return false;
            const bounds = overflowX != "visible" || box.matches("button, .button, body");
            if (bounds && (text.left < edge.left - 1 || text.right > edge.right + 1)) return true;
            if (overflowX == "hidden" && box == each && text.bottom > edge.bottom + 2) return true;
        }
    });
}).map(each => each.dataset.text ?? each.textContent)"""
"""The line of news and a closed select show a beginning by design, and open to show the whole."""
_NOT_WORDING = re.compile(
    r"\b(Ana|Zoë|ana|ben|cam|Cup|Hello|Arboretum|English|"
    r"Čeština|Interlingua|easy-bot|\w+\d\d|[A-Z][1-8]|\w)\b"
    r"|\w+\s20\d\d"
)
"""Players' own text, names, cards, months, and the one letter that joins a list."""


@pytest.fixture
def marked_page(tmp_path, monkeypatch):
    """The page's Czech becomes marked and a fifth longer, and the server answers it in its own
    pseudo-language.
    """
    folder = shutil.copytree(page._FOLDER, tmp_path / "static")
    for file in folder.glob("chunk-cs-*.json"):
        messages = json.loads(file.read_text("utf-8"))
        file.write_text(json.dumps([["⟦", *parts, _padding(parts), "⟧"] for parts in messages]))
    monkeypatch.setattr(page, "_FOLDER", folder)
    with pseudo.offered() as language:
        languages.offered()["cs"] = language
        yield


def _padding(parts):
    return " ···" * (sum(len(part) for part in parts if isinstance(part, str)) // 20)


@pytest.fixture
def service(redis_url, mail, marked_page):
    port = free_port()
    web = WebSettings(port=port, url=f"http://127.0.0.1:{port}")
    with running_service(redis_url, web=web, mail=mail.settings, policy=Policy(quiet=0)) as running:
        yield running


class Walk:
    """Gathers the faults of all screens, so that one run tells them all."""

    def __init__(self, visitor):
        self.visitor, self.page, self.faults = visitor, visitor.page, {}

    def through(self, *paths, shows="h1"):
        for path in paths:
            if self.page.url.startswith("http"):
                self.page.evaluate(_GO, re.sub("^https?://[^/]+", "", path))
            else:
                self.visitor.open(path)
            self.look(shows)

    def press(self, selector, shows="h1"):
        self.visitor.press(self.page.locator(selector).first)
        self.look(shows)

    def look(self, shows):
        self.page.locator(shows).first.wait_for(state="attached")
        self.page.wait_for_function("() => !document.querySelector('.waiting')")
        self.page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        texts = self.page.evaluate(_TEXTS)
        assert "⟦" in texts[-1]
        for text in texts:
            for word in re.findall(r"[^\W\d_]+", _NOT_WORDING.sub("", pseudo.unmarked(text))):
                self.faults.setdefault(f"unmarked: {word}", self.page.url)
        for text in self.page.evaluate(_CUT_OFF):
            self.faults.setdefault(f"cut off: {text}", self.page.url)
        if self.page.evaluate("document.documentElement.scrollWidth") > 360:
            self.faults[f"too wide: {self.page.url}"] = ""


@pytest.fixture
def walk(visit):
    visitor = visit(locale="cs")
    # A suggested name then takes the middle words of its lists, which have no marks.
    visitor.page.add_init_script("Math.random = () => 0.4")
    return Walk(visitor)


def log_in(walk, client):
    walk.through(client.accounts.login_code().url, shows="form")
    walk.press("form .primary", shows="nav")


def test_the_walk_finds_unmarked_and_cut_off_text(walk):
    walk.through("/rules")
    walk.page.locator("h2").first.evaluate("h => { h.title = 'Plain'; h.append('x'.repeat(99)) }")
    walk.page.locator("h1").evaluate("h => h.style.cssText = 'width:9px;white-space:nowrap'")
    walk.page.locator("h1").evaluate("h => h.style.overflow = 'hidden'")
    walk.look("h1")
    assert {"unmarked: Plain", "cut off: ⟦Jak se hraje⟧"} <= walk.faults.keys()


def test_the_screens_of_a_visitor_and_of_an_account(walk, service, mail, ana, ben):
    walk.through("/", "/new", "/login", "/register", "/rules", "/no/such", "/unsubscribe/x")
    walk.through("/turn", "/leagues", "/replay", "/score", "/score/1")
    walk.press(".values button")
    walk.through("/score/result", shows=".unfinished")
    for shows in (".unfinished", ".score-table"):
        walk.visitor.pause()
        walk.press(".unfinished button", shows=shows)
    walk.through(ben.invitations.link(ben.create(players=2, link=True).id).url, shows="form")
    walk.press(".links button:last-child", shows="dialog")
    walk.through("/account/notices#code=1", shows=".copyable")
    walk.through("/lobby", shows="details")
    game_id = start_game(ben, ana, clock=timedelta(hours=2))
    play_on([ben, ana], game_id, 4)
    walk.through(mailed(mail, "ana", "/turn#"), shows=".prompt")
    log_in(walk, ana)
    ana.accounts.vacation(3)
    parts = ("name", "devices", "notices", "privacy", "profile", "vacation", "logout", "delete")
    walk.through("/account", *(f"/account/{part}" for part in parts))
    walk.through("/account/devices", shows=".logins")
    walk.press(".logins .button", shows="dialog input")
    walk.through("/account/notices", shows=".panel form")
    walk.press("form + .button", shows="dialog .danger")
    walk.through("/", "/lobby", "/history", "/insights", "/players", "/leagues/new", "/new")
    offline_bot(service, "Zoë")
    walk.through("/player/Zoë", "/new")
    walk.page.locator("form select").nth(1).select_option("program")
    walk.press(".bots input", shows=".warning")
    walk.page.locator("form select").nth(1).select_option("mail")
    walk.page.locator("form select").nth(3).select_option("-1")
    walk.look(".pair")
    assert walk.faults == {}


def test_the_screens_of_a_game(walk, ana, ben, cam, redis):
    ended, running = start_game(ana, ben, rated=True), start_game(ana, ben, cam, clock=timedelta(1))
    play_on([ana, ben], ended)
    play_on([ana, ben, cam], running, 4 * 7)
    ben.chat.send(running, "Hello")
    waiting = ana.join(ana.create(players=3, link=True).id).id
    log_in(walk, ana)
    walk.through(f"/game/{waiting}", shows=".qr-code")
    walk.through(f"/game/{ended}", shows=".rating-changes")
    insights.review(redis, ana, ended, draw=0.2)
    walk.through("/insights", "/insights/draws", "/insights/unscored", "/mistakes", shows=".rows")
    walk.through(f"/game/{waiting}/decline", shows="dialog")
    walk.through("/", "/history", shows=".small-board")
    walk.through("/new?invite=b", shows=".suggestions")
    walk.through("/game/000000000000", "/player/ana", "/player/ben")
    walk.press(".player-actions > :last-child", shows="dialog")
    sheets = ("calloff", "cards", "chat", "decline", "hint", "menu", "notes", "people", "report")
    for sheet in (*sheets, "resign", "rules", "story", "takeback", "time"):
        walk.through(f"/game/{running}/{sheet}", shows="dialog")
    play_on([ana, ben, cam], running, 4 * 2)
    walk.through(f"/game/{running}", shows=".pile:enabled")
    ana.submit(ana.get(running), DRAWS)
    walk.look("[data-phase=pick]")
    walk.press(".held", shows=".free.best")
    walk.press(".free.best", shows="[data-phase=discard]")
    walk.press(".held", shows=".confirm")
    ben.call_off(running)
    walk.look(".offer")
    assert walk.faults == {}


def test_the_screens_of_a_replay_and_of_the_coach(walk, ana):
    game_id = thrown_away(ana)
    *_, review = ana.reviews.follow(game_id, SEAT)
    seats = [ForkGameRequest.Seat(), ForkGameRequest.Seat(bot=BOT_LEVEL_EASY)]
    fork = ana.replays.fork(ana.replays.import_game(well_played(7, 2)).id, 16, seats)
    ana.submit(ana.get(fork.id), DRAWS)
    log_in(walk, ana)
    replay, decision = f"/game/{game_id}/replay", review.mistakes[0].revision
    walk.through(replay, shows=".replay")
    for tab in range(2, 7):
        walk.press(f".replay-panel .seat-tabs button:nth-child({tab})")
    walk.through(f"{replay}#decision={decision}", shows=".reasons")
    walk.through(
        f"{replay}/fork",
        f"{replay}/share",
        f"{replay}/comment",
        f"{replay}/try{decision}",
        shows="dialog",
    )
    walk.through(f"/game/{fork.setup.parent_game_id}/replay/delete", shows="dialog")
    walk.through(f"/game/{fork.id}/hint", shows="dialog")
    walk.press("dialog .primary", shows=".candidates")
    assert walk.faults == {}


def test_the_screens_of_a_league(walk, ana, ben, cam):
    league_id = ana.leagues.create("Cup", LeagueSettings(format=LEAGUE_FORMAT_SWISS)).id
    for player in (ana, ben, cam):
        player.leagues.join(league_id)
    log_in(walk, ana)
    path = f"/league/{league_id}"
    walk.through(
        *(f"{path}/{part}" for part in ("share", "invite", "start", "leave", "edit")),
        shows="dialog",
    )
    ana.leagues.start(league_id)
    (pairing,) = offered(ana, league_id, 1)
    walk.through("/leagues", path, *(f"{path}/{tab}" for tab in ("table", "games", "record")))
    parts = ("extend", "remove", "cancel", f"games/1-{pairing.number}")
    walk.through(*(f"{path}/{part}" for part in parts), shows="dialog")
    walk.through(f"/game/{pairing.game_id}")
    ana.leagues.correct(league_id, pairing.number, [1, 2])
    walk.through("/leagues")
    walk.through(f"{path}/games/1-{pairing.number}", shows="dialog details + details")
    ana.leagues.cancel(league_id)
    walk.through("/leagues")
    walk.through(f"{path}/next", shows="dialog")
    walk.through(f"/league/{ben.leagues.create('Cup').id}/report", shows="dialog")
    assert walk.faults == {}


def test_the_screens_of_puzzles(walk, ana):
    walk.through("/puzzles", shows=".arboretum")
    log_in(walk, ana)
    walk.through("/puzzles", shows=".arboretum")
    walk.through(f"/puzzle/{WITH_DRAW}", shows=".pile:enabled")
    walk.press(".pile:enabled", shows="[data-phase=pick]")
    walk.press(".held", shows=".free.best")
    walk.press(".free.best", shows="[data-phase=discard]")
    walk.press(".held", shows=".confirm")
    walk.press(".confirm", shows=".ranking")
    walk.through("/puzzle/1/cards", "/puzzle/1/help", shows="dialog")
    walk.press("dialog .buttons button", shows=".note")
    walk.press("dialog .buttons button + button", shows=".ranking")
    assert walk.faults == {}
