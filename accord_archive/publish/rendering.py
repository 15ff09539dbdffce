"""The templates, and the few words and filters that all of them share."""

from datetime import datetime
from functools import cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from accord_archive import protocols
from accord_archive.overview.gist import without_markup
from accord_archive.overview.words import KINDS_OF_RUN, STATUS_MEANS, STOOD, outcome_named
from accord_archive.publish import glossary, urls
from accord_archive.rules.evidence import meaning
from accord_archive.rules.results import Invariant
from accord_archive.signatures.judging import IN_WORDS
from accord_archive.text.display import counted, upper_first, visible
from accord_archive.text.slugs import slug

VERDICTS = {
    "holds": ("✓", "Passed"),
    "violated": ("✗", "Violated"),
    "unproven": ("?", "Unproven"),
    "not-applicable": ("–", "Not applicable"),
}


_ALIKE = {"decided": "decided by one AI model", "resolved": "decided by a group"}
"""The outcomes that share a name elsewhere, and that a menu must tell apart."""


def _words(value: str) -> str:
    return value.replace("-", " ").replace("_", " ")


def _outcome(name: str) -> str:
    """Returns an outcome in plain words, whichever protocol it belongs to."""
    own = (each for each in protocols.NAMES if name in protocols.protocol_named(each).outcome_labels)
    return _ALIKE.get(name) or outcome_named(next(own, "board"), name)


def _day(moment: datetime | str | None) -> str:
    return str(moment)[:10] if moment else "date unknown"


# A decision's page has dozens of these, and all such pages lie equally deep, so each is made once.
_FROM_A_DECISION = "../../"


@cache
def _linked(rule_id: str) -> Markup:
    return Markup('<a class="aa-meta" href="{}">{}</a>').format(
        _FROM_A_DECISION + urls.rule(rule_id), rule_id
    )


@cache
def _judged(rule_id: str, verdict: str) -> Markup:
    """Returns a verdict as HTML, with what its rule asks for and a link to the rule."""
    rule = protocols.find_rule(rule_id)
    asks = "The rule is: “" + glossary.explained(rule.summary, _FROM_A_DECISION) + "”" if rule else ""
    return Markup("<strong>{}.</strong> {} {}").format(VERDICTS[verdict][1], asks, _linked(rule_id))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(__package__), PackageLoader(protocols.__name__, "")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "words": _words,
        "day": _day,
        "outcome": _outcome,
        "counted": counted,
        "slug": slug,
        "plain": without_markup,
        "evidence": meaning,
        "linked": _linked,
        "judged": _judged,
        "explained": glossary.explained,
        "upper_first": upper_first,
        "plain_figures": glossary.with_plain_figures,
    }
    environment.globals |= {
        "VERDICTS": VERDICTS,
        "STOOD": STOOD,
        "STATUS_MEANS": STATUS_MEANS,
        "KINDS_OF_RUN": KINDS_OF_RUN,
        "SIGNED": IN_WORDS,
        "INVARIANTS": list(Invariant),
        "NOT_CHECKED": protocols.not_checked(),
        "urls": urls,
        "glossary": glossary,
    }
    return environment


def render(template: str, url: str, **values: Any) -> str:
    """Renders a template for the page at `url`. Its `root` is the path back to the archive's front page."""
    html = _environment().get_template(f"{template}.html").render(root="../" * url.count("/"), **values)
    return visible(html, "&lt;{}&gt;")  # escaped in one place, so no control character slips past
