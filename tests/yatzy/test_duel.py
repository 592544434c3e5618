"""Duels, against reference figures and against a plain solver in fractions."""

import json
import pickle
import random
from fractions import Fraction

import pytest

import yatzy_math as ym
from tests.support import invoke, reference
from tests.yatzy import plain
from tests.yatzy.games import SHORT_CARD, read
from tests.yatzy.positions import house_rules, late_card, random_rules, solved, throw
from yatzy_math.cli import main
from yatzy_math.move import Moment
from yatzy_math.play.computer import computer_move
from yatzy_math.solving.leads import ROUNDING
from yatzy_math.solving.move_ranking import rank_by_chance
from yatzy_math.space import memory
from yatzy_math.space.states import States

NORTH = late_card("yatzy13", "fours", "large_straight")
SOUTH = late_card("yatzy13", "sixes", "chance", full_house=25, fives=10)


class PlainDuel:
    """The chance of the player who moves next, by trying everything."""

    def __init__(self, rules):
        self.rules, self.chances = rules, {}
        self.state = plain.PlainSolver(rules).state

    def chance(self, card, rival):
        lead = self.rules.total(card) - self.rules.total(rival)
        key = self.state(card), self.state(rival), lead
        if key not in self.chances:
            if self.rules.open_boxes(card):
                self.chances[key] = self.turn(card, rival).keep_value((), self.rules.rolls)
            elif self.rules.open_boxes(rival):
                self.chances[key] = 1 - self.chance(rival, card)
            else:
                self.chances[key] = Fraction(1, 2) if lead == 0 else int(lead > 0)
        return self.chances[key]

    def turn(self, card, rival):
        solver = plain.PlainSolver(self.rules)
        solver.value = lambda after: 1 - self.chance(rival, after)
        return plain.Turn(solver, card)


def after_a_turn(card, rng):
    rules = card.rules
    dice = (rng.randint(1, rules.faces),) * rules.dice if rng.random() < 0.5 else throw(rng, (), rules)
    return card.score(rng.choice(list(card.choices(dice))), dice)


def with_open_boxes(count, rules, rng):
    card = ym.Card(rules=rules)
    while len(card.open_boxes) > count:
        card = after_a_turn(card, rng)
    return card


def assert_same_as_plain(card, rival, plain_rules, rng, games):
    """Compare the chance, and every move in each turn of some games from here."""
    duel, expected, rules = ym.solve_duel(card, rival), PlainDuel(plain_rules), card.rules
    assert duel.chance == pytest.approx(float(expected.chance(dict(card), dict(rival))), abs=1e-14)
    for _ in range(games):
        mover, waiter = card, rival
        while not (mover.finished and waiter.finished):
            if not mover.finished:
                dice, rolls_left = throw(rng, (), rules), rng.randrange(rules.rolls)
                values = expected.turn(dict(mover), dict(waiter)).moves(dice, rolls_left)
                for opponent in [waiter, waiter.total] if waiter.finished else [waiter]:
                    moves = duel.advise(mover, opponent, dice, rolls_left=rolls_left)
                    assert {move.box or move.keep: move.value for move in moves} == pytest.approx(values, abs=2e-14)
                    assert values[moves[0].box or moves[0].keep] == max(values.values())
                mover = after_a_turn(mover, rng)
            mover, waiter = waiter, mover


@pytest.mark.parametrize("duel", reference("yatzy_more")["yatzy13_duels (card moves first; a tie counts half)"])
def test_reference_duels(duel):
    assert ym.solve_duel(duel["card"], duel["opponent"], rules="yatzy13").chance == pytest.approx(
        duel["chance"], abs=1e-14
    )


@pytest.mark.parametrize("seed", [*range(24), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(24, 80))])
def test_short_cards_against_the_plain_solver(seed):
    rng = random.Random(seed)
    rules, plain_rules = random_rules(seed, *rng.choice([(2, 3, 2), (3, 2, 2), (2, 2, 3), (2, 4, 1)]), boxes=4)
    turns = [(3, 3), (3, 2), (2, 2), (4, 1), (1, 3), (3, 0), (0, 2), (2, 3)][seed % 8]
    card, rival = (with_open_boxes(count, rules, rng) for count in turns)
    assert_same_as_plain(card, rival, plain_rules, rng, games=4)


@pytest.mark.parametrize(
    ("name", "turns"),
    [("yahtzee", (1, 1)), *(pytest.param(name, (2, 1), marks=pytest.mark.slow) for name in plain.PLAIN_RULES)],
)
def test_built_in_rules_against_the_plain_solver(name, turns):
    rng = random.Random(name)
    cards = [with_open_boxes(count, name, rng) for _ in range(20) for count in turns]
    pairs = [(card, rival) for card in cards[::2] for rival in cards[1::2]]
    card, rival = next(pair for pair in pairs if 0.2 < ym.solve_duel(*pair).chance < 0.8)
    assert_same_as_plain(card, rival, plain.PLAIN_RULES[name], rng, games=1)


@pytest.mark.parametrize("rules", plain.PLAIN_RULES)
def test_a_finished_opponent_is_a_target_with_half_of_a_tie(rules):
    rng = random.Random(2)
    card, rival = with_open_boxes(3, rules, rng), with_open_boxes(0, rules, rng)
    for opponent, total in [(rival, rival.total), *((card.total + gap,) * 2 for gap in (-1, 0, 12, 30, 1000))]:
        # Playing for both targets at once is a little worse than playing for each.
        targets, chance = ym.solve_targets(rules, card=card), ym.solve_duel(card, opponent).chance
        assert (
            targets.chance(total + 1) - 1e-14
            <= chance
            <= (targets.chance(total) + targets.chance(total + 1)) / 2 + 1e-14
        )
    last = with_open_boxes(1, rules, random.Random(3))
    plain_rules, total = plain.PLAIN_RULES[rules], last.total
    solver = plain.PlainSolver(plain_rules, lambda final: Fraction((final > total) + (final >= total), 2))
    assert ym.solve_duel(last, total).chance == pytest.approx(float(solver.value(dict(last))), rel=1e-13)


def test_where_no_tie_can_occur_a_finished_opponent_is_just_a_target():
    card = late_card("yatzy13", "full_house", "small_straight", "large_straight", "five_of_a_kind")
    total, targets = ym.Card(card).total, ym.solve_targets(card=card)
    for gap in (1, 31, 69, 144):
        assert ym.solve_duel(card, total + gap).chance == pytest.approx(targets.chance(total + gap), rel=1e-13)


def test_a_perfect_opponent_allows_less_than_one_who_plays_for_the_mean():
    perfect = ym.solve_duel(NORTH, SOUTH).advise(NORTH, SOUTH, "23446")[0].value
    assert 0.05 < perfect < solved("yatzy13").advise_to_win(NORTH, "23446", opponents=[SOUTH])[0].value


def test_a_lost_duel_has_no_chance_at_all_and_is_played_for_the_mean():
    card, rival = late_card("yatzy13", "ones", "twos", sixes=0, chance=5), late_card("yatzy13", "ones", "chance")
    moves = ym.solve_duel(card, rival).advise(card, rival, "11256")
    assert {(move.value, move.loss) for move in moves} == {(0, 0)}
    assert list(map(str, moves)) == list(map(str, solved("yatzy13").advise(card, "11256")))


def test_rounding_gives_a_lost_duel_no_chance(tmp_path):
    """With 49 throws, the mean of ones is a little below 1. The rival is level, and scores at least 2."""
    boxes = 'boxes.ones.face = 1\nboxes.sum = { any_dice = true, points = "all" }'
    rules = house_rules(tmp_path, f"dice = 2\nfaces = 7\nrolls = 1\n{boxes}")
    assert ym.solve_duel({"ones": 0, "sum": 2}, {"ones": 2}, rules=rules).chance == 0


def test_chances_tie_within_their_absolute_error():
    position = Moment.of(ym.Card(NORTH), "23456", 0)

    def best(error):
        def chance_of(after):
            return 1e-9 - 1e-17 * after.totals

        return rank_by_chance(States(position.card), position, chance_of, lambda after: after.totals, error=error)[
            0
        ].box

    assert (best(0), best(ROUNDING)) == ("fours", "large_straight")


def test_finished_cards():
    card = ym.Card(late_card("yatzy13"))
    assert [ym.solve_duel(card, card.total + gap).chance for gap in (-1, 0, 1)] == [1, 0.5, 0]


def test_threads_and_pickles_change_nothing():
    card = late_card("yatzy13", "fours", "sixes", "chance", "full_house")
    duel, alone = ym.solve_duel(card, card, threads=3), ym.solve_duel(card, card, threads=1)
    moves = pickle.loads(pickle.dumps(duel)).advise(card, card, "13356")
    assert (duel.chance, moves) == (alone.chance, alone.advise(card, card, "13356"))


def test_a_card_brings_its_rules():
    card = ym.Card(late_card("yacht", "chance"), rules="yacht")
    assert ym.solve_duel(dict(card), card).rules == card.rules


def test_the_planned_memory_is_what_the_tables_take():
    leads = ym.solve_duel(NORTH, SOUTH)._leads
    sizes = [sum(part.size for part in table.values()) for table in leads._tables.values()]
    assert leads.floats == pytest.approx(sum(sizes) + max(sizes), rel=0.02)


def test_a_duel_that_cannot_fit_is_refused_with_one_that_would(monkeypatch):
    monkeypatch.setattr(memory, "free_memory", lambda: 1_000_000_000)
    with pytest.raises(ym.InputError, match=r"would need [\d,.]+ GB .* about 5 open boxes would fit"):
        ym.solve_duel({}, {})


@pytest.mark.parametrize(
    ("card", "opponent", "message"),
    [
        (SOUTH, NORTH, "whose turn it is first"),
        (NORTH | {"fours": 8}, SOUTH, "do not come up"),
        (NORTH, SOUTH | {"ones": 0}, "do not come up"),
        (NORTH, 200, "do not come up"),
        (SOUTH | {"sixes": 6}, 900, "do not come up"),
        (NORTH, {"fours": 7}, "the opponent: fours cannot hold 7"),
        (NORTH, -1, "a final total must be a whole number"),
        (NORTH, "2.5", "a final total must be a whole number"),
        (NORTH, True, "a final total must be a whole number"),
        (late_card("yatzy13"), SOUTH, "the card is finished"),
    ],
)
def test_bad_questions(card, opponent, message):
    with pytest.raises(ym.InputError, match=message):
        ym.solve_duel(NORTH, SOUTH).advise(card, opponent, "12345")


def test_the_command():
    north, south = (",".join(f"{box}={points}" for box, points in card.items()) for card in (NORTH, SOUTH))
    ask = ["advise", "--dice", "23446", "--rolls-left", 1, "--card", north, "--perfect"]
    for text, opponent in [(south, SOUTH), ("150", 150)]:
        document = json.loads(invoke(main, *ask, "--opponent", text, "--format", "json").stdout)
        moves = ym.solve_duel(NORTH, opponent).advise(NORTH, opponent, "23446", rolls_left=1)
        assert (document["perfect"], document["opponents"]) == (True, [opponent])
        assert [(move["move"], move["value"]) for move in document["moves"]] == [
            (str(move), move.value) for move in moves
        ]
    assert "A tie counts half" in invoke(main, *ask, "--opponent", south).stdout
    for opponents in ([], ["--opponent", south] * 2):
        assert "takes one --opponent" in invoke(main, *ask, *opponents, status=2).stderr


def test_the_computer_plays_the_duel():
    """Chance ties the game. To win outright it would have to roll again, and would lose more often than win."""
    turns = [f"{name}: 11234 {box}" for box in ("fives", "sixes", "full_house", "five_of_a_kind") for name in "NS"]
    text = "\n".join(["players: N, S (computer to win)", *turns, "N: 56666 chance", "S: 56666"])
    game, solution = read(text, rules=SHORT_CARD), solved(SHORT_CARD)
    assert str(computer_move(game, solution)) == "chance"
    assert str(solution.advise_to_win(game.card, game.dice, opponents=game.opponents)[0]) == "keep 6666"
