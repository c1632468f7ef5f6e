"""Train the keyword ranker, and count how common each stem is."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, hstack
from sklearn.linear_model import LogisticRegression

from tatparya.models.folder import SHIPPED, Card, Model
from tatparya.models.hashes import Strings, Table, places
from tatparya.models.window import bag
from tatparya.tasks.keywords.candidates import candidates
from tatparya.tasks.keywords.ranking import KIND, Ranker, cues, measures
from tatparya.tasks.keywords.selection import select
from tatparya.tasks.keywords.words import Words
from tatparya.text.stems import stems
from tatparya.text.tokens import Batch
from training.data import Data, Row

# Each is counted alone, and a stem is as common as it is in the one that uses it most.
BACKGROUND = {
    "keywords/inspec": "Inspec abstracts (Anette Hulth; data from the Inspec Database kindly "
    "supplied by The IET), for research",
    "tags/english-ewt": "UD English EWT (Silveira, Dozat, Manning and others), CC BY-SA 4.0",
    "tags/hindi-hdtb": "Hindi Dependency Treebank (IIIT Hyderabad), CC BY-NC-SA 4.0",
    "tags/kannada-bis": "Kannada BIS-tagged sentences (probably LTRC, IIIT Hyderabad)",
    "sentiment/hinglish-sentimix": "SentiMix Hinglish tweets (Patwa and others)",
    "sentiment/kannada-codemix": "Kannada code-mixed comments (Hande, Chakravarthi and others)",
}
_FEWEST_TEXTS = 3
_CUE_SCALE = 0.4  # below one, it holds the words' weights nearer to zero than the measures'

Stems = tuple[str, ...]


def stemmed(phrases: Sequence[Sequence[str]]) -> list[list[Stems]]:
    """Each text's phrases as the stems of their words and numbers."""
    batch = Batch([phrase for row in phrases for phrase in row])
    stem_of = dict(zip(batch.key_list, stems(batch.key_list), strict=True))
    each = (tuple(stem_of[key] for key in keys if key[0].isalnum()) for keys in batch.row_keys())
    return [[next(each) for _ in row] for row in phrases]


def f1_at_ten(gold: list[list[Stems]], found: Sequence[Sequence[str]]) -> float:
    scores = []
    for wanted, ranked in zip(map(set, gold), stemmed(found), strict=True):
        given = set(ranked[:10])
        scores.append(2 * len(given & wanted) / (len(given) + len(wanted)))
    return 100 * float(np.mean(scores))


def count_stems(data: Data) -> Table:
    """For each stem, the logarithm of one more than its uses in 50,000 words."""
    tables = []
    for name in BACKGROUND:
        batch = Batch(data.train_texts(name))
        word = batch.is_word[batch.ids]
        hashes = Strings(stems(batch.key_list)).whole()[batch.ids[word]]
        in_texts = np.unique(batch.rows[word] << 32 | hashes).astype(np.uint32)
        distinct, counts = np.unique(in_texts, return_counts=True)
        kept = counts >= _FEWEST_TEXTS
        tables.append((distinct[kept], np.log1p(counts[kept] * 50_000 / len(hashes))))
    hashes, values = map(np.concatenate, zip(*tables, strict=True))
    order = np.argsort(-values)
    return Table.of(hashes[order], values[order].astype(np.float16))


def train(documents: list[Row], commonness: Table) -> Model:
    words = Words(Batch([document["text"] for document in documents]))
    found = candidates(words)
    gold = list(map(set, stemmed([document["keywords"] for document in documents])))
    firsts = found.bounds[:-1]
    starts = words.starts[found.units.first[found.first[firsts]]]
    ends = words.ends[found.units.last[found.last[firsts]]]
    spans = zip(found.rows, starts, ends, strict=True)
    phrases = stemmed([[words.batch.texts[row][start:end] for row, start, end in spans]])[0]
    labels = [phrase in gold[row] for row, phrase in zip(found.rows, phrases, strict=True)]
    columns = measures(words, found, commonness)
    hashes = cues(words, found)
    known, counts = np.unique(hashes, return_counts=True)
    known = known[counts >= _FEWEST_TEXTS]
    present = bag(places(known, hashes), len(known) + 1)[:, 1:] * _CUE_SCALE
    inputs = hstack([csr_array(np.column_stack([*columns.values()])), present], "csr")
    fitted = LogisticRegression(max_iter=1000).fit(inputs, labels)
    weights, cue_weights = np.split(fitted.coef_[0], [len(columns)])
    settings = {
        "weights": dict(zip(columns, weights.round(3).tolist(), strict=True)),
        "bias": round(float(fitted.intercept_[0]), 3),
    }
    arrays = {"stems": commonness.hashes, "commonness": commonness.values}
    arrays |= {"cues": known, "cue_weights": (cue_weights * _CUE_SCALE).astype(np.float16)}
    card = Card("Ranks a text's noun phrases as keywords.", [*BACKGROUND.values()], "research only")
    return Model(KIND, card, settings, arrays)


def evaluate(model: Model, documents: list[Row]) -> float:
    found = select(Batch([document["text"] for document in documents]), Ranker(model), 10)
    gold = stemmed([document["keywords"] for document in documents])
    return f1_at_ten(gold, [[keyword.text for keyword in row] for row in found])


def main(data: Data) -> None:
    model = train(data.train("keywords/inspec"), count_stems(data))
    score = evaluate(model, data.rows("keywords/inspec", "dev"))
    model.card.quality["F1 at 10 on Inspec dev"] = round(score, 1)
    model.save(SHIPPED / KIND)
    print(model.card.quality, model.settings)


if __name__ == "__main__":
    main(Data.from_arguments(__doc__))
