"""What differs from the approved tables, and what each difference does to the return."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from davinci_math.analysis import analyze
from davinci_math.analysis.weights import return_weights
from davinci_math.games import KenoGame
from davinci_math.games.spec import GameChoice, GameSpec
from davinci_math.jackpot import Jackpot
from davinci_math.pay_table import PayColumn, PayTable, game_of
from davinci_math.validation.findings import Finding, catch_count, found, pay_cell, pay_noun
from davinci_math.validation.subject import Subject, terms
from davinci_math.wording import money, percent, points
from exact_odds.errors import InputError
from exact_odds.fraction import Exact

_NOTHING = Exact(0)
_weights = lru_cache(maxsize=64)(return_weights)


@dataclass(frozen=True)
class Change:
    """One difference from the approved tables.

    Attributes:
        table: The new table, or the approved one if it was removed.
        kind: `game`, `bet`, `max_win`, `max_round_win`, `jackpot`, `pay` or `bonus_pay`; `bonus_pays` for a column that
            comes or goes; `added` or `removed` for a whole table.
        description: The change in words.
        catches: The catches of a pay.
        old: The approved amount.
        new: The new amount.
        effect: What the change adds to the return once the table's earlier changes are made, so that the effects add
            up to the whole difference. None where the table cannot be played before or after it.

    Example:
        >>> import davinci_math as dv
        >>> [change] = dv.validate(dv.PayTable(4, "1,5,50"), against=dv.PayTable(4, "1,5,55")).changes
        >>> change.description, f"{change.effect:.2%}"
        ('pay for 4 catches from 55 to 50', '-2.94%')
    """

    table: PayTable
    kind: str
    description: str
    catches: int | None = None
    old: Exact | None = None
    new: Exact | None = None
    effect: Exact | float | None = None


class Approved:
    """The approved tables. A new table replaces the one of its game, name, pick and, if possible, bet."""

    def __init__(self, approved: Sequence[PayTable], tables: Sequence[PayTable], game: GameChoice) -> None:
        self._approved, self._given = approved, game
        self._replaced: set[PayTable] = set()
        self._names = {table.name for table in approved}
        self._by_game = len({self._own_game(table) for table in approved}) > 1
        self._files_with_the_name = {_file(table) for table in tables if table.name in self._names}
        self._bets = Counter(key[:3] for key in {(_file(t), t.name, t.picks, t.bet) for t in tables})
        self._offered: dict[object, dict[Exact, PayTable]] = defaultdict(dict)
        for table in approved:
            by_bet = self._offered[self._own_game(table) if self._by_game else None, table.name, table.picks]
            if terms(by_bet.setdefault(table.bet, table)) != terms(table):
                where = f"{table.source}: " if table.source else ""
                raise InputError(f"{where}the approved tables hold {table.label} twice. Keep one, or name them apart.")

    def compare(self, table: PayTable, subject: Subject | None) -> tuple[list[Change], list[Finding]]:
        """The table's changes, and the finding that sums them up. Both are empty if nothing changed."""
        partner = self._partner(table, subject.game if subject else None)
        if partner is not None:
            self._replaced.add(partner)
        if subject is None:
            return [], []
        if partner is None:
            return _whole_table(table, "added", "No approved table has this name, pick and bet.")
        game = subject.game if partner.game is None else self._own_game(partner)
        if (game, partner.bet, terms(partner)) == (subject.game, table.bet, terms(table)):
            return [], []
        steps = _Steps(partner, game, subject)
        old, changes = steps.return_of(steps.current, game), list(steps)
        listed = "; ".join(
            change.description + ("" if change.effect is None else f" ({points(change.effect, signed=True)})")
            for change in changes
        )
        was = "The approved table cannot be played" if old is None else f"The approved return was {percent(float(old))}"
        said = f"{was}, and this one is {percent(float(subject.analysis.total_return))}: {listed}."
        only = changes[0].catches if [change.kind for change in changes] == ["pay"] else None
        return changes, [found(table, "table-changed", said, cell=None if only is None else pay_cell(table, only))]

    def removed(self) -> Iterator[tuple[list[Change], list[Finding]]]:
        """The approved tables that none of the compared ones replaced."""
        for table in dict.fromkeys(self._approved):
            if table not in self._replaced:
                yield _whole_table(table, "removed", "This approved table is missing from the new ones.")

    def _partner(self, table: PayTable, game: KenoGame | None) -> PayTable | None:
        # A single approved schedule stands for every schedule of a file, unless one of them bears its name.
        stands_for_all = len(self._names) == 1 and _file(table) not in self._files_with_the_name
        name = self._approved[0].name if stands_for_all else table.name
        by_bet = self._offered.get((game if self._by_game else None, name, table.picks), {})
        if len(by_bet) == 1 == self._bets[_file(table), table.name, table.picks]:
            return next(iter(by_bet.values()))
        return by_bet.get(table.bet)

    def _own_game(self, table: PayTable) -> KenoGame | None:
        """An approved table's game. The caller fills in what it leaves open, but a contradiction is a change."""
        for given in (self._given, None):
            with suppress(InputError):
                return game_of(table, given)
        return None


def _file(table: PayTable) -> str | None:
    return table.source.file if table.source else None


def _whole_table(table: PayTable, kind: str, words: str) -> tuple[list[Change], list[Finding]]:
    return [Change(table, kind, f"table {kind}")], [found(table, "table-changed", words)]


class _Steps:
    """From the approved table to the new: the game, the bet, the caps, the jackpot, a column, and then the pays."""

    def __init__(self, approved: PayTable, game: KenoGame | None, subject: Subject) -> None:
        self.current, self.game = approved.replace(game=None, claimed_return=None, source=None), game
        self.subject, self.table, self.return_of = subject, subject.table, cache(_return_of)

    def __iter__(self) -> Iterator[Change]:
        table = self.table
        if self.game != self.subject.game:
            was = "one that is not settled" if self.game is None else GameSpec.of(self.game)
            yield Change(table, "game", f"game from {was} to {GameSpec.of(self.subject.game)}", effect=self._step())
        if (old_bet := self.current.bet) != table.bet:
            scaled = _scaled(self.current, table)
            words = f"bet from {money(old_bet)} to {money(table.bet)}{', with the pays in proportion' * bool(scaled)}"
            yield Change(table, "bet", words, old=old_bet, new=table.bet, effect=self._step(bet=table.bet, **scaled))
        for kind, noun in (("max_win", "win cap"), ("max_round_win", "round cap")):
            if (old := getattr(self.current, kind)) != (new := getattr(table, kind)):
                words = " to ".join("none" if cap is None else money(cap) for cap in (old, new))
                yield Change(table, kind, f"{noun} from {words}", None, old, new, self._step(**{kind: new}))
        if self.current.jackpot != table.jackpot:
            words = f"jackpot from {_jackpot_words(self.current.jackpot)} to {_jackpot_words(table.jackpot)}"
            taken = table.jackpot.catches if table.jackpot else ()
            kept: dict[str, Any] = {
                column: {catches: pay for catches, pay in pays.items() if catches not in taken}
                for column, pays in self.current.pay_columns.items()
            }
            yield Change(table, "jackpot", words, effect=self._step(jackpot=table.jackpot, **kept))
        if (self.current.bonus_pays is None) != (table.bonus_pays is None):
            words = f"bonus pays from {self.current.bonus_pay_list or 'none'} to {table.bonus_pay_list or 'none'}"
            yield Change(table, "bonus_pays", words, effect=self._step(bonus_pays=table.bonus_pays))
        yield from self._pays()

    def _pays(self) -> Iterator[Change]:
        table, game = self.table, self.subject.game
        is_linear = table.win_cap is None and table.bonus_pays is None and not game.sees_pays(table.picks)
        for column, catches in _differing(self.current.pay_columns, table):
            old, new = (version.pay_columns[column].get(catches, _NOTHING) for version in (self.current, table))
            if is_linear:  # a product is far quicker than a difference of long fractions
                weight = _weights(table.picks, game=game)[catches]
                effect: Exact | float | None = Exact(weight * ((new - old) / table.bet))
            else:
                effect = self._step(**{column: {**self.current.pay_columns[column], catches: new}})
            words = f"{pay_noun(column)} for {catch_count(catches)} from {money(old)} to {money(new)}"
            yield Change(table, column.removesuffix("s"), words, catches, old, new, effect)

    def _step(self, **changes: Any) -> Exact | float | None:
        """Make one change, in the new table's game, and give its effect."""
        before = self.return_of(self.current, self.game)
        self.current, self.game = self.current.replace(**changes), self.subject.game
        after = self.return_of(self.current, self.game)
        if before is None or after is None:
            return None
        return effect if isinstance(effect := after - before, float) else Exact(effect)


def _return_of(table: PayTable, game: KenoGame | None) -> Fraction | float | None:
    try:
        analysis = None if game is None else analyze(table, game=game)
    except InputError:
        return None
    return analysis.total_return if analysis else None


def _jackpot_words(jackpot: Jackpot | None) -> str:
    if jackpot is None:
        return "none"
    amounts = {"meter": jackpot.meter, "seed": jackpot.seed, "contribution": jackpot.contribution}
    listed = ", ".join(f"{name} {money(amount)}" for name, amount in amounts.items() if amount is not None)
    return f"one for {' or '.join(map(str, jackpot.catches))} catches ({listed})"


def _scaled(old: PayTable, new: PayTable) -> dict[Any, dict[int, Fraction]]:
    """The old pays in proportion to the new bet, if that brings them nearer to the new pays."""
    columns = {
        column: {catches: pay * new.bet / old.bet for catches, pay in pays.items()}
        for column, pays in old.pay_columns.items()
    }
    with suppress(InputError):  # the pays would be out of range
        if len(_differing(old.replace(**columns).pay_columns, new)) < len(_differing(old.pay_columns, new)):
            return columns
    return {}


def _differing(columns: dict[PayColumn, Any], table: PayTable) -> list[tuple[PayColumn, int]]:
    """The pays that differ, in the columns that both have."""
    return [
        (column, catches)
        for column, pays in table.pay_columns.items()
        if column in columns
        for catches in range(table.picks + 1)
        if pays.get(catches) != columns[column].get(catches)
    ]
