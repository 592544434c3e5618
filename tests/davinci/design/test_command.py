"""`davinci-math design`."""

import json
import shutil
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import pytest

import davinci_math as dv
from davinci_math.cli import main
from davinci_math.games import GAMES
from tests.davinci.design.plain import never_pays_less
from tests.davinci.signoff.samples import total
from tests.support import ROOT, invoke


@pytest.fixture(autouse=True)
def _in_a_folder_with_the_examples(tmp_path, monkeypatch):
    shutil.copy(ROOT / "examples" / "approved.csv", tmp_path)
    monkeypatch.chdir(tmp_path)


def run(line, **options):
    return invoke(main, *line.split(), **options)


def test_a_failed_design_writes_nothing_and_names_a_step_that_works():
    command = "design approved.csv --target-return 92% --output new.xlsx --format json"
    failed = json.loads(run(command, status=1).stdout)
    assert " ".join(failed) == (
        "game target_return tolerance step designed tables output failures working_step "
        "remedies target_returns digits min_pay return_std"
    )
    assert failed["remedies"] == [{"step": 0.2}, {"tolerance": 0.025}]
    assert [row["picks"] for row in failed["failures"]] == [2, 3]
    assert all(row["nearest_below"] < 0.92 < row["nearest_above"] for row in failed["failures"])
    assert not Path("new.xlsx").exists()

    document = json.loads(run(f"{command} --step {failed['working_step']}").stdout)
    assert " ".join(document["tables"][0]) == (
        "name picks pays bet max_win rank total_return change old_pays old_return "
        "old_bonus_pays return_std return_error_bound target_return bonus_pays max_round_win "
        "jackpot_catches jackpot_meter jackpot_seed jackpot_contribution game_played game game_fields"
    )
    assert "9 matching" in run("validate new.xlsx --strict --min-return 91.95% --max-return 92.05%").stdout


def test_a_notice_tells_of_large_changes_that_were_not_asked_for():
    assert "A finer --step" in run("design approved.csv --picks 2 --target 92% --step 0.1").stderr
    assert "Notice" not in run("design approved.csv --picks 10 --target 92% --fix top=5000").stderr


def test_a_notice_tells_of_a_win_below_the_bet():
    line = "design approved.csv --picks 2 --target 88% --step 0.01"
    assert "--min-pay" in run(line).stderr
    assert "Notice" not in run(f"{line} --min-pay 1").stderr


@pytest.mark.parametrize(
    ("text", "ends"), [("10,12", [10, 12]), ("10-12", [10, 12]), ("none,9", [0, 9]), ("20:", [20, None])]
)
def test_a_range_of_volatility(text, ends):
    line = f"design approved.csv --picks 10 --target 92% --digits 2 --return-std {text} --format json"
    document = json.loads(run(line).stdout)
    assert document["return_std"] == ends
    assert ends[0] <= document["tables"][0]["return_std"] <= (ends[1] or 1e9)


def test_a_family_that_cannot_be_had_though_each_version_can():
    line = "design approved.csv --picks 2 --target 88% --target 92% --digits 2 --step 0.1 --min-pay 1 --tolerance 0.25%"
    failed = json.loads(run(f"{line} --format json", status=1).stdout)
    assert "each return can be had" in failed["failures"][0]["message"]
    assert (failed["target_return"], failed["target_returns"]) == (None, [0.88, 0.92])
    assert failed["remedies"]
    for remedy in failed["remedies"]:
        run(line + "".join(f" --{option.replace('_', '-')} {value}" for option, value in remedy.items()))


@pytest.mark.parametrize(
    ("game", "ending"),
    [("--game cleopatra", "csv"), pytest.param("--tiles 5", "xlsx", marks=pytest.mark.slow)],
)
def test_a_family_with_bonus_pays_and_a_capped_round_is_written_and_passes(game, ending):
    table = "--picks 6 --pays 1,5,55,355 --bonus-pays 2,10,100,500 --max-round-win 1000 --name Gems"
    result = run(f"design {table} {game} --target 88% --target 90% --target 92% --digits 2 -o family.{ending}")
    assert "a return is not exact" in result.stdout
    family = dv.read_pay_tables(f"family.{ending}")
    assert [(new.name, new.max_round_win) for new in family] == [(f"Gems {n}%", 1000) for n in (88, 90, 92)]
    assert all(never_pays_less(*pair) for pair in pairwise(family))
    checked = json.loads(run(f"validate family.{ending} --strict --format json").stdout)["tables"]
    assert [row["claim"] for row in checked] == ["matches"] * 3
    assert [row["total_return"] for row in checked] == pytest.approx([0.88, 0.9, 0.92], abs=0.0005)


def test_fixed_pays_in_another_game():
    run("design approved.csv --picks 9 --game cleopatra --target 0.9 --step 0.5 --fix top --fix 9:8=250 -o new.csv")
    (table,) = dv.read_pay_tables("new.csv")
    assert (table.pays[8], table.pays[9]) == (250, 1500)
    assert abs(total(table) - Fraction("0.9")) <= Fraction("0.0005")


def test_each_table_is_designed_in_its_own_game_and_the_file_passes():
    old = [dv.PayTable(6, "1,5,55,355", game=game) for game in ("caveman", dv.SpotKeno(pool=70), None)]
    dv.write_pay_tables(old, "mixed.csv")
    assert "Caveman" in run("design mixed.csv --target 91% --step 0.05 -o new.json").stdout
    new = dv.read_pay_tables("new.json")
    assert [(table.game, round(total(table), 4)) for table in new] == [(t.game, Fraction("0.91")) for t in old]
    run("validate new.json")


def test_a_file_is_replaced_only_when_asked_and_is_checked_before_the_work():
    before = Path("approved.csv").read_bytes()
    assert "--overwrite" in run("design approved.csv --picks 2 --target 92% -o approved.csv", status=2).stderr
    assert Path("approved.csv").read_bytes() == before
    run("design approved.csv --picks 8 --target 92% -o approved.csv --overwrite")
    assert [table.picks for table in dv.read_pay_tables("approved.csv")] == [8]
    Path("approved.csv").chmod(0o444)
    assert "write-protected" in run("design approved.csv --target 90% -o approved.csv --overwrite", status=2).stderr


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("-o approved.csv", "exists already"),
        ("-o new.pdf", "must end in"),
        ("--fix 4:9", "no table has such a pay"),
        ("--fix jackpot", "--fix takes"),
        ("--step none", "step"),
        ("--digits 0", "digits"),
        ("--return-std 10", "LOW,HIGH"),
        ("--fix-bonus top", "--fix-bonus top: no table has such a pay"),
        ("--target 0.92", "given twice"),
        ("--target 0.9 --count 2", "one design for each target"),
    ],
)
def test_bad_design_options(options, words):
    assert words in run(f"design approved.csv --target 92% {options}", status=2).stderr


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("table", "targets", "ending"),
    [
        ("1,5,55,355", "--target 92%", "csv"),
        ("1,5,55,355 --max-win 300", "--target 88% --target 100%", "xlsx"),
        ("1,5,55,355 --max-round-win 400", "--target 90%", "tsv"),
        ("1,5,55,jackpot --meter 900 --jackpot-seed 500 --contribution 0.01", "--target 88% --target 92%", "json"),
    ],
    ids=["plain", "capped family", "capped round", "jackpot family"],
)
def test_a_designed_file_passes_with_no_options(game, table, targets, ending):
    second_column = f"--bonus-pays 3,15,150,{0 if 'jackpot' in table else 400}" * (game == "bulls-eye")
    run(f"design --game {game} --picks 6 --pays {table} {second_column} {targets} --step 0.25 -o new.{ending}")
    assert run(f"validate new.{ending}").stdout.startswith(f"Passed. {GAMES[game].title}")
