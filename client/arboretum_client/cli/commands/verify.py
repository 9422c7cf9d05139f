"""`verify`."""

import typer

from arboretum.record import proof, reading
from arboretum.record.model import RecordError
from arboretum.v1 import records_pb2 as pb
from arboretum_client.cli import options
from arboretum_client.cli.exit_codes import Exit
from arboretum_client.cli.output import hint, say, say_json
from arboretum_client.cli.record_files import records_in
from arboretum_client.shared import joining

_WORDS = {pb.VERDICT_FAIR: "fair", pb.VERDICT_UNPROVABLE: "unprovable", pb.VERDICT_FAILED: "FAILED"}
_PROVED = "The seed fits its hash, and the starter and every card follow from the shuffle."


def verify(
    file: options.RecordFile,
    as_json: options.Json = False,
) -> None:
    """Check that a record's cards came from a fair shuffle. It needs no server.

    \b
      arboretum export k3x9 | arboretum verify -

    It exits with 0 if every deal is proved fair, 1 if a check fails, and otherwise 6.
    """
    verdicts, records = set(), records_in(file)
    for text, line in records:
        found = _check(text, line)
        verdicts.add(found.verdict)
        if as_json:
            say_json(found)
            continue
        where = f"{file}, line {line}" if len(records) > 1 else file
        say(f"{found.game_id or where}: {_WORDS[found.verdict]}. {found.reason}")
        if found.verdict == pb.VERDICT_FAIR and found.receipt_checked:
            say("  The hash and the random value that you saved on joining match too.")
        elif found.verdict == pb.VERDICT_FAIR:
            say("  Not checked: that this hash was promised in advance. None was saved here.")
    if pb.VERDICT_FAIR in verdicts:
        hint("This checks the shuffle alone. To check the moves and scores: arboretum replay FILE")
    if pb.VERDICT_FAILED in verdicts:
        raise typer.Exit(Exit.REFUSED)
    raise typer.Exit(Exit.UNPROVABLE if pb.VERDICT_UNPROVABLE in verdicts else 0)


def _check(text: str, line: int) -> pb.Verification:
    found = pb.Verification()
    try:
        record = reading.read(text, line)
        receipts = joining.receipts(record.game_id, list(record.values.values()))
        found.game_id, found.receipt_checked = record.game_id, bool(receipts)
        why_not = proof.verify(record, receipts)
    except RecordError as error:
        found.verdict, found.reason, found.line = pb.VERDICT_FAILED, str(error), error.line
    else:
        found.verdict = pb.VERDICT_UNPROVABLE if why_not else pb.VERDICT_FAIR
        found.reason = f"{why_not.capitalize()}." if why_not else _PROVED
    return found
