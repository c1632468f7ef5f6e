"""The text of a web page or of a Word document's XML."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from lxml import etree

from tatparya.errors import TatparyaError
from tatparya.text.limits import check_length

_DEEPEST = 2000
_SPACES = re.compile(r"\s+")
_HTML_BLOCKS = """address article aside blockquote br caption dd details div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr li main ol option p pre section
    summary table td th tr ul"""
_HTML_UNSEEN = frozenset(["title", "script", "style", "template", "noscript", "nav", "svg"])
# Fallback repeats a text box; the rest are moved text, field codes and settings.
_WORD_UNSEEN = frozenset(["Fallback", "moveFrom", "del", "pPr"])
_WORD_MARKS = {"p": "\n", "br": "\n", "cr": "\n", "tab": " ", "noBreakHyphen": "-"}


@dataclass
class _Gatherer:
    """A parser's target, which keeps text and builds no tree."""

    marks: Mapping[str, str]
    unseen: frozenset[str]
    holder: str | None = None  # the only element that holds text, if there is one
    pieces: list[str] = field(default_factory=list)
    open: list[str] = field(default_factory=list)
    hidden: int = 0
    length: int = 0

    def start(self, tag: str, _: object) -> None:
        self.open.append(tag.rpartition("}")[2])
        if len(self.open) > _DEEPEST:
            raise TatparyaError(f"its markup is nested more than {_DEEPEST:,} deep")
        self.hidden += self.open[-1] in self.unseen
        self._mark()

    def end(self, _: str) -> None:
        if self.open:
            self._mark()
            self.hidden -= self.open.pop() in self.unseen

    def data(self, text: str) -> None:
        if not self.hidden and (self.holder is None or self.open[-1:] == [self.holder]):
            self.pieces.append(_SPACES.sub(" ", text))
            self.length += len(self.pieces[-1])
            check_length(self.length)

    def close(self) -> str:
        lines = (" ".join(line.split()) for line in "".join(self.pieces).split("\n"))
        return "\n".join(filter(None, lines))

    def _mark(self) -> None:
        mark = self.marks.get(self.open[-1])
        if mark and not self.hidden and self.pieces[-1:] != [mark]:
            self.pieces.append(mark)


def html_text(page: str) -> str:
    """What a reader sees, less menus: a line for each paragraph."""
    gatherer = _Gatherer(dict.fromkeys(_HTML_BLOCKS.split(), "\n"), _HTML_UNSEEN)
    parser = etree.HTMLParser(target=gatherer, encoding="utf-8", huge_tree=True)
    return _parsed(parser, [b" ", page.encode(errors="replace")])


def word_text(chunks: Iterable[bytes]) -> str:
    """A line for each paragraph, with tracked changes accepted."""
    gatherer = _Gatherer(_WORD_MARKS, _WORD_UNSEEN, holder="t")
    return _parsed(etree.XMLParser(target=gatherer, resolve_entities=False), chunks)


def _parsed(parser: etree.XMLParser | etree.HTMLParser, chunks: Iterable[bytes]) -> str:
    try:
        for chunk in chunks:
            parser.feed(chunk)
        return parser.close()
    except etree.LxmlError:
        raise TatparyaError("its markup is damaged") from None
