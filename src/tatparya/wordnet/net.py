"""A compiled sense inventory. Synsets are known by number, and parsed only when asked for."""

import json
from functools import cached_property, lru_cache
from typing import NamedTuple

from scipy.sparse import csr_array

from tatparya.models.folder import Model, unpack_words
from tatparya.models.runs import counts
from tatparya.wordnet.contents import Synset, SynsetId
from tatparya.wordnet.entries import WordIndex


class WordSense(NamedTuple):
    """A synset as a sense of one entry: its place among that entry's, and its corpus count."""

    synset: int
    entry: int
    rank: int
    seen: int


class Wordnet:
    def __init__(self, model: Model) -> None:
        self._arrays = model.arrays
        self.name: str = model.settings["name"]
        self.language: str = model.settings["language"]
        self.skipped: int = model.settings["skipped"]
        # Each synset's part of speech, as one of the bits in `entries`.
        self.parts = model.arrays["parts"]
        # Four rows, sorted by the first: an entry, a synset whose gloss or examples have it, and
        # the hashes of the tokens before and after it there.
        self.uses = model.arrays["uses"]
        self.vocabulary = WordIndex(
            self.language,
            unpack_words(model.arrays["terms"]),
            model.arrays["entry_parts"],
            json.loads(model.arrays["irregular"].tobytes()),
        )
        self.synset = lru_cache(2**14)(self._synset)
        self.senses = lru_cache(2**14)(self._senses)

    def __len__(self) -> int:
        return len(self.parts)

    def _synset(self, number: int) -> Synset:
        start, end = self._arrays["record_starts"][number : number + 2]
        values = json.loads(self._arrays["records"][start:end].tobytes())
        fields: list = [tuple(value) if isinstance(value, list) else value for value in values]
        return Synset(*fields)

    def number(self, name: SynsetId) -> int | None:
        """The number of the synset with this id or Princeton sense key."""
        return (self._by_key if "%" in str(name) else self._by_id).get(str(name))

    @cached_property
    def _by_id(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(unpack_words(self._arrays["ids"]))}

    @cached_property
    def _by_key(self) -> dict[str, int]:
        lines = unpack_words(self._arrays["keys"])
        return {key: number for number, line in enumerate(lines) for key in line.split()}

    def _senses(self, word: str) -> list[WordSense]:
        """The senses of every entry that `word` is a form of, in the wordnet's order."""
        found: dict[int, WordSense] = {}
        for entry, parts in self.vocabulary.entries(word).items():
            start, end = self._arrays["sense_starts"][entry : entry + 2]
            for synset, rank, seen in self._arrays["senses"][start:end].tolist():
                if self.parts[synset] & parts and (
                    synset not in found or seen > found[synset].seen
                ):
                    found[synset] = WordSense(synset, entry, rank, seen)
        return list(found.values())

    def is_ambiguous(self, entry: int) -> bool:
        start, end = self._arrays["sense_starts"][entry : entry + 2]
        return end - start > 1

    @cached_property
    def members(self) -> csr_array:
        """Terms by synsets: one where the term is a lemma of the synset."""
        starts, synsets = self._arrays["sense_starts"], self._arrays["senses"][:, 0]
        members = counts(synsets, starts, len(self))
        members.resize((len(self.vocabulary.terms), len(self)))
        return members

    @cached_property
    def mentions(self) -> csr_array:
        """Synsets by terms: one where the gloss, an example or a cue has the term."""
        return self._matrix("mentions", len(self.vocabulary.terms))

    @cached_property
    def hypernyms(self) -> csr_array:
        """Synsets by synsets: one where the second is directly above the first."""
        return self._matrix("hypernyms", len(self))

    @cached_property
    def links(self) -> csr_array:
        """Synsets by synsets: one for any other relation."""
        return self._matrix("links", len(self))

    @cached_property
    def relations(self) -> csr_array:
        """Synsets by synsets: every relation, in both directions."""
        relations = self.hypernyms + self.links
        return relations.maximum(relations.T).tocsr()

    def _matrix(self, name: str, width: int) -> csr_array:
        return counts(self._arrays[name], self._arrays[f"{name}_starts"], width)
