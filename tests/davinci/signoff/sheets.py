"""Reading reports back: a page's text, and a workbook's formulas by a plain calculator or by LibreOffice."""

import functools
import math
import re
import subprocess
from html.parser import HTMLParser

import numpy as np
import openpyxl

FUNCTIONS = {
    "COMBIN": math.comb,
    "MIN": min,
    "SUM": sum,
    "SUMIF": lambda keys, wanted, values: values[keys == wanted].sum(),
    "SUMPRODUCT": lambda *runs: math.prod(runs).sum(),
    "IF": lambda condition, yes, no: yes if condition else no,
}


class Page(HTMLParser):
    """The tags of a page's body, its texts, and the cells of each row of its tables."""

    def __init__(self, path):
        super().__init__()
        self.tags, self.texts, self.rows, self.in_cell = [], [], [], False
        self.head, _, body = path.read_text(encoding="utf-8").partition("<body>")
        self.feed(body)
        self.text = " ".join(self.texts)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        if tag == "tr":
            self.rows.append([])
        elif tag in ("th", "td"):
            self.rows[-1].append("")
            self.in_cell = True

    def handle_endtag(self, tag):
        self.in_cell &= tag not in ("th", "td")

    def handle_data(self, text):
        self.texts += [text.strip()] if text.strip() else []
        if self.in_cell:
            self.rows[-1][-1] += text.strip()

    def after(self, label):
        """The other cells of each row that begins with the label."""
        return [row[1:] for row in self.rows if row[0] == label]


def named(sheet, name):
    ((_, span),) = sheet.defined_names[name].destinations
    return [cell for (cell,) in sheet[span]] if ":" in span else sheet[span]


def beside(sheet, label):
    return next(row[1] for row in sheet.iter_rows() if row[0].value == label)


def calculator(sheet):
    """A plain spreadsheet: the value of a cell, from the text of the formulas alone."""

    def evaluated(text):
        text = re.sub(r"\b[A-Z]+\d+(:[A-Z]+\d+)?", r"value('\g<0>')", text).replace("<>", "!=")
        return eval(text, FUNCTIONS | {"value": value})

    @functools.cache
    def value(address):
        if ":" in address:
            return np.array([value(cell.coordinate) for (cell,) in sheet[address]], dtype=float)
        content = sheet[address].value
        if sheet[address].data_type != "f":
            return content
        if guarded := re.fullmatch(r'=IF\((.*?),"(.*)",(.*)\)', content):
            return guarded[2] if evaluated(guarded[1]) else evaluated(guarded[3])
        return evaluated(content[1:])

    return value


def libreoffice(folder, ending, names):
    """Have LibreOffice open the files and save them, with that ending, in the folder that is returned."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", ending, "--outdir", "converted", *names]
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=240)
    return folder / "converted"


def cells(path):
    return [cell for sheet in openpyxl.load_workbook(path) for row in sheet.iter_rows() for cell in row if cell.value]
