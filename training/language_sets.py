"""The splits on which the language identifier is trained and measured."""

from collections import defaultdict

from training.data import Data


def foreign(data: Data, split: str) -> dict[str, list[str]]:
    """Sentences by language. They are in order of article, so the splits share no story."""
    start, end = {"train": (0, 0.75), "dev": (0.75, 0.8), "test": (0.8, 1)}[split]
    found = defaultdict(list)
    for row in data.rows("text/other-languages", "all"):
        found[row["language"]].append(row["text"])
    return {name: t[int(start * len(t)) : int(end * len(t))] for name, t in found.items()}


def held_out(data: Data, split: str) -> dict[str, tuple[str, list[str]]]:
    """Named sets of unseen sentences, each with its language form."""
    others = foreign(data, split)
    hinglish = data.rows("tags/hinglish-language-swami", split)
    return {
        **{
            f"{form}, SIB-200": (form, data.texts(f"topics/sib200-{form}", split))
            for form in ("hi", "kn", "en")
        },
        "hi, M-ABSA reviews": ("hi", data.texts("aspects/mabsa-hi", split)),
        "kn, IndicSentiment reviews": ("kn", data.texts("sentiment/indicsentiment-kn", split)),
        "en, TweetEval tweets": ("en", data.texts("sentiment/tweeteval", split)),
        "hi-Latn, Swami tweets": ("hi-Latn", [" ".join(row["tokens"]) for row in hinglish]),
        "kn-Latn, Dakshina sentences": (
            "kn-Latn",
            [row["roman"] for row in data.rows("translit/dakshina-kn-sentences", split)],
        ),
        "und, Marathi": ("und", others.pop("mar")),
        "und, Nepali": ("und", others.pop("nep")),
        "und, 16 other languages": ("und", [text for texts in others.values() for text in texts]),
    }
