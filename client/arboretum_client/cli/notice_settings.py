"""How a player is told of their games."""

from collections.abc import Collection

from arboretum.text import words
from arboretum.v1 import notice_service_pb2 as pb

KINDS = {name.rpartition("_")[2].lower(): kind for name, kind in pb.NoticeKind.items() if kind}
STYLES = {name.rpartition("_")[2].lower(): form for name, form in pb.WebhookStyle.items() if form}


def settings(notices: pb.Notices) -> list[str]:
    parts = {"Mail": _mail(notices), "Webhook": _webhook(notices)}
    if notices.push_devices:
        devices = words.listed([label or "(no label)" for label in notices.push_devices])
        parts["Push"] = [f"to {devices}", *_state(notices.mail_off, "")]
    rows = [
        (title * (n == 0), line) for title, lines in parts.items() for n, line in enumerate(lines)
    ]
    return words.columns(rows)


def _mail(notices: pb.Notices) -> list[str]:
    if not notices.mail_available:
        return ["is off on this server"]
    lines = []
    if notices.address:
        lines += [notices.address, *_state(notices.mail_off, notices.mail_failure)]
        lines += _mail_trouble(notices)
        lines.append(
            "you can play by answering" if notices.replies_available else "replies aren't read"
        )
    if notices.pending_address:
        lines.append(f"{notices.pending_address} waits for its code")
    if notices.pending_failure:
        lines.append(f"ITS CODE DIDN'T ARRIVE: {notices.pending_failure}")
    return lines or ["none. To set it: arboretum mail ADDRESS"]


def mail_warning(notices: pb.Notices) -> list[str]:
    """For the inbox, since a player who gets no mail has no cause to look at the settings."""
    if notices.mail_available and (notices.mail_failure or _mail_trouble(notices)):
        return [f"Some mail hasn't reached {notices.address}. To see why: arboretum notices"]
    return []


def _mail_trouble(notices: pb.Notices) -> list[str]:
    lines = []
    if notices.HasField("mail_bounce"):
        bounce = notices.mail_bounce
        lines.append(f"A LETTER CAME BACK on {words.moment(bounce.time)}: {bounce.reason}")
    if notices.HasField("mail_blocked_time"):
        since = words.moment(notices.mail_blocked_time)
        lines.append(f"BLOCKED: the server's mail provider has refused your letters since {since}")
        lines.append("they are tried again, and your clocks stand still for up to 5 days")
    return lines


def _webhook(notices: pb.Notices) -> list[str]:
    if not notices.webhook_url:
        return ["none. To set it: arboretum webhook URL"]
    style = next((name for name, form in STYLES.items() if form == notices.webhook_style), "?")
    signed = f", signed with {notices.webhook_secret}" if style == "json" else ""
    lines = [notices.webhook_url, f"as {style}{signed}"]
    lines += _state(notices.webhook_off, notices.webhook_failure)
    if notices.webhook_last_error and not notices.webhook_failure:
        lines += [f"FAILING: {notices.webhook_last_error}", "each notice is tried for five days"]
    return lines


def _state(off: Collection[int], failure: str) -> list[str]:
    if failure:
        return [f"STOPPED: {failure}", "set it again to start it"]
    on = [name for name, kind in KINDS.items() if kind not in off]
    return [f"for: {', '.join(on) or 'nothing. To turn it on: arboretum notices --on all'}"]
