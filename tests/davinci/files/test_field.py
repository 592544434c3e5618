"""Small files of the kinds that public pay tables come in. field/expected.json has the right result for each."""

import json
from pathlib import Path

import pytest

from davinci_math import InputError, PayTable
from tests.davinci.files.helpers import read_with_notices, without_game

FIELD = Path(__file__).parent / "field"
EXPECTED = json.loads((FIELD / "expected.json").read_text(encoding="utf-8"))
REFUSALS = {
    "bet_in_heading.md": r"no heading is a word for pay.*--heading Quote=pay",
    "chance_as_pays.md": "not known: 'Wahrsch.', 'Quote', 'Erwartungswert'.*--heading Quote=pay",
    "german_type.md": r"not known: 'Quote \(1 EUR\)'.*--heading Quote=pay",
    "header_twice.txt": "fewer numbers than there are columns",
    "hits_range_as_pays.md": "the file gives no pays.*'Hits to win'",
    "one_line.txt": "no rows below them.*own",
    "other_language.md": "not known: '玩法', '奖金'",
    "picks_key.json": "(?s)how many numbers are picked.*--heading WORD=picks.*'choose: 4'",
    "pipes_shifted.md": "pick 2 cannot catch 3",
    "triangle.txt": "needs headings",
    "text_formula_unsaved.xlsx": "C2: a formula with no saved value",
    "two_currencies.xlsx": r"different units, \$ and €",
    "credits_and_money_bet.csv": r"different units, credits and \$",
    "glued_cells.txt": "the columns have run together",
    "numbered_lead_in.md": "how many numbers are picked.*--picks 4",
    "object_literal.txt": "no pay table was found",
    "tiers.csv": "nothing says which catch wins each prize.*'Tier'",
    "winner_counts.csv": "the file gives no pays.*'Number of prizes'",
    "euro_thousands.csv": "decimals or thousands.*--decimal",
    "null_in_list.json": "padding or a missing pay",
    "blank_bet.csv": "B .pick 3. states no bet",
    "price_in_title.txt": "is '25¢' the bet.*--bet 0.25",
}


def expected_tables(name):
    return [PayTable(**record) for record in EXPECTED[name]["tables"]]


@pytest.mark.parametrize("name", sorted(set(EXPECTED) - set(REFUSALS)))
def test_read(name):
    assert without_game(read_with_notices(FIELD / name)[0]) == expected_tables(name)


@pytest.mark.parametrize("name", REFUSALS)
def test_refused_with_cause_and_remedy(name):
    assert "refused" in EXPECTED[name] or EXPECTED[name]["may_refuse"]
    with pytest.raises(InputError, match=REFUSALS[name]):
        read_with_notices(FIELD / name)


@pytest.mark.parametrize("name", [name for name, result in EXPECTED.items() if "must_read_with" in result])
def test_read_once_the_user_settles_it(name):
    tables, _ = read_with_notices(FIELD / name, **EXPECTED[name]["must_read_with"])
    assert without_game(tables) == expected_tables(name)
