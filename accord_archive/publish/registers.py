"""A run's entries in the dissent registry and in the register of corrections."""

from collections.abc import Iterator
from dataclasses import dataclass

from accord_archive.model.base import Text
from accord_archive.model.events import Event
from accord_archive.model.events.accord import Objection
from accord_archive.model.events.common import Disposition, Dissent, Item, Message
from accord_archive.model.events.counsel import Review
from accord_archive.publish import urls
from accord_archive.publish.view import RunView
from accord_archive.rules.accord.state import Accord
from accord_archive.rules.council.archive import minority
from accord_archive.rules.council.recount import FAULTS, in_figures
from accord_archive.rules.council.state import Council
from accord_archive.rules.counsel.state import Counsel
from accord_archive.rules.decide import Decide

_FATES = {
    "accepted": "Accepted",
    "reframed": "Reframed",
    "rejected": "Rejected",
    "user": "Settled by the user",
    "deferred": "Left to the user",
    None: "Unclear",
}


@dataclass(frozen=True)
class Objected:
    who: str | None
    to: str
    words: str
    fate: str
    why: str
    stands: bool
    url: str


@dataclass(frozen=True)
class Corrected:
    what: str
    how: str
    url: str


def _entry(
    view: RunView,
    event: Event,
    who: str | None,
    to: str,
    words: Text | None,
    fate: str,
    why: Text | None,
    stands: bool,
) -> Objected:
    return Objected(who, to, view.words(words), fate, view.words(why), stands, view.link(event))


def _accord(view: RunView) -> Iterator[Objected]:
    run, accord = view.run, Accord(view.run)
    latest = {(d.raised_by, str(d.concern)): d for d in run.of(Disposition)}
    unused = list(latest.values())
    for objection in run.of(Objection):
        message = run.get(objection.message, Message)
        ruled = next(
            (d for d in unused if d.raised_by == objection.actor and (d.version or 0) > objection.version),
            None,
        )
        unused = [d for d in unused if d is not ruled]
        signed = [
            s
            for s in accord.signatures(objection.actor)
            if s.version >= objection.version and run.before(s, objection) is not True
        ]
        fates = [_FATES[ruled.decision]] if ruled else []
        fates += [f"{objection.actor} then signed v{signed[0].version}"] if signed else []
        fate = "; ".join(fates) or "Not resolved"
        yield _entry(
            view,
            message or objection,
            objection.actor,
            f"version {objection.version}",
            objection.text or (message.text if message else None),
            fate,
            ruled.reason if ruled else None,
            not signed,
        )
    current = accord.version_at(None)
    for ruled in (d for d in unused if d.decision != "accepted"):
        approved = bool(current and ruled.raised_by and accord.signatures(ruled.raised_by, current.number))
        fate = _FATES[ruled.decision] + (f"; {ruled.raised_by} signed all the same" if approved else "")
        yield _entry(
            view, ruled, ruled.raised_by, "the resolution", ruled.concern, fate, ruled.reason, not approved
        )


def item_title(view: RunView, item: str | None) -> str:
    titles = [view.words(each.title) for each in view.run.of(Item) if each.item == item and each.title]
    return titles[-1] if titles else f"item {item}" if item else "the resolution"


def _council(view: RunView) -> Iterator[Objected]:
    council, recorded = Council(view.run), view.run.of(Dissent)

    def fate(item: str | None) -> str:
        recount = council.deciding.get(item or "") or (
            council.recounts[-1] if len(council.deciding) == 1 else None
        )
        return f"The vote was {in_figures(recount.counts)}" if recount and recount.valid else "Recorded"

    for dissent in recorded:
        yield _entry(
            view,
            dissent,
            dissent.actor,
            item_title(view, dissent.item),
            dissent.text,
            fate(dissent.item),
            dissent.reason,
            True,
        )
    for item, vote in minority(council):
        if not any(dissent.actor == vote.actor and dissent.item in (None, item) for dissent in recorded):
            yield _entry(
                view,
                vote,
                vote.actor,
                item_title(view, item),
                vote.text or f"Voted for {vote.option}.",
                fate(item),
                None,
                True,
            )


def _counsel(view: RunView) -> Iterator[Objected]:
    run, counsel = view.run, Counsel(view.run)
    for dissent in run.of(Dissent):
        yield _entry(
            view,
            dissent,
            dissent.actor,
            "the final proposal",
            dissent.text,
            "Overruled by the chair",
            dissent.reason,
            True,
        )
    findings = {finding.id: finding for review in run.of(Review) for finding in review.findings}
    for ruled in {d.finding or d.id: d for d in run.of(Disposition)}.values():
        if ruled.decision == "rejected":
            later = [r for r in run.of(Review) if r.actor == ruled.raised_by and r.round > (ruled.round or 0)]
            finding = findings.get(ruled.finding or "")
            dropped = bool(later and later[-1].verdict == "ship-as-is") or (
                not counsel.rounds and not run.of(Dissent)
            )
            to = f"proposal v{ruled.round}" if ruled.round else "the proposal"
            yield _entry(
                view,
                ruled,
                ruled.raised_by,
                to,
                (finding and finding.text) or ruled.concern,
                "Rejected by the chair",
                ruled.reason,
                not dropped,
            )


def _decide(view: RunView) -> Iterator[Objected]:
    who = next(iter(view.run.actors("evaluator")), None)
    for event, decision in Decide(view.run).decisions[:1]:
        for risk in (
            risk for each in decision.assessments if each.option == decision.winner for risk in each.risks
        ):
            yield _entry(
                view,
                event,
                who,
                f"the winner, {decision.winner}",
                risk,
                "A blocking risk; the option was chosen all the same",
                None,
                True,
            )
        for trigger in decision.triggers:
            yield _entry(view, event, who, "the outcome", trigger, "A trigger for revisiting it", None, True)


def dissent_of(view: RunView) -> list[Objected]:
    finder = {"accord": _accord, "council": _council, "counsel": _counsel, "decide": _decide}.get(
        view.run.protocol
    )
    return list(finder(view)) if finder else []


def _of_the_process(view: RunView) -> Iterator[Corrected]:
    if view.run.protocol == "council":
        for recount in Council(view.run).recounts:
            noted = {exclusion.actor for exclusion in recount.exclusions}
            for vote, fault in recount.invalid if recount.successor else ():
                if vote.actor in noted:
                    yield Corrected(
                        f"{vote.actor} gave {FAULTS[fault]}, on {item_title(view, recount.item)}.",
                        "It was excluded and noted, and the ballot was rerun.",
                        view.link(vote),
                    )
    elif view.run.protocol == "counsel":
        counsel = Counsel(view.run)
        for review in (
            review
            for seats in counsel.attempts.values()
            for attempts in seats.values()
            for review in attempts[:-1]
        ):
            if faults := counsel.faults(review):
                yield Corrected(
                    f"{review.actor}'s report of round {review.round} {faults[0]}.",
                    "It went back to the seat.",
                    view.link(review),
                )


def corrections_of(view: RunView) -> list[Corrected]:
    history, url = view.history, f"{urls.decision(view.id)}#history"
    return [
        *_of_the_process(view),
        *(
            Corrected(
                "The audit was run again under newer rules.",
                f"Entry {entry.index} seals the new report.",
                url,
            )
            for entry in history.records
            if entry.recheck
        ),
        *(
            Corrected("The source was edited or deleted after the run had concluded.", entry.reason, url)
            for entry in history.edits
        ),
        *(Corrected("Text was erased from the record.", entry.reason, url) for entry in history.erasures),
    ]
