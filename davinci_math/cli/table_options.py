"""The options that give pay tables: typed in, from a published schedule, or from a file."""

import functools
import re
import sys
from dataclasses import dataclass, fields, replace
from typing import Any, TypeVar

import click

from davinci_math.amounts import amount
from davinci_math.cli.game_options import Command
from davinci_math.games.field_text import flag_of
from davinci_math.jackpot import Jackpot
from davinci_math.pay_table import PayTable
from davinci_math.published import SCHEDULES
from exact_odds.errors import InputError
from exact_odds.inputs import one_of, shown

T = TypeVar("T")

_OPTIONS = (
    click.option(
        "--picks",
        type=int,
        metavar="N",
        help="Numbers picked: of --pays, or of a FILE that states none. Otherwise, only those tables.",
    ),
    click.option("--pays", metavar="LIST", help="A pay list that ends at all picks caught, as in 1,5,55."),
    click.option("--bonus-pays", metavar="LIST", help="With --pays, a second column: what free spins pay."),
    click.option("--schedule", metavar="NAME", help=f"A published schedule: {' or '.join(SCHEDULES)}."),
    click.option("--bet", metavar="AMOUNT", help="The bet, where FILE states none. A schedule's pays grow with it."),
    click.option(
        "--add-on-price",
        metavar="SHARE",
        help="What an add-on costs for each unit bet: 1 doubles every bet. Pays stay.",
    ),
    click.option("--max-win", metavar="AMOUNT", help="The most that one spin wins, after its multiplier."),
    click.option("--max-round-win", metavar="AMOUNT", help="The most that a paid spin and its free spins win."),
    click.option(
        "--meter", metavar="AMOUNT", help="What the word Jackpot pays today, in FILE or in --pays 1,5,jackpot."
    ),
    click.option("--jackpot-seed", metavar="AMOUNT", help="What that meter starts from after a win."),
    click.option("--contribution", metavar="AMOUNT", help="What each bet adds to that meter."),
    click.option("--name", metavar="NAME", help="Only FILE's tables of this name; with --pays, the table's name."),
    click.option("--sheet", metavar="NAME", help="Only this sheet of a workbook."),
    click.option("--decimal", metavar="MARK", help="FILE's decimal mark, . or , where its numbers leave it open."),
    click.option(
        "--heading",
        "headings",
        multiple=True,
        metavar="WORD=ROLE",
        help="What a word in FILE means: picks, catches, pay, bet, name, return, skip, and the like. May be repeated.",
    ),
    click.option("--cells", metavar="RANGE", help="Only these cells of FILE, as in B3:K14."),
)
_CAPS = ("max_win", "max_round_win")
_JACKPOT = re.compile(r"(?i)jackpot|progressive")


@dataclass(frozen=True)
class TableOptions:
    """What the options say of the tables."""

    picks: int | None
    pays: str | None
    bonus_pays: str | None
    schedule: str | None
    bet: str | None
    add_on_price: str | None
    max_win: str | None
    max_round_win: str | None
    meter: str | None
    jackpot_seed: str | None
    contribution: str | None
    name: str | None
    sheet: str | None
    decimal: str | None
    headings: tuple[str, ...]
    cells: str | None

    def tables(self, files: tuple[str, ...], *, warns: bool = True) -> list[PayTable]:
        """The tables of the files, the pay list or the schedule, whichever is given. Never empty."""
        self._check(files)
        if self.pays is not None:
            return [self._capped(self._priced(self._typed(self.pays)))]
        tables = [table for file in files for table in self._read(file, warns)] or self._published()
        return [self._capped(self._priced(table)) for table in _chosen(tables, self.picks, self.name)]

    def read_like(self, file: str, *, sheet: str | None = None, decimal: str | None = None) -> list[PayTable]:
        """All tables of a further file, with its own sheet and decimal mark. --bet, --picks and --heading serve it."""
        return list(map(self._priced, replace(self, sheet=sheet, decimal=decimal, cells=None)._read(file, True)))

    def _check(self, files: tuple[str, ...]) -> None:
        if bool(files) + (self.pays is not None) + (self.schedule is not None) != 1:
            raise InputError(
                "give the pay tables in one way: --picks 4 --pays 1,5,55, or --schedule videopoker, or a file's name"
            )
        if not files and (self.headings or {self.sheet, self.decimal, self.cells} != {None}):
            raise InputError("--heading, --cells, --sheet and --decimal apply only to a file")
        has_jackpot = files or _JACKPOT.search(self.pays or "")
        if not has_jackpot and {self.meter, self.jackpot_seed, self.contribution} != {None}:
            raise InputError("--meter, --jackpot-seed and --contribution need a jackpot, as in --pays 1,5,jackpot")
        if self.bonus_pays is not None and self.pays is None:
            raise InputError('--bonus-pays needs --pays. In a file, head the second column "Bonus pays".')

    def _typed(self, pays: str) -> PayTable:
        if self.picks is None:
            raise InputError("--pays needs --picks, since a pay list ends at all picks caught")
        bet = 1 if self.bet is None else self.bet
        table = PayTable(self.picks, _JACKPOT.sub("0", pays), bonus_pays=self.bonus_pays, bet=bet, name=self.name)
        if not _JACKPOT.search(pays):
            return table
        if self.meter is None:
            raise InputError("--pays has a jackpot. Say what it pays today, as in --meter 10000.")
        marked = PayTable(self.picks, _JACKPOT.sub("9", pays)).pays
        catches = marked.keys() - table.pays.keys()
        return table.replace(
            jackpot=Jackpot(catches, self.meter, seed=self.jackpot_seed, contribution=self.contribution)
        )

    def _published(self) -> list[PayTable]:
        schedule = one_of(str(self.schedule).lower(), SCHEDULES, "schedule")
        return [scaled_to_bet(table, self.bet or "1").replace(name=schedule) for table in SCHEDULES[schedule].values()]

    def _read(self, file: str, warns: bool) -> list[PayTable]:
        from davinci_math.files.reader import read_all_tables

        if wrong := [heading for heading in self.headings if "=" not in heading]:
            raise InputError(f"--heading takes a word and its role, as in Quote=pay, not {shown(wrong[0])}")
        headings = {word: role for word, _, role in (heading.rpartition("=") for heading in self.headings)}
        source = sys.stdin.buffer if file == "-" else file
        amounts = {"bet": self.bet, "meter": self.meter, "seed": self.jackpot_seed, "contribution": self.contribution}
        return read_all_tables(
            source,
            amounts,
            sheet=self.sheet,
            decimal=self.decimal,
            headings=headings,
            picks=self.picks,
            cells=self.cells,
            warns=warns,
        )

    def _priced(self, table: PayTable) -> PayTable:
        if self.add_on_price is None:
            return table
        return table.replace(bet=table.bet * (1 + amount(self.add_on_price, "--add-on-price")))

    def _capped(self, table: PayTable) -> PayTable:
        for cap in _CAPS:
            if (given := getattr(self, cap)) is not None:
                stated, table = getattr(table, cap), table.replace(**{cap: given})
                if stated not in (None, getattr(table, cap)):
                    raise InputError(f"{table.label} states its own win cap, which differs from {flag_of(cap)} {given}")
        return table


def table_options(command: Command) -> Command:
    """Add FILE (`-` is standard input) and the options that give tables. The command receives `tables`, never empty."""

    @functools.wraps(command)
    def with_tables(file: str | None, **options: Any) -> Any:
        tables = _taken(options).tables(() if file is None else (file,))
        return command(tables=tables, **options)

    return _with_options(with_tables, click.argument("file", required=False, metavar="[FILE]"))


def many_table_options(command: Command) -> Command:
    """As `table_options`, for several files. The command also receives `read_like`, and tells what was unread."""

    @functools.wraps(command)
    def with_tables(file: tuple[str, ...], **options: Any) -> Any:
        given = _taken(options)
        return command(tables=given.tables(file, warns=False), read_like=given.read_like, **options)

    return _with_options(with_tables, click.argument("file", nargs=-1, metavar="[FILE]..."))


def only_table(tables: list[T], purpose: str) -> T:
    """The table, for a purpose that needs exactly one."""
    if len(tables) > 1:
        raise InputError(f"{purpose} needs one table, not {len(tables):,}. Choose with --picks, --name or --sheet.")
    return tables[0]


def scaled_to_bet(table: PayTable, bet: str) -> PayTable:
    """A table whose pays and caps are for a bet of 1, at another bet."""
    money = amount(bet, "bet", positive=True)
    scaled: dict[str, Any] = {cap: most * money for cap in _CAPS if (most := getattr(table, cap))}
    for column, pays in table.pay_columns.items():
        scaled[column] = {catches: pay * money for catches, pay in pays.items()}
    return table.replace(bet=money, **scaled)


def _with_options(command: Command, argument: Any) -> Command:
    for option in reversed((argument, *_OPTIONS)):
        option(command)
    return command


def _taken(options: dict[str, Any]) -> TableOptions:
    return TableOptions(**{field.name: options.pop(field.name) for field in fields(TableOptions)})


def _chosen(tables: list[PayTable], picks: int | None, name: str | None) -> list[PayTable]:
    if name is not None:
        names = {table.name: None for table in tables if table.name}
        if not names:
            raise InputError("--name chooses among named tables, and these have no names")
        one_of(name, names, "table name")
        tables = [table for table in tables if table.name == name]
    offered = sorted({table.picks for table in tables})
    if picks is not None and picks not in offered:
        raise InputError(f"there is no table for pick {picks}, only for {', '.join(map(str, offered))}")
    return [table for table in tables if picks in (None, table.picks)]
