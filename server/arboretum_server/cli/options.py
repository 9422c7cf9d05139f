"""The options that several commands share."""

import os
import re
from pathlib import Path
from typing import Annotated

import platformdirs
import typer

ANY_HOST = ("0.0.0.0", "[::]")

Listen = Annotated[
    str, typer.Option(metavar="HOST:PORT", envvar="ARBORETUM_LISTEN", help="Where to listen.")
]
DataDir = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        envvar="ARBORETUM_DATA_DIR",
        help="Where the server's own Redis keeps the games. By default, in your data folder.",
    ),
]
RedisUrl = Annotated[
    str | None,
    typer.Option(metavar="URL", envvar="ARBORETUM_REDIS", help="Use this Redis instead."),
]


def redis_or_folder(redis: str | None, data_dir: Path | None) -> str | Path:
    if redis and data_dir:
        raise typer.BadParameter("give either --data-dir or --redis, not both.")
    home = os.environ.get("ARBORETUM_HOME")
    usual = Path(home) if home else platformdirs.user_data_path("arboretum")
    return redis or (data_dir or usual / "server").expanduser().absolute()


def host_and_port(listen: str) -> tuple[str, int]:
    match = re.fullmatch(r"([\w.-]+|\[[0-9a-fA-F:.]+\]):([0-9]{1,5})", listen)
    if not match or int(match[2]) > 65535:
        raise typer.BadParameter(
            f"--listen takes HOST:PORT, such as 0.0.0.0:50051, not {listen!r}."
        )
    return match[1], int(match[2])
