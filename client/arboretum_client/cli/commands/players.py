"""`profile` and `players`."""


def profile() -> None:
    pass


def players() -> None:
    pass
