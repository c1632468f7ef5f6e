"""Build the keyword lexicon, then train the default and the accurate ranker."""

from collections.abc import Callable
from functools import partial

from tatparya.models.folder import SHIPPED, Card, Model
from tatparya.tasks.keywords import word_facts
from tatparya.tasks.keywords.contextual_ranking import ContextualRanker
from tatparya.tasks.keywords.ranking import ACCURATE, KIND, Ranker
from tatparya.tasks.keywords.selection import select
from tatparya.text.tokens import Batch
from training.data import Data, Row
from training.keywords import news, scripts, words
from training.keywords.ranker import Arrays, Examples, fit, fit_contextual
from training.keywords.scoring import INSPEC, f1_at, gold_of, texts_of
from training.word_states import cached_states

_NEWS_WEIGHT = 2
_HELD_OUT_EVERY = 4


def quality(ranker: Ranker, documents: list[Row]) -> float:
    found = select(Batch([document["text"] for document in documents]), ranker, 10).results()
    return round(f1_at(gold_of(documents), texts_of(found)), 1)


def main(data: Data) -> None:
    words.build(data).save(SHIPPED / word_facts.KIND)
    abstracts = data.train("keywords/inspec")
    articles = [article | {"weight": _NEWS_WEIGHT} for article in news.articles(data)]
    held_out = articles[::_HELD_OUT_EVERY]
    fewer = Examples(abstracts + [article for article in articles if article not in held_out])
    every = Examples(abstracts + articles)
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
        summary = f"Ranks a text's noun phrases as keywords{how}."
        sources = [INSPEC, news.CREDIT, *[scripts.CREDIT] * (kind == ACCURATE)]
        card = Card(summary, sources, "research only")
        model = Model(kind, card, arrays=learn(every))
        card.quality["F1 at 10 on Inspec dev"] = quality(
            ranker_of(model), data.rows("keywords/inspec", "dev")
        )
        card.quality["F1 at 10 on model-labelled articles, when held out"] = quality(
            ranker_of(Model(kind, card, arrays=learn(fewer))), held_out
        )
        model.save(SHIPPED / kind)
        print(kind, card.quality)


if __name__ == "__main__":
    main(Data.from_arguments(__doc__))
