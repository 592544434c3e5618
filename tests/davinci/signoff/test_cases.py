"""Files whose right verdicts are known, each through the command."""

import json
from pathlib import Path

import pytest

from davinci_math.cli import main
from tests.support import invoke

CASES = Path(__file__).parent / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))
FOUND = {
    "unclear_cap.txt": "table-unplayable",
    "board_in_file.json": "table-unplayable",
    "game_differs.txt": "table-unplayable",
    "unread_rule.txt": "text-unread",
    "unread_limit.csv": "text-unread",
}


def validated(file, *options, status):
    return invoke(main, "validate", file, *options, status=status).stdout


@pytest.mark.parametrize("name", EXPECTED)
def test_each_case_gets_its_verdict(name):
    case = EXPECTED[name]
    options, status = case["options"].split(), 0 if case["passes"] else 1
    page = validated(CASES / name, *options, status=status)
    document = json.loads(validated(CASES / name, *options, "--format", "json", status=status))
    codes = sorted({finding["code"] for finding in document["findings"] if finding["level"] != "note"})
    assert codes == ([] if case["passes"] else [FOUND.get(name, "claim-wrong")])
    assert page.startswith("Passed." if case["passes"] else "Needs review." if codes == ["text-unread"] else "Failed.")
    assert case.get("message_has", "") in " ".join(page.lower().replace(name, "").split())


@pytest.mark.parametrize(
    ("name", "count"), [("right_figures.csv", 6), ("right_odds.txt", 5), ("right_combinations.csv", 3)]
)
def test_no_claim_of_a_right_file_goes_unchecked(name, count):
    document = json.loads(validated(CASES / name, *EXPECTED[name]["options"].split(), "--format", "json", status=0))
    assert [claim["outcome"] for claim in document["claims"]] == ["matches"] * count


@pytest.mark.parametrize(("option", "status"), [("--max-win", 0), ("--max-round-win", 1)])
def test_an_option_settles_a_cap_per_game(option, status):
    page = validated(CASES / "unclear_cap.txt", option, 500, status=status)
    assert "cannot be played" not in page


def test_an_accepted_warning_passes_and_is_recorded():
    page = " ".join(validated(CASES / "unread_rule.txt", "--accept", "text-unread", status=0).split())
    assert page.startswith("Passed.")
    assert "Accepted: text-unread (1)." in page
    assert "pay double" in page


def test_a_cap_given_by_a_flag_is_held_against_the_files_claims():
    options = ["--max-win", 2000, "--format", "json"]
    claims = json.loads(validated(CASES / "right_figures.csv", *options, status=1))["claims"]
    assert {claim["kind"]: claim["outcome"] for claim in claims}["deviation"] == "wrong"


def test_a_column_that_the_caller_skips_is_named_as_not_checked(tmp_path):
    file = tmp_path / "a.csv"
    file.write_text("Picks,Pays,Return,Hit rate\n4,1-5-55,94.85%,45%\n3,2-25,95.59%,45%\n", encoding="utf-8")
    validated(file, status=1)
    document = json.loads(validated(file, "--heading", "Hit rate=skip", "--format", "json", status=0))
    assert document["verdict"].endswith("Not checked: 1 column skipped.")
