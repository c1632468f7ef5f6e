"""Everyday subjects, for the topic classifiers. Rebuild this after the static vectors."""

import numpy as np
from sklearn.cluster import KMeans

from tatparya.models.algebra import unit
from tatparya.models.clusters import totals
from tatparya.models.folder import SHIPPED, Model, quantise
from tatparya.tasks.topics.names import from_labels
from tatparya.tasks.topics.static_view import text_vectors
from tatparya.tasks.topics.subjects import KIND
from tatparya.text.tokens import Batch
from training import labse
from training.data import comments
from training.open_data import LABSE, WRITTEN, OpenData
from training.static import corpus

_COUNT = 1024
_RIDGE = 60
_LONGEST_ENGLISH = 140  # Longer sentences take most of the time to encode.
_SUMMARY = "Clusters of everyday sentences, which widen labels' names and guide classifiers"


def main() -> None:
    data = OpenData.from_arguments(__doc__)
    plain = corpus.sentences(data)
    texts = plain["kn"] + [text for text in plain["en"] if len(text) <= _LONGEST_ENGLISH]
    texts += [row["en"] for row in comments("train")]
    vectors = unit(text_vectors(Batch(texts)))
    vectors -= vectors.mean(axis=0)
    groups = KMeans(_COUNT, init="random", n_init=1, max_iter=8, random_state=0).fit_predict(
        vectors
    )
    sizes = np.bincount(groups, minlength=_COUNT).clip(1)[:, None]
    subjects, subject_scales = quantise(totals(vectors, groups, _COUNT) / sizes)

    # Row i of the bridge weighs LaBSE's vector so as to predict the static vector's ith number.
    contextual = labse.vectors(texts)
    centre = contextual.mean(axis=0)
    contextual -= centre
    products = contextual.T @ contextual + _RIDGE * np.eye(len(centre))
    bridge, bridge_scales = quantise(np.linalg.solve(products, contextual.T @ vectors).T)
    arrays = {
        "vectors": subjects,
        "vectors_scales": subject_scales,
        "bridge": bridge,
        "bridge_scales": bridge_scales,
        "centre": centre,
    }
    card = data.card(_SUMMARY, LABSE, "The static vectors", WRITTEN)
    model = Model(KIND, card, arrays=arrays)
    model.save(SHIPPED / KIND)
    for language in ("kn", "hi", "en"):
        rows = [
            r for split in ("train", "dev") for r in data.rows(f"topics/sib200-{language}", split)
        ]
        labels = [row["label"] for row in rows]
        found = from_labels(sorted(set(labels))).predict(Batch([row["text"] for row in rows]))
        right = 100 * float(np.mean(np.equal(found, labels)))
        card.quality[f"dev: accuracy from names alone, SIB-200 {language}"] = round(right, 1)
    print(card.quality)
    model.save(SHIPPED / KIND)


if __name__ == "__main__":
    main()
