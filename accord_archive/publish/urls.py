"""The site's addresses, from its front page. They are made of ids alone, and never change."""

from functools import lru_cache

from accord_archive.text.slugs import slug

SECTIONS = {
    "": "Overview",
    "decisions/": "Decisions",
    "dissent/": "Dissent",
    "revisit/": "To revisit",
    "corrections/": "Corrections",
    "process/": "Process",
    "participants/": "Participants",
    "rules/": "Rules",
    "search/": "Search",
    "verify/": "Verify",
}
TABS = ("", "decisions/", "dissent/", "revisit/", "process/", "search/")
"""The sections in the theme's navigation. Every page's foot links to all of them."""
DATA, ASSETS = "data/", "assets/accord-archive/"


def decision(run_id: str) -> str:
    return f"decisions/{slug(run_id)}/"


def participant(actor: str) -> str:
    return f"participants/{slug(actor)}/"


@lru_cache(maxsize=256)
def rule(rule_id: str) -> str:
    return f"rules/{slug(rule_id.replace('/', '-'))}/"


def paged(first: str, number: int) -> str:
    """Returns the address of a list's nth page. No slug looks like "page_2", so it cannot clash."""
    return first if number == 1 else f"{first}page_{number}/"


def part(run_id: str, name: str, number: int = 1) -> str:
    return f"{decision(run_id)}{name}/" if number == 1 else f"{decision(run_id)}{name}-{number}/"


def source(run_id: str, document: str) -> str:
    return part(run_id, f"source-{slug(document)}")
