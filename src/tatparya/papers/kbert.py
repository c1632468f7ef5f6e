"""Eshwarappa and Shivasubramanyan, IJEECS 37(3), 2025, doi:10.11591/ijeecs.v37.i3.pp1661-1671.

K-BERT: a frozen BERT reads a sentence as its word trigrams, and only a head is trained. On a word's
first piece the head gives a tag; on [CLS] it gives the polarity of the text or of an aspect term.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from tatparya.errors import TatparyaError
from tatparya.lang import ROMANISED, negators, word_list
from tatparya.models import contextual
from tatparya.models.folder import SHIPPED, Card, Model, named, part
from tatparya.models.head import Head
from tatparya.tasks import tags
from tatparya.tasks.aspects.result import POLARITIES, Example
from tatparya.tasks.aspects.term_spans import Terms, of_spans
from tatparya.tasks.tags.conllu import Sentence
from tatparya.tasks.tags.mixed import LANGUAGES
from tatparya.tasks.tags.tagger import Tagger, shipped
from tatparya.tasks.translit.latin import to_native
from tatparya.tasks.word_language import EN, NUMBER_OF, iso_sentences
from tatparya.text.normalize import fold_words, normalize
from tatparya.text.tokens import Batch
from tatparya.text.words import Words

KIND = "kbert"
UNIVERSAL = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()  # noqa: SIM905
# These keep a sequence within the encoder's 512 positions.
_PIECES_A_WORD, _PIECES_A_TERM, _PIECES_A_SEQUENCE = 12, 40, 400
_AROUND_A_TERM = 40
_SENTENCES_AT_ONCE = 500


def trigrams(count: int) -> list[range]:
    """The positions of each segment's words. Fewer than three words make one segment."""
    return [range(at, min(at + 3, count)) for at in range(max(count - 2, 1))]


def sequences(
    words: Sequence[list[int]], term: list[int], cls: int, sep: int
) -> Iterator[tuple[list[int], dict[int, int]]]:
    """`[CLS] w1 w2 w3 [SEP] w2 w3 w4 [SEP] ... term [SEP]`, in as many sequences as it takes.

    With each comes the word that starts at each position. Other pieces are the paper's X.
    """
    ending = [*term[:_PIECES_A_TERM], sep] if term else []
    pieces, firsts = [cls], dict[int, int]()
    for segment in trigrams(len(words)):
        if len(pieces) > _PIECES_A_SEQUENCE:
            yield pieces + ending, firsts
            pieces, firsts = [cls], {}
        for at in segment:
            firsts[len(pieces)] = at
            pieces += words[at][:_PIECES_A_WORD] or [sep]
        pieces.append(sep)
    yield pieces + ending, firsts


def _read(
    sentences: Sequence[Sequence[str]], terms: Sequence[str]
) -> Iterator[tuple[int, dict[int, int], np.ndarray]]:
    """For each sequence: its sentence, the word that starts at each position, and its states."""
    encoder = contextual.encoder()

    @cache
    def split(text: str) -> list[int]:
        return encoder.tokenizer.encode(normalize(text)).ids

    laid_out = [
        (row, *sequence)
        for row, (words, term) in enumerate(zip(sentences, terms, strict=True))
        for sequence in sequences([*map(split, words)], split(term), encoder.cls, encoder.sep)
    ]
    for at, states in encoder.states([pieces for _, pieces, _ in laid_out]):
        yield laid_out[at][0], laid_out[at][2], states


def word_features(sentences: Sequence[Sequence[str]]) -> np.ndarray:
    """For each word, the mean state of its first piece over the trigrams that hold it."""
    starts = np.cumsum([0, *map(len, sentences)])
    totals = np.zeros((starts[-1], contextual.encoder().width), np.float32)
    counts = np.zeros((starts[-1], 1), np.float32)
    for row, firsts, states in _read(sentences, [""] * len(sentences)):
        for position, word in firsts.items():
            totals[starts[row] + word] += states[position]
            counts[starts[row] + word] += 1
    return totals / counts


def clean(tokens: Sequence[tags.Token]) -> list[tuple[str, str]]:
    """Lemmas with their TnT tags, less stop words and all symbols but `.!,`. Negations stay."""
    endings, kept = tuple(word_list("negative_endings")), []
    for token in tokens:
        key = fold_words([token.text])[0]
        if key in negators() or key.endswith(endings):
            kept.append((_in_own_script(token), token.pos))
        elif key[0] in ".!,":
            kept.append((key[0], token.pos))
        elif key[0].isalnum() and key not in word_list("stop", token.language.replace("und", "en")):
            kept.append((token.lemma, token.pos))
    return kept


def _in_own_script(token: tags.Token) -> str:
    if token.language not in ROMANISED:
        return token.text
    language = ROMANISED[token.language].code
    return to_native(np.array([token.text], object), np.zeros(1, bool), language)[0]


def polarity_features(
    batch: Batch, terms: Terms | None = None, taggers: dict[str, Tagger] | None = None
) -> np.ndarray:
    """For each text or term: the state of [CLS], and how often each TnT tag occurs."""
    tagged = tags.run(batch, "tnt", model=taggers)
    if terms is None:
        readings, segments = [clean(tokens) for tokens in tagged], [""] * len(batch)
    else:
        places = zip(*(column.tolist() for column in terms[:3]), strict=True)
        pairs = [_around(tagged[row], start, end) for row, start, end in places]
        readings, segments = [clean(around) for around, _ in pairs], [term for _, term in pairs]
    states = np.zeros((len(readings), contextual.encoder().width), np.float32)
    counts = np.zeros((len(readings), 1), np.float32)
    for row, _, found in _read([[word for word, _ in words] for words in readings], segments):
        states[row] += found[0]
        counts[row] += 1
    seen = [[sum(pos == tag for _, pos in words) for tag in UNIVERSAL] for words in readings]
    return np.hstack(
        [states / counts, np.log1p(np.array(seen, np.float32).reshape(-1, len(UNIVERSAL)))]
    )


def _around(tokens: list[tags.Token], start: int, end: int) -> tuple[list[tags.Token], str]:
    """The sentence of a term, or the near part of a long one, and the term as lemmas."""
    first = bisect_right(tokens, start, key=lambda token: token.end)
    own = tokens[first : bisect_left(tokens, end, key=lambda token: token.start)]
    near = tokens[max(first - _AROUND_A_TERM, 0) : first + len(own) + _AROUND_A_TERM]
    sentences = {token.sentence for token in own}
    return [t for t in near if t.sentence in sentences], " ".join(token.lemma for token in own)


def polarities(
    batch: Batch, terms: Terms | None = None, model: str | Path | None = None
) -> np.ndarray:
    """The probability of each polarity for each text or term, by the shipped or a trained head."""
    task = "sentiment" if terms is None else "aspects"
    own = _shipped() if model is None else Model.load(model, KIND)
    head = _head(own, task)
    taggers = {code: Tagger(own.carried(code)) for code in LANGUAGES if code in own.settings}
    return head.probabilities(polarity_features(batch, terms, taggers))


def with_taggers(model: Model) -> Model:
    """A user's polarity head, with the TnT counts and lemmas on which its features rest."""
    carried = {}
    for code in LANGUAGES:
        whole = shipped(code).model
        arrays = {k: a for k, a in whole.arrays.items() if k.startswith(("tnt.", "lemmas."))}
        carried[code] = replace(whole, arrays=arrays)
    terms = "research only: it carries part of the Hindi and Kannada taggers"
    return replace(model, card=replace(model.card, terms=terms)).carrying(carried)


def tag(words: Words, forms: np.ndarray, tagger: Tagger | None = None) -> np.ndarray:
    """Two rows: each word's Universal tag and corpus tag, by its sentence's language's head."""
    flat = np.array(words.spellings, object)[words.ids]
    if tagger:
        return _tag(flat, words.lengths, tagger.model, "tags")
    # English words are common in Indic text, and the reverse is rare.
    votes = {"en": words.count(forms == EN) / 2}
    for language in ("hi", "kn"):  # the other languages that have a head
        native, roman = NUMBER_OF[language], NUMBER_OF[f"{language}-Latn"]
        votes[language] = words.count((forms == native) | (forms == roman))
        if (typed := forms == roman).any():
            is_iso = iso_sentences(words)[words.sentence_ids]
            flat[typed] = to_native(flat[typed], is_iso[typed], language)
    hosts = np.array(list(votes))[np.argmax(list(votes.values()), axis=0)]
    found = np.empty((2, len(flat)), object)
    for language in np.unique(hosts).tolist():
        own = (hosts == language)[words.sentence_ids]
        lengths = words.lengths[hosts == language]
        found[:, own] = _tag(flat[own], lengths, _shipped(), f"tags-{language}")
    return found


def _tag(flat: np.ndarray, lengths: np.ndarray, model: Model, name: str) -> np.ndarray:
    head, best = _head(model, name), []
    sentences = [flat[a:b].tolist() for a, b in pairwise([0, *np.cumsum(lengths)]) if b > a]
    for at in range(0, len(sentences), _SENTENCES_AT_ONCE):
        features = word_features(sentences[at : at + _SENTENCES_AT_ONCE])
        best += head.probabilities(features).argmax(axis=1).tolist()
    return np.array(model.settings[name], object)[best].T


def fit_tags(sentences: Sequence[Sentence], name: str = "tags") -> Model:
    gold = [(word.pos, word.xpos) for sentence in sentences for word in sentence]
    labels = sorted(set(gold))
    features = word_features([[word.text for word in sentence] for sentence in sentences])
    numbers = np.array([labels.index(label) for label in gold])
    head = Head.fit(features, numbers, len(labels), alpha=0.03)
    card = Card(f"A K-BERT head for tags, learnt from {len(gold):,} words")
    return Model(KIND, card, {name: labels}, named(name, head.arrays()))


def fit_tagger(sentences: Sequence[Sentence]) -> Tagger:
    """A tagger that has a K-BERT head beside its other methods."""
    tagger, head = Tagger.fit(sentences), fit_tags(sentences)
    return Tagger(replace(joined(tagger.model, head), card=head.card))


def fit_sentiment(texts: Sequence[str], labels: Sequence[str]) -> Model:
    if unknown := sorted(set(labels) - set(POLARITIES)):
        raise TatparyaError(f"a label must be one of {', '.join(POLARITIES)}, not {unknown[0]!r}")
    return _fit_polarity("sentiment", Batch(texts), None, labels)


def fit_aspects(examples: Sequence[Example]) -> Model:
    aspects = [[a for a in example.aspects if a.polarity in POLARITIES] for example in examples]
    batch = Batch([example.text for example in examples])
    labels = [aspect.polarity for own in aspects for aspect in own]
    return _fit_polarity("aspects", batch, of_spans(batch, aspects), labels)


def _fit_polarity(
    task: str, batch: Batch, terms: Terms | None, labels: Sequence[str | None]
) -> Model:
    if len(set(labels)) < 2:
        raise TatparyaError("K-BERT needs examples of at least two polarities")
    gold = np.array([POLARITIES.index(label) for label in labels])
    head = polarity_head(polarity_features(batch, terms), gold)
    card = Card(f"A K-BERT head for {task}, learnt from {len(gold):,} examples")
    return Model(KIND, card, arrays=named(task, head.arrays()))


def polarity_head(features: np.ndarray, labels: np.ndarray) -> Head:
    """Examples are few beside the encoder's width, so the penalty is strong."""
    return Head.fit(features, labels, len(POLARITIES), alpha=10, rate=2e-4)


def joined(first: Model, second: Model) -> Model:
    """The first model with the second's heads as well."""
    settings, arrays = first.settings | second.settings, first.arrays | second.arrays
    return replace(first, settings=settings, arrays=arrays)


def _head(model: Model, name: str) -> Head:
    if not (arrays := part(name, model.arrays)):
        raise TatparyaError(f"this model has no K-BERT head for {name}: make one with train-kbert")
    return Head.from_arrays(arrays)


@cache
def _shipped() -> Model:
    return Model.load(SHIPPED / KIND, KIND)
