"""Home folders name their owners, so they are taken out of all that is shared."""

import re

_HOME = re.compile(r"(?<![\w.-])(?:/home/|/Users/|[A-Za-z]:(?:\\{1,2}|/)Users(?:\\{1,2}|/))[\w.@-]+")
_DASHED_HOME = re.compile(r"(?<=[/\\])-(?:home|Users)-\w+")


def without_home(text: str) -> str:
    """`text` with each home folder written as ~."""
    if "home" not in text and "Users" not in text:
        return text
    return _DASHED_HOME.sub("~", _HOME.sub("~", text))
