"""Tickets and jackpots in the commands, and the file of cards."""

import csv
import json
import random
from fractions import Fraction

import pytest

import davinci_math as dv
from davinci_math.cli import main
from davinci_math.tickets.card_file import read_cards
from tests.support import invoke

PICK3 = ("--picks", 3, "--pays", "2,46")
TASKS = [("analyze",), ("risk", "--plays", 50), ("simulate", "--rounds", 2000, "--seed", 1)]
TASKS += [("check-play", "--plays", 50, "--paid", 60)]


def document(*arguments):
    return json.loads(invoke(main, *arguments, "--format", "json").stdout)


def test_369_way_from_a_file(tmp_path):
    pays = {3: "1,0,2,11", 6: "1,0,0,2,5,49,1000", 9: "1,0,0,0,1,5,40,400,1000,5000", 4: "1,5,55"}
    dv.write_pay_tables([dv.PayTable(picks, listed) for picks, listed in pays.items()], tmp_path / "pays.json")
    (entry,) = document("analyze", tmp_path / "pays.json", "--ways", "3,3,3", "--fractions")["tables"]
    assert Fraction(entry["total_return"]) == Fraction(904907768, 1067961895)
    assert [row["count"] for row in entry["shares"]] == [3, 3, 1]
    assert document("analyze", tmp_path / "pays.json", "--ways", "3x3", "--sizes", "3,9")["tables"][0]["bet"] == 4


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task[0])
def test_every_command_plays_a_ticket_and_names_the_game(task):
    arguments = (*task, *PICK3, "--ways", "2-1-1", "--fee", 1, "--wheel", "1:3,2:1")
    assert "Ticket: groups 2-1-1, 2 ways of 3, bet 3 with a fee of 1" in " ".join(
        invoke(main, *arguments).stdout.split()
    )
    found = document(*arguments)
    assert (found["game"]["name"], found["tables"][0]["largest_win"]) == ("multiplier", 2 * 46 * 2)
    rows = csv.DictReader(invoke(main, *arguments, "--format", "csv").stdout.splitlines())
    assert [row["game_played"] for row in rows] == ["Multiplier Keno"]


def test_out_of_reach(tmp_path):
    rng, cards = random.Random(1), tmp_path / "cards.txt"
    cards.write_text("\n".join(" ".join(map(str, rng.sample(range(1, 81), 8))) for _ in range(20)))
    given = ("--schedule", "videopoker", "--cards", cards)
    result = invoke(main, "analyze", *given, "--by", "share", "--format", "csv")
    assert "out of reach" in result.stderr
    assert len(result.stdout.splitlines()) == 21
    assert "out of reach" in invoke(main, "risk", *given, status=2).stderr
    assert "out of reach" in invoke(main, "simulate", *given, "--rounds", 1000, "--seed", 1).stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--ways", "3,x"), "such as 4,3,2"),
        (("--ways", "3,3", "--sizes", "3-6"), "such as 4,3,2"),
        (("--ways", "3", "--cards", "cards.txt"), "in one way"),
        (("--sizes", "3"), "needs --ways"),
        (("--fee", "1"), "needs a ticket"),
        (("--ways", "3,3", "--game", "cleopatra"), "no meaning"),
        (("--ways", "3,3", "--pool", 5, "--drawn", 2), "does not fit"),
    ],
)
def test_refusals(options, message):
    assert message in invoke(main, "analyze", *PICK3, *options, status=2).stderr


def cards_in(tmp_path, text):
    (tmp_path / "cards.csv").write_text(text, encoding="utf-8")
    return [set(card.numbers) for card in read_cards(tmp_path / "cards.csv", dv.SCHEDULES["videopoker"].values())]


@pytest.mark.parametrize(
    "text",
    [
        "4 8 15\n16 23 42 80",
        "\ufeffMy cards\r\n\r\n04, 08, 15,\r\n16,23,42,80  # the lucky one\r\n",
        "4;8;15;\n;;;\n16;23;42;80\n",
        "Numbers,,,\n4,8,15\n16,23,42,80",
        'N1,N2,N3,N4,Card,Notes\n4,8,15,,1,"since May 2, 2020"\n16,23,42,80,2,',
        "4-8-15\n16-23-42-80",
        "Card 1: 4 8 15\nB: 16 23 42 80",
        "1: 4 8 15\n2: 16, 23, 42, 80",
        "Card 1,4,8,15\nCard 2,16,23,42,80",
        "Card,Number 1,Number 2,Number 3,Number 4\n1,4,8,15,\n2,16,23,42,80",
        ",n1,n2,n3,n4\n0,4,8,15,\n1,16,23,42,80.0",
        'Name\tNumbers\nA\t"4, 8, 15"\nB\t"16, 23, 42, 80"',
    ],
)
def test_cards_as_people_write_them(tmp_path, text):
    assert cards_in(tmp_path, text) == [{4, 8, 15}, {16, 23, 42, 80}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no card"),
        ("1 2\n1-6", "line 2: '1-6' is not a number"),
        ("Card 1 4 8 15", "'Card' is not a number"),
        ("Card  Numbers\n1  4 8 15\n2  16 23 42", "line 1: .* the card's own number"),
        ("l,2,3", "'l' is not a number"),
        ("4 8 8", "line 1: the number 8 is marked twice"),
        ("4 8 1.5", "'1.5' is not a number"),
        ("7", "no pay table for pick 1"),
        ("Bet,First,Second\n5,4,8", "the column 'Bet'"),
        ("Bet,N1,N2\n5,4,8", "the column 'Bet'"),
        ("4,8,15\n16,23,#REF!", "line 2: '#REF!'"),
        ("4,8,15\n#N/A,#N/A", "line 2: '#N/A'"),
    ],
)
def test_cards_that_are_refused(tmp_path, text, message):
    with pytest.raises(dv.InputError, match=message):
        cards_in(tmp_path, text)


@pytest.mark.parametrize("task", [TASKS[0], TASKS[2]], ids=lambda task: task[0])
def test_a_rare_win_does_not_print_as_none(task):
    """All ten of ten come once in 8,911,711 draws."""
    assert "1.12e-05%" in invoke(main, *task, "--picks", 10, "--pays", 1, "--ways", 10).stdout
