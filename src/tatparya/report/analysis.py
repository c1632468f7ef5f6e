"""The report of `analyze`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any

from tatparya.pipeline.analysis import Results
from tatparya.report import page
from tatparya.report.quotes import Quote, quote
from tatparya.tasks import language, status
from tatparya.tasks.aspects.grouping import group
from tatparya.tasks.keywords import top_phrases
from tatparya.text.normalize import normalize

_QUOTES = 5
_BARS = 12
_GROUPS = 8
_ARTICLE_LENGTH = 600
# A quote of this length says something without saying everything.
_TELLING_LENGTH = range(30, 220)
# The very highest scores go to abuse and to spam.
_TYPICAL_SCORE = 0.92
_ORDER = {"negative": 0, "neutral": 1, "positive": 2}


@dataclass(frozen=True)
class Bar:
    name: str
    count: int
    share: float
    negative: float | None = None


class _Findings:
    def __init__(self, results: Results, names: Sequence[str] | Sequence[int]) -> None:
        self.results, self.names = results, names
        self.texts: list[str] = results["text"]
        self.read = [row for row, state in enumerate(results["status"]) if state == status.OK]
        self.sentiments = results.get("sentiment")
        self.labels = [result.label for result in self.sentiments or ()]
        firsts = results.get("duplicate_of", ())
        self.copies = _rows_by(
            firsts, (row for row, first in enumerate(firsts) if first is not None)
        )
        self.repeats = {row for rows in self.copies.values() for row in rows}

    def name(self, row: int) -> str:
        return f"row {self.names[row]}" if isinstance(self.names, range) else str(self.names[row])

    def bars(self, groups: dict[Any, list[int]], total: int) -> list[Bar]:
        def negative(rows: list[int]) -> float | None:
            judged = [self.labels[row] for row in rows if self.labels and self.labels[row]]
            return (
                judged.count("negative") / len(judged)
                if judged and "negative" in self.kinds
                else None
            )

        ranked = sorted(groups.items(), key=lambda item: -len(item[1]))
        return [
            Bar(str(name), len(rows), len(rows) / total, negative(rows)) for name, rows in ranked
        ]

    @property
    def kinds(self) -> set[str]:
        return set(self.sentiments[0].scores) if self.sentiments else set()

    def languages(self) -> list[Bar]:
        forms = [language.NAMES[form] for form in self.results["language"]]
        worded = [
            r for r, s in enumerate(self.results["status"]) if s in (status.OK, status.UNSUPPORTED)
        ]
        return self.bars(_rows_by(forms, worded), len(worded))

    def quotes(self, label: str, rows: list[int]) -> list[Quote]:
        """Sure examples of readable length, taking each language in turn."""
        assert self.sentiments
        sentiments, forms = self.sentiments, self.results.get("language", [""] * len(self.texts))
        ranked = sorted(
            (row for row in rows if row not in self.repeats),
            key=lambda row: (
                len(self.texts[row]) not in _TELLING_LENGTH,
                abs(sentiments[row].scores[label] - _TYPICAL_SCORE),
            ),
        )
        sure = [
            row
            for row in ranked
            if not sentiments[row].unsure and forms[row] != language.UNDETERMINED
        ] or ranked
        turns = sorted(
            (turn, row)
            for own in _rows_by(forms, sure).values()
            for turn, row in enumerate(own[:_QUOTES])
        )
        return [
            quote(
                self.name(row),
                self.texts[row],
                # The evidence of an SRS model is intervals, which mark no words.
                [(e.start, e.end) for e in sentiments[row].evidence[:3] if hasattr(e, "start")],
            )
            for _, row in turns[:_QUOTES]
        ]

    def sarcastic(self) -> tuple[int, list[Quote]]:
        """How many rows are sarcastic, and the first few."""
        verdicts = self.results["sarcasm"]
        rows = [row for row in self.read if verdicts[row].label == "sarcastic"]
        shown = [row for row in rows if row not in self.repeats][:_QUOTES]
        return len(rows), [quote(self.name(row), self.texts[row]) for row in shown]

    def keywords(self, rows: list[int]) -> list[Bar]:
        """Copies count once, or one pasted text would supply every keyword."""
        rows = [row for row in rows if row not in self.repeats]
        phrases = top_phrases(self.results["keywords"], _BARS, rows)
        shared = [phrase for phrase in phrases if len(phrase.rows) > 1] or phrases
        return [
            Bar(phrase.text, len(phrase.rows), len(phrase.rows) / len(rows)) for phrase in shared
        ]

    def aspects(self) -> dict[str, list[Bar]]:
        """The aspects most often blamed, and those most often praised."""
        groups = group(self.results["aspects"])
        found = {}
        for polarity in ("negative", "positive"):
            counts = Counter({aspect.name: len(aspect.rows[polarity]) for aspect in groups})
            found[polarity] = [
                Bar(name, n, n / len(self.read)) for name, n in counts.most_common(_BARS) if n
            ]
        return found

    def copy_groups(self) -> list[dict[str, Any]]:
        groups = []
        for first, rows in sorted(self.copies.items(), key=lambda item: -len(item[1]))[:_GROUPS]:
            edited = [
                row
                for row in rows[:50]
                if normalize(self.texts[row]).split() != normalize(self.texts[first]).split()
            ][:1]
            groups.append(
                {
                    "size": len(rows) + 1,
                    "places": [self.name(row) for row in [first, *rows[:5]]],
                    "quotes": [quote(self.name(row), self.texts[row]) for row in [first, *edited]],
                }
            )
        return groups


def _rows_by(values: Any, rows: Iterable[int]) -> dict[Any, list[int]]:
    groups = defaultdict(list)
    for row in rows:
        if values[row] is not None:
            groups[values[row]].append(row)
    return dict(groups)


def render(title: str, results: Results, names: Sequence[str] | Sequence[int]) -> str:
    """`names` are the rows' numbers, or the names of a folder's files."""
    findings = _Findings(results, names)
    read = findings.read
    articles = bool(read) and median(len(findings.texts[row]) for row in read) > _ARTICLE_LENGTH
    by_label = _rows_by(findings.labels, read) if findings.labels else {}
    by_label = dict(sorted(by_label.items(), key=lambda item: _ORDER.get(item[0], len(_ORDER))))
    sides = (
        {} if articles else {label: rows for label, rows in by_label.items() if label != "neutral"}
    )
    topics = (
        findings.bars(_rows_by(results["topic"], read), len(read)) if "topic" in results else []
    )
    skipped = Counter(state for state in results["status"] if state != status.OK)
    return page.render(
        "analysis.html",
        title=title,
        unit="row" if isinstance(names, range) else "file",
        articles=articles,
        total=len(names),
        read=len(read),
        skipped=skipped.most_common(),
        unsure=sum(results["sentiment"][row].unsure for row in read) if by_label else None,
        repeated=len(findings.repeats) if "duplicate_of" in results else None,
        languages=findings.languages() if "language" in results else [],
        sentiment=[
            Bar(str(label), len(rows), len(rows) / len(read)) for label, rows in by_label.items()
        ],
        quotes={label: findings.quotes(label, rows) for label, rows in sides.items()},
        sarcastic=findings.sarcastic() if "sarcasm" in results else (0, []),
        aspects=findings.aspects() if "aspects" in results and not articles else {},
        topics=topics[: 2 * _BARS],
        more_topics=len(topics[2 * _BARS :]),
        keywords={
            label: findings.keywords(rows)
            for label, rows in ({"all": read} | sides if "keywords" in results else {}).items()
        },
        copy_groups=findings.copy_groups(),
        groups=len(findings.copies),
    )
