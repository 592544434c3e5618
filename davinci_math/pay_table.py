"""A pay table: what each number of catches pays, for one number of picks."""

import dataclasses
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from davinci_math.amounts import Amount, amount, amount_literal, is_short, printed_return
from davinci_math.counting.spin_law import MAX_PICKS, PayColumn, Paying, SpinResult
from davinci_math.games.game import KenoGame
from davinci_math.games.spec import GameChoice, GameSpec, Stated, agreed_game, stated
from davinci_math.jackpot import Jackpot
from davinci_math.pay_column import Pays, pays_by_catch
from davinci_math.pay_list import pay_list_text
from davinci_math.source import Source
from exact_odds.errors import InputError
from exact_odds.fraction import Exact, amount_text, decimal_places
from exact_odds.frozen import FrozenDict
from exact_odds.html_table import html_table
from exact_odds.inputs import MAX_DIGITS, exact_number, one_of, shown, whole_number
from exact_odds.lazy import cached_property

__all__ = ["MAX_PICKS", "PayColumn", "PayTable", "SpinResult", "checked_table", "game_of", "spin_win", "table_list"]

_NOTHING = Exact(0)
_WHOLE_PERCENT = 2
_HUNDREDTH_OF_A_POINT = 4


def spin_win(pay: Any, multiplier: Any, cap: Any, prize: Any = 0) -> Any:
    """What one spin wins: the pay times the multiplier, plus the prize, up to the cap if there is one."""
    win = pay * multiplier + prize
    return win if cap is None or win <= cap else cap


@dataclass(frozen=True, init=False, repr=False)
class PayTable:
    """What a game pays, "for 1", for one number of picks. Amounts are exact: `0.1` and `"0.1"` both mean one tenth.

    Args:
        picks: The numbers picked, up to 40.
        pays: `{catches: pay}`, or a pay list (text or a sequence) that ends at all picks caught.
        bet: The stake for which those are the pays.
        bonus_pays: A second column: what free spins pay, or what the game's rule chooses, as in Bulls-Eye.
        max_win: A cap on each spin's win, with its multiplier, prize and jackpot.
        max_round_win: A cap on a paid spin and its free spins together.
        jackpot: A progressive `Jackpot`.
        game: The table's own game, or its name. It is then played as no other.
        claimed_return: The return to player (RTP) that `validate` checks, as `"94.85%"` or `0.9485`.
        name: A name for messages and reports.
        claim_places: The decimals that a claim given as a number was printed with, on the scale of 0.9485. Without
            them such a claim is held to 0.01 point, or to its further digits. They do not count in `==`.
        source: Where in a file the table was read. It does not count in `==`.

    Example:
        >>> import davinci_math as dv
        >>> dv.PayTable(4, "1,5,55", game="caveman")
        PayTable(4, {2: 1, 3: 5, 4: 55}, game='caveman')
    """

    picks: int
    pays: FrozenDict[int, Exact]
    bet: Exact
    max_win: Exact | None
    claimed_return: Exact | None
    name: str | None
    claim_places: int | None = field(compare=False)
    source: Source | None = field(compare=False)
    bonus_pays: FrozenDict[int, Exact] | None = None
    max_round_win: Exact | None = None
    jackpot: Jackpot | None = None
    game: KenoGame | GameSpec | None = field(default=None, hash=False)
    """A `GameSpec` if a file says something of the game, such as its board, but names none of ours."""
    _stated_game: Stated = field(default=None, compare=False)

    def __init__(
        self,
        picks: int,
        pays: Pays,
        *,
        bet: Amount = 1,
        bonus_pays: Pays | None = None,
        max_win: Amount | None = None,
        max_round_win: Amount | None = None,
        jackpot: Jackpot | None = None,
        game: GameChoice = None,
        claimed_return: Amount | None = None,
        name: str | None = None,
        claim_places: int | None = None,
        source: Source | None = None,
    ) -> None:
        picks = whole_number(picks, "picks", 1, MAX_PICKS)
        if name is not None and not isinstance(name, str):
            raise InputError(f"name must be text, not {shown(name)}")
        if source is not None and not isinstance(source, Source):
            raise InputError(f"source must be a Source, not {shown(source)}")
        claim, claim_places = _claim(claimed_return, claim_places)
        said = stated(game)
        vars(self).update(
            picks=picks,
            pays=pays_by_catch(picks, pays),
            bet=amount(bet, "bet", positive=True),
            max_win=None if max_win is None else amount(max_win, "max_win", positive=True),
            bonus_pays=None if bonus_pays is None else _bonus_pays_by_catch(picks, bonus_pays),
            max_round_win=None if max_round_win is None else amount(max_round_win, "max_round_win", positive=True),
            claimed_return=claim,
            name=str(name) if name else None,
            claim_places=claim_places,
            source=source,
            jackpot=jackpot,
            game=agreed_game(said, None) if isinstance(said, GameSpec) and said.kind else said,
            _stated_game=said,
        )
        if jackpot is not None:
            self._check_jackpot(jackpot)

    @property
    def game_spec(self) -> GameSpec | None:
        """What was said of the table's game. A caller may still give the fields that this leaves open."""
        said = self._stated_game
        return GameSpec.of(said) if isinstance(said, KenoGame) else said

    @property
    def pay_columns(self) -> dict[PayColumn, FrozenDict[int, Exact]]:
        """`{"pays": pays}`, and `"bonus_pays"` too if the table has them."""
        return {"pays": self.pays} if self.bonus_pays is None else {"pays": self.pays, "bonus_pays": self.bonus_pays}

    @cached_property
    def paying_catches(self) -> Paying:
        """The catches that pay in each column, those of the jackpot included."""
        jackpot = self.jackpot.catches if self.jackpot else ()
        return FrozenDict((column, frozenset([*pays, *jackpot])) for column, pays in self.pay_columns.items())

    @property
    def win_cap(self) -> Exact | None:
        """The most that one spin can win: the lower of `max_win` and `max_round_win`. None without either."""
        if self.max_win is None or self.max_round_win is None:
            return self.max_win or self.max_round_win
        return min(self.max_win, self.max_round_win)

    def win(self, catches: int, multiplier: Amount = 1, *, column: PayColumn = "pays", prize: Amount = 0) -> Exact:
        """What one spin wins: the pay times the multiplier, plus the prize and any jackpot, up to `win_cap`.

        Args:
            catches: The picks caught. A number that the table does not list has no pay.
            multiplier: What multiplies the pay.
            column: `"pays"` or `"bonus_pays"`.
            prize: Cash that the game's rule adds, in bets.

        Returns:
            The win, in the table's money.

        Example:
            >>> import davinci_math as dv
            >>> dv.PayTable(4, "1,5,55", max_win=200).win(4, multiplier=6)
            200
        """
        one_of(column, self.pay_columns, "column of pays")
        if (caught := exact_number(catches, "catches")).denominator != 1:
            raise InputError(f"catches must be a whole number, not {shown(catches)}")
        pay = self.pay_columns[column].get(caught.numerator, _NOTHING)
        cash = amount(prize, "prize") * self.bet + self.meters.get(caught.numerator, 0)
        return Exact(spin_win(pay, amount(multiplier, "multiplier"), self.win_cap, cash))

    @property
    def meters(self) -> dict[int, Exact]:
        """`{catches: meter}` for the catches that win the jackpot. Empty without one."""
        return dict.fromkeys(self.jackpot.catches, self.jackpot.meter) if self.jackpot else {}

    def replace(self, **changes: Any) -> "PayTable":
        """A copy with some arguments changed. Giving a cap settles one whose meaning the table's file left open.

        Args:
            **changes: Any arguments of `PayTable`. `game=None` frees the table for a what-if.

        Returns:
            The new table.

        Example:
            >>> import davinci_math as dv
            >>> dv.PayTable(4, "1,5,55", game="spot").replace(game=None, bet=2)
            PayTable(4, {2: 1, 3: 5, 4: 55}, bet=2)
        """
        kept = {argument.name: getattr(self, argument.name) for argument in fields(self)}
        kept["game"] = kept.pop("_stated_game")
        if "claimed_return" in changes:
            del kept["claim_places"]
        if self.source and self.source.unclear_cap and self._settles_the_cap(changes):
            kept["source"] = dataclasses.replace(self.source, unclear_cap=None)
            kept["max_win"] = None
        return PayTable(**kept | changes)

    @property
    def pay_list(self) -> str:
        """The pays from the lowest paying catch up to all picks caught, as in `1, 5, 55`."""
        return self._listed(self.pays)

    @property
    def bonus_pay_list(self) -> str | None:
        """`bonus_pays` as a pay list; None without them."""
        return None if self.bonus_pays is None else self._listed(self.bonus_pays)

    @property
    def claim_text(self) -> str | None:
        """The claimed return as a percentage, with the digits that it was printed with."""
        if self.claimed_return is None:
            return None
        if self.claim_places is None:
            return self.claimed_return.as_ratio() if is_short(self.claimed_return) else str(self.claimed_return)
        return f"{self.claimed_return:.{max(self.claim_places - 2, 0)}%}"

    @property
    def label(self) -> str:
        """How messages and reports name the table, as in `High, pick 4, bet 5`."""
        bet = None if self.bet == 1 else f"bet {amount_text(self.bet)}"
        return ", ".join(filter(None, [self.name, f"pick {self.picks}", bet]))

    def __repr__(self) -> str:
        options = {
            "bet": self.bet != 1 and amount_literal(self.bet),
            "bonus_pays": self.bonus_pays is not None and _column_literal(self.bonus_pays),
            "max_win": self.max_win and amount_literal(self.max_win),
            "max_round_win": self.max_round_win and amount_literal(self.max_round_win),
            "jackpot": self.jackpot and repr(self.jackpot),
            "game": self.game and _game_literal(self._stated_game, self.game),
            "claimed_return": self.claim_text and repr(self.claim_text),
            "name": self.name and repr(self.name),
        }
        given = "".join(f", {option}={text}" for option, text in options.items() if text)
        return f"PayTable({self.picks}, {_column_literal(self.pays)}{given})"

    def _repr_html_(self) -> str:
        caps = {"max win": self.max_win, "max round win": self.max_round_win}
        about = [self.label, *(f"{name} {amount_text(cap, grouped=True)}" for name, cap in caps.items() if cap)]
        about += [f"game {self.game_spec}"] if self.game else []
        about += [f"claimed return {self.claim_text}"] if self.claim_text else []
        rows = [
            [catches, *(self._cell(pays, catches) for pays in self.pay_columns.values())]
            for catches in sorted(frozenset().union(*self.paying_catches.values()))
        ]
        return html_table(", ".join(about), ["Catches", "Pay", "Bonus pay"][: 1 + len(self.pay_columns)], rows)

    def _cell(self, pays: Mapping[int, Exact], catches: int) -> str:
        if catches in self.meters:
            return f"Jackpot {amount_text(self.meters[catches], grouped=True)}"
        return amount_text(pays.get(catches, 0), grouped=True)

    def _check_jackpot(self, jackpot: object) -> None:
        if not isinstance(jackpot, Jackpot):
            raise InputError(f"jackpot must be such as Jackpot(catches=[8], meter=100_000), not {shown(jackpot)}")
        for catches in jackpot.catches:
            if catches > self.picks:
                raise InputError(f"pick {self.picks} cannot catch {catches}, which the jackpot needs")
            if any(catches in pays for pays in self.pay_columns.values()):
                raise InputError(
                    f"{catches} catches win the jackpot, and have a pay too. Leave that pay out: a pay list ends at "
                    "all picks caught, so give it a 0 there."
                )

    def _settles_the_cap(self, changes: Mapping[str, Any]) -> bool:
        on_the_round = changes.get("max_round_win")
        if on_the_round is None or self.max_win is None:
            return "max_win" in changes
        return "max_win" in changes or amount(on_the_round, "max_round_win") <= self.max_win

    def _listed(self, pays: Mapping[int, Exact]) -> str:
        catches = range(min(pays, default=self.picks), self.picks + 1)
        return pay_list_text([pays.get(catch, _NOTHING) for catch in catches])


def game_of(table: PayTable, game: GameChoice = None) -> KenoGame:
    """The game in which a table is played. `game` fills in what the table leaves open, and may not contradict it."""
    own, given = checked_table(table)._stated_game, stated(game)
    try:
        return agreed_game(own, given)
    except InputError as error:
        if own is None:
            raise
        raise InputError(f"{table.source or table.label}: {error}") from None


def checked_table(table: object) -> PayTable:
    """The argument, if it is a pay table."""
    if not isinstance(table, PayTable):
        raise InputError(f'expected a PayTable, such as PayTable(4, "1,5,55"), not {shown(table)}')
    return table


def table_list(tables: PayTable | Iterable[PayTable] | Mapping[Any, PayTable]) -> list[PayTable]:
    """One table, several, or a mapping of them, as a list. In `{"A": table}`, a key that is text names its table."""
    if (
        isinstance(tables, (PayTable, str, bytes))
        or not isinstance(tables, Iterable)
        or getattr(tables, "ndim", 1) != 1
    ):
        return [checked_table(tables)]
    if not isinstance(tables, Mapping):
        return [checked_table(table) for table in tables]
    listed = [(key, checked_table(table)) for key, table in tables.items()]
    return [table.replace(name=key) if isinstance(key, str) else table for key, table in listed]


def _game_literal(said: Stated, game: KenoGame | GameSpec) -> str:
    return repr(said.name if isinstance(said, GameSpec) and said.kind and not said.fields else game)


def _column_literal(pays: Mapping[int, Exact]) -> str:
    return "{" + ", ".join(f"{catch}: {amount_literal(pay)}" for catch, pay in pays.items()) + "}"


def _bonus_pays_by_catch(picks: int, pays: Any) -> FrozenDict[int, Exact]:
    try:
        return pays_by_catch(picks, pays)
    except InputError as error:
        raise InputError(f"bonus_pays: {error}") from None


def _claim(claimed: Amount | None, places: int | None) -> tuple[Exact | None, int | None]:
    """The claimed return per unit bet, and its printed decimals (None if it has no decimal form)."""
    if claimed is None:
        return None, None
    claim, printed = printed_return(claimed, "claimed_return")
    if printed is not None:
        return claim, max(printed, _WHOLE_PERCENT)
    needed = decimal_places(claim) if is_short(claim) else None
    if needed is None:
        return claim, None
    if places is None:  # a bare number has lost its zeros
        return claim, max(needed, _HUNDREDTH_OF_A_POINT)
    return claim, max(whole_number(places, "claim_places", needed, 2 * MAX_DIGITS), _WHOLE_PERCENT)
