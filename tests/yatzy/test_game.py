"""The game's logic, and the computer player."""

import pickle
from collections import Counter
from dataclasses import FrozenInstanceError

import numpy as np
import pytest
from scipy import stats

import yatzy_math as ym
from tests.yatzy.games import SHORT_CARD, play_at_random, play_by_advice, read
from tests.yatzy.positions import FIVE_DICE
from yatzy_math.play.computer import computer_move


def test_a_turn_step_by_step():
    game = ym.Game(["North", "South"])
    assert (game.player.name, game.dice, game.rolls_left, game.choices) == ("North", None, 3, {})
    game = game.roll("6 5 3 3 1")
    assert (game.dice, game.rolls_left, game.choices["threes"]) == ((1, 3, 3, 5, 6), 2, 6)
    game = game.keep("33")
    assert (game.dice, game.kept, game.rolls_left) == (None, (3, 3), 2)
    assert game.roll("245") == game.roll("23345")
    game = game.roll("245").keep("2345").roll([6]).score("Large Straight")
    rolls, keeps = ((1, 3, 3, 5, 6), (2, 3, 3, 4, 5), (2, 3, 4, 5, 6)), ((3, 3), (2, 3, 4, 5))
    assert game.turns == (ym.Turn("North", 1, rolls, keeps, "large_straight", 40),)
    assert (game.player.name, game.kept, game.winners) == ("South", (), ())
    assert game.opponents == ({"large_straight": 40},)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (lambda game: game.score("chance"), "roll the dice first"),
        (lambda game: game.keep("1"), "roll the dice first"),
        (lambda game: game.roll("1234"), "five dice"),
        (lambda game: game.roll("12347"), "1 to 6"),
        (lambda game: game.roll().roll(), "to keep before the next roll"),
        (lambda game: game.roll("13356").keep("333"), "cannot keep 333"),
        (lambda game: game.roll("13356").keep("33").roll("12345"), "33 was kept"),
        (lambda game: game.roll().keep("").score("chance"), "roll the dice first"),
        (lambda game: game.roll().keep().roll().keep().roll().keep(), "no fourth roll"),
        (lambda game: game.roll().keep().roll().keep().roll().roll(), "no fourth roll"),
        (lambda game: game.roll().score("chance").roll().score("chance"), "already filled"),
        (lambda game: game.roll().play("chance"), "takes a Move"),
        (lambda game: play_at_random(game, 1).roll(), "game is over"),
    ],
)
def test_illegal_steps_are_refused(step, message):
    with pytest.raises(ym.InputError, match=message):
        step(ym.Game(seed=1))


@pytest.mark.parametrize(
    "players",
    [0, 21, 10**30, True, None, [], [3], {"a", "b"}, ["North", "north"], "", "a:b", "a,b", "#1", "\x1b[2J", "x" * 41,
     "Rules", "seed=3", "1", "Turn 1", "- x", "North (computer)"],
)  # fmt: skip
def test_bad_players_are_refused(players):
    with pytest.raises(ym.InputError):
        ym.Game(players)


@pytest.mark.parametrize("seed", [-1, 1.5, "x", 2**64])
def test_bad_seeds_are_refused(seed):
    with pytest.raises(ym.InputError, match="seed"):
        ym.Game(seed=seed)


def test_a_game_is_an_immutable_value():
    start = ym.Game(2, rules="yahtzee", seed=5)
    game = play_at_random(start, 1, steps=41)
    assert start == ym.Game(2, rules="yahtzee", seed=np.int64(5)) != game
    copy = pickle.loads(pickle.dumps(game))
    assert (copy, hash(copy)) == (game, hash(game))
    with pytest.raises(FrozenInstanceError):
        game.seed = 6


def test_the_highest_total_wins_and_a_tie_is_a_tie():
    def winners(*rolls):
        game = ym.Game(len(rolls), rules=SHORT_CARD)
        for box in game.rules.boxes:
            for roll in rolls:
                game = game.roll(roll).score(box)
        return game.winners

    assert winners("11234", "12344", "11224") == ("Player 2",)
    assert winners("12344", "11234", "22334") == ("Player 1", "Player 3")


def test_a_seed_gives_the_same_dice_in_every_release():
    game = ym.Game(seed=7).roll()
    assert (game.dice, game.keep().roll().dice) == ((3, 4, 4, 4, 5), (1, 3, 3, 4, 6))


def test_seeded_dice_are_fair_and_differ_by_seat_turn_and_roll():
    faces, same = Counter(), Counter()
    for seed in range(1000):
        first = ym.Game(2, seed=seed).roll()
        other_seat = first.score("chance").roll()
        later = {"roll": first.keep().roll(), "seat": other_seat, "turn": other_seat.score("chance").roll()}
        faces.update(face for game in (first, *later.values()) for face in game.dice)
        same.update(what for what, game in later.items() if game.dice == first.dice)
    assert stats.chisquare([faces[face] for face in range(1, 7)]).pvalue > 0.001
    assert max(same.values()) < 20  # two rolls are alike about 6 times in 1,000


def test_dice_without_a_seed_differ():
    assert len({ym.Game().roll().dice for _ in range(20)}) > 5


def check_against_the_distribution(rules, games):
    solution = ym.solve(rules)
    final = solution.distribution()
    totals = np.array([play_by_advice(ym.Game(rules=rules, seed=seed), solution).card.total for seed in range(games)])
    assert abs(totals.mean() - final.mean()) < 4 * final.std() / games**0.5
    assert all(final.pmf(total) > 0 for total in set(totals.tolist()))
    # The Dvoretzky-Kiefer-Wolfowitz bound, at a chance of 1 in 1,000.
    gap = max(abs((totals <= score).mean() - final.cdf(score)) for score in range(totals.max() + 1))
    assert gap < (np.log(2 / 0.001) / (2 * games)) ** 0.5


@pytest.mark.parametrize(("rules", "games"), [("yatzy13", 150), (SHORT_CARD, 600)], ids=["yatzy13", "short"])
def test_games_played_by_the_advice_agree_with_the_distribution(rules, games):
    check_against_the_distribution(ym.load_rules(rules), games)


@pytest.mark.slow
@pytest.mark.parametrize("rules", FIVE_DICE)
def test_many_games_agree_with_the_distribution(rules):
    check_against_the_distribution(rules, 1000)


def last_turn(goal):
    """The computer's move with 44445, one roll left and only chance open, when it is 23 points behind."""
    turns = [f"{name}: 11234 {box}" for box in ("fives", "sixes", "full_house") for name in ("North", "South")]
    turns += ["North: 11234 five_of_a_kind", "South: 11234 five_of_a_kind", "North: 44555 chance"]
    game = read(
        "\n".join([f"players: North, South ({goal})", *turns, "South: 11111 keep none | 44445"]), rules=SHORT_CARD
    )
    return str(computer_move(game, ym.solve(SHORT_CARD)))


def test_the_computer_takes_a_risk_only_to_win():
    assert last_turn("computer") == "chance"
    # It needs 24. Four dice give 19 in 126 of 1,296 throws; three give 15 in 20 of 216, and two give 11 in 3 of 36.
    assert last_turn("computer to win") == "keep 5"


def test_a_computer_that_cannot_win_plays_for_the_mean():
    game = read(
        "players: North, South (computer to win)\nNorth: 66666 five_of_a_kind\nSouth: 11234 five_of_a_kind\n"
        "North: 66666 sixes\nSouth: 11234 sixes\nNorth: 55555 fives\nSouth: 12555",
        rules=SHORT_CARD,
    )
    assert str(computer_move(game, ym.solve(SHORT_CARD))) == "keep 555"


def test_a_numpy_integer_counts_players():
    assert ym.Game(np.int64(2)) == ym.Game(2)


@pytest.mark.parametrize(
    "call",
    [
        lambda: ym.Game(np.array(2)),
        lambda: ym.Game().roll(10**5000),
        lambda: ym.Card({10**5000: 1}),
        lambda: ym.solve("yacht").win_chances(np.array(2)),
        lambda: ym.solve("yacht", cache="no"),
    ],
)
def test_values_of_an_odd_type_are_bad_input(call):
    with pytest.raises(ym.InputError):
        call()


def test_only_true_overwrites_a_file(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("notes", encoding="utf-8")
    with pytest.raises(ym.InputError, match="overwrite must be True or False"):
        ym.write_game(ym.Game(), path, overwrite="no")
    assert path.read_text(encoding="utf-8") == "notes"
