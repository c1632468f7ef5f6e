"""`tatparya models`: what is shipped, and what can be fetched."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from cyclopts import App, Parameter

from tatparya.cli.terminal import say
from tatparya.errors import TatparyaError
from tatparya.models import labse
from tatparya.models.folder import SHIPPED, Card, read_card
from tatparya.wordnet import starter
from tatparya.wordnet.catalogue import RESOURCES

app = App(name="models", help="List, fetch and remove models and wordnets.")
_WORDNETS = {resource.name: resource for resource in RESOURCES.values()}
if TYPE_CHECKING:
    Name = str
else:
    Name = Annotated[Literal[("labse", *_WORDNETS)], Parameter(help="The resource.")]


@app.command(name="list")
def list_models(
    *, as_json: Annotated[bool, Parameter(name="--json", negative="", help="Print JSON.")] = False
) -> None:
    """Show each model's card: what it does, what it learnt from, and its terms."""
    entries = [
        _entry(folder.name, read_card(folder), "shipped", folder)
        for folder in sorted(SHIPPED.glob("*/"))
    ]
    entries.append(_entry("starter-lexicon", starter.CARD, "shipped", starter.FOLDER))
    entries.append(_entry("labse", labse.CARD, "fetched", labse.folder()))
    for name, resource in _WORDNETS.items():
        folder = resource.find()
        status = "fetched" if folder == resource.folder else "found"
        entries.append(_entry(name, resource.card, status, folder))
    if as_json:
        print("\n".join(json.dumps(entry, ensure_ascii=False) for entry in entries))
    else:
        print("\n\n".join(map(_describe, entries)))


@app.command
def fetch(
    name: Name,
    /,
    *,
    source: Annotated[
        Path | None, Parameter(name="--from", help="A local folder, or a wordnet's archive.")
    ] = None,
) -> None:
    """Show a resource's terms, then download it or copy it from a local path."""
    card = labse.CARD if name == "labse" else _WORDNETS[name].card
    say(f"{name}: {'; '.join(card.data)}\nTerms: {card.terms}")
    if name == "labse":
        print(f"labse is ready in {labse.fetch(source)}")
        return
    from tatparya.wordnet import install

    wordnet = install.fetch(_WORDNETS[name], source)
    print(
        f"{name} is ready in {_WORDNETS[name].folder}: "
        f"{len(wordnet):,} synsets, {wordnet.skipped:,} bad rows skipped"
    )


@app.command
def remove(name: Name, /) -> None:
    """Delete a fetched resource from the cache. A copy found elsewhere is never touched."""
    wordnet = _WORDNETS.get(name)
    folders = [wordnet.folder, wordnet.compiled] if wordnet else [labse.folder()]
    present = [folder for folder in folders if folder.exists()]
    if not present:
        raise TatparyaError(f"{name} has not been fetched")
    for folder in present:
        if folder.is_symlink():
            folder.unlink()
        else:
            shutil.rmtree(folder)
        print(f"Removed {folder}")


def _entry(name: str, card: Card, status: str, folder: Path | None) -> dict[str, Any]:
    present = folder is not None and folder.exists()
    return {
        "name": name,
        "status": status if present else "not fetched",
        "folder": str(folder) if present else None,
        "research_only": "research only" in card.terms.lower(),
        **asdict(card),
    }


def _describe(entry: dict[str, Any]) -> str:
    marks = [entry["status"], *(["research only"] if entry["research_only"] else [])]
    details = {
        "data": "; ".join(entry["data"]),
        "terms": entry["terms"],
        "quality": "; ".join(f"{name} {value:g}" for name, value in entry["quality"].items()),
        "folder": entry["status"] != "shipped" and entry["folder"],
    }
    lines = [f"{entry['name']} ({', '.join(marks)})", f"  {entry['summary']}"]
    return "\n".join(lines + [f"  {name}: {value}" for name, value in details.items() if value])
