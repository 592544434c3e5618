"""The search for typos, against typos that are seeded by code which shares nothing with it."""

import random

import pytest

import davinci_math as dv
from davinci_math.validation.subject import Subject
from davinci_math.validation.typos import retypings, typos
from tests.davinci.signoff.samples import VIDEOPOKER, claiming, real_tables, total


def one_edit_apart(a, b):
    """One digit changed, added or dropped, or two neighbours swapped."""
    if len(a) == len(b):
        at = [i for i in range(len(a)) if a[i] != b[i]]
        return len(at) == 1 or (
            len(at) == 2 and at[1] == at[0] + 1 and a[at[0] : at[1] + 1] == b[at[0] : at[1] + 1][::-1]
        )
    short, long = sorted((a, b), key=len)
    return any(long[:i] + long[i + 1 :] == short for i in range(len(long)))


@pytest.mark.parametrize("typed", ["1", "55", "153", "2000"])
def test_the_whole_numbers_offered_are_those_one_edit_away(typed):
    plain = [str(n) for n in range(1, 10 ** (len(typed) + 1)) if one_edit_apart(typed, str(n))]
    # A misplaced decimal mark also reaches 20 from 2000.
    assert [text for text in retypings(typed) if "." not in text and (typed, text) != ("2000", "20")] == plain


def mistyped(table, rng):
    catches = rng.choice(list(table.pays))
    text, digit = str(table.pays[catches]), rng.choice("0123456789")
    at = rng.randrange(len(text))
    typed = rng.choice(
        [
            text[: at + 1] + digit + text[at + 1 :],
            text[:at] + text[at + 1 :],
            text[:at] + digit + text[at + 1 :],
            text[:at] + text[at : at + 2][::-1] + text[at + 2 :],
        ]
    )
    if typed[:1] in "0" or typed == text:
        return mistyped(table, rng)
    return table.replace(pays=table.pays | {catches: typed}), f"{typed} typed for {text} as the pay for {catches} catch"


@pytest.mark.parametrize("decimals", [2, 4])
def test_a_seeded_typo_is_listed_and_no_correction_is_another_table(decimals):
    rng, corrected = random.Random(decimals), 0
    for table, game in real_tables() * 4:
        meant = claiming(table, game, decimals=decimals)
        typed, words = mistyped(meant, rng)
        for finding in dv.validate(typed, game=game).findings:
            if finding.code == "claim-wrong":
                assert words in finding.message or " more." in finding.message
                assert finding.correction in (None, meant)
                corrected += finding.correction is not None
    assert corrected > 50


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"pays": {4: 2, 5: 7, 6: 150, 7: 53, 8: 1000}}, "6 and 7 catches have changed places"),
        ({"pays": {3: 2, 4: 7, 5: 53, 6: 150, 7: 1000}}, "one catch too low"),
        ({"picks": 9}, "those of pick 8"),
        ({"picks": 7, "pays": "2,7,53,150,1000"}, "those of pick 8"),
        ({"pays": "2,7,5.3,150,1000"}, "5.3 typed for 53"),
        ({"claimed_return": "49.9048%"}, "49.9048% typed for 94.9048% as the claim"),
    ],
)
def test_other_kinds_of_typo(typed, words):
    meant = claiming(VIDEOPOKER[8], decimals=4)
    finding = dv.validate(meant.replace(**typed)).findings[0]
    assert (finding.correction, words in finding.message) == (meant, True)


def test_several_typos_are_listed_and_give_no_correction():
    finding = dv.validate(VIDEOPOKER[10].replace(claimed_return="95.09%")).findings[0]
    assert finding.correction is None
    for catches, typed, meant in ((10, 2000, 2100), (9, 700, 704)):
        assert f"{total(VIDEOPOKER[10].replace(pays=VIDEOPOKER[10].pays | {catches: meant})):.2%}" == "95.09%"
        assert f"{typed} typed for {meant}" in finding.message


def test_a_game_with_cash_prizes():
    meant = claiming(dv.PayTable(4, "2,5,40", game="triple-diamond"))
    assert total(meant) == dv.Exact(192235983, 197697500)  # 1.18 times the pays' own return, and 0.0708
    for typed in ({"pays": "2,5,49"}, {"picks": 5, "pays": "2,5,40"}):
        assert dv.validate(meant.replace(**typed)).findings[0].correction == meant


@pytest.mark.parametrize(
    "table",
    [
        dv.PayTable(4, "1,5,55", bet=2, game="cleopatra"),
        dv.PayTable(4, "1,5,55", max_win=100),
        dv.PayTable(4, "1,5,72", bonus_pays="5,12,25,300", bet=2, game="bulls-eye"),
        dv.PayTable(4, {2: 1, 3: 5}, jackpot=dv.Jackpot(catches=[4], meter=40), game="triple-diamond"),
    ],
    ids=["a bonus that needs a pay", "a cap", "two columns", "prizes and a jackpot"],
)
@pytest.mark.parametrize("for_three", [3, 8])
def test_the_search_finds_the_pays_that_trying_them_all_finds(table, for_three):
    table = claiming(table, decimals=0, of=table.replace(pays=table.pays | {3: for_three}))
    tried = [
        table.replace(**{column: pays | {catches: meant}})
        for column, pays in table.pay_columns.items()
        for catches, pay in pays.items()
        for meant in retypings(str(pay))
    ]
    fitting = {each for each in tried if f"{total(each):.0%}" == table.claim_text}
    listed = {typo.meant for typo in typos(Subject(table, dv.analyze(table)))}
    assert listed.intersection(tried) == fitting != set()
