"""Removes home folders from paths, since their names identify people."""

import re

_SEP = r"(?:\\{1,2}/?|/|%2[Ff]|%5[Cc])"
_MOUNT = r"(?:/(?:var|usr|export|nfs|net|mnt|data|System/Volumes/Data|(?:Volumes|mnt|media)/[\w -]{1,40}))"
_ROOTS = (
    rf"{_MOUNT}?{_SEP}(?:home|HOME|Users|USERS){_SEP}",
    rf"(?:[A-Za-z](?::|%3[Aa])|/(?:mnt|cygdrive)/[A-Za-z]|/[A-Za-z](?=/[Uu])){_SEP}(?i:users|home){_SEP}",
    rf"{_SEP}{{2}}wsl(?:\$|\.localhost){_SEP}[\w.-]{{1,40}}{_SEP}home{_SEP}",
)
# A home folder must start a path. It may follow a compiler's flag, an escaped line feed or "//file".
_STARTS_A_PATH = r"(?:(?<![A-Za-z0-9.-])|(?<=\s-[IL])|(?<=\\n)|(?<=//file))"
_HOME = re.compile(rf"{_STARTS_A_PATH}(?:{'|'.join(_ROOTS)})(?!\d+\b)[\w.@-]+")
# A host names a project's folder after its path, with dashes for the slashes.
_DASHED_HOME = re.compile(
    r"(?<![\w.-])(?:[A-Za-z]-|-(?=-Users-\w+-)|-mnt-[a-z]|-var|-[a-z](?=-Users))?-(?:home|Users)-\w+"
)
_SURNAME = re.compile(r"(?<![\w~])~(?: [A-Z][\w.-]{0,40}){1,2}(?=[\\/])|(?<![\w~])~ [a-z]{1,40}(?=\\)")


def without_home(text: str) -> str:
    """Returns `text` with each home folder written as ~."""
    if any(word in text for word in ("home", "Home", "HOME", "Users", "users", "USERS")):
        text = _DASHED_HOME.sub("~", _HOME.sub("~", text))
    return _SURNAME.sub("~", text) if "~" in text else text
