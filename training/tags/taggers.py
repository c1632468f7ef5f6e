"""One tagger for each language."""

from pathlib import Path

from tatparya.models.folder import SHIPPED, Card
from tatparya.tasks.tags.conllu import Word
from tatparya.tasks.tags.lemmas import Lemmatiser
from tatparya.tasks.tags.tagger import Tagger
from tatparya.text.tokens import Batch
from training.data import Data
from training.tags import corpora, hints
from training.tags.as_typed import as_typed
from training.tags.distil import distil
from training.tags.hindi_forms import inflections

WORDNET = Path("/usr/share/wordnet")  # Debian's wordnet-base and wordnet-sense-index
_TESSERACT = "Tesseract's word lists (Google; Apache-2.0)"
_SIB = "SIB-200 text (Adelani et al.; CC BY-SA 4.0)"
_ABOUT = {
    "kn": (
        "Kannada tags (BIS and Universal) and roots",
        [
            "a BIS-tagged Kannada corpus (credited to LTRC, IIIT Hyderabad; no licence stated)",
            "Kannada Wikipedia text (its authors, by way of Dakshina; CC BY-SA)",
            "iNLTK headlines (CC BY-SA 4.0) and L3Cube headlines (CC BY-NC-SA 4.0)",
            _SIB,
            _TESSERACT,
        ],
        "research only",
    ),
    "hi": (
        "Hindi tags (IIIT and Universal) and lemmas",
        [
            "UD Hindi HDTB (Bhat, Zeman and the Hindi treebank team; CC BY-NC-SA 4.0)",
            "the text of M-ABSA and of Hindi Amazon reviews (no licence stated)",
            _SIB,
            _TESSERACT,
            "model-written inflection tables",
        ],
        "research only",
    ),
    "en": (
        "English tags (Penn and Universal) and lemmas",
        [
            "UD English EWT (Silveira, Dozat, Manning, Schuster, de Marneffe, Schneider et al.; "
            "CC BY-SA 4.0)",
            "WordNet 3.0 and the text of SemCor (Princeton University; WordNet licence)",
        ],
        "CC BY-SA 4.0",
    ),
}


def word_hints(data: Data, language: str) -> list[hints.Hint]:
    texts = data.train_texts(corpora.NAMES[language])
    if language == "en":
        texts += [row["text"] for row in data.semcor()]
        for path in sorted(WORDNET.glob("data.*")):
            texts += [line.partition("|")[2] for line in path.read_text("utf-8").splitlines()]
        batch = Batch(texts)
        classes = hints.wordnet_classes(WORDNET / "index.sense")
        return [*hints.neighbour_clusters(batch, 2), hints.capitals(batch), classes]
    if language == "hi":
        for name in ("aspects/mabsa-hi", "sentiment/hindi-amazon", "topics/sib200-hi"):
            texts += data.train_texts(name)
        texts += data.lines("text/wordlists/hin.word.bigrams")
        return hints.neighbour_clusters(Batch(texts), 2)
    for name in ("topics/inltk-kn", "topics/l3cube-kn", "topics/sib200-kn"):
        texts += data.train_texts(name)
    texts += [t for t in data.lines("text/kannada-wikipedia/text.txt") if not data.is_test(t)]
    batch = Batch(texts + data.lines("text/wordlists/kan.word.bigrams"))
    words = batch.key_list + data.lines("text/wordlists/kan.wordlist")
    return [*hints.neighbour_clusters(batch, 2, ending=3), *hints.endings_taken(words)]


def lemma_examples(data: Data, language: str, sentences: list[list[Word]]) -> list[Word]:
    words = [word for sentence in sentences for word in sentence]
    if language != "hi":
        return words
    # The Hindi lemmas have no training split, so they are learnt from dev.
    rows = data.rows(corpora.HINDI_LEMMAS, "dev")
    return inflections(words) + [word for row in rows for word in corpora.with_lemmas(row)]


def varied(sentences: list[list[Word]], retyped: list[list[Word]]) -> list[list[Word]]:
    """Some sentences cut as the tokeniser cuts, and some without a last mark, as comments are."""
    chosen = [retyped[n] if n % 4 == 0 else sentence for n, sentence in enumerate(sentences)]
    return [s[:-1] if n % 7 == 0 and s[-1].pos == "PUNCT" else s for n, s in enumerate(chosen)]


def train(data: Data, language: str) -> None:
    sentences = corpora.read(data, language, "train")
    retyped = as_typed(sentences)
    tagger = Tagger.fit(
        varied(sentences, retyped),
        # TnT counts the corpus as it is, except that it must see English contractions whole.
        counted=() if language == "en" else sentences,
        hints=hints.hint_table(word_hints(data, language)),
        lemmatiser=Lemmatiser.fit(lemma_examples(data, language, sentences + retyped)),
        learn=distil,
    )
    dev = corpora.read(data, language, "dev")
    field = "pos" if language == "en" else "xpos"
    quality = {
        f"dev accuracy, {method or 'default'}": round(tagger.score(dev, method)[field], 1)
        for method in (None, "tnt")
    }
    print(language, quality)
    tagger.save(SHIPPED / f"tags-{language}", Card(*_ABOUT[language], quality))
