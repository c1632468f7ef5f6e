"""Build the keyword lexicon, then train the default and the accurate ranker."""

from collections.abc import Callable
from functools import partial

from tatparya.models.folder import SHIPPED, Model
from tatparya.tasks.keywords import word_facts
from tatparya.tasks.keywords.contextual_ranking import ContextualRanker
from tatparya.tasks.keywords.ranking import ACCURATE, KIND, Ranker
from tatparya.tasks.keywords.selection import select
from tatparya.text.tokens import Batch
from training.data import Row
from training.keywords import documents, scripts, words
from training.keywords.ranker import Arrays, Examples, fit, fit_contextual
from training.keywords.scoring import f1_at, gold_of, texts_of
from training.open_data import LABSE, WRITTEN, OpenData
from training.word_states import cached_states

_NEWS_WEIGHT = 2
_HELD_OUT_EVERY = 4


def quality(ranker: Ranker, rows: list[Row]) -> float:
    found = select(Batch([row["text"] for row in rows]), ranker, 10).results()
    return round(f1_at(gold_of(rows), texts_of(found)), 1)


def main(data: OpenData) -> None:
    words.build(OpenData(data.folder)).save(SHIPPED / word_facts.KIND)
    written, inspec = documents.own(), data.rows("keywords/inspec", "dev")
    articles = [article | {"weight": _NEWS_WEIGHT} for article in documents.articles(data)]
    held_out = articles[::_HELD_OUT_EVERY]
    fewer = Examples(written + [article for article in articles if article not in held_out])
    every = Examples(written + articles)
    shifts = {"shifts": scripts.shifts(data)}
    recipes: dict[str, tuple[str, Callable[[Examples], Arrays], Callable[[Model], Ranker]]] = {
        KIND: ("", lambda examples: fit(examples, examples.features), Ranker),
        ACCURATE: (
            ", with LaBSE",
            lambda examples: fit_contextual(examples) | shifts,
            partial(ContextualRanker, reader=cached_states),
        ),
    }
    for kind, (how, learn, ranker_of) in recipes.items():
        more = [WRITTEN, *[LABSE] * (kind == ACCURATE)]
        card = data.card(f"Ranks a text's noun phrases as keywords{how}.", *more)
        model = Model(kind, card, arrays=learn(every))
        card.quality["F1 at 10 on Inspec dev"] = quality(ranker_of(model), inspec)
        card.quality["F1 at 10 on model-labelled articles, when held out"] = quality(
            ranker_of(Model(kind, card, arrays=learn(fewer))), held_out
        )
        model.save(SHIPPED / kind)
        print(kind, card.quality)


if __name__ == "__main__":
    main(OpenData.from_arguments(__doc__))
