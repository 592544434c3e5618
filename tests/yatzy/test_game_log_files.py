"""Game logs on disk: stored ones, the link to a rule file, and saving."""

import shutil
from dataclasses import replace

import pytest

import yatzy_math as ym
from tests.support import invoke
from tests.yatzy.games import SHORT_CARD, STORED, play_at_random, read, written
from tests.yatzy.positions import random_rules
from yatzy_math.cli import main
from yatzy_math.play.log.rule_link import rules_checksum
from yatzy_math.play.log.saving import LogFile


@pytest.mark.parametrize(
    ("name", "rules", "players", "seed", "totals", "turns", "last"),
    [
        ("game_v1.txt", "yahtzee", {"Computer 1": "win", "Computer 2": "win"}, 1, [298, 298], 26,
         ("Computer 2", 13, ((1, 1, 2, 2, 4), (2, 2, 5, 5, 5), (1, 3, 5, 5, 5)), ((2, 2), (5, 5, 5)),
          "four_of_a_kind", 0)),
        ("game_v1_house.txt", "short card", {"North": None, "Computer": "win"}, 2, [19, 34], 5,
         ("North", 3, ((2, 2, 3, 4, 6), (2, 2, 4, 5, 5)), ((),))),
        ("game_v1_typed.txt", "yahtzee", {"North": None, "South": None}, None, [58, 180], 5,
         ("North", 3, ((2, 2, 3, 3, 5),), ((2, 2, 3, 3),))),
        ("game_v1_unknown_rolls.txt", "yahtzee", {"Player 1": None}, None, [36], 3,
         ("Player 1", 3, ((6, 6, 6, 6, 6),), (), None, None, True)),
    ],
)  # fmt: skip
def test_stored_logs_keep_opening_whole(name, rules, players, seed, totals, turns, last):
    game = ym.review(STORED / name).game
    goals = {player.name: player.computer for player in game.players}
    assert (game.rules.name, goals, game.seed) == (rules, players, seed)
    assert ([card.total for card in game.cards], len(game.turns), game.turns[-1]) == (totals, turns, ym.Turn(*last))


def test_a_stored_seed_still_gives_its_dice():
    stored = ym.read_game(STORED / "game_v1.txt")
    game = ym.Game(stored.players, rules=stored.rules, seed=stored.seed)
    for turn in stored.turns:
        for keep in turn.keeps:
            game = game.roll().keep(keep)
        game = game.roll().score(turn.box)
    assert written(game) == (STORED / "game_v1.txt").read_text(encoding="utf-8")


@pytest.fixture
def house_game(tmp_path, monkeypatch):
    """A game whose log is in club/logs, and whose rules are in club."""
    (tmp_path / "club" / "logs").mkdir(parents=True)
    shutil.copy(SHORT_CARD, tmp_path / "club" / "our #1 rules.toml")
    monkeypatch.chdir(tmp_path / "club")
    game = ym.Game(rules="our #1 rules.toml").roll("22333").score("full_house")
    ym.write_game(game, "logs/game.txt")
    monkeypatch.chdir(tmp_path)
    return game


def test_house_rules_are_found_from_any_folder(house_game, tmp_path):
    log = (tmp_path / "club").rename("moved") / "logs" / "game.txt"
    assert ym.read_game(log) == house_game
    with log.open(encoding="utf-8") as file:
        assert ym.read_game(file) == house_game


@pytest.mark.parametrize(
    ("old", "new"),
    [("bonus = 20", "bonus = 21"), ("= 30", "= 31"), ("= 100", "= 0"), ("forced", "free"), ("[3, 2]", "[2, 2]")],
)
def test_changed_house_rules_are_refused(house_game, tmp_path, old, new):
    rules = tmp_path / "club" / "our #1 rules.toml"
    rules.write_text(rules.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    with pytest.raises(ym.InputError, match=r"line 1: the rules in .* have changed"):
        ym.review("club/logs/game.txt")
    with pytest.raises(ym.InputError, match="checksum differs"):
        ym.review("club/logs/game.txt", rules=rules)
    assert ym.read_game("club/logs/game.txt", rules=SHORT_CARD) == house_game


def test_a_comment_in_the_rule_file_changes_nothing(house_game, tmp_path):
    with (tmp_path / "club" / "our #1 rules.toml").open("a", encoding="utf-8") as file:
        file.write("# agreed in May\n")
    assert ym.read_game("club/logs/game.txt") == house_game


def test_a_missing_rule_file_can_be_given(house_game, tmp_path):
    moved = (tmp_path / "club" / "our #1 rules.toml").rename("elsewhere.toml")
    with pytest.raises(ym.InputError, match=r"line 1: the rule file .* is missing.*--rules"):
        ym.read_game("club/logs/game.txt")
    assert ym.read_game("club/logs/game.txt", rules=moved) == house_game


@pytest.mark.parametrize(
    "rules",
    [
        *(replace(rules, upper_bonus=51) for rules in ym.RULES.values()),
        replace(ym.RULES["yatzy13"], name='our "#1" Łódź 🎲'),
        replace(ym.load_rules(SHORT_CARD), upper_bonus=51),
        *(random_rules(seed, dice=4, faces=8, rolls=2, boxes=5)[0] for seed in range(8)),
    ],
    ids=repr,
)
def test_rules_made_in_python_are_spelt_out(rules):
    game = play_at_random(ym.Game(rules=rules), 1, steps=12)
    assert written(game).startswith('rules: {"version": 1,')
    assert read(written(game)) == read(written(game), rules=rules) == game
    with pytest.raises(ym.InputError, match="other rules were given"):
        read(written(game), rules="yacht")


def test_a_stored_log_with_changed_rules():
    path = STORED / "game_v1_changed_rules.txt"
    game = ym.read_game(path)
    assert game.rules == replace(ym.RULES["yatzy13"], upper_bonus=50, rolls=4)
    assert (game.card, len(game.turns[0].rolls)) == ({"threes": 12, "large_straight": 40}, 4)
    assert "yatzy13 (changed), measured" in invoke(main, "review", path).stdout


def test_a_log_that_only_names_rules_made_in_python_needs_them_given():
    rules = replace(ym.RULES["yatzy13"], upper_bonus=50)
    text = f"rules: yatzy13\nchecksum: {rules_checksum(rules)}\n11234 ones"
    with pytest.raises(ym.InputError, match="--rules"):
        read(text)
    assert read(text, rules=rules).rules == rules


def test_write_game_overwrites_only_when_told(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text("mine", encoding="utf-8")
    with pytest.raises(ym.InputError, match="exists already"):
        ym.write_game(ym.Game(), path)
    assert path.read_text(encoding="utf-8") == "mine"
    ym.write_game(ym.Game(), path, overwrite=True)
    assert (ym.read_game(path), list(tmp_path.iterdir())) == (ym.Game(), [path])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_saving_keeps_what_people_wrote(tmp_path, encoding, recwarn):
    path = tmp_path / "game.txt"
    typed = "# Café\r\nPlayer 1: 6 6 6 6 6 Yahtzee\r\nplayer 1: 1 3 3 5 6 # hm\r\n# end".encode(encoding)
    path.write_bytes(typed)
    file = LogFile.resume(str(path), ym.RULES["yahtzee"])
    file.save(file.game.keep("33"))
    file.save(game := file.game.roll("233").score("threes"))
    assert path.read_bytes().decode() == (
        "rules: yahtzee\r\n# Café\r\nPlayer 1: 6 6 6 6 6 Yahtzee\r\n# hm\r\n# end\r\n"
        "Player 1: 13356 keep 33 | 23333 threes\r\n"
    )
    assert ym.read_game(path) == game
    backups = [backup.read_bytes() for backup in tmp_path.glob("*.bak")]
    assert (backups, len(recwarn)) == (([], 0) if encoding.startswith("utf-8") else ([typed], 1))


def test_two_games_never_share_a_file(tmp_path):
    path = str(tmp_path / "game.txt")
    first = LogFile.start(ym.Game(), path)
    second = LogFile.resume(path, None)
    first.save(first.game.roll("11111"))
    with pytest.warns(ym.OddsWarning, match="now saved in .*game-2.txt"):
        second.save(second.game.roll("22222"))
    assert (ym.read_game(path).dice, ym.read_game(tmp_path / "game-2.txt").dice) == ((1,) * 5, (2,) * 5)


def test_a_deleted_log_is_written_again(tmp_path):
    file = LogFile.start(ym.Game(seed=1), str(tmp_path / "game.txt"))
    (tmp_path / "game.txt").unlink()
    file.save(file.game.roll())
    assert ym.read_game(tmp_path / "game.txt") == ym.Game(seed=1).roll()
