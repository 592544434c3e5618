"""From the chances of a game's spins to the return to player (RTP) of a table."""

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple

from davinci_math import games
from davinci_math.analysis import Analysis, analyze
from davinci_math.counting.spin_law import SpinLaw
from davinci_math.distributions.approximate import bound_text
from davinci_math.validation.report import grids
from davinci_math.validation.report.audit import eggs, one_draw, plates
from davinci_math.validation.report.audit.chances import Derivation, Paying, SpinChances
from davinci_math.validation.report.audit.yellow_cells import YellowCells
from davinci_math.validation.report.formulas import Formula, Operand, Run, SheetCell, least, number, total
from davinci_math.validation.report.grids import Grid, Look, figures, grid

_COUNTED: Mapping[type, Callable[[Any, int, Paying], Derivation]] = {
    games.DaVinci: plates.da_vinci,
    games.SpotKeno: one_draw.spot,
    games.PowerKeno: one_draw.power,
    games.Cleopatra: one_draw.cleopatra,
    games.MultiplierKeno: one_draw.wheel,
    games.BullsEye: one_draw.bulls_eye,
    games.TripleDiamond: one_draw.triple_diamond,
    games.Caveman: eggs.caveman,
    games.CavemanPlus: eggs.caveman_plus,
}
_MOST_AWARDED = Fraction(999, 1000)
"""If a free spin awards more than this on average, only the cap keeps a bonus short, and the series is of no use."""

Line = tuple[str, SheetCell, Look]


@dataclass(frozen=True)
class Calculation:
    """The grids of an audit, from the result down to the counts, with the cells of the pays and of the RTP."""

    grids: Sequence[Grid]
    pays: Run
    total_return: SheetCell


class _Spin(NamedTuple):
    """A spin's return table, the cell of its sum, and the chance that it wins the jackpot."""

    grid: Grid
    mean_return: SheetCell
    jackpot_chance: Formula


def calculation_of(analysis: Analysis) -> Calculation:
    """The calculation of a table's RTP. The library's own figure stands beside the result, to be compared."""
    table, game, yellow = analysis.table, analysis.game, YellowCells(analysis.table)
    count = _COUNTED.get(type(game))
    chances = count(game, table.picks, yellow.paying()) if count else _taken_from_the_rule(analysis)
    # The chances of a user's rule are constants. If the rule sees which catches pay, they rest on that.
    alarm = yellow.started_or_stopped if not count and game.sees_pays(table.picks) else None
    is_capped = chances.free is not None and table.max_round_win is not None
    before_cap = ", before the round cap" if is_capped else ""

    paid = _spin("Paid spin", chances.paid, yellow, alarm, chances.remark)
    steps, jackpots, remark = [paid.grid], paid.jackpot_chance, ""
    lines: list[Line] = [("From paid spins", SheetCell(paid.mean_return), grids.FINE_RETURN)]
    if chances.free:
        free = _spin("Free spin", chances.free, yellow, alarm, chances.remark)
        spins = _free_spins(analysis, chances.paid.mean_award, chances.free.mean_award, alarm)
        steps += [free.grid, figures("Free spins in a round", spins, "They return a free spin's RTP × mean played.")]
        played = spins[-1][1]
        lines.append((f"From free spins{before_cap}", SheetCell(free.mean_return * played), grids.FINE_RETURN))
        jackpots += free.jackpot_chance * played
    if is_capped:
        each_spin_capped = analyze(table.replace(max_round_win=None, max_win=table.win_cap), game=game)
        effect = SheetCell(analysis.total_return - each_spin_capped.total_return, yellow.changed)
        lines.append(("Effect of the round cap (constant)", effect, grids.CONSTANT_RETURN))
        remark = (
            f"No formula gives the effect of the round cap. It is right to within "
            f"{bound_text(analysis.return_error_bound)}, and only for these pays, bet and caps: validate a change anew."
        )
    if table.jackpot:
        remark += " The jackpot counts at its meter." + " Type the seed there for the RTP at the seed." * bool(
            yellow.caps
        )
    rtp, validated = SheetCell(total([cell for _, cell, _ in lines])), SheetCell(analysis.total_return)
    lines += [
        ("Total return (RTP)", rtp, grids.FINE_RETURN),
        ("As validated (constant)", validated, grids.CONSTANT_RETURN),
        ("Difference", SheetCell(rtp - validated), grids.DIFFERENCE),
        ("Yellow cells changed", yellow.changed, grids.COUNT),
    ]
    if alarm:
        lines.append(("Pays changed to or from 0", alarm, grids.COUNT))
    main = [*yellow.grids(), figures("Return", lines, remark.strip(), strong="Total return (RTP)")]
    if yellow.meter and not yellow.caps and jackpots.value:
        main.append(_jackpot(rtp, SheetCell(jackpots), yellow.meter, yellow))
    return Calculation([*main, *steps, *chances.grids], yellow.columns["pays"], rtp)


def _taken_from_the_rule(analysis: Analysis) -> Derivation:
    """A user's rule is code, so its chances stand as constants."""
    table, game = analysis.table, analysis.game

    def chances(spin: SpinLaw) -> SpinChances:
        return SpinChances({result: Fraction(w, spin.total) for result, w in spin.results.items()}, _mean_award(spin))

    free = chances(game.spin_law(table, free_spin=True)) if analysis.bonus_probability else None
    remark = "The probabilities are constants, counted from the game's own rule."
    return Derivation([], remark, chances(game.spin_law(table)), free)


def _spin(name: str, spin: SpinChances, yellow: YellowCells, alarm: SheetCell | None, remark: str) -> _Spin:
    rows: list[Sequence[Any]] = []
    for result, content in sorted(spin.results.items()):
        pay, multiplier, chance = SheetCell(yellow.pay(result)), SheetCell(result.multiplier), SheetCell(content, alarm)
        prize = SheetCell(added) if (added := yellow.prize(result)) else None
        win = SheetCell(least(pay * multiplier + prize if prize else pay * multiplier, *yellow.caps))
        column = result.column.replace("_", " ") if len(yellow.columns) > 1 else None
        rows.append((result.catches, column, pay, multiplier, prize, win, chance, SheetCell(win * chance / yellow.bet)))
    chances, returns = [row[-2] for row in rows], [row[-1] for row in rows]
    on_jackpots = [[row[-2] for row in rows if row[0] == catches] for catches in yellow.jackpot_catches]
    how = (
        "The win is pay × multiplier" + " + prize" * any(row[4] for row in rows) + ", up to the cap" * bool(yellow.caps)
    )
    rows.append((grids.TOTAL, *[None] * 5, SheetCell(total(chances)), SheetCell(total(returns))))

    is_counted = all(isinstance(chance, Formula) for chance in spin.results.values())
    styles = {"Catches": grids.COUNT, "Column": grids.WORD}
    styles |= dict.fromkeys(["Pay", "Multiplier", "Prize", "Win"], grids.PLAIN)
    styles |= {"Probability": grids.CHANCE} if is_counted else {"Probability (constant)": grids.CONSTANT_CHANCE}
    remark = f"{remark} {how}. The RTP is win × probability / bet.".strip()
    listed = grid(name, styles | {"RTP": grids.FINE_RETURN}, rows, remark)
    return _Spin(listed, rows[-1][-1], reduce(operator.add, map(total, on_jackpots), number(0)))


def _free_spins(analysis: Analysis, paid_award: Operand, free_award: Operand, alarm: SheetCell | None) -> list[Line]:
    """The lines that lead to the mean number of free spins played, which is the last.

    A paid spin awards p on average and a free spin f, so without a cap a round plays p (1 + f + f^2 + ...).
    """
    paid, free = SheetCell(paid_award, alarm), SheetCell(free_award, alarm)
    lines = [
        _award_line("p: mean awarded by a paid spin", paid, paid_award),
        _award_line("f: mean awarded by a free spin", free, free_award),
    ]
    p, f = (_mean_award(analysis.game.spin_law(analysis.table, free_spin=kind)) for kind in (False, True))
    if f <= _MOST_AWARDED:
        series, rest = SheetCell(paid / (number(1) - free)), analysis.mean_free_spins - p / (1 - f)
        lines.append(("Mean played without a cap: p / (1 − f)", series, grids.FINE_FIGURE))
        name = "Effect of the spin cap (constant)"
    else:
        series, rest, name = paid, analysis.mean_free_spins - p, "Further spins up to the spin cap (constant)"
    if rest:
        lines.append((name, SheetCell(rest, alarm), grids.CONSTANT_FIGURE))
    return [*lines, ("Mean played", SheetCell(series + lines[-1][1] if rest else series), grids.FINE_FIGURE)]


def _award_line(name: str, cell: SheetCell, award: Operand) -> Line:
    is_constant = not isinstance(award, Formula) and award != 0
    return (f"{name} (constant)", cell, grids.CONSTANT_FIGURE) if is_constant else (name, cell, grids.FINE_FIGURE)


def _mean_award(spin: SpinLaw) -> Fraction:
    return Fraction(sum(spins * weight for spins, weight in enumerate(spin.award_weights)), sum(spin.award_weights))


def _jackpot(rtp: SheetCell, wins: SheetCell, meter: SheetCell, yellow: YellowCells) -> Grid:
    """Without a cap, the RTP is linear in the meter."""
    bet = yellow.bet
    fixed = SheetCell(rtp - meter * wins / bet)
    lines: list[Line] = [
        ("Jackpots won per round", wins, grids.SMALL_CHANCE),
        ("RTP without the jackpot", fixed, grids.FINE_RETURN),
        ("Break-even meter", SheetCell((number(1) - fixed) * bet / wins), grids.ROUGH_MONEY),
    ]
    if seed := yellow.amounts.get("Jackpot seed"):
        at_the_seed = SheetCell(fixed + seed * wins / bet)
        lines.append(("RTP at the seed", at_the_seed, grids.FINE_RETURN))
        if contribution := yellow.amounts.get("Contribution of a bet"):
            lines.append(("Long-run RTP", SheetCell(at_the_seed + contribution / bet), grids.FINE_RETURN))
    return figures("Jackpot", lines)
