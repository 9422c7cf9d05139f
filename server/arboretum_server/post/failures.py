"""Why a message didn't get through. No message here holds a password or a webhook's path."""

from arboretum_server.post.marks import one_line


class PostError(Exception):
    pass


class ServiceDown(PostError):
    """Our own mail service can't be used, whoever the recipient is."""


class NotServed(ServiceDown):
    """One recipient was refused, in words that blame us. They may hold for that recipient alone."""


class TryLater(PostError):
    """This recipient or webhook failed for now."""


class Rejected(PostError):
    """This recipient or URL will never take the message."""


class BadSetting(ValueError):
    pass


def cause(error: BaseException, password: str = "") -> str:
    """An error in one line. A server's answer may repeat what we sent, the password included."""
    if isinstance(error, TimeoutError):
        return "it didn't answer in time"
    text = str(getattr(error, "message", error)) or type(error).__name__
    return one_line(text.replace(password, "***") if password else text)[:300]
