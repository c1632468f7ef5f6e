"""A text as a browser shows it: without its HTML tags, and with its entities as characters.

A text is seldom a whole page, so only what is plainly markup counts as such. "a < b", "<3",
"<phone>" and "R&D" are text.
"""

import html
import re
from array import array
from bisect import bisect_left, bisect_right
from html.entities import html5

_BLOCKS = """address article aside blockquote body br caption center dd details div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hr html li main nav ol option p pre
    sec section summary table tbody tfoot thead title tr ul"""
_SPACED = "audio button embed iframe img input select td textarea th video"
_INLINE = """a abbr b bdi bdo big bold cite code col colgroup del em font i ins italic kbd label
    link mark meta nobr noscript o:p path picture q s samp small source span strike strong sub sup
    svg time tt u var wbr"""
_SHOWN_AS = {
    name: shown
    for names, shown in ((_BLOCKS, "\n"), (_SPACED, " "), (_INLINE, ""))
    for name in names.split()
}
# Another bare tag, such as <address> or <link>, is a placeholder unless the text closes it.
_NO_PLACEHOLDERS = frozenset(
    ["b", "br", "div", "em", "hr", "i", "li", "ol", "p", "span", "strong", "td", "tr", "u", "ul"]
)
_NAME = r"[a-z][\w:.-]*+"
_VALUED = rf"""\s++{_NAME}\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++)"""
_BARE = rf"\s++{_NAME}(?!\s*+=)"
# Atomic groups, since Python before 3.11.5 matches a possessive group wrongly.
_ATTRIBUTES = rf"(?>(?:{_BARE})*){_VALUED}(?>(?:{_VALUED}|{_BARE})*)"
# No alternative reads past the start of another of its kind, which keeps the scan linear.
_MARKUP = re.compile(
    r"<(?P<unseen>script|style)\b[^<>]*+>(?:(?!<(?P=unseen)).)*?</(?P=unseen)>"
    r"|<!--(?:(?!<!--).)*?-->|<!doctype [^<>]*+>"
    rf"|<(?P<closes>/?)(?P<tag>{_NAME})(?P<attributes>{_ATTRIBUTES})?\s*+/?>"
    # An apostrophe that was escaped twice, or saved as UTF-8 and read as Windows-1252.
    r"|(?P<apostrophe>&(?<=[a-z]&)(?:amp;)+(?:#0?39|#x27|#8217|apos|rsquo);|â€™(?<=[a-z]...))"
    r"|&(?:(?P<entity>[a-z][a-z0-9]{1,30};)|#[0-9]{1,7};|#x[0-9a-f]{1,6};)"
    r"|&(?:amp|gt|lt|nbsp|quot)(?![\w=])",
    re.IGNORECASE | re.DOTALL,
)
_CLOSING = re.compile(r"</(\w+)>")
_ADDRESS = re.compile(r"""\s(?:href|src)\s*+=\s*+["']?([^\s"'<>]+)""", re.IGNORECASE)


class Rendered:
    """`text` is what is shown. Its character `i` stands for `source[starts[i]:ends[i]]`."""

    def __init__(self, source: str, edits: list[tuple[int, int, str]]) -> None:
        self._starts, self._ends = array("i"), array("i")
        pieces, done = [], 0
        for start, end, new in [*edits, (len(source), len(source), "")]:
            pieces += [source[done:start], new]
            self._starts.extend(range(done, start))
            self._starts.extend([start] * len(new))
            self._ends.extend(range(done + 1, start + 1))
            self._ends.extend([end] * len(new))
            done = end
        self.text = "".join(pieces)

    def to_source(self, start: int, end: int) -> tuple[int, int]:
        """Where a stretch of `text`, which is not empty, stands in the source."""
        return self._starts[start], self._ends[end - 1]

    def from_source(self, start: int, end: int) -> tuple[int, int]:
        """Where a stretch of the source stands in `text`."""
        first = bisect_right(self._ends, start)
        return first, max(first, bisect_left(self._starts, end))


def render(text: str) -> Rendered | None:
    """None for a text that has no markup."""
    if "&" not in text and "<" not in text and "€" not in text:
        return None
    closed = {name.lower() for name in _CLOSING.findall(text)}
    edits = [
        (*match.span(), new)
        for match in _MARKUP.finditer(text)
        if (new := _replacement(match, closed)) is not None
    ]
    return Rendered(text, edits) if edits else None


def shown(text: str) -> str:
    rendered = render(text)
    return rendered.text if rendered else text


def hidden_links(text: str) -> set[str]:
    """The addresses of its links and pictures, which are not shown."""
    return set(_ADDRESS.findall(text)) if "<" in text else set()


def _replacement(match: re.Match[str], closed: set[str]) -> str | None:
    """What a match is shown as, or None if it is text after all."""
    if match["tag"]:
        name = match["tag"].lower().removeprefix("jats:")  # as in Crossref's abstracts
        certain = match["closes"] or match["attributes"] or name in _NO_PLACEHOLDERS
        return _SHOWN_AS.get(name) if certain or name in closed or ":" in match["tag"] else None
    if match["apostrophe"]:
        return "'"
    if match[0].startswith("<"):
        return ""
    if match["entity"] and match["entity"] not in html5:
        return None
    return html.unescape(match[0]).replace("\xa0", " ")
