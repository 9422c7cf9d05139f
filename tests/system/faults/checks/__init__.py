"""The checker. It holds what the clients recorded against what Redis holds."""

from tests.system.faults.checks import calls, logs, ratings, streams
from tests.system.faults.checks.evidence import Evidence, Finding

__all__ = ["Evidence", "check"]


def check(evidence):
    findings = [*logs.check(evidence), *calls.check(evidence), *streams.check(evidence)]
    findings += [*ratings.check(evidence), *evidence.found]
    if crashes := evidence.output.count("Traceback (most recent call last)"):
        findings.append(Finding("error", f"The servers logged {crashes} tracebacks."))
    if evidence.history.stuck:
        findings.append(Finding("stuck", "Play stood still after a fault had been mended."))
    return findings
