"""Home folders name their owners, so they are taken out of all that is shared."""

import re

_SEP = r"(?:\\{1,2}|/)"
_ROOTS = (
    r"(?:/(?:var|usr|export|System/Volumes/Data))?/(?:home|Users)/",
    rf"(?:[A-Za-z]:|(?:/mnt|/cygdrive)?/[A-Za-z]){_SEP}Users{_SEP}",
    rf"{_SEP}{{2}}wsl(?:\$|\.localhost){_SEP}[\w.-]{{1,40}}{_SEP}home{_SEP}",
)
_HOME = re.compile(rf"(?<![\w.-])(?:{'|'.join(_ROOTS)})[\w.@-]+")
# A host names a project's folder after its path, with dashes for the slashes.
_DASHED_HOME = re.compile(r"(?<![\w.-])(?:[A-Za-z]-|-mnt-[a-z]|-var|-[a-z](?=-Users))?-(?:home|Users)-\w+")
_SURNAME = re.compile(r"(?<![\w~])~(?: [A-Z][\w.-]{0,40}){1,2}(?=[\\/])")


def without_home(text: str) -> str:
    """`text` with each home folder written as ~."""
    if "home" in text or "Users" in text:
        text = _DASHED_HOME.sub("~", _HOME.sub("~", text))
    return _SURNAME.sub("~", text) if "~ " in text else text
