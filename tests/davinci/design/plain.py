"""What a design must be, said again plainly, and every table that could be one. It shares no code with the designer."""

import math
from decimal import Decimal
from fractions import Fraction
from itertools import count, permutations

import davinci_math as dv


def all_pays(table):
    return {(column, catches): pay for column, pays in table.pay_columns.items() for catches, pay in pays.items()}


def with_pays(table, pays):
    return table.replace(**{c: {k: pay for (of, k), pay in pays.items() if of == c} for c in table.pay_columns})


def change(old, new):
    return sum(abs(all_pays(new)[place] - pay) / pay for place, pay in all_pays(old).items())


def significant_digits(pay):
    return len((Decimal(pay.numerator) / pay.denominator).normalize().as_tuple().digits)


def keeps_order(old, new):
    """Whether the pays in `new`, which may be only some of `old`, compare as they did."""
    ranked = [(column, catches) for column, catches in new if catches or (column, 1) in old]
    pairs = [(a, b) for a, b in permutations(new, 2) if a[1] == b[1] or (a[0] == b[0] and a in ranked and b in ranked)]
    return all((old[a] < old[b]) == (new[a] < new[b]) for a, b in pairs)


def never_pays_less(lower, higher):
    return all(pay <= all_pays(higher)[place] for place, pay in all_pays(lower).items())


def near_enough(table, tolerance, *, game, step, fixed, digits=None, min_pay=None):
    """Half of the least that one step of a pay moves the return, but from 0.00005 to 0.005 points."""
    old, moves = all_pays(table), []
    amounts = [pay for n in range(1, 400) if significant_digits(pay := Fraction(step) * n) <= (digits or 9)]
    for place in old:
        if place[0] != "pays" or place[1] not in fixed:
            below = max((pay for pay in amounts if pay <= old[place]), default=amounts[0])
            group = [
                other for other in old if old[other] == old[place] and (other[0] == place[0] or other[1] == place[1])
            ]
            pays = (old | dict.fromkeys(group, pay) for pay in amounts[amounts.index(below) :][:2])
            lower, higher = (dv.analyze(with_pays(table, new), game=game).total_return for new in pays)
            moves += [higher - lower] * (higher > lower)
    return min(max(min(moves, default=1) / 2, 5e-7), 5e-5, tolerance)


def every_table(table, ceiling, *, game, step, fixed, digits=None, min_pay=None):
    """The analysis of each allowed table whose return is at most the ceiling, or is the first beyond it."""
    old = all_pays(table)

    def allowed(place):
        if place[0] == "pays" and place[1] in fixed:
            yield Fraction(fixed[place[1]])
            return
        most = min(table.win_cap or math.inf, table.jackpot.meter if table.jackpot else math.inf)
        for pay in (Fraction(step) * steps for steps in count(1)):
            if pay > most:
                return
            if pay >= (min_pay or 0) and (digits is None or significant_digits(pay) <= digits):
                yield pay

    def extend(pays):
        place = list(old)[len(pays)]
        for pay in allowed(place):
            so_far = pays | {place: pay}
            if not keeps_order(old, so_far) and pay > max(pays.values()):
                return
            if keeps_order(old, so_far):
                # The pays still to come stand at the least that keeps them paying.
                analysis = dv.analyze(with_pays(table, dict.fromkeys(old, least) | so_far), game=game)
                yield from [analysis] if len(so_far) == len(old) else extend(so_far)
                if analysis.total_return > ceiling:
                    return

    least = min([step, *fixed.values()])
    return list(extend({}))
