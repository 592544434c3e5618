"""The cells of an audit sheet that an auditor may change, and the alarms that notice when one is."""

import operator
from functools import reduce

from davinci_math.counting.spin_law import SpinResult
from davinci_math.pay_table import PayTable
from davinci_math.validation.report import grids
from davinci_math.validation.report.formulas import Formula, Run, SheetCell, edits
from davinci_math.validation.report.grids import Grid, grid


class YellowCells:
    """A table's pays and amounts, each beside a grey copy of the validated value.

    `changed` counts the cells that differ from their copies, and `started_or_stopped` the pays changed to or from 0.
    """

    def __init__(self, table: PayTable) -> None:
        self.columns = {
            column: [SheetCell(pays.get(catches, 0)) for catches in range(table.picks + 1)]
            for column, pays in table.pay_columns.items()
        }
        jackpot = table.jackpot
        amounts = {"Bet": table.bet, "Win cap per spin": table.max_win, "Win cap per round": table.max_round_win}
        if jackpot:
            amounts |= {"Jackpot meter": jackpot.meter}
        if jackpot and jackpot.seed is not None and table.win_cap is None:
            amounts |= {"Jackpot seed": jackpot.seed, "Contribution of a bet": jackpot.contribution}
        self.amounts = {name: SheetCell(amount) for name, amount in amounts.items() if amount is not None}
        self.bet, self.meter = self.amounts["Bet"], self.amounts.get("Jackpot meter")
        self.caps = [cell for name, cell in self.amounts.items() if name.startswith("Win cap")]
        self.jackpot_catches = jackpot.catches if jackpot else ()

        self._pays = [(run, _copy(run)) for run in self.columns.values()]
        self._amounts = (list(self.amounts.values()), _copy(list(self.amounts.values())))
        self.changed = SheetCell(reduce(operator.add, [edits(*pair) for pair in [*self._pays, self._amounts]]))
        self.started_or_stopped = SheetCell(reduce(operator.add, [edits(*pair, of_sign=True) for pair in self._pays]))

    def pay(self, result: SpinResult) -> SheetCell:
        """Without a second column, free spins win from the first."""
        return self.columns.get(result.column, self.columns["pays"])[result.catches]

    def prize(self, result: SpinResult) -> Formula | None:
        """What is added to the multiplied pay: the rule's prize, which is in bets, and the jackpot."""
        parts = [self.bet * result.prize] if result.prize else []
        if self.meter and result.catches in self.jackpot_catches:
            parts.append(self.meter)
        return reduce(operator.add, parts) if parts else None

    def paying(self) -> list[Formula]:
        """For each number of catches, a formula that is above 0 if they pay. A jackpot counts as paying."""
        return [pay + 1 if catches in self.jackpot_catches else pay for catches, pay in enumerate(self.columns["pays"])]

    def grids(self) -> list[Grid]:
        styles = {"Catches": grids.COUNT} | dict.fromkeys(["Pay", "Bonus pay"][: len(self._pays)], grids.INPUT)
        styles |= {f"{name} as validated": grids.CONSTANT for name in list(styles)[1:]}
        runs, copies = zip(*self._pays, strict=True)
        amounts = {"Amount": grids.WORD, "Value": grids.INPUT, "As validated": grids.CONSTANT}
        return [
            grid("Pays", styles, zip(range(len(runs[0])), *runs, *copies, strict=True)),
            grid("Stake", amounts, zip(self.amounts, *self._amounts, strict=True)),
        ]


def _copy(run: Run) -> Run:
    return [SheetCell(cell.value) for cell in run]
