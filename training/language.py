"""Train the language identifier."""

import random
import unicodedata
from collections import Counter

import numpy as np
import regex
import torch

from tatparya.lang import FORMS, word_list
from tatparya.models.folder import SHIPPED, Model
from tatparya.models.ngrams import BUCKETS, batch_counts, ngram_counts
from tatparya.tasks import language
from tatparya.text.tokens import Batch
from training.data import comments, written
from training.language_sets import foreign, held_out
from training.marked import marked_comments
from training.open_data import WRITTEN, OpenData
from training.romanise import Romaniser
from training.sparse import times

# The model's columns, as they are read for the words of each script.
_CLASSES = {"Latin": ["en", "hi-Latn", "kn-Latn", "und"], "Devanagari": ["", "hi", "", "und"]}
_STEPS = 120
_PENALTY = 3e-6
_SHARPNESS = 4.0
# Short text in doubt should stay ours: a refusal costs the user that row.
_FOREIGN_FRAGMENT_WEIGHT = 0.25
_ENGLISH = ["tags/english-ewt", "sentiment/tweeteval", "sentiment/goemotions", "aspects/mabsa-en",
            "sentiment/uci", "sentiment/dynasent", "intents/banking77"]  # fmt: skip
# Unicode lays these scripts out alike, so shifting a letter gives its Devanagari or Kannada twin.
_TWIN_BLOCK = {"tel": 0xC80, "mal": 0xC80, "tam": 0xC80, "ben": 0x900, "guj": 0x900,
               "mar": 0x900, "nep": 0x900}  # fmt: skip
_LATIN_WORD = regex.compile(r"(?<![@#\w])[a-z']{2,}")
_INDIC = regex.compile(r"[\u0900-\u0d7f]")


def _shifted(text: str, block: int) -> str:
    twins = _INDIC.sub(lambda letter: chr(block + ord(letter[0]) % 0x80), text)
    return "".join(c for c in twins if unicodedata.category(c) != "Cn")


def examples(data: OpenData) -> list[tuple[str, str, float]]:
    """Texts, whole and in fragments, with their language form and weight."""
    chance, roman = random.Random(0), Romaniser(data)

    def some(names: list[str], each: int) -> list[str]:
        sets = [data.train_texts(name) for name in names]
        return [
            text[:300] for texts in sets for text in chance.sample(texts, min(each, len(texts)))
        ]

    english = some(_ENGLISH, 6000)
    counts = Counter(word for text in english for word in _LATIN_WORD.findall(text.lower()))
    known = {word for word, count in counts.items() if count > 1} - word_list(
        "stop", "hi-Latn", "kn-Latn"
    )

    def not_english(text: str) -> bool:
        words = _LATIN_WORD.findall(text.lower())
        return sum(word not in known for word in words) > 0.3 * len(words)

    hindi, kannada = ([t[:300] for t in chance.sample(data.prose(x), 10_000)] for x in ("hi", "kn"))
    others, marked = foreign(data, "train"), marked_comments("train")
    kanglish = [
        r["text"] for r in data.train("sentiment/kannada-codemix") if r["label"] != "not-Kannada"
    ]
    own = comments("train") + written("typical/*.tsv")
    sources = [
        ("en", english, 1.0),
        ("hi", hindi, 1.0),
        ("hi-Latn", some(["sentiment/hinglish-sentimix", "intents/hinglish-top"], 10_000), 1.0),
        ("hi-Latn", [roman.text(text) for text in chance.sample(hindi, 4000)], 1.0),
        ("kn-Latn", [text for text in kanglish if not _INDIC.search(text)], 1.5),
        ("kn-Latn", [roman.text(text) for text in kannada[:7500]], 1.0),
        ("kn-Latn", [roman.text(row["kn"]) for row in own], 1.0),
        *((form, [row[form] for row in own if form in row], 2.0) for form in FORMS),
        *((form, [c.text[:300] for c in marked if c.form == form], 1.5) for form in FORMS),
        ("und", [text for texts in others.values() for text in texts], 1.5),
        ("und", [roman.text(_shifted(text, block))
                 for name, block in _TWIN_BLOCK.items() for text in others[name][:400]], 0.4),
        ("und", [row["text"] for row in written("other-languages.tsv")], 3.0),
    ]  # fmt: skip
    common = {word for word in known if counts[word] > 4}
    found = [(word, "en", 1.0) for word in sorted(common)]
    for form, texts, weight in sources:
        for text in texts:
            words = text.split()
            start = chance.randrange(max(1, len(words) - 2))
            fragment = " ".join(words[start : start + chance.randint(2, 5)])
            share = _FOREIGN_FRAGMENT_WEIGHT if form == "und" else 1
            for part, worth in ((text, weight), (fragment, weight * share)):
                if form in ("en", "hi", "kn") or _INDIC.search(part) or not_english(part):
                    found.append((part, form, worth))
                elif form != "und" and common.issuperset(part.lower().split()):
                    found.append((part, "en", worth))  # "super song" is English wherever it stood
    return found


def fit(rows: list[tuple[str, str, float]]) -> dict[str, np.ndarray]:
    batch = Batch([text for text, _, _ in rows])
    script, classes = language.main_scripts(batch), list(_CLASSES.values())
    parts = {language.script_number(name): part for part, name in enumerate(_CLASSES)}
    kept = [i for i, s in enumerate(script) if s in parts and rows[i][1] in classes[parts[s]]]
    part = np.array([parts[script[i]] for i in kept])
    gold = torch.tensor([classes[parts[script[i]]].index(rows[i][1]) for i in kept])
    weights = torch.tensor([rows[i][2] for i in kept])
    words = batch_counts(batch)[kept].tocoo()
    words.data *= language.word_scripts(batch)[words.col, script[kept][words.row]]
    words.data /= np.sqrt(np.bincount(words.row, words.data))[words.row]
    words = words.tocsr()
    words.eliminate_zeros()
    used = np.unique(words.indices)
    words, ngrams = words[:, used], ngram_counts(batch)[used]
    barred = torch.tensor([[0.0 if name else -1e4 for name in names] for names in classes])[part]

    table = torch.zeros(BUCKETS, len(classes[0]), requires_grad=True)
    bias = torch.zeros(len(classes), len(classes[0]), requires_grad=True)
    optimiser = torch.optim.Adam([table, bias], 0.02, eps=1e-6)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, _STEPS)
    for _ in range(_STEPS):
        scores = _SHARPNESS * (times(words, torch.tanh(times(ngrams, table))) + bias[part]) + barred
        losses = torch.nn.functional.cross_entropy(scores, gold, reduction="none")
        optimiser.zero_grad()
        ((losses * weights).mean() + _PENALTY * _SHARPNESS**2 * table.square().sum()).backward()
        optimiser.step()
        schedule.step()
    scale = table.abs().max().item() / 127
    return {
        "ngrams": (table / scale).round().to(torch.int8).numpy(),
        "scale": np.array([scale], np.float32),
        "bias": bias.detach().numpy(),
    }


def main() -> None:
    data = OpenData.from_arguments(__doc__)
    arrays = fit(examples(data))
    card = data.card("Names the language form: hi, kn, en, hi-Latn, kn-Latn or und", WRITTEN)
    model = Model("language", card, {"classes": _CLASSES}, arrays)
    identifier = language.Identifier(model)
    for name, (form, texts) in held_out(data, "dev").items():
        right = np.mean(identifier.form_numbers(Batch(texts)) == language.form_number(form))
        card.quality[f"dev accuracy: {name}"] = round(100 * float(right), 1)
    print(card.quality)
    model.save(SHIPPED / "language")


if __name__ == "__main__":
    main()
