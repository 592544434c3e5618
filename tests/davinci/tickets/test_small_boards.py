"""Random tickets on small boards, against a list of every draw."""

import math
import random
from fractions import Fraction

import pytest

import davinci_math as dv
from tests.davinci.tickets import plain


def random_table(rng, picks):
    pays = {c: rng.choice([0, 0, 1, 2, 7, Fraction(5, 2), 90]) for c in range(picks + 1)}
    jackpot = None
    if rng.random() < 0.25:
        jackpot, pays[picks] = dv.Jackpot([picks], Fraction(rng.randint(0, 2000), 4)), 0
    bet, cap = rng.choice([1, 2, "0.25"]), rng.choice([None, None, 6, "100.5"])
    return dv.PayTable(picks, pays, bet=bet, max_win=cap, jackpot=jackpot)


def random_play(seed):
    """A ticket, its cards, its game and that game's wheel."""
    rng = random.Random(seed)
    pool, fee = rng.randint(4, 11), rng.choice([0, 0, "1.5"])
    board = {"pool": pool, "drawn": rng.randint(1, pool)}
    wheel = rng.choice([{1: 1}, {1: 5, 2: 2, 10: 1}, {0: 1, Fraction(3, 2): 3}])
    game = dv.SpotKeno(**board) if len(wheel) == 1 else dv.MultiplierKeno(wheel=wheel, **board)
    if seed % 2:
        groups = [rng.randint(1, 4)]
        while sum(groups) + (size := rng.choice([1, 1, 1, 2, 2, 3, 5])) <= pool and len(groups) < 7:
            groups.append(size)
        tables = [random_table(rng, picks) for picks in {groups[0], *rng.sample(range(1, pool + 1), 3)}]
        return dv.Ticket.ways(groups, tables, fee=fee), plain.ways_of(groups, tables), game, wheel
    tables = [random_table(rng, rng.randint(1, 4)) for _ in range(3)]
    cards = [(set(rng.sample(range(1, pool + 1), t.picks)), t) for t in rng.choices(tables, k=rng.randint(1, 6))]
    cards += rng.sample(cards, rng.randint(0, 1))
    return dv.Ticket(cards, fee=fee), cards, game, wheel


@pytest.mark.parametrize("seed", range(80))
def test_every_figure(seed):
    ticket, cards, game, wheel = random_play(seed)
    wins = plain.distribution(cards, game.pool, game.drawn, wheel)
    bet = ticket.fee + sum(table.bet for _, table in cards)
    mean = sum(win * chance for win, chance in wins.items())
    a = dv.analyze(ticket, game=game)
    assert dict(a.round_win.items()) == wins
    assert (ticket.bet, a.total_return) == (bet, mean / bet)
    assert a.return_variance == sum((win - mean) ** 2 * chance for win, chance in wins.items()) / bet**2
    assert a.hit_frequency == 1 - wins.get(0, 0)
    assert (a.largest_win, a.largest_win_odds) == (max(wins), 1 / wins[max(wins)])
    assert sum(row["share"] for row in a.to_dict()["shares"]) == pytest.approx(float(mean / bet))
    if a.jackpot:
        no_jackpots = [(numbers, table.replace(jackpot=None)) for numbers, table in cards]
        fixed = sum(w * p for w, p in plain.distribution(no_jackpots, game.pool, game.drawn, wheel).items()) / bet
        assert (a.jackpot.fixed_return, a.prize_return) == (fixed, mean / bet - fixed)


@pytest.mark.parametrize("seed", range(24))
def test_the_simulator_sees_the_same(seed):
    ticket, cards, game, wheel = random_play(seed)
    wins, rounds = plain.distribution(cards, game.pool, game.drawn, wheel), 20_000
    seen, hit = dv.simulate(ticket, rounds, seed=seed, game=game), 1 - wins.get(0, 0)
    mean = sum(win * chance for win, chance in wins.items()) / ticket.bet
    assert abs(seen.total_return - mean) <= 4 * seen.standard_error + 1e-9
    assert abs(seen.hit_frequency - hit) <= 4 * math.sqrt(hit * (1 - hit) / rounds)


def test_ways_that_the_last_group_completes():
    """Until the group of 7 is decided, there are more part-made ways than the ticket has ways."""
    groups, tables = [1] * 6 + [7], [dv.PayTable(8, {5: 1, 6: 1, 7: 1, 8: 1})]
    a = dv.analyze(dv.Ticket.ways(groups, tables), game=dv.SpotKeno(pool=13, drawn=9))
    assert dict(a.round_win.items()) == plain.distribution(plain.ways_of(groups, tables), 13, 9, {1: 1})
