"""`reports`."""

from typing import Annotated

import typer

from arboretum_server.cli import options
from arboretum_server.cli.moderation import game_rows, output
from arboretum_server.cli.moderation.chat import message_fields, say_messages
from arboretum_server.cli.moderation.running import PAGE, Json, Limit, PageToken, Reason, moderate
from arboretum_server.moderation.feature import Moderation
from arboretum_server.moderation.game_listing import ListedGame
from arboretum_server.moderation.people import read_names
from arboretum_server.moderation.report_listing import ListedReport
from arboretum_server.notation.times import iso_time
from arboretum_server.store.store import Store

_LISTED_REASON = 100


def reports(
    report: Annotated[
        str | None, typer.Argument(metavar="[REPORT]", help="One report's id, or the start of it.")
    ] = None,
    close: Annotated[bool, typer.Option("--close", help="Close that report.")] = False,
    reason: Reason = "",
    closed: Annotated[bool, typer.Option("--closed", help="List the closed ones.")] = False,
    limit: Limit = PAGE,
    page_token: PageToken = "",
    data_dir: options.DataDir = None,
    redis: options.RedisUrl = None,
    as_json: Json = False,
) -> None:
    """List players' open reports, show one, or close one.

    \b
      arboretum-server reports
      arboretum-server reports 7hq2
      arboretum-server reports 7hq2 --close --reason "Warned ben"
    """
    if close and report is None:
        raise typer.BadParameter("--close needs a report's id. To list the closed ones: --closed")
    if closed and report is not None:
        raise typer.BadParameter("--closed takes no id. To close a report: --close")
    if reason and not close:
        raise typer.BadParameter("--reason needs --close.")

    async def show_all(moderation: Moderation, store: Store) -> None:
        found, token = await moderation.reports.page(limit, page_token, closed=closed)
        if as_json:
            output.say_json(list(map(_fields, found)), token)
        else:
            rows = [_row(each, store.clock()) for each in found]
            output.table(rows, spare=("GAME",), wrapping="REASON")
        output.end_page(found, token, f"No report is {'closed' if closed else 'open'}.")

    async def show_one(moderation: Moderation, store: Store) -> None:
        report_id = await moderation.reports.whole_id(report or "")
        was_open = close and await moderation.acts.close_report(report_id, reason)
        listed, chat = await moderation.reports.read(report_id)
        names = await read_names(store.redis, (said.author for said in chat))
        if as_json:
            output.say_json([_fields(listed) | {"chat": [message_fields(m, names) for m in chat]}])
        elif close:
            output.say(f"Report {report_id} {'is closed' if was_open else 'was closed before'}.")
        else:
            game_id = listed.report.game
            _say_heading(listed, await moderation.games.one(game_id) if game_id else None)
            if game_id:
                output.say("", "The chat when it was reported:" if chat else "The chat was empty.")
                say_messages(chat, names)
            if listed.report.texts and listed.report.league:
                output.say("", "The league's name, description and latest reasons at the time:")
            elif listed.report.texts:
                output.say("", "The bot's description at the time:")
            for text in listed.report.texts:
                output.paragraph(text, "- ")
            if not listed.report.closed:
                output.hint(f"To close it: arboretum-server reports {report_id} --close")

    moderate(redis, data_dir, show_all if report is None else show_one)


def _say_heading(listed: ListedReport, game: ListedGame | None) -> None:
    report = listed.report
    about_game = f": {output.listed(game.players)}; {game_rows.state(game.summary)}" if game else ""
    lines = {
        "Report": listed.id,
        "From": f"{listed.reporter}, on {output.minute(report.time)} UTC",
        "About": listed.about,
        "Game": report.game + about_game,
        "League": report.league,
        "Reason": report.reason or "(none)",
        "Closed": f"{output.minute(report.closed)} UTC. {report.note}" if report.closed else "",
    }
    for lead, text in lines.items():
        if text:
            output.paragraph(text, f"{lead:8}")


def _row(listed: ListedReport, now: int) -> output.Row:
    reason = " ".join(listed.report.reason.split())
    if len(reason) > _LISTED_REASON:
        reason = reason[:_LISTED_REASON].rsplit(" ", 1)[0] + " ..."
    return {
        "ID": listed.id,
        "SENT": output.ago(listed.report.time, now),
        "FROM": listed.reporter,
        "ABOUT": listed.about,
        "GAME": listed.report.game or ("(league)" if listed.report.league else "(profile)"),
        "REASON": reason,
    }


def _fields(listed: ListedReport) -> dict[str, object]:
    report = listed.report
    return {
        "id": listed.id,
        "time": iso_time(report.time),
        "reporter": listed.reporter,
        "about": listed.about or None,
        "game": report.game or None,
        "league": report.league or None,
        "texts": list(report.texts),
        "reason": report.reason,
        "messages": report.messages,
        "closed": iso_time(report.closed),
        "closingReason": report.note,
    }
