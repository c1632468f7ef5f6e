"""What a reader gives: synsets and their relations, before they are compiled."""

from dataclasses import dataclass, field

SynsetId = int | str


@dataclass(frozen=True)
class Synset:
    """One sense, and the words that share it. `pos` is noun, verb, adjective or adverb."""

    id: SynsetId
    pos: str
    lemmas: tuple[str, ...]
    gloss: str
    english: str = ""
    examples: tuple[str, ...] = ()
    keys: tuple[str, ...] = ()
    cues: tuple[str, ...] = field(default=(), repr=False)


@dataclass
class Contents:
    synsets: list[Synset] = field(default_factory=list)
    hypernyms: list[tuple[SynsetId, SynsetId]] = field(default_factory=list)
    links: list[tuple[SynsetId, SynsetId]] = field(default_factory=list)
    # By (lemma, synset): its place among the lemma's senses, and how often it was seen in a corpus.
    ranks: dict[tuple[str, SynsetId], int] = field(default_factory=dict)
    counts: dict[tuple[str, SynsetId], int] = field(default_factory=dict)
    # An irregular form's roots, each with its part of speech.
    irregular: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    # Words with no senses here that the rules of inflection would take for a form of an entry.
    lookalikes: list[str] = field(default_factory=list)
    skipped: int = 0
