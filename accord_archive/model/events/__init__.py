"""The events that protocols share. A protocol's own are in its folder."""

from accord_archive.model.events import asking, common, drafting, voting
from accord_archive.model.events.common import EVENT_TYPES, Event

__all__ = ["EVENT_TYPES", "Event", "asking", "common", "drafting", "voting"]
