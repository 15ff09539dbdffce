"""Every kind of event, by the name that its lines carry in `type`."""

from accord_archive.model.events import accord, common, council, counsel, decide
from accord_archive.model.events.common import Event

__all__ = ["EVENT_TYPES", "Event", "accord", "common", "council", "counsel", "decide"]

EVENT_TYPES: dict[str, type[Event]] = {
    kind.model_fields["type"].default: kind for kind in Event.__subclasses__()
}
