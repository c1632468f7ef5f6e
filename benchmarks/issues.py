"""How well the issues that are found agree with model-labelled ones, beside BERTopic."""

from collections import Counter
from collections.abc import Sequence
from unittest.mock import patch

import numpy as np
from scipy.optimize import linear_sum_assignment

import tatparya as tp
from benchmarks.tools import table
from tatparya.tasks import issue_model
from training.data import Data, Row

_SETS = ("food-app", "payment-apps", "civic")
_TRUE, _FOUND = 8, 15
_LEFT_OUT = (
    *("delivery", "food-delivery", "restaurants", "payments", "banks", "loans"),
    *("water", "electricity", "roads", "sanitation"),
)

Groups = Sequence[Sequence[int]]


def agreement(rows: Sequence[Row], groups: Groups) -> float:
    """The mean F1 of the commonest true issues, each paired with one of the first groups."""
    labelled = {at for at, row in enumerate(rows) if "issues" in row}
    counts = Counter(name for at in sorted(labelled) for name in rows[at]["issues"])
    true = [
        {at for at in labelled if name in rows[at]["issues"]}
        for name, _ in counts.most_common(_TRUE)
    ]
    found = [labelled.intersection(group) for group in groups[:_FOUND]]
    scores = np.array([[2 * len(a & b) / (len(a) + len(b)) for b in found] for a in true])
    return float(scores[linear_sum_assignment(scores, maximize=True)].sum() / _TRUE)


def _ours(rows: Sequence[Row], accurate: bool = False) -> float:
    found = tp.issues([row["text"] for row in rows], accurate=accurate)
    return agreement(rows, [issue.rows for issue in found])


def _without_their_sectors(data: Data, sets: Sequence[Sequence[Row]]) -> list[float]:
    from training.issues.__main__ import fit
    from training.marked import catalogue
    from training.open_data import OpenData

    left_out = {entry for entry, row in catalogue().items() if row["sector"] in _LEFT_OUT}
    lesser = issue_model.IssueModel(fit(OpenData(data.folder), left_out=left_out))
    with patch.object(issue_model, "shipped", lambda accurate: lesser):
        return list(map(_ours, sets))


def _bertopic(rows: Sequence[Row]) -> float:
    from bertopic import BERTopic
    from sentence_transformers import SentenceTransformer
    from umap import UMAP

    labels = [result.label for result in tp.sentiment([row["text"] for row in rows])]
    negative = np.flatnonzero(np.array(labels) == "negative")
    texts = [rows[at]["text"] for at in negative]
    vectors, scores = SentenceTransformer("all-MiniLM-L6-v2").encode(texts), []
    for size in (5, 10, 20):
        reduction = UMAP(n_components=5, min_dist=0, metric="cosine", random_state=0)
        peer = BERTopic(umap_model=reduction, min_topic_size=size)
        ways = [topics := peer.fit_transform(texts, vectors)[0]]
        if -1 in topics and max(topics) > 0:
            ways.append(
                peer.reduce_outliers(texts, topics, strategy="embeddings", embeddings=vectors)
            )
        for way in ways:
            ranked = [topic for topic, _ in Counter(way).most_common() if topic >= 0]
            scores.append(agreement(rows, [negative[np.equal(way, t)].tolist() for t in ranked]))
    return max(scores)


def measure(data: Data) -> str:
    sets = [data.rows(f"issues/{name}", "all") for name in _SETS]
    lines = [
        ["Default", *map(_ours, sets)],
        ["`accurate=True`", *(_ours(rows, True) for rows in sets)],
        ["Default, trained without these sectors", *_without_their_sectors(data, sets)],
        ["BERTopic", *map(_bertopic, sets)],
    ]
    return f"""Each set has thousands of real texts, of which 350 have model-labelled issues.
Each of the {_TRUE} commonest true issues is paired with its own one of the first {_FOUND} found,
so as to give the highest sum of F1 over those rows; the figure is the mean. Settings were chosen
on food-app and on three further sets, one of which comes from the same portal as civic but
shares no row with it.

{table(["Mean F1", *_SETS], lines, 2)}

The third line stands for a business that the catalogue lacks. Its network and catalogue have no
entry of these sectors: {", ".join(_LEFT_OUT)}. It keeps general ones, such as support and billing,
and the shipped reader. BERTopic has all-MiniLM-L6-v2 and the rows that tatparya calls negative. Its
figure is the best on each set of three topic sizes, with and without its outliers."""
