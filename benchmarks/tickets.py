"""Tickets: every figure of each reference ticket, a peer's time for the same distribution, and the limits of reach."""

import contextlib
import itertools
import json
import math
import random
from fractions import Fraction
from pathlib import Path

import icepool

import davinci_math as dv
from benchmarks.measure import best_time, duration, report

CASES = json.loads((Path(__file__).parent.parent / "tests/reference/keno_tickets.json").read_text(encoding="utf-8"))
USUAL = ("369 Way Keno, table 1", "Four overlapping cards")
BESIDE_THE_PEER = (*USUAL, "Super Way Keno")
SCHEDULE = dv.SCHEDULES["videopoker"]


def every_figure(given):
    tables = {int(picks): dv.PayTable(picks, pays) for picks, pays in given["pays"].items()}
    if "groups" in given:
        ticket = dv.Ticket.ways(given["groups"], tables)
    else:
        ticket = dv.Ticket([(card, tables[len(card)]) for card in given["cards"]], fee=given.get("fee", 0))
    a = dv.analyze(ticket, game=dv.MultiplierKeno(wheel=given["wheel"]) if "wheel" in given else None)
    return a.round_win, a.total_return, a.return_variance, a.hit_frequency, a.largest_win


def by_icepool(given):
    """The distribution from a deck of the board's numbers, each named by the cards that it lies on."""
    cards = given.get("cards")
    if cards is None:
        numbers = itertools.count(1)
        groups = [[next(numbers) for _ in range(size)] for size in given["groups"]]
        some = (chosen for count in range(len(groups)) for chosen in itertools.combinations(groups, count + 1))
        unions = ([number for group in chosen for number in group] for chosen in some)
        cards = [union for union in unions if str(len(union)) in given["pays"]]

    def win(balls):
        catches = (sum(ball[place] == "1" for ball in balls) for place in range(len(cards)))
        return sum(given["pays"][str(len(card))].get(str(c), 0) for card, c in zip(cards, catches, strict=True))

    deck = icepool.Deck(["".join("01"[number in card] for card in cards) for number in range(1, 81)])
    return deck.deal(20).expand().map(win, star=False)


def scattered(cards, picks, within):
    rng = random.Random(1)
    return dv.Ticket([(rng.sample(range(1, within + 1), picks), SCHEDULE[picks]) for _ in range(cards)])


def refusal(ticket):
    with contextlib.suppress(dv.InputError):
        raise AssertionError(f"{dv.analyze(ticket).round_win} is within reach")


def run():
    for case in CASES["cases"]:
        if case["kind"] in ("way", "cards"):
            name, given = case["name"], case["inputs"]
            ours = best_time(lambda given=given: every_figure(given))
            result = duration(ours)
            if name in BESIDE_THE_PEER:
                peer = by_icepool(given)
                chances = {win: Fraction(ways, math.comb(80, 20)) for win, ways in peer.items()}
                assert chances == dict(every_figure(given)[0].items())
                theirs = best_time(lambda given=given: by_icepool(given), repeat=2)
                result += f"; icepool {duration(theirs)}, {theirs / ours:,.1f} times ours, for the distribution alone"
            report(name, result, "under 50 ms" if name in USUAL else "under 2 s")

    near, far = scattered(20, 7, 20), scattered(20, 10, 80)
    report("Twenty cards of 7 within 20 numbers", duration(best_time(lambda: dv.analyze(near).round_win, repeat=1)))
    report("Twenty scattered cards of 10: the variance", duration(best_time(lambda: dv.analyze(far).return_variance)))
    report("Twenty scattered cards of 10: the refusal", duration(best_time(lambda: refusal(far), repeat=2)), "at once")
    ways = dv.Ticket.ways([4] * 20, SCHEDULE[8])
    played = best_time(lambda: dv.simulate(ways, 10**6, seed=1, threads=1), repeat=1)
    report("Simulating 10^6 rounds of the 190-way on one thread", duration(played))
