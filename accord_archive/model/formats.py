"""What formats 2 and 3 of the run log added. A log is written in the oldest format that can hold it."""

from collections.abc import Mapping
from typing import Any

NEW_KEYS = frozenset(
    {"abstentions", "aliases", "answers", "awaited", "cite", "conditions", "fate", "made_up", "motion"}
    | {"only_item", "reading", "stance", "threshold", "void", "voters", "write_in"}
)
_NEW_TOPICS = frozenset(
    {"blindness", "consensus", "elimination", "exclusion", "limits"}
    | {"proposal", "quorum", "threshold", "version"}
)
KEYS_OF_FORMAT_3 = frozenset(
    {"author", "declared", "dismissed", "only_actors", "ranking", "reviews", "reworded", "rules_unknown"}
)
_TERMS_OF_FORMAT_2 = frozenset(
    {"members", "quorum", "pass", "veto", "blind", "vendors", "signed", "max-rounds"}
)
_FIRST_PROTOCOLS = ("accord", "request", "council", "counsel", "decide")


def implies_format_2(header: Mapping[str, Any]) -> bool:
    """True if the header uses a protocol or a key that format 1 lacks.

    A release that knows only format 1 cannot open such a run, so its header need not name format 2.
    """
    return header["protocol"] not in _FIRST_PROTOCOLS or any(
        header.get(key) is not None for key in ("charter", "answers", "actor_keys", "require_signatures")
    )


def is_new_in_any_log(record: Mapping[str, Any]) -> bool:
    """True for a signed step or a correction, which need format 2 but are accepted under any header."""
    return "signed" in record or record.get("type") == "correction"


def new_in_format_2(record: Mapping[str, Any]) -> str | None:
    """Returns the first key or value of a valid header or event that format 1 lacks, or None."""
    if not NEW_KEYS.isdisjoint(record):
        return min(NEW_KEYS.intersection(record))
    match record.get("type"):
        case None if implies_format_2(record):
            return "charter"
        case None if "text" in record["records"]:
            return "text"
        case None | "item":
            named = record.get("actors") or record.get("options") or ()
            return next((key for each in named for key in each if key in NEW_KEYS), None)
        case "vote" | "resolution" if "version" in record:
            return "version"
        case "claim" if record["outcome"] == "rejected":
            return "rejected"
        case "unread" if record["about"] in _NEW_TOPICS:
            return str(record["about"])
        case "aside":
            return "aside"
    return None


def needs_format_3(record: Mapping[str, Any]) -> bool:
    """True for a valid header or event that format 2 cannot hold. It is accepted under any header."""
    kind = record.get("type")
    terms = record.get("terms" if kind == "charter" else "charter") or {}
    options = record.get("options", ()) if kind == "item" else ()
    own_keys = {"vote": ("failed",), "resolution": ("actor", "reason"), "message": ("version",)}.get(
        kind or "", ()
    )
    return (
        not all(map(KEYS_OF_FORMAT_3.isdisjoint, (record, *options)))
        or any(key in record for key in own_keys)
        or record.get("about") == "answer"
        or kind in ("prompt", "arrival")
        or not _TERMS_OF_FORMAT_2.issuperset(terms)
        or "any" in (terms.get("members"), terms.get("veto"))
        or ("signed" in record and '"terms":' in record["signed"]["statement"])
    )
