"""The text layer of a PDF."""

import ctypes
import re
import threading
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from math import hypot, inf
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from tatparya.errors import TatparyaError
from tatparya.text.limits import check_length

MOST_PAGES = 20_000
_INDIC = re.compile("[\u0900-\u0dff]")
# PDFium puts these for a hyphen that breaks a word over two lines.
_BROKEN_WORD = re.compile("[\x02\ufffe]")
# A scanner's stamp or a page number is no text layer.
_STAMP_WORDS = 20
_SCAN_SHARE = 0.3
# In font sizes: the step to another line, and a gap that parts words though no space is drawn.
_NEW_LINE, _GAP = 0.7, 0.17
_ONE_THREAD = threading.Lock()  # PDFium allows no more


class _Run(NamedTuple):
    """Glyphs that are drawn together, and what the file says about them."""

    glyphs: pdfium.PdfTextObj
    address: int
    is_furniture: bool  # a running head or foot
    spelling: tuple[int, str] | None  # the syllable that they are part of, and its letters


def text(data: bytes) -> str:
    pages, scans, length = [], 0, 0
    with _opened(data) as document:
        for number, page in enumerate(_pages(document), 1):
            found = _page_text(page, document.is_tagged())
            pages.append(found.removeprefix(f"{number}\n").removesuffix(f"\n{number}"))
            scans += len(pages[-1].split()) < _STAMP_WORDS and _is_picture(page)
            check_length(length := length + len(pages[-1]))
    whole = "\n".join(pages).strip()
    if not whole or 2 * scans > len(pages):
        raise TatparyaError("a scan or picture with no text layer")
    return whole


def extras(data: bytes) -> set[int]:
    """Checksums of what the text leaves out: pictures, notes and form fields."""
    found = set()
    with _opened(data) as document:
        for page in _pages(document):
            for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
                found.add(zlib.crc32(picture.get_data()))
            if _is_annotated(page):
                found.add(zlib.crc32(data))
        if document.count_attachments():
            found.add(zlib.crc32(data))
    return found


@contextmanager
def _opened(data: bytes) -> Iterator[pdfium.PdfDocument]:
    try:
        with _ONE_THREAD, closing(pdfium.PdfDocument(data)) as document:
            if len(document) > MOST_PAGES:
                raise TatparyaError(f"the PDF has more than {MOST_PAGES:,} pages")
            yield document
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise TatparyaError("the PDF has a password") from None
        raise TatparyaError("the PDF is damaged") from None


def _pages(document: pdfium.PdfDocument) -> Iterator[pdfium.PdfPage]:
    for page in document:
        with closing(page):
            yield page


def _is_picture(page: pdfium.PdfPage) -> bool:
    area = 0.0
    for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        if picture.level:  # Its size is then not in the page's units.
            return True
        left, bottom, right, top = picture.get_bounds()
        area += (right - left) * (top - bottom)
    return area > _SCAN_SHARE * page.get_width() * page.get_height()


def _is_annotated(page: pdfium.PdfPage) -> bool:
    kinds = set()
    for at in range(raw.FPDFPage_GetAnnotCount(page)):
        note = raw.FPDFPage_GetAnnot(page, at)
        kinds.add(raw.FPDFAnnot_GetSubtype(note))
        raw.FPDFPage_CloseAnnot(note)
    return bool(kinds - {raw.FPDF_ANNOT_LINK})


def _page_text(page: pdfium.PdfPage, is_tagged: bool) -> str:
    layer = page.get_textpage()
    found = layer.get_text_range()
    if is_tagged or _INDIC.search(found):
        runs = list(map(_run, page.get_objects([raw.FPDF_PAGEOBJ_TEXT])))
        body = [run for run in runs if not run.is_furniture] or runs
        if _INDIC.search(found) and any(run.spelling for run in body):
            found = re.sub(" +", " ", "".join(_respelt(body, _run_texts(layer))))
        elif len(body) < len(runs):
            furniture = {run.address for run in runs if run.is_furniture}
            found = "".join(c for run, c in _letters(layer) if run not in furniture)
    return _BROKEN_WORD.sub("", found).replace("\r\n", "\n").strip()


def _address(pointer: Any) -> int:
    return ctypes.addressof(pointer.contents) if pointer else 0


def _run(glyphs: pdfium.PdfTextObj) -> _Run:
    is_furniture, spelling = False, None
    size, name = ctypes.c_ulong(), (ctypes.c_ushort * 9)()
    for at in range(raw.FPDFPageObj_CountMarks(glyphs)):
        mark = raw.FPDFPageObj_GetMark(glyphs, at)
        raw.FPDFPageObjMark_GetName(mark, name, ctypes.sizeof(name), size)
        is_furniture |= bytes(name) == "Artifact\0".encode("utf-16-le")
        if raw.FPDFPageObjMark_GetParamBlobValue(mark, b"ActualText", None, 0, size):
            value = (ctypes.c_ubyte * size.value)()
            raw.FPDFPageObjMark_GetParamBlobValue(mark, b"ActualText", value, size.value, size)
            encoding = "utf-16" if bytes(value[:2]) == b"\xfe\xff" else "utf-8-sig"
            spelling = _address(mark), bytes(value).decode(encoding, "replace")
    return _Run(glyphs, _address(glyphs.raw), is_furniture, spelling)


def _letters(layer: pdfium.PdfTextPage) -> Iterator[tuple[int, str]]:
    """Each character, after the address of its run."""
    for at in range(layer.count_chars()):
        run = _address(raw.FPDFText_GetTextObject(layer, at))
        yield run, chr(min(raw.FPDFText_GetUnicode(layer, at), 0x10FFFF))


def _run_texts(layer: pdfium.PdfTextPage) -> dict[int, tuple[str, float]]:
    """Each run's text, with a space for each gap inside it, and its right edge on the page."""
    found: dict[int, list[str]] = defaultdict(list)
    edges: dict[int, float] = {}
    for at, (run, letter) in enumerate(_letters(layer)):
        if not raw.FPDFText_IsGenerated(layer, at):
            left, bottom, right, top = layer.get_charbox(at, loose=True)
            edge = edges.get(run, left)
            found[run].append(" " * (left - edge > _GAP * (top - bottom) / 2) + letter)
            edges[run] = max(edge, right)
    return {run: ("".join(letters), edges[run]) for run, letters in found.items()}


def _respelt(runs: list[_Run], texts: dict[int, tuple[str, float]]) -> Iterator[str]:
    """A page's text in the order of drawing.

    Chromium and LibreOffice draw an Indic syllable as several runs and state its letters once.
    PDFium's own text takes the later runs for gaps, or repeats them.
    """
    syllable, baseline, edge = None, None, 0.0
    for run in runs:
        own, advance = texts.get(run.address, (" ", -inf))
        own = run.spelling[1] if run.spelling else own
        left, right, level, size = _place(run.glyphs, advance)
        if run.spelling and run.spelling[0] == syllable:
            edge = max(edge, right)
        elif own and unicodedata.category(own[0]).startswith("M"):
            edge = max(edge, right)
            yield own
        elif not own.strip():
            # With a borrowed font, a line's spaces are all drawn before its words.
            yield " " * (abs(left - edge) < 2 * _GAP * size)
        else:
            if baseline is not None and abs(level - baseline) > _NEW_LINE * size:
                yield "\n"
            elif left - edge > _GAP * size:
                yield " "
            baseline, edge = level, right
            yield own
        syllable = run.spelling[0] if run.spelling else None


def _place(glyphs: pdfium.PdfTextObj, advance: float) -> tuple[float, float, float, float]:
    """Where a run starts and ends along its line, where that line lies, and the font's size."""
    left, bottom, right, top = glyphs.get_bounds()
    matrix = glyphs.get_matrix()
    size = glyphs.get_font_size() * hypot(matrix.a, matrix.b)
    if abs(matrix.b) > abs(matrix.a):  # The line runs up or down the page.
        return (bottom, top, matrix.e, size) if matrix.b > 0 else (-top, -bottom, matrix.e, size)
    return min(left, matrix.e), right if glyphs.level else max(right, advance), matrix.f, size
