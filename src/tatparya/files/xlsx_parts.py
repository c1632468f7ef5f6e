"""The XML of a workbook around its rows, as ECMA-376 part 1 (SpreadsheetML) gives it."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

_HEAD = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_FIRST_OWN_FORMAT = 164
_LONGEST_LIST = 255


class Style(Enum):
    """A number format, a font, a fill, and whether text wraps."""

    PLAIN = ("General", 0, 0, False)
    HEADER = ("General", 1, 2, False)
    WRAPPED = ("General", 0, 0, True)
    WHOLE = ("0", 0, 0, False)
    PERCENT = ("0.0%", 0, 0, False)
    DATE = ("yyyy-mm-dd", 0, 0, False)
    MOMENT = ("yyyy-mm-dd hh:mm:ss", 0, 0, False)
    TIME = ("hh:mm:ss", 0, 0, False)
    DURATION = ("[h]:mm:ss", 0, 0, False)

    @property
    def index(self) -> int:
        return list(Style).index(self)


class Outline(NamedTuple):
    """A sheet without its rows. `choices` are the drop-down lists, by the column's position."""

    title: str
    height: int  # with the header
    widths: Sequence[float]
    choices: Mapping[int, Sequence[str]]
    hidden: bool

    def area(self, fixed: str = "") -> str:
        last = letters(len(self.widths) - 1)
        return f"{fixed}A{fixed}1:{fixed}{last}{fixed}{self.height}"


def letters(column: int) -> str:
    rest, last = divmod(column, 26)
    return (letters(rest - 1) if rest else "") + chr(ord("A") + last)


def sheet_path(at: int) -> str:
    return f"xl/worksheets/sheet{at + 1}.xml"


def before_rows(sheet: Outline) -> str:
    widths = "".join(
        f'<col min="{at}" max="{at}" width="{width:.0f}" customWidth="1"/>'
        for at, width in enumerate(sheet.widths, 1)
    )
    return (
        f'{_HEAD}<worksheet {_MAIN}><dimension ref="{sheet.area()}"/>'
        '<sheetViews><sheetView workbookViewId="0">'
        '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
        '<selection pane="bottomLeft"/></sheetView></sheetViews>'
        f"<cols>{widths}</cols><sheetData>"
    )


def after_rows(sheet: Outline) -> str:
    lists = [
        '<dataValidation type="list" allowBlank="1" showErrorMessage="1" '
        f'sqref="{letters(at)}2:{letters(at)}{sheet.height}">'
        f'<formula1>"{escape(",".join(labels))}"</formula1></dataValidation>'
        for at, labels in sheet.choices.items()
        if sheet.height > 1 and _fits_a_list(labels)
    ]
    checks = f'<dataValidations count="{len(lists)}">{"".join(lists)}</dataValidations>'
    return (
        f'</sheetData><autoFilter ref="{sheet.area()}"/>{checks if lists else ""}'
        f'<ignoredErrors><ignoredError sqref="{sheet.area()}" numberStoredAsText="1"/>'
        "</ignoredErrors></worksheet>"
    )


def _fits_a_list(labels: Sequence[str]) -> bool:
    plain = all(label.isprintable() and not {",", '"'} & set(label) for label in labels)
    return plain and 0 < len(",".join(labels)) <= _LONGEST_LIST


def package(sheets: Sequence[Outline]) -> dict[str, str]:
    """Every part but the sheets, by its path in the archive."""
    parts = [("worksheet", sheet_path(at)) for at in range(len(sheets))]
    parts.append(("styles", "xl/styles.xml"))
    types = "".join(
        f'<Override PartName="/{path}" ContentType="{_TYPE}.{kind}+xml"/>'
        for kind, path in [("sheet.main", "xl/workbook.xml"), *parts]
    )
    return {
        "[Content_Types].xml": f'{_HEAD}<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        '<Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{types}</Types>',
        "_rels/.rels": _relations([("officeDocument", "xl/workbook.xml")]),
        "xl/_rels/workbook.xml.rels": _relations(
            [(kind, path.removeprefix("xl/")) for kind, path in parts]
        ),
        "xl/workbook.xml": _workbook(sheets),
        "xl/styles.xml": _styles(),
    }


def _relations(targets: Sequence[tuple[str, str]]) -> str:
    listed = "".join(
        f'<Relationship Id="rId{at}" Type="{_RELATIONS}/{kind}" Target="{path}"/>'
        for at, (kind, path) in enumerate(targets, 1)
    )
    return (
        f'{_HEAD}<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">'
        f"{listed}</Relationships>"
    )


def _workbook(sheets: Sequence[Outline]) -> str:
    listed = "".join(
        f'<sheet name={quoteattr(sheet.title)} sheetId="{at}" '
        f'state="{"hidden" if sheet.hidden else "visible"}" r:id="rId{at}"/>'
        for at, sheet in enumerate(sheets, 1)
    )
    filters = "".join(
        f'<definedName name="_xlnm._FilterDatabase" localSheetId="{at}" hidden="1">'
        f"'{escape(sheet.title)}'!{sheet.area('$')}</definedName>"
        for at, sheet in enumerate(sheets)
    )
    return (
        f'{_HEAD}<workbook {_MAIN} xmlns:r="{_RELATIONS}"><bookViews><workbookView/></bookViews>'
        f"<sheets>{listed}</sheets><definedNames>{filters}</definedNames></workbook>"
    )


def _styles() -> str:
    codes = list(dict.fromkeys(style.value[0] for style in Style))
    numbers = {code: at and _FIRST_OWN_FORMAT + at for at, code in enumerate(codes)}
    formats = "".join(f'<numFmt numFmtId="{numbers[c]}" formatCode="{c}"/>' for c in codes[1:])
    fonts = "".join(
        f'<font>{bold}<sz val="11"/><name val="Calibri"/><family val="2"/></font>'
        for bold in ("", "<b/>")
    )
    styles = "".join(
        f'<xf numFmtId="{numbers[code]}" fontId="{font}" fillId="{fill}" borderId="0" xfId="0" '
        f'applyNumberFormat="{numbers[code] > 0:d}" applyFont="1" applyFill="1" applyAlignment="1">'
        f'<alignment vertical="top" wrapText="{wraps:d}"/></xf>'
        for code, font, fill, wraps in (style.value for style in Style)
    )
    return (
        f'{_HEAD}<styleSheet {_MAIN}><numFmts count="{len(codes) - 1}">{formats}</numFmts>'
        f'<fonts count="2">{fonts}</fonts><fills count="3">'
        '<fill><patternFill patternType="none"/></fill>'
        '<fill><patternFill patternType="gray125"/></fill>'
        '<fill><patternFill patternType="solid"><fgColor rgb="FFE4E9F2"/></patternFill></fill>'
        '</fills><borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border>'
        '</borders><cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>'
        f'</cellStyleXfs><cellXfs count="{len(Style)}">{styles}</cellXfs><cellStyles count="1">'
        '<cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
    )
