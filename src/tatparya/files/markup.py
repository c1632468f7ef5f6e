"""The text that a reader sees in a web page or a Word document."""

import email
import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from urllib.parse import unquote

from lxml import etree

from tatparya.errors import TatparyaError
from tatparya.files.source import OLE_START, ZIP_START, decode
from tatparya.text.limits import check_length

MOST_UNPACKED = 100_000_000
_DEEPEST, _DEEPEST_INSERT = 2000, 5
_SPACES = re.compile(r"\s+")

_HTML_BLOCKS = """address article aside blockquote br caption dd details div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr li main ol option p pre section
    summary table td th tr ul"""
_HTML_UNSEEN = frozenset(
    ["title", "script", "style", "template", "noscript", "nav", "svg", "iframe"]
)
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|font-size\s*:\s*0p[tx]", re.I)
_CSS_NAME = re.compile(r"[.#][\w-]+")

# Fallback repeats a text box; the rest are moved text, field codes and settings.
_WORD_UNSEEN = frozenset(["Fallback", "moveFrom", "del", "pPr", "rPrChange"])
_WORD_MARKS = {"p": "\n", "br": "\n", "cr": "\n", "tab": " ", "noBreakHyphen": "-"}
_BODY = re.compile(r"word/document\d*\.xml")
_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_MARGINS = re.compile(r"word/(?:header|footer|comments)\d*\.xml")
_OBJECTS = re.compile(r"(?:word/)?(?:media|embeddings|charts|diagrams)/.*[^/]")
_OFF = ("0", "false", "off")

Attributes = Mapping[str, str]


class _Gatherer:
    """A parser's target, which keeps text and builds no tree."""

    def __init__(self, marks: Mapping[str, str]) -> None:
        self.marks, self.length = marks, 0
        self.pieces: list[str] = []
        self.open = [("", True)]  # each open element's tag, and whether it is seen

    def is_seen(self, tag: str, attributes: Attributes) -> bool:
        raise NotImplementedError

    def start(self, tag: str, attributes: Attributes) -> None:
        if len(self.open) > _DEEPEST:
            raise TatparyaError(f"its markup is nested more than {_DEEPEST:,} deep")
        tag = tag.rpartition("}")[2]
        self.open.append((tag, self.open[-1][1] and self.is_seen(tag, attributes)))
        self._mark()

    def end(self, _: str) -> None:
        if len(self.open) > 1:
            self._mark()
            self.open.pop()

    def add(self, text: str) -> None:
        self.pieces.append(text)
        self.length += len(text)
        check_length(self.length)

    def close(self) -> str:
        lines = (" ".join(line.split()) for line in "".join(self.pieces).split("\n"))
        return "\n".join(filter(None, lines))

    def _mark(self) -> None:
        tag, seen = self.open[-1]
        if seen and (mark := self.marks.get(tag)) and self.pieces[-1:] != [mark]:
            self.pieces.append(mark)


class _Page(_Gatherer):
    """A class or id hides text if a rule of its own says so, and no other rule may show it."""

    def __init__(self) -> None:
        super().__init__(dict.fromkeys(_HTML_BLOCKS.split(), "\n"))
        self.css: list[str] = []
        self.hiding: set[str] = set()
        self.showing: set[str] = set()

    def is_seen(self, tag: str, attributes: Attributes) -> bool:
        if tag in ("html", "body"):  # Some pages hide these until a script has run.
            return True
        style = attributes.get("style", "")
        if tag in _HTML_UNSEEN or "hidden" in attributes or _HIDING.search(style):
            return False
        names = {f".{name}" for name in attributes.get("class", "").split()}
        names.add(f"#{attributes.get('id')}")
        names |= {tag + name for name in names}
        return not names & self.hiding or bool(names & self.showing) or "display" in style

    def data(self, text: str) -> None:
        if self.open[-1][0] == "style":
            self.css.append(text)
        elif self.open[-1][1]:
            self.add(_SPACES.sub(" ", text))

    def start(self, tag: str, attributes: Attributes) -> None:
        if self.css:
            self._read_rules("".join(self.css))
            self.css.clear()
        super().start(tag, attributes)
        if tag == "style" and attributes.get("media", "all") not in ("all", "screen"):
            self.open[-1] = ("", False)

    def _read_rules(self, css: str) -> None:
        depth = 0  # of @media blocks, whose rules do not always hold
        for rule in re.sub(r"/\*.*?(?:\*/|\Z)|<!--", "", css, flags=re.DOTALL).split("}"):
            *heads, declarations = rule.split("{")
            depth = max(depth + len(heads) - 1, 0)
            selectors = heads[-1] if heads else ""
            if not _HIDING.search(declarations):
                if "display" in declarations or "visibility" in declarations:
                    self.showing.update(_CSS_NAME.findall(selectors))
            elif not depth:
                self.hiding.update(selector.strip() for selector in selectors.split(","))


def html_text(page: str) -> str:
    """What a reader sees, less menus: a line for each paragraph."""
    parser = etree.HTMLParser(target=_Page(), encoding="utf-8", huge_tree=True)
    return _parsed(b" " + page.encode(errors="replace"), parser)


def _parsed(data: bytes, parser: etree.XMLParser | etree.HTMLParser) -> etree._Element:
    try:
        for start in range(0, len(data), step := 2**16):
            parser.feed(data[start : start + step])
        return parser.close()
    except etree.LxmlError:
        raise TatparyaError("its markup is damaged") from None


def _attribute(attributes: Attributes, name: str) -> str:
    return next((v for key, v in attributes.items() if key.rpartition("}")[2] == name), "")


class _WordPart(_Gatherer):
    """A line for each paragraph, with tracked changes accepted and hidden runs set aside."""

    def __init__(self, document: "_Document", name: str) -> None:
        super().__init__(_WORD_MARKS)
        self.document, self.name = document, name
        self.links: dict[str, str] = {}
        self.hidden_paragraph = self.hidden_run = False

    def is_seen(self, tag: str, attributes: Attributes) -> bool:
        return tag not in _WORD_UNSEEN

    def start(self, tag: str, attributes: Attributes) -> None:
        super().start(tag, attributes)
        tag, seen = self.open[-1]
        if tag == "p":
            self.hidden_paragraph = self.hidden_run = False
        elif tag == "r":
            self.hidden_run = self.hidden_paragraph
        elif tag == "pStyle" and self.open[-3:-2] == [("p", True)]:
            self.hidden_paragraph = _attribute(attributes, "val") in self.document.hidden_styles
        elif tag == "rStyle" and seen:
            self.hidden_run |= _attribute(attributes, "val") in self.document.hidden_styles
        elif tag == "vanish" and seen:
            self.hidden_run = _attribute(attributes, "val") not in _OFF
        elif tag == "altChunk" and seen:
            self.links = self.links or self.document.links(self.name)
            name = self.links.get(_attribute(attributes, "id"), "")
            self.add(f"\n{self.document.inserted(name)}\n")

    def data(self, text: str) -> None:
        if self.open[-1] == ("t", True):
            (self.document.hidden.append if self.hidden_run else self.add)(_SPACES.sub(" ", text))


class _Document:
    """A DOCX file. One that is inserted in an `outer` one shares that one's limits."""

    def __init__(self, archive: zipfile.ZipFile, outer: "_Document | None") -> None:
        self.archive, self.names = archive, archive.namelist()
        self.top: _Document = outer.top if outer else self
        self.depth: int = outer.depth + 1 if outer else 0
        self.unpacked = 0
        self.hidden: list[str] = []
        self.extras = {m.CRC for m in archive.infolist() if _OBJECTS.fullmatch(m.filename)}
        self.hidden_styles = {
            _attribute(style.attrib, "styleId")
            for style in self._elements("word/styles.xml", "{*}style")
            for vanish in style.iterfind("{*}rPr/{*}vanish")
            if _attribute(vanish.attrib, "val") not in _OFF
        }

    def text(self) -> str:
        """The body with its tables, text boxes and inserted files, then the footnotes."""
        if not (body := next(filter(_BODY.fullmatch, self.names), None)):
            raise TatparyaError("not a Word document")
        parts = [self._part(name) for name in (body, *_NOTES) if name in self.names]
        return "\n".join(filter(None, parts))

    def checksums(self) -> set[int]:
        """Of what the text leaves out, once that has been read."""
        asides = [self._part(name) for name in self.names if _MARGINS.fullmatch(name)]
        asides.append("".join(self.hidden))
        return self.extras | {zlib.crc32(a.encode()) for a in asides if any(map(str.isalpha, a))}

    def links(self, part: str) -> dict[str, str]:
        """The name of each part that `part` refers to, by the id of the link."""
        folder, file = posixpath.split(part)
        links = self._elements(f"{folder}/_rels/{file}.rels", "{*}Relationship")
        paths = {e.get("Id"): posixpath.join(folder, unquote(e.get("Target", ""))) for e in links}
        return {link: posixpath.normpath(path).lstrip("/") for link, path in paths.items()}

    def inserted(self, name: str) -> str:
        """The text of a file that Word merges into the body as it opens the document."""
        if name not in self.names or self.depth >= _DEEPEST_INSERT:
            raise TatparyaError("a part that is inserted in the document is missing or too deep")
        data, suffix = self._bytes(name), posixpath.splitext(name)[1].lower()
        if data.startswith(ZIP_START):
            with _opened(data, self) as inner:
                text = inner.text()
                self.extras |= inner.checksums()
            return text
        charset = None
        if suffix in (".mht", ".mhtml") or data.lstrip().upper().startswith(b"MIME-VERSION"):
            pages = []
            for each in email.message_from_bytes(data.lstrip()).walk():
                if isinstance(content := each.get_payload(decode=True), bytes):
                    if each.get_content_type() != "text/html":
                        self.extras.add(zlib.crc32(content))
                    else:
                        pages.append(content)
                        charset = each.get_content_charset()
            if pages:
                data, suffix = b"".join(pages), ".html"
        text = decode(data, "an inserted part", charset)
        is_page = suffix in (".htm", ".html", ".xhtml", ".xht") or "<html" in text[:500].lower()
        if not (is_page or suffix == ".txt") or re.search("[\udc80-\udcff]", text):
            raise TatparyaError("an inserted part cannot be read: save the document again in Word")
        return html_text(text) if is_page else text

    def _bytes(self, name: str) -> bytes:
        member = self.archive.getinfo(name)
        self.top.unpacked += member.file_size
        if self.top.unpacked > MOST_UNPACKED:
            raise TatparyaError(f"the document unpacks to more than {MOST_UNPACKED:,} bytes")
        # Word knows no other methods, and they would be unpacked without a bound.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile
        with self.archive.open(member) as file:
            return file.read(member.file_size + 1)

    def _part(self, name: str) -> str:
        parser = etree.XMLParser(target=_WordPart(self, name), resolve_entities=False)
        return _parsed(self._bytes(name), parser)

    def _elements(self, name: str, tag: str) -> list[etree._Element]:
        if name not in self.names:
            return []
        return _parsed(self._bytes(name), etree.XMLParser(resolve_entities=False)).findall(tag)


@contextmanager
def _opened(data: bytes, outer: _Document | None = None) -> Iterator[_Document]:
    if data.startswith(OLE_START):
        raise TatparyaError("the document has a password, or is in the old .doc format")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield _Document(archive, outer)
    except TatparyaError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        raise TatparyaError("the document is damaged") from None


def word_text(data: bytes) -> str:
    with _opened(data) as document:
        if not (text := document.text()) and document.extras:
            raise TatparyaError("a scan or picture with no text")
        return text


def word_extras(data: bytes) -> set[int]:
    """Checksums of pictures, comments, headers, footers and hidden text."""
    with _opened(data) as document:
        document.text()
        return document.checksums()
