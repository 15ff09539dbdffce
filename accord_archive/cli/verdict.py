"""Prints the result of a verification as text."""

from collections import Counter
from collections.abc import Sequence

import click

from accord_archive.archive import layout
from accord_archive.archive.verification import Verification, VerifiedRun
from accord_archive.cli import console
from accord_archive.model.base import timestamp
from accord_archive.pipeline.verifying.options import VerifyOptions
from accord_archive.pipeline.verifying.targets import doubts, is_verified
from accord_archive.signatures.judging import IN_WORDS
from accord_archive.text.display import counted, names

_MOST_PROBLEMS = 50
_PAGES = {
    "all": "The pages were made again from the archive, and are the same.",
    "bodies": (
        "The content of the archive's pages was made again, and is the same. The theme around it, and the "
        "site's other pages, are only the publisher's word."
    ),
    "none": "The pages are signed, but what they say is only the publisher's word",
}
_WHY_NOT_REMADE = {
    False: "; --pages makes them again and compares.",
    True: ": they were made by another release, or with other versions of its libraries.",
}


def print_verification(target: str, result: Verification, options: VerifyOptions) -> None:
    for problem in [*result.problems, *result.newer][:_MOST_PROBLEMS]:
        console.error(problem)
    ledger = result.ledger
    if result.newer and not result.problems:
        console.warn(f"{target} was not verified: upgrade accord-archive, and try again.")
        return
    if result.problems or ledger is None:
        console.warn(f"{target} does not verify: {counted(len(result.problems), 'problem')}.")
        return
    pages = f", {counted(result.pages, 'site file')}" if result.pages else ""
    console.say(
        f"{ledger.origin}: {counted(result.size, 'entry', 'entries')}, "
        f"{counted(len(ledger.runs), 'run')}{pages}; every signature and digest holds."
    )
    console.say(
        "The sealed verdicts were worked out again."
        if options.rerun_rules
        else "The sealed verdicts were not worked out again."
    )
    for (rule, reason), number in Counter((each.rule, each.reason) for each in result.not_recomputed).items():
        console.say(f"  not {rule}, in {counted(number, 'record')}: {reason}", "faint")
    for note in (
        *result.notes,
        *(f"Entry {each.index} revokes {each.key}: {each.reason}" for each in ledger.revocations),
    ):
        console.say(note)
    if ledger.predecessor:
        console.say(ledger.predecessor.in_words)
    if result.remade:
        console.say(_PAGES[result.remade] + _WHY_NOT_REMADE[options.remake_pages] * (result.remade == "none"))
    _print_signers_and_witnesses(result)
    _print_doubts(result, options)
    _print_archive_signer(result, ledger.key.fingerprint, options)
    if unproven := sum(not each.is_proven for each in result.standings):
        console.say(f"In {counted(unproven, 'run')}, the record shows too little for some of the checks.")
    console.say(_status_summary(result.standings), "strong")


def _print_signers_and_witnesses(result: Verification) -> None:
    if result.by_signers:
        counts = result.by_signers.counts
        told = (
            f"{counted(counts[each], 'step')} {words}" for each, words in IN_WORDS.items() if counts[each]
        )
        console.say(f"By your list of signers: {'; '.join(told) or 'no vote or approval'}.")
        if hidden := sum(step.is_hidden for own in result.by_signers.steps.values() for step in own):
            console.say(f"The wording of {counted(hidden, 'signed step')} could not be checked.")
    if result.by_policy and not result.by_policy.failures:
        times = [f"{name} at {timestamp(at)}" for name, at in result.by_policy.times.items()]
        met = "asks for no witness" if result.by_policy.policy.needs_nobody else "has its quorum"
        console.say(f"Your policy {met}. The checkpoint is cosigned by {names(times)}.")
        for witness in (each for each in result.by_policy.policy.witnesses.values() if each.unsupported):
            console.say(f"warning: {witness.unsupported}", "warning")
    for failure in result.unvouched[:_MOST_PROBLEMS]:
        console.error(failure)


def _print_doubts(result: Verification, options: VerifyOptions) -> None:
    found = doubts(result, options)
    if graver := sum(bool(each.graver) for each in result.standings):
        console.say(
            f"Today's rules give {counted(graver, 'run')} a graver verdict than was sealed. "
            "The publisher can seal it with --recheck.",
            "warning",
        )
    for doubt in found[:_MOST_PROBLEMS]:
        console.error(doubt) if options.strict else console.say(f"warning: {doubt}", "warning")
    if len(found) > _MOST_PROBLEMS:
        console.say(f"and {len(found) - _MOST_PROBLEMS:,} more; see --format json")


def _status_summary(standings: Sequence[VerifiedRun]) -> str:
    counts = Counter(each.status for each in standings)
    breached = counts["breach"]
    verb = "has" if 1 in (breached, len(standings)) else "have"
    parts = [f"{breached:,} of {counted(len(standings), 'run')} {verb} a breach"]
    parts += [
        f"{counts[status]:,} {'is' if counts[status] == 1 else 'are'} {status}"
        for status in ("unconfirmed", "open", "confirmed")
        if counts[status]
    ]
    if counts[None]:
        return f"{names(parts)}. The status of any other run is not known, as the rules were not run again."
    return f'{names(parts)}. "Verified" means unchanged since sealing, and not that the rules were kept.'


def _print_archive_signer(result: Verification, fingerprint: str, options: VerifyOptions) -> None:
    if is_verified(result, options):
        console.say(f"Verified. Signed by {fingerprint}", "holds")
        return
    click.echo(f"Signed by {fingerprint}")
    if result.unvouched and (result.is_trusted(options.trusted) or not options.trusted):
        console.error("not verified by your own list of signers or policy of witnesses")
    elif result.is_trusted(options.trusted):
        console.error("not verified, as --strict allows no such doubt")
    elif options.trusted:
        console.error(
            f"{layout.CHECKPOINT}, {layout.entry_path(0)}: signer unconfirmed: none of the archive's "
            "keys is one that you trust"
        )
    else:
        console.error(
            "signer unconfirmed: get the publisher's key or fingerprint from somewhere else than "
            "here, and pass it to --trust"
        )
