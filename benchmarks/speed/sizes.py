"""Each task in Python: one text, and batches of comments and of articles."""

from functools import partial

from benchmarks.corpus import ARTICLE_WORDS, COINED_EVERY, articles, comments
from benchmarks.speed.tasks import Task, tasks
from benchmarks.speed.timing import COMMENT_WORDS, SAMPLED, cell, compared, peer_rate, rate
from benchmarks.tools import table
from training.data import Data

_SINGLE = 100


def _one_text(data: Data, task: Task, texts: list[str]) -> str:
    if task.name == "duplicates":
        return ""
    ours = rate(data, partial(_each, task), texts)
    return cell(ours, peer_rate(data, task, texts, singly=True))


def _each(task: Task, texts: list[str]) -> object:
    return list(map(task.run, texts))


def measure(data: Data, scale: float = 1) -> str:
    many, long, rows = round(10_000 * scale), round(100 * scale), []
    for task in tasks(data):
        short = comments(data, many, task.forms)
        batches = short[:100], short, articles(data, long, task.forms)
        peer = f"{task.peer_name}: {task.target:g}×" if task.peers else ""
        cells = [compared(data, task, texts) for texts in batches]
        rows.append([task.name, peer, _one_text(data, task, short[-_SINGLE:]), *cells])
    header = ["Task", "Peer and target", "One comment a call", "100 comments", f"{many:,} comments"]
    samples = ", ".join(f"{task.name} {task.peer_sample:,}" for task in tasks(data) if task.peers)
    return f"""\
Texts a second in Python, and in brackets how many times the faster peer's rate that is. Models
are loaded, and every cache of words is emptied before each run. A run under 0.1 s is the best of
three. tatparya shares a large batch among the cores, while every peer but model2vec and SemHash
uses one. So a ratio on a large batch is two cores against one.

{table([*header, f"{long} articles"], rows)}

**The text** takes the five language forms by turns, and no row is repeated. Comments are real
tweets, reviews and headlines of about {COMMENT_WORDS} words, test splits first. Articles are
runs of real sentences, {ARTICLE_WORDS} words long. When a form's rows run out, a row is the
start of one and the end of another, with one word in {COINED_EVERY} coined the same way, so the
vocabulary keeps growing.

**The peers** read a random sample of at most this many of the comments, or as much text in
articles: {samples}. {SAMPLED} marks a figure of ours from such a sample.

- fastText is the `floret` build with character 2- to 5-grams. model2vec and SemHash get our
  table.
- The taggers get indic-nlp-library's tokens and give no lemmas, offsets or languages. They
  cannot read romanised text, so tags are timed on the other three forms.
- `analyze` gives a table's default columns, less topic and duplicates for one comment. The glued
  peers are py3langid, fastText for sentiment, sarcasm and topic, CRFsuite in place of aspects,
  YAKE and datasketch.
- Senses use the wordnets that are installed. A sense costs most when it is first met."""
