"""Newspaper articles of the Brown corpus, as SemCor has them, with model-labelled keywords."""

import re

from training.data import Data, Row, written

CREDIT = (
    "Press articles of the Brown corpus (Francis and Kučera) from SemCor (Princeton University), "
    "with model-labelled keywords"
)
_SPACING = [
    ("`` ", '"'),
    (" ''", '"'),
    (r" ([,.;:?!)%]|n't|' ?(?:s|ll|re|ve|m|d)\b|' )", r"\1"),
    (r"([($]) ", r"\1"),
    (r"(?<=\d) - (?=\w)", "-"),
    (r"(?<=\d) (?=(?:th|st|nd|rd|d|s)\b)", ""),
    (r"\.\.", "."),
]


def articles(data: Data) -> list[Row]:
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
