"""All that a site's pages depend on besides its archive, so that a reader can make them again."""

from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from accord_archive.model.base import Model
from accord_archive.publish import urls
from accord_archive.settings import Publishing

FILE = f"{urls.DATA}made-with.json"


class Recipe(Model):
    program: str
    theme: str | None = None
    """The theme's fingerprint. None if the pages are part of the publisher's own MkDocs site."""
    url: str | None = None
    settings: Publishing


def fingerprint(*parts: object) -> str:
    return sha256(repr(parts).encode(errors="replace")).hexdigest()[:32]


@cache
def program() -> str:
    package = Path(__file__).parents[1]
    own = sorted(path for path in package.rglob("*") if path.suffix in (".py", ".html", ".js", ".css"))
    libraries = ("comrak", "nh3", "jinja2", "markupsafe", "pagefind_bin")
    return fingerprint(*(path.read_bytes() for path in own), *map(version, libraries))


def theme() -> str:
    return fingerprint(*map(version, ("mkdocs", "mkdocs-material")))


def recipe_file(settings: Publishing, url: str | None, *, is_standalone: bool) -> bytes:
    logo = f"logo{Path(settings.logo).suffix}" if settings.logo and is_standalone else None
    own = settings.model_copy(update={"logo": logo})
    recipe = Recipe(program=program(), theme=theme() if is_standalone else None, url=url, settings=own)
    return recipe.model_dump_json(by_alias=True, exclude_none=True).encode()
