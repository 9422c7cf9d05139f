"""How a player is told of their games."""

from collections.abc import Collection

from arboretum.text import words
from arboretum.v1 import notice_service_pb2 as pb

KINDS = {name.rpartition("_")[2].lower(): kind for name, kind in pb.NoticeKind.items() if kind}
STYLES = {name.rpartition("_")[2].lower(): form for name, form in pb.WebhookStyle.items() if form}
_NO_LABEL = "(no label)"


def settings(notices: pb.Notices) -> list[str]:
    parts = {"Mail": _mail(notices), "Webhook": _webhook(notices)}
    if notices.push_states or notices.push_off:
        parts["Push"] = _push(notices)
    rows = [
        (title * (n == 0), line) for title, lines in parts.items() for n, line in enumerate(lines)
    ]
    return words.columns(rows)


def _mail(notices: pb.Notices) -> list[str]:
    if not notices.mail_available:
        return ["is off on this server"]
    lines = []
    if notices.address:
        lines += [notices.address, *_state("mail", notices.mail_off, notices.mail_failure)]
        if len(notices.mail_off) == len(KINDS) and not notices.mail_failure:
            lines.append("the address is kept for codes to log in with")
        lines += _mail_trouble(notices)
        lines.append(
            "you can play by answering" if notices.replies_available else "replies aren't read"
        )
    if notices.pending_address:
        lines.append(f"{notices.pending_address} waits for its code")
    if notices.pending_failure:
        lines.append(f"ITS CODE DIDN'T ARRIVE: {notices.pending_failure}")
    return lines or ["none. To set it: arboretum mail ADDRESS"]


def delivery_warnings(notices: pb.Notices) -> list[str]:
    """For the inbox, since a player who is told nothing has no cause to look at the settings."""
    lines = []
    if notices.mail_available and (notices.mail_failure or _mail_trouble(notices)):
        lines.append(f"Some mail hasn't reached {notices.address}. To see why: arboretum notices")
    troubles = [state.failure or state.last_error for state in notices.push_states]
    if troubles and all(troubles) and len(notices.push_off) < len(KINDS):
        lines.append("Notifications aren't reaching your devices. To see why: arboretum notices")
    return lines


def _mail_trouble(notices: pb.Notices) -> list[str]:
    lines = []
    if notices.HasField("mail_bounce"):
        bounce = notices.mail_bounce
        lines.append(f"AN EMAIL CAME BACK on {words.moment(bounce.time)}: {bounce.reason}")
    if notices.HasField("mail_blocked_time"):
        since = words.moment(notices.mail_blocked_time)
        lines.append(f"BLOCKED: the server's mail provider has refused your emails since {since}")
        lines.append("they are tried again, and your clocks stand still for up to 5 days")
    return lines


def _push(notices: pb.Notices) -> list[str]:
    devices = words.listed([label or _NO_LABEL for label in notices.push_devices])
    lines = [f"to {devices or 'no device'}", *_state("push", notices.push_off, "")]
    for state in notices.push_states:
        device = state.label or _NO_LABEL
        if state.failure:
            lines += [f"STOPPED on {device}: {state.failure}", "open the page there to start it"]
        elif state.last_error:
            lines.append(f"FAILING on {device}: {state.last_error}")
    return lines


def _webhook(notices: pb.Notices) -> list[str]:
    if not notices.webhook_url:
        return ["none. To set it: arboretum webhook URL"]
    style = next((name for name, form in STYLES.items() if form == notices.webhook_style), "?")
    signed = f", signed with {notices.webhook_secret}" if style == "json" else ""
    lines = [notices.webhook_url, f"as {style}{signed}"]
    lines += _state("webhook", notices.webhook_off, notices.webhook_failure)
    if notices.webhook_last_error and not notices.webhook_failure:
        lines += [f"FAILING: {notices.webhook_last_error}", "each notice is tried for five days"]
    return lines


def _state(channel: str, off: Collection[int], failure: str) -> list[str]:
    if failure:
        return [f"STOPPED: {failure}", "set it again to start it"]
    on = [name for name, kind in KINDS.items() if kind not in off]
    nothing = f"nothing. To turn it on: arboretum notices --on all --only {channel}"
    return [f"for: {', '.join(on) or nothing}"]
