"""New words transliterated a second."""

from functools import partial

import tatparya as tp
from benchmarks.tools import seconds, table
from benchmarks.transliteration import by_rule_table, word_pairs
from training.data import Data


def measure(data: Data) -> str:
    lines = []
    for language in ("kn", "hi"):
        romans, natives = (sorted(set(side)) for side in word_pairs(data, language))
        runs = [
            (tp.transliterate, romans, language),
            (by_rule_table, romans, language),
            (tp.transliterate, natives, "roman"),
        ]
        speeds = [round(len(words) / seconds(partial(run, words, to))) for run, words, to in runs]
        lines.append([f"dakshina-{language}", *speeds])
    return (
        "Distinct test words a second, with the model loaded; the best of three runs. Nothing is "
        "remembered between runs.\n\n"
        + table(["Set", "Roman to native", "ITRANS rules", "Native to roman"], lines)
    )
