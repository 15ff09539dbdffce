"""One run for a person at a terminal: what was decided, who was for and against, and what was not checked."""

from collections.abc import Iterator, Sequence

from accord_archive.overview.decision import ItemOverview, Overview
from accord_archive.overview.gist import gist_of
from accord_archive.overview.words import ABSENT, EARLIER, STOOD, WHETHER, outcome_in_words
from accord_archive.reports.audit import Audit
from accord_archive.rules.results import Invariant, Result
from accord_archive.text.display import counted, one_line, upper_first

_MOST_ITEMS, _LONGEST_QUOTE = 5, 160


def _member(overview: Overview, answer: ItemOverview, actor: str) -> str:
    name, choice = overview.names.get(actor, actor), answer.choices.get(actor)
    return f"{name} ({one_line(choice, 60)})" if choice and answer.positions[actor] != "agreed" else name


def _quoted(overview: Overview, answer: ItemOverview, actor: str) -> str:
    own = (e for e in reversed(overview.dissent) if e.who == actor and e.item in (None, answer.item))
    entry = next((each for each in own if each.words and each.status != "settled"), None)
    if entry is None:
        return ""
    words = one_line(gist_of(entry.words), _LONGEST_QUOTE)
    return f', "{words}"' if entry.own_words else f". The record says: {words}"


def _answer(overview: Overview, answer: ItemOverview) -> Iterator[str]:
    # A bare "rejected." would only repeat the first word of the result.
    is_repeated = answer.result.lower().startswith(answer.gist.lower().removesuffix(".") + ",")
    proposal = answer.proposal and f"The proposal: {answer.proposal}"
    yield from filter(None, ("" if is_repeated else answer.gist, proposal, answer.result))
    for position, label in STOOD.items():
        members = {actor: _member(overview, answer, actor) for actor in answer.who(position)}
        if position in ("reserved", "against"):
            yield from (
                f"{label}: {name}{_quoted(overview, answer, actor)}" for actor, name in members.items()
            )
        elif members:
            yield f"{label}: {', '.join(members.values())}"
    for label, actors in ((EARLIER, answer.earlier), (ABSENT, answer.absent)):
        if actors:
            yield f"{label}: {', '.join(overview.names.get(each, each) for each in actors)}"


def story_lines(audit: Audit) -> Iterator[str]:
    overview = audit.overview
    answers = overview.answers if overview else []
    if audit.is_unchecked:
        return
    if overview is None or not any(each.gist or each.result for each in answers):
        yield f"{outcome_in_words(audit.protocol, audit.report.outcome).capitalize()}."
        return
    if len(answers) == 1:
        yield from _answer(overview, answers[0])
        return
    for number, answer in enumerate(answers[:_MOST_ITEMS], 1):
        yield f"{answer.item or number}. {answer.title}"
        yield from (f"   {line}" for line in _answer(overview, answer))
        if not (answer.is_given or answer.result):
            yield "   No decision is on record."
    if len(answers) > _MOST_ITEMS:
        yield f"And {counted(len(answers) - _MOST_ITEMS, 'more item')}."


def _whether(invariants: Sequence[Invariant]) -> str:
    return "; ".join(f"whether {WHETHER[each]}" for each in invariants)


def not_checked(audits: Sequence[Audit], *, with_cause: bool = True) -> Iterator[str]:
    """Yields up to two lines that sum up which checks the runs' sources could not support."""
    gaps: dict[Invariant, dict[str, Result]] = {}
    partly = set[Invariant]()
    for audit in (each for each in audits if not each.is_unchecked and each.status.name != "open"):
        unproven = [each for each in audit.report.having("unproven") if each.severity != "note"]
        for result in unproven:
            gaps.setdefault(result.invariant, {})[audit.id] = result
        judged = {each.invariant for each in audit.report.results if each.verdict in ("holds", "violated")}
        partly |= judged.intersection(each.invariant for each in unproven)
    if not gaps:
        return
    causes = {result.gaps[0].message.partition(";")[0] for own in gaps.values() for result in own.values()}
    lines = []
    for label, is_partly in (("Not checked", False), ("Checked only in part", True)):
        if own := [each for each in Invariant if each in gaps and (each in partly) == is_partly]:
            runs = len({run for each in own for run in gaps[each]})
            where = f" in {runs:,} of these runs" if runs < len(audits) else ""
            lines.append(f"{label}{where}: {_whether(own)}.")
    cause = next(iter(causes))
    why = f"{upper_first(cause)}." if len(causes) == 1 else "--verbose says what is missing."
    yield from (*lines[:-1], f"{lines[-1]} {why}") if with_cause else lines
