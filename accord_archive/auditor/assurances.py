"""What a verification established, and what it did not."""

from collections import Counter
from collections.abc import Iterator, Sequence

from accord_archive.archive.ledger import Ledger
from accord_archive.archive.verification import Verification
from accord_archive.auditor.document import Quoted, Sentence
from accord_archive.auditor.runs import AuditedRun
from accord_archive.model.base import timestamp
from accord_archive.model.display import counted, names

Assurance = tuple[bool, Sentence]
"""Whether it was established."""

_NEVER = (
    "That a log is true, apart from the steps that their actors signed; or that no run or step was left out.",
    "That a key was only ever in its owner's hands, or that participants did not confer outside the log.",
    "That any decision, or any argument for it, is a good one.",
)


def _of_the_archive(result: Verification, ledger: Ledger, is_trusted: bool) -> Iterator[Assurance]:
    key = Quoted(ledger.key.fingerprint)
    yield (
        True,
        [f"Every seal and digest holds, over {counted(len(ledger.entries), 'entry', 'entries')}."],
    )
    if is_trusted:
        yield (
            True,
            ["The archive is sealed with ", key, ", which is a key that you trust, or is chained to one."],
        )
    else:
        yield False, ["Whose archive this is. It is sealed with ", key, ", and you trust none of its keys."]
    if result.since is not None:
        added = result.size - result.since
        yield (
            True,
            [f"It has only grown since your last visit, by {counted(added, 'entry', 'entries')}."],
        )
    else:
        yield False, ["That it has only grown. No earlier checkpoint was given, with --since or --save."]
    yield (
        True,
        [
            "The sealed verdicts were worked out again from the sealed runs"
            + ", but for those below" * bool(result.not_recomputed)
            + "."
        ],
    )
    for (rule, reason), number in Counter((each.rule, each.reason) for each in result.not_recomputed).items():
        yield False, ["The sealed verdict on ", Quoted(rule), f", in {counted(number, 'record')}: {reason}."]


def _of_witnesses(result: Verification, ledger: Ledger) -> Iterator[Assurance]:
    held = result.by_policy
    if held and not held.failures and not held.policy.needs_nobody:
        yield True, ["The quorum of your policy has cosigned this very history."]
        for name, at in held.times.items():
            key = Quoted(str(held.policy.witnesses[name].key))
            yield True, ["The witness ", Quoted(name), f" cosigned it at {timestamp(at)}, with ", key, "."]
        return
    why = "No quorum of witnesses that you chose has cosigned it." if held else "No --policy was given."
    named = dict.fromkeys(key.name for each in ledger.cosigned for key in each.times)
    claimed: Sentence = [" The publisher names as witnesses ", Quoted(names(named)), "."] if named else []
    yield False, [f"That others see the same history, or when its records existed. {why}", *claimed]


def _of_participants(result: Verification, runs: Sequence[AuditedRun]) -> Iterator[Assurance]:
    steps = [step for run in runs for step in run.steps]
    own = [step for step in steps if step.standing == "own-key"]
    if result.by_signers is None:
        signed = f"By the publisher's own list, {counted(len(own), 'step')} would be. " * bool(own)
        yield (
            False,
            [f"That any step is signed with its participant's own key. {signed}No --signers was given."],
        )
        return
    for (actor, key), number in Counter((step.actor, step.key or "") for step in own).items():
        yield (
            True,
            [
                "By your list, ",
                Quoted(actor),
                f" signed {counted(number, 'step')} with their own key, ",
                Quoted(key),
                ".",
            ],
        )
    if hidden := sum(step.is_hidden for step in own):
        yield False, [f"The wording of {counted(hidden, 'signed step')}, of which a part is not public."]
    if recorded := sum(step.standing == "recorded" for step in steps):
        yield (
            False,
            [f"Who gave {counted(recorded, 'vote or approval', 'votes or approvals')} that no key signs."],
        )


def _of_blindness(result: Verification, runs: Sequence[AuditedRun]) -> Iterator[Assurance]:
    kept = [
        run.id
        for run in (runs if result.by_signers else ())
        if any((each.rule, each.verdict) == ("log/commitments-kept", "holds") for each in run.report.results)
        and all(s.standing == "own-key" and not s.is_hidden for s in run.steps if s.standing != "recorded")
    ]
    if kept:
        yield (
            True,
            [
                "Wherever participants committed, all did so before any revealed, and kept to it: in ",
                Quoted(names(kept)),
                ".",
            ],
        )
    if rest := len(runs) - len(kept):
        yield (
            False,
            [f"That drafts or votes were blind, beyond the log's word, in {counted(rest, 'run')}."],
        )


def assurances(
    result: Verification, ledger: Ledger, runs: Sequence[AuditedRun], is_trusted: bool
) -> Iterator[Assurance]:
    yield from _of_the_archive(result, ledger, is_trusted)
    yield from _of_participants(result, runs)
    yield from _of_blindness(result, runs)
    yield from _of_witnesses(result, ledger)
    if hidden := sum(run.hidden_texts for run in runs):
        yield False, [f"Anything about {counted(hidden, 'text')} withheld or erased."]
    yield from ((False, [limit]) for limit in _NEVER)
