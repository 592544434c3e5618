"""Random pay tables, written as people write them: any layout, wording, number style and file format."""

import csv
import io
import json
from dataclasses import dataclass
from fractions import Fraction

from davinci_math import PayTable
from tests.davinci.files.helpers import workbook

WORDS = {
    "picks": ["Picks", "Spots", "Marks", "Numbers picked", "Spots played", "# of Spots", "Pick"],
    "catches": ["Catches", "Hits", "Match", "Numbers matched", "Catch", "Spots caught"],
    "pay": ["Pay", "Payout", "Prize", "Win", "Pays", "Award", "Prize amount"],
    "list": ["Pays", "Pay table", "Pay list", "Payouts"],
    "claim": ["RTP", "Return", "Payback", "Claimed return", "Total return", "Payback %"],
    "bet": ["Bet", "Wager", "Stake"],
    "name": ["Schedule", "Name", "Variant"],
    "pick n": ["Pick {}", "{}-Spot", "{} spot", "Mark {}", "{} Spot Game", "Pick-{}", "{} picks"],
    "catch n": ["{}", "{}", "Match {}", "Catch {}", "{} hits"],
    "nothing": ["", "", "-", "0", "–"],
}
TITLES = ["Da Vinci Diamonds Keno", "Confidential – for lab use only", "Première édition", "Acme Gaming, Inc.", "Rev 3"]
NOTES = [
    "Malfunction voids all pays and plays.",
    "Source: vendor submission",
    "Prepared 2024-03-01",
    "* Subject to approval",
]


@dataclass
class Amount:
    value: Fraction


@dataclass
class Claim:
    value: Fraction


class Author:
    """One person's habits, and the file that they write."""

    def __init__(self, rng):
        self.rng = rng
        case = rng.choice([str, str, str.upper, str.lower])
        self.word = {key: case(rng.choice(choices)) for key, choices in WORDS.items()}
        self.format = rng.choice([",", ",", ";", "\t", "|", "aligned", "xlsx"])
        self.comma = self.format in (";", "\t", "xlsx") and rng.random() < 0.4
        self.money = rng.choice(["{}", "{}", "{}", "${}", "{} €", "USD {}", "{} credits"])
        self.grouped, self.cents, self.as_text = (rng.random() < 0.4 for _ in range(3))
        self.bet = rng.choice([1, 1, 1, 5, Fraction(1, 2)])
        self.has_claims = rng.random() < 0.5
        self.names = rng.choice([[None], [None], ["High", "Low"], ["Schedule A", "Schedule B", "Schedule C"]])
        self.picks = sorted(rng.sample(range(2, 13), rng.randint(2, 5)))
        self.schedules = {name: [self._table(name, picks) for picks in self.picks] for name in self.names}
        self.tables = [table for tables in self.schedules.values() for table in tables]

    def _table(self, name, picks):
        rng, pay, pays = self.rng, 0, {}
        for catches in range(rng.randint(max(picks - 6, 1), picks - 1), picks + 1):
            pay = pays[catches] = pay * rng.randint(1, 6) + rng.randint(1, 9)
        claim = f"{rng.randint(8000, 9900) / 100:.2f}%" if self.has_claims else None
        pays = {catches: pay * self.bet for catches, pay in pays.items()}
        return PayTable(picks, pays, bet=self.bet, name=name, claimed_return=claim)

    def number(self, value, *, plain=False):
        places = 2 if value.denominator > 1 or (self.cents and not plain) else 0
        text = f"{float(value):{',' if self.grouped and not plain else ''}.{places}f}"
        return text.translate(str.maketrans(".,", ",.")) if self.comma else text

    def text(self, cell):
        if isinstance(cell, Amount):
            return self.money.format(self.number(cell.value))
        if isinstance(cell, Claim):
            return f"{float(cell.value):.2%}".replace(".", "," if self.comma else ".")
        return str(cell)

    def pay(self, table, catches):
        return Amount(table.pays[catches]) if catches in table.pays else self.word["nothing"]

    def _fields(self, table):
        fields = {"name": table.name, "picks": table.picks, "bet": self.bet != 1 and Amount(table.bet)}
        return {self.word[key]: value for key, value in fields.items() if value}

    def _claim(self, table):
        return {self.word["claim"]: Claim(table.claimed_return)} if self.has_claims else {}

    def _records(self, records):
        keys = list(records[0])
        if self.rng.random() < 0.3:
            self.rng.shuffle(keys)
        return [keys, *([record[key] for key in keys] for record in records)]

    def lists(self):
        separator = self.rng.choice(["-", " - ", "/", "; "] + ([] if self.comma else [",", ", ", "،"]))
        records = []
        for table in self.tables:
            pays = separator.join(self.number(pay, plain=True) for pay in table.pays.values())
            records.append(self._fields(table) | {self.word["list"]: pays} | self._claim(table))
        return self._records(records)

    def long(self):
        records, fills_down, order = [], self.rng.random() < 0.5, self.rng.choice([1, -1])
        for table in self.tables:
            for place, catches in enumerate(list(table.pays)[::order]):
                fields = self._fields(table) | self._claim(table)
                fields = dict.fromkeys(fields, "") if place and fills_down else fields
                records.append(fields | {self.word["catches"]: catches, self.word["pay"]: self.pay(table, catches)})
        return self._records(records)

    def _grid(self, tables, style):
        word, is_worded = self.word, style == "worded"
        catches = list(range(0 if is_worded else 1, self.picks[-1] + 1))[:: -1 if style == "corner" else 1]
        corner = {"wordless": "", "corner": "Hits / Spots"}.get(style, word["catches"])
        rows = [[corner, *(word["pick n"].format(picks) if is_worded else picks for picks in self.picks)]]
        if style == "two rows":
            rows = [[corner, word["picks"], *[""] * (len(self.picks) - 1)], ["", *self.picks]]
        key = word["catch n"] if is_worded else "{}"
        rows += [[key.format(catch), *(self.pay(table, catch) for table in tables)] for catch in catches]
        if self.has_claims:
            rows.append([word["claim"], *(Claim(table.claimed_return) for table in tables)])
        return rows

    def grids(self, turn=False):
        style = self.rng.choice(["worded", "wordless", "corner", "labelled"] + ([] if turn else ["two rows"]))
        parts = []
        for name, tables in self.schedules.items():
            rows = self._grid(tables, style)
            if turn:
                rows = [list(row) for row in zip(*rows, strict=True)]
                rows[0][0] = self.word["picks"] if rows[0][0] == self.word["catches"] else rows[0][0]
            parts.append([[name]] * bool(name) + rows)
        return self._bet_rows() + self._arranged(parts)

    def turned_grids(self):
        return self.grids(turn=True)

    def blocks(self):
        rng, word, rows = self.rng, self.word, self._bet_rows()
        has_header, has_odds, order = rng.random() < 0.7, rng.random() < 0.3, rng.choice([1, -1])
        key = rng.choice([word["catch n"], "{} of {}"])
        for name, tables in self.schedules.items():
            parts = []
            for table in tables:
                part = [[word["pick n"].format(table.picks)]]
                part += [[word["catches"], word["pay"], *["Odds"] * has_odds]] * has_header
                for catches in list(table.pays)[::order]:
                    odds = [f"1 in {rng.randint(3, 900)}"] * (has_odds and has_header)
                    part.append([key.format(catches, table.picks), self.pay(table, catches), *odds])
                parts.append(part + [list(pair) for pair in self._claim(table).items()])
            rows += [[name], []] * bool(name) + self._arranged(parts) + [[]]
        return rows

    def _bet_rows(self):
        if self.bet == 1:
            return []
        label, bet = self.word["bet"], Amount(Fraction(self.bet))
        return [self.rng.choice([[label, bet], [f"{label}: {self.text(bet)}"]])] + [[]] * self.rng.randint(0, 1)

    def _arranged(self, parts):
        """The parts one below the other, or side by side."""
        if self.rng.random() < 0.7 or self.format in ("|", "aligned"):
            gap = self.rng.randint(0 if len(parts[0][0]) == 1 else 1, 2)
            return [row for part in parts for row in part + [[]] * gap]
        width = max(len(row) for part in parts for row in part) + self.rng.randint(1, 2)
        rows = [[] for _ in range(max(map(len, parts)))]
        for part in parts:
            for place, row in enumerate(rows):
                cells = part[place] if place < len(part) else []
                row += cells + [""] * (width - len(cells))
        return rows

    def file(self, layout, damage=None):
        """The content of a file in that layout, among titles and notes. `damage` replaces one of its cells."""
        rng = self.rng
        rows = [list(row) for row in getattr(self, layout)()]
        if damage:
            kept = ["", *self.names]  # any word is a sound name
            row, column = rng.choice([(row, at) for row in rows for at, cell in enumerate(row) if cell not in kept])
            row[column] = damage
        if layout in ("lists", "long") and rng.random() < 0.3:
            rows.insert(rng.randint(1, len(rows)), [])
        titles = [[title] for title in rng.sample(TITLES, rng.randint(0, 2))]
        rows = titles + [[]] * (rng.randint(0, 2) if self.names == [None] else 1) + rows
        rows += [[]] * rng.randint(0, 1) + [[note] for note in rng.sample(NOTES, rng.randint(0, 2))]
        if self.format in (",", ";", "\t", "xlsx"):
            margin = [""] * rng.choice([0, 0, 1, 2])
            rows = [margin + row if row else row for row in rows]
        if self.format == "xlsx":
            return workbook([[self._stored(cell) for cell in row] for row in rows]).getvalue()
        text = self._lines([[self.text(cell) for cell in row] for row in rows])
        text = text.replace("\n", rng.choice(["\n", "\r\n", "\r"]))
        return text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"] + ["cp1252"] * ("،" not in text)))

    def _stored(self, cell):
        if self.as_text or not isinstance(cell, (Amount, Claim)):
            return self.text(cell) if self.as_text else cell
        return float(cell.value), "0.00%" if isinstance(cell, Claim) else "#,##0.00"

    def _lines(self, rows):
        width = max(map(len, rows))
        if self.format == "|":
            return "".join(f"| {' | '.join(row)} |\n" if len(row) > 1 else f"{''.join(row)}\n" for row in rows)
        if self.format == "aligned":
            wide = [row for row in rows if len(row) > 1]
            widths = [max(len(row[place]) for row in wide if place < len(row)) for place in range(width)]
            pad = self.rng.choice([str.ljust, str.rjust])
            return "".join("  ".join(map(pad, row, widths)).rstrip() + "\n" for row in rows)
        text = io.StringIO()
        quoting = self.rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        is_padded = self.rng.random() < 0.5
        writer = csv.writer(text, delimiter=self.format, quoting=quoting, lineterminator="\n")
        writer.writerows(row + [""] * (width - len(row)) * is_padded for row in rows)
        return f"sep={self.format}\n" * (self.rng.random() < 0.1) + text.getvalue()

    def document(self):
        """The tables as JSON."""
        rng = self.rng
        shape = rng.choice(["by catch", "from zero", "list"])

        def record(table):
            catches = range(table.picks + 1) if shape == "from zero" else table.pays
            pays = {str(catch): float(table.pays.get(catch, 0)) for catch in catches}
            fields = {self.word["list"]: pays if shape == "by catch" else list(pays.values())}
            return fields | {self.word["claim"]: table.claim_text} if self.has_claims else fields

        if rng.random() < 0.5:
            tree = [{"name": table.name, self.word["picks"]: table.picks, **record(table)} for table in self.tables]
        else:
            key = rng.choice(["{}", self.word["pick n"]])
            tree = {
                name: {key.format(table.picks): record(table) for table in tables}
                for name, tables in self.schedules.items()
            }
            tree = tree.get(None, tree)
        tree = {"version": 2, self.word["bet"]: float(self.bet), rng.choice(["data", "tables", "payTables"]): tree}
        return json.dumps(tree, indent=rng.choice([None, 2])).encode()


LAYOUTS = ["lists", "long", "grids", "turned_grids", "blocks", "document"]


def random_file(rng, layout):
    """The content of a file, and the tables in it."""
    author = Author(rng)
    return author.document() if layout == "document" else author.file(layout), author.tables
