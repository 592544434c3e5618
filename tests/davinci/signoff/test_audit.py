"""The audit sheets: their formulas give the exact return, and follow an edit or say that they no longer hold."""

import dataclasses
from fractions import Fraction

import openpyxl
import pandas as pd
import pytest

import davinci_math as dv
from davinci_math.games import GAMES
from davinci_math.validation.report.audit import calculation_of
from tests.davinci.signoff.sheets import beside, calculator, libreoffice, named

pytestmark = pytest.mark.filterwarnings("ignore:Ranges of the RTP")


@dataclasses.dataclass(frozen=True, kw_only=True)
class Tripled(dv.DaVinci):
    """Each plate with three lit tiles triples the win."""

    max_spins: int = 20

    def judge(self, draw):
        return 3 ** draw.marked.count(3), super().judge(draw)[1]


@dataclasses.dataclass(frozen=True, kw_only=True)
class Stars(dv.KenoGame):
    """Two stars double the win, and three add ten bets."""

    marked_groups = (3,)

    def judge(self, draw):
        return 2 if draw.marked[0] == 2 else 1, 0

    def prize(self, draw):
        return 10 if draw.marked[0] == 3 else 0


@dataclasses.dataclass(frozen=True, kw_only=True)
class WinAgain(dv.KenoGame):
    """A spin that pays awards another."""

    max_spins: int = 3

    def judge(self, draw):
        return 1, int(draw.pays)


STALE = "no longer holds"
JACKPOT = dv.PayTable(4, {2: 1, 3: 5}, bet=2, jackpot=dv.Jackpot(catches=[4], meter=150))
CAPPED = dv.PayTable(10, "1,3,6,33,155,400,500", max_round_win=500)
PICK_4 = dv.PayTable(4, "1,5,55")
TWO_COLUMNS = dv.PayTable(4, "1,5,72", bonus_pays="5,12,25,300", bet=2)
CASES = {
    "davinci": (dv.DaVinci(), dv.PayTable(10, "1,3,6,33,155,700,2000")),
    "davinci, other plates": (dv.DaVinci(plates=2, tiles=5, max_spins=40), TWO_COLUMNS.replace(max_win=100)),
    "davinci, endless but for the cap": (dv.DaVinci(pool=60, extra_balls=3, max_spins=30), PICK_4),
    "davinci, no plates": (dv.DaVinci(plates=0), dv.PayTable(13, "1,5,55")),
    "spot": (dv.SpotKeno(), dv.PayTable(40, {0: 12500, 7: 2, 12: "1/3", 20: 12500}, max_round_win=10_000)),
    "spot, a large pool": (dv.SpotKeno(pool=100_000, drawn=30_000), dv.PayTable(40, {0: 9, 12: 2})),
    "power": (dv.PowerKeno(multiplier="2.5"), PICK_4.replace(max_win=100, bet="0.25")),
    "power, no multiplier": (dv.PowerKeno(multiplier=1), PICK_4),
    "caveman": (dv.Caveman(), PICK_4),
    "caveman-plus": (dv.CavemanPlus(), dv.PayTable(5, "1,2,5,88")),
    "caveman-plus, a small board": (dv.CavemanPlus(pool=12, drawn=3, egg_multipliers=(2, 1, 2, 0)), PICK_4),
    "cleopatra": (dv.Cleopatra(), PICK_4),
    "cleopatra, two columns": (dv.Cleopatra(free_spins=5), TWO_COLUMNS),
    "multiplier": (dv.MultiplierKeno(), PICK_4.replace(bet=2, max_win=300)),
    "bulls-eye": (dv.BullsEye(), TWO_COLUMNS),
    "a user's rule": (Tripled(), PICK_4),
    "a user's prize": (Stars(), JACKPOT.replace(max_win=160)),
    "triple-diamond": (dv.TripleDiamond(), PICK_4.replace(bet="0.5")),
    "triple-diamond, capped": (dv.TripleDiamond(cash="2.5", multiplier=2), TWO_COLUMNS.replace(max_win=80)),
    "triple-diamond, no cash": (dv.TripleDiamond(cash=0, chance="1/7"), PICK_4),
    "a jackpot in spot keno": (dv.SpotKeno(), JACKPOT),
    "a jackpot in free spins": (dv.DaVinci(plates=2, max_spins=40), JACKPOT),
    "a jackpot that awards spins": (dv.Cleopatra(), JACKPOT),
    "a jackpot that earns balls": (dv.CavemanPlus(), JACKPOT.replace(jackpot=dv.Jackpot(catches=[0], meter=1))),
}


def written(game, table, path):
    dv.validate(table, game=game).write_report(path, detail=0, overwrite=True)
    return openpyxl.load_workbook(path)


def edit(sheet, table):
    """Change a pay, start or stop another, and change every amount. Gives the table that the sheet then holds."""
    pays = {**table.pays, max(table.pays): Fraction(123, 2), 2: 0 if 2 in table.pays else 3}
    for catches, cell in enumerate(named(sheet, "pays")):
        cell.value = float(pays.get(catches, 0))
    changes = {"pays": pays}
    for name, label in {"bet": "Bet", "max_win": "Win cap per spin", "max_round_win": "Win cap per round"}.items():
        if getattr(table, name):
            changes[name] = getattr(table, name) * Fraction(3, 4)
            beside(sheet, label).value = float(changes[name])
    if table.jackpot:
        changes["jackpot"] = dv.Jackpot(catches=table.jackpot.catches, meter=111)
        beside(sheet, "Jackpot meter").value = 111
    return table.replace(**changes)


def exact(game, table):
    return pytest.approx(float(dv.analyze(table, game=game).total_return), rel=1e-12)


def test_every_game_has_a_case():
    assert GAMES.keys() <= CASES.keys()


@pytest.mark.parametrize("case", CASES)
def test_the_formulas_give_the_return_and_follow_an_edit(case, tmp_path):
    (game, table), path = CASES[case], tmp_path / "par.xlsx"
    sheet, saved = written(game, table, path)["1 Audit"], openpyxl.load_workbook(path, data_only=True)["1 Audit"]
    formulas, value = [cell for row in sheet.iter_rows() for cell in row if cell.data_type == "f"], calculator(sheet)
    assert [saved[cell.coordinate].value for cell in formulas] == pytest.approx(
        [value(cell.coordinate) for cell in formulas]
    )
    assert [cell.value for cell in named(sheet, "pays")] == pytest.approx(
        [table.pays.get(n, 0) for n in range(table.picks + 1)]
    )
    result = named(sheet, "total_return")
    assert (result.data_type, value(result.coordinate)) == ("f", exact(game, table))
    edited = edit(sheet, table)
    assert calculator(sheet)(result.coordinate) == exact(game, edited)


@pytest.mark.parametrize("case", CASES)
def test_only_a_users_rule_has_pasted_chances_and_they_are_labelled(case):
    game, table = CASES[case]
    pasted = {
        grid.headings[column] if grid.headings else row[0].value
        for grid in calculation_of(dv.analyze(table, game=game)).grids
        for row in grid.rows
        for column, cell in enumerate(row)
        if cell.source and not cell.source.formula and cell.value % 1 and cell.style.role != "input"
    } - {"Multiplier", "As validated", "Pay as validated"}
    assert all(label.endswith("(constant)") for label in pasted)
    assert ("Probability (constant)" in pasted) == (game.origin is not None)


def test_a_round_cap_stands_as_a_constant_and_pandas_reads_the_values(tmp_path):
    written(dv.DaVinci(), CAPPED, tmp_path / "par.xlsx")
    figures = pd.read_excel(tmp_path / "par.xlsx", "1 Audit", header=None, index_col=0)[1]
    rtp = figures["Total return (RTP)"]
    assert rtp == pytest.approx(0.88812530378, abs=1e-9)
    assert rtp - figures["Effect of the round cap (constant)"] == pytest.approx(0.9058, abs=5e-5)


@pytest.mark.parametrize("label", ["Win cap per round", "Win cap per spin", "Bet", "Jackpot meter", 2, 0])
def test_under_a_round_cap_any_edit_leaves_no_number_until_it_is_undone(label, tmp_path):
    game, table = dv.Cleopatra(), JACKPOT.replace(max_round_win=200, max_win=180)
    sheet = written(game, table, tmp_path / "par.xlsx")["1 Audit"]
    results = [named(sheet, "total_return"), beside(sheet, "Difference")]
    beside(sheet, label).value += 1
    assert [calculator(sheet)(cell.coordinate) for cell in results] == [STALE, STALE]
    beside(sheet, label).value -= 1
    assert calculator(sheet)(results[0].coordinate) == exact(game, table)


def test_a_rule_that_sees_the_pays_holds_while_the_same_catches_pay(tmp_path):
    sheet = written(WinAgain(), PICK_4, tmp_path / "par.xlsx")["1 Audit"]
    named(sheet, "pays")[4].value = 70
    assert calculator(sheet)(named(sheet, "total_return").coordinate) == exact(WinAgain(), dv.PayTable(4, "1,5,70"))
    named(sheet, "pays")[1].value = 1
    labels = ["Total return (RTP)", "From paid spins", "From free spins", "Mean played"]
    assert {calculator(sheet)(beside(sheet, label).coordinate) for label in labels} == {STALE}


def test_the_break_even_meter_makes_the_sheet_return_the_bet(tmp_path):
    sheet = written(dv.TripleDiamond(), JACKPOT, tmp_path / "par.xlsx")["1 Audit"]
    beside(sheet, "Jackpot meter").value = calculator(sheet)(beside(sheet, "Break-even meter").coordinate)
    assert calculator(sheet)(named(sheet, "total_return").coordinate) == pytest.approx(1)


def test_the_returns_at_the_seed_and_in_the_long_run_follow_their_cells(tmp_path):
    def table(seed, contribution):
        return JACKPOT.replace(jackpot=dv.Jackpot(catches=[4], meter=150, seed=seed, contribution=contribution))

    sheet = written(dv.Cleopatra(), table(100, "0.02"), tmp_path / "par.xlsx")["1 Audit"]
    beside(sheet, "Jackpot seed").value, beside(sheet, "Contribution of a bet").value = 80, 0.05
    true = dv.analyze(table(80, "0.05"), game="cleopatra").jackpot
    shown = [calculator(sheet)(beside(sheet, label).coordinate) for label in ("RTP at the seed", "Long-run RTP")]
    assert shown == pytest.approx([true.seed_return, true.long_run_return], rel=1e-12)


@pytest.mark.slow
def test_libreoffice_recomputes_an_edited_workbook_of_every_game(tmp_path):
    expected = {}

    def save(book, result):
        expected[name := f"{len(expected)}.xlsx"] = result
        book.save(tmp_path / name)  # openpyxl keeps no value of a formula

    for game, table in CASES.values():
        book = written(game, table, tmp_path / "par.xlsx")
        save(book, exact(game, edit(book["1 Audit"], table)))
    for game, table, label in [(dv.DaVinci(), CAPPED, "Win cap per round"), (WinAgain(), PICK_4, 1)]:
        save(book := written(game, table, tmp_path / "par.xlsx"), exact(game, table))
        beside(book["1 Audit"], label).value = 100
        save(book, STALE)
    folder = libreoffice(tmp_path, "xlsx", expected)
    for name, result in expected.items():
        sheet = openpyxl.load_workbook(folder / name, data_only=True)["1 Audit"]
        assert named(sheet, "total_return").value == result
        assert "e" not in {cell.data_type for row in sheet.iter_rows() for cell in row}
