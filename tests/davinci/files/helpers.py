"""Short ways to state a file and the tables that it should give."""

import io
import warnings

import openpyxl

from davinci_math import OddsWarning, PayTable
from davinci_math.files import read_pay_tables

TWO = PayTable(2, [1, 5])
THREE = PayTable(3, [2, 25])
FOUR = PayTable(4, [1, 5, 55])
LOW_THREE = PayTable(3, [2, 22])
LOW_FOUR = PayTable(4, [1, 5, 47])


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
