"""An accord as it stood at any moment."""

from collections.abc import Sequence

from accord_archive.model.events import Event
from accord_archive.model.events.asking import Request
from accord_archive.model.events.common import Claim
from accord_archive.model.events.drafting import Draft, Objection, Signature, Version
from accord_archive.model.run import Run, grouped
from accord_archive.protocols.accord.events import Roster, Selection, Signers, Withdrawal
from accord_archive.rules.results import Outcome
from accord_archive.signatures.judging import uncounted


def read_labels(run: Run) -> None:
    """Makes the publisher of the first version the facilitator, if the header names none."""
    if not run.actors("facilitator") and (first := run.first(Version)):
        actors = [
            a.model_copy(update={"role": "facilitator"}) if a.id == first.actor else a
            for a in run.header.actors
        ]
        run.header = run.header.model_copy(update={"actors": actors})


class Accord:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.facilitator = next(iter(run.actors("facilitator")), "the facilitator")
        self.users = {"user", *run.actors("user")}
        self.drafts = run.of(Draft)
        self.frozen = [draft for draft in self.drafts if draft.frozen]
        self.versions = run.of(Version)
        self.first_version = run.first(Version)
        self.requests = [request for request in run.of(Request) if request.actor == self.facilitator]
        self.first_request = next(iter(self.requests), None)
        void = uncounted(run)
        self._signatures = grouped((each.actor, each) for each in run.of(Signature) if id(each) not in void)
        self._frozen_by = grouped((draft.actor, draft) for draft in self.frozen)
        replacements: list[tuple[str | None, Event]] = [(draft.replaces, draft) for draft in self.frozen]
        self._endings = grouped([*replacements, *((each.draft, each) for each in run.of(Withdrawal))])
        """The events that replace or withdraw each draft, by its id."""
        self._selections = [event for event in run.of(Selection) if event.participants is not None]

    def claims(self, outcome: str) -> list[Claim]:
        return [claim for claim in self.run.of(Claim) if claim.outcome == outcome]

    def selection(self, at: Event | None) -> Selection | None:
        return self.run.latest(self._selections, at)

    def members(self, at: Event | None = None) -> list[str]:
        """Returns the facilitator and the other members, as the user had last approved them at `at`."""
        selection = self.selection(at) or next(iter(self._selections), None)
        chosen = (selection.participants or []) if selection else self.run.actors("participant")
        return list(dict.fromkeys([self.facilitator, *chosen]))

    def unclear_selection(self, at: Event | None) -> Selection | None:
        """Returns the user's latest choice of members if it could not be read, and otherwise None."""
        latest = self.run.latest(self.run.of(Selection), at)
        return latest if latest and latest.participants is None else None

    def rosters_in_use(self) -> list[tuple[Roster, Event | None]]:
        """Returns each roster with the event that ended it, unless it was replaced before any use."""
        rosters = self.run.of(Roster)
        ends: list[Event | None] = [*rosters[1:], self.first_version]
        drafted = next((draft for draft in self.drafts if draft.actor != self.facilitator), None)
        starts = [event for event in (self.first_request, drafted) if event]
        return [
            (roster, end)
            for roster, end in zip(rosters, ends, strict=False)
            if not isinstance(end, Roster) or any(self.run.before(start, end) for start in starts)
        ]

    def required_authors(self, at: Event) -> list[str]:
        roster = self.run.latest(self.run.of(Roster), at)
        return roster.authors if roster and roster.authors is not None else self.members(at)

    def current_drafts(self, author: str, at: Event | None = None) -> list[Draft]:
        """Returns the author's frozen drafts that were neither replaced nor withdrawn before `at`."""

        def is_current(draft: Draft) -> bool:
            if at is None:
                return draft.id not in self._endings
            is_gone = any(self.run.before(each, at) for each in self._endings.get(draft.id, ()))
            return not is_gone and self.run.before(draft, at) is not False

        return list(filter(is_current, self._frozen_by.get(author, ())))

    def version_at(self, moment: Event | None) -> Version | None:
        earlier = [v for v in self.versions if moment is None or self.run.before(v, moment) is not False]
        return earlier[-1] if earlier else None

    def signer_sets(self) -> list[tuple[Event, list[str]]]:
        """Returns each event that set the required signers, with the new set."""
        setters: Sequence[Version | Signers] = [*self.versions, *self.run.of(Signers)]
        ordered = sorted(setters, key=self.run.position)
        return [(event, event.signers) for event in ordered if event.signers is not None]

    def required_signers(self, at: Event) -> list[str]:
        """Returns the members who certainly had to sign at `at`.

        If it is unclear whether a change came before `at`, only those in both sets count.
        """
        required = self.members(at)
        for event, signers in self.signer_sets():
            order = self.run.before(event, at)
            if order:
                required = signers
            elif order is None:
                required = [signer for signer in required if signer in signers]
        return required

    def signatures(self, actor: str, version: int | None = None) -> list[Signature]:
        return [each for each in self._signatures.get(actor, ()) if version in (None, each.version)]

    def standing_objections(self, version: int, at: Event | None = None) -> list[Objection]:
        """Returns the objections that were their author's last word on the version."""
        last = {
            objection.actor: objection
            for objection in self.run.of(Objection)
            if objection.version == version and (at is None or self.run.before(objection, at))
        }
        return [
            objection
            for actor, objection in last.items()
            if all(self.run.before(signature, objection) for signature in self.signatures(actor, version))
        ]


def outcome(accord: Accord) -> Outcome:
    run = accord.run
    claim = run.last(Claim)
    claimed = claim.outcome if claim else "unknown" if run.unread("claim") else "in-progress"
    current, members = accord.version_at(None), accord.members()
    is_signed = current and all(accord.signatures(member, current.number) for member in members)
    objections = (
        [e for e in accord.standing_objections(current.number) if e.actor in members] if current else []
    )
    if is_signed and not objections:
        return Outcome(claimed, "approved", revision=2)
    if claim and claimed in ("not-reached", "blocked") and not (current and run.before(claim, current)):
        return Outcome(claimed, claimed, revision=2)
    is_guessed = is_signed and all(each.basis == "inferred" for each in objections)
    unknown = not run.records("signatures") or (claimed == "approved" and accord.unclear_selection(None))
    return Outcome(claimed, "unknown" if unknown or is_guessed else "in-progress", revision=2)
