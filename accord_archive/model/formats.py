"""What format 2 of the run log added. A log that uses none of it is still written as format 1."""

from collections.abc import Mapping
from typing import Any

NEW_KEYS = frozenset(
    {"abstentions", "aliases", "awaited", "cite", "conditions", "fate", "motion"}
    | {"only_item", "reading", "threshold", "void", "voters", "write_in"}
)
_NEW_TOPICS = ("consensus", "elimination", "exclusion", "proposal", "quorum", "threshold")


def new_in_format_2(record: Mapping[str, Any]) -> str | None:
    """The first thing in a valid header or event that format 1 does not have."""
    if not NEW_KEYS.isdisjoint(record):
        return min(NEW_KEYS.intersection(record))
    match record.get("type"):
        case None if "text" in record["records"]:
            return "text"
        case None | "item":
            named = record.get("actors") or record.get("options") or ()
            return "aliases" if any("aliases" in each for each in named) else None
        case "unread" if record["about"] in _NEW_TOPICS:
            return str(record["about"])
        case "aside":
            return "aside"
    return None
