"""Two players who both play to win, by backward induction over both cards and the lead.

With `chance[own, rival, lead]` the chance of the player who moves next, and a tie worth a half,

    chance[own, rival, lead] = sweep(1 - chance[rival, own's next state, -(lead + gain)])

The rival's state stands still during a turn. So for each of them the turn is a step of `solve_goals`, with the lead as
the total. Between two turns, the table is turned around to the other player's view.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from exact_odds.lazy import cached_property
from exact_odds.progress import Advance, task
from exact_odds.threads import Workers
from yatzy_math.kernel.scratch import new_scratch
from yatzy_math.kernel.solve_goals import solve_goals
from yatzy_math.solving.goals import Goal, Windows, row_width
from yatzy_math.space.arrays import LANES, Floats, Integers, aligned_zeros, whole_cells
from yatzy_math.space.states import States

ROUNDING = 1e-14
"""A chance is 1 minus the other player's, so one below this cannot be told from none."""

_TIE_IS_HALF = Goal(0, np.array([0.5]))
_SWEEPS_IN_A_STEP = 10_000

Table = dict[int, Floats]
"""A player's chances: for each sheet of the rival, and each slot of it, the table of one layer of `Windows`."""


class Stage(NamedTuple):
    """A moment between turns, as the player in `seat` sees it: the turns played by that player and by the rival."""

    seat: int
    own: int
    rival: int

    def turned(self) -> "Stage":
        """The same moment, as the rival sees it."""
        return Stage(1 - self.seat, self.rival, self.own)

    def played(self) -> "Stage":
        """The moment after the player's turn."""
        return self._replace(own=self.own + 1)


START = Stage(0, 0, 0)


class Leads:
    """The chances of two players, of whom the first is `lead` points ahead and moves first.

    `stages` has the start of each turn as its player sees it, and then the end. One who has finished is skipped.
    """

    def __init__(self, players: tuple[States, States], lead: int) -> None:
        self.players, self._root_leads = players, (lead, -lead)
        self.stages = [START if self._can_move(START) else START.turned()]
        while self._can_move(self.stages[-1]):
            after = self.stages[-1].played()
            self.stages.append(after.turned() if self._can_move(after.turned()) else after)
        self._windows: dict[tuple[int, int, int], Windows] = {}
        self._tables: dict[Stage, Table] = {}

    @property
    def floats(self) -> int:
        """What the solve holds at most: a table for each stage, and one that is being turned around."""
        lengths = [floats for floats, _ in self._costs]
        is_ever_turned = any(stage.seat != START.seat for stage in self.stages)
        return sum(lengths) + max(lengths) * is_ever_turned

    @property
    def sweeps(self) -> int:
        """How many sweeps the solve takes."""
        return sum(sweeps for _, sweeps in self._costs[:-1])

    def solve(self, what: str, threads: int | None) -> None:
        """Keep the table after each turn as that turn's player sees it, and the first player's at the start."""
        seen = self.stages[-1]
        table = {sheet: windows.final_table(_TIE_IS_HALF)[None] for sheet, _, windows in self._rival_sheets(seen)}
        with Workers(threads) as workers, task(f"Solving {what}", self.sweeps) as advance:
            for stage in reversed(self.stages[:-1]):
                self._keep(stage.played(), seen, table)
                del table  # before the next one takes its room
                seen, table = stage, self._solve_turn(stage, workers, advance)
        self._keep(START, seen, table)

    def look_up(
        self, stage: Stage, rival: tuple[int, int], sheets: Integers | int, slots: Integers | int, leads: Integers
    ) -> Floats:
        """A player's chances in these states, against the rival's sheet and slot, at a stage that was kept."""
        rival_sheet, rival_slot = rival
        table = self._tables[stage][rival_sheet][rival_slot]
        return self._against(stage.seat, rival_sheet).look_up(table, sheets, slots, leads)

    def _can_move(self, stage: Stage) -> bool:
        return stage.own + 1 < len(self.players[stage.seat].layers)

    def _against(self, seat: int, rival_sheet: int) -> Windows:
        """A player's rows. The rival may have gained up to `so_far`, and may yet overtake a lead up to `to_come`."""
        rival, lead = self.players[1 - seat], self._root_leads[seat]
        so_far, to_come = int(rival.most_so_far[rival_sheet]), int(rival.most_to_come[rival_sheet])
        if (key := (seat, so_far, to_come)) not in self._windows:
            self._windows[key] = Windows(self.players[seat], range(lead - so_far, lead + 1), range(to_come + 1))
        return self._windows[key]

    def _rival_sheets(self, stage: Stage) -> Iterator[tuple[int, int, Windows]]:
        """Each sheet of the rival, with its number of slots and the player's rows against it."""
        rival = self.players[1 - stage.seat]
        sheets = rival.layers[stage.rival]
        for sheet, slots in zip(sheets.tolist(), rival.slot_counts(sheets).tolist(), strict=True):
            yield sheet, slots, self._against(stage.seat, sheet)

    def _new_table(self, stage: Stage) -> Table:
        shapes = {sheet: (slots, windows.lengths[stage.own]) for sheet, slots, windows in self._rival_sheets(stage)}
        ends = np.cumsum([slots * length for slots, length in shapes.values()])
        parts = np.split(aligned_zeros(ends[-1]), ends[:-1])
        return {sheet: part.reshape(shape) for (sheet, shape), part in zip(shapes.items(), parts, strict=True)}

    def _solve_turn(self, stage: Stage, workers: Workers, advance: Advance) -> Table:
        """The table at the start of a turn. A step solves some own sheets against some slots of a rival's sheet."""
        states, later, table = self.players[stage.seat], self._tables[stage.played()], self._new_table(stage)
        sheets, steps = states.layers[stage.own], []
        for rival_sheet, slots, windows in self._rival_sheets(stage):
            sweeps = int(windows.sweeps(sheets).sum())
            parts, together = min(sweeps // _SWEEPS_IN_A_STEP + 1, len(sheets)), _SWEEPS_IN_A_STEP // (sweeps + 1) + 1
            for first, part in product(range(0, slots, together), range(parts)):
                steps.append((sheets[part::parts].copy(), windows, rival_sheet, slice(first, first + together)))

        def solve(step: int, _: int) -> int:
            part, windows, rival_sheet, slots = steps[step]
            after, before = later[rival_sheet][slots], table[rival_sheet][slots]
            solve_goals(states.space, part, new_scratch(states), windows.lowest, windows.rows, after, before)
            return int(windows.sweeps(part).sum()) * len(before)

        for sweeps in workers.map_ranges(solve, len(steps), size=1):
            advance(sweeps)
        return table

    def _keep(self, stage: Stage, seen: Stage, table: Table) -> None:
        self._tables[stage] = table if seen == stage else self._turned(seen, table)

    def _turned(self, stage: Stage, table: Table) -> Table:
        """The table as the rival sees it: the states change places, the leads their sign, and `chance` is `1 - chance`.

        Both players' windows hold the same leads, in opposite orders.
        """
        turned = self._new_table(stage.turned())
        for rival_sheet, _, windows in self._rival_sheets(stage):
            for own_sheet, _, rival_windows in self._rival_sheets(stage.turned()):
                source = _rows_of(table[rival_sheet], windows, own_sheet).swapaxes(0, 1)
                target = _rows_of(turned[own_sheet], rival_windows, rival_sheet)
                end = LANES + windows.size[own_sheet]
                chances = 1 - source[..., LANES:end][..., ::-1]
                target[..., LANES:end] = chances * (chances > ROUNDING)
                target[..., end:] = 1
        return turned

    @cached_property
    def _costs(self) -> list[tuple[int, int]]:
        """The floats and the sweeps of each stage. It lays out no table, so that a huge duel is refused at once."""
        costs = []
        for seat, own_turns, rival_turns in self.stages:
            so_far, to_come, states = _bounds(self.players[seat], own_turns)[..., None]
            rival_so_far, rival_to_come, rival_states = _bounds(self.players[1 - seat], rival_turns)
            lead = self._root_leads[seat]
            sizes = np.minimum(lead + so_far, rival_to_come) - np.maximum(lead - rival_so_far, -to_come) + 1
            sizes, pairs = np.maximum(sizes, 0), states * rival_states
            costs.append((int((pairs * row_width(sizes)).sum()), int((pairs * whole_cells(sizes)).sum()) // LANES))
        return costs


def _rows_of(tables: Floats, windows: Windows, sheet: int) -> Floats:
    """A view of a sheet's rows, by the rival's slot, the sheet's slot and the place in the row."""
    start, width = windows.rows.start[sheet], windows.rows.width[sheet]
    slots = windows.states.slot_counts(np.array(sheet))
    return tables[:, start : start + slots * width].reshape(len(tables), slots, width)


def _bounds(states: States, turns: int) -> Integers:
    """Three rows: the pairs of `most_so_far` and `most_to_come` after so many turns, and how many states have each."""
    sheets = states.layers[turns]
    base = int(states.most_to_come[sheets].max()) + 1
    pairs, which = np.unique(states.most_so_far[sheets] * base + states.most_to_come[sheets], return_inverse=True)
    return np.array([*np.divmod(pairs, base), np.bincount(which, states.slot_counts(sheets))], np.int64)
