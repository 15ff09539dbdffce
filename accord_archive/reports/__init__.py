"""Results as text, JSON, SARIF, JUnit, GitHub annotations and Markdown. Each module has `render`."""

from importlib import import_module

from accord_archive.reports.checked import Checked

FORMATS = ("text", "json", "sarif", "junit", "github", "markdown")


def render(checked: Checked, format_name: str) -> str:
    """Returns the results in any format but "text", which also needs the terminal's options."""
    text: str = import_module(f"{__name__}.as_{format_name}").render(checked)
    return text
