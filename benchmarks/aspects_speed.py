"""Texts a second, for aspects."""

from functools import partial

import tatparya as tp
from benchmarks.tools import seconds, table
from training.aspects import public
from training.data import Data

_ENCODED = 60


def measure(data: Data) -> str:
    rows = []
    for name in (public.RESTAURANTS, public.KANNADA, "mabsa-hi"):
        texts = data.texts(f"aspects/{name}", "train")
        default = len(texts) / seconds(partial(tp.aspects, texts))
        accurate = _ENCODED / seconds(partial(tp.aspects, texts[:_ENCODED], accurate=True), 2)
        rows.append([name, round(default), round(accurate)])
    return (
        f"Texts a second, the best of a few runs. `accurate=True` reads the first {_ENCODED}.\n\n"
        + table(["Texts", "Default", "`accurate=True`"], rows)
    )
