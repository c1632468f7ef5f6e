"""Render a template. Every value is escaped, so users' text stays text."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from tatparya.atomic import replacing
from tatparya.report import typefaces
from tatparya.version import __version__


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("tatparya.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["number"] = "{:,}".format
    environment.filters["percent"] = _percent
    return environment


def _percent(share: float) -> str:
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def render(template: str, **values: Any) -> str:
    """The page carries the fonts of the scripts that it shows."""
    page = _environment().get_template(template).render(version=__version__, **values)
    return page.replace("</style>", f"{typefaces.css(page)}</style>", 1)


def save(page: str, path: Path) -> None:
    with replacing(path) as draft:
        draft.write_text(page, "utf-8", errors="replace")
