"""Jackpots, prizes and tickets in everything that follows from a round's distribution, beside plain programs."""

from bisect import bisect_left
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import accumulate

import pytest

import davinci_math as dv
from tests.davinci import plain
from tests.davinci.tickets import plain as plain_tickets

BOARD = {"pool": 10, "drawn": 4}
WHEEL = {1: 3, Fraction(5, 2): 1}
PAIR = dv.PayTable(2, ["0.5", 4], bet="0.5")
PROGRESSIVE = dv.PayTable(3, {2: "1.5"}, jackpot=dv.Jackpot([3], meter="21.25"))
TRIPLE_DIAMOND = dv.TripleDiamond(chance="1/5", cash="1.5", free_spins=2, **BOARD)
TABLES = {
    "prizes": (PAIR, TRIPLE_DIAMOND),
    "prizes alone": (dv.PayTable(2, {}), TRIPLE_DIAMOND),
    "prizes under a spin's cap": (PAIR.replace(max_win="4.5"), TRIPLE_DIAMOND),
    "prizes and a jackpot under a round cap": (PROGRESSIVE.replace(max_round_win=24), TRIPLE_DIAMOND),
    "a jackpot in free spins": (PROGRESSIVE, dv.Cleopatra(free_spins=2, **BOARD)),
    "a jackpot above the round's cap": (PROGRESSIVE.replace(max_round_win=8), dv.Cleopatra(free_spins=3, **BOARD)),
}
CARDS = {
    "ways": plain_tickets.ways_of([2, 1, 1], [PAIR, PROGRESSIVE]),
    "overlapping cards": [({1, 2}, PAIR), ({2, 3, 4}, PROGRESSIVE.replace(max_win=20)), ({1, 2}, PAIR)],
}


@cache
def case(name):
    """The analysis, and the plain `{win: chance}` of a round."""
    if name in CARDS:
        ticket = dv.Ticket(CARDS[name], fee="0.25")
        wins = plain_tickets.distribution(CARDS[name], wheel=WHEEL, **BOARD)
        return dv.analyze(ticket, game=dv.MultiplierKeno(wheel=WHEEL, **BOARD)), wins
    (table, game), wins = TABLES[name], Counter()
    for win, chance in plain.round_laws(game, table)[0].items():
        wins[min(win, table.max_round_win or win)] += chance
    return dv.analyze(table, game=game), wins


each_case = pytest.mark.parametrize("name", [*TABLES, *CARDS])


@each_case
def test_the_net_win(name):
    a, wins = case(name)
    net, (mean, variance) = a.net_win(3), plain.moments(wins)
    assert plain.distance(net, plain.add(wins, wins, wins, {-3 * a.table.bet: 1})) <= net.error_bound < 1e-9
    assert (net.mean(), net.var()) == pytest.approx((3 * (mean - a.table.bet), 3 * variance), rel=1e-8)


@each_case
def test_the_range_of_the_return(name):
    a, wins = case(name)
    three = plain.add(wins, wins, wins)
    amounts = sorted(three)
    reached = list(accumulate(map(three.get, amounts)))
    ends = [amounts[bisect_left(reached, level)] for level in (0.05, 0.95)]
    assert a.return_interval(3, confidence=0.9) == pytest.approx([end / (3 * a.table.bet) for end in ends])


@each_case
@pytest.mark.parametrize(("bets", "plays"), [("2.6", 10), ("1.3", 3)])
def test_the_risk_of_ruin(name, bets, plays):
    a, wins = case(name)
    bankroll = Fraction(bets) * a.table.bet
    assert a.risk_of_ruin(bankroll, plays) == pytest.approx(plain.ruin(wins, a.table.bet, bankroll, plays), abs=1e-8)


@pytest.mark.parametrize("paid", [0, "7.5", "21.25", 60])
def test_a_check_of_tickets_and_tables_in_several_games(paid):
    names = ["a jackpot in free spins", "prizes and a jackpot under a round cap", "prizes"]
    mix = {case(name)[0].table.replace(game=case(name)[0].game): 1 for name in names}
    mix[dv.Ticket([(card, table.replace(game=dv.SpotKeno(**BOARD))) for card, table in CARDS["ways"]])] = 2
    ways = plain_tickets.distribution(CARDS["ways"], wheel={1: 1}, **BOARD)
    total, check = plain.add(ways, ways, *(case(name)[1] for name in names)), dv.check_play(mix, paid=paid)
    assert check.chance_at_least == pytest.approx(sum(p for win, p in total.items() if win >= check.paid), abs=1e-9)
    assert check.chance_at_most == pytest.approx(sum(p for win, p in total.items() if win <= check.paid), abs=1e-9)
    assert float(check.expected_paid) == pytest.approx(plain.moments(total)[0])
