"""Transliteration on Dakshina, beside ITRANS rule tables."""

from collections import defaultdict

from indic_transliteration.sanscript import transliterate

import tatparya as tp
from benchmarks.tools import accuracy, table
from tatparya.lang import LANGUAGES
from training.data import Data

_INDICXLIT = {"kn": 77.2, "hi": 60.6, "ta": 68.1, "te": 73.4, "ml": 63.6}
_INDICXLIT |= {"mr": 64.9, "bn": 55.5, "gu": 62.0}


def word_pairs(data: Data, language: str) -> tuple[list[str], list[str]]:
    rows = data.rows(f"translit/dakshina-{language}", "test")
    return [row["roman"] for row in rows], tp.normalize(row["native"] for row in rows)


def by_rule_table(romans: list[str], language: str) -> list[str]:
    script = LANGUAGES[language].script.name.lower()
    spelt = [transliterate(roman, "itrans", script) for roman in romans]
    return [word.removesuffix("्") for word in spelt]  # Hindi writes no final virama


def _words(data: Data, language: str) -> list[object]:
    romans, natives = word_pairs(data, language)
    typed = defaultdict(set)
    for roman, native in zip(romans, natives, strict=True):
        typed[native].add(roman)
    words = list(typed)
    ours = zip(words, tp.transliterate(words, "roman"), strict=True)
    back = tp.transliterate(tp.transliterate(words, "iso"), language, source="iso")
    return [
        f"dakshina-{language}",
        accuracy(natives, tp.transliterate(romans, language)),
        accuracy(natives, tp.normalize(by_rule_table(romans, language))),
        _INDICXLIT[language],
        100 * sum(roman in typed[word] for word, roman in ours) / len(words),
        accuracy(words, back),
    ]


def _sentences(data: Data) -> list[list[object]]:
    rows = data.rows("translit/dakshina-kn-sentences", "test")
    rows = [row for row in rows if len(row["roman"].split()) == len(row["native"].split())]
    gold = [word for row in rows for word in tp.normalize(row["native"].split())]
    lines = []
    for name, source in [("English words kept", None), ('`source="roman"`', "roman")]:
        found = tp.transliterate([row["roman"] for row in rows], "kn", source=source)
        words = [word for text in found for word in tp.normalize(text.split())]
        lines.append([name, len(gold), accuracy(gold, words)])
    return lines


def measure(data: Data) -> str:
    header = ["Set", "Roman to native, top-1", "ITRANS rules", "IndicXlit, published"]
    return "\n\n".join(
        [
            "Percent of test pairs, whose native words are in no training pair. The ranking uses "
            "word lists drawn from other text, which hold many of those words. The rules are those "
            "of indic-transliteration. A romanisation counts if an annotator typed the same.",
            table(
                [*header, "Native to roman", "ISO 15919 round trip"],
                [_words(data, language) for language in _INDICXLIT],
            ),
            "Running text: dakshina-kn-sentences, where both sides have as many words. Its Kannada "
            "side writes English loans in Kannada letters.",
            table(["Roman to Kannada", "Words", "Right"], _sentences(data)),
        ]
    )
