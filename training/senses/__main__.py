"""Learn English word senses from SemCor: `python -m training.senses DATA`.

Tables are counted on the training documents, and the features' weights are fitted on held-out ones.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tatparya.models.folder import Card, Model, named
from tatparya.models.hashes import HashTable
from tatparya.tasks.senses import english, wordnet_features
from tatparya.tasks.senses.english import EnglishModel
from training.data import Data
from training.senses import semcor, usages
from training.senses.choice import Choices
from training.senses.semcor import Example

ENCODED_WORDS = 215_000
# WordNet orders senses by their counts in SemCor, so this weight cannot be learnt there.
ORDER_WEIGHT = 0.3
_AT_ONCE = 256
CARD = Card(
    "The company that English word senses keep; needs Princeton WordNet",
    ["SemCor 3.0 (Miller and others, Princeton University; converted by Rada Mihalcea)"],
    "SemCor's licence: any use, with this notice kept. SemCor and WordNet are copyright Princeton "
    "University, which provides them as is, with no warranty",
)


def collocation_table(examples: Sequence[Example]) -> HashTable:
    """For each feature of a right sense, the number of documents that have it, if over one."""
    documents = np.unique([example.document for example in examples], return_inverse=True)[1]
    rows = [english.collocations(example.target)[example.gold] for example in examples]
    hashes = np.concatenate(rows).astype(np.int64)
    pairs = np.unique(hashes << 16 | np.repeat(documents, list(map(len, rows))))
    distinct, counts = np.unique(pairs >> 16, return_counts=True)
    return HashTable(
        distinct[counts > 1].astype(np.uint32), counts[counts > 1].clip(0, 255).astype("u1")
    )


def as_unseen(examples: Sequence[Example]) -> list[Example]:
    """WordNet's sense counts come from SemCor, so these examples' own share is taken off."""
    own = Counter(example.target.senses[example.gold] for example in examples)

    def without(example: Example) -> Example:
        senses = [s._replace(seen=max(s.seen - own[s], 0)) for s in example.target.senses]
        return example._replace(target=replace(example.target, senses=senses))

    return list(map(without, examples))


def fit_weights(
    found: Sequence[dict[str, np.ndarray]], choices: Choices
) -> tuple[dict[str, float], float]:
    """The features' weights and their accuracy. Candidates share one tag, which gets none."""
    names = [name for name in found[0] if name not in ("order", "tag")]
    rows = np.column_stack([np.concatenate([each[name] for each in found]) for name in names])
    weights = choices.fit(rows, np.zeros(len(rows)), penalty=1, steps=300)
    fitted = dict(zip(names, weights.round(3).tolist(), strict=True))
    return fitted | {"order": ORDER_WEIGHT, "tag": 0}, round(choices.accuracy(rows @ weights), 3)


def main() -> None:
    data, wordnet = Data.from_arguments(__doc__), semcor.english_wordnet()
    training_rows, held_rows = semcor.split(data)
    training, held = semcor.examples(training_rows, wordnet), semcor.examples(held_rows, wordnet)
    encoded = semcor.examples(semcor.most_varied(training_rows, wordnet, ENCODED_WORDS), wordnet)
    arrays = usages.fit(encoded, semcor.states([example.target for example in encoded]))
    settings: dict[str, dict] = {"weights": {}, "accurate_weights": {}}
    counted = named("habits", vars(collocation_table(training)))
    draft = EnglishModel(Model(english.KIND, CARD, settings, arrays | counted))

    targets = [example.target for example in as_unseen(held)]
    parts = (targets[start : start + _AT_ONCE] for start in range(0, len(targets), _AT_ONCE))
    shared = (each.totals() for part in parts for each in wordnet_features.gather(part))
    found = [each | draft.features(target) for each, target in zip(shared, targets, strict=True)]
    read = map(draft.state_features, targets, semcor.states(targets))
    choices = Choices.of(held)
    settings["weights"], default = fit_weights(found, choices)
    both = [each | more for each, more in zip(found, read, strict=True)]
    settings["accurate_weights"], accurate = fit_weights(both, choices)
    quality = {"accuracy on ambiguous words, SemCor dev": default, "with accurate=True": accurate}
    print(quality)

    arrays |= named("habits", vars(collocation_table(training + held)))
    Model(english.KIND, replace(CARD, quality=quality), settings, arrays).save(english.FOLDER)


if __name__ == "__main__":
    main()
