"""Help that leads with examples, and a wrong call in plain words."""

import re
from itertools import groupby
from typing import TYPE_CHECKING, cast

import typer
from typer.core import TyperCommand, TyperGroup

if TYPE_CHECKING:
    from typer._click import Context, HelpFormatter

# What Typer adds to a flag's help that the usage line, or an error, says better.
_NOISE = re.compile(r"(; )?(required|(\d+<=)?x[<>]=\d+)(?=[;\]][^\[]*$)")


class Command(TyperCommand):
    def format_help(self, ctx: "Context", formatter: "HelpFormatter") -> None:
        _lead(self, ctx, formatter)
        _flags(self, ctx, formatter)


class Group(TyperGroup):
    def format_help(self, ctx: "Context", formatter: "HelpFormatter") -> None:
        _lead(self, ctx, formatter)
        commands = cast("list[Command]", self.commands.values())
        width = max(map(len, self.commands), default=0)
        for section, members in groupby(commands, lambda command: command.rich_help_panel):
            with formatter.section(section or "Commands"):
                formatter.write_dl(
                    [(f"{each.name:{width}}", each.get_short_help_str(200)) for each in members]
                )
        _flags(self, ctx, formatter)


def mistake(error: typer.TyperException) -> str:
    flag = error.param if isinstance(error, typer.BadParameter) else None
    least, most = (getattr(flag and flag.type, bound, None) for bound in ("min", "max"))
    if flag is None or least is None or not error.message:  # It has none if it is missing.
        return error.format_message()
    span = f"from {least} to {most:,}" if most else f"of {least} or more"
    return f"{flag.opts[0]} needs a whole number {span}."


def _lead(command: Command | Group, ctx: "Context", formatter: "HelpFormatter") -> None:
    formatter.write_text(command.help or "")
    formatter.write_paragraph()
    pieces = " ".join(command.collect_usage_pieces(ctx))
    formatter.write_usage(ctx.command_path, re.sub("[{}]", "", pieces))


def _flags(command: Command | Group, ctx: "Context", formatter: "HelpFormatter") -> None:
    for kind, params in groupby(command.get_params(ctx), lambda param: param.param_type_name):
        records = filter(None, (param.get_help_record(ctx) for param in params))
        with formatter.section(f"{kind.title()}s"):
            formatter.write_dl([(name, _tidy(text)) for name, text in records])


def _tidy(text: str) -> str:
    return _NOISE.sub("", text).removesuffix("  []").replace("  [env var:", " [env:")
