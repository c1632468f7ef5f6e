"""What follows from a task's declaration."""

import inspect
import json
import sys
from types import ModuleType
from typing import NamedTuple

import pytest

import tatparya as tp
from tatparya.notebook.results import Parts
from tatparya.pipeline.job import Job, analysed
from tatparya.records import plain
from tatparya.server import endpoints
from tatparya.tasks import TASKS, get_task
from tatparya.tasks.task import ACCURATE, Option, Task
from tatparya.text.tokens import Batch

TEXTS = ["ಹತ್ತಿ ಬಟ್ಟೆ ಚೆನ್ನಾಗಿದೆ ಆದರೆ ಸೇವೆ ನಿಧಾನ", "The food was good but the delivery was late"] * 2


class Shout(NamedTuple):
    word: str
    length: int


@pytest.fixture
def shouts(monkeypatch):
    """A new task: one module, and one line."""

    def shouts(text, least: int = 2, *, accurate: bool = False) -> Parts[Shout]:
        """Give the words in capitals.

        Parameters
        ----------
        least
            The fewest letters.
        accurate
            Changes nothing.
        """
        return module.TASK.apply(text, least=least)

    def run(batch, least=2, accurate=False):
        return [
            [Shout(w, len(w)) for w in text.split() if w.isupper() and len(w) >= least]
            for text in batch.texts
        ]

    module = ModuleType("tatparya.tasks.shouts")
    module.TASK = Task(
        name="shouts",
        function=shouts,
        run=run,
        options=(Option("least", int, limits=(1, 9)), ACCURATE),
        describe=lambda found: " ".join(shout.word for shout in found),
        needs=("sentiment",),
        gives=("shouts",),
    )
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.setitem(TASKS, "shouts", "shouts:TASK")
    yield module.TASK
    get_task.cache_clear()
    vars(tp).pop("shouts", None)


def test_a_new_task_gets_a_function_a_frame_and_plain_values(shouts):
    found = tp.shouts(["NO WATER again", "fine"], 3)
    assert found.to_polars(explode=True).rows() == [(0, "WATER", 5)]
    assert found.to_dict() == {"shouts": [[{"word": "WATER", "length": 5}], []]}


def test_a_new_task_gets_a_command(shouts, cli):
    assert cli("shouts", "NO WATER again", "--least", 3)[:2] == (0, "WATER\n")
    assert "The fewest letters." in cli("shouts", "--help")[1]


def test_a_new_task_gets_a_column_after_what_it_needs(shouts):
    assert list(Job(["shouts"], ()).steps) == [
        "language",
        "status",
        "sarcasm",
        "sentiment",
        "shouts",
    ]
    table = tp.analyze(["NO WATER in the tap again"], ["shouts"]).to_polars()
    assert table.to_dicts() == [{"shouts": "NO WATER", "status": "ok"}]


def test_a_new_task_gets_an_endpoint(shouts):
    request, answer = endpoints.endpoint_of(shouts).models(many=False)
    assert request(text="NO").least == 2
    assert answer(result=plain(tp.shouts("NO"))).result[0].length == 2
    with pytest.raises(ValueError, match="least"):
        request(text="NO", least=10)


@pytest.mark.parametrize("name", [name for name in TASKS if get_task(name).function])
def test_a_function_takes_the_options_that_it_declares(name):
    task = get_task(name)
    _, *taken = inspect.signature(task.function).parameters
    assert (task.name, taken) == (name, [option.name for option in task.options])
    assert name in tp.__all__


@pytest.mark.parametrize("name", sorted(set(tp.__all__) - {"TatparyaError"}))
def test_a_public_function_explains_each_argument(name):
    thing = getattr(tp, name)
    lines = inspect.getdoc(thing).splitlines()
    assert [own for own in inspect.signature(thing).parameters if own not in lines] == []


@pytest.mark.parametrize("name", analysed())
def test_a_task_shares_work_only_with_those_that_it_needs(name):
    batch, job = Batch(TEXTS), Job([name], ())
    get_task(name).table_columns(batch, False)
    homes = {function.__module__.split(".")[2] for function in batch._shared}
    modules = {other: target.split(":")[0] for other, target in TASKS.items()}
    others = set(modules.values()) - {modules[step] for step in job.steps}
    assert homes and homes.isdisjoint(others)


def test_every_result_gives_plain_json_types():
    text, found = TEXTS[0], tp.duplicates(TEXTS)
    lists = [task(text) for task in (tp.tokenize, tp.tag, tp.aspects, tp.keywords, tp.senses)]
    results = [*lists, *(parts[0] for parts in lists), found, found.pairs[0]]
    results += [tp.sentiment(text), tp.sarcasm(text), tp.sentiment(TEXTS), next(tp.analyze(TEXTS))]
    results += [tp.top_keywords(TEXTS)[0], tp.group_aspects(tp.aspects(TEXTS))[0]]
    results.append(tp.Classifier.from_labels(["food", "cloth"]).explain(text))
    for result in results:
        given = result.to_dict()
        assert given and json.loads(json.dumps(given)) == given
