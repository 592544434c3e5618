"""`davinci-math validate`."""

import csv
import hashlib
import io
import json
import shutil
from pathlib import Path

import pytest

from davinci_math.cli import main
from tests.support import ROOT, invoke


@pytest.fixture(autouse=True)
def _in_a_folder_with_the_examples(tmp_path, monkeypatch):
    for name in ("vendor.xlsx", "approved.csv"):
        shutil.copy(ROOT / "examples" / name, tmp_path)
    monkeypatch.chdir(tmp_path)


def run(line, **options):
    return invoke(main, *line.split(), **options)


def test_the_vendors_workbook_has_exactly_one_typo():
    document = json.loads(run("validate vendor.xlsx --against approved.csv --format json", status=1).stdout)
    assert " ".join(document) == (
        "passed outcome verdict accepted strict version game games limits inputs against tables findings changes "
        "claims checked not_checked exact passed_strictly"
    )
    (error,) = (finding for finding in document["findings"] if finding["level"] == "error")
    assert " ".join(error) == "name picks bet level code place message correction accepted"
    assert "cell J11" in error["message"]
    assert error["correction"] == "1, 3, 6, 33, 135, 900, 2500"
    assert {"name", "picks", "pays", "total_return", "claim", "status", "codes", "place"} < set(document["tables"][0])
    assert " ".join(document["changes"][0]) == "name picks bet kind catches old new effect description"
    assert " ".join(document["inputs"][0]) == "file sha256 assumptions notices"


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ("approved.csv", 0),
        ("approved.csv --strict --against videopoker", 0),
        ("approved.csv --min-return 94.5%", 1),
        ("approved.csv --max-odds 8,911,712", 0),
        ("approved.csv --max-odds 1e6", 1),
        ("vendor.xlsx --claim-tolerance 2%", 0),
        ("vendor.xlsx --picks 6 --against approved.csv", 1),
        ("vendor.xlsx --picks 6 --against approved.csv --accept table-changed,text-unread", 0),
        ("vendor.xlsx --accept claim-wrong", 2),
        ("vendor.xlsx --picks 4 --against approved.csv --strict", 0),
        ("--schedule videopoker --strict", 1),
        ("--picks 4 --pays 1,5,550 --max-return none", 0),
        ("--picks 4 --pays 1,5,55 --claim 93%", 1),
        ("approved.csv --claim 93%", 2),
        ("approved.csv --min-return 85", 2),
        ("approved.csv --against missing.csv", 2),
        ("approved.csv --against-sheet A", 2),
        ("approved.csv --report par.pdf", 2),
        ("approved.csv --detail some", 2),
        ("vendor.xlsx --report vendor.xlsx", 2),
        ("approved.csv --against vendor.xlsx --report vendor.xlsx", 2),
    ],
)
def test_exit_statuses_of_validate(options, status):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    run(f"validate {options}", status=status)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_the_example_with_a_zero_too_many_needs_review():
    line = ["validate", ROOT / "examples" / "spot_keno.csv", "--game", "spot"]
    assert "Is 900 meant?" in " ".join(invoke(main, *line, status=1).stdout.split())
    assert "--accept" not in invoke(main, *line, "--accept", "pay-stands-out").stdout


def test_a_failed_check_still_writes_its_report():
    result = run("validate --game spot --picks 1 --pays 5 --report par.html", status=1)
    assert result.stdout.startswith("Failed")
    assert "Failed" in Path("par.html").read_text(encoding="utf-8")


def test_names_stay_text_in_csv_and_the_terminal():
    tables = json.dumps([{"name": name, "picks": 4, "pays": [1, 5, 550]} for name in ("=1+1", "[red]a\x1b[2J\nPassed")])
    for by in ("table", "finding"):
        rows = list(
            csv.DictReader(io.StringIO(run(f"validate - --format csv --by {by}", input=tables, status=1).stdout))
        )
        assert rows[0]["name"] == "'=1+1"
    printed = run("validate -", input=tables, status=1).stdout
    assert "[red]a\\x1b[2J\\nPassed" in printed
    assert "\x1b" not in printed


def test_csv_without_rows_keeps_its_header():
    assert run("validate approved.csv --format csv --by finding").stdout.startswith("name,picks,bet,level,")


def test_several_files_get_one_verdict():
    document = json.loads(run("validate approved.csv vendor.xlsx --format json", status=1).stdout)
    assert [file["file"] for file in document["inputs"]] == ["approved.csv", "vendor.xlsx"]
    assert [table["status"] for table in document["tables"]].count("error") == 1
    assert document["verdict"].startswith("Failed. Da Vinci Diamonds Keno: 18 tables, 1 error")
    assert "File " in run("validate approved.csv vendor.xlsx", status=1).stdout
    assert "missing.csv" in run("validate approved.csv missing.csv", status=2).stderr


def test_the_verdict_says_what_the_options_left_out():
    verdict = json.loads(run("validate approved.csv vendor.xlsx --picks 4 --format json").stdout)["verdict"]
    assert "any tables but those of --picks 4." in verdict
    Path("named.csv").write_text("Name,Picks,Pays\nLow,4,1-5-50\n", encoding="utf-8")
    line = "validate named.csv ./vendor.xlsx --name Low"
    assert "all of ./vendor.xlsx." in json.loads(run(f"{line} --format json").stdout)["verdict"]
    assert "--overwrite" in run(f"{line} --report vendor.xlsx", status=2).stderr


def test_a_strict_failure_never_reads_as_passed():
    line = "validate --schedule videopoker --strict"
    assert run(line, status=1).stdout.startswith("Failed.")
    assert run(f"{line} --format csv", status=1).stderr.startswith("Failed.")
    assert json.loads(run(f"{line} --format json", status=1).stdout)["passed_strictly"] is False


@pytest.mark.parametrize("output_format", ["table", "json", "csv"])
def test_a_users_game_is_named_by_its_class_file_and_checksum(output_format):
    file = Path(shutil.copy(ROOT / "examples" / "lucky_star.py", "."))
    output = run(f"validate --game {file}:LuckyStar --picks 4 --pays 1,5,20 --format {output_format}").output
    assert all(word in output for word in ("LuckyStar", file.name, hashlib.sha256(file.read_bytes()).hexdigest()))


def test_a_faulty_rule_is_bad_input_and_no_verdict():
    rule = "import davinci_math as dv\nclass Odd(dv.KenoGame):\n    def judge(self, draw):\n        return -1, 0\n"
    Path("odd.py").write_text(rule, encoding="utf-8")
    assert run("validate --game odd.py:Odd --picks 4 --pays 1,5,20 --bonus-pays 1,2", status=2).stdout == ""
