"""Michael Shackleford's analysis of Da Vinci Diamonds Keno (Wizard of Odds), against ours."""

import json
import re
from fractions import Fraction

import pytest

import davinci_math as dv
from davinci_math.cli import main
from davinci_math.published.comparison import MISCOUNT, Figure, Mistake
from davinci_math.published.schedules import article
from tests.support import invoke


@pytest.fixture(scope="module")
def figures():
    return dv.reproduce().set_index("figure")


def count_figures(node):
    if not isinstance(node, dict):
        return 1
    plain = sum(count_figures(child) for key, child in node.items() if key not in ("source", "columns", "pays", "rows"))
    return plain + 2 * len(node.get("rows", []))


def test_every_figure_has_one_row(figures):
    assert figures.index.is_unique
    assert len(figures) == count_figures(article())


def test_statuses(figures):
    multipliers = figures.index.str.contains("multiplier")
    simulated = figures.index.str.contains(r"return$|/probability|bonus_mean")
    assert set(figures.status[multipliers]) == {"multiplier miscount"}
    assert set(figures.status[simulated]) == {"equal", "simulation noise"}
    assert set(figures.status[~multipliers & ~simulated]) == {"equal"}
    assert 2 < figures.standard_errors.max() < 2.15


def test_a_row(figures):
    row = figures.loc["schedules/videopoker/7/total_return"]
    assert (row.published, row.printed, row.status) == (0.947917, "0.947917", "simulation noise")
    assert row.exact == pytest.approx(0.947531725846, abs=1e-12)


@pytest.mark.parametrize(
    ("figure", "status"),
    [
        (Figure((), "0.125", Fraction("0.1255")), "equal"),
        (Figure((), "0.125", Fraction("0.12551")), "unexplained"),
        (Figure((), "0.125", Fraction("0.1294"), standard_error=0.001), "simulation noise"),
        (Figure((), "0.125", Fraction("0.1296"), standard_error=0.001), "unexplained"),
        (
            Figure((), "0.125", Fraction("0.13"), mistake=Mistake(MISCOUNT, "", Fraction("0.1251"))),
            "multiplier miscount",
        ),
        (Figure((), "0.125", Fraction("0.13"), mistake=Mistake(MISCOUNT, "", Fraction("0.126"))), "unexplained"),
        (Figure((), "12", Fraction("12.4")), "unexplained"),
    ],
)
def test_where_each_status_ends(figure, status):
    assert figure.status == status


def test_the_command_prints_every_table():
    printed = " ".join(invoke(main, "reproduce", "--tables").stdout.split())
    assert "10 1, 3, 6, 33, 155, 700, 2000 0.485405 0.485308 0.465205 0.464855 0.950610 0.950163" in printed
    assert "6 0.0000277530 0.0000277551 multiplier miscount" in printed
    assert re.search(r" 12000 \d\.\d\de-\d+ \d\.\d\de-\d+ left out", printed)
    assert "unexplained 0 " in printed
    assert printed.count("the paid spin") == 9


def test_a_changed_parameter_fails():
    result = json.loads(invoke(main, "reproduce", "--max-spins", 20, "--format", "json", status=1).stdout)
    assert not result["passed"]
    assert result["counts"]["unexplained"] >= 36


def test_a_changed_rule_fails(monkeypatch):
    stock = dv.DaVinci.judge  # below, three plates give 8x and not 6x
    monkeypatch.setattr(dv.DaVinci, "judge", lambda game, draw: (2 ** draw.marked.count(3), stock(game, draw)[1]))
    assert "multiplier/6" in invoke(main, "reproduce", "--max-spins", 30, status=1).stdout


def test_other_games_are_refused():
    with pytest.raises(dv.InputError, match="not of Spot Keno"):
        dv.reproduce(game=dv.SpotKeno())
