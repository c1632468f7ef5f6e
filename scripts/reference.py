"""Write the reference pages and model cards from the code: `python -m scripts.reference`."""

import inspect
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tatparya as tp
from benchmarks.tools import table
from tatparya import cli
from tatparya.models.folder import SHIPPED, read_card

DOCS = Path(__file__).parents[1] / "docs"
_MADE = "`make reference` writes this page from the code."


def _line(text: str | None) -> str:
    return " ".join((text or "").split()).replace("|", "\\|")


def _commands(app: Any, name: str) -> Iterator[str]:
    if app.default_command is None:
        for own in app:
            if not own.startswith("-") and app[own].show:
                yield from _commands(app[own], f"{name} {own}")
        return
    rows = []
    for argument in app.assemble_argument_collection(parse_docstring=True):
        if argument.show:
            field = argument.field_info
            flags = [flag for flag in argument.parameter.name if flag.startswith("-")]
            names = ", ".join(f"`{flag}`" for flag in flags or [field.name.upper()])
            shown = type(field.default) in (str, int, float) and field.default != "-"
            default = f" Default: `{field.default}`." if shown else " Required." * argument.required
            rows.append((names, _line(argument.parameter.help) + default))
    summary = _line(inspect.getdoc(app.default_command).partition("\n\nParameters")[0])
    yield f"## {name}\n\n{summary}" + f"\n\n{table(['Option', 'Meaning'], rows)}" * bool(rows)


def commands() -> str:
    opening = f"""# Command reference

{_MADE} Progress and messages go to standard error. A mistake is one
line, with exit status 1, or 2 for a wrong option. `tatparya --version` prints the version."""
    return "\n\n".join([opening, *_commands(cli.application(), "tatparya")]) + "\n"


def _entry(name: str, thing: Any) -> str:
    given = inspect.signature(thing).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in given if p.name != "self"]
    return f"```python\n{name}{inspect.Signature(bare)}\n```\n\n{inspect.getdoc(thing)}"


def functions() -> str:
    sections = [
        f"""# Python reference

{_MADE} After `import tatparya as tp`, a function that takes `text` takes
one text or any iterable of texts, and then gives a list. `None` and NaN count as empty.
A mistake raises `tp.TatparyaError`, a `ValueError`."""
    ]
    for name in sorted(set(tp.__all__) - {"TatparyaError"}, key=str.lower):
        thing = getattr(tp, name)
        sections += [f"## {name}", _entry(f"tp.{name}", thing)]
        for own in vars(thing) if inspect.isclass(thing) else ():
            method = getattr(thing, own)
            if not own.startswith(("_", "set_")) and callable(method) and method.__doc__:
                sections.append(_entry(f"{name}.{own}", method))
    return "\n\n".join(sections) + "\n"


def cards() -> str:
    sections = [
        f"""# Model cards

{_MADE} These models are in the package; [Models](models.md) lists what is
fetched. Their figures are in [Benchmarks](benchmarks.md),
and `tatparya models list` prints them."""
    ]
    for folder in sorted(SHIPPED.iterdir()):
        card = read_card(folder)
        data = "\n".join(f"- {source}" for source in card.data)
        sections.append(f"## {folder.name}\n\n{card.summary}\n\n**Terms:** {card.terms}\n\n{data}")
    return "\n\n".join(sections) + "\n"


PAGES = {"commands.md": commands, "python.md": functions, "cards.md": cards}

if __name__ == "__main__":
    for page, make in PAGES.items():
        (DOCS / page).write_text(make(), "utf-8")
