"""What one page is, by itself: a record of a vote, a part of one, or neither."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

from accord_archive.model.events.common import DocumentKind
from accord_archive.readings.blocks import Blocks
from accord_archive.readings.names import spelling
from accord_archive.readings.vocabulary import DECIDED, QUORUM, is_english, stems
from accord_archive.sources.documents.kinds import kind_of
from accord_archive.sources.documents.page import Page
from accord_archive.sources.documents.voting.ballots import Minutes
from accord_archive.sources.documents.voting.words import COUNCIL, MEMBERS, SEATS, VOTING

_MAY_MATTER = re.compile(f"{VOTING.pattern}|{MEMBERS.pattern}|approv|lgtm|accept", re.I)
_PLACEHOLDER = re.compile(
    r"<[A-Za-z][\w-]*(?:[ _-][\w-]+){1,8}>|\{\{[^{}\n]{1,60}\}\}|YYYY-MM-DD|\[(?:your|insert|name)\b", re.I
)
_A_PROMPT = re.compile(
    r"\A---\n(?=.*?^name:)(?=.*?^description:).*?^---$.*?^You(?: are|r job|r task)\b", re.M | re.S
)
_A_FORM = stems("template skill$ contributing$ governance$ how_to guide$")
_PANEL = re.compile(rf"{COUNCIL.pattern}|\b(?:panel|jury|board|committee|deliberation|debate)\b", re.I)
# A manual says what is done, and a record what was.
_TOOK_PLACE = stems(
    "voted$ (?:was|were)_(?:adopted|carried|seated) we_convened "
    "(?:council|board|panel|committee)_(?:resolved|adopted|decided|met|approved|rejected)$"
)
_A_COUNT = re.compile(r"^\W{0,8}(?:final )?tally\W[^\n]{0,80}\d", re.I | re.M)
_ITS_END = re.compile(r"^#+[^\n]{0,12}\b(?:resolutions?|dissent)\W*$", re.I | re.M)
_DECIDING = stems(
    "review decid decision outcome result consensus tally motion approv reject seat quorum resol"
)
_IN_GENERAL = re.compile(r"\b(?:is|are|be|was|were|has|have|who|that|which)\s+voted\b", re.I)
_QUOTED = re.compile(r'"[^"\n]*"')
_OPENING = 1500


def _is_a_form(page: Page, title: str, *, named: bool) -> bool:
    has_blanks = len(_PLACEHOLDER.findall(page.text)) > 4 or re.search(r"template\W*$", title, re.I)
    return bool(
        has_blanks or _A_PROMPT.search(page.text[:_OPENING]) or (_A_FORM.search(page.stem) and not named)
    )


def _is_of_a_decision(document: Blocks) -> bool:
    """A table of what is approved and what is not, with no word of anybody deciding, is only a list."""
    prose = "\n".join(line.span.text for line in document.lines if line.kind != "row")
    is_one_table = len({line.header for line in document.lines} - {None}) == 1
    return (
        not is_one_table or not prose.isascii() or any(w.search(prose) for w in (VOTING, _PANEL, _DECIDING))
    )


def _tells_of_a_vote(document: Blocks, *, named: bool, has_roster: bool) -> bool:
    """Though no ballot can be read in it."""
    prose = _QUOTED.sub("", "\n".join(line.span.text for line in document.lines if line.kind != "code"))
    if not ((named or _PANEL.search(prose[:_OPENING])) and VOTING.search(prose)):
        return False
    if _A_COUNT.search(prose) and _ITS_END.search(prose):
        return True
    if not is_english(document.whole):
        return has_roster and bool(DECIDED.search(prose))
    return len(_TOOK_PLACE.findall(_IN_GENERAL.sub("", prose))) >= (1 if has_roster else 2)


@dataclass(eq=False)
class Survey:
    name: str
    kind: DocumentKind | None
    words: str
    seats: list[str]
    has_ballots: bool = False
    is_a_record: bool = False

    @classmethod
    def of(cls, page: Page, *, named: bool) -> "Survey":
        document = Blocks(page.name, page.text)
        text, survey = document.folded, cls(page.path, kind_of(document), spelling(page.text), [])
        title = next((line.content.text for line in document.lines if line.kind == "heading"), "")
        if _is_a_form(page, title, named=named) or not _MAY_MATTER.search(text):
            return survey
        minutes = Minutes([document])
        survey.seats = [spelling(seat.written) for seat in minutes.roster]
        survey.has_ballots = bool(minutes.ballots)
        called = f"{title} {page.stem} {page.markdown.front_matter.get('id', '') if survey.seats else ''}"
        is_called_a_council = COUNCIL.search(called) or len(COUNCIL.findall(text)) > 1
        is_of_a_council = survey.seats and is_called_a_council and (SEATS.search(text) or QUORUM.search(text))
        is_told = (named or survey.kind != "overview") and _tells_of_a_vote(
            document, named=named, has_roster=any(seat.name.line.kind != "code" for seat in minutes.roster)
        )
        survey.is_a_record = (
            (survey.has_ballots and _is_of_a_decision(document)) or is_told or bool(named and is_of_a_council)
        )
        return survey

    @property
    def path(self) -> PurePath:
        return PurePath(self.name)

    @property
    def is_whole(self) -> bool:
        """It has both its roster and its votes, and so is no part of another record."""
        return self.has_ballots and bool(self.seats) and self.kind not in ("transcript", "ballot")

    def names(self, seats: Sequence[str]) -> int:
        return sum(seat in self.words for seat in seats)

    def kind_under(self, home: PurePath) -> DocumentKind | None:
        """Within a run, a sub-folder's name does tell what its pages are."""
        return self.kind or kind_of(Blocks(self.path.relative_to(home).as_posix(), ""))
