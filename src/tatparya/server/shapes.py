"""The results of the tasks, as OpenAPI describes them. Offsets count code points."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Language = Literal["hi", "kn", "en", "hi-Latn", "kn-Latn", "und"]
Polarity = Literal["positive", "negative", "neutral"]


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Span(Shape):
    """A piece of the text. Offsets count Unicode code points, not UTF-16 units or bytes."""

    text: str
    start: int
    end: int


class Evidence(Span):
    weight: float


class Token(Span):
    pos: str = Field(description="The Universal tag")
    xpos: str = Field(description="The corpus's own tag")
    lemma: str
    language: str
    sentence: int


class Sentiment(Shape):
    label: Polarity | None = Field(description="Null if the text cannot be read: see `status`")
    scores: dict[str, float]
    unsure: bool
    corrected: bool = Field(description="Sarcasm turned the label to negative")
    evidence: list[Evidence]
    status: str


class Sarcasm(Shape):
    label: Literal["sarcastic", "literal", "unsure"]
    score: float = Field(description="The probability of sarcasm")
    evidence: list[Evidence]
    status: str


class Verdict(Shape):
    """The answer of a classifier that the operator gave with `--model`."""

    label: str | None
    scores: dict[str, float]
    unsure: bool
    corrected: bool
    evidence: list[Any]
    status: str


class Aspect(Shape):
    term: str
    start: int
    end: int
    polarity: Polarity | None
    score: float
    corrected: bool


class Keyword(Shape):
    text: str
    score: float
    spans: list[tuple[int, int]]
    base: str


class Synset(Shape):
    id: int | str
    pos: str
    lemmas: list[str]
    gloss: str
    english: str
    examples: list[str]
    keys: list[str]


class Sense(Span):
    synset: Synset | None
    scores: dict[str, float] = Field(description="By synset id")
    evidence: list[Span]
    inventory: str | None


class Dot(Shape):
    """A sense of a word or, with no synset, a word of the context."""

    word: Span
    synset: Synset | None
    score: float
    x: int
    y: int
    radius: float
    kind: str


class Line(Shape):
    path: str = Field(description="An SVG path")
    width: float
    kind: str
    weight: float


class SenseGraph(Shape):
    """Laid out 960 wide. The first dots are the word's own senses, best first."""

    sense: Sense
    dots: list[Dot]
    lines: list[Line]
    hidden_edges: int
    height: int


class Analysis(Shape):
    """`status`, and a field for each task that ran."""

    status: str
    language: Language | None = None
    sentiment: Sentiment | Verdict | None = None
    sarcasm: Sarcasm | Verdict | None = None
    aspects: list[Aspect] | None = None
    keywords: list[Keyword] | None = None
    tag: list[Token] | None = None
    senses: list[Sense] | None = None
    topic: str | int | float | bool | None = None
    duplicate_of: int | None = Field(None, description="The position of the text that it copies")
    similar_to: int | None = Field(None, description="The position of a text that is only similar")


class Phrase(Shape):
    text: str
    rows: list[int] = Field(description="The positions of the texts that have it")


class Passage(Shape):
    a_start: int
    a_end: int
    b_start: int
    b_end: int


class Pair(Shape):
    a: int
    b: int
    score: float
    kind: str
    passages: list[Passage] = Field(description="The parts of the two texts that match")
    is_copy: bool = Field(description="Does one text account for all of the other?")
    differences: list[list[str]] = Field(description="The words that each has and the other lacks")


class Duplicates(Shape):
    groups: list[list[int]]
    pairs: list[Pair]
    keep: list[int] = Field(description="For each group, its fullest text")
    stock: list[bool] = Field(description="For each group: is it a short stock phrase?")
    copy_of: dict[str, int] = Field(
        description="For each spare copy, the text that accounts for it"
    )
