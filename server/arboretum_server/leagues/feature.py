"""Declares leagues as a feature, and wires them."""

from collections.abc import Awaitable, Callable

from arboretum_server.access.calls import Access
from arboretum_server.api.table import Row
from arboretum_server.core.parts import Part
from arboretum_server.core.wiring import Core, Feature
from arboretum_server.leagues import jobs
from arboretum_server.leagues.acceptance import Acceptance
from arboretum_server.leagues.api.handlers import LeagueHandlers
from arboretum_server.leagues.api.queries import LeagueQueries
from arboretum_server.leagues.api.showing import LeagueViews
from arboretum_server.leagues.checks import check
from arboretum_server.leagues.entries import Entries
from arboretum_server.leagues.jobs import SUBSCRIPTIONS
from arboretum_server.leagues.keys import KINDS
from arboretum_server.leagues.ladders import Ladders
from arboretum_server.leagues.lists import Lists
from arboretum_server.leagues.notices.announcing import Notices
from arboretum_server.leagues.notices.delivery import Delivery
from arboretum_server.leagues.notices.messages import Messages
from arboretum_server.leagues.notices.replies import Replies
from arboretum_server.leagues.organising import OrganiserCommands
from arboretum_server.leagues.profiles import LeagueProfiles
from arboretum_server.leagues.referee import Referee
from arboretum_server.leagues.repository import Leagues
from arboretum_server.leagues.rounds import Rounds
from arboretum_server.maintenance.schema import StoredData
from arboretum_server.notifications import HOOK, MAIL, PUSH
from arboretum_server.refusals import NoSuchLeague
from arboretum_server.store.jobs import Done, Job
from arboretum_server.store.worker import Lane


def wire(core: Core) -> Part:
    store, events, accounts, rates = core.store, core.events, core.accounts, core.rates
    policy, timeouts = core.settings.policy, core.games.timeouts
    profiles = LeagueProfiles(accounts, store.clock)
    leagues = Leagues(store)
    lists = Lists(store.redis, leagues)
    entries = Entries(store, leagues, lists, accounts, core.deletions, rates)
    ladders = Ladders(leagues, lists, entries, accounts, store.clock)
    organising = OrganiserCommands(
        store, leagues, lists, entries, accounts, core.games.consent, rates, events, ladders
    )
    acceptance = Acceptance(
        leagues,
        accounts,
        core.games.pauses,
        core.outages,
        store.clock,
        timeouts.takes_replies,
        timeouts.read_mailbox,
    )
    showing = LeagueViews(
        store, leagues, events, profiles, acceptance, core.links, core.others.ratings
    )
    notices = Notices(store, leagues, accounts, core.jobs, policy)
    letters = core.notices.game_letters
    messages = Messages(
        store,
        events,
        acceptance,
        profiles,
        letters,
        core.notices.webhooks,
        core.notices.push,
        core.links.for_mail,
    )
    delivery = Delivery(store, leagues, messages, accounts, core.notices.senders)
    referee = Referee(
        leagues=leagues,
        entries=entries,
        acceptance=acceptance,
        notices=notices,
        events=events,
        games=core.games,
        accounts=accounts,
        jobs=core.jobs,
        policy=policy,
    )
    replies = Replies(store, entries, ladders, profiles, core.notices.mail_tokens)

    rounds = Rounds(store, leagues, lists, events, core.games.pairings, accounts, ladders)
    lanes = {
        jobs.ADVANCE: _lane(rounds.advance, 4),
        jobs.START: _lane(rounds.start, 2),
        jobs.PAIRING: _lane(referee.follow_pairing, 4),
        jobs.GAME: _lane(referee.follow_game, 4),
        jobs.ANNOUNCE: _lane(notices.announce, 2),
        jobs.notice_job(MAIL).kind: _lane(*core.notices.dispatcher.lane(delivery.find, 2)),
        jobs.notice_job(HOOK).kind: _lane(*core.notices.dispatcher.lane(delivery.find, 32)),
        jobs.notice_job(PUSH).kind: _lane(*core.notices.dispatcher.lane(delivery.find, 8)),
    }
    handlers = LeagueHandlers(entries, organising, ladders, showing)
    queries = LeagueQueries(entries, lists, showing, profiles, rates, policy)
    return Part(
        _rows(handlers, queries),
        lanes,
        entries,
        opens_replay=entries.opens_replay,
        read_token=replies.read_token,
        accept_by=acceptance.deadline_of,
        blocked=entries.blocked,
        reported_league=entries.reported,
        league_invitations=lists.invitations_of,
    )


def _lane(handler: Callable[[Job], Awaitable[Done]], width: int) -> Lane:
    async def unless_gone(job: Job) -> Done:
        try:
            return await handler(job)
        except NoSuchLeague:  # A failover can lose a league that had only just been created.
            return Done()

    return Lane(unless_gone, width)


def _rows(handlers: LeagueHandlers, queries: LeagueQueries) -> list[Row]:
    return [
        Row("LeagueService.CreateLeague", handlers.create, Access.OWNER),
        Row("LeagueService.UpdateLeague", handlers.update, Access.OWNER),
        Row("LeagueService.GetLeague", queries.get, Access.VISITOR),
        Row("LeagueService.ListLeagues", queries.list, Access.VISITOR),
        Row("LeagueService.ListLeaguePairings", queries.pairings, Access.VISITOR),
        Row("LeagueService.ListLeagueHistory", queries.history, Access.VISITOR),
        Row("LeagueService.ExportLeague", queries.export, Access.VISITOR),
        Row("LeagueService.JoinLeague", handlers.join, Access.CREATE),
        Row("LeagueService.LeaveLeague", handlers.leave, Access.CREATE),
        Row("LeagueService.InviteToLeague", handlers.invite, Access.OWNER),
        Row("LeagueService.ReplaceLeagueLink", handlers.replace_link, Access.OWNER),
        Row("LeagueService.StartLeague", handlers.start, Access.OWNER),
        Row("LeagueService.RemoveLeaguePlayer", handlers.remove, Access.OWNER),
        Row("LeagueService.ExtendLeagueDeadline", handlers.extend, Access.OWNER),
        Row("LeagueService.CorrectLeagueResult", handlers.correct, Access.OWNER),
        Row("LeagueService.CancelLeague", handlers.cancel, Access.OWNER),
        Row("LeagueService.CreateNextSeason", handlers.next_season, Access.OWNER),
    ]


FEATURE = Feature(wire, StoredData(KINDS, checks=[check]), SUBSCRIPTIONS)
