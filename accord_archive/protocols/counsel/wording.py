"""What two members' prompts must have in common."""

import re

from accord_archive.rules.wording import words

_VENDOR_WORDS = {"openai", "anthropic", "codex", "claude", "gpt"}
_REPORT_FILE = re.compile(r"review-[^\s/]{1,80}\.md")
_DELIVERY = re.compile(r"\W*(?:write|save|return|put|otherwise return)\b.{0,40}\b(?:report|review)\b", re.I)


def shared_part(prompt: str, members: list[str]) -> list[str]:
    """Returns a prompt's words, without the members' names and where the report goes."""
    sentences = re.split(r"(?<=[.;!?])\s+|\n", _REPORT_FILE.sub("review", prompt))
    own_words = _VENDOR_WORDS.union(*map(words, members))
    return [word for s in sentences if not _DELIVERY.match(s) for word in words(s) if word not in own_words]
