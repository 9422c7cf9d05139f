"""The screens that end somebody's access, and what a spectator is shown."""

from urllib.parse import quote

from arboretum.v1.account_service_pb2 import PERMISSION_PLAY
from arboretum.v1.leagues_pb2 import LeagueSettings
from arboretum_client import sdk
from arboretum_server.api.http.settings import WebSettings
from arboretum_server.policy import Policy, RegistrationMode
from tests.support.service import refused, running_service, start_game


def test_a_device_says_what_ends_with_it(visit, service, ana):
    laptop = sdk.Client(service.address)
    laptop.log_in("ana", ana.accounts.login_code().code, sdk.new_token(), label="Laptop")
    laptop.accounts.create_token(secret := sdk.new_token(), PERMISSION_PLAY, label="Night bot")
    visitor = visit()
    visitor.log_in(ana, "/account/devices")
    visitor.press("Log out Laptop")
    visitor.sees("Logging it out also ends “Night bot”, which it made.")
    visitor.press(visitor.page.locator("dialog .danger"))
    visitor.sees("That also ended “Night bot”.")
    with refused("NOT_LOGGED_IN"):
        sdk.Client(service.address, secret).account()


def test_an_organiser_replaces_the_link(visit, ana, ben):
    old, visitor = ana.leagues.create("Cup", LeagueSettings(private=True)), visit()
    visitor.log_in(ana, f"/league/{old.id}/share")
    visitor.sees("The old link stops working")
    visitor.press("Replace the link")
    visitor.sees("The league has a new link.")
    with refused("NO_SUCH_LEAGUE"):
        ben.leagues.join(old.id, secret=old.secret)
    new = ana.leagues.get(old.id).league
    visitor.page.wait_for_function(
        "url => [...document.querySelectorAll('input')].some(each => each.value === url)",
        arg=new.url,
    )


def test_a_spectator_has_no_chat(visit, ana, ben, cam):
    game_id, visitor = start_game(ana, ben), visit()
    ben.chat.send(game_id, "Between us")
    visitor.log_in(cam, f"/game/{game_id}/chat")
    visitor.sees("Only this game's players can read its chat.")
    visitor.misses("Between us")


def test_a_closed_server_asks_a_visitor_to_log_in(visit, service, redis_url, ana, ben):
    game_id = ben.resign(start_game(ana, ben)).id
    settings = {"policy": Policy(registration=RegistrationMode.INVITE), "web": WebSettings(port=0)}
    with running_service(redis_url, **settings) as closed:
        visitor = visit(url=closed.url)
        for path in ("/replay", "/leagues", f"/game/{game_id}/replay"):
            visitor.open(path)
            login = visitor.page.get_by_role("link", name="log in")
            assert quote(path, safe="") in login.get_attribute("href")
        secret = (
            sdk.Client(closed.address, service.tokens["ana"]).replays.create_link(game_id).secret
        )
        visitor.open(f"/game/{game_id}/replay#key={secret}").sees("ben resigned")
