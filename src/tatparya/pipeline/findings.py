"""A job's results as a table, with a row for each text."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import polars as pl

if TYPE_CHECKING:
    from tatparya.pipeline.job import Job


@dataclass(frozen=True)
class Findings:
    """`rows` has `text`, `status`, and the columns of the tasks that ran:

    - `language`, `sentiment`, `sentiment_score`, `unsure`, `sarcasm`, `topic`, `tag`, `senses`;
    - `aspects`, a list of `term`, `start`, `end` and `polarity`; `keywords`, a list of phrases;
    - `duplicate_of` and `similar_to`, other rows' positions, with `duplicate_kind` and `stock`.

    `job.results` gives what a table does not hold, such as the evidence for a label.
    """

    job: Job
    rows: pl.DataFrame
