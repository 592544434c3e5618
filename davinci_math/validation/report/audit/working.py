"""From the chances of a game's spins to the return of a table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from davinci_math import games
from davinci_math.analysis import Analysis, analyze
from davinci_math.counting.spin_law import SpinLaw
from davinci_math.laws.approximate import bound_text
from davinci_math.pay_table import PayColumn, PayTable
from davinci_math.validation.report import grids
from davinci_math.validation.report.audit import eggs, one_draw, plates
from davinci_math.validation.report.audit.chances import Derivation, PayCells, SpinChances
from davinci_math.validation.report.formulas import Formula, Operand, SheetCell, least, number, total
from davinci_math.validation.report.grids import Grid, Look, Styled, figures, grid

_COUNTED: Mapping[type, Callable[[Any, int, PayCells], Derivation]] = {
    games.DaVinci: plates.da_vinci,
    games.SpotKeno: one_draw.spot,
    games.PowerKeno: one_draw.power,
    games.Cleopatra: one_draw.cleopatra,
    games.MultiplierKeno: one_draw.wheel,
    games.BullsEye: one_draw.bulls_eye,
    games.Caveman: eggs.caveman,
    games.CavemanPlus: eggs.caveman_plus,
}
_MOST_AWARDED = Fraction(999, 1000)
"""If a free spin awards more than this on average, only the cap keeps a bonus short, and the series is of no use."""

Line = tuple[str, SheetCell, Look]


@dataclass(frozen=True)
class Working:
    """The grids of an audit, with the input cells of the pays, by rising catch, and the cell of the return."""

    grids: Sequence[Grid]
    pays: PayCells
    total_return: SheetCell


class _Inputs:
    """The cells of a table that an auditor may change."""

    def __init__(self, table: PayTable) -> None:
        self.columns = {
            column: [SheetCell(pays.get(catches, 0)) for catches in range(table.picks + 1)]
            for column, pays in table.pay_columns.items()
        }
        self.bet = SheetCell(table.bet)
        caps = {"Win cap per spin": table.max_win, "Win cap per round": table.max_round_win}
        self.caps = {name: SheetCell(cap) for name, cap in caps.items() if cap is not None}

    def pay(self, catches: int, column: PayColumn) -> SheetCell:
        """Without a second column, free spins win from the first."""
        return self.columns.get(column, self.columns["pays"])[catches]

    def grids(self) -> list[Grid]:
        names = ["Pay", "Bonus pay"][: len(self.columns)]
        rows = [(catches, *cells) for catches, cells in enumerate(zip(*self.columns.values(), strict=True))]
        return [
            grid("Pays", {"Catches": grids.COUNT} | dict.fromkeys(names, grids.INPUT), rows),
            figures("Stake", [(name, cell, grids.INPUT) for name, cell in {"Bet": self.bet, **self.caps}.items()]),
        ]


def working_of(analysis: Analysis) -> Working:
    """The working of a table's return. The library's own figure stands beside the result, to be compared."""
    table, game = analysis.table, analysis.game
    inputs = _Inputs(table)
    count = _COUNTED.get(type(game))
    chances = count(game, table.picks, inputs.columns["pays"]) if count else _taken_from_the_rule(analysis)
    paid_grid, base_return = _spin_return("Paid spin", chances.paid, inputs, chances.remark)
    steps, lines = [*chances.grids, paid_grid], [("Base return", SheetCell(base_return), grids.FINE_RETURN)]
    if chances.free:
        free_grid, free_return = _spin_return("Free spin", chances.free, inputs, chances.remark)
        spins = _free_spins(analysis, chances.paid.mean_award, chances.free.mean_award)
        steps += [free_grid, figures("Free spins in a round", spins)]
        bonus_return = SheetCell(free_return * spins[-1][1])
        lines.append(("Bonus return: a free spin's return × mean played", bonus_return, grids.FINE_RETURN))
    remark = ""
    if chances.free and table.max_round_win is not None:
        each_spin_capped = analyze(table.replace(max_round_win=None, max_win=table.win_cap), game=game)
        effect = SheetCell(analysis.total_return - each_spin_capped.total_return)
        lines.append(("Effect of the round cap (constant)", effect, grids.CONSTANT_RETURN))
        remark = (
            f"No formula gives the effect of the round cap. It is right to within "
            f"{bound_text(analysis.return_error_bound)}, and only for these pays, bet and caps: validate a change anew."
        )
    total_return, validated = SheetCell(total([cell for _, cell, _ in lines])), SheetCell(analysis.total_return)
    lines += [
        ("Total return", total_return, grids.FINE_RETURN),
        ("Return as validated (constant)", validated, grids.CONSTANT_RETURN),
        ("Difference", SheetCell(total_return - validated), grids.DIFFERENCE),
    ]
    return Working([*inputs.grids(), figures("Return", lines, remark), *steps], inputs.columns["pays"], total_return)


def _taken_from_the_rule(analysis: Analysis) -> Derivation:
    """A user's rule is code, so its chances stand as constants."""
    table, game = analysis.table, analysis.game

    def spin(law: SpinLaw) -> SpinChances:
        return SpinChances({result: Fraction(w, law.total) for result, w in law.results.items()}, _mean_award(law))

    remark = "The chances are constants, counted from the game's own rule."
    if game.sees_pays(table.picks):
        remark += " They hold only while the same catches pay."
    free = spin(game.spin_law(table, free_spin=True)) if analysis.bonus_probability else None
    return Derivation([], remark, spin(game.spin_law(table)), free)


def _spin_return(name: str, spin: SpinChances, inputs: _Inputs, remark: str) -> tuple[Grid, SheetCell]:
    """The spin's return table, and the cell of its sum."""
    rows: list[Sequence[Any]] = []
    for (catches, times, column, _), content in sorted(spin.results.items()):
        pay, multiplier, chance = SheetCell(inputs.pay(catches, column)), SheetCell(times), SheetCell(content)
        win = SheetCell(least(pay * multiplier, *inputs.caps.values()))
        paid_from = column.replace("_", " ") if len(inputs.columns) > 1 else None
        rows.append((catches, paid_from, pay, multiplier, win, chance, SheetCell(win * chance / inputs.bet)))
    chances, returns = [row[-2] for row in rows], [row[-1] for row in rows]
    rows.append((Styled("Sum", grids.PRINTED), *[None] * 4, SheetCell(total(chances)), SheetCell(total(returns))))
    is_counted = all(isinstance(chance, Formula) for chance in spin.results.values())
    styles = {"Catches": grids.COUNT, "Column": grids.WORD} | dict.fromkeys(["Pay", "Multiplier", "Win"], grids.PLAIN)
    styles |= {"Chance": grids.CHANCE} if is_counted else {"Chance (constant)": grids.CONSTANT_CHANCE}
    how = f"The win is pay × multiplier{', up to the cap' if inputs.caps else ''}. The return is win × chance / bet."
    return grid(name, styles | {"Return": grids.FINE_RETURN}, rows, f"{remark} {how}".strip()), rows[-1][-1]


def _free_spins(analysis: Analysis, paid_award: Operand, free_award: Operand) -> list[Line]:
    """The lines that lead to the mean number of free spins played, which is the last.

    A paid spin awards p on average and a free spin f, so without a cap a round plays p (1 + f + f^2 + ...).
    """
    paid, free = SheetCell(paid_award), SheetCell(free_award)
    lines = [_award_line("p: mean awarded by a paid spin", paid), _award_line("f: mean awarded by a free spin", free)]
    p, f = (_mean_award(analysis.game.spin_law(analysis.table, free_spin=kind)) for kind in (False, True))
    if f <= _MOST_AWARDED:
        series, rest = SheetCell(paid / (number(1) - free)), analysis.mean_free_spins - p / (1 - f)
        lines.append(("Mean played without a cap: p / (1 − f)", series, grids.FINE_FIGURE))
        name = "Effect of the spin cap (constant)"
    else:
        series, rest, name = paid, analysis.mean_free_spins - p, "Further spins up to the spin cap (constant)"
    if rest:
        lines.append((name, SheetCell(rest), grids.CONSTANT_FIGURE))
    return [*lines, ("Mean played", SheetCell(series + lines[-1][1] if rest else series), grids.FINE_FIGURE)]


def _award_line(name: str, cell: SheetCell) -> Line:
    is_constant = cell.formula is None and cell.value != 0
    return (f"{name} (constant)", cell, grids.CONSTANT_FIGURE) if is_constant else (name, cell, grids.FINE_FIGURE)


def _mean_award(law: SpinLaw) -> Fraction:
    return Fraction(sum(spins * weight for spins, weight in enumerate(law.award_weights)), sum(law.award_weights))
