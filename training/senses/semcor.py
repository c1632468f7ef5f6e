"""SemCor's sentences as targets, and their contextual states."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rich.progress import track

from tatparya.errors import TatparyaError
from tatparya.models.folder import cache_folder
from tatparya.tasks.senses import encoder_features
from tatparya.tasks.senses.target_words import Target, tagged_texts, word_at
from tatparya.text.spans import checked_span
from tatparya.text.tokens import Batch
from tatparya.wordnet.contents import SynsetId
from tatparya.wordnet.inventories import inventory
from tatparya.wordnet.net import Wordnet
from training.data import Data, Row

_HOLD_OUT_EVERY = 17
_AT_ONCE = 4000


class Example(NamedTuple):
    target: Target
    gold: int
    document: str


def english_wordnet() -> Wordnet:
    if wordnet := inventory("en"):
        return wordnet
    raise TatparyaError("this needs `tatparya models fetch wordnet-en`")


def document(row: Row) -> str:
    return row["id"].partition(".")[0]


def split(data: Data) -> tuple[list[Row], list[Row]]:
    """Training and held-out sentences. Only documents with every word tagged are held out."""
    rows = [row for row in data.semcor() if not data.is_test(row["text"])]
    for row in rows:
        row["targets"] = [t for t in row["targets"] if not t.get("named_entity")]
    nouns = Counter(document(r) for r in rows for t in r["targets"] if t["gold"][0][-1] == "n")
    held = set(sorted(name for name, count in nouns.items() if count > 100)[::_HOLD_OUT_EVERY])
    return [r for r in rows if document(r) not in held], [r for r in rows if document(r) in held]


def candidates(wordnet: Wordnet, key: str) -> list[SynsetId]:
    """The synsets that share a sense key's lemma and part of speech, in WordNet's order."""
    lemma, _, kind = key.partition("%")
    senses = wordnet.senses(" ".join(lemma.replace("-", " ").replace("_", " ").split()))
    start = tuple(f"{lemma}%{digit}" for digit in ("35" if kind[0] in "35" else kind[0]))
    synsets = (wordnet.synset(sense.synset) for sense in senses)
    return [synset.id for synset in synsets if any(k.startswith(start) for k in synset.keys)]


def examples(rows: Sequence[Row], wordnet: Wordnet) -> list[Example]:
    """The targets that have more than one candidate."""
    found = []
    choices: dict[str, list[SynsetId]] = {}
    for row, passage in zip(rows, tagged_texts(Batch([row["text"] for row in rows])), strict=True):
        for tagged in row["targets"]:
            key = tagged["gold_keys"][0]
            if key not in choices:
                choices[key] = candidates(wordnet, key)
            if len(choices[key]) > 1:
                span = checked_span(row["text"], tagged["span"])
                if target := word_at(passage, span, choices[key], lambda _: wordnet):
                    gold = target.synsets.index(wordnet.number(key) or 0)
                    found.append(Example(target, gold, document(row)))
    return found


def most_varied(rows: Sequence[Row], wordnet: Wordnet, words: int) -> list[Row]:
    """Sentences of about `words` words in all, chosen to show as many senses as they can."""
    keys = {t["gold_keys"][0] for row in rows for t in row["targets"]}
    ambiguous = {key for key in keys if len(candidates(wordnet, key)) > 1}
    shown: Counter[str] = Counter()
    chosen: dict[int, Row] = {}
    for wanted in np.geomspace(0.4, 0.005, 40):
        for at, row in enumerate(rows):
            size = row["text"].count(" ") + 3
            own = [key for t in row["targets"] if (key := t["gold_keys"][0]) in ambiguous]
            if at not in chosen and sum(1 / (1 + shown[key]) for key in own) >= wanted * size:
                if (words := words - size) < 0:
                    return [chosen[at] for at in sorted(chosen)]
                chosen[at] = row
                shown.update(own)
    return [chosen[at] for at in sorted(chosen)]


def states(targets: Sequence[Target]) -> np.ndarray:
    """Each target's own contextual state, cached on disk because they take long to compute."""
    parts = []
    for start in track(range(0, len(targets), _AT_ONCE), "Encoding"):
        part = targets[start : start + _AT_ONCE]
        places = repr([(t.tagged.batch.texts[t.tagged.row], t.span) for t in part])
        path = cache_folder() / "states" / f"{hashlib.sha1(places.encode()).hexdigest()}.npy"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            np.save(path, encoder_features.states(part)[:, 0].astype(np.float16))
        parts.append(np.load(path))
    return np.concatenate(parts).astype(np.float32)
