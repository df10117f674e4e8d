"""Printing a browser's page, and reading the PDF with poppler."""

import re
import subprocess

CENTIMETRES = {"A4": (21.0, 29.7), "Letter": (21.59, 27.94)}


def print_on(page, paper="A4"):
    # Playwright hands Firefox a number of inches where it expects centimetres.
    unit = "in" if page.context.browser.browser_type.name == "firefox" else "cm"
    width, height = CENTIMETRES[paper]
    pdf = page.pdf(width=f"{width}{unit}", height=f"{height}{unit}")
    points = float(re.search(r"Page size: +([\d.]+)", _poppler("pdfinfo", "-", pdf=pdf))[1])
    assert abs(points / 72 * 2.54 - width) < 0.1, "the paper is not the size that was asked for"
    return pdf


def sheets_of(pdf):
    """The text of each."""
    return _poppler("pdftotext", "-raw", "-", "-", pdf=pdf).split("\f")[:-1]


def smallest_type(pdf):
    """In points, to the nearest third: pdftohtml gives whole numbers, and zooms 3 times at most."""
    xml = _poppler("pdftohtml", "-xml", "-i", "-stdout", "-zoom", "3", "-", "none", pdf=pdf)
    return min(map(int, re.findall(r'<fontspec [^>]*size="(\d+)"', xml))) / 3


def _poppler(*command, pdf):
    return subprocess.check_output(command, input=pdf).decode()
