"""The text of game logs: what is read, what is refused, and that what is written reads back."""

import contextlib
import io
import random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import yatzy_math as ym
from tests.yatzy.games import EXAMPLE, SHORT_CARD, STORED, play_at_random, read, written

PLAIN = """\
rules: yatzy13
13356 keep 33 | 23345 keep 2345 | 23456 large_straight
66666 five_of_a_kind
"""


def test_the_plain_form_is_what_is_written():
    game = ym.Game().roll("13356").keep("33").roll("245").keep("2345").roll("6").score("large_straight")
    game = game.roll("66666").score("five_of_a_kind")
    assert (written(game), read(PLAIN)) == (PLAIN, game)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("6 5 3 3 1 KEEP 3 3|3,3,2,2,3 Full House", "13356 keep 33 | 22333 full_house"),
        ("[1, 3, 3, 5, 6] hold (3, 3) -> 33 223: full-house", "13356 keep 33 | 22333 full_house"),
        ("| 1-3-3-5-6, keep: 3-3 | 22333 | fh. |", "13356 keep 33 | 22333 full_house"),
        ("13356\tkeep33\xa0|\t２２３３３ score full house # at last", "13356 keep 33 | 22333 full_house"),
        ("⚀⚂⚂⚄⚅ reroll 156 → ⚁⚁⚂⚂⚂ in full house", "13356 keep 33 | 22333 full_house"),
        *((f"13356 {none} | 12345 ones", "13356 keep none | 12345 ones")
          for none in ("keep", "keep -", "keep 0", "keep nothing", "Keep None", "keep []", "reroll all")),
        *((f"23456 {stand} large straight", "23456 large_straight")
          for stand in ("keep all |", "keep all | 23456", "keep 65432 | 23456", "keep all", "keep 2 3 4 5 6,",
                        "keep all five | 23456 keep all | 23456", "keep all | 23456 keep 23456 | 23456 keep all |")),
        ("23456 keep all | 23456 keep 6 | 16666 sixes", "23456 keep 23456 | 23456 keep 6 | 16666 sixes"),
        *((f"33345 three of a kind{points}", "33345 three_of_a_kind")
          for points in (" 9", " = 9", ": 9", " (9)", ", 9 points", " - 9", " +9", " for 9 pts", "=9", " [9]")),
        ("3 3 3 4 5 3 of a kind 9", "33345 three_of_a_kind"),
        ("3,3,3,4,5,3k", "33345 three_of_a_kind"),
        ("33345 keep all 3 of a kind", "33345 three_of_a_kind"),
        ("1 1 2 3 4 1s 2", "11234 ones"),
        ("11234 scratch Yahtzee 0", "11234 five_of_a_kind"),
        ("2 2 3 3 5 2 pair", "22335 two_pairs"),
        ("2 3 3 5 2 pair", "22335 one_pair"),
        ("2 3 3 5 1 pair 6", "12335 one_pair"),
        *((f"{number} 11234 ones", "11234 ones") for number in ("1.", "1)", "Turn 1:", "round 1", "-", "* Turn 1 -")),
        ("13356 keep 33 | 245 keep 2345 | 6 large straight", "13356 keep 33 | 23345 keep 2345 | 23456 large_straight"),
        ("13356 keep 33 | 3 4 5 3 of a kind 9", "13356 keep 33 | 33345 three_of_a_kind"),
        ("13356 reroll 1 | 6 6s", "13356 keep 3356 | 33566 sixes"),
        ("13356 keep 33 | 5 5 2 2 pair", "13356 keep 33 | 23355 two_pairs"),
        ("13356 keep 33 | 5 5 2 pair", "13356 keep 33 | 23355 one_pair"),
        ("13356 keep 1 | 5 5 6 6 2 pair", "13356 keep 1 | 15566 two_pairs"),
        ("13356 keep 1 | 1 5 6 6 2 pair", "13356 keep 1 | 12566 one_pair"),
        ("13356 keep 33 | 245", "13356 keep 33 | 23345"),
        ("13356", "13356"),
        ("13356 keep 33 |", "13356 keep 33"),
        ("13356 keep 33 | 2 3 3 4 5", "13356 keep 33 | 23345"),
    ],
)  # fmt: skip
def test_turns_as_people_type_them(typed, plain):
    assert written(read(typed, rules="scandinavian")) == f"rules: scandinavian\n{plain}\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_files_as_people_save_them(tmp_path, encoding, line_end):
    text = "\n # note\n RULES = Yahtzee Free Joker # ours\n\n-----\nSyd-Øst : 66666 yahtzee\n\nsyd-øst:12345"
    path = tmp_path / "game.txt"
    path.write_bytes(text.replace("\n", line_end).encode(encoding))
    expected = ym.Game("Syd-Øst", rules="yahtzee-free-joker").roll("66666").score("five_of_a_kind").roll("12345")
    assert ym.read_game(path) == ym.read_game(str(path)) == expected
    with path.open("rb") as binary, path.open(encoding=encoding) as decoded:
        assert ym.read_game(binary) == ym.read_game(decoded) == expected


def test_a_mark_in_a_file_that_was_opened_as_text():
    assert read("\ufeff" + PLAIN) == read(PLAIN)


def test_missing_rules_must_be_given():
    with pytest.raises(ym.InputError, match=r"does not say which rules.*--rules"):
        read("12346 small straight")
    assert read("12346 small straight", rules="yahtzee").card.total == 30
    assert read("33345 3k", rules="yatzy13").card.total == 9
    assert read("33345 3k", rules="yahtzee").card.total == 18
    with pytest.raises(ym.InputError, match=r"line 1: .* yatzy13, but other rules were given: yahtzee"):
        read(PLAIN, rules="yahtzee")


@pytest.mark.parametrize("points", ["", "30", "130", "30 + 100"])
def test_points_with_an_extra_bonus(points):
    assert read(f"rules: yahtzee\n66666 yahtzee\n66666 sixes {points}").card.total == 180


FINISHED = "".join(f"11234 {box}\n" for box in ym.RULES["yatzy13"].boxes)


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("\n# note\n13356 keep 44 | 12344 fours", 3, "cannot keep 44: the dice are 13356"),
        ("13356 keep 33 | 12345 fours", 1, "33 was kept, but the next roll, 12345, does not hold it"),
        ("13356 keep all | 13355 fives", 1, "13356 was kept"),
        ("13356 keep 3 | 13356 keep 3 | 13356 keep 3 | 13356 ones", 1, "no fourth roll"),
        ("13356 keep all | 13356 keep all | 13356 keep all | 13356 ones", 1, "no fourth roll"),
        ("13356 chance\r\n\r\n13356 Chance", 3, "chance is already filled, with 18"),
        ("rules: yahtzee\n66666 yahtzee\n66666 chance", 3, "the joker is forced"),
        ("rules: yahtzee\n66666 yahtzee\n66666 sixes 30+50", 3, r"scores 30\+100 in sixes"),
        ("33345 3 of a kind 18", 1, "scores 9 in three_of_a_kind under yatzy13, not 18"),
        ("13356 chance -18", 1, "unknown box"),
        (FINISHED + "11234 ones", 14, "after the end"),
        ("N: 11234 ones\nS: 11234 ones\nS: 11234 twos", 3, "S is out of turn: N is next"),
        ("N: 11234 ones\nN: 11234 twos\nS: 11234 ones", 3, "'S' is not one of the players, who are: N"),
        ("N: 11234 ones\nS: 11234 ones\nN: 11234 twos\nZ: 11234 twos", 4, "'Z' is not one of the players"),
        ("players: N, S\nS: 11234 ones", 2, "out of turn"),
        ("N: 11234 ones\n11234 twos", 2, "name is missing"),
        ("players: 2\n11234 twos", 2, "name is missing"),
        ("11234 ones\nS: 11234 twos", 2, "Name every turn, or none"),
        ("1: 11234 ones\n2: 11234 twos", 1, "a player or a turn"),
        ("13356 keep 33\n23345 threes", 1, "ends without a box"),
        ("13356 keep 33 threes", 1, "roll between keep 33 and threes is missing"),
        ("13356 keep 33 | threes", 1, "next roll is missing"),
        ("13356 | 23345 threes", 1, "say which of 13356 to keep"),
        ("13356 keep 33 23345 threes", 1, r"Put \| before the next roll"),
        ("13356 keep 33 | 2456 threes", 1, "five dice, 3 of them new, but '2456' has 4"),
        ("13356 keep 33 | 33245 ones\n245 threes", 2, "five dice, but '245' has 3"),
        ("13356 keep", 1, "say which dice were kept"),
        ("13356 ones | 13356 twos", 1, "one turn a line"),
        ("133566 ones", 1, "'133566' has 6"),
        ("1333 3 of a kind", 1, "'1333' has 4"),
        ("13357 ones", 1, "not 7"),
        ("13356 chanse 18", 1, "unknown box 'chanse'. Did you mean 'chance'"),
        ("13356 two pairs", 1, "yatzy13 has no box two_pairs"),
        ("pass", 1, "begins with the dice"),
        ("Friday's game\nrules: yahtzee", 1, "Put # before a comment"),
        ("3 of a kind", 1, "five dice is missing"),
        ("North 13356 ones", 1, "'Name:'"),
        ("North:", 1, "neither a turn"),
        ("rule: yahtzee", 1, "neither a turn"),
        *((text, line, f"'{note}' is neither a turn.* Put # before a comment")
          for note in ("Date: 2024-05-01", "Date: 1 May 2024", "Date: 1-5-2024", "Time: 19:30", "Total: 25", "N: 25",
                       "Total: 25 points", "2024-05-01")
          for text, line in [(f"{note}\nrules: yacht\n13356 ones", 1), (f"N: 13356 ones\n{note}", 2),
                             (f"{FINISHED}{note}", 14)]),
        ('rules: {"version": 1', 1, "not in valid JSON"),
        ('rules: {"version": 1, "extends": "yacht", "dice": null}', 1, "dice must be"),
        ("rules: yatzee", 1, "Did you mean 'yahtzee'"),
        ("rules:", 1, "no value"),
        ("13356 ones\nrules: yahtzee", 2, "above the first turn"),
        ("rules: yacht\nrules: yacht", 2, "set once"),
        ("version: 2", 1, "reads version 1"),
        ("\nseed: soon", 2, "whole number"),
        ("players: N, n", 1, "two players"),
        ("1" * 301, 1, "at most 300"),
    ],
)  # fmt: skip
def test_an_impossible_line_is_named(text, line, message):
    with pytest.raises(ym.InputError, match=rf"^the game log, line {line}: .*{message}"):
        read(text, rules=None if "rules" in text else "yatzy13")


def test_what_is_no_log_is_refused(tmp_path):
    closed = io.StringIO()
    closed.close()
    for source, message in [
        (io.StringIO("# nothing\n"), "no game in it"),
        (io.StringIO("#" * 1_000_001), "larger than the limit"),
        (io.BytesIO(b"PK\x03\x04\0\0\x81\x9d\x90\x8f\xff\xfe1234"), "not text"),
        (io.TextIOWrapper(io.BytesIO(PLAIN.encode("utf-16")), "utf-8"), '"rb"'),
        (closed, "cannot be read"),
        (tmp_path, "cannot be read"),
        (tmp_path / "none.txt", "none.txt: cannot be read"),
        (PLAIN, "StringIO"),
        (3, "a path or an open file"),
    ]:
        with pytest.raises(ym.InputError, match=message):
            ym.read_game(source)


def test_house_boxes_named_like_the_notation(tmp_path):
    boxes = ["run", "run_4", "hold", "reroll", "upkeep", "in", "all", "score_run", "none", "for"]
    path = tmp_path / "odd.toml"
    path.write_text("version = 1\n[boxes]\n" + "".join(f"{box} = {{run = 2, points = 4}}\n" for box in boxes), "utf-8")
    game = play_at_random(ym.Game(rules=path), 1)
    assert read(written(game)) == game
    with pytest.raises(ym.InputError, match="can mean run_4 or run"):
        read("12345 run 4", rules=path)


@st.composite
def players(draw):
    names = st.sampled_from(["Player 1", "Computer", "=1+1", "[b]", '"N"', "北"]) | st.text(min_size=1, max_size=6)
    seats = draw(st.lists(st.tuples(names, st.sampled_from([None, "mean", "win"])), min_size=1, max_size=3))
    with contextlib.suppress(ym.InputError):
        return ym.Game([ym.Player(name, computer=goal) for name, goal in seats]).players
    return assume(False)


@given(
    players(),
    st.sampled_from([*ym.RULES, SHORT_CARD]),
    st.none() | st.integers(0, 2**64 - 1),
    st.integers(0, 10**6),
    st.integers(0, 200),
)
def test_what_is_written_reads_back_equal(players, rules, seed, moves, steps):
    game = play_at_random(ym.Game(players, rules=rules, seed=seed), moves, steps)
    assert read(written(game)) == game


def damaged_logs(count):
    rng = random.Random(1)
    logs = [path.read_bytes()[:400] for path in (EXAMPLE, *sorted(STORED.glob("game_v1*.txt")))]
    words = ["keep", "all", "none", "reroll", "rules:", "seed:", "players:", "checksum:", "(computer)", "٣", "²", "ſ"]
    pieces = [piece.encode() for piece in [*words, *"0167|:#,-+=()[]\"'/~\\ \n\0\ufeff\u2028", "9" * 5000]] + [b"\xff"]
    for _ in range(count):
        content = bytearray(rng.choice(logs))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(content))
            content[at : at + rng.choice([0, 0, 1, 5, 12])] = rng.choice([b"", *pieces])
        yield bytes(content)


@pytest.mark.parametrize("count", [1000, pytest.param(10_000, marks=pytest.mark.slow)])
def test_a_damaged_log_gives_a_game_or_an_input_error(count, monkeypatch):
    monkeypatch.chdir(STORED)
    games = []
    for content in damaged_logs(count):
        with contextlib.suppress(ym.InputError):
            games.append(ym.read_game(io.BytesIO(content)))
    assert 0 < len(games) < count
    assert all(read(written(game)) == game for game in games)
