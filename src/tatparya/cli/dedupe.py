"""`tatparya dedupe`: the copies in a folder, a table or a BibTeX file."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import combinations
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from tatparya.cli.checks import check_workbook
from tatparya.cli.listing import Listing
from tatparya.cli.options import Accurate, Column, Encoding, Method, Sheet
from tatparya.cli.terminal import progress, say
from tatparya.errors import TatparyaError
from tatparya.files import write
from tatparya.files.read import STANDARD_INPUT, WORKBOOKS
from tatparya.pipeline.dedupe.choice import STOCK, USUAL_KINDS, groups_of
from tatparya.pipeline.dedupe.collection import Collection, kind_of
from tatparya.pipeline.dedupe.sketched import Search
from tatparya.pipeline.dedupe.store import FILE, Store, opened
from tatparya.tasks.duplicates import KINDS, TASK


def dedupe(
    source: Annotated[Path, Parameter(allow_leading_hyphen=True)] = STANDARD_INPUT,
    /,
    *,
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None,
    as_json: Annotated[bool, Parameter(name="--json", negative="")] = False,
    keep: Path | None = None,
    kinds: str | None = None,
    within: str | None = None,
    against: Path | None = None,
    index: Path | None = None,
    method: Method = None,
    accurate: Accurate = False,
    column: Column = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
) -> None:
    """Find the copies in a folder, a table or a BibTeX file. Nothing is ever deleted.

    Parameters
    ----------
    source
        A folder of text, Markdown, HTML, DOCX and PDF files, a table, a .bib file, or - for
        standard input.
    output
        The table of groups to write: .csv, .tsv, .xlsx, .jsonl or .parquet.
    as_json
        Print the groups, their matching passages and the totals as one JSON object.
    keep
        Where to write a copy of the source without its spare copies.
    kinds
        Between commas, the kinds that may be spare. By default these are exact, edited, other
        script and contained copies. Name reworded, translated or stock to drop those too.
    within
        Compare only rows that share their value in this column, such as a ward.
    against
        Older material, or an index, to check the source against as well. It is not changed.
    index
        A folder that remembers what it has seen: the source is checked against it, then added.
    """
    TASK.check(method)
    wanted = _kinds(kinds)
    _check_targets(source, against, output, keep, index)
    stored = against is not None and (against / FILE).is_file()
    sources = [source, against] if against and not stored else [source]
    with progress("Reading"):
        new, *older = _read(sources, column, sheet, encoding)
        if within:
            for collection in (new, *older):
                collection.confine(within)
    with progress("Comparing"), ExitStack() as stack:
        search = Search(new.texts, method, accurate, new.scope)
        stores = [stack.enter_context(_holding(old, new)) for old in older]
        stores += [stack.enter_context(opened(against, changing=False))] if stored else []
        stores += [stack.enter_context(opened(index))] if index else []
        listing = Listing(new, groups_of(new, search, stores, wanted), search.faults)
        if keep:
            new.write_without(listing.spare, keep)
        if output:
            write.write(listing.frame(), output)
        if index:
            rows = [row for row, text in enumerate(search.texts) if text.strip()]
            rows = [row for row in rows if row not in listing.spare]
            added, held = stores[-1].add(map(new.item, rows)), len(stores[-1])
    if as_json:
        print(listing.json())
    elif not output:
        listing.show()
    lines = listing.summary()
    if written := " and ".join(str(path) for path in (output, keep) if path):
        lines.append(f"Wrote {written}.")
    if index:
        lines.append(f"Added {added:,} to the index, which now holds {held:,}.")
    say(*lines)


def _kinds(given: str | None) -> tuple[str, ...]:
    if given is None:
        return USUAL_KINDS
    kinds = tuple(" ".join(kind.lower().replace("-", " ").split()) for kind in given.split(","))
    for kind in kinds:
        if kind not in (known := (*KINDS, STOCK)):
            raise TatparyaError(f"there is no kind {kind!r}: choose from {', '.join(known)}")
    return (*USUAL_KINDS, STOCK) if kinds == (STOCK,) else kinds


def _check_targets(
    source: Path, against: Path | None, output: Path | None, keep: Path | None, index: Path | None
) -> None:
    if source == against == STANDARD_INPUT:
        raise TatparyaError("standard input can be the source or --against, but not both")
    for path in filter(None, (source, against)):
        if path != STANDARD_INPUT and not path.exists():
            raise TatparyaError(f"there is no file or folder {path}")
    if output:
        write.check_output(output, source, against)
    if keep:
        kind_of(source).check_copy(keep, source, against)
    for path in filter(None, (output, keep)):
        check_workbook(path)
    if index:
        write.check_target(index / FILE, source, against)
    targets = {"--output": output, "--keep": keep, "--index": index}
    places = [(name, path.resolve()) for name, path in targets.items() if path]
    for (one, here), (other, there) in combinations(places, 2):
        if here.is_relative_to(there) or there.is_relative_to(here):
            raise TatparyaError(f"{one} and {other} overlap: give each a place of its own")


def _read(
    paths: list[Path], column: str | None, sheet: str | None, encoding: str | None
) -> Iterator[Collection]:
    """An option applies to each input that can take it."""
    books = [path for path in paths if path.suffix.lower() in WORKBOOKS]
    for path in paths:
        own_sheet = sheet if path in books or not books else None
        found = kind_of(path).read(path, column=column, sheet=own_sheet, encoding=encoding)
        say(*found.table.notes)
        yield found


@contextmanager
def _holding(old: Collection, new: Collection) -> Iterator[Store]:
    """The old material, less any of it that is the new material itself."""
    own = {new.item(row, detailed=False).name for row in range(len(new.texts))}
    items = (old.item(row) for row, text in enumerate(old.texts) if text)
    if old.table.problems:
        say(f"Unreadable in {old.table.name}: {len(old.table.problems):,}.")
    with opened(None) as store:
        store.add(item for item in items if item.name not in own)
        yield store
