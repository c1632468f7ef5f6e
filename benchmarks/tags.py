"""Tags, lemmas and word languages, beside CRFsuite and NLTK's TnT."""

from typing import Any

import tatparya as tp
from benchmarks.tag_peers import crfsuite, nltk_tnt
from benchmarks.tools import accuracy, table
from tatparya.text.scripts import to_roman
from training.data import Data, Row
from training.tags.corpora import HINDI_LEMMAS, NAMES, with_lemmas

_STANZA = {"kn": "has no Kannada", "hi": 97.5, "en": 96.2}


def _flat(rows: list[Row], field: str) -> list[str]:
    return [value for row in rows for value in row[field]]


def _ours(sentences: list[list[str]], field: str, *arguments: Any, **options: Any) -> list[str]:
    tagged = tp.tag(sentences, *arguments, **options)
    return [getattr(token, field) for tokens in tagged for token in tokens]


def tag_accuracy(data: Data, language: str, method: str | None = None, told: bool = True) -> float:
    rows = data.rows(NAMES[language], "test")
    field = "pos" if language == "en" else "xpos"
    found = _ours([row["tokens"] for row in rows], field, language if told else None, method=method)
    return accuracy(_flat(rows, "tags"), found)


def _tags(data: Data) -> str:
    lines = []
    for language, name in NAMES.items():
        train, test = data.train(name), data.rows(name, "test")
        sentences, gold = [row["tokens"] for row in test], _flat(test, "tags")
        ours = [tag_accuracy(data, language), tag_accuracy(data, language, told=False)]
        ours += [tag_accuracy(data, language, method) for method in ("tnt", "tnt-grouped")]
        peers = [accuracy(gold, peer(train)(sentences)) for peer in (nltk_tnt, crfsuite)]
        lines.append([name, *ours, *peers, str(_STANZA[language])])
    header = ["Set", "Default", "Default, language not given", "`tnt`", "`tnt-grouped`"]
    return table([*header, "NLTK's TnT", "CRFsuite", "Stanza, published"], lines, digits=2)


def _lemmas(data: Data) -> str:
    lines = []
    for language, name in (NAMES | {"hi": HINDI_LEMMAS}).items():
        rows = data.rows(name, "test")
        gold = [word for row in rows for word in with_lemmas({"xpos": row["tags"]} | row)]
        found = _ours([row["tokens"] for row in rows], "lemma", language)
        triples = [(w.lemma, f, w.text) for w, f in zip(gold, found, strict=True) if w.lemma]
        right, ours, unchanged = (tp.normalize(column) for column in zip(*triples, strict=True))
        lines.append([name, len(right), accuracy(right, ours), accuracy(right, unchanged)])
    return table(["Set", "Words", "Default", "Word left unchanged"], lines)


def _others(data: Data) -> str:
    lines = []
    for name in (HINDI_LEMMAS, "tags/hindi-pud"):
        rows = data.rows(name, "test")
        found = _ours([row["tokens"] for row in rows], "pos", "hi")
        lines.append([name, "Universal tags", accuracy(_flat(rows, "tags"), found)])
    for language in ("kn", "hi"):
        rows = data.rows(NAMES[language], "test")
        found = _ours([list(map(to_roman, tp.normalize(row["tokens"]))) for row in rows], "xpos")
        measured = "corpus tags of text romanised by rule, language not given"
        lines.append([NAMES[language], measured, accuracy(_flat(rows, "tags"), found)])
    for name in ("tags/hinglish-language-swami", "tags/hinglish-language-icon"):
        rows = data.rows(name, "test")
        found = _ours([row["tokens"] for row in rows], "language")
        labelled = zip(_flat(rows, "tags"), found, strict=True)
        gold, ours = zip(*((g, f[:2]) for g, f in labelled if g in ("hi", "en")), strict=True)
        commoner = 100 * max(map(gold.count, ("hi", "en"))) / len(gold)
        measured = f"language of Hindi and English words (the commoner one: {commoner:.1f})"
        lines.append([name, measured, accuracy(gold, ours)])
    return table(["Set", "Measured", "Default"], lines)


def measure(data: Data) -> str:
    return "\n\n".join(
        [
            "Accuracy in percent on each corpus's own words and tags (Universal tags for English). "
            "CRFsuite has the words within two places, affixes and shape as features, and ten "
            "passive-aggressive passes; three other trainers came within 0.2 of that on the "
            "Kannada dev split. The peers see the corpus alone, while the default also has word "
            "clusters from untagged text.",
            _tags(data),
            "Lemmas of the words that have letters, from the tagger's own tags. The Hindi set has "
            "no training split, so its lemmas are learnt from its dev split.",
            _lemmas(data),
            "Other measures. PUD follows other conventions than HDTB.",
            _others(data),
        ]
    )
