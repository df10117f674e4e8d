"""Workbooks put together from their XML, so that a test can write what any program might."""

import zipfile

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
SHEET = "xl/worksheets/sheet1.xml"


def text(words):
    return f'<c t="inlineStr"><is><t>{words}</t></is></c>'


def number(saved, style=0):
    return f'<c s="{style}"><v>{saved}</v></c>'


def row(*cells):
    """A cell is its XML, or else its text."""
    return f"<row>{''.join(cell if cell.startswith('<') else text(cell) for cell in cells)}</row>"


def parts_of(rows, after="", strings=(), formats=(), settings=""):
    """Each of `formats` is a style, from 1: the number of a built-in format, or a format's code."""
    codes = {at: code for at, code in enumerate(formats, 164) if isinstance(code, str)}
    ids = [0, *(at if at in codes else id for at, id in enumerate(formats, 164))]
    return {
        "_rels/.rels": _links(officeDocument="xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": _links(
            worksheet="worksheets/sheet1.xml",
            sharedStrings="sharedStrings.xml",
            styles="styles.xml",
        ),
        "xl/workbook.xml": f'<workbook xmlns="{MAIN}" xmlns:r="{LINKS}"><sheets>'
        f'<sheet name="Rounds" sheetId="1" r:id="worksheet"/></sheets>{settings}</workbook>',
        SHEET: f'<worksheet xmlns="{MAIN}"><dimension ref="A1"/>'
        f"<sheetData>{''.join(rows)}</sheetData>{after}</worksheet>",
        "xl/sharedStrings.xml": f'<sst xmlns="{MAIN}">'
        + "".join(f"<si>{item}</si>" for item in strings)
        + "</sst>",
        "xl/styles.xml": f'<styleSheet xmlns="{MAIN}"><numFmts>'
        + "".join(f"<numFmt numFmtId='{id}' formatCode='{code}'/>" for id, code in codes.items())
        + '</numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs>'
        + "".join(f'<xf numFmtId="{id}"/>' for id in ids)
        + "</cellXfs></styleSheet>",
    }


def merged(*ranges):
    return "<mergeCells>" + "".join(f'<mergeCell ref="{ref}"/>' for ref in ranges) + "</mergeCells>"


def zipped(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def _links(**targets):
    links = "".join(
        f'<Relationship Id="{kind}" Type="{LINKS}/{kind}" Target="{target}"/>'
        for kind, target in targets.items()
    )
    package = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<Relationships xmlns="{package}">{links}</Relationships>'
