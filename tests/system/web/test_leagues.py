"""A league in the page, from its creation to the next season."""

import csv
import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from arboretum.v1.leagues_pb2 import (
    LEAGUE_FORMAT_SWISS,
    LEAGUE_PAIRING_STATE_INVITED,
    LEAGUE_STATUS_CANCELLED,
    LeagueSettings,
)
from tests.support.processes import eventually
from tests.support.service import play_on
from tests.system.web.visitors import DESKTOP

NAME = "<i>Winter</i> league"


def started(organiser, players, **settings):
    league_id = organiser.leagues.create(NAME, LeagueSettings(**settings)).id
    secret = organiser.leagues.get(league_id).league.secret
    for player in players:
        player.leagues.join(league_id, secret=secret)
    organiser.leagues.start(league_id)
    return league_id


def offered(client, league_id, count):
    """Waits until the league has offered that many games, and gives their pairings."""

    def found():
        pairings = client.leagues.pairings(league_id, only_open=True)
        invited = [p for p in pairings if p.state == LEAGUE_PAIRING_STATE_INVITED and p.game_id]
        return len(invited) >= count and invited

    return eventually(found)


def game_between(pairings, *names):
    return next(p.game_id for p in pairings if {s.player.name for s in p.seats} == set(names))


def test_a_league_by_invitation_is_made_joined_played_and_renewed(visit, ana, ben):
    organiser = visit().log_in(ana, "/leagues")
    organiser.sees("There is no league here yet.")
    organiser.press("New league")
    organiser.fill("Name of the league", NAME)
    organiser.flip("By invitation")
    organiser.flip("Rated")
    organiser.page.get_by_text("More options").click()
    organiser.check_access()
    organiser.press("Create the league")
    organiser.sees_heading(NAME)
    organiser.press("Invite players by name")
    organiser.fill("Names", "ben")
    organiser.press("Send the invitations")
    organiser.sees("You have invited ben.")
    organiser.press("Share the link")
    link = organiser.value("Link to the league")
    league_id = re.search(r"/league/(\w+)#key=.", link)[1]
    organiser.press("Close")

    dee = visit().open(f"/league/{league_id}")
    expect(dee.page.get_by_role("alert")).to_contain_text("league")
    dee.open(link).sees("ana is looking for players.")
    dee.check_access()
    assert ana.leagues.get(league_id).league.players == 1
    dee.is_new_here()
    dee.fill("Your name", "dee")
    dee.press("Join the league")
    dee.sees("You are in.")

    organiser.page.reload()
    organiser.sees("2 players so far")
    organiser.check_access()
    organiser.press("Start the league")
    organiser.sees("leaves out 1 invited player")
    organiser.press("Start with 2 players")
    organiser.press("Accept the game against dee")
    organiser.sees_heading("Waiting for players")

    dee.open().press(re.compile("You are invited · 2d 23h left.*Winter.*Rated"))
    dee.sees_heading("A league game")
    dee.sees("Time to accept: 2d 23h left")
    dee.check_access()
    dee.press("Take my seat")
    dee.sees("league · rated")
    ana.resign(dee.game_id)
    dee.sees_heading("You win!")
    dee.sees("Ratings")
    dee.check_access()
    eventually(lambda: ana.leagues.get(league_id).league.winners)
    dee.press(dee.page.locator(".tags a"))
    dee.sees("Won by dee")

    stranger = visit().open(link)
    for control in ("Cross table", "Replay: dee against ana: 1 point"):
        stranger.press(control)
    stranger.sees("dee wins.")

    organiser.open(f"/league/{league_id}").sees("dee wins the league!")
    organiser.press("Set up the next season")
    organiser.sees("only those who join are paired")
    organiser.choose("The league starts", "Once all have answered")
    organiser.check_access()
    organiser.press("Create it and invite the players")
    organiser.sees_heading(re.compile("season 2", re.IGNORECASE))
    organiser.sees("as soon as every invitation has been answered")
    organiser.press("Leagues")
    expect(organiser.page.locator(".game-row")).to_have_count(2)
    organiser.check_access()


def test_a_public_leagues_tables_open_with_no_login(visit, service, ana, ben, cam):
    others = [service.player(name) for name in ("dee", "Wilhelmina-Wetherby", "fay", "gus")]
    league_id = started(ana, [ana, ben, cam, *others])
    pairings = offered(ana, league_id, 8)
    clients = {client.account().name: client for client in (ana, ben, cam, *others)}
    first, second = ([clients[seat.player.name] for seat in p.seats] for p in pairings[:2])
    for client in first:
        client.join(pairings[0].game_id)
    play_on(first, pairings[0].game_id)
    second[0].resign(pairings[1].game_id)
    eventually(lambda: ana.leagues.get(league_id).league.settled_pairings >= 2)
    order = [line.player.name for line in ana.leagues.get(league_id).standings]

    guest = visit().open("/leagues")
    guest.press(guest.page.locator(".game-row"))
    expect(guest.page.locator("tbody th bdi")).to_have_text(order)
    guest.sees("Players with the same points are ordered by:")
    guest.sees("ranks last: never came")
    assert guest.page.locator(".wide-table").evaluate("box => box.scrollWidth == box.clientWidth")
    guest.check_access()
    rows = list(csv.reader(guest.download("Download as CSV").splitlines()))
    assert all(name in row for name, row in zip(order, rows[1:], strict=True))

    guest.press("Cross table")
    expect(guest.page.get_by_role("link", name="Replay:")).to_have_count(2)
    expect(guest.page.get_by_role("img", name="by walkover")).to_have_count(2)
    guest.check_access()
    guest.press("Games")
    guest.choose("Show", "Round 1")
    guest.sees("walkover")
    guest.check_access()
    guest.press(re.compile("Round 1 · played"))
    guest.page.reload()
    guest.sees("scored")
    guest.press("Replay")
    guest.sees("Seen as")
    assert guest.page.context.cookies() == []


def test_the_organisers_acts_go_on_the_record(visit, service, ana, ben, cam):
    players = [ben, cam, service.player("dee"), service.player("eve"), service.player("fay")]
    league_id = started(ana, players, format=LEAGUE_FORMAT_SWISS)
    pairing, other = offered(ana, league_id, 2)
    winner, removed = pairing.seats[1].player.name, other.seats[0].player.name
    organiser = visit(DESKTOP).log_in(ana, f"/league/{league_id}")

    organiser.press("Extend all deadlines")
    organiser.fill("Reason", "Holidays")
    organiser.press("Add the time")
    organiser.sees("The time has been added, as far as the limit on extra time allows.")

    organiser.press("Correct or extend one game")
    organiser.press(re.compile(f"– {winner}"))  # noqa: RUF001
    organiser.page.get_by_text("Correct the result").click()
    organiser.choose(f"Place of {pairing.seats[0].player.name}", "2nd")
    organiser.choose(f"Place of {winner}", "1st")
    organiser.page.get_by_label("Reason").last.fill("<b>Played</b> with real cards")
    organiser.check_access()
    organiser.press("Set the result")
    organiser.sees("corrected by the organiser")

    organiser.press("Remove a player")
    organiser.choose("Player", removed)
    organiser.press(re.compile("^Remove$"))
    organiser.sees(f"{removed} has been removed.")
    organiser.press("Cross table")
    organiser.sees("bye")
    organiser.check_access()

    organiser.press("Cancel the league")
    organiser.press("Cancel it for good")
    organiser.sees("Cancelled, with no winner")
    organiser.press(organiser.page.locator(".tabs").get_by_text("History"))
    for text in ("Holidays", "<b>Played</b> with real cards", f"removed {removed}"):
        organiser.sees(text)
    organiser.check_access()
    assert ana.leagues.get(league_id).league.status == LEAGUE_STATUS_CANCELLED


def test_declining_a_pairing_and_leaving_each_say_their_price_first(visit, ana, ben, cam):
    league_id = started(ana, [ana, ben, cam])
    game_id = game_between(offered(ana, league_id, 3), "ana", "ben")
    player = visit().log_in(ben, f"/league/{league_id}")
    player.sees("Your games")
    player.check_access()
    # The terms come late, and move the buttons down from under a tap.
    player.open(f"/game/{game_id}").sees(ben.describe(ben.get(game_id)).terms[0])
    player.sees("Time to accept:")
    player.press("Decline")
    player.press("Lose by walkover")
    player.sees_heading("My games")
    player.open(f"/game/{game_id}").sees("The league counts that as a walkover.")
    player.open(f"/league/{league_id}").press("Leave the league")
    player.sees("You can't come back.")
    player.press(re.compile("^Leave$"))
    player.sees("You have left this league.")
    eventually(lambda: ben.leagues.get(league_id).own_standing.walkovers == 2)


def test_the_form_changes_only_what_was_touched_and_the_start_counts_again(visit, ana, ben, cam):
    odd = LeagueSettings(
        clock={"per_turn": timedelta(hours=36)},
        time_to_accept=timedelta(hours=5),
        vacation_limit=timedelta(0),
    )
    before = ana.leagues.create("Cup", odd, start_time=datetime.now(UTC) + timedelta(days=9))
    for player in (ana, ben):
        player.leagues.join(before.id)
    organiser = visit(timezone_id="Asia/Tokyo").log_in(ana, f"/league/{before.id}/edit")
    organiser.fill("Description (optional)", "<b>Tea</b> at six")
    organiser.check_access()
    organiser.press("Save the changes")
    organiser.sees("The changes have been saved.")
    expect(organiser.page.locator(".league-about")).to_have_text("<b>Tea</b> at six")
    after = ana.leagues.get(before.id).league
    assert (after.settings, after.start_time) == (before.settings, before.start_time)

    date = (datetime.now(UTC) + timedelta(days=30)).replace(
        hour=9, minute=0, second=0, microsecond=0
    )
    organiser.press("Change the settings")
    organiser.fill("Date and time", f"{date:%Y-%m-%d}T18:00")
    organiser.page.get_by_text("More options").click()
    organiser.choose("Extra time for a game", "No time at all")
    organiser.press("Save the changes")
    organiser.sees("A game can't be given extra time.")
    assert ana.leagues.get(before.id).league.start_time.ToDatetime(UTC) == date

    organiser.press("Start the league")
    organiser.sees("Start with 2 players")
    cam.leagues.join(before.id)
    organiser.press("Start with 3 players")
    organiser.press("Accept all (2)")
    organiser.sees("You have accepted 2 games.")
    own = ana.leagues.get(before.id).own_pairings
    assert [seat.awaited for each in own for seat in each.seats if seat.mine] == [False, False]


def test_a_running_game_is_corrected_with_a_warning_and_that_is_undone(visit, operator, ana, ben):
    league_id = started(ana, [ana, ben], rated=True)
    [pairing] = offered(ana, league_id, 1)
    for player in (ana, ben):
        player.join(pairing.game_id)
    organiser = visit().log_in(ana, f"/league/{league_id}/games/1-1")
    organiser.page.get_by_text("Correct the result").click()
    organiser.sees("This game is still being played.")
    organiser.flip("Nobody scores")
    organiser.press("Set the result")
    organiser.sees("Ended with no winner")
    organiser.press(re.compile("no result, by the organiser"))
    organiser.page.get_by_text("Undo the correction").click()
    organiser.sees("The league goes on")
    organiser.check_access()
    organiser.press("Undo it")
    organiser.sees("0 of 1 pairing settled")

    player = visit().log_in(ben, f"/league/{league_id}")
    player.press("Report this league")
    player.fill("What is wrong (optional)", "A rude name")
    player.check_access()
    player.press("Send the report")
    player.sees("Your report has been sent.")
    assert league_id in operator("reports", "--json")


def test_a_ladder_for_bots_is_made_joined_late_and_followed(visit, ana, ben, cam):
    organiser = visit().log_in(ana, "/leagues/new")
    organiser.fill("Name of the league", "Ladder")
    organiser.choose("Time between the starts of seasons", "1 day")
    organiser.flip("For bots only")
    organiser.flip("An easy bot")
    organiser.check_access()
    organiser.press("Create the league")
    organiser.sees("This league is for bots.")
    organiser.sees("easy-bot")
    organiser.fits_the_screen(".league-command")
    [league] = ana.leagues.list()
    assert (league.settings.clock.per_turn.seconds, league.players) == (60, 1)
    for client in (ben, cam):
        client.accounts.update(is_bot=True)
    ben.leagues.join(league.id)
    ana.leagues.start(league.id)
    [pairing] = offered(ben, league.id, 1)

    late = visit().log_in(cam, f"/league/{league.id}")
    late.press("Join the league")
    late.sees("You are entered for the next season.")
    organiser.open(f"/league/{league.id}/edit")
    organiser.choose("Time between the starts of seasons", "6 hours")
    organiser.press("Save the changes")
    organiser.sees("with at least 6 hours between their starts")
    ben.resign(ben.join(pairing.game_id).id)
    eventually(lambda: ana.leagues.get(league.id).league.next_league_id)
    late.open(f"/league/{league.id}").sees_heading("Ladder, season 1")
    late.press("Go to the current season")
    late.sees_heading("Ladder, season 2")
    late.sees("Won by easy-bot")
    late.check_access()
    late.press("Season 1")
    late.sees("easy-bot wins this season!")
