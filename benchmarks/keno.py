"""Keno: exact returns against icepool, the simulator against numpy, how sums of rounds grow, and real tables."""

import itertools
import math
import pickle
import tempfile

import icepool
import numpy as np

import davinci_math as dv
from benchmarks.measure import best_time, command_time, duration, in_fresh_process, report

TABLE = dv.SCHEDULES["videopoker"][10]
SETUP = "import davinci_math as dv; table = dv.SCHEDULES['videopoker'][10]; a = dv.analyze(table); a.total_return"


def icepool_base_return(table):
    """The base return by icepool's fastest route for this: an evaluator that sees each kind of ball in turn."""
    pays = {catches: int(pay) for catches, pay in table.pays.items()}

    class Win(icepool.MultisetEvaluator):
        def initial_state(self, order, outcomes, size):
            return 0, 0

        def next_state(self, state, order, kind, count):
            catches, threes = state
            return (count if kind == 0 else catches), threes + (kind in (1, 2, 3) and count == 3)

        def final_outcome(self, state, order, outcomes, size):
            return pays.get(state[0], 0) * (2 * state[1] or 1)

    return Win()(icepool.Deck({0: table.picks, 1: 4, 2: 4, 3: 4, 4: 68 - table.picks}).deal(20)).mean()


def numpy_return(table, rounds, rng):
    """Da Vinci Diamonds Keno, whole arrays of spins at a time. Paid spins use numpy's own sampler of draws."""
    pays = np.array([float(table.pays.get(catches, 0)) for catches in range(table.picks + 1)])
    board = np.repeat(np.arange(5, dtype=np.int8), [4, 4, 4, table.picks, 68 - table.picks])

    def spins(count, free):
        if free:
            balls = rng.permuted(np.tile(board, (count, 1)), axis=1)[:, :44]
            owed = 20 + 2 * np.cumsum(balls < 3, axis=1)
            balls[np.arange(44) > np.argmax(owed == np.arange(1, 45), axis=1)[:, None]] = 4
            *lit, catches = ((balls == kind).sum(axis=1) for kind in range(4))
        else:
            *lit, catches, _ = rng.multivariate_hypergeometric(np.bincount(board), 20, count, method="count").T
        lit = np.array(lit)
        win = pays[catches] * np.maximum(2 * (lit == 3).sum(axis=0), 1)
        return win.sum(), lit.sum(axis=0) * (lit == 4).sum(axis=0)

    paid = [spins(10_000, free=False) for _ in range(rounds // 10_000)]
    won, owed = sum(win for win, _ in paid), np.concatenate([awards for _, awards in paid])
    for _ in range(600):
        owed = owed[owed > 0]
        if not len(owed):
            break
        win, awards = spins(len(owed), free=True)
        won, owed = won + win, owed - 1 + awards
    return won / rounds


def exact_returns():
    assert icepool_base_return(TABLE) == dv.analyze(TABLE).base_return
    tops = itertools.count(2001)

    def new_table():
        return dv.PayTable(10, [1, 3, 6, 33, 155, 700, next(tops)])

    ours = best_time(lambda: float(dv.analyze(new_table()).total_return), number=200)
    peer = best_time(lambda: icepool_base_return(new_table()), number=3)
    result = f"{duration(ours)}; icepool's base return {duration(peer)}: {peer / ours:,.0f} times"
    report("One more table's exact return, as a float", result, "100 times")
    report(
        "The same as a fraction",
        duration(best_time(lambda: dv.analyze(new_table()).total_return.numerator, number=200)),
    )
    with tempfile.TemporaryDirectory() as empty:
        cold = in_fresh_process(
            SETUP.partition("; ")[2], setup="import davinci_math as dv", env={"EXACT_ODDS_CACHE": empty}
        )
    report("The first total return, with an empty cache", duration(cold.seconds))
    report("The distribution of a bonus's win", in_fresh_process("a.bonus_win", setup=SETUP), "about 1 s")


def commands():
    for arguments, bar in ((["--version"], ""), (["analyze", "--picks", 4, "--pays", "1,5,55"], "under 1 s")):
        report(
            f"davinci-math {arguments[0]}, start-up included",
            duration(command_time("-m", "davinci_math", *arguments)),
            bar,
        )
    with tempfile.TemporaryDirectory() as empty:
        cold = command_time("-m", "davinci_math", "reproduce", repeat=1, env={"EXACT_ODDS_CACHE": empty})
    report("davinci-math reproduce, with an empty cache", duration(cold))


def sums():
    for plays, bar in ((4_000, ""), (40_000, "about 2 s"), (400_000, ""), (10**6, ""), (10**7, "under 1 GB")):
        cost = in_fresh_process(f"dv.check_play({{table: {plays}}}, paid={plays})", setup=SETUP)
        report(f"check_play of {plays:,} rounds", cost, bar)
    for plays in (1_000, 10_000, 100_000):
        report(f"risk_of_ruin over {plays:,} rounds", in_fresh_process(f"a.risk_of_ruin(500, {plays})", setup=SETUP))


def real_tables():
    """Each row against the same work for an ordinary table, in whole bets and without a jackpot."""
    ordinary, cents = "1 3 6 33 155 700 2000", "1.05 3.17 6.4 33.33 155.5 700 2000"
    jackpot = "1 3 6 33 155 700 5000000"
    ranges = "[a.return_interval(10**power) for power in range(3, 8)]"

    def cost(work, pays, *, picks=10, options="", game="dv.DaVinci()", repeat=3):
        setup = f"{SETUP}; import warnings; warnings.simplefilter('ignore')"
        setup += f"; a = dv.analyze(dv.PayTable({picks}, {pays!r}{options}), game={game}); a.base_return"
        runs = (in_fresh_process(work, setup=setup) for _ in range(repeat))
        return min(runs, key=lambda run: run.seconds)

    def row(name, ours, bar="", **others):
        ratios = (f"{ours.seconds / other.seconds:.2g} times {what}" for what, other in others.items())
        report(name, "; ".join([str(ours), *ratios]), bar)

    usual = {figure: cost(f"a.{figure}", ordinary) for figure in ("round_win", "bonus_win")}
    for figure, ours in usual.items():
        row(f"{figure}, ordinary table", ours)
        checked = f"assert a.{figure}.error_bound < 1e-6"
        row(f"{figure}, top pay 5,000,000", cost(checked, jackpot), "about 1 s", ordinary=ours)
    row("round_win, pays in cents", cost("a.round_win", cents), ordinary=usual["round_win"])

    spot = {"picks": 6, "game": "dv.SpotKeno(pool=40, drawn=10)"}
    ours = cost("assert abs(a.risk_of_ruin(100, 10_000) - 0.6502667) < 1e-7", "1 3.68 7 16.4 1000", **spot)
    whole = cost("a.risk_of_ruin(100, 10_000)", "1 4 7 16 1000", **spot)
    row("risk_of_ruin over 10,000 rounds, spot keno in cents", ours, "about 5 s", ordinary=whole)

    usual_ranges = cost(ranges, ordinary, repeat=1)
    for name, pays in (("top pay 5,000,000", jackpot), ("pays in cents", cents)):
        row(f"A report's five ranges, {name}", cost(ranges, pays, repeat=1), ordinary=usual_ranges)
    for name, pays, cap in (
        ("whole pays", ordinary, 500),
        ("cents", cents, 500),
        ("cents", cents, 4000),
        ("a jackpot", jackpot, 10**7),
    ):
        ours = cost("assert a.total_return.error_bound <= 1e-9", pays, options=f", max_round_win={cap}", repeat=1)
        row(f"total_return, {name}, round capped at {cap:,}", ours)

    wins = dv.analyze(dv.PayTable(10, cents)).round_win
    values, twin = wins.to_arrays()[0], pickle.loads(pickle.dumps(wins))
    for name, work in (("cdf of each of", lambda: wins.cdf(values)), ("== on", lambda: wins == twin)):
        report(f"{name} {len(wins):,} values", duration(best_time(work, repeat=3)), "a fraction of a second")


def simulator():
    a, rounds = dv.analyze(TABLE), 10**6
    assert abs(numpy_return(TABLE, rounds, np.random.default_rng(1)) - a.total_return) < 4 * a.return_std / math.sqrt(
        rounds
    )
    peer = best_time(lambda: numpy_return(TABLE, rounds, np.random.default_rng(1)), repeat=3) / rounds
    for threads, name, bar in ((None, "all cores", "10 times"), (1, "one thread", "")):
        ours = best_time(lambda threads=threads: dv.simulate(TABLE, 20 * rounds, threads=threads), repeat=3) / (
            20 * rounds
        )
        result = f"{1e-6 / ours:.0f} million rounds a second; numpy {1e-6 / peer:.1f}: {peer / ours:.0f} times"
        report(f"simulate, {name}", result, bar)
    for count in (10**7, 10**8):
        cost = in_fresh_process(f"dv.simulate(table, {count})", setup=f"{SETUP}; dv.simulate(table, 1)")
        report(f"simulate {count:,} rounds", cost)


def run():
    exact_returns()
    commands()
    sums()
    real_tables()
    simulator()
