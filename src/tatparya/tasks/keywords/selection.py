"""The best phrases of each text, with none that nearly repeats another."""

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from tatparya.tasks.keywords.candidates import candidates
from tatparya.tasks.keywords.ranking import Ranker
from tatparya.tasks.keywords.words import Words
from tatparya.text.tokens import Batch


@dataclass(slots=True)
class Keyword:
    """A phrase in its shortest spelling, and each (start, end) at which any form of it stands."""

    text: str
    score: float
    spans: list[tuple[int, int]]
    stems: tuple[str, ...] = field(repr=False)


def select(batch: Batch, ranker: Ranker, top: int) -> list[list[Keyword]]:
    results: list[list[Keyword]] = [[] for _ in range(len(batch))]
    if not batch.is_word.any():
        return results
    words = Words(batch)
    found = candidates(words)
    if not len(found.rows):
        return results
    scores = ranker.scores(words, found).round(4)
    first, last = found.units.first[found.first], found.units.last[found.last]
    head, tail = first[found.bounds[:-1]], last[found.bounds[:-1]]
    order = np.lexsort((-tail, head, -scores, found.rows))
    heads, tails, ranked_scores = head[order].tolist(), tail[order].tolist(), scores[order].tolist()
    begins, ends = found.bounds[order].tolist(), found.bounds[order + 1].tolist()
    starts, stops = words.starts[first].tolist(), words.ends[last].tolist()
    stems = np.where(words.hyphen, "", np.array(words.stems, object)[batch.ids]).tolist()
    row_bounds = np.searchsorted(found.rows, np.arange(len(batch) + 1)).tolist()
    for text, keywords, phrases in zip(batch.texts, results, pairwise(row_bounds), strict=True):
        chosen: list[set[str]] = []
        used: set[int] = set()
        for at in range(*phrases):
            tokens, once = range(heads[at], tails[at] + 1), ends[at] == begins[at] + 1
            if once and not used.isdisjoint(tokens):
                continue
            phrase = tuple(filter(None, stems[tokens.start : tokens.stop]))
            held = set(phrase)
            nested = [n for n, other in enumerate(chosen) if held <= other or other <= held]
            # A recurring phrase takes the place of one of its words: "Ford", "Christine Ford".
            if nested and (once or len(nested) > 1 or not len(chosen[nested[0]]) == 1 < len(held)):
                continue
            places = slice(begins[at], ends[at])
            spans = list(zip(starts[places], stops[places], strict=True))
            spelling = min([text[start:end] for start, end in spans], key=len)
            used.update(tokens)
            if nested:
                keywords[nested[0]] = Keyword(spelling, keywords[nested[0]].score, spans, phrase)
                chosen[nested[0]] = held
            elif len(keywords) < top:
                keywords.append(Keyword(spelling, ranked_scores[at], spans, phrase))
                chosen.append(held)
            else:
                break
    return results
