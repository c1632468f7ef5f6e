"""The splits on which the language identifier is trained and measured."""

from collections import defaultdict
from pathlib import Path

from training.data import Data, read_rows
from training.open_data import FURTHER, INDIC

_OURS = ("mar", "tel", "tam", "mal", "ben", "guj")
_UNKNOWN = Path(__file__).parents[1] / "tests" / "cases" / "unknown-languages.jsonl"
_COMMENTS = {
    "ta": "tamil-codemix",
    "te": "telugu-cmtet",
    "ml": "malayalam-codemix",
    "mr": "marathi-mesent",
    "bn": "bengali-bnsentmix",
}


def foreign(data: Data, split: str) -> dict[str, list[str]]:
    """Sentences by language. They are in order of article, so the splits share no story."""
    start, end = {"train": (0, 0.75), "dev": (0.75, 0.8), "test": (0.8, 1)}[split]
    found = defaultdict(list)
    for row in data.rows("text/other-languages", "all"):
        if row["language"] not in _OURS:
            found[row["language"]].append(row["text"])
    return {name: t[int(start * len(t)) : int(end * len(t))] for name, t in found.items()}


def held_out(data: Data, split: str) -> dict[str, tuple[str, list[str]]]:
    """Named sets of unseen sentences, each with its language form."""
    others = foreign(data, split)
    hinglish = data.rows("tags/hinglish-language-swami", split)
    found = {
        **{
            f"{code}, SIB-200": (code, data.texts(f"topics/sib200-{code}", split))
            for code in ("hi", "kn", "en", *FURTHER * (split == "dev"))
        },
        "hi, M-ABSA reviews": ("hi", data.texts("aspects/mabsa-hi", split)),
        "kn, IndicSentiment reviews": ("kn", data.texts("sentiment/indicsentiment-kn", split)),
        "en, TweetEval tweets": ("en", data.texts("sentiment/tweeteval", split)),
        "mr, film reviews": ("mr", data.texts("sentiment/marathi-mahasent-movies", split)),
        "hi-Latn, Swami tweets": ("hi-Latn", [" ".join(row["tokens"]) for row in hinglish]),
    }
    for code in INDIC:
        rows = data.rows(f"translit/dakshina-{code}-sentences", split)
        found[f"{code}-Latn, Dakshina sentences"] = f"{code}-Latn", [row["roman"] for row in rows]
    for code, name in _COMMENTS.items():
        rows = [r for r in data.rows(f"sentiment/{name}", split) if "not" not in r["label"]]
        texts = [row["text"] for row in rows if row["text"].isascii()]
        found[f"{code}-Latn, real comments, some in English"] = f"{code}-Latn", texts
    found["und, Nepali"] = "und", others.pop("nep")
    found["und, Punjabi"] = "und", others.pop("pan")
    found[f"und, {len(others)} other languages"] = (
        "und",
        [t for own in others.values() for t in own],
    )
    if split == "test":
        for code in FURTHER:
            found[f"{code}, NTREX"] = code, data.texts(f"parallel/ntrex-{code}", split)
        rows = read_rows(_UNKNOWN)
        found["und, Assamese"] = "und", [r["text"] for r in rows if r["language"] == "asm"]
        found["und, 13 languages in Latin letters that training lacks"] = (
            "und",
            [row["text"] for row in rows if row["language"] not in ("asm", "nld")],
        )
    return found
