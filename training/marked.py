"""Read and check the model-written comments with marked aspects, names and phrases."""

import argparse
import sys
import zlib
from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

import regex

from tatparya.lang import FORMS, LANGUAGES, SCRIPT_ENDS, scripts_in
from tatparya.text.normalize import normalize
from training.data import WRITTEN, Row, fingerprint, written

COLUMNS = ("form", "sector", "kind", "sentiment", "text")
TWIN_COLUMNS = (*COLUMNS, "roman")
KINDS = (
    *("review", "grievance", "event", "polite", "request", "non-answer", "question", "news"),
    *("fact", "chat", "sarcasm", "sincere", "emoji", "hashtag", "negator", "emphasis"),
    *("implied", "harsh-praise", "pros-cons", "rating", "misspelt", "mixed", "venting"),
)
POLARITIES = ("+", "-", "0")
NAME_TYPES = ("per", "loc", "org")

_TOKEN = regex.compile(r"\|(?P<label>[^][{}<>|]*)(?P<closer>[]}>])|[][{}<>|]|[^][{}<>|]+")
_OPENERS = {"}": "{", "]": "[", ">": "<"}
_OUTERMOST_FIRST = "{[<"
_TWO_LETTERS = regex.compile(r"[\p{L}\p{M}\u200c\u200d]{2}")
_WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}_\u200c\u200d]*(?:['’]\p{Latin}+)?")


class Span(NamedTuple):
    start: int
    end: int
    label: str


@dataclass(frozen=True)
class Comment:
    form: str
    sector: str
    kind: str
    sentiment: str
    text: str
    aspects: list[Span]
    names: list[Span]
    phrases: list[Span]

    @property
    def sarcastic(self) -> bool:
        return self.kind == "sarcasm"


@cache
def catalogue() -> dict[str, Row]:
    return {row["id"]: row for row in written("catalogue.tsv")}


def marked(folder: str = "marked") -> list[Comment]:
    return [parse(row) for row in written(f"{folder}/*.tsv")]


@cache
def marked_comments(split: str) -> list[Comment]:
    """One in twenty is kept for choosing settings, and its twin with it."""
    alone = [comment for comment in marked() if _is_in(comment, split)]
    return alone + [comment for both in twins(split) for comment in both]


@cache
def twins(split: str) -> list[tuple[Comment, Comment]]:
    """Comments in their own script, each with its romanised twin."""
    found = ((parse(row), row["roman"]) for row in written("twins/*.tsv"))
    return [(comment, twin(comment, roman)) for comment, roman in found if _is_in(comment, split)]


def twin_words(code: str) -> Counter[tuple[str, str]]:
    """How often each roman spelling stands for each native word in the training twins."""
    found: Counter[tuple[str, str]] = Counter()
    for row in written(f"twins/{code}-*.tsv"):
        if _is_in(comment := parse(row), "train"):
            words = (
                _WORD.findall(row["roman"].replace("\\n", " ").lower()),
                _WORD.findall(comment.text),
            )
            pairs = zip(*words, strict=True)
            found.update((a.replace("_", " "), normalize(b)) for a, b in pairs if not b.isascii())
    return found


def _is_in(comment: Comment, split: str) -> bool:
    return (zlib.crc32(comment.text.encode()) % 20 == 0) == (split == "dev")


def parse(row: Row) -> Comment:
    """A row as plain text and spans. Raises ValueError at its first fault."""
    for column, allowed in (("form", FORMS), ("kind", KINDS), ("sentiment", POLARITIES)):
        if row[column] not in allowed:
            raise ValueError(f"unknown {column} {row[column]!r}")
    if not regex.fullmatch(r"[a-z]+(-[a-z]+)*", row["sector"]):
        raise ValueError(f"sector {row['sector']!r} is no lower-case slug")
    text, spans = _unmark(row["text"].replace("\\n", "\n"))
    if not text.strip():
        raise ValueError("empty text")
    _check_script(text, row["form"])
    _check_spans(text, spans["["], "polarity", POLARITIES)
    _check_spans(text, spans["<"], "name type", NAME_TYPES)
    _check_spans(text, spans["{"], "id", catalogue())
    fields = (row["form"], row["sector"], row["kind"], row["sentiment"])
    return Comment(*fields, text, aspects=spans["["], names=spans["<"], phrases=spans["{"])


def twin(comment: Comment, roman: str) -> Comment:
    """The comment as typed in Latin letters, with the marks on the same words."""
    roman = roman.replace("\\n", "\n")
    form = f"{comment.form}-Latn"
    _check_script(roman, form)
    if regex.search(r"[][{}<>|]", roman):
        raise ValueError("the roman twin holds a mark")
    words, typed = list(_WORD.finditer(comment.text)), list(_WORD.finditer(roman))
    if len(words) != len(typed):
        pairs = zip_longest((w[0] for w in words), (w[0] for w in typed), fillvalue="?")
        shown = " ".join(f"{word}={spelling}" for word, spelling in pairs)
        raise ValueError(f"{len(words)} words, but {len(typed)} in the twin: {shown}")

    def moved(spans: list[Span]) -> list[Span]:
        found = []
        for start, end, label in spans:
            inside = [t for w, t in zip(words, typed, strict=True) if start <= w.start() < end]
            if not inside:
                raise ValueError(f"the mark on {comment.text[start:end]!r} holds no word")
            found.append(Span(inside[0].start(), inside[-1].end(), label))
        return found

    return replace(
        comment,
        form=form,
        text=roman.replace("_", " "),
        aspects=moved(comment.aspects),
        names=moved(comment.names),
        phrases=moved(comment.phrases),
    )


def _unmark(source: str) -> tuple[str, dict[str, list[Span]]]:
    """The plain text, and its spans under their opening brackets."""
    text = ""
    spans: dict[str, list[Span]] = {opener: [] for opener in _OUTERMOST_FIRST}
    opened: list[tuple[str, int]] = []
    for match in _TOKEN.finditer(source):
        token = match[0]
        if token in spans:
            if opened and _OUTERMOST_FIRST.index(token) <= _OUTERMOST_FIRST.index(opened[-1][0]):
                raise ValueError(f"{token!r} may not open inside {opened[-1][0]!r}")
            opened.append((token, len(text)))
        elif match["closer"] and opened and opened[-1][0] == _OPENERS[match["closer"]]:
            opener, start = opened.pop()
            spans[opener].append(Span(start, len(text), match["label"]))
        elif token[0] in "|]}>":
            raise ValueError(f"unbalanced mark: {token!r} after {text[-20:]!r}")
        else:
            text += token
    if opened:
        raise ValueError(f"unbalanced mark: {opened[-1][0]!r} is never closed")
    return text, spans


def _check_script(text: str, form: str) -> None:
    own = [LANGUAGES[form].script] if form in LANGUAGES and form != "en" else []
    if scripts_in(regex.sub(f"[{SCRIPT_ENDS}]", "", text)) != own and regex.search(r"\p{L}", text):
        raise ValueError(f"the script does not fit the form {form}")


def _check_spans(text: str, spans: list[Span], what: str, labels: Container[str]) -> None:
    for start, end, label in spans:
        words = text[start:end]
        if label not in labels:
            raise ValueError(f"unknown {what} {label!r}")
        if not words or words != words.strip():
            raise ValueError(f"the mark on {words!r} is empty or has a space at its edge")
        if any(at and _TWO_LETTERS.match(text, at - 1) for at in (start, end)):
            raise ValueError(f"the mark on {words!r} cuts a word")


def _lines(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text("utf-8").split("\n")]


def _key(text: str) -> str:
    # Emoji and punctuation alone have an empty fingerprint.
    plain = regex.sub(r"\|[^][{}<>|]*[]}>]", "", text).replace("\\n", " ")
    return fingerprint(plain) or plain


def check(paths: list[Path], others: Iterable[Path] = ()) -> tuple[list[Comment], list[str]]:
    """The sound comments of `paths`, and their faults. No text may repeat one in `others`."""
    seen: dict[str, str] = {}
    for path in others:
        for number, fields in enumerate(_lines(path)[1:], 2):
            seen.setdefault(_key("".join(fields[4:5])), f"{path.name}:{number}")
    comments, faults = [], []
    for path in paths:
        header, *lines = _lines(path)
        columns = TWIN_COLUMNS if path.parent.name == "twins" else COLUMNS
        if tuple(header) != columns:
            faults.append(f"{path}:1: the header must be {', '.join(columns)}, between tabs")
        for number, fields in enumerate(lines, 2):
            if fields == [""]:
                continue
            try:
                if len(fields) != len(columns):
                    raise ValueError(f"{len(fields)} fields instead of {len(columns)}")
                row = dict(zip(columns, fields, strict=True))
                comment = parse(row)
                if "roman" in row:
                    twin(comment, row["roman"])
                key = _key(row["text"])
                if key in seen:
                    raise ValueError(f"repeats {seen[key]}")
                seen[key] = f"{path.name}:{number}"
                comments.append(comment)
            except ValueError as error:
                faults.append(f"{path}:{number}: {error}")
    return comments, faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="default: every marked file")
    every = sorted([*WRITTEN.glob("marked/*.tsv"), *WRITTEN.glob("twins/*.tsv")])
    paths = parser.parse_args().files or every
    given = {path.resolve() for path in paths}
    comments, faults = check(paths, [path for path in every if path.resolve() not in given])
    for fault in faults:
        print(fault)
    for column in ("form", "kind", "sentiment"):
        counts = Counter(getattr(comment, column) for comment in comments)
        print(f"{column}:", ", ".join(f"{value} {n}" for value, n in counts.most_common()))
    print(f"comments: {len(comments)}, faults: {len(faults)}")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
