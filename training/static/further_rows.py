"""Choose the further languages' rows and aliases, so that they hardly disturb the first ones'."""

from collections import Counter, defaultdict

import numpy as np
import regex

from tatparya.lang import LANGUAGES, Language
from tatparya.models.contextual import encoder
from tatparya.models.folder import unpack_words
from tatparya.models.phonetics import loose, loose_spelling
from tatparya.models.static import StaticVectors
from tatparya.models.vocabulary import INSIDE, Vocabulary
from tatparya.tasks.translit.latin import shipped
from tatparya.text.normalize import normalize
from tatparya.text.scripts import to_roman, word_pattern
from tatparya.text.tokens import Batch
from training import labse
from training.marked import marked_comments, twin_words
from training.open_data import CORE, FURTHER, OpenData
from training.romanise import attested
from training.static import corpus
from training.static.vocabulary import Rows, shares_of, stem_vectors

_ENCODED, _WORDS, _STEMS = 36_000, 14_000, 4500
_OWN_ROW = 3  # uses of a romanised word
_SHORTEST_ALIAS = 4
_ROUNDS, _PRECEDENCE = 3, 3  # A use in the first languages weighs so many times as much.


def vocabulary(core: StaticVectors, rows: Rows) -> Vocabulary:
    arrays = core.model.arrays
    return Vocabulary(
        "\n".join(unpack_words(arrays["pieces"]) + rows.pieces),
        "\n".join(unpack_words(arrays["aliases"]) + list(rows.aliases)),
        arrays["alias_rows"].tolist() + list(rows.aliases.values()),
    )


def choose(data: OpenData, core: StaticVectors) -> Rows:
    first, first_aliases = (unpack_words(core.model.arrays[name]) for name in ("pieces", "aliases"))
    counts = {code: corpus.further_word_counts(data, code) for code in FURTHER}
    found: dict[str, tuple[str, np.ndarray]] = {}
    for code, words in counts.items():
        for piece, vector in _native(LANGUAGES[code], words).items():
            found.setdefault(piece, (code, vector))
    for piece in first:
        found.pop(piece, None)
    shares = shares_of([*first, *found], counts)
    share_of = dict(zip([*first, *found], shares, strict=True))

    typed = {code: _typed(data, code) for code in FURTHER}
    aliases = _aliases(data, {piece: code for piece, (code, _) in found.items()}, share_of, typed)
    for alias in first_aliases:
        aliases.pop(alias, None)
    # A common romanised word has a row of its own, since its loose spelling is often another's too.
    known, own = set(first), dict[str, tuple[float, str, str]]()
    for code, words in typed.items():
        for (roman, native), count in words.items():
            if count >= _OWN_ROW and roman not in known:
                own[roman] = max(own.get(roman, (0, "", "")), (count / words.total(), code, native))
    vectors = labse.vectors([native for _, _, native in own.values()])
    for (roman, (share, code, _)), vector in zip(own.items(), vectors, strict=True):
        found[roman], share_of[roman] = (code, vector), share

    theirs = _first_languages_words(data)
    for _ in range(_ROUNDS):
        taken = _taken(core, list(found), list(aliases), theirs)
        found = {p: row for p, row in found.items() if taken[p, False] <= share_of[p]}
        aliases = {a: (p, share) for a, (p, share) in aliases.items() if taken[a, True] <= share}
    places = {piece: at for at, piece in enumerate([*first, *found])}
    return Rows(
        list(found),
        np.array([code for code, _ in found.values()]),
        np.stack([vector for _, vector in found.values()]),
        np.array([share_of[piece] for piece in found]),
        {a: places[piece] for a, (piece, _) in sorted(aliases.items()) if piece in places},
    )


def _native(language: Language, counts: Counter[str]) -> dict[str, np.ndarray]:
    """Its commonest words, those of LaBSE's pieces that its words hold, and stems."""
    words = [word for word, _ in counts.most_common(_ENCODED)]
    vectors = labse.vectors(words)
    found = dict(zip(words[:_WORDS], vectors, strict=False))
    used = {
        piece for each in encoder().tokenizer.encode_batch(list(counts)) for piece in each.tokens
    }
    pattern = regex.compile(f"(?:{INSIDE})?{word_pattern(language.script).pattern}")
    pieces = [
        p for p in encoder().tokenizer.get_vocab() if pattern.fullmatch(p) and normalize(p) == p
    ]
    # Most of LaBSE's Devanagari pieces belong to other languages.
    pieces = sorted(p for p in pieces if p in used or language.folder == language.script.folder)
    found = dict(zip(pieces, labse.piece_vectors(pieces), strict=True)) | found
    stems = dict(zip(*stem_vectors(words, vectors, language), strict=True))
    new = [stem for stem in stems if stem not in found][:_STEMS]
    ordered = dict.fromkeys([*words[:_WORDS], *new, *pieces])
    return {piece: found[piece] if piece in found else stems[piece] for piece in ordered}


def _typed(data: OpenData, code: str) -> Counter[tuple[str, str]]:
    """Romanised words with their usual native word: by the twins, or else as they are read."""
    natives: dict[str, str] = {}
    for (roman, native), _ in twin_words(code).most_common():
        natives.setdefault(roman, native)
    texts = [c.text for c in marked_comments("train") if c.form == LANGUAGES[code].romanised]
    words = _counted(2 * texts + data.typed(code))
    words = Counter({w: n for w, n in words.items() if regex.fullmatch("[a-z]{2,24}", w) and n > 1})
    natives = shipped(code).read(words.keys() - natives.keys()) | natives
    return Counter({(word, natives[word]): count for word, count in words.items()})


def _aliases(
    data: OpenData,
    languages: dict[str, str],
    share_of: dict[str, float],
    typed: dict[str, Counter[tuple[str, str]]],
) -> dict[str, tuple[str, float]]:
    """Each romanised spelling leads to the commonest piece that has it, which has this share."""
    claims: dict[str, Counter[str]] = defaultdict(Counter)
    for piece, code in languages.items():
        word = piece.removeprefix(INSIDE)
        spellings = [to_roman(word, LANGUAGES[code]), *attested(data, code).get(piece, [])]
        for spelling in set(loose(spellings)):
            if spelling.isascii() and spelling.isalpha() and len(spelling) >= _SHORTEST_ALIAS:
                claims[piece.removesuffix(word) + spelling][piece] += share_of[piece]
    for words in typed.values():
        total = words.total()
        for (roman, native), count in words.items():
            if native in share_of and len(spelling := loose_spelling(roman)) >= _SHORTEST_ALIAS:
                claims[spelling][native] += count / total
    return {alias: pieces.most_common(1)[0] for alias, pieces in claims.items()}


def _counted(texts: list[str]) -> Counter[str]:
    batch = Batch(texts)
    counts = np.bincount(batch.ids) * batch.is_word
    return +Counter(dict(zip(batch.key_list, counts.tolist(), strict=True)))


def _first_languages_words(data: OpenData) -> Counter[str]:
    """Each word's share of the form in which it is commonest."""
    marked, found = marked_comments("train"), Counter[str]()
    for code in CORE:
        for form, texts in ((code, data.prose(code)), (f"{code}-Latn", data.typed(code))):
            counts = _counted(texts + [c.text for c in marked if c.form == form])
            total = counts.total()
            found |= Counter({word: count / total for word, count in counts.items()})
    return found


def _taken(
    core: StaticVectors, pieces: list[str], aliases: list[str], words: Counter[str]
) -> Counter[tuple[str, bool]]:
    """For each new piece, and each new alias: the share of `words` whose reading it changes."""
    first, entries = len(core), [(p, False) for p in pieces] + [(a, True) for a in aliases]
    numbered = {alias: first + len(pieces) + at for at, alias in enumerate(aliases)}
    empty = np.zeros(0)
    split = vocabulary(core, Rows(pieces, empty, empty, empty, numbered)).split(list(words))
    shares = _PRECEDENCE * np.repeat(list(words.values()), np.diff(split.starts))
    totals = np.bincount(split.rows, shares, first + len(entries))[first:]
    return Counter(dict(zip(entries, totals.tolist(), strict=True)))
