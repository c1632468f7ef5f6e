"""The default classifier's speed beside the attention networks' and the character SVM's."""

from functools import partial

from benchmarks.sarcasm_learner import NETWORKS, labelled
from benchmarks.tools import seconds, table
from benchmarks.topics import character_svm
from tatparya import Classifier
from training.data import Data


def measure(data: Data) -> str:
    known = labelled(data, "v2", "train")
    texts = list(dict.fromkeys(data.texts("sarcasm/v2", "all_raw")))
    default = seconds(partial(Classifier().fit(*known).predict, texts))
    times = {name: seconds(partial(predict, texts), 2) for name, predict in NETWORKS.items()}
    times["Character SVM"] = seconds(partial(character_svm().fit(*known).predict, texts), 1)
    rows = [
        [name, round(len(texts) / time), time / default]
        for name, time in ({"Default": default} | times).items()
    ]
    return "\n\n".join(
        [
            f"Prediction for the {len(texts):,} distinct posts of v2, tokenising included, with "
            "models trained on its training split. The networks run in numpy.",
            table(["Method", "Rows a second", "Time against the default's"], rows),
        ]
    )
