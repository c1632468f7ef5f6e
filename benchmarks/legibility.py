"""How often damaged text is noticed, and sound text wrongly called unreadable."""

from benchmarks.tools import table
from tatparya.tasks.legibility import faults
from tatparya.text.tokens import Batch
from training.data import Data
from training.legacy_fonts.layouts import UNSEEN_FONTS
from training.legacy_fonts.sets import damaged, shortened, sound


def _named(texts: list[str], status: str) -> float:
    return 100 * list(faults(Batch(texts)).values()).count(status) / len(texts)


def measure(data: Data) -> str:
    noticed = [
        (
            name + " (never trained on)" * (name in UNSEEN_FONTS),
            len(texts),
            *(_named(some, status) for some in (texts, shortened(texts), shortened(texts, 1))),
        )
        for name, (status, texts) in damaged(data, "test").items()
    ]
    alarms = [
        (name, len(texts), *(len(faults(Batch(some))) for some in (texts, shortened(texts))))
        for name, texts in sound(data, "test").items()
    ]
    alarms.append(("All", *(sum(row[at] for row in alarms) for at in (1, 2, 3))))
    return "\n\n".join(
        [
            "Percent of damaged texts whose status names the right cause. The texts are Hindi and "
            "Kannada reviews (M-ABSA, IndicSentiment), damaged by program. The fonts' layouts are "
            "model-written and leave out rare ligatures, so these are not typists' own files. "
            "The PDFs' maps are made up too, by the program that made the model's training text.",
            table(["Damage", "Texts", "Whole text", "Three words", "One word"], noticed),
            "The number of texts of the public sets, as they stand, that are called unreadable. "
            "Each counts as a false alarm.",
            table(["Set", "Texts", "Whole text", "Three words"], alarms),
        ]
    )
