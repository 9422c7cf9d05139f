"""`report`."""


def report() -> None:
    pass
