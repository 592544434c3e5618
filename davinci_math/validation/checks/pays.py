"""Pays that cannot be won, and pays that look mistyped. No published table that we hold draws a warning here."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from davinci_math.pay_table import PayColumn
from davinci_math.validation.findings import Finding, catch_count, found, pay_cell, pay_noun
from davinci_math.validation.subject import Subject, with_pay
from davinci_math.wording import money, percent

_LEAST_RETURN = 1 / 3  # the meanest lotteries return about 40%
_LEAP, _LEVEL, _LARGE = 10, 3, 100


def check_pays(subject: Subject) -> Iterator[Finding]:
    """Every finding that needs only the table and its game."""
    table, game = subject.table, subject.game
    if table.picks not in game.usual_picks:
        offered = f"{game.usual_picks[0]} to {game.usual_picks[-1]}"
        yield found(table, "remark", f"{game.title} offers picks {offered}, not {table.picks}.")
    if not table.pays and not table.bonus_pays and not table.jackpot:
        yield found(table, "table-unplayable", "The table has no pay at all. Fill it in, or remove it.")
    elif subject.matching_return is None and (total := float(subject.analysis.total_return)) < _LEAST_RETURN:
        said = f"The return is only {percent(total)}. Check the pick, the bet, the catches and the game."
        yield found(table, "pay-stands-out", said)
    for column, exact in table.pay_columns.items():
        pays = {catches: pay.numerator / pay.denominator for catches, pay in exact.items()}
        yield from _never_paid(subject, column)
        yield from _out_of_order(subject, column, pays)
        yield from _zero_too_many(subject, column, pays)


def _never_paid(subject: Subject, column: PayColumn) -> Iterator[Finding]:
    table, game, cap = subject.table, subject.game, subject.table.win_cap
    jackpots = table.jackpot.catches if table.jackpot and column == "pays" else ()
    for catches in (*table.pay_columns[column], *jackpots):
        pay = table.pay_columns[column].get(catches)
        reached = [
            other for spin, _ in subject.spins for other in table.pay_columns if (other, catches) in spin.per_pay
        ]
        if column not in reached and not (pay is None and reached):
            cause = f"pick {table.picks} cannot catch {catches} with {game.drawn} balls drawn from {game.pool}"
            if reached:
                cause = f"no spin with {catch_count(catches)} is paid from that column"
            what = "jackpot" if pay is None else f"{pay_noun(column)} of {money(pay)}"
            said = f"The {what} can never be won: {cause}. Check the game and the catches."
            yield found(table, "table-unplayable", said, cell=pay_cell(table, catches, column))
        elif cap is not None and pay is not None and pay > cap:
            unit = "spin" if cap == table.max_win else "round"
            said = f"is never paid in full: a {unit} wins at most {money(cap)}. Check the pay and the cap."
            yield _stands_out(subject, column, catches, said, is_settled=subject.matching_return is not None)


def _out_of_order(subject: Subject, column: PayColumn, pays: dict[int, float]) -> Iterator[Finding]:
    """Pays never fall or stop on the way to the most catches; on a ticket that pays at both ends, nor to the fewest."""
    table, jackpot = subject.table, subject.table.jackpot
    if jackpot:
        pays = pays | dict.fromkeys(jackpot.catches, float(jackpot.meter))
    low, high = _arms(pays, table.picks * subject.game.drawn / subject.game.pool)
    most = min(table.picks, subject.game.drawn)
    for commoner, rarer in (*pairwise(low), *pairwise([*high, most + 1])):
        if abs(rarer - commoner) > 1 and commoner <= most:
            unpaid = commoner + (1 if rarer > commoner else -1)
            said = f"is followed by nothing for {unpaid}. Is a pay missing, the column shifted, or the pick wrong?"
            yield _stands_out(subject, column, commoner, said)
        elif rarer in pays and 0 != rarer != commoner and pays[rarer] < pays[commoner]:
            said = f"is more than {_prize(subject, column, rarer)}, which is rarer. Check both."
            yield _stands_out(subject, column, commoner, said)


def _arms(pays: Mapping[int, float], mean_catches: float) -> tuple[list[int], list[int]]:
    """The paying catches of the low and the high arm, each from its commonest catch to its rarest.

    The low arm pays for fewer catches than the mean, and ends at the least of those pays. Unless it starts at no
    catches, it must fall: a table that only begins to pay early has no low arm.
    """
    paying = sorted(pays)
    few = [catches for catches in paying if catches < mean_catches]
    if not few:
        return [], paying
    least = min(reversed(few), key=pays.__getitem__)
    size = few.index(least) + 1 if few[0] == 0 or pays[few[0]] > pays[least] else 0
    return paying[:size][::-1], paying[size:]


def _zero_too_many(subject: Subject, column: PayColumn, pays: dict[int, float]) -> Iterator[Finding]:
    """A top pay that leaps more than tenfold, after large pays had levelled off.

    It is so rare that a zero too many hardly moves the return. A claim with enough digits still settles it.
    """
    table, top = subject.table, max(pays, default=0)
    before, earlier = pays.get(top - 1, 0), pays.get(top - 2, 0)
    if not (_LEAP * before < pays.get(top, 0) and before < _LEVEL * earlier and before >= _LARGE * table.bet):
        return
    tenth = table.pay_columns[column][top] / 10
    mended = subject.with_table(with_pay(table, column, top, tenth))
    if subject.matching_return is None or mended.matching_return is not None:
        said = (
            f"stands out: it is {pays[top] / before:,.1f} times the pay before, after a step of {before / earlier:.1f} "
            f"times. Is {money(tenth)} meant? The return would be {percent(mended.analysis.total_return)}, "
            f"not {percent(subject.analysis.total_return)}."
        )
        yield _stands_out(subject, column, top, said)


def _prize(subject: Subject, column: PayColumn, catches: int) -> str:
    table = subject.table
    if table.jackpot and catches in table.jackpot.catches:
        return f"the jackpot of {money(table.jackpot.meter)} for {catch_count(catches)}"
    return f"the {pay_noun(column)} of {money(table.pay_columns[column][catches])} for {catch_count(catches)}"


def _stands_out(subject: Subject, column: PayColumn, catches: int, words: str, *, is_settled: bool = False) -> Finding:
    said = f"{_prize(subject, column, catches).capitalize()} {words}"
    return found(
        subject.table, "remark" if is_settled else "pay-stands-out", said, cell=pay_cell(subject.table, catches, column)
    )
