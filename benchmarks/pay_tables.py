"""Reading many pay tables, beside the least that any program must do: parse the file, and make the tables."""

import csv
import io
import random
import tempfile
from functools import partial
from pathlib import Path

import davinci_math as dv
from benchmarks.measure import best_time, duration, report

SCHEDULE = dv.SCHEDULES["videopoker"]
COUNT = 10_000


def varied_tables(count):
    """Schedules of nine tables, with their pays moved at random and their true returns claimed."""
    rng = random.Random(1)
    for number in range(count):
        table = SCHEDULE[2 + number % 9]
        pays = {catches: round(pay * rng.uniform(0.9, 1.1)) for catches, pay in table.pays.items()}
        table = table.replace(pays=pays, name=f"Schedule {number // 9}")
        yield table.replace(claimed_return=f"{float(dv.analyze(table).total_return):.2%}")


def by_csv_module(path):
    """The tables of a CSV file that we wrote, with no check of its layout."""
    return [
        dv.PayTable(
            int(row["Picks"]),
            {int(key.split()[1]): pay for key, pay in row.items() if pay and key.startswith("Catch")},
            name=row["Name"],
            claimed_return=row["Claimed return"],
        )
        for row in csv.DictReader(io.StringIO(path.read_text(encoding="utf-8-sig")))
    ]


def read_and_validate(path):
    return dv.validate(dv.read_pay_tables(path), limits=dv.Limits(max_return=None))


def run():
    tables = list(varied_tables(COUNT))
    with tempfile.TemporaryDirectory() as folder:
        jobs = [(f"Read {COUNT:,} tables: {ending}", ending, dv.read_pay_tables) for ending in ("csv", "xlsx", "json")]
        for work, ending, read in [*jobs, (f"Read and validate {COUNT:,} tables: csv", "csv", read_and_validate)]:
            few, many = Path(folder, f"few.{ending}"), Path(folder, f"many.{ending}")
            dv.write_pay_tables(tables[: COUNT // 10], few, overwrite=True)
            dv.write_pay_tables(tables, many, overwrite=True)
            seconds, tenth, plain = (
                best_time(partial(*call), repeat=2)
                for call in ((read, many), (read, few), (by_csv_module, Path(folder, "many.csv")))
            )
            ratios = f"{seconds / plain:.1f} times the csv module and PayTable; {seconds / tenth:.1f} times a tenth"
            report(work, f"{duration(seconds)}; {ratios}", "linear")
