"""Renders logged text as sanitized HTML, with no scripts, images or styles."""

import re
from functools import cache
from html import escape
from typing import Any

import comrak
import nh3
from markupsafe import Markup

_IMAGE = re.compile(r'<img src="([^"]*)" alt="([^"]*)"[^>]*>')
_HEADING = re.compile(r"<(/?)h[1-6]>")
_FRONT_MATTER = re.compile(r"---\n((?:[^`\n]{1,300}\n){1,40}?)---\n")
_PLAIN = re.compile(r"[A-Za-z][A-Za-z0-9 ,.;?!'()%$-]*(?<! )")
_TAGS = {
    "a",
    "blockquote",
    "br",
    "code",
    "del",
    "em",
    "hr",
    "li",
    "ol",
    "p",
    "pre",
    "strong",
    "table",
    "tbody",
    "td",
    "th",
    "thead",
    "tr",
    "ul",
    "h6",
}
_WEB = ("https://", "http://", "mailto:")


def _only_web_links(tag: str, attribute: str, value: str) -> str | None:
    """Drops each link that is not to the web or mail. A log's relative link means nothing here."""
    return value if attribute != "href" or value.lower().startswith(_WEB) else None


@cache
def _tools() -> tuple[Any, Any, nh3.Cleaner]:
    extensions, options = comrak.ExtensionOptions(), comrak.RenderOptions()
    extensions.table = extensions.strikethrough = True
    options.escape = options.hardbreaks = True  # List<T> shows as it was typed
    cleaner = nh3.Cleaner(
        tags=_TAGS,
        attributes={"a": {"href"}, "ol": {"start"}},
        attribute_filter=_only_web_links,
        link_rel="nofollow noopener noreferrer ugc",
    )
    return extensions, options, cleaner


def markdown(text: str) -> Markup:
    if len(text) < 2000 and _PLAIN.fullmatch(text):
        return Markup(f"<p>{escape(text)}</p>")
    if front := _FRONT_MATTER.match(text):  # fenced, or its closing --- would make it a heading
        text = f"```\n{front[1]}```\n{text[front.end() :]}"
    extensions, options, cleaner = _tools()
    html = comrak.render_markdown(text, extension_options=extensions, render_options=options)
    if "<img" in html or "<h" in html:
        html = _HEADING.sub(r"<\1h6>", _IMAGE.sub(r'<a href="\1">[image: \2]</a>', html))
    html = cleaner.clean(html)
    # A log's headings are not the page's, and its tables may be wider than the page.
    for old, new in (
        ("<h6>", '<p class="aa-heading">'),
        ("</h6>", "</p>"),
        ("<table>", '<div class="aa-scroll" tabindex="0"><table class="aa-table">'),
        ("</table>", "</table></div>"),
    ):
        html = html.replace(old, new)
    return Markup(html)
