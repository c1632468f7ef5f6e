"""A stored collection that new texts are checked against."""

from pathlib import Path

from tatparya.errors import TatparyaError
from tatparya.pipeline.dedupe.sketched import Search
from tatparya.pipeline.dedupe.store import Item, is_writable, opened
from tatparya.tasks.duplicates import Duplicates
from tatparya.tasks.task import Texts, is_many
from tatparya.text.tokens import batches


class DuplicateIndex:
    """The folder that `tatparya dedupe --index` keeps.

    `index[position]` gives a stored item, with `.text`, `.source` and `.label`. Threads and
    processes may share an index: each call sees all of another's additions or none.

    Parameters
    ----------
    folder
        Where the index is. It is made if it is not there.
    """

    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder).absolute()
        with opened(self.folder, is_writable(self.folder)):
            pass

    def __len__(self) -> int:
        with opened(self.folder, changing=False) as store:
            return len(store)

    def __getitem__(self, position: int) -> Item:
        with opened(self.folder, changing=False) as store:
            return store.items([range(len(store))[position]])[0]

    def add(self, texts: Texts, labels: Texts | None = None, source: str = "") -> int:
        """Store the texts, and say how many were new.

        A text's label is its position in `texts`, unless `labels` gives one. A text that is
        stored already with the same label and source is not stored again.
        """
        given = _listed(texts)
        names = list(map(str, range(len(given)))) if labels is None else _listed(labels)
        if len(names) != len(given):
            raise TatparyaError(f"there are {len(given):,} texts but {len(names):,} labels")
        (source,) = _listed([source])
        with opened(self.folder) as store:
            return store.add(map(Item, given, [source] * len(given), names))

    def check(
        self, texts: Texts, *, method: str | None = None, accurate: bool = False
    ) -> Duplicates:
        """What `duplicates(texts, against=...)` gives for the stored texts. Nothing is added."""
        search = Search(_listed(texts), method, accurate)
        with opened(self.folder, is_writable(self.folder)) as store:
            return search.check(store)


def _listed(texts: Texts) -> list[str]:
    if not is_many(texts):
        raise TatparyaError("an index takes many texts: give a list of them")
    return [text for batch in batches(texts) for text in batch.texts]
