"""The peers. Each takes the data sets, to train on, and gives a function of a list of texts."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from benchmarks import tag_peers
from benchmarks.duplicates import by_datasketch
from benchmarks.topics import FastText, labelled
from tatparya.models import static
from tatparya.models.contextual import UNKNOWN, word_pieces
from tatparya.models.folder import unpack_words
from training.data import Data, Row
from training.tags.corpora import NAMES

Run = Callable[[list[str]], Any]
Maker = Callable[[Data], Run]

TOPICS = "l3cube-kn"
_SCRIPTS = {"hi": re.compile("[क-ह]"), "kn": re.compile("[ಕ-ಹ]"), "en": re.compile("")}
_SENTENCE_GAP = re.compile(r"(?<=[.!?।]) ")


def _each(function: Callable[[str], object]) -> Run:
    return lambda texts: list(map(function, texts))


def indic_nlp(data: Data) -> Run:
    from indicnlp.tokenize.indic_tokenize import trivial_tokenize

    return _each(trivial_tokenize)


def py3langid(data: Data) -> Run:
    from py3langid import classify

    return _each(classify)


@cache
def fasttext(data: Data) -> Run:
    """What it was trained to tell makes no difference to its speed."""
    return FastText().fit(*labelled(data, TOPICS, "train"), epochs=1).model.predict


@cache
def _static_model() -> Any:
    from model2vec import StaticModel
    from tokenizers.normalizers import Lowercase
    from tokenizers.pre_tokenizers import BertPreTokenizer

    ours = static.vectors()
    pieces = unpack_words(ours.model.arrays["pieces"])
    rows = dict(zip(pieces, range(len(pieces)), strict=True)) | {UNKNOWN: 0}
    tokenizer = word_pieces(list(rows))
    tokenizer.normalizer, tokenizer.pre_tokenizer = Lowercase(), BertPreTokenizer()
    table = ours.rows(np.array(list(rows.values()))).astype(np.float32)
    return StaticModel(table, tokenizer, normalize=True)


def model2vec(data: Data) -> Run:
    return partial(_static_model().encode, max_length=None)


@cache
def _tagger(train: Callable[[list[Row]], tag_peers.Peer], data: Data) -> Run:
    from indicnlp.tokenize.indic_tokenize import trivial_tokenize

    taggers = {language: train(data.rows(name, "train")) for language, name in NAMES.items()}

    def tag(text: str) -> list[str]:
        language = next(name for name, letter in _SCRIPTS.items() if letter.search(text))
        return taggers[language](list(map(trivial_tokenize, _SENTENCE_GAP.split(text))))

    return _each(tag)


crfsuite = partial(_tagger, lambda rows: tag_peers.crfsuite(rows[::8], passes=1))
tnt = partial(_tagger, tag_peers.nltk_tnt)


def yake(data: Data) -> Run:
    from yake import KeywordExtractor

    return _each(KeywordExtractor(lan="en", n=3, top=10).extract_keywords)


def datasketch(data: Data) -> Run:
    return by_datasketch


def semhash(data: Data) -> Run:
    from semhash import SemHash

    return lambda texts: SemHash.from_records(texts, model=_static_model()).self_deduplicate()


def glued(data: Data) -> Run:
    """Language, sentiment, sarcasm, tags to find aspects by, keywords, topic and duplicates."""
    makers: list[Maker] = [py3langid, fasttext, fasttext, crfsuite, yake, fasttext, datasketch]
    steps = [make(data) for make in makers]
    return lambda texts: [step(texts) for step in (steps if len(texts) > 1 else steps[:-2])]
