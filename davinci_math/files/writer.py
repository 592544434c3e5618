"""Writing pay tables, a row a table, so that they read back equal."""

import csv
import io
import json
import os
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from davinci_math.amounts import MAX_BARE_CLAIM, is_short
from davinci_math.files.cells import float_text
from davinci_math.files.formats.json_text import FORMAT
from davinci_math.files.limits import MAX_BYTES, MAX_CELL_LENGTH, MAX_CELLS, check_limit
from davinci_math.files.values.names import name_cell
from davinci_math.pay_table import PayTable, table_list
from exact_odds.errors import InputError
from exact_odds.files import PathLike, check_output, write_output
from exact_odds.fraction import amount_text
from exact_odds.progress import tracked

_HEADINGS = ("Name", "Picks", "Bet", "Max win", "Claimed return")
_CATCH, _BONUS_CATCH = "Catch {}", "Bonus pay {}"
_CLAIM_COLUMN = _HEADINGS.index("Claimed return")
_ADDED_IN = {"bonus_pays": 2, "max_round_win": 2, "game": 3, "game_fields": 3, "jackpot": 3, "max_win_per_game": 3}
"""A JSON file has the lowest version that holds all its fields."""
_MOST_SHOWN_DECIMALS = 30
_text = lru_cache(maxsize=1 << 12)(amount_text)


def write_pay_tables(
    tables: PayTable | Iterable[PayTable] | Mapping[Any, PayTable], path: PathLike, *, overwrite: bool = False
) -> None:
    """Write pay tables, with their games and jackpots, so that `read_pay_tables` reads them back equal.

    The file is written whole or not at all. A write-protected one is never replaced.

    Args:
        tables: A table, several, or a mapping. In `{"A": table}` the key names the table.
        path: The file. Its ending chooses the format: .xlsx, .csv, .tsv or .json.
        overwrite: Replace the file if it exists.

    Example:
        >>> import davinci_math as dv
        >>> dv.write_pay_tables(dv.PayTable(4, "1,5,55", game="caveman"), "caveman.xlsx", overwrite=True)
        >>> dv.read_pay_tables("caveman.xlsx")
        [PayTable(4, {2: 1, 3: 5, 4: 55}, game='caveman')]
    """
    listed = table_list(tables)
    render, file = _RENDERERS[check_pay_table_output(path, overwrite=overwrite)], os.fsdecode(path)
    if not listed:
        raise InputError(f"{file}: there are no pay tables to write")
    longest_name = max(len(name_cell(table.name or "", in_workbook=True)) for table in listed)
    check_limit(longest_name, MAX_CELL_LENGTH // 2, "characters in a name", file)
    check_limit((len(listed) + 1) * (len(_headings(listed)) + 1), MAX_CELLS, "cells", file)
    for table in listed:
        if table.claimed_return is not None and not is_short(table.claimed_return):
            raise InputError(
                f"{file}: the claim of {table.label} is an exact return, with too many digits to write. Round it "
                'first, as in table.replace(claimed_return=f"{table.claimed_return:.6%}").'
            )
    content = render(listed)
    check_limit(len(content), MAX_BYTES, "bytes", file)
    write_output(file, content, overwrite=overwrite)


def check_pay_table_output(path: PathLike, *, overwrite: bool) -> str:
    """The path's ending, if pay tables can be written there. Call it before long work."""
    check_output(path, overwrite=overwrite)
    if (ending := Path(os.fsdecode(path)).suffix.lower()) not in _RENDERERS:
        raise InputError(f"{os.fsdecode(path)}: the name must end in one of {', '.join(_RENDERERS)}")
    return ending


def _headings(tables: list[PayTable]) -> list[str]:
    """The columns for these tables. The rarer ones are there only if some table has them."""
    catches = range(max(table.picks for table in tables) + 1)
    rarer = dict.fromkeys(heading for table in tables for heading in _rarer_cells(table, _text))
    has_bonus_pays = any(table.bonus_pays is not None for table in tables)
    return [
        *_HEADINGS,
        *map(_CATCH.format, catches),
        *rarer,
        *map(_BONUS_CATCH.format, catches if has_bonus_pays else ()),
    ]


def _row(table: PayTable, write: Callable[[Any], Any], *, in_workbook: bool = False) -> dict[str, Any]:
    """The cells by heading. All picks caught always has its pay, even a zero, so that no row looks unfinished."""
    name, cap = table.name and name_cell(table.name, in_workbook=in_workbook), _caps(table).get("max_win")
    row = dict(zip(_HEADINGS, [name, table.picks, write(table.bet), cap and write(cap), _claim(table)], strict=True))
    for heading, pays in zip((_CATCH, _BONUS_CATCH), table.pay_columns.values(), strict=False):
        row |= {heading.format(catches): write(pay) for catches, pay in {table.picks: 0, **pays}.items()}
    return row | {_CATCH.format(catches): "Jackpot" for catches in table.meters} | _rarer_cells(table, write)


def _rarer_cells(table: PayTable, write: Callable[[Any], Any]) -> dict[str, Any]:
    caps, game = _caps(table), table.game_spec
    amounts = {"Max win per round": caps.get("max_round_win"), "Max win per game": caps.get("max_win_per_game")}
    amounts |= {f"Jackpot {name}": value for name, value in _jackpot_amounts(table).items()}
    texts = {"Game": game.name, "Game fields": game.fields_text} if game else {}
    cells = {heading: write(value) for heading, value in amounts.items() if value is not None}
    return cells | {heading: name_cell(text, in_workbook=True) for heading, text in texts.items() if text}


def _caps(table: PayTable) -> dict[str, Fraction]:
    """The caps. One that its file left open is written as it was, so that it stays open."""
    is_open = table.source is not None and table.source.unclear_cap is not None
    caps = {"max_win_per_game" if is_open else "max_win": table.max_win, "max_round_win": table.max_round_win}
    return {name: cap for name, cap in caps.items() if cap is not None}


def _jackpot_amounts(table: PayTable) -> dict[str, Fraction]:
    amounts = {name: getattr(table.jackpot, name) for name in ("meter", "seed", "contribution") if table.jackpot}
    return {name: value for name, value in amounts.items() if value is not None}


def _claim(table: PayTable) -> str | None:
    """The claim as text. A large one needs its percent sign, or it would be read as a percentage without one."""
    text, claim = table.claim_text, table.claimed_return
    return f"{amount_text(claim * 100)}%" if text and claim and claim > MAX_BARE_CLAIM and "%" not in text else text


@lru_cache(maxsize=1 << 12)
def _number(amount: Fraction) -> int | float | str:
    """An amount as a number if every program that holds it in a float keeps it exact, and as text otherwise."""
    if Fraction(float_text(str(float(amount)))) != amount or amount >= 10**15:
        return _text(amount)
    return amount.numerator if amount.denominator == 1 else float(amount)


def _delimited(separator: str, tables: list[PayTable]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, _headings(tables), delimiter=separator)
    writer.writeheader()
    writer.writerows(_row(table, _text) for table in tracked(tables, "Writing pay tables"))
    # Without the byte-order mark, Excel takes the file for Windows-1252.
    return text.getvalue().encode("utf-8-sig")


def _json(tables: list[PayTable]) -> bytes:
    records = [_record(table) for table in tracked(tables, "Writing pay tables")]
    version = max(_ADDED_IN.get(key, 1) for record in records for key in record)
    lines = ",\n".join(f"    {json.dumps(record)}" for record in records)
    return f'{{\n  "format": "{FORMAT}",\n  "version": {version},\n  "tables": [\n{lines}\n  ]\n}}\n'.encode("ascii")


def _record(table: PayTable) -> dict[str, object]:
    record: dict[str, object] = {"name": table.name, "picks": table.picks, "bet": _number(table.bet)}
    record |= {name: _number(cap) for name, cap in _caps(table).items()}
    record["claimed_return"] = _claim(table)
    for column, pays in table.pay_columns.items():
        record[column] = {catches: _number(pay) for catches, pay in pays.items()} or {table.picks: 0}
    if table.jackpot:
        amounts = {name: _number(value) for name, value in _jackpot_amounts(table).items()}
        record["jackpot"] = {"catches": table.jackpot.catches, **amounts}
    if game := table.game_spec:
        record |= {"game": game.name, "game_fields": game.fields or None}
    return {key: value for key, value in record.items() if value is not None}


def _workbook(tables: list[PayTable]) -> bytes:
    from xlsxwriter import Workbook

    content, headings = io.BytesIO(), _headings(tables)
    # In memory, so that a full disk can stop only the last step, which leaves nothing behind.
    with Workbook(content, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Pay tables")
        sheet.freeze_panes("C2")
        style = cache(lambda **properties: book.add_format(properties))
        longest_name = min(max(len(table.name or "") for table in tables), 50)
        for column, heading in enumerate(headings):
            look = style(bold=True, bg_color="#DDE5F0", align="right" if column else "left")
            sheet.write_string(0, column, heading, look)
            sheet.set_column(column, column, max(len(heading), 0 if column else longest_name, 8) + 3)
        for row, table in enumerate(tracked(tables, "Writing pay tables"), 1):
            for column, cell in enumerate(map(_row(table, _number, in_workbook=True).get, headings)):
                if cell is not None:
                    (sheet.write_string if isinstance(cell, str) else sheet.write_number)(row, column, cell)
            if claim := _claim_as_number(table):
                sheet.write_number(row, _CLAIM_COLUMN, claim[0], style(num_format=claim[1]))
    return content.getvalue()


def _claim_as_number(table: PayTable) -> tuple[float, str] | None:
    """The claim and the number format that shows its printed digits, if a workbook can hold both."""
    claim, places = table.claimed_return, table.claim_places
    if claim is None or places is None or places > _MOST_SHOWN_DECIMALS or _claim(table) != table.claim_text:
        return None
    number = _number(claim)
    decimals, sign = (places, "") if places < 2 else (places - 2, "%")
    return None if isinstance(number, str) else (number, f"0.{'0' * decimals}".rstrip(".") + sign)


_RENDERERS: dict[str, Callable[[list[PayTable]], bytes]] = {
    ".xlsx": _workbook,
    ".csv": partial(_delimited, ","),
    ".tsv": partial(_delimited, "\t"),
    ".json": _json,
}
