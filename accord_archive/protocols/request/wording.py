"""The one sentence that the protocol prescribes to the letter."""

import re

PENDING_LINE = "Participant request is awaiting User approval."

# A host may make a skill sign off below the protocol's own last line.
_SIGN_OFF = re.compile(r"Skill [\w ]{1,40}:")


def ends_with_pending_line(text: str) -> bool:
    lines = [line.strip(" *_`") for line in text.splitlines() if line.strip()]
    spoken = [line for line in lines if not _SIGN_OFF.match(line)]
    return bool(spoken) and spoken[-1].endswith(PENDING_LINE)
