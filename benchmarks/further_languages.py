"""Sentiment, topics and translations in the six languages beyond Hindi, Kannada and English."""

import tatparya as tp
from benchmarks.sentiment import LABELS, POLAR, character_svm, labelled, shown
from benchmarks.tools import accuracy, cases, table
from tatparya.lang import LANGUAGES
from tatparya.models import static
from tatparya.text.tokens import Batch
from training.data import Data
from training.open_data import FURTHER
from training.static.retrieval import found_first

# Each set's labels, and whether the reader learnt from its training split.
_SETS = {
    "tamil-codemix": (LABELS, True),
    "malayalam-codemix": (LABELS, True),
    "bengali-bnsentmix": (LABELS, True),
    "bengali-sazzed": (POLAR, True),
    "telugu-marreddy": (POLAR, True),
    "telugu-cmtet": (LABELS, False),
    "marathi-mahasent-movies": (LABELS, False),
    "marathi-mesent": (LABELS, False),
}


def written_cases(romanised: bool, accurate: bool = False) -> tuple[float, float]:
    """The accuracy of the language and of the sentiment."""
    rows = [row for row in cases("languages") if row["language"].endswith("Latn") == romanised]
    texts = [row["text"] for row in rows]
    return (
        accuracy([row["language"] for row in rows], tp.language(texts)),
        accuracy([row["sentiment"] for row in rows], shown(texts, accurate)),
    )


def translations_found(data: Data, code: str) -> float:
    rows = data.rows(f"parallel/ntrex-{code}", "test")
    sides = ([row[side] for row in rows] for side in ("text", "en"))
    return found_first(*(static.vectors().encode(Batch(texts)) for texts in sides))


def _across(data: Data) -> str:
    english = data.train("topics/sib200-en")
    model = tp.Classifier().fit([row["text"] for row in english], [row["label"] for row in english])
    lines = []
    for code in FURTHER:
        rows = data.rows(f"topics/sib200-{code}", "test")
        found = model.predict([row["text"] for row in rows])
        topics = accuracy([row["label"] for row in rows], found)
        lines.append([LANGUAGES[code].name, topics, translations_found(data, code)])
    return table(["Language", "Topics, learnt from English", "Translation found"], lines)


def _real_sets(data: Data) -> str:
    lines = []
    for name, (labels, learnt) in _SETS.items():
        texts, gold = labelled(data, f"sentiment/{name}", "test", labels)
        train = labelled(data, f"sentiment/{name}", "train", labels)
        answers = shown(texts), shown(texts, True), character_svm(train, texts)
        scores = [accuracy(gold, found) for found in answers]
        lines.append([name, len(texts), "yes" if learnt else "no", *scores])
    header = ["Test set", "Rows", "Learnt from its kind", "Default", "`accurate=True`"]
    return table([*header, "Character SVM"], lines)


def measure(data: Data) -> str:
    written = [
        [name, *written_cases(romanised), written_cases(romanised, True)[1]]
        for name, romanised in (("Native script", False), ("Romanised", True))
    ]
    return f"""Accuracy in percent, on the {len(cases("languages"))} model-written comments of
`tests/cases/languages.jsonl`. The training comments are model-written too, so this flatters.

{table(["Comments", "Language", "Sentiment", "With `accurate=True`"], written)}

Sentiment on real sets, as under [Sentiment](#sentiment). Rows with a label such as "mixed" are left
out. The SVM trains on each set's own training split, so it knows that set's shares of labels.

{_real_sets(data)}

A classifier is trained on `sib200-en` and tested on each language's 204 rows. A translation is
found among NTREX's 1,997 sentences by the static vectors, as under [Encoders](#encoders).

{_across(data)}"""
