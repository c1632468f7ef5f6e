"""Train the language identifier."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np
import regex
import torch
from wordfreq import get_frequency_dict

from tatparya.lang import FORMS, LANGUAGES, ROMANISED, word_list
from tatparya.models.folder import SHIPPED, Model
from tatparya.models.ngrams import BUCKETS, batch_counts, ngram_counts
from tatparya.tasks import language
from tatparya.text.iso import to_iso
from tatparya.text.normalize import normalize
from tatparya.text.tokens import Batch
from training.data import comments, written
from training.language_sets import foreign, held_out
from training.marked import marked_comments
from training.open_data import INDIC, WORD_LISTS, WORDFREQ, WRITTEN, OpenData
from training.romanise import Romaniser, attested
from training.sparse import times

_LATIN = ["en", *ROMANISED, "und"]
# The model's columns, as they are read for the words of each script.
_CLASSES = {"Latin": _LATIN} | {
    script: [form.removesuffix("-Latn") * (form in own) for form in _LATIN]
    for script, own in {
        "Devanagari": ("hi-Latn", "mr-Latn", "und"),
        "Bengali": ("bn-Latn", "und"),
    }.items()
}
_STEPS = 140
_PENALTY = 2e-6
_SHARPNESS = 4.0
_LEVELS, _DOUBT = 40, 0.1
# Short text in doubt should stay ours: a refusal costs the user that row.
_FOREIGN_FRAGMENT_WEIGHT = 0.25
_ENGLISH = ["tags/english-ewt", "sentiment/tweeteval", "sentiment/goemotions", "aspects/mabsa-en",
            "sentiment/uci", "sentiment/dynasent", "intents/banking77"]  # fmt: skip
# Sentences are drawn from these languages' word lists.
_LISTED = "ca cs da de es fi fil fr hu id is it lt lv ms nb nl pl pt ro sh sk sl sv tr vi"
_WRITTEN_OURS = {"mar": "mr", "tam": "ta", "tel": "te", "mal": "ml", "ben": "bn", "guj": "gu"}
_CONSONANTS = "bcdfghjklmnpqrstvwxz"
_LATIN_WORD = regex.compile(r"(?<![@#\w])[a-z']{2,}")
_INDIC = regex.compile(r"[\u0900-\u0d7f]")

Source = tuple[str, list[str], float]  # a form, its texts, and their weight


def _as_devanagari(gurmukhi: str) -> str:
    """Unicode lays the two scripts out alike."""
    shifted = _INDIC.sub(lambda letter: chr(0x900 + ord(letter[0]) % 0x80), gurmukhi)
    return shifted.replace("\u0970", "ं").replace("\u0971", "")


def _indic(data: OpenData, roman: Romaniser, chance: random.Random) -> Iterator[Source]:
    marked, own = marked_comments("train"), comments("train") + written("typical/*.tsv")
    for form in FORMS:
        yield form, [row[form] for row in own if form in row], 2.0
        yield form, [c.text[:300] for c in marked if c.form == form], 1.5
    for code in INDIC:
        form, prose = LANGUAGES[code].romanised, [text[:300] for text in data.prose(code)]
        prose = chance.sample(prose, min(len(prose), 10_000))
        typed = [text[:300] for text in data.typed(code) if not _INDIC.search(text)]
        told = [c.text for c in marked if c.form == code] + [r[code] for r in own if code in r]
        yield code, prose, 1.0
        yield form, typed[: 20_000 if code == "hi" else 7000], 1.0
        yield form, [roman.text(text, code) for text in prose + told[-2500:]], 1.0
        yield form, [to_iso(normalize(text)) for text in prose[-500:] + told[:700]], 1.0


def _enciphered(text: str, chance: random.Random) -> str:
    """A text in a language that nobody has: some vowels change places, and some consonants."""
    table = {}
    for letters, count in (("aeiouy", chance.randint(2, 6)), (_CONSONANTS, chance.randint(6, 20))):
        some = chance.sample(letters, count)
        table |= dict(zip(some, some[1:] + some[:1], strict=True))
    return text.lower().translate(str.maketrans(table))


def _foreign(data: OpenData, roman: Romaniser, chance: random.Random) -> Iterator[Source]:
    others = foreign(data, "train")
    yield "und", [text for texts in others.values() for text in texts], 1.5
    yield "und", others["nep"], 3.0  # Hindi has ten times the text.
    close = others["nep"][:700] + list(map(_as_devanagari, others["pan"]))
    yield "und", [roman.text(text, "hi") for text in close], 0.6
    # Assamese has a letter of its own for r.
    yield "und", [t.replace("র", "ৰ") for t in data.wikipedia("bn")[:3000] if "র" in t], 0.5
    for row in written("other-languages.tsv") + written("neighbours.tsv"):
        code, *script = row["language"].split("-")
        ours = "-".join([_WRITTEN_OURS[code], *script]) if code in _WRITTEN_OURS else "und"
        yield ours, [row["text"]], 2.0
    latin = []
    for code in _LISTED.split():
        words, shares = zip(*islice(get_frequency_dict(code).items(), 20_000), strict=True)
        drawn = iter(chance.choices(words, shares, k=12_000))
        texts = [" ".join(islice(drawn, chance.randint(5, 14))) for _ in range(800)]
        yield "und", texts, 0.7
        latin += texts[:200]
    # These teach that what is unfamiliar is foreign.
    latin += [text for name in ("swa", "fil", "ind", "tur") for text in others[name] * 3]
    latin += [c.text for c in marked_comments("train") if c.form in ("en", *ROMANISED)][::4]
    cut = (" ".join(text.split()[: chance.randint(4, 14)]) for text in latin * 3)
    yield "und", [_enciphered(text, chance) for text in cut if len(text) > 20], 0.7


def _mixed(english: list[str], chance: random.Random) -> Iterator[tuple[str, str, float]]:
    """Romanised comments with as much English in them as many real ones have."""
    for comment in marked_comments("train"):
        if comment.form in ROMANISED and len(words := comment.text.split()) > 3:
            for _ in range(chance.randint(1, 2)):
                at, more = chance.randint(0, len(words)), chance.choice(english).split()
                words[at:at] = more[: chance.randint(1, 5)]
            yield " ".join(words), comment.form, 1.0


def _english_with_names(english: list[str], chance: random.Random) -> list[str]:
    """Names from every language's romanised comments, in English sentences."""
    marked = [comment for comment in marked_comments("train") if comment.form in ROMANISED]
    names = [c.text[start:end].split()[0] for c in marked for start, end, _ in c.names]
    found = []
    for text in chance.sample(english, 8000):
        words = text.split()[: chance.randint(4, 14)]
        for _ in range(1 + (len(words) > 6)):
            words.insert(chance.randint(0, len(words)), chance.choice(names))
        found.append(" ".join(words))
    return found


def examples(data: OpenData) -> list[tuple[str, str, float]]:
    """Texts, whole and in fragments, with their language form and weight."""
    chance, roman, english = random.Random(0), Romaniser(data), []
    for texts in map(data.train_texts, _ENGLISH):
        english += [text[:300] for text in chance.sample(texts, min(6000, len(texts)))]
    counts = Counter(word for text in english for word in _LATIN_WORD.findall(text.lower()))
    known = {word for word, count in counts.items() if count > 1} - word_list("stop", *ROMANISED)

    def not_english(text: str) -> bool:
        words = _LATIN_WORD.findall(text.lower())
        return sum(word not in known for word in words) > 0.3 * len(words)

    common = {word for word in known if counts[word] > 4}
    listed = {word for word in islice(get_frequency_dict("en"), 12_000) if word.isalpha()}
    found = [(word, "en", 1.0) for word in sorted(common | (known & listed))]
    for code in INDIC:
        spellings = [chance.choice(own) for own in attested(data, code).values()]
        spellings = [word for word in spellings if word not in known and word not in listed]
        for _ in range(9000):
            found.append((" ".join(chance.choices(spellings, k=3)), f"{code}-Latn", 0.5))
    # A word alone is Hindi if Hindi has it.
    hindi = dict.fromkeys([*get_frequency_dict("hi"), *data.lines(f"{WORD_LISTS['hi']}.wordlist")])
    found += [(word, "hi", 1.0) for word in islice(hindi, 20_000) if _INDIC.match(word)]
    found += [(text, "en", 1.0) for text in _english_with_names(english, chance)]
    found += [(row["text"], "en", 5.0) for row in written("short-english.tsv")]
    sources = [("en", english, 1.0), *_indic(data, roman, chance), *_foreign(data, roman, chance)]
    found += _mixed(english, chance)
    for form, texts, weight in sources:
        for text in texts:
            words = text.split()
            start = chance.randrange(max(1, len(words) - 2))
            fragment = " ".join(words[start : start + chance.randint(2, 5)])
            share = _FOREIGN_FRAGMENT_WEIGHT if form == "und" else 1
            for part, worth in ((text, weight), (fragment, weight * share)):
                if form in LANGUAGES or _INDIC.search(part) or not_english(part):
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
    scale = table.abs().max().item() / _LEVELS
    return {
        "ngrams": (table / scale).round().to(torch.int8).numpy(),
        "scale": np.array([scale], np.float32),
        "bias": bias.detach().numpy(),
    }


def main() -> None:
    data = OpenData.from_arguments(__doc__)
    arrays = fit(examples(data))
    card = data.card("Names the language form, or und for any other", WRITTEN, WORDFREQ)
    model = Model("language", card, {"classes": _CLASSES, "doubt": _DOUBT}, arrays)
    identifier = language.Identifier(model)
    for name, (form, texts) in held_out(data, "dev").items():
        right = np.mean(identifier.form_numbers(Batch(texts)) == language.form_number(form))
        card.quality[f"dev accuracy: {name}"] = round(100 * float(right), 1)
    print(card.quality)
    model.save(SHIPPED / "language")


if __name__ == "__main__":
    main()
