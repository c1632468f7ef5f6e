"""Documents with model-labelled keywords."""

import re

from training.data import Data, Row, written

_SPACING = [
    ("`` ", '"'),
    (" ''", '"'),
    (r" ([,.;:?!)%]|n't|' ?(?:s|ll|re|ve|m|d)\b|' )", r"\1"),
    (r"([($]) ", r"\1"),
    (r"(?<=\d) - (?=\w)", "-"),
    (r"(?<=\d) (?=(?:th|st|nd|rd|d|s)\b)", ""),
    (r"\.\.", "."),
]


def own() -> list[Row]:
    """Model-written abstracts and news."""
    return [
        row | {"text": row["text"].replace("\\n", "\n"), "keywords": row["keywords"].split("; ")}
        for row in written("keywords/documents-*.tsv")
    ]


def articles(data: Data) -> list[Row]:
    """Newspaper articles of the Brown corpus, as SemCor has them."""
    press = (row for row in data.semcor() if row["id"].startswith(("br-a", "br-b")))
    sentences = {row["id"]: row["text"] for row in press}
    found = []
    for row in written("keywords/news.tsv"):
        numbers = range(int(row["first"]), int(row["last"]) + 1)
        text = " ".join(filter(None, (sentences.get(f"{row['document']}.{n}") for n in numbers)))
        for pattern, replacement in _SPACING:
            text = re.sub(pattern, replacement, text)
        found.append({"text": text, "keywords": row["keywords"].split("; ")})
    return found
