"""Render a template. Every value is masked and escaped, so no page shows a private detail."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from tatparya.atomic import replacing
from tatparya.report import typefaces
from tatparya.report.masking import masked, masked_name
from tatparya.version import __version__


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("tatparya.report"),
        autoescape=True,
        finalize=_masked_value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["name"] = _name
    environment.filters["number"] = "{:,}".format
    environment.filters["percent"] = _percent
    return environment


def _masked_value(value: object) -> object:
    """Only markup passes unmasked: a macro's output, and what went through `name` or `escape`."""
    return value if isinstance(value, Markup | int | float) else masked(str(value))


def _name(name: object) -> Markup:
    """For a file, branch, product or class, whose codes are not private."""
    return escape(masked_name(str(name)))


def _percent(share: float) -> str:
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def render(template: str, **values: Any) -> str:
    """The page carries the fonts of the scripts that it shows."""
    page = _environment().get_template(template).render(version=__version__, **values)
    return page.replace("</style>", f"{typefaces.embedded(page)}</style>", 1)


def save(page: str, path: Path) -> None:
    with replacing(path) as draft:
        draft.write_text(page, "utf-8", errors="replace")
