"""A site that holds nothing but the archive, in the Material theme."""

import io
import json
import logging
import os
import shutil
from pathlib import Path

from accord_archive.model.errors import AccordError
from accord_archive.publish.frames import Frames
from accord_archive.settings import Publishing

_PALETTE = [
    {
        "media": f"(prefers-color-scheme: {own})",
        "scheme": scheme,
        "primary": "black",
        "accent": "indigo",
        "toggle": {"icon": f"material/weather-{icon}", "name": f"Switch to {other} mode"},
    }
    for own, scheme, icon, other in (
        ("light", "default", "night", "dark"),
        ("dark", "slate", "sunny", "light"),
    )
]


def build_theme(settings: Publishing, logo: Path | None, work: Path) -> tuple[Frames, Path]:
    """Runs MkDocs, and returns the frames and the folder with the theme's own files."""
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    from markupsafe import escape
    from mkdocs.commands.build import build
    from mkdocs.config import load_config
    from mkdocs.exceptions import MkDocsException

    from accord_archive.publish.framing import Framing

    pages, built = work / "pages", work / "built"
    pages.mkdir()
    theme = {
        "name": "material",
        "font": False,
        "palette": _PALETTE,
        "features": ["navigation.tabs"],
        "icon": {"logo": "material/scale-balance"},
    }
    if logo:
        shutil.copyfile(logo, pages / f"logo{logo.suffix}")
        theme |= dict.fromkeys(("logo", "favicon"), f"logo{logo.suffix}")
    plugin = Framing()
    plugin.hidden = "navigation, toc"
    options: dict[str, object] = {
        "site_name": str(escape(settings.title)),
        "site_description": str(escape(settings.description)),
        "site_url": settings.url,
        "theme": theme,
    }
    options |= {
        "nav": plugin.navigation(),
        "plugins": [],
        "docs_dir": str(pages),
        "site_dir": str(built),
        "extra": {"generator": False},
    }
    logging.getLogger("mkdocs").setLevel(logging.CRITICAL)
    try:
        config = load_config(io.StringIO(json.dumps(options, ensure_ascii=False)))
        config.plugins["accord-archive"] = plugin
        build(config)
    except MkDocsException as error:
        raise AccordError(
            f"MkDocs refused the [publish] settings; is the url a full one, with https://? ({error})"
        ) from None
    # Material's own search and its source maps go unused.
    for unused in ("lunr", "workers"):
        shutil.rmtree(built / "assets" / "javascripts" / unused, ignore_errors=True)
    for path in [*built.rglob("*.map"), *built.rglob("index.html")]:
        path.unlink()
    return plugin.frames, built
