"""Games and leagues to try calls on, and everybody who might try."""

import asyncio
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial

from arboretum.v1.account_service_pb2 import PERMISSION_PLAY, PERMISSION_READ
from arboretum.v1.leagues_pb2 import LeagueSettings
from arboretum_client import sdk
from arboretum_server.notifications.mail.tokens import MailTokens, Ticket
from arboretum_server.notifications.mail.turn_links import turn_token
from arboretum_server.rules.setup import Person
from arboretum_server.store import keys
from arboretum_server.store.entries import StreamPosition
from arboretum_server.store.store import Store
from tests.server.maintenance.stock import give_address
from tests.support.processes import eventually
from tests.support.service import play_on, start_game
from tests.support.stores import open_features

ACCOUNTS = {
    "player": "Anabel",
    "rival": "Benedikt",
    "stranger": "Stan",
    "blocked": "Blanka",
    "invited": "Ines",
    "left": "Leo",
    "organiser": "Olga",
}
"""By role. In a league, the one who left was removed."""
LIMITED = {
    "read token": ("player", PERMISSION_READ, None),
    "play token": ("player", PERMISSION_PLAY, None),
    "read token, this game": ("player", PERMISSION_READ, "this"),
    "play token, this game": ("player", PERMISSION_PLAY, "this"),
    "read token, another game": ("player", PERMISSION_READ, "another"),
    "play token, another game": ("player", PERMISSION_PLAY, "another"),
    "organiser's play token": ("organiser", PERMISSION_PLAY, None),
}
LINKS = ("invitation", "replay link", "withdrawn link", "league link", "replaced link")
LINKS += ("comments link", "withdrawn comments link")
"""Each is brought with no token, as the request's secret."""
CALLERS = ("no login", "revoked", "turn link", *LINKS, *LIMITED, *sorted({*ACCOUNTS} - {"rival"}))
CHAT, NOTES, REASON = "Psst, the oaks", "Her plan", "Both were cheating"
COMMENT = "Her hindsight"
ADDRESS = "anabel@players.test"


@dataclass
class Scene:
    game_id: str = ""
    league_id: str = ""
    private: bool = True
    """Of the game, and of its league."""
    ended: bool = False
    seated: tuple = ("player",)
    invited: tuple = ()
    owners: tuple = ()
    """Of an import."""
    were_there: tuple = ()
    members: tuple = ()
    """Of the league."""
    secrets: dict = field(default_factory=dict)
    """By link. Those that work."""
    dead: dict = field(default_factory=dict)
    tokens: dict = field(default_factory=dict)
    has_reason: bool = False
    view: object = None


def annul(redis_url, game_id, reason):
    async def as_operator():
        async with open_features(redis_url) as features:
            await features.games.endings.annul(game_id, reason)

    asyncio.run(as_operator())


class Club:
    """The accounts. Each method makes a scene anew."""

    def __init__(self, service, mail, redis, redis_url):
        self.redis, self.redis_url = redis, redis_url
        for name in ACCOUNTS.values():
            service.player(name)
        self.tokens = {role: service.tokens[name] for role, name in ACCOUNTS.items()}
        self.move_to(service)
        give_address(self.ana, mail, ADDRESS)
        self.ana.privacy.block(ACCOUNTS["blocked"])
        with sdk.Client(service.address) as lost:
            code, self.tokens["revoked"] = self.ana.accounts.login_code().code, sdk.new_token()
            lost.log_in(ACCOUNTS["player"], code, self.tokens["revoked"])
            lost.accounts.revoke(next(each.id for each in lost.accounts.tokens() if each.current))
        self.another = self.ana.create().id

    def move_to(self, service):
        self.clients = {role: sdk.Client(service.address, self.tokens[role]) for role in ACCOUNTS}
        self.ana, self.ben = self.clients["player"], self.clients["rival"]

    def set(self, name, private):
        for token in self.ana.accounts.tokens():
            if token.HasField("scope"):
                self.ana.accounts.revoke(token.id)
        scene = getattr(self, name)(private)
        scene.private, scene.tokens = private or bool(scene.owners), self.tokens | scene.tokens
        games = {None: "", "this": scene.game_id, "another": self.another}
        for caller, (role, permission, game) in LIMITED.items():
            token = scene.tokens[caller] = sdk.new_token()
            self.clients[role].accounts.create_token(token, permission, game_id=games[game])
        self.ben.accounts.vacation(2)
        scene.view = self.ana.get(scene.game_id)
        return scene

    def waiting(self, private):
        invite = [ACCOUNTS["invited"]]
        game_id = self.ana.create(players=4, invite=invite, link=True, private=private).id
        self.ana.join(game_id)
        invitation = self.ana.invitations.link(game_id).invitation
        for client in (self.ben, self.clients["left"]):
            client.join(game_id, invitation=invitation)
        self.clients["left"].resign(game_id)
        self._talk(game_id)
        return Scene(
            game_id, invited=("invited",), were_there=("left",), secrets={"invitation": invitation}
        )

    def running(self, private):
        invite, clock = [ACCOUNTS["rival"]], timedelta(2)
        game_id = start_game(self.ana, self.ben, invite=invite, private=private, clock=clock)
        self._talk(game_id)
        return Scene(game_id, tokens={"turn link": self._turn_link(game_id)})

    def annulled(self, private):
        scene = self.running(private)
        play_on([self.ana, self.ben], scene.game_id, actions=8)
        self.ben.resign(scene.game_id)
        annul(self.redis_url, scene.game_id, REASON)
        return self._shared(Scene(scene.game_id, tokens=scene.tokens, has_reason=True), self.ben)

    def imported(self, private):
        """Of a game that was private, or public. The import is private either way."""
        game_id = self.running(private).game_id
        self.ben.resign(game_id)
        game_id = self.ana.replays.import_game(self.ana.replays.export(game_id).text).id
        return self._shared(Scene(game_id, seated=(), owners=("player",)), None)

    def league(self, private):
        """Its one game is running."""
        olga = self.clients["organiser"]
        league = olga.leagues.create("Cup", LeagueSettings(private=private))
        for role in ("player", "rival", "left"):
            self.clients[role].leagues.join(league.id, secret=league.secret)
        renewed = olga.leagues.remove(league.id, ACCOUNTS["left"])
        olga.leagues.start(league.id)
        [pairing] = eventually(lambda: self.ana.leagues.get(league.id).own_pairings)
        for client in (self.ana, self.ben):
            client.join(pairing.game_id)
        self._talk(pairing.game_id)
        scene = Scene(pairing.game_id, league.id, members=("organiser", "player"))
        if private:
            scene.secrets["league link"] = renewed.secret
            scene.dead["replaced link"] = league.secret
        return scene

    def _talk(self, game_id):
        self.ben.chat.send(game_id, CHAT)
        self.ana.chat.set_notes(game_id, NOTES)

    def _shared(self, scene, withdrawer):
        scene.ended = True
        self.ana.comments.set(scene.game_id, 0, COMMENT)
        link = partial(self.ana.replays.create_link, scene.game_id, with_comments=True)
        scene.dead["withdrawn comments link"] = link().secret
        self.ana.replays.withdraw_link(scene.game_id, with_comments=True)
        scene.secrets["comments link"] = link().secret
        if secret := self.ana.replays.create_link(scene.game_id).secret:
            scene.secrets["replay link"] = secret
            if withdrawer:
                scene.dead["withdrawn link"] = withdrawer.replays.create_link(scene.game_id).secret
                withdrawer.replays.withdraw_link(scene.game_id)
        return scene

    def _turn_link(self, game_id):
        view, store = self.ana.get(game_id), Store(None, self.redis.get(keys.secret()), None)
        ticket = Ticket(
            game_id,
            1,
            StreamPosition(view.revision, view.tag),
            Person(view.seats[0].player.account_id),
        )
        return turn_token(MailTokens(store, None, None), ticket, ADDRESS)
