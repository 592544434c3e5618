"""Slow, obvious versions of the keno mathematics. They use nothing from the package but its input objects."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations

from davinci_math import Draw


def plate_outcome(catches, lit, size=4):
    nearly_full, full = sum(tiles == size - 1 for tiles in lit), sum(tiles == size for tiles in lit)
    return catches, 2 * nearly_full if nearly_full else 1, sum(lit) * full


def any_rule(game, table, free_spin):
    """`{(catches, multiplier, spins, column, prize): chance}`, drawing ball by ball and showing the rule everything."""
    sizes, wheel = (table.picks, *game.marked_groups), getattr(game, "wheel", {None: 1})
    start = ((0,) * len(sizes), None, None, game.drawn)
    states = {(*start, value): Fraction(weight) / sum(wheel.values()) for value, weight in wheel.items() if weight}
    law, taken = Counter(), 0
    while states:
        following = Counter()
        for (hits, first, last, until, value), chance in states.items():
            if taken == until:
                more = {"first_ball_caught": first, "wheel": value}
                on_jackpot = table.jackpot is not None and hits[0] in table.jackpot.catches
                pays = on_jackpot or hits[0] in table.pays
                draw, column = Draw(hits[0], hits[1:], last, free_spin, pays=pays, **more), "pays"
                if table.bonus_pays is not None and game.uses_bonus_pays(draw):
                    draw, column = replace(draw, pays=on_jackpot or hits[0] in table.bonus_pays), "bonus_pays"
                until = game.drawn + game.further_balls(draw)
                if until <= taken:
                    multiplier, spins = game.judge(draw)
                    law[hits[0], multiplier, spins, column, game.prize(draw)] += chance
                    continue
            left = [size - hit for size, hit in zip(sizes, hits, strict=True)]
            for group, count in enumerate([*left, game.pool - taken - sum(left)]):
                if count:
                    after = tuple(hit + (place == group) for place, hit in enumerate(hits))
                    state = (after, group == 0 if first is None else first, group == 0, until, value)
                    following[state] += chance * Fraction(count, game.pool - taken)
        states, taken = following, taken + 1
    return dict(law)


def ball_by_ball(game, picks, free_spin):
    """Da Vinci's spin law, by drawing one ball at a time until none is owed."""
    law, states, taken = Counter(), {(0, (0,) * game.plates): Fraction(1)}, 0
    while states:
        following, left = Counter(), game.pool - taken
        for (catches, lit), chance in states.items():
            if taken == game.drawn + free_spin * game.extra_balls * sum(lit):
                law[plate_outcome(catches, lit, game.tiles)] += chance
                continue
            balls = Counter({(catches + 1, lit): picks - catches})
            for plate, tiles in enumerate(lit):
                balls[catches, tuple(sorted((*lit[:plate], tiles + 1, *lit[plate + 1 :])))] += game.tiles - tiles
            balls[catches, lit] = left - balls.total()
            for state, count in (+balls).items():
                following[state] += chance * Fraction(count, left)
        states, taken = following, taken + 1
    return dict(law)


def every_draw(game, picks, free_spin):
    """Da Vinci's spin law, by listing every set of numbered balls, and every set of extra balls that it calls for."""
    plates = [set(range(4 * plate, 4 * plate + 4)) for plate in range(game.plates)]
    tiles, picked, law = set().union(*plates), set(range(game.pool - picks, game.pool)), Counter()

    def draw(drawn, owed, chance):
        if not owed:
            law[plate_outcome(len(drawn & picked), [len(drawn & plate) for plate in plates])] += chance
            return
        batches = list(combinations(set(range(game.pool)) - drawn, owed))
        for batch in map(set, batches):
            draw(drawn | batch, free_spin * game.extra_balls * len(batch & tiles), chance / len(batches))

    draw(set(), game.drawn, Fraction(1))
    return dict(law)


def queue_walk(first, more, cap):
    """The law of the free spins played, by following the owed spins one spin at a time."""
    law, owed = Counter(), {spins: Fraction(weight, sum(first)) for spins, weight in enumerate(first)}
    for played in range(cap):
        law[played] = owed.pop(0, 0)
        following = Counter()
        for spins, chance in owed.items():
            for award, weight in enumerate(more):
                following[spins - 1 + award] += chance * Fraction(weight, sum(more))
        owed = following
    law[cap] = sum(owed.values())
    return dict(+law)


def round_laws(game, table, spin_law=any_rule):
    """The laws of a round's win, and of a bonus's win given a bonus, by recursion over (owed, left)."""

    def spin(free_spin):
        law = Counter()
        for (catches, multiplier, spins, column, prize), chance in spin_law(game, table, free_spin).items():
            win = Fraction(getattr(table, column).get(catches, 0) * multiplier) + prize * table.bet
            if table.jackpot is not None and catches in table.jackpot.catches:
                win += table.jackpot.meter
            law[min(win, table.max_win or win), spins] += Fraction(chance)
        return law

    paid, free = spin(False), spin(True)

    @cache
    def bonus(owed, left):
        if not owed or not left:
            return {0: 1}
        law = Counter()
        for (win, spins), chance in free.items():
            for rest, later in bonus(min(owed - 1 + spins, left - 1), left - 1).items():
                law[win + rest] += chance * later
        return law

    whole, alone = Counter(), Counter()
    for (win, spins), chance in paid.items():
        for rest, later in bonus(spins, getattr(game, "max_spins", spins)).items():
            whole[win + rest] += chance * later
            alone[rest] += chance * later * (spins > 0)
    total = alone.total()
    return dict(whole), {win: chance / total for win, chance in (+alone).items()} or {0: 1}


def add(*laws):
    """The law of a sum of independent quantities, in floats."""
    total = {0: 1.0}
    for law in laws:
        following = Counter()
        for a, p in total.items():
            for b, q in law.items():
                following[a + b] += p * float(q)
        total = following
    return dict(total)


def ruin(law, bet, bankroll, plays):
    balances, ruined = {Fraction(bankroll): 1.0}, 0.0
    for _ in range(plays):
        ruined += sum(chance for balance, chance in balances.items() if balance < bet)
        able = Counter()
        for balance, chance in balances.items():
            if balance >= bet:
                able[min(balance, plays * bet) - bet] += chance
        balances = add(able, law)
    return ruined


def moments(law):
    mean = sum(value * chance for value, chance in law.items())
    return mean, sum((value - mean) ** 2 * chance for value, chance in law.items())


def distance(distribution, law):
    """The sum of the differences between a Distribution's probabilities and a plain law's."""
    held = dict(distribution.items())
    return sum(abs(float(held.get(value, 0)) - float(law.get(value, 0))) for value in {*held, *law})
