"""Random files: sound ones give their tables, and damaged ones give tables or an `InputError`, never anything else."""

import contextlib
import io
import json
import random
import re
from collections import Counter

import pandas as pd
import pytest

from davinci_math import InputError, PayTable
from tests.davinci.files.generator import LAYOUTS, Author, random_file
from tests.davinci.files.helpers import read_with_notices, without_game, workbook
from tests.davinci.files.test_formats import BOOKS
from tests.davinci.files.test_samples import SAMPLES
from tests.davinci.files.test_workbooks import rewritten

TOKENS = [
    *[
        "",
        "",
        "",
        "0",
        "1",
        "2",
        "3",
        "4",
        "5",
        "55",
        "999",
        "-1",
        "1.000",
        "1,5",
        "1-5-55",
        "2:1, 3:5",
        "1/0",
        "1e999",
    ],
    *["Picks", "Hits", "Pay", "Pays", "Bet", "RTP", "Name", "Total", "Odds", "Max win", "Pick 4", "Match 3", "3 of 4"],
    *["Hits/Picks", "Bet 5", "$5", "5×", "5 to 1", "95%", "n/a", "-", "High", "Schedule: A", "²", "٣", "①", "Pay 2"],
    *['"', ",", ";", "\t", "|", "\n", " ", "  ", "{", "]", "sep=", "Denomination", "Probabilities", "9" * 200],
]
RUNS = [pytest.param(range(15), id="quick"), pytest.param(range(15, 500), id="long", marks=pytest.mark.slow)]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("seeds", RUNS)
def test_sound_files_give_their_tables(layout, seeds):
    for seed in seeds:
        content, tables = random_file(random.Random(seed), layout)
        try:
            read, notices = read_with_notices(io.BytesIO(content))
        except InputError as refusal:  # it may group thousands with points, and have no decimals to show it
            if "nothing says whether the point" not in str(refusal):
                raise
            read, notices = read_with_notices(io.BytesIO(content), decimal=",")
        assert (Counter(without_game(read)), notices) == (Counter(tables), []), f"seed {seed}"


@pytest.mark.parametrize("layout", [layout for layout in LAYOUTS if layout != "document"])
@pytest.mark.parametrize("seeds", RUNS)
def test_a_spoilt_cell_is_refused_or_told_of_and_never_changes_a_pay(layout, seeds):
    for seed in seeds:
        rng = random.Random(seed)
        author, damage = Author(rng), rng.choice(["oops", "#REF!", "see note", "12q"])
        with contextlib.suppress(InputError):
            tables, _ = read_with_notices(io.BytesIO(author.file(layout, damage)))
            pays = Counter((table.picks, table.pays) for table in tables)
            assert pays <= Counter((table.picks, table.pays) for table in author.tables), f"seed {seed}"
            assert len(tables) == len(author.tables) or any(table.source.unread for table in tables), f"seed {seed}"


def soup(rng):
    return [[rng.choice(TOKENS) for _ in range(rng.randint(0, 6))] for _ in range(rng.randint(1, 8))]


def mutated(rng, text):
    parts = re.split(r'([,;\t\n |<>"])', text)
    for _ in range(rng.randint(1, 5)):
        place = rng.randrange(len(parts))
        parts[place : place + rng.choice([0, 1, 1, 1, 6])] = [rng.choice([rng.choice(TOKENS), rng.choice(parts)])]
    return "".join(parts)


def tree(rng, depth=0):
    kind = rng.randrange(4 if depth < 4 else 2)
    if kind < 2:
        return rng.choice([None, True, 0, 3, 4, 2.5, float("nan"), rng.choice(TOKENS)])
    items = [tree(rng, depth + 1) for _ in range(rng.randint(0, 4))]
    return items if kind == 2 else {rng.choice([*TOKENS[:40], "columns", "data", "meta"]): item for item in items}


def damaged_text(rng):
    content, _ = random_file(rng, rng.choice(LAYOUTS))
    return io.BytesIO(mutated(rng, content.decode("latin-1")).encode("latin-1", "replace"))


def damaged_sample(rng):
    content = bytearray(rng.choice([*sorted(SAMPLES.iterdir()), *BOOKS]).read_bytes())
    for _ in range(rng.randint(1, 3)):
        content[rng.randrange(len(content))] = rng.randrange(256)
    return io.BytesIO(content)


def damaged_xml(rng):
    file = rng.choice([SAMPLES / "workbook.xlsx", SAMPLES / "saved_by_libreoffice.xlsx", BOOKS[1]])
    return rewritten(file, lambda _, xml: mutated(rng, xml) if rng.random() < 0.15 else xml)


def odd_frame(rng):
    rows = [[tree(rng, 3) if rng.random() < 0.1 else cell for cell in [*row, *[None] * 6][:6]] for row in soup(rng)]
    return pd.DataFrame(rows, columns=rng.choice([None, rng.choices(TOKENS, k=6)]))


FUZZERS = {
    "cells": lambda rng: "\n".join(map(rng.choice([",", ";", "\t", "|", " ", "   "]).join, soup(rng))) + "\n",
    "frame": odd_frame,
    "json": lambda rng: json.dumps([tree(rng), {"picks": 4, "pays": tree(rng, 2)}][rng.randrange(2)]) + "\n",
    "sheet": lambda rng: workbook(soup(rng), lambda book: book.active.merge_cells(rng.choice(["A1:B2", "B2:B5"]))),
    "text": damaged_text,
    "page": lambda rng: (
        "<table>\n" + "".join(f"<tr><td rowspan={rng.randint(0, 2)}>{'<td>'.join(row)}" for row in soup(rng))
    ),
    "sample": damaged_sample,
    "xml": damaged_xml,
}


@pytest.mark.parametrize("fuzzer", FUZZERS)
@pytest.mark.parametrize("seeds", RUNS)
def test_any_input_gives_tables_or_an_input_error(fuzzer, seeds):
    for seed in seeds:
        with contextlib.suppress(InputError):
            tables, _ = read_with_notices(FUZZERS[fuzzer](random.Random(seed)))
            assert {type(table) for table in tables} == {PayTable}, f"seed {seed}"
