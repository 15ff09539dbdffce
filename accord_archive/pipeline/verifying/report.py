"""Turns a verification into plain data, for the JSON report."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from accord_archive.archive.verification import Verification
from accord_archive.model.base import timestamp
from accord_archive.model.errors import AccordError
from accord_archive.pipeline.verifying.options import VerifyOptions
from accord_archive.pipeline.verifying.targets import is_verified
from accord_archive.signatures.judging import IN_WORDS


def _errors_as_data(errors: Sequence[AccordError]) -> list[dict[str, Any]]:
    return [{"path": each.path, "line": each.line, "message": each.cause} for each in errors]


def as_report(target: str, result: Verification, options: VerifyOptions) -> dict[str, Any]:
    ledger, trusted = result.ledger, result.is_trusted(options.trusted)
    return {
        "format": 1,
        "target": target,
        "scope": result.scope,
        "verified": is_verified(result, options),
        "intact": ledger is not None and not result.problems,
        "signer_confirmed": trusted,
        "origin": ledger and ledger.origin,
        "size": result.size,
        "runs": len(ledger.runs) if ledger else 0,
        "keys": [key.fingerprint for _, key in ledger.keys] if ledger else [],
        "claimed_predecessor": ledger.predecessor.model_dump() if ledger and ledger.predecessor else None,
        "problems": _errors_as_data(result.problems),
        "needs_newer_release": _errors_as_data(result.newer),
        "not_recomputed": [asdict(each) for each in result.not_recomputed],
        "graver_today": [asdict(each) for standing in result.standings for each in standing.graver],
        "dated_after_seal": [each.run for each in result.standings if each.is_dated_after_seal],
        "omitted": result.omitted,
        "runs_with_breach": [each.run for each in result.standings if each.status == "breach"],
        "statuses": {each.run: each.status for each in result.standings},
        "pages_remade": result.remade,
        "notes": result.notes,
        "unvouched": _errors_as_data(result.unvouched),
        "signatures": result.by_signers and {each: result.by_signers.counts[each] for each in IN_WORDS},
        "witnesses": result.by_policy
        and {name: timestamp(at) for name, at in result.by_policy.times.items()},
    }
