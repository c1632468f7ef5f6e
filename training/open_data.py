"""The sets whose terms allow commercial use, for the models behind a default `analyze`."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path

from tatparya.lang import LANGUAGES
from tatparya.models.folder import Card
from training.data import Data, Row, fingerprint

CREDITS = {
    "aspects/mabsa-*": "M-ABSA† (Wu and others, 2025; Apache-2.0), without its restaurants",
    "aspects/mams": "MAMS† (Jiang and others, 2019; Apache-2.0)",
    "aspects/tsa-md": "TSA-MD (Toledo-Ronen and others, 2022; Apache-2.0)",
    "duplicates/paws": "PAWS† (Zhang and others, 2019; Google, for any use)",
    "entities/hiner-hi": "HiNER (Murthy and others, 2022; CC BY-SA 4.0)",
    "entities/ilner-*": "IL-NER (Bahad and others, 2024; CC BY 4.0)",
    "entities/kaner-kn": "KaNER (Sundararajan and Murthy, 2024; MIT)",
    "intents/banking77": "Banking77 (Casanueva and others, 2020; CC BY 4.0)",
    "intents/clinc150": "CLINC150 (Larson and others, 2019; CC BY 3.0)",
    "intents/hinglish-top": "Hinglish-TOP (Agarwal and others, 2022; Apache-2.0)",
    "parallel/joshua-*": "Indic parallel corpora (Post and others, 2012; CC BY-SA 3.0)",
    "parallel/tico19-*": "TICO-19 (Anastasopoulos and others, 2020; CC0)",
    "sarcasm/isarcasmeval": "iSarcasmEval (Abu Farha and others, 2022; MIT)",
    "senses/english-semcor": "SemCor (Princeton University, for any use)",
    "sentiment/bengali-bnsentmix": "BnSentMix (Alam and others, 2025; Apache-2.0)",
    "sentiment/bengali-sazzed": "Bengali drama reviews† (Sazzed, 2020; CC BY 4.0)",
    "sentiment/cebab": "CEBaB (Abraham and others, 2022; CC BY 4.0)",
    "sentiment/dynasent": "DynaSent (Potts and others, 2021; CC BY 4.0)",
    "sentiment/goemotions": "GoEmotions (Demszky and others, 2020; Apache-2.0)",
    "sentiment/hinglish-sentimix": "SentiMix† (Patwa and others, 2020; CC BY 4.0)",
    "sentiment/kannada-codemix": "KanCMD† (Hande and others, 2020; CC BY 4.0)",
    "sentiment/[tm]a*-codemix": "DravidianCodeMix† (Chakravarthi and others, 2022; CC BY 4.0)",
    "sentiment/nusax-en": "NusaX (Winata and others, 2023; CC BY-SA 4.0)",
    "sentiment/telugu-marreddy": "Telugu sentiment (Marreddy and others, 2022; CC BY 4.0)",
    "sentiment/tweeteval": "TweetEval† (Barbieri and others, 2020; CC BY 3.0)",
    "sentiment/uci": "UCI review sentences† (Kotzias and others, 2015; CC BY 4.0)",
    "tags/english-ewt": "UD English EWT (Silveira and others, 2014; CC BY-SA 4.0)",
    "text/*wikipedia*": "Wikipedia, by way of Dakshina (CC BY-SA 4.0)",
    "text/other-languages": "NTREX (Federmann and others, 2022; CC BY-SA 4.0)",
    "text/wordlists": "Tesseract's word lists (Google; Apache-2.0)",
    "topics/inltk-kn": "iNLTK Kannada headlines† (Arora; CC BY-SA 4.0)",
    "topics/sib200-*": "SIB-200† (Adelani and others, 2024; CC BY-SA 4.0)",
    "translit/aksharantar-*": "Aksharantar (Madhani and others, 2022; CC0 and CC BY)",
    "translit/dakshina-*": "Dakshina (Roark and others, 2020; CC BY-SA 4.0)",
}
LABSE = "LaBSE (Feng and others, 2022; Apache-2.0)"
WORDFREQ = "wordfreq (Robyn Speer; CC BY-SA 4.0)"
WRITTEN = "Model-written, model-labelled text"
TERMS = "CC BY-SA 4.0"
_SECOND_HAND = (
    "The terms of the sets marked † were seen only second-hand, and a set's licence does not "
    "settle the rights to the posts in it"
)
_PROSE = {
    "en": ["tags/english-ewt", "aspects/mabsa-en", "sentiment/dynasent", "sentiment/uci"],
    "hi": ["entities/hiner-hi", "entities/ilner-hi", "aspects/mabsa-hi", "parallel/tico19-hi"],
    "kn": ["topics/inltk-kn", "entities/kaner-kn"],
    "ta": ["parallel/joshua-ta", "parallel/tico19-ta"],
    "te": ["parallel/joshua-te", "entities/ilner-te", "sentiment/telugu-marreddy"],
    "ml": ["parallel/joshua-ml"],
    "mr": ["parallel/tico19-mr"],
    "bn": ["parallel/joshua-bn", "parallel/tico19-bn", "sentiment/bengali-sazzed"],
}
_TYPED = {
    "hi": ["sentiment/hinglish-sentimix", "intents/hinglish-top"],
    "kn": ["sentiment/kannada-codemix"],
    "ta": ["sentiment/tamil-codemix"],
    "ml": ["sentiment/malayalam-codemix"],
    "bn": ["sentiment/bengali-bnsentmix"],
}
WORD_LISTS = {"hi": "text/wordlists/hin", "kn": "text/wordlists/kan"}
IN_WORDFREQ = ("hi", "ta", "bn")
INDIC = [code for code in LANGUAGES if code != "en"]
# The static vectors of these stay as they are when another language is added.
CORE = ("en", "hi", "kn")
FURTHER = [code for code in INDIC if code not in CORE]


class OpenData(Data):
    """It gives the training rows of open sets only, and notes each open set that is read."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._credits: set[str] = set()

    def card(self, summary: str, *more: str) -> Card:
        """A card that credits what has been read so far, and `more`."""
        credits = sorted(self._credits)
        terms = f"{TERMS}. {_SECOND_HAND}" if "†" in "".join(credits) else TERMS
        return Card(summary, [*more, *credits], terms)

    def rows(self, name: str, split: str) -> list[Row]:
        self._note(name, must_be_open=split == "train")
        if split != "train" or not name.startswith("aspects/"):
            return super().rows(name, split)
        if name == "aspects/mabsa-hi":
            return [hindi for _, hindi in self.mabsa_twins]
        return list(filter(self._is_free, super().rows(name, split)))

    def lines(self, path: str) -> list[str]:
        self._note(path.rpartition("/")[0])
        return super().lines(path)

    def semcor(self) -> Iterator[Row]:
        self._note("senses/english-semcor")
        return super().semcor()

    def wikipedia(self, code: str) -> list[str]:
        """Sentences that stand in no test set, nor in Dakshina's dev set."""
        dev = {row["native"] for row in super().rows(f"translit/dakshina-{code}-sentences", "dev")}
        name = "kannada-wikipedia" if code == "kn" else f"wikipedia-{code}"
        lines = self.lines(f"text/{name}/text.txt")
        return [line for line in lines if line not in dev and not self.is_test(line)]

    def prose(self, code: str) -> list[str]:
        """Running text in a language's own script: reviews, news and encyclopaedia."""
        texts = [text for name in _PROSE.get(code, ()) for text in self.train_texts(name)]
        return texts + (self.wikipedia(code) if code in INDIC else [])

    def typed(self, code: str) -> list[str]:
        """Real comments in a language, mostly romanised and mixed with English."""
        rows = [row for name in _TYPED.get(code, ()) for row in self.train(name)]
        return [row["text"] for row in rows if not row.get("label", "").startswith("not-")]

    @cached_property
    def mabsa_twins(self) -> list[tuple[Row, Row]]:
        """English rows with their Hindi. Each file lacks some, so their labels line them up."""
        both = [Data.rows(self, f"aspects/mabsa-{code}", "train") for code in ("en", "hi")]
        twins: list[tuple[Row, Row]] = []
        for domain in sorted({row["domain"] for row in both[0]}):
            a, b = ([row for row in rows if row["domain"] == domain] for rows in both)
            matcher = SequenceMatcher(None, [*map(_labels, a)], [*map(_labels, b)], autojunk=False)
            for i, j, size in matcher.get_matching_blocks():
                twins += zip(a[i : i + size], b[j : j + size], strict=True)
        return [pair for pair in twins if self._is_free(pair[0])]

    def _note(self, name: str, must_be_open: bool = True) -> None:
        credits = [credit for pattern, credit in CREDITS.items() if fnmatch(name, pattern)]
        if must_be_open and not credits:
            raise ValueError(f"{name} is not among the open sets, so no default model may learn it")
        self._credits.update(credits)

    def _is_free(self, row: Row) -> bool:
        """Two of the open sets took rows from SemEval, which is closed."""
        return row.get("domain") != "restaurant" and fingerprint(row["text"]) not in self._semeval

    @cached_property
    def _semeval(self) -> set[str]:
        names = ("aspects/semeval14-restaurants", "aspects/semeval14-laptops")
        sets = [Data.rows(self, name, split) for name in names for split in ("train", "test")]
        return {fingerprint(row["text"]) for rows in sets for row in rows}


def _labels(row: Row) -> tuple[str, ...]:
    return tuple(sorted(aspect["polarity"] for aspect in row["aspects"]))
