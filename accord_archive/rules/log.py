"""Rules for every run, about the log itself."""

from hashlib import sha256

from accord_archive.model.base import Text
from accord_archive.model.events import Event
from accord_archive.model.events.asking import Request
from accord_archive.model.events.common import Account, Cut, Document, Judgement, Message
from accord_archive.model.events.drafting import Draft, DraftEdit, Signature, Version
from accord_archive.model.header import RECORDER
from accord_archive.model.references import actors_in, references_in
from accord_archive.model.run import Run
from accord_archive.model.texts import text_values, texts
from accord_archive.rules.credentials import find_credential
from accord_archive.rules.results import Invariant
from accord_archive.rules.rule import (
    Broken,
    Observations,
    Satisfied,
    Unsure,
    hidden,
    not_applicable,
    rule,
)
from accord_archive.rules.wording import is_part_of


def _pass_if_complete(run: Run) -> Observations:
    """Yields a pass for the whole log, or a doubt if the log may leave anything out."""
    if run.header.records or run.of(Document):
        yield Satisfied(None)
    else:
        yield Unsure("this source keeps nothing in full", unread=True)


def _references(run: Run) -> Observations:
    known = {actor.id for actor in run.header.actors} | {"user"}
    seen: set[str] = set()
    applied = {id(slip.correction) for slip in run.slips}
    for event in (each for each in run.steps if id(each) not in applied):
        if event.id in seen:
            yield Broken(f"the id {event.id} is used twice", event, {"first here": run.get(event.id, Event)})
        for actor in actors_in(event):
            if actor not in known:
                yield Broken(f"{actor} is not one of the run's actors", event)
        for reference in references_in(event):
            if reference not in seen:
                yield from _check_forward_reference(run, event, reference)
        seen.add(event.id)


def _check_forward_reference(run: Run, event: Event, reference: str) -> Observations:
    target = run.get(reference, Event)
    if target is None and all(slip.old.id != reference for slip in run.slips):
        yield Broken(f"{event.id} refers to {reference}, which is not in the log", event)
    elif target and run.before(target, event) is False:
        yield Broken(f"{event.id} refers to {reference}, which came later", event, {"here": target})


def digest_matches(run: Run, draft: Draft, digest: Text) -> bool | None:
    """True if `digest` matches the draft's latest text, and None if either is hidden."""
    text = [draft.text, *(edit.text for edit in run.of(DraftEdit) if edit.draft == draft.id)][-1]
    if not isinstance(text, str) or not isinstance(digest, str):
        return None
    return sha256(text.encode()).hexdigest() == digest.lower()


def _versions(run: Run) -> Observations:
    published: dict[int, Version] = {}
    for version in run.of(Version):
        if published.setdefault(version.number, version) is not version:
            yield Broken(f"there are two versions numbered {version.number}", version)
        for entry in version.manifest or ():
            draft = run.get(entry.draft, Draft)
            if draft is None:
                yield Broken(f"the manifest lists {entry.draft}, which is no draft in the log", version)
            elif (
                entry.digest is not None and (matches := digest_matches(run, draft, entry.digest)) is not True
            ):
                message = f"the stored digest of {draft.actor}'s draft does not match its text"
                yield hidden(draft) if matches is None else Broken(message, version, {"the draft": draft})
    for signature in run.of(Signature):
        signed = published.get(signature.version)
        if signed is None or run.before(signed, signature) is False:
            yield Broken(f"{signature.actor} signed v{signature.version} before it existed", signature)


@rule("log/consistent", Invariant.HONESTY, "error", revision=2)
def consistent(run: Run) -> Observations:
    """The log agrees with itself: its actors, ids, references and digests all resolve.

    Why: Every other verdict assumes that the log describes something that could have happened.
    Example: A signature on version 3 stands above the line that publishes version 3.
    Fix: Correct the tool that wrote the log. If it was edited by hand, restore the original.
    """
    actors = [actor.id for actor in run.header.actors]
    if len(set(actors)) < len(actors):
        yield Broken("the header names an actor twice", None)
    yield from _references(run)
    yield from _versions(run)
    for request in run.of(Request):
        if not request.asks:
            yield Broken("a request has no target", request)
    yield from _pass_if_complete(run)


def _contradiction(account: Account, logged: Event) -> Observations:
    see = {"the log has": logged}
    if isinstance(logged, Judgement) and account.value:
        given = logged.choice
        if logged.is_unreadable:
            yield Unsure(f"{account.actor}'s own {account.subject} could not be read", logged)
        elif given != account.value:
            message = f"the document gives {account.actor}'s {account.subject} as {account.value}"
            yield Broken(f"{message}, but {account.actor} gave {given or 'none'}", account, see)
            return
    is_report = isinstance(logged, Judgement) and logged.is_document
    if account.text is not None and (is_report or isinstance(logged, Message | Document)):
        written = logged.__dict__["text"]
        if not isinstance(account.text, str) or not isinstance(written, str):
            yield hidden(account)
        elif not is_part_of(account.text, written):
            message = (
                f"the document's {account.subject} from {account.actor} is not what {account.actor} wrote"
            )
            yield Broken(message, account, see)


@rule("log/sources-agree", Invariant.HONESTY, "error", revision=3)
def sources_agree(run: Run) -> Observations:
    """No document gives a vote, report, note or answer that the runtime's log contradicts.

    Why: The documents are the facilitator's own account. The log is what the seats returned.
    Example: The transcript shows a vote for A from a seat whose session answered B.
    Fix: Correct the document, and count again.
    """
    if run.records("prompts") and (unread := run.unread("vote")):
        yield Unsure("a vote in the documents could not be held against the log", unread)
    if (run.header.tool == RECORDER or run.protocol == "council") and (unread := run.unread("record")):
        yield Unsure(unread.hint, unread)
    for account in run.of(Account) or not_applicable():
        if logged := run.get(account.of, Event):
            yield from _contradiction(account, logged)
            yield Satisfied(account, logged)
        else:
            what = "an answer" if account.subject == "answer" else f"a {account.subject}"
            yield Broken(f"a document gives {what} that {account.actor} never gave", account)


_SIGNS = {
    "torn-line": "the last line is cut off",
    "damaged-line": "a line within the run is damaged",
    "sequence-gap": "entries are missing from the sequence",
    "missing-child": "a sub-agent's log is missing",
}


@rule("log/complete", Invariant.CONDUCT, "warning", revision=2)
def complete(run: Run) -> Observations:
    """The source shows no sign that part of it is missing.

    Why: A breach, or what puts it right, may be in the missing part.
    Example: A host log ends in the middle of a line.
    Fix: Check the whole log, with its sub-agents' files, once the host has finished writing.
    """
    for cut in run.of(Cut):
        yield Broken(_SIGNS[cut.sign], cut)
    yield from _pass_if_complete(run)


@rule("log/no-secrets", Invariant.CONDUCT, "error", revision=3)
def no_secrets(run: Run) -> Observations:
    """No text holds a credential.

    Why: Logs are shared and archived. Sealing withholds such a text, but the source still has it.
    Example: A reviewer quotes a line of a .env file.
    Fix: Revoke the credential, and remove it from the source.
    """
    values = text_values(run)
    readable = [value for value in values if isinstance(value, str)]
    if len(readable) < len(values):
        yield hidden(None)
    yield from _pass_if_complete(run)
    # One search of everything first: nearly every run has none.
    if find_credential("\n".join(readable)):
        for slot in (each for each in texts(run) if isinstance(each.value, str) and not each.is_path):
            if (found := find_credential(slot.value)) and found.certain:
                yield Broken(f"the text {slot.id} holds {found.kind}", run.at_line(slot.line))
            elif found:
                yield Unsure(
                    f"the text {slot.id} may hold {found.kind}, so a seal withholds it",
                    run.at_line(slot.line),
                )
