"""Choose the static table's rows, and give each LaBSE's vector for it alone."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
import regex

from tatparya.lang import LANGUAGES, Language
from tatparya.models.algebra import unit
from tatparya.models.contextual import encoder
from tatparya.models.phonetics import loose
from tatparya.models.vocabulary import INSIDE, Vocabulary
from tatparya.text.normalize import normalize
from tatparya.text.scripts import to_roman
from tatparya.text.stems import stems
from training import labse
from training.data import Data
from training.romanise import attested

ENCODED = {"en": 32_000, "hi": 22_000, "kn": 60_000}
_KEPT = {"en": 30_000, "hi": 18_000, "kn": 42_000}
_ENGLISH_ENDINGS = (
    "s es ed d ing ly er ers est ness ment ments able ful less ism ist ists ity ive ation al y"
)
_SCRIPT = {"hi": regex.compile(r"(?:##)?\p{Deva}+"), "kn": regex.compile(r"(?:##)?\p{Knda}+")}
_EMOJI = regex.compile(r"\p{Extended_Pictographic}")


@dataclass
class Rows:
    pieces: list[str]
    languages: np.ndarray
    vectors: np.ndarray
    shares: np.ndarray  # of its language's running words
    aliases: dict[str, int]

    def vocabulary(self) -> Vocabulary:
        return Vocabulary(
            "\n".join(self.pieces), "\n".join(self.aliases), list(self.aliases.values())
        )


def choose(counts: dict[str, Counter[str]], romanised: Counter[str], data: Data) -> Rows:
    vectors: dict[str, np.ndarray] = {}
    languages: dict[str, str] = {}

    def add(language: str, pieces: list[str], found: np.ndarray) -> None:
        for piece, vector in zip(pieces, found, strict=True):
            vectors.setdefault(piece, vector)
            languages.setdefault(piece, language)

    foreign = _not_english(counts["en"], romanised)
    known = sorted(encoder().tokenizer.get_vocab().items(), key=lambda item: item[1])
    for language, size in ENCODED.items():
        words = [word for word, _ in counts[language].most_common(size)]
        if language == "en":
            words = [word for word in words if word.lower() not in foreign]
        found = labse.vectors(words)
        add(language, [word.lower() for word in words[: _KEPT[language]]], found[: _KEPT[language]])
        if language == "en":
            own = [INSIDE + ending for ending in _ENGLISH_ENDINGS.split()]
            own += [piece for piece, _ in known if _EMOJI.fullmatch(piece)]
        else:
            own = [piece for piece, _ in known if _SCRIPT[language].fullmatch(piece)]
            own = [p for p in own if normalize(p) == p and not regex.search(r"\d", p)]
            if language == "hi":  # Many of LaBSE's Devanagari words are Marathi or Nepali.
                heads = {word[:n] for word in counts["hi"] for n in range(1, len(word) + 1)}
                own = [p for p in own if p.startswith(INSIDE) or p in heads]
        add(language, own, labse.piece_vectors(own))
        if language == "kn":
            add(language, *stem_vectors(words, found, LANGUAGES[language]))

    pieces = list(vectors)
    shares = shares_of(pieces, counts)
    rows = Rows(
        pieces, np.array(list(languages.values())), np.stack(list(vectors.values())), shares, {}
    )
    rows.aliases = _aliases(rows, data)
    return _with_romanised_words(rows, romanised)


def loudness(shares: np.ndarray, of_extra_piece: float) -> np.ndarray:
    """How much the sound of each row's word counts. A rare word's counts as 1.5 extra pieces."""
    return (1.5 * of_extra_piece * 1e-5 / (1e-5 + shares)).astype(np.float16)


def _not_english(english: Counter[str], romanised: Counter[str]) -> set[str]:
    """Hindi and Kannada words that stray into English text, as "Nahi" does in a film's name."""
    total, scale = english.total(), english.total() / romanised.total()
    return {
        word.lower()
        for word, count in english.items()
        if (not word.islower() or count < 2e-5 * total)
        and romanised[word.lower()] * scale > 10 * count
    }


def stem_vectors(
    words: list[str], vectors: np.ndarray, language: Language
) -> tuple[list[str], np.ndarray]:
    """Stems of several words, so that a new inflection keeps its meaning."""
    families = defaultdict(list)
    for at, (word, stem) in enumerate(zip(words, stems(words, language), strict=True)):
        if len(stem) >= 4 and stem != word:
            families[stem].append(at)
    kept = {stem: members for stem, members in families.items() if len(members) > 1}
    return list(kept), unit(np.stack([vectors[members].mean(axis=0) for members in kept.values()]))


def shares_of(pieces: list[str], counts: dict[str, Counter[str]]) -> np.ndarray:
    vocabulary, shares = Vocabulary("\n".join(pieces), "", []), np.zeros(len(pieces))
    for words in counts.values():
        split = vocabulary.split([word.lower() for word in words])
        share = np.array(list(words.values())) / words.total()
        shares += np.bincount(split.rows, np.repeat(share, np.diff(split.starts)), len(pieces))
    return shares


def _aliases(rows: Rows, data: Data) -> dict[str, int]:
    """Each romanised spelling leads to the commonest native piece that has it."""
    aliases: dict[str, int] = {}
    for row in np.argsort(-rows.shares, kind="stable").tolist():
        piece = rows.pieces[row]
        if rows.languages[row] == "en":
            continue
        word = piece.removeprefix(INSIDE)
        for spelling in loose(
            [to_roman(word), *attested(data, rows.languages[row]).get(piece, [])]
        ):
            if spelling.isascii() and spelling.isalpha():
                aliases.setdefault(piece.removesuffix(word) + spelling, row)
    return aliases


def _with_romanised_words(rows: Rows, romanised: Counter[str]) -> Rows:
    """Common romanised words get rows of their own, which start from their first piece's."""
    known = set(rows.pieces)
    words = [word for word, count in romanised.items() if count > 2 and word not in known]
    split = rows.vocabulary().split(words)
    first = split.rows[split.starts[:-1]]
    shares = np.maximum(rows.shares[first], [romanised[w] / romanised.total() for w in words])
    return Rows(
        rows.pieces + words,
        np.append(rows.languages, rows.languages[first]),
        np.vstack([rows.vectors, rows.vectors[first]]),
        np.append(rows.shares, shares),
        rows.aliases,
    )
