"""Keywords against those that people chose, beside YAKE and TF-IDF."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import log

import tatparya as tp
from benchmarks.tools import table
from tatparya.lang import word_list
from tatparya.models.folder import SHIPPED, Model
from tatparya.tasks.keywords import Keyword
from tatparya.tasks.keywords.contextual_ranking import ContextualRanker
from tatparya.tasks.keywords.ranking import ACCURATE
from tatparya.tasks.keywords.selection import select
from tatparya.text.tokens import Batch
from training.data import Data
from training.keywords.scoring import f1_at, gold_of, texts_of
from training.word_states import cached_states

SETS = ("inspec", "duc2001")
TARGETS = {"Target, default": (39, 30), "Target, accurate": (42, 32)}
PROMPT_RANK = (37.9, 31.6)


def accurately(texts: Sequence[str]) -> list[list[Keyword]]:
    """What `accurate=True` gives, with the encoder's output cached."""
    ranker = ContextualRanker(Model.load(SHIPPED / ACCURATE, ACCURATE), cached_states)
    return select(Batch(texts), ranker, 10).results()


def by_yake(texts: Iterable[str]) -> list[list[str]]:
    from yake import KeywordExtractor

    extractor = KeywordExtractor(lan="en", n=3, top=10)
    return [[phrase for phrase, _ in extractor.extract_keywords(text)] for text in texts]


def by_tf_idf(texts: Sequence[str]) -> list[list[str]]:
    """Runs of words between stop words and marks, by the sum of their words' TF-IDF."""
    rows = list(Batch(texts).row_keys())
    holders = Counter(key for keys in rows for key in set(keys))
    found = []
    for keys in rows:
        weights = {key: n * log(len(rows) / holders[key]) for key, n in Counter(keys).items()}
        kept = [
            key if key.isalpha() and key not in word_list("stop", "en") else "|" for key in keys
        ]
        runs = dict.fromkeys(tuple(run.split()) for run in " ".join(kept).split("|"))
        ranked = sorted(runs, key=lambda run: -sum(map(weights.__getitem__, run)))
        found.append([" ".join(run) for run in ranked if 0 < len(run) <= 3][:10])
    return found


def measure(data: Data) -> str:
    finders: dict[str, Callable[[list[str]], list[list[str]]]] = {
        "tatparya": lambda texts: texts_of(tp.keywords(texts)),
        "tatparya, `accurate=True`": lambda texts: texts_of(accurately(texts)),
        "YAKE": by_yake,
        "TF-IDF on phrases": by_tf_idf,
    }
    sets = [
        (data.texts(f"keywords/{name}", "test"), gold_of(data.rows(f"keywords/{name}", "test")))
        for name in SETS
    ]
    rows: list[list[object]] = [
        [name, *(f1_at(gold, find(texts)) for texts, gold in sets)]
        for name, find in finders.items()
    ]
    rows += [
        ["PromptRank (published, micro)", *PROMPT_RANK],
        *([n, *t] for n, t in TARGETS.items()),
    ]
    return (
        "Macro F1 of the top ten phrases, matched by stems against all gold phrases, also those "
        "that are not in the text. Both rankers learn from model-written abstracts and news, and "
        "from 119 model-labelled newspaper articles of 1961. Inspec's dev split chose their "
        "settings; nothing is trained or chosen on DUC. Trained on Inspec too, which is closed, "
        "the default of release 0.2.0 scored 43.6 and 32.5.\n\n"
        + table(["", "Inspec test", "DUC 2001"], rows)
    )
