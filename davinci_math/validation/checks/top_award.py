"""A table's top award, and how often it comes."""

from fractions import Fraction
from typing import NamedTuple

from davinci_math.validation.findings import pay_cell
from davinci_math.validation.precision import error_bound
from davinci_math.validation.subject import Subject


class TopAward(NamedTuple):
    """An amount, and the chance that a paid spin wins it. Where only free spins do, the mean count in a round."""

    amount: Fraction
    chance: Fraction
    cell: str | None = None


def highest_pay(subject: Subject) -> TopAward:
    """The highest pay or jackpot that some spin can win, before any multiplier or cap."""
    table, game = subject.table, subject.game
    pays = {
        (column, catches): pay
        for column, by_catch in table.pay_columns.items()
        for catches, pay in by_catch.items()
        if subject.weight(column, catches)
    }
    jackpots = table.jackpot.catches if table.jackpot else ()
    if table.jackpot:
        pays |= {(column, catches): table.jackpot.meter for column in table.pay_columns for catches in jackpots}
    highest = max(pays.values(), default=Fraction(0))
    places = [place for place, pay in pays.items() if pay == highest]

    def chance(*, free_spin: bool) -> Fraction:
        spin = game.spin_law(table, free_spin=free_spin)
        won = (
            weight
            for result, weight in spin.results.items()
            if (result.column, result.catches) in places and (result.multiplier or result.catches in jackpots)
        )
        return Fraction(sum(won), spin.total)

    if not places:
        return TopAward(highest, Fraction(0))
    column, catches = places[0]
    per_round = chance(free_spin=False) or chance(free_spin=True) * subject.analysis.mean_free_spins
    return TopAward(highest, per_round, pay_cell(table, catches, column))


def really_paid(subject: Subject) -> TopAward:
    """The highest pay; but where the cap leaves no higher win, the cap, by whichever pay and multiplier it is won."""
    top, cap, analysis = highest_pay(subject), subject.table.win_cap, subject.analysis
    if cap is None or top.amount < cap:
        return top
    chance = 1 / Fraction(analysis.largest_win_odds) if analysis.largest_win >= min(cap, top.amount) else top.chance
    if not subject.sums_over_spins and cap == subject.table.max_round_win:  # several spins may reach it together
        reached = analysis.round_cap_chance
        chance = max(chance, Fraction(reached) - Fraction(error_bound(reached)))
    return TopAward(cap, chance)
