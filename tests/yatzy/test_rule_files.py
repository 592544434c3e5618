import dataclasses
import tomllib
from importlib import resources

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import yatzy_math as ym
from tests.support import ROOT
from tests.yatzy import plain
from tests.yatzy.positions import house_rules

STORED = ROOT / "tests" / "stored" / "house_rules_v1.toml"
YATZY13 = 'extends = "yatzy13"\n'


def test_the_stored_file_keeps_its_meaning():
    rules = ym.load_rules(STORED)
    expected = {box: plain.YAHTZEE[box] for box in ("fives", "sixes")} | {
        "full_house": plain.YACHT["full_house"],
        "large_straight": plain.YATZY13["large_straight"],
        "five_of_a_kind": plain.YAHTZEE["five_of_a_kind"],
        "two_pairs": plain.PAIRS["two_pairs"],
        "short_run": lambda dice: 12 * plain.has_run(dice, 3),
        "aces": plain.UPPER_BOXES["ones"],
        "anything": sum,
    }
    assert rules.boxes == tuple(expected)
    assert all(rules.score(box, dice) == score(dice) for box, score in expected.items() for dice in plain.ROLLS)
    assert (rules.name, rules.upper_bonus, rules.upper_threshold) == ("Kitchen table", 25, 30)
    assert (rules.extra_bonus, rules.joker, rules.in_order) == (50, "free", False)
    assert rules.upper_boxes == ("fives", "sixes", "aces")
    joker = ym.Card({"five_of_a_kind": 50}, rules=STORED).choices("33333")
    assert list(joker.values()) == [0, 0, 15, 40, 12, 12, 0, 15]


def test_the_stored_file_of_other_dice_keeps_its_meaning():
    rules = ym.load_rules(STORED.with_name("four_dice_v1.toml"))
    assert (rules.dice, rules.faces, rules.rolls) == (4, 8, 4)
    splits = {"2255": 14, "5678": 21, "1138": 9, "1188": 18, "1238": 9, "2468": 0, "7777": 0}
    assert {dice: rules.score("split", dice) for dice in splits} == splits
    assert [rules.score("yatzy", dice) for dice in ("8888", "1111", "1112")] == [72, 44, 0]
    card = ym.Card({"four_of_a_kind": 44, "7s": 14}, rules=rules).score("split", "7777")
    assert (card["split"], card.extra_bonus) == (28, 25)


def test_other_dice_carry_over_and_tell_rules_apart(tmp_path):
    rules = house_rules(tmp_path, 'extends = "maxi"\nrolls = 2\nname = "Two rolls"')
    assert (rules.dice, rules.faces, rules.rolls, len(rules.boxes)) == (6, 6, 2, 20)
    assert rules != dataclasses.replace(rules, rolls=3)
    assert rules.box_name("yatzy") == "six_of_a_kind"


@pytest.mark.parametrize("name", ym.RULES)
def test_a_built_in_set_is_an_ordinary_file(name, tmp_path):
    path = tmp_path / "copy.toml"
    path.write_bytes((resources.files("yatzy_math.rules") / f"{name}.toml").read_bytes())
    assert dataclasses.replace(ym.load_rules(str(path)), name=name) == ym.RULES[name]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: f"# Règles\n{text}".encode("cp1252"),
        lambda text: text.replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}").encode(),
        lambda text: text.replace('"yahtzee"', '"Yahtzee"').encode(),
    ],
)
def test_files_as_people_save_them(save, tmp_path):
    (tmp_path / "RULES.TOML").write_bytes(save(STORED.read_text(encoding="utf-8")))
    assert ym.load_rules(tmp_path / "RULES.TOML") == ym.load_rules(STORED)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (YATZY13 + "uper_bonus = 1", "unknown key 'uper_bonus'. Did you mean 'upper_bonus'"),
        (YATZY13 + 'upper_bonus = "35"', "upper_bonus must be a whole number from 0 to 1,000, not the text '35'"),
        (YATZY13 + "upper_bonus = 35.0", "upper_bonus must be a whole number"),
        (YATZY13 + "upper_bonus = true", "upper_bonus must be a whole number"),
        (YATZY13 + "upper_threshold = 106", "from 1 to 105"),
        (YATZY13 + "extra_bonus = -1", "extra_bonus must be a whole number"),
        (YATZY13 + "in_order = 1", "in_order must be true or false"),
        (YATZY13 + 'joker = "fre"', "unknown joker 'fre'. Did you mean 'free'"),
        (YATZY13 + "name = 3", "name must be text"),
        (YATZY13 + 'name = "yacht"', "belongs to a built-in set"),
        (YATZY13 + 'remove = "chance"', "remove must be a list"),
        (YATZY13 + 'remove = ["chanse"]', "Did you mean 'chance'"),
        (YATZY13 + "boxes = 3", "boxes must be a table"),
        (YATZY13 + "boxes.chance = 3", "box 'chance': it must be a table"),
        (YATZY13 + "boxes.ful_house.points = 30", "a new box needs one of.*Did you mean 'full_house'"),
        (YATZY13 + "boxes.full_house.point = 30", "box 'full_house': unknown key 'point'. Did you mean 'points'"),
        (YATZY13 + "[boxes.chance]\nin_order = true", "Move it above"),
        (YATZY13 + "[boxes]\nin_order = true", "Move it above"),
        (YATZY13 + "boxes.full_house.points = 1001", "from 0 to 1,000"),
        (YATZY13 + "boxes.ones.points = 5", "an upper box scores the dice of its face"),
        (YATZY13 + "boxes.aces.face = 1", "both the upper box of face 1"),
        (YATZY13 + "boxes.chance.allow_same_face = true", "two or more groups"),
        (YATZY13 + "boxes.fullhouse = { run = 2, points = 1 }", "the same name"),
        (YATZY13 + 'joker = "free"\nremove = ["five_of_a_kind"]', "needs a box five_of_a_kind"),
        ('extends = "yahtzee"\nin_order = true', "both dictate the box"),
        ('extends = "yatzee"', "Did you mean 'yahtzee'"),
        ('remove = ["ones"]', "remove needs extends"),
        ("", "1 to 20 boxes, not 0"),
        ("".join(f"boxes.b{n} = {{ run = 2, points = 1 }}\n" for n in range(21)), "1 to 20 boxes, not 21"),
        ("boxes.x.run = 4", "points is missing"),
        ("boxes.x = { run = 4, alike = [2], points = 1 }", "exactly one of.*found alike and run"),
        ("boxes.x = { run = 6, points = 1 }", "run must be a whole number from 2 to 5"),
        ("boxes.x = { alike = [3, 3], points = 1 }", "add up to at most 5"),
        ("boxes.x = { alike = 3, points = 1 }", "alike must list"),
        ("boxes.x = { dice = [7], points = 1 }", "faces from 1 to 6"),
        ("boxes.x = { any_dice = false, points = 1 }", "can only be true"),
        ('boxes."=1+1" = { run = 2, points = 1 }', "small letters"),
        ("boxes.extra_bonus = { run = 2, points = 1 }", "cannot be named"),
        (YATZY13 + "dice = 7", "dice must be a whole number from 1 to 6"),
        (YATZY13 + "faces = 9", "faces must be a whole number from 2 to 8"),
        (YATZY13 + "rolls = 0", "rolls must be a whole number from 1 to 6"),
        (YATZY13 + "faces = 5", "box 'sixes': face must be a whole number from 1 to 5"),
        (YATZY13 + "dice = 4", "box 'full_house': alike must list group sizes that add up to at most 4"),
        (YATZY13 + "dice = 2", "upper_threshold must be a whole number from 1 to 42, not 63"),
        (YATZY13 + "[boxes]\nrolls = 4", "Move it above"),
        (YATZY13 + "[boxes.chance]\nfaces = 8", "Move it above"),
        (YATZY13 + "boxes.odd = { faces = [1, 3, 5], points = 9 }", "a box has no key faces.*dice = .1, 3, 5.[^M]*$"),
        (YATZY13 + "boxes.odd = { faces = 3 }", "unknown key 'faces'. Did you mean 'face'"),
        (YATZY13 + "[boxes.small_straight]\ndice = 6", "dice must list.*number of dice stands above"),
        ('extends = "yahtzee"\ndice = 6', r"needs a box six_of_a_kind that scores for alike = \[6\]"),
        ("dice = 1\nboxes.x = { run = 2, points = 1 }", "a run needs two or more dice"),
        ("faces = 2\nboxes.x = { alike = [1, 1, 1], points = 1 }", "only 2 faces"),
        ("boxes.x = { any_of = [], points = 1 }", "any_of must list patterns"),
        ("boxes.x = { any_of = [[3, 2]], points = 1 }", "any_of must list patterns"),
        ("boxes.x = { any_of = [{ face = 1 }], points = 1 }", "face makes an upper box"),
        ("boxes.x = { any_of = [{ run = 6 }], points = 1 }", "run must be a whole number from 2 to 5"),
        ("boxes.x = { any_of = [{ run = 2, points = 3 }], points = 1 }", "any_of: unknown key 'points'"),
        ("boxes.x = { run = 2, points = 1, plus = 3 }", "plus adds to the dice"),
        (YATZY13 + "boxes.ones.plus = 5", "an upper box scores the dice of its face"),
        ("joker = free", "not valid TOML.*line 2"),
        ("x = " + "[" * 5000, "not valid TOML"),
        ("x = " + "9" * 5000, "not valid TOML"),
        ("#" * 100_001, "larger than the limit"),
    ],
    ids=lambda text: text[-40:],
)
def test_faults(text, message, tmp_path):
    with pytest.raises(ym.InputError, match=f"house.toml: .*{message}"):
        house_rules(tmp_path, text)


@pytest.mark.parametrize(
    ("line", "message"), [("", "version is missing"), ("version = 2", "reads version 1"), ('version = "1"', "quotes")]
)
def test_versions(line, message, tmp_path):
    (tmp_path / "house.toml").write_text(f"{line}\n{YATZY13}", encoding="utf-8")
    with pytest.raises(ym.InputError, match=message):
        ym.load_rules(tmp_path / "house.toml")


VALUES = st.sampled_from(
    ["0", "3", "-1", "true", "2.5", '"all"', '""', "[]", "[2, 2]", "[[1]]", "{}", "{a = 1}", "1979-05-27"]
)
KEYS = st.sampled_from(
    ["name", "description", "extends", "joker", "in_order", "remove", "boxes", "upper_bonus", "extra_bonus"]
    + ["dice", "faces", "rolls", "boxes.chance.any_of", "boxes.chance.plus"]
    + [f"boxes.{box}.{key}" for box in ("ones", "chance", "new") for key in ("face", "alike", "run", "dice", "points")]
)


@given(st.dictionaries(KEYS, VALUES, max_size=2))
def test_any_value_gives_rules_or_a_refusal(tmp_path_factory, keys):
    text = "\n".join(f"{key} = {value}" for key, value in ({"extends": '"yacht"'} | keys).items())
    try:
        rules = house_rules(tmp_path_factory.getbasetemp(), text)
    except ym.InputError:
        return
    assert ym.Card(rules=rules).choices([1] * rules.dice).keys() == set(rules.boxes[: 1 if rules.in_order else None])


def test_names_of_rule_sets():
    assert ym.load_rules(" Yahtzee Free Joker") is ym.RULES["yahtzee-free-joker"]
    assert "yatzee" not in ym.RULES
    for find in (ym.solve, ym.RULES.__getitem__):
        with pytest.raises(ym.InputError, match=r"'scandinavia'\. Did you mean 'scandinavian'"):
            find("scandinavia")
    with pytest.raises(ym.InputError, match="cannot be read"):
        ym.solve("missing.toml")
    with pytest.raises(ym.InputError, match="rules must be"):
        ym.solve(13)


@pytest.mark.parametrize(
    ("lattice", "all_alike"),
    [
        ("", ym.Exact(347_897, 7_558_272)),  # the best chance of five alike in one turn
        pytest.param("dice = 6\nfaces = 8\nrolls = 6\n", None, marks=pytest.mark.slow, id="largest lattice"),
    ],
)
def test_the_largest_rules_fit_an_exact_cell(lattice, all_alike, tmp_path):
    first = f"{lattice}boxes.all_alike = {{ alike = [{6 if lattice else 5}], points = 1000 }}\n"
    all_alike = all_alike or ym.exact_expected_score(house_rules(tmp_path, first)) / 1000
    boxes = "".join(f"boxes.b{n} = {{ any_dice = true, points = 1000 }}\n" for n in range(19))
    rules = house_rules(tmp_path, f"in_order = true\nextra_bonus = 1000\n{first}{boxes}")
    assert ym.exact_expected_score(rules) == 19_000 + 1000 * all_alike * (1 + 19 * all_alike)


@pytest.mark.parametrize("part", ["a", "'a'", ' "a.\\"" '])
@pytest.mark.parametrize("line", ["{} = 1", "[{}]", "x = {{ {} = 1 }}"])
def test_a_long_dotted_key_is_refused_before_it_is_parsed(part, line, tmp_path):
    with pytest.raises(ym.InputError, match="line 2: a dotted key has too many parts"):
        house_rules(tmp_path, line.format(".".join([part] * 5000)))
    assert house_rules(tmp_path, f"# {'.' * 200}\n{YATZY13}").boxes == ym.RULES["yatzy13"].boxes


def test_yatzy_is_two_games(tmp_path):
    for find in (lambda: ym.load_rules("Yatzy"), lambda: house_rules(tmp_path, 'extends = "yatzy"')):
        with pytest.raises(ym.InputError, match=r"scandinavian .*15 boxes.*yatzy13 for 13 boxes"):
            find()


def test_a_mapping_has_the_keys_of_a_file():
    keys = tomllib.loads(STORED.read_text(encoding="utf-8"))
    assert ym.load_rules(keys) == ym.load_rules(STORED)
    with pytest.raises(ym.InputError, match="belongs to a built-in set"):
        ym.load_rules(keys | {"name": "yacht"})
    with pytest.raises(ym.InputError, match="Did you mean 'upper_bonus'"):
        ym.solve({"version": 1, "extends": "yacht", "uper_bonus": 0})


def test_a_variant_has_a_name_of_its_own(tmp_path):
    changes = {"upper_bonus": np.int64(50), "remove": ("chance",), "boxes": {"run": {"dice": range(1, 4), "points": 9}}}
    variant = ym.RULES["yatzy13"].replace(**changes)
    assert (variant.name, variant.description) == ("yatzy13 with upper_bonus=50, other boxes", "")
    text = 'name = "ours"\nupper_bonus = 50\nremove = ["chance"]\nboxes.run = { dice = [1, 2, 3], points = 9 }'
    from_file = house_rules(tmp_path, YATZY13 + text)
    assert variant.replace(name="ours") == from_file
    assert (from_file.replace(rolls=2).name, from_file.replace(rolls=2).source) == ("ours with rolls=2", None)
    for bad, message in [({"name": "yatzy13"}, "built-in"), ({"bonus": 1}, "unknown key"), ({"rolls": 0}, "rolls")]:
        with pytest.raises(ym.InputError, match=message):
            variant.replace(**bad)
