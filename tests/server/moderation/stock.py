"""Fills a store with every kind of key that moderation has."""

from arboretum_client import sdk
from arboretum_server.moderation import keys
from tests.support.service import start_game


def use(service, redis):
    ana, cam = (sdk.Client(service.address, service.tokens[name]) for name in ("ana", "cam"))
    game_id = start_game(cam, ana)
    cam.chat.send(game_id, "You play like a shrub")
    ana.reports.send(game_id, "Rude.", about="cam")
    entry = {"nonce": "0", "time": 1, "act": "annul", "account": "", "subject": "", "detail": ""}
    redis.xadd(keys.audit(), entry, "1-0")
