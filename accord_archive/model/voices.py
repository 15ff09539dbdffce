"""Tells a member's own words from somebody's account of them."""

from accord_archive.model.base import Text, shown
from accord_archive.model.events import Event
from accord_archive.model.events.common import Dissent
from accord_archive.model.run import Run

_ABOUT_AN_ACTOR = ("dissent", "exclusion", "account", "disposition", "document")


def is_own_voice(run: Run, event: Event) -> bool:
    """True if the event's texts are its actor's own words. A quotation from minutes may not be."""
    if not event.__dict__.get("actor") or event.type in _ABOUT_AN_ACTOR or event.__dict__.get("made_up"):
        return False
    is_logged = not event.cite and (event.source is None or run.basis(event) == "observed")
    return is_logged or event.is_document


def said_in(run: Run, dissent: Dissent) -> Event | None:
    """Returns the objector's own message or vote that holds the dissent word for word, if any."""
    words = shown(dissent.text)
    turns = run.turns_by_actor.get(dissent.actor or "", ()) if words else ()
    holding = (each for each in turns if isinstance(text := each.text, str) and words in text)
    return next((each for each in holding if is_own_voice(run, each)), None)


def without_reason(words: Text | None, reason: Text | None) -> Text | None:
    """Returns an objection's words, cut off where the reason for the ruling on it starts."""
    if isinstance(words, str) and isinstance(reason, str) and (start := words.find(reason)) > 0:
        return words[:start].rstrip().removesuffix("Rejected:").rstrip(" -–—*")
    return words
