"""How well themes agree with the labels of intents and topics."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import normalized_mutual_info_score as agreement

import tatparya as tp
from benchmarks.tools import table
from tatparya.tasks.topics.labels import OTHER
from training.data import Data

_SETS = ("banking77", "clinc150", "hinglish-top", "hint3-curekart", "hint3-powerplay11")
_INTENTS, _ROWS = 12, 40


def _themes(texts: Iterable[str]) -> np.ndarray:
    return np.array([result.topic for result in tp.analyze(texts, "topic")], str)


def _intents(data: Data) -> str:
    from sentence_transformers import SentenceTransformer

    encoder, lines = SentenceTransformer("all-MiniLM-L6-v2"), []
    for name in _SETS:
        rows = [row for row in data.rows(f"intents/{name}", "test") if row["label"] != "oos"]
        commonest = Counter(row["label"] for row in rows).most_common(_INTENTS)
        rows = [
            r for label, _ in commonest for r in [r for r in rows if r["label"] == label][:_ROWS]
        ]
        texts, labels = ([row[field] for row in rows] for field in ("text", "label"))
        peer = KMeans(_INTENTS, n_init=10, random_state=0).fit_predict(encoder.encode(texts))
        found = _themes(texts)
        lines.append([name, agreement(labels, found), len({*found}), agreement(labels, peer)])
    ours, theirs = np.mean([line[1::2] for line in lines], axis=0).tolist()
    header = ["NMI", "Themes", "Their number", "k-means on all-MiniLM-L6-v2, told the number"]
    return table(header, [*lines, ["Mean", ours, "", theirs]], 2)


def _languages(data: Data) -> str:
    forms = [data.rows(f"topics/sib200-{form}", "test") for form in ("en", "hi", "kn")]
    found = _themes(row["text"] for rows in forms for row in rows)
    by_form = found.reshape(len(forms), -1)
    topic = agreement([row["label"] for rows in forms for row in rows], found)
    language = agreement(np.arange(len(forms)).repeat(by_form.shape[1]), found)
    return (
        "On the sib200 test rows of all three languages together there are "
        f"{len(set(found) - {OTHER})} themes, with {(found == OTHER).mean():.0%} of rows in none. "
        f"Their NMI is {topic:.2f} with the topic and {language:.2f} with the language; "
        f"{(by_form[1:] == by_form[0]).mean():.0%} of translations join their English sentence."
    )


def measure(data: Data) -> str:
    method = (
        f"Normalised mutual information (NMI) with the {_INTENTS} commonest intents of each test "
        f"set, on up to {_ROWS} rows of each. No intent's label is learnt."
    )
    return "\n\n".join([method, _intents(data), _languages(data)])
