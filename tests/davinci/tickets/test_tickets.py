"""Tickets in every task, and what is refused."""

import json
import math
import pickle
import random
from fractions import Fraction

import pytest

import davinci_math as dv
from tests.davinci.tickets import plain

PICK2, PICK4 = dv.PayTable(2, [12]), dv.PayTable(4, "2,5,91")
PICK8 = dv.PayTable(8, {5: 9, 6: 90, 7: 1500, 8: 20000})
TICKET = dv.Ticket.ways([2, 2, 2], [PICK2, PICK4])


@pytest.fixture(scope="module")
def scattered():
    rng = random.Random(1)
    return dv.analyze(dv.Ticket([(rng.sample(range(1, 81), 8), PICK8) for _ in range(20)]))


def test_a_card_played_twice_is_a_table_at_twice_the_bet():
    ticket, table = dv.Ticket([({3, 9, 27, 80}, PICK4)] * 2), dv.PayTable(4, "4,10,182", bet=2, game="spot")
    a, b = dv.analyze(ticket), dv.analyze(table)
    assert a.return_interval(500) == b.return_interval(500)
    assert a.net_win(50).cdf(0) == pytest.approx(b.net_win(50).cdf(0))
    assert a.risk_of_ruin(40, 100) == pytest.approx(b.risk_of_ruin(40, 100))
    assert a.base_return_rows() == b.base_return_rows()
    assert a.volatility_index() == pytest.approx(b.volatility_index())
    mixed, plain_check = dv.check_play({ticket: 300, table: 200}, paid=1100), dv.check_play({table: 500}, paid=1100)
    assert mixed.chance_at_least == pytest.approx(plain_check.chance_at_least)
    assert mixed.expected_paid == plain_check.expected_paid


def test_records():
    record = json.loads(json.dumps(dv.analyze(TICKET).to_dict()))
    assert (record["bet"], record["largest_win"], record["game_played"]) == (6, 3 * 12 + 3 * 91, "Spot Keno")
    assert [(row["picks"], row["count"]) for row in record["shares"]] == [(2, 3), (4, 3)]
    assert record["shares"][0]["share"] == pytest.approx(12 * 20 * 19 / (80 * 79) / 2)
    assert list(dv.summary({"Ways": TICKET, "Straight": PICK4}, game="spot").name) == ["Ways", "Straight"]
    assert dv.summary(TICKET).total_return[0] == record["total_return"]


def test_a_ticket_is_a_value():
    assert pickle.loads(pickle.dumps(TICKET)) == TICKET == dv.Ticket.ways((2, 2, 2), {4: PICK4, 2: PICK2, 8: PICK8})
    assert pickle.loads(pickle.dumps(dv.analyze(TICKET))).largest_win == 309
    assert "&lt;b&gt;" in dv.Ticket([({1, 2}, PICK2)], name="<b>")._repr_html_()


def test_sizes_choose_the_ways():
    assert dv.Ticket.ways([2, 2, 2], [PICK2, PICK4], sizes=[4]).tables == {PICK4: 3}


def test_eighty_kings_always_win_the_same():
    a = dv.analyze(dv.Ticket.ways([1] * 80, PICK8))
    win = sum(pay * math.comb(20, c) * math.comb(60, 8 - c) for c, pay in PICK8.pays.items())
    assert (a.table.bet, a.round_win.items(), a.return_variance) == (math.comb(80, 8), [(win, 1)], 0)


def test_ways_equal_their_cards_on_the_full_board():
    groups, tables = [4, 3, 2, 2, 1, 1], [PICK2, PICK4, PICK8]
    ways, cards = dv.analyze(dv.Ticket.ways(groups, tables)), dv.analyze(dv.Ticket(plain.ways_of(groups, tables)))
    assert (ways.round_win, ways.return_variance) == (cards.round_win, cards.return_variance)


def test_cards_that_slide_along_the_board_are_within_reach():
    a = dv.analyze(dv.Ticket([(range(start, start + 4), PICK4) for start in range(1, 41)]))
    assert (a.round_win.mean() / 40, a.round_win.var() / 1600) == (a.total_return, a.return_variance)
    assert a.largest_win == 17 * 91 + 2 * (5 + 2)  # twenty balls in a row


def test_the_game_comes_from_the_tables():
    wheel = dv.MultiplierKeno(pool=40, wheel={1: 1, 3: 1})
    assert dv.analyze(dv.Ticket.ways([2, 2], [PICK2, PICK4.replace(game=wheel)])).game == wheel
    with pytest.raises(dv.InputError, match="contradicts"):
        dv.analyze(dv.Ticket.ways([2, 2], [PICK2.replace(game="spot"), PICK4.replace(game=wheel)]))


def test_a_win_that_is_certain_has_no_risk():
    a = dv.analyze(dv.Ticket.ways([1] * 80, dv.PayTable(1, [3])))
    assert tuple(a.return_interval(1000)) == (0.75, 0.75)
    assert a.net_win(10).support() == (-200, -200)
    assert (a.risk_of_ruin(100, 2), a.risk_of_ruin(100, 3)) == pytest.approx((0, 1), abs=1e-7)


def test_a_progressive_on_five_ways():
    jackpot = dv.Jackpot([8], 100_000, seed=50_000, contribution="0.10")
    table = dv.PayTable(8, {5: 15, 6: 175, 7: 1480}, bet=2, jackpot=jackpot, game="spot")
    one, five = dv.analyze(table).jackpot, dv.analyze(dv.Ticket.ways([2] * 5, table)).jackpot
    assert five.odds == one.odds / 5
    assert (five.break_even_meter, five.long_run_return) == (one.break_even_meter, one.long_run_return)
    mixed = dv.Ticket.ways([2] * 5, [table, PICK4], fee=1)
    meter = dv.analyze(mixed).jackpot.break_even_meter
    even = dv.Ticket.ways([2] * 5, [table.replace(jackpot=dv.Jackpot([8], meter)), PICK4], fee=1)
    assert dv.analyze(even).total_return == 1


def test_two_jackpots_have_no_one_break_even_meter():
    tables = [dv.PayTable(picks, {}, jackpot=dv.Jackpot([picks], 10 * picks)) for picks in (1, 2)]
    jackpot = dv.analyze(dv.Ticket.ways([1, 1], tables)).jackpot
    assert (jackpot.break_even_meter, 1 / jackpot.odds) == (None, Fraction(2, 4) + Fraction(20 * 19, 80 * 79))


def test_out_of_reach_keeps_the_return_and_variance(scattered):
    assert scattered.total_return == dv.analyze(PICK8, game="spot").total_return
    cards = scattered.table.cards
    alone = dv.analyze(dv.Ticket(cards[:1])).round_win.var()
    pairs = [dv.analyze(dv.Ticket([a, b])).round_win.var() - 2 * alone for i, a in enumerate(cards) for b in cards[:i]]
    assert scattered.return_variance == (20 * alone + sum(pairs)) / 400
    record = scattered.to_dict()
    assert (record["hit_frequency"], record["largest_win"], record["return_table"]) == (None, None, None)
    assert "Return" in scattered._repr_html_()


@pytest.mark.parametrize(
    "ask",
    [
        lambda a: a.round_win,
        lambda a: a.hit_frequency,
        lambda a: a.largest_win,
        lambda a: a.return_interval(100),
        lambda a: a.risk_of_ruin(100, 10),
    ],
)
def test_out_of_reach_refuses_the_rest(scattered, ask):
    with pytest.raises(dv.InputError, match=r"out of reach.*scattered"):
        ask(scattered)


def test_a_seed_plays_alike_on_any_threads():
    assert dv.simulate(TICKET, 60_000, seed=3, threads=1) == dv.simulate(TICKET, 60_000, seed=3, threads=2)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: dv.Ticket([]), "the cards"),
        (lambda: dv.Ticket([{1, 2, 3}]), "card 1 must be a pair"),
        (lambda: dv.Ticket([({1, 2, 3}, PICK4)]), "card 1 has 3 numbers, but its table is for pick 4"),
        (lambda: dv.Ticket([([1, 1], PICK2)]), "1 is marked twice"),
        (lambda: dv.Ticket([([0, 1], PICK2)]), "at least 1"),
        (lambda: dv.Ticket([("12", PICK2)]), "must be a list"),
        (lambda: dv.Ticket([({1, 2}, PICK2)], fee=-1), "fee"),
        (lambda: dv.Ticket.ways([3, 3], PICK4), "no way of 4. Their ways have the sizes 3, 6"),
        (lambda: dv.Ticket.ways([2, 0], PICK2), "size of a group"),
        (lambda: dv.Ticket.ways([2, 2], PICK2, sizes=[4]), "no pay table for pick 4"),
        (lambda: dv.Ticket.ways([2, 2], [PICK2, PICK2.replace(bet=2)]), "one pay table for pick 2"),
        (lambda: dv.Ticket.ways([2, 2], PICK2.replace(max_round_win=20)), "each card or the whole ticket"),
        (lambda: dv.analyze(dv.Ticket.ways([4] * 21, PICK8)), "does not fit.*84 numbers"),
        (lambda: dv.analyze(dv.Ticket([({1, 71}, PICK2)]), game=dv.SpotKeno(pool=70)), "does not fit.*number 71"),
        (lambda: dv.analyze(dv.Ticket.ways([2, 2], PICK2.replace(bonus_pays=[9]))), "bonus_pays"),
        (lambda: dv.analyze(dv.Ticket.ways([2, 2], PICK2.replace(game="caveman"))), "no meaning for several cards"),
        (lambda: dv.simulate(TICKET, game=dv.DaVinci()), "no meaning for several cards"),
        (lambda: dv.analyze(TICKET).base_return_table(by="catches"), "own catches"),
        (lambda: dv.return_weights(TICKET), "picks"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(dv.InputError, match=message):
        make()
