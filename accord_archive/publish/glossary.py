"""The terms that the pages use, with their meanings."""

import re
from functools import lru_cache

from markupsafe import Markup

URL = "words/"

TERMS = {
    "Whether to believe a result": {
        "confirmed": "The record supports the result that is reported. It may still be a bad decision.",
        "open": "No final result has been reported yet.",
        "breach": "The record shows that a rule was broken.",
        "unconfirmed": "The record lacks something needed to check the result. It may still be right.",
        "in force": "The decision was adopted, is confirmed or has a waiver, and has not been reversed.",
        "partly in force": "Some items were adopted and are in force. The rest were rejected or left open.",
        "waiver": "The publisher's stated reason for accepting a result despite a breach.",
    },
    "Ways to decide": {
        "board": "Any group that votes by rules of its own. The reviewers of a pull request are one.",
        "council": "Three or more members debate over several rounds, and then vote among options.",
        "accord": "Each member writes a draft alone. Then all must approve one joint text.",
        "counsel": "Two AI models from different makers review a plan. They advise, and the chair decides.",
        "decide": "One outside AI model chooses among options that were fixed beforehand.",
        "request": "One participant asks others for an answer. Nothing is decided.",
    },
    "People and papers": {
        "run": "One occasion on which a group took up a question, from start to result.",
        "record": "All that was kept of a run: its messages, votes and documents.",
        "facilitator": "Whoever runs the discussion and writes the record. Also called the chair.",
        "seat": "A member with a vote, or a reviewer.",
        "charter": "A group's own rules: who its members are, and how many votes it takes to pass.",
        "quorum": "The number of members who must answer for a decision to count.",
        "blind": "Written without seeing anybody else's answer.",
        "dossier": "The briefing that every member gets before a round.",
        "tally": "The count of a vote, as the record states it.",
        "runoff": "A second vote among the options that tied.",
        "altitude": "The level of detail at which a plan asks to be reviewed.",
        "synthesis": "The final answer of the one who weighs the arguments.",
        "reading": "A list of the facts in free-form documents, each with the words that show it.",
        "sealed": "Stored so that any later change can be detected.",
    },
}

# Only these terms are linked. The others are also everyday words, so a link could mislead.
_LINKED = "accord|counsel|facilitator|seat|charter|quorum|blind|dossier|tally|runoff|altitude|synthesis"
_TERM = re.compile(rf"(?<![\w/-])({_LINKED})s?(?![\w/-])", re.I)
_FIGURES = re.compile(r"(?<=\()[\w-]+ \d+(?:, [\w-]+ \d+)+(?=\))")


def _figures_in_words(figures: re.Match[str]) -> str:
    return ", ".join("{1} for {0}".format(*each.split()) for each in figures[0].split(", "))


def with_plain_figures(note: str) -> str:
    """Turns "(L2 3, L1 1)" into "(3 for L2, 1 for L1)"."""
    return _FIGURES.sub(_figures_in_words, note)


@lru_cache(maxsize=1024)
def explained(sentence: str, root: str) -> Markup:
    """Escapes the sentence, and links each term in it to its meaning."""
    link = Markup('<a class="aa-term" href="{}#{}">{}</a>')
    pieces, end = list[str](), 0
    for term in _TERM.finditer(sentence):
        pieces += sentence[end : term.start()], link.format(root + URL, term[1].lower(), term[0])
        end = term.end()
    return Markup().join([*pieces, sentence[end:]])
