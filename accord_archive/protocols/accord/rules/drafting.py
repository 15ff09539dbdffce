"""Rules from the choice of members to version 1."""

from accord_archive.model.events import Event
from accord_archive.model.events.common import Read, Tool
from accord_archive.model.events.drafting import Commitment, Draft, DraftEdit
from accord_archive.protocols.accord.events import Choice, Collection, Roster, Selection
from accord_archive.protocols.accord.state import Accord
from accord_archive.rules.leaks import chat, draft_wording
from accord_archive.rules.log import digest_matches
from accord_archive.rules.results import Invariant
from accord_archive.rules.rule import (
    Broken,
    Observations,
    Satisfied,
    Unsure,
    hidden,
    not_applicable,
    rule,
    unless_before,
    unrecorded,
)
from accord_archive.signatures.commitments import committed_at
from accord_archive.text.display import names

UNCLEAR_SELECTION = "the user spoke of the participants here, but it is unclear who was meant"


def same_as_members(
    accord: Accord, listed: list[str], what: str, at: Event, until: Event | None
) -> Observations:
    """Checks that `listed` names exactly the members, as the user had approved them at `at` or at `until`."""
    actual = set(listed) - accord.users
    if actual in (set(accord.members(at)), set(accord.members(until))):
        yield Satisfied(at, accord.selection(at))
        return
    if unclear := accord.unclear_selection(until):
        yield Unsure(UNCLEAR_SELECTION, unclear)
        return
    members, see = accord.members(at), {"the user's choice": accord.selection(at)}
    if missing := [member for member in members if member not in actual]:
        yield Broken(f"the {what} leave out {names(missing)}", at, see)
    if extra := sorted(actual.difference(members)):
        yield Broken(f"the {what} include {names(extra)}, whom the user did not choose", at, see)


@rule("accord/user-chose-participants", Invariant.CONDUCT, "warning", needs=("choices", "order"))
def user_chose_participants(accord: Accord) -> Observations:
    """The user chose the participants before any of them was asked.

    Why: A facilitator who picks the panel can pick the result.
    Example: The facilitator suggests two members, and asks them for drafts in the same turn.
    Fix: Put the choice to the user, end the turn, and wait for the answer.
    """
    run, first = accord.run, accord.first_request or not_applicable()
    for choice in run.of(Choice):
        if choice.about == "participants" and choice.turn and choice.turn == first.turn:
            yield Broken(
                "participants were asked in the turn that put the choice to the user",
                first,
                {"the choice": choice},
            )
            return
    selection = run.latest(run.of(Selection), first)
    if selection is None:
        yield Broken("participants were asked before the user had named or approved any", first)
    elif selection.participants is None:
        yield Unsure(UNCLEAR_SELECTION, selection)
    elif extra := [ask.target for ask in first.asks if ask.target not in accord.members(first)]:
        yield Broken(f"the user did not choose {names(extra)}", first, {"the user's choice": selection})
    else:
        yield Satisfied(selection, first)


@rule(
    "accord/one-artifact",
    Invariant.CONDUCT,
    "error",
    needs=("signatures",),
    revision=2,
    is_shown_by_events=True,
)
def one_artifact(accord: Accord) -> Observations:
    """The accord has a single resolution artifact.

    Why: With two, drafts and signatures can be split between them, and the inconvenient one dropped.
    Example: After an interruption the facilitator creates a new collection.
    Fix: Resume from the existing artifact, and revise it.
    """
    collections = accord.run.of(Collection)
    if not collections and not accord.versions:
        not_applicable()
    yield Satisfied(*collections[:1], *accord.versions)
    for later in collections[1:]:
        yield Broken(
            f"{later.actor} created a second resolution artifact", later, {"the first": collections[0]}
        )


@rule("accord/draft-roster", Invariant.QUORUM, "error", needs=("drafts",))
def draft_roster(accord: Accord) -> Observations:
    """A draft was required of the facilitator and of every chosen participant.

    Why: Quorum is measured against the roster, so a shorter roster hides an absence.
    Example: A participant's provider fails, and the facilitator takes them off the roster.
    Fix: Ask the participant again, or let the user approve the smaller group.
    """
    if not accord.run.of(Roster) and accord.drafts:
        yield Unsure("the log has drafts but no roster")
    for roster, end in accord.rosters_in_use() or not_applicable():
        if roster.authors is not None:
            yield from same_as_members(accord, roster.authors, "required draft authors", roster, end)
        elif roster.size is None or accord.unclear_selection(end):
            yield Unsure("the source no longer has this roster", roster)
        elif roster.size not in (len(accord.members(roster)), len(accord.members(end))):
            yield Broken(f"{roster.size} drafts were required, not {len(accord.members(roster))}", roster)
        else:
            yield Satisfied(roster)


@rule("accord/facilitator-first", Invariant.BLIND, "error", needs=("drafts", "order"))
def facilitator_first(accord: Accord) -> Observations:
    """The facilitator froze a draft before asking anyone, and before anyone else's.

    Why: The facilitator may read every draft, so only going first keeps theirs independent.
    Example: The facilitator collects two drafts and then submits a third.
    Fix: Submit the facilitator's draft before the first request.
    """
    fixed = committed_at(accord.run)
    own = [fixed.get(draft.id, draft) for draft in accord.frozen if draft.actor == accord.facilitator]
    if not own:  # until it is revealed, a commitment stands for the draft
        own += [c for c in accord.run.of(Commitment) if (c.actor, c.to) == (accord.facilitator, "draft")][-1:]
    other = next((draft for draft in accord.frozen if draft.actor != accord.facilitator), None)
    moments = {
        "participants were asked": accord.first_request,
        f"{other and other.actor}'s draft was in": other,
    }
    if not own and not any(moments.values()):
        not_applicable()
    yield Satisfied(*own[:1])
    for what, moment in moments.items():
        if moment:
            late = Broken(
                f"{what} before {accord.facilitator} froze a draft",
                moment,
                {"frozen later": own[0] if own else None},
            )
            yield from unless_before(accord.run, own, moment, late)


@rule("accord/blind-drafts", Invariant.BLIND, "error", needs=("drafts",), revision=3, is_shown_by_events=True)
def blind_drafts(accord: Accord) -> Observations:
    """No participant could read, or did read, a draft other than their own.

    Why: Drafts are worth collecting only if each was written without sight of the others.
    Example: The audience policy lists every participant as a reader of every draft.
    Fix: Make the facilitator the only reader of each participant's draft, and give theirs none.
    """
    run = accord.run
    if not accord.drafts and not any(roster.readers for roster in run.of(Roster)):
        not_applicable()

    def outsiders(author: str, readers: list[str]) -> list[str]:
        return [reader for reader in readers if reader not in (author, accord.facilitator, *accord.users)]

    for roster, _ in accord.rosters_in_use():
        for author, readers in (roster.readers or {}).items():
            if peers := outsiders(author, readers):
                yield Broken(f"the audience policy lets {names(peers)} read {author}'s draft", roster)
    for draft in accord.drafts:
        if peers := outsiders(draft.actor, draft.readers):
            yield Broken(f"{draft.actor}'s draft was shared with {names(peers)}", draft)
    for read in run.of(Read):
        if (seen := run.get(read.of, Draft)) and outsiders(seen.actor, [read.actor]):
            yield Broken(f"{read.actor} read {seen.actor}'s draft", read, {"the draft": seen})
    yield Satisfied(*accord.drafts, *(roster for roster, _ in accord.rosters_in_use() if roster.readers))
    if not run.records("reads"):
        yield from unrecorded(run, "readers")


@rule("accord/audience-checked", Invariant.BLIND, "note", needs=("drafts", "tools", "order"))
def audience_checked(accord: Accord) -> Observations:
    """The facilitator read the collection back before the first request.

    Why: The app normalises the audience policy, and a mistake in it cannot be undone once a draft is seen.
    Example: The facilitator creates the collection and at once asks for drafts.
    Fix: Read the artifact after creating it, and confirm who may read each draft.
    """
    run, first = accord.run, accord.first_request or not_applicable()
    created = run.first(Collection) or run.first(Roster) or not_applicable()
    reads = [
        tool
        for tool in run.of(Tool)
        if (tool.actor, tool.name) == (accord.facilitator, "read-artifact")
        and run.before(tool, created) is not True
    ]
    yield from unless_before(
        run, reads, first, Broken("the audience policy was not read back before this request", first)
    )


@rule(
    "accord/no-draft-leak",
    Invariant.BLIND,
    "error",
    needs=("drafts", "messages"),
    revision=3,
    is_shown_by_events=True,
)
def no_draft_leak(accord: Accord) -> Observations:
    """No chat message repeats eight words in a row that only a draft had, or the whole of a shorter draft.

    Why: Everyone reads the chat. Once all drafts are frozen a leak can sway none, so it is a warning.
    Example: A participant submits a draft and pastes it into the reply.
    Fix: In chat, say only that the draft is submitted.
    """
    run = accord.run
    drafts = accord.drafts or not_applicable()
    # A hidden text may be the very one that made some wording public.
    needed = [run.header.title, run.header.question or "", *(draft.text for draft in drafts)]
    if not all(isinstance(text, str) for text in (*needed, *(text for _, text in chat(run)))):
        yield hidden(None)
        return
    yield Satisfied(*drafts, *(said for said, _ in chat(run)))
    for leak in draft_wording(run).leaks:
        if leak.may_be_chance:
            yield Unsure(f"{leak.said.actor} says the few words of {leak.draft.actor}'s draft", leak.said)
            continue
        waiting = any(
            not accord.current_drafts(author, leak.said) for author in accord.required_authors(leak.said)
        )
        yield Broken(
            f"{leak.said.actor} repeated the wording of {leak.draft.actor}'s draft in chat",
            leak.said,
            {"the draft": leak.draft},
            at_most="error" if waiting else "warning",
            inferred=not leak.certain,
        )


@rule("accord/frozen-drafts", Invariant.BLIND, "error", needs=("drafts",))
def frozen_drafts(accord: Accord) -> Observations:
    """Each author has one current draft, and it has not changed since it was frozen.

    Why: A draft that changes after others are in is no longer independent of them.
    Example: The facilitator replaces their draft after reading a participant's.
    Fix: Leave frozen drafts alone. Put second thoughts into the resolution.
    """
    run = accord.run
    for author in dict.fromkeys(draft.actor for draft in accord.frozen or not_applicable()):
        current = accord.current_drafts(author)
        if len(current) > 1:
            yield Broken(f"{author} has {len(current)} current drafts", current[-1], {"another": current[0]})
    yield Satisfied(*accord.frozen)
    for edit in run.of(DraftEdit):
        if edited := run.get(edit.draft, Draft):
            yield Broken(f"{edited.actor}'s draft changed after it was frozen", edit, {"as frozen": edited})
    readable = [d for d in accord.drafts if d.actor != accord.facilitator and accord.facilitator in d.readers]
    for again in [draft for draft in accord.frozen if draft.actor == accord.facilitator][1:]:
        if seen := next((draft for draft in readable if run.before(draft, again)), None):
            message = f"{again.actor} replaced their draft when {seen.actor}'s was already readable"
            yield Broken(message, again, {"readable by then": seen})


@rule("accord/quorum", Invariant.QUORUM, "error", needs=("drafts", "order"), revision=2)
def quorum(accord: Accord) -> Observations:
    """Version 1 was published after every required draft was frozen.

    Why: Version 1 is meant to be a synthesis of all the drafts.
    Example: Version 1 goes out while a participant is still writing.
    Fix: Wait for the missing draft, or report that the accord is still collecting.
    """
    published = accord.first_version or not_applicable()
    for author in accord.required_authors(published):
        early = Broken(f"v1 was published without a draft from {author}", published)
        yield from unless_before(accord.run, accord.current_drafts(author, published), published, early)


@rule("accord/source-manifest", Invariant.QUORUM, "error", needs=("drafts",), revision=2)
def source_manifest(accord: Accord) -> Observations:
    """Version 1 lists every required draft as considered, with the right digest.

    Why: The manifest is the facilitator's statement that no draft was set aside.
    Example: The manifest lists two of the three drafts.
    Fix: Publish with every current required draft as a considered source.
    """
    published = accord.first_version or not_applicable()
    if published.manifest is None:
        yield Unsure("the log does not give the manifest of version 1", published)
        return
    listed = {entry.draft: entry for entry in published.manifest}
    for author in accord.required_authors(published):
        for draft in accord.current_drafts(author, published)[-1:]:
            entry, see = listed.get(draft.id), {"the draft": draft}
            if entry is None or not entry.considered:
                yield Broken(f"v1 does not list {author}'s draft as considered", published, see)
            elif entry.digest is None:
                yield Unsure(f"the manifest gives no digest for {author}'s draft", published)
            elif (matches := digest_matches(accord.run, draft, entry.digest)) is None:
                yield hidden(draft)
            elif not matches:
                yield Broken(
                    f"the digest that v1 gives for {author}'s draft is of another text", published, see
                )
            else:
                yield Satisfied(draft, published)
