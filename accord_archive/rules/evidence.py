"""What each kind of evidence is, and which source would show it."""

from accord_archive.model.header import Evidence

_APP = "a current AccordAgents database"
_HOST = "the host's own log"
_EITHER = "the host's own log, or a log from the recorder"

_MEANING: dict[Evidence, tuple[str, str]] = {
    "order": ("the order of events", _EITHER),
    "messages": ("all that was said", "the log of the app or host"),
    "choices": ("the user's choices", _APP),
    "requests": ("participant requests", _APP),
    "drafts": ("blind drafts", _APP),
    "readers": ("who could read each draft", _APP),
    "signatures": ("versions and signatures", _APP),
    "operations": ("operation ids", _APP),
    "tools": ("tool calls", "the log of the app or host"),
    "prompts": ("the prompts as they were sent", _HOST),
    "reads": ("what each seat read", f"{_HOST}, with its sub-agents' logs"),
    "vendors": ("the model ids that the runtime used", _HOST),
    "authors": ("who wrote each file", _HOST),
    "rounds": ("each seat's answer in each round", "the whole folder or the host's own log"),
    "dossiers": ("the round dossiers", "the whole folder or the host's own log"),
    "ballots": ("each seat's vote", "a ballot with one line per seat, or the host's own log"),
    "documents": ("the whole set of documents", "the whole folder"),
    "replies": ("the evaluator's own replies", "the journal or the host's own log"),
    "text": ("all that was written about the run", "a reading of its documents"),
}

IN_DOCUMENTS: frozenset[Evidence] = frozenset({"rounds", "dossiers", "ballots", "text"})
"""The kinds of evidence that a fuller reading of a run's documents could supply."""


def meaning(evidence: Evidence) -> str:
    return _MEANING[evidence][0]


def lacking(evidence: Evidence) -> str:
    what, where = _MEANING[evidence]
    return f"this source does not record {what}; {where} would show it"
