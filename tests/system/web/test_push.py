"""The home screen, and a notice's way from the server to a notification."""

import json

from arboretum_server.api.http.settings import WebSettings
from arboretum_server.policy import Policy
from tests.support.hooks import hook_server
from tests.support.processes import eventually
from tests.support.push import Subscription
from tests.support.service import running_service, start_game

# A browser's own push service is its maker's, so this one on loopback stands in for it.
SUBSCRIBE_HERE = """PushManager.prototype.subscribe = async options => {
    window.serverKey = [...options.applicationServerKey];
    const [endpoint, keys] = %s;
    return {endpoint, getKey: name => new Uint8Array(keys[name]).buffer};
}"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
    .map(each => [each.title, each.body, each.tag, each.data])"""


def test_a_turn_is_pushed_decrypted_and_shown(visit, redis_url):
    settings = {"web": WebSettings(port=0), "private_webhooks": True, "policy": Policy(quiet=0)}
    with hook_server() as push_service, running_service(redis_url, **settings) as service:
        ana, ben = service.player("ana"), service.player("ben")
        device = Subscription(push_service.url)
        keys = {"p256dh": list(device.p256dh), "auth": list(device.auth)}
        player = visit(url=service.url, permissions=["notifications"])
        page = player.page
        page.add_init_script(SUBSCRIBE_HERE % json.dumps([device.endpoint, keys]))
        player.log_in(ana, "/account/notices").press("Turn notifications on")
        player.sees("Notifications are on.")
        assert bytes(page.evaluate("serverKey")) == ana.server().push_key

        game_id = start_game(ana, ben)
        message = device.decrypt(eventually(lambda: push_service.received)[0].body)
        tools, registrations = page.context.new_cdp_session(page), []
        tools.on(
            "ServiceWorker.workerRegistrationUpdated",
            lambda e: registrations.extend(e["registrations"]),
        )
        tools.send("ServiceWorker.enable")
        eventually(lambda: page.evaluate("true") and registrations)
        delivery = {"origin": service.url, "registrationId": registrations[0]["registrationId"]}
        tools.send("ServiceWorker.deliverPushMessage", delivery | {"data": json.dumps(message)})
        shown = eventually(lambda: page.evaluate(SHOWN), every=0.5)
        assert shown == [["Arboretum", "It is your turn against ben.", game_id, f"/game/{game_id}"]]

        league_id = ben.leagues.invite(ben.leagues.create("Winter").id, ["ana"]).id
        pushed = eventually(
            lambda: [
                message
                for message in (device.decrypt(each.body) for each in push_service.received)
                if "leagueId" in message
            ]
        )
        tools.send("ServiceWorker.deliverPushMessage", delivery | {"data": json.dumps(pushed[0])})
        eventually(
            lambda: f"/league/{league_id}" in [n[3] for n in page.evaluate(SHOWN)], every=0.5
        )

        player.pause()
        player.press("Turn notifications off")
        player.sees("Get a notification when it is your turn")
        assert not ana.notices.get().push_devices


def test_the_page_can_be_put_on_the_home_screen(visit):
    visitor = visit().open()
    visitor.sees("Grow the finest")
    tools = visitor.page.context.new_cdp_session(visitor.page)
    errors = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    manifest = tools.send("Page.getAppManifest")
    assert (manifest["errors"], json.loads(manifest["data"])["display"]) == ([], "standalone")
