"""`davinci-math analyze`, `risk` and `check-play`."""

import csv
import io
import json
import re
from fractions import Fraction

import pytest

import davinci_math as dv
from davinci_math.cli import main
from davinci_math.distributions import ruin
from davinci_math.distributions.sums import grid
from tests.support import invoke

PICK_4 = ["--picks", 4, "--pays", "1,5,55"]
VIDEOPOKER = ["--schedule", "videopoker"]
FAR_APART = ["--picks", 2, "--pays", "1 31415926535897 1e20"]
A = dv.analyze(dv.PayTable(4, "1,5,55"))


def as_json(*arguments, **options):
    return json.loads(invoke(main, *arguments, "--format", "json", **options).stdout)


def as_csv(*arguments):
    return list(csv.DictReader(io.StringIO(invoke(main, *arguments, "--format", "csv").stdout)))


def test_fractions_have_every_digit():
    assert dv.Exact(as_json("analyze", *PICK_4, "--fractions")["tables"][0]["total_return"]) == A.total_return
    assert dv.Exact(as_csv("analyze", *PICK_4, "--fractions")[0]["total_return"]) == A.total_return
    assert A.total_return.as_ratio() in invoke(main, "analyze", *PICK_4, "--fractions").stdout


def test_csv_holds_what_was_asked_for():
    assert [row["picks"] for row in as_csv("analyze", *VIDEOPOKER)] == [str(picks) for picks in range(2, 11)]
    by_catches = as_csv("analyze", *PICK_4, "--by", "catches", "--fractions")
    assert sum(Fraction(row["return"]) for row in by_catches) == A.base_return
    law = as_csv("analyze", *PICK_4, "--law", "bonus")
    assert (law[2]["value"], float(law[2]["probability"])) == ("2", A.bonus_win.pmf(2))


def test_a_schedule_grows_with_the_bet():
    (table,) = as_json("analyze", *VIDEOPOKER, "--picks", 4, "--bet", "0.25")["tables"]
    assert (table["pays"], table["total_return"]) == ("0.25, 1.25, 13.75", float(A.total_return))


def test_tables_from_a_file_or_standard_input(tmp_path):
    text = "name,picks,pays\nHigh,4,1-5-55\nLow,4,1-5-47\n"
    (tmp_path / "pays.csv").write_text(text, encoding="utf-8")
    assert [table["name"] for table in as_json("analyze", "-", input=text)["tables"]] == ["High", "Low"]
    (low,) = as_json("analyze", tmp_path / "pays.csv", "--name", "Low", "--max-win", 100)["tables"]
    assert low["total_return"] == float(dv.analyze(dv.PayTable(4, "1,5,47", max_win=100)).total_return)
    check = as_json("check-play", tmp_path / "pays.csv", "--plays", "High:4=10", "--paid", 3)
    assert check["expected_return"] == float(A.total_return)


def test_risk():
    (row,) = as_json("risk", *VIDEOPOKER, "--picks", 10, "--plays", 500, "--bankroll", 100)["tables"]
    a = dv.analyze(dv.SCHEDULES["videopoker"][10])
    assert row["risk_of_ruin"] == pytest.approx(0.7370661, abs=1e-7)
    assert (row["return_low"], row["return_high"]) == a.return_interval(500)
    assert (row["median_net_win"], row["chance_ahead"]) == (a.net_win(500).median(), a.net_win(500).sf(0))
    assert (row["approximation"], row["return_error_bound"], row["return_end_error"]) == (None, 0, 0)


def test_an_approximate_risk_of_ruin_says_so_with_its_size(monkeypatch):
    monkeypatch.setattr(ruin, "_MOST_STATES", 4000)
    monkeypatch.setattr(ruin, "_MOST_COARSE_STATES", 4000)
    arguments = ["risk", "--game", "spot", "--picks", 2, "--pays", "1.01 8.99", "--plays", 200, "--bankroll", 20]
    (row,) = as_json(*arguments)["tables"]
    assert "The risk of ruin: The grid was coarsened" in row["approximation"]
    assert 1e-7 < row["risk_of_ruin_error_bound"] < 0.1
    assert "may be off by up to" in " ".join(invoke(main, *arguments).stdout.split())


@pytest.mark.parametrize("command", [["analyze", "--fractions"], ["risk"], ["check-play", "--plays", 9, "--paid", 9]])
def test_every_output_says_that_a_capped_return_is_not_exact(command):
    arguments = [*command, "--game", "cleopatra", *PICK_4, "--max-round-win", 60]
    assert re.search(r"% \(within \de-\d+ points\)", invoke(main, *arguments).stdout)
    assert 0 < float(as_csv(*arguments)[0]["return_error_bound"]) <= 1e-9
    document = as_json(*arguments)
    assert document["tables"][0]["max_round_win"] in (60, "60")
    assert 0 < (document | document["tables"][0])["return_error_bound"] <= 1e-9


def test_a_capped_schedule_states_its_bound():
    page = invoke(main, "analyze", "--game", "cleopatra", *VIDEOPOKER, "--max-round-win", 60).stdout
    assert "Max round win" in page
    assert "returns are within" in page


def test_a_second_column_is_shown():
    arguments = ["--picks", 4, "--pays", "1,5,72", "--bonus-pays", "5,12,25,300"]
    page = invoke(main, "analyze", "--game", "bulls-eye", *arguments, "--by", "catches").stdout
    assert re.search(r"4 +72 +300 +117.6000", page)
    assert "no free spins" in page
    assert as_csv("analyze", *arguments, "--by", "catches")[4]["bonus_pay"] == "300"
    assert "1 in 326.44 paid spins; the highest pay of both columns, 1 in 624.82 rounds" in (
        invoke(main, "risk", *arguments).stdout
    )


def test_forty_picks():
    pays = "-".join(["12500-5000-492-122-28-11-3-2-0-0-0-0-1-2-3-11-28-122-492-5000-12500", *"0" * 20])
    arguments = ["--game", "spot", "--picks", 40, "--pays", pays]
    assert "88.318879%" in invoke(main, "analyze", *arguments).stdout
    assert as_json("risk", *arguments)["tables"][0]["return_low"] < 0.88
    assert as_json("check-play", *arguments, "--plays", "40=100", "--paid", 0)["chance_at_least"] == 1


def test_check_play_with_a_mix():
    check = as_json("check-play", *VIDEOPOKER, "--plays", "2=20000", "--plays", "10=20000", "--paid", 41600)
    assert (check["chance_at_least"], check["passed"]) == (pytest.approx(0.0608, abs=5e-5), None)
    assert as_json("check-play", *VIDEOPOKER, "--plays", "4@5=10", "--plays", "4=1", "--paid", 0)["staked"] == 51


def test_check_play_fails_only_when_given_a_level():
    arguments = ["check-play", *VIDEOPOKER, "--plays", "2=40000", "--paid", 60_000]
    assert "at least this  < 3e-10" in invoke(main, *arguments).stdout
    check = as_json(*arguments, "--alpha", 0.001, status=1)
    assert (check["chance_at_least_is_bound"], check["chance_at_most_is_bound"], check["passed"]) == (
        True,
        False,
        False,
    )


@pytest.mark.parametrize(
    ("command", "file", "start"),
    [
        (["analyze"], "law.png", b"\x89PNG"),
        (["analyze", "--law", "base"], "law.svg", b"<?xml"),
        (["risk", "--plays", 10], "law.pdf", b"%PDF"),
        (["check-play", "--plays", 1000, "--paid", 900], "law.png", b"\x89PNG"),
    ],
)
def test_plots(command, file, start, tmp_path):
    invoke(main, *command, *PICK_4, "--name", "$x^$", "--plot", tmp_path / file)
    assert (tmp_path / file).read_bytes().startswith(start)


def test_a_plot_never_overwrites_the_input(tmp_path):
    (tmp_path / "pays.svg").write_text("picks,pays\n4,1-5-55\n", encoding="utf-8")
    assert "overwrite" in invoke(main, "risk", tmp_path / "pays.svg", "--plot", tmp_path / "pays.svg", status=2).stderr
    assert (tmp_path / "pays.svg").read_text(encoding="utf-8").startswith("picks")


def test_a_notice_goes_to_stderr(monkeypatch):
    monkeypatch.setattr(grid, "MOST_POINTS", 10**5)
    result = invoke(main, "risk", "--game", "spot", *FAR_APART, "--plays", 9, "--format", "json")
    assert result.stderr.count("Notice: ") == 1
    (row,) = json.loads(result.stdout)["tables"]
    assert "coarsened" in row["approximation"]
    assert row["return_end_error"] > 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["analyse"], "Did you mean 'analyze'"),
        (["analyze"], "give the pay tables in one way"),
        (["analyze", *PICK_4, *VIDEOPOKER], "in one way"),
        (["analyze", "--pays", "1,5"], "--pays needs --picks"),
        (["analyze", "--picks", 2, "--pays", "1,2,3,4"], "too many pays"),
        (["analyze", *PICK_4, "--bet", 0], "bet must be above 0"),
        (["analyze", *PICK_4, "--drawn", 81], "cannot draw 81 balls"),
        (["analyze", *PICK_4, "--game", "cavemen"], "Did you mean 'caveman'"),
        (["analyze", *PICK_4, "--game", "spot", "--plates", 2], "has no --plates"),
        (["analyze", *PICK_4, "--game", "missing.py:Game"], "no file missing.py"),
        (["analyze", *PICK_4, "--plot", "law.txt"], "must end in .png"),
        (["analyze", *PICK_4, "--plot", "missing/law.png"], "folder does not exist"),
        (["analyze", "--schedule", "video"], "Did you mean 'videopoker'"),
        (["analyze", *VIDEOPOKER, "--picks", 11], "no table for pick 11"),
        (["analyze", *VIDEOPOKER, "--law", "bonus"], "--law needs one table"),
        (["analyze", "missing.csv"], "missing.csv"),
        (["risk", *PICK_4, "--plays", 1.5], "--plays must be a whole number"),
        (["risk", *PICK_4, "--confidence", 95], "strictly between 0 and 1"),
        (["check-play", *VIDEOPOKER, "--plays", 10, "--paid", 1], "needs one table"),
        (["check-play", *VIDEOPOKER, "--plays", "11=10", "--paid", 1], "fits 0"),
        (["check-play", *VIDEOPOKER, "--plays", "ten=10", "--paid", 1], "as in 10=40000"),
        (["simulate", *PICK_4, "--rounds", -1], "--rounds"),
    ],
)
def test_bad_input(arguments, message):
    result = invoke(main, *arguments, status=2)
    assert message in result.stderr
    assert not result.stdout
