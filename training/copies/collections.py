"""Generated collections with known groups, on which the rules for long texts were chosen."""

import random
from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter

import numpy as np
import regex

from tatparya.models.static import vectors
from tatparya.text.tokens import Batch
from training.copies.changes import COPIES, LOOK_ALIKES, changed
from training.copies.pairs import parallel
from training.data import Data, written
from training.open_data import OpenData
from training.romanise import Romaniser

Groups = Iterator[list[str]]

_GIVEN = ["Asha", "Bernd", "Carla", "David", "Farid", "Gita", "Hiroshi", "José", "Meera", "Olga"]
_VENUES = [
    ("JASIST", "Journal of the American Society for Information Science", "J. Am. Soc. Inf. Sci."),
    ("CHI Conference", "Human Factors in Computing Systems", "Proc. CHI"),
    ("IEEE Trans. Autom. Control", "IEEE Transactions on Automatic Control (TAC)"),
    ("ICSE", "International Conference on Software Engineering"),
    ("Comput. J.", "The Computer Journal &mdash; A Journal of Computing"),
]


def references(data: Data, chance: random.Random) -> Groups:
    """Real titles as two catalogues give them. Authors write many papers, and some twice."""
    titles = [text.partition("\n")[0] for text in data.train_texts("keywords/inspec")]
    family = sorted(
        {
            name
            for text in data.train_texts("tags/english-ewt")
            for name in regex.findall(r"(?:Mr|Ms|Dr|John|David|Mark)\W+([A-Z][a-z]{3,})", text)
        }
    )
    people = [(chance.choice(_GIVEN), name) for name in family]
    teams = [chance.sample(people, chance.randint(1, 5)) for _ in range(150)]

    def cited(title: str, team: list[tuple[str, str]], venue: str, year: int) -> str:
        style = chance.choice(["{0} {1}", "{0} {1}", "{0[0]}. {1}", "{0} K. {1}"])
        authors = ", ".join(style.format(*person) for person in chance.sample(team, len(team)))
        title = chance.choice([title, title.title(), title.capitalize()])
        slip = changed(title, "en", COPIES[0], chance) if chance.random() < 0.1 else None
        title = (slip or title) + chance.choices(["", " (Extended Abstract)"], [19, 1])[0]
        return f"{title}. {authors}. {venue}. {year}"

    for title in titles:
        team, names, year = chance.choice(teams), chance.choice(_VENUES), chance.randint(1995, 2003)
        yield [
            cited(title, team, venue, year)
            for venue in chance.sample(names, chance.choice([1, 2, 2]))
        ]
        if (draw := chance.random()) < 0.1:
            yield [cited(title, team, chance.choice(chance.choice(_VENUES)), year + 1)]
        elif draw < 0.2:
            words = title.split()
            sibling = [*words[: len(words) // 2 + 1], *chance.choice(titles).split()[-3:]]
            yield [cited(" ".join(sibling), team, names[0], year)]


def _by_subject(texts: list[str], size: int) -> list[list[int]]:
    """Sets of texts that are near in meaning. Two in a row share their subject."""
    found, free, sets = vectors().encode(Batch(texts)), np.ones(len(texts), bool), []
    while free.sum() >= 2 * size:
        near = np.argsort(-(found @ found[free.argmax()] + 2 * free))[: 2 * size]
        free[near] = False
        sets += [near[::2].tolist(), near[1::2].tolist()]
    return sets


def rewritten(data: Data, chance: random.Random) -> Groups:
    """Sources of real paraphrases, with copies that take, reword and reorder part of each."""
    rows = [row for row in data.rows("duplicates/mrpc", "train") if row["label"]]
    rows += [
        row
        for row in data.rows("duplicates/stsb", "train")
        if row["label"] >= 3.6 and len(row["a"]) > 70
    ]
    rows = [*{row["a"]: row for row in rows}.values()][:2400]
    sets = _by_subject([row["a"] for row in rows], 20)
    for own in sets:
        source, spare = [rows[at] for at in own[:16]], [rows[at]["b"] for at in own[16:]]
        copies = []
        for reworded, added in ((0, 0), (0.6, 1), (1, 2), (1, 3)):
            taken = sorted(
                chance.sample(range(16), chance.randint(7, 10)),
                key=lambda at: at + 4 * chance.random(),
            )
            sentences = [source[at]["b" if chance.random() < reworded else "a"] for at in taken]
            for sentence in chance.sample(spare, added):
                sentences.insert(chance.randrange(len(sentences)), sentence)
            copies.append(" ".join(sentences))
        yield [" ".join(row["a"] for row in source), *copies]


def essays(data: Data, chance: random.Random) -> Groups:
    """Model-written: a source, answers that copy it more or less, and answers that do not."""
    for _, rows in groupby(written("copies/essays.tsv"), itemgetter("subject")):
        kinds = [(row["kind"] == "own", row["text"]) for row in rows]
        yield [text for is_own, text in kinds if not is_own]
        yield from ([text] for is_own, text in kinds if is_own)


def translated(data: Data, chance: random.Random) -> Groups:
    """Parallel sentences on one subject as documents, of which some translations join sentences."""
    sources = [parallel(OpenData(data.folder), split) for split in ("train", "dev")]
    for name in ("sib200", "mabsa"):
        rows = [row for source in sources for row in source[name]]
        for own in _by_subject([row["en"] for row in rows], 14):
            own = own[: chance.randint(5, 14)]
            yield [
                " ".join(
                    rows[at][form].rstrip(".। ") + chance.choices([".", ","], [6, 1])[0]
                    for at in own
                )
                for form in rows[0]
            ]


def respelt(data: Data, chance: random.Random) -> Groups:
    """Long Hindi reviews, some also in Latin letters."""
    romaniser = Romaniser(data)
    reviews = [
        text
        for text in dict.fromkeys(data.train_texts("sentiment/hindi-amazon"))
        if len(text.split()) > 64
    ]
    for at, text in enumerate(reviews[:400]):
        yield [text, romaniser.text(text, "hi")] if at % 2 else [text]


def edited(data: Data, chance: random.Random) -> Groups:
    """Abstracts with an edited copy, an excerpt or a look-alike."""
    for text in data.train_texts("keywords/inspec")[:600]:
        change, words = chance.choice([*COPIES, *LOOK_ALIKES, None]), text.split()
        copy = (
            changed(text, "en", change, chance)
            if change
            else " ".join(words[len(words) // 3 :][:25])
        )
        if copy and change in LOOK_ALIKES:
            yield from ([text], [copy])
        else:
            yield [text, copy or text]


def boilerplate(data: Data, chance: random.Random) -> Groups:
    """Different posts under a few long footers."""
    posts = [text for text in data.train_texts("sarcasm/v2") if 25 < len(text.split()) < 120]
    footers = data.train_texts("keywords/inspec")[-5:]
    return ([f"{post}\n\n{chance.choice(footers)}"] for post in [*dict.fromkeys(posts)][:300])


MAKERS = [references, rewritten, essays, translated, respelt, edited, boilerplate]


def collection(
    data: Data, make: Callable[[Data, random.Random], Groups]
) -> tuple[list[str], list[list[int]]]:
    """Its texts, and the groups of their positions."""
    texts: list[str] = []
    groups = []
    for group in make(data, random.Random(0)):
        groups.append([*range(len(texts), len(texts) + len(group))])
        texts += group
    return texts, groups
