"""Short ways to state a file and the tables that it should give."""

import io
import warnings

import openpyxl
import pandas as pd

from davinci_math import OddsWarning, PayTable
from davinci_math.files import read_pay_tables

TWO = PayTable(2, [1, 5])
THREE = PayTable(3, [2, 25])
FOUR = PayTable(4, [1, 5, 55])
LOW_THREE = PayTable(3, [2, 22])
LOW_FOUR = PayTable(4, [1, 5, 47])
BOTH = [THREE, FOUR]
CLAIMED = [THREE.replace(claimed_return="95.59%"), FOUR.replace(claimed_return="94.85%")]
PICK_3 = "Pick 3 / Hits,Pay / 2,2 / 3,25"
PICK_4 = "Pick 4 / Hits,Pay / 2,1 / 3,5 / 4,55"
GRID = "Catch,Pick 3,Pick 4 / 2,2,1 / 3,25,5 / 4,,55"
FRAME = pd.DataFrame({"picks": [3, 3, 4, 4, 4], "catches": [2, 3, 2, 3, 4], "pay": [2, 25, 1, 5, 55]})


def text(lines):
    """The text in which ` / ` ends a line."""
    return lines.replace(" / ", "\n") + "\n"


def unread(tables):
    return list(dict.fromkeys(quote.text for table in tables for quote in table.source.unread))


def without_game(tables):
    """A title such as `Da Vinci Diamonds Keno` gives tables their game, which the expected ones leave out."""
    return [table.replace(game=None) for table in tables]


def named(name, *tables):
    return [table.replace(name=name) for table in tables]


def at_bet(bet, *tables):
    """The tables with their pays multiplied by the bet."""
    return [table.replace(bet=bet, pays={catch: pay * bet for catch, pay in table.pays.items()}) for table in tables]


def read_with_notices(source, **options):
    """The tables, and the warnings' messages."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", OddsWarning)
        tables = read_pay_tables(source, **options)
    return tables, [str(warning.message) for warning in caught]


def workbook(sheets, change=None):
    """An open xlsx file of `{name: rows}`, or of one sheet's rows. A cell may be `(value, number format)`."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in (sheets if isinstance(sheets, dict) else {"Sheet1": sheets}).items():
        sheet = book.create_sheet(name)
        for row, values in enumerate(rows, 1):
            for column, value in enumerate(values, 1):
                if isinstance(value, tuple):
                    sheet.cell(row, column, value[0]).number_format = value[1]
                elif value not in (None, ""):
                    sheet.cell(row, column, value)
    if change:
        change(book)
    file = io.BytesIO()
    book.save(file)
    file.seek(0)
    return file
