"""The outcome, and the claimed return and the limits at the edge where they fail."""

import pickle
import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import davinci_math as dv
from davinci_math.games.spec import GameSpec
from davinci_math.source import Quote
from davinci_math.validation.findings import CODES
from tests.davinci.signoff.samples import GAMES, VIDEOPOKER, claiming, codes, stating, total
from tests.support import ROOT

SPOT = dv.SpotKeno()
THREE_QUARTERS = dv.PayTable(1, [3])  # in spot keno
FOUR = dv.PayTable(4, "1,5,55", claimed_return="94.85%")
UNREAD = stating(FOUR, unread=(Quote("A9", "Free spins pay double"),))


def only(table, **options):
    (finding,) = dv.validate(table, **options).findings
    return finding


@pytest.mark.parametrize(
    ("table", "options", "outcome"),
    [
        (FOUR, {}, "Passed"),
        (VIDEOPOKER[4], {}, "Passed"),
        (VIDEOPOKER[4], {"strict": True}, "Failed"),
        (stating(FOUR, titles=(Quote("A1", "Emerald"),), skipped=(Quote("C1", "Id"),)), {"strict": True}, "Passed"),
        (UNREAD, {}, "Needs review"),
        (UNREAD, {"accept": ["table-changed"]}, "Needs review"),
        (UNREAD, {"accept": ["text-unread"]}, "Passed"),
        (UNREAD, {"accept": "text-unread", "strict": True}, "Passed"),
        (UNREAD.replace(pays="1,5,56"), {"accept": ["text-unread"]}, "Failed"),
        (stating(FOUR, notices=("The sheet 'Old' is hidden.",)), {}, "Needs review"),
        (FOUR, {"against": UNREAD}, "Needs review"),
        (FOUR, {"against": dv.PayTable(4, "1,5,47")}, "Needs review"),
    ],
)
def test_only_passed_is_true(table, options, outcome):
    result = dv.validate(table, **options)
    assert result.verdict.startswith(f"{outcome}. Da Vinci Diamonds Keno: 1 table")
    assert (result.outcome, result.passed, bool(result)) == (outcome, outcome == "Passed", outcome == "Passed")


def test_an_accepted_warning_is_recorded_once_for_all_its_tables():
    tables = [UNREAD, claiming(VIDEOPOKER[5]).replace(source=UNREAD.source)]
    assert [each.status for each in dv.validate(tables).results] == ["warning", "warning"]
    result = dv.validate(tables, accept=["text-unread", "table-changed"])
    assert [(finding.level, finding.accepted) for finding in result.findings] == [("warning", True)]
    assert (result.accepted, [each.status for each in result.results]) == (("text-unread",), ["ok", "ok"])
    assert "Accepted: text-unread (1)." in result.verdict


@pytest.mark.parametrize("accept", [["claim-wrong"], ["title"], ["text"], [3], 3, [["text-unread"]]])
def test_only_a_warning_can_be_accepted(accept):
    with pytest.raises(dv.InputError, match="warning"):
        dv.validate(FOUR, accept=accept)


def test_each_table_is_judged_as_its_own_game():
    tables = [
        FOUR,
        FOUR.replace(game="caveman", claimed_return="85.68%"),
        claiming(FOUR.replace(game=dv.SpotKeno(pool=70))),
    ]
    result = dv.validate([stating(table) for table in tables])
    assert result.verdict.startswith("Passed. Da Vinci Diamonds Keno; Caveman Keno; Spot Keno (pool 70): 3 tables")
    assert result.game is None


@pytest.mark.parametrize(
    ("table", "game", "words"),
    [
        (FOUR.replace(game="caveman"), "davinci", "caveman"),
        (FOUR.replace(game=GameSpec(None, {"pool": "40"})), None, "40"),
        (stating(FOUR.replace(max_win=60), unclear_cap=Quote("A2", "Max win per game: 60")), None, "per game"),
    ],
)
def test_an_unsettled_game_or_cap_fails_whatever_is_accepted(table, game, words):
    result = dv.validate(table, game=game, accept=[code for code, level in CODES.items() if level == "warning"])
    assert (result.outcome, result.findings[0].code) == ("Failed", "table-unplayable")
    assert words in result.findings[0].message
    assert result.results[0].claim == "not checked"


@pytest.mark.parametrize(
    ("claim", "matches"),
    [
        *((claim, True) for claim in ("94.85%", "94.8%", "95%", "0.95", 0.9485, "94.8494%")),
        *((claim, False) for claim in ("94.850%", "94.84%", "94.9%", "94%", "0.9", "1", 0.95, 0.948, 1, 0)),
    ],
)
def test_a_claim_matches_only_at_its_printed_precision(claim, matches):
    assert codes(VIDEOPOKER[4].replace(claimed_return=claim)) == ([] if matches else ["claim-wrong"])


def test_claims_are_decided_exactly():
    long = claiming(VIDEOPOKER[4], decimals=25)
    assert codes(long) == []
    assert codes(long.replace(claimed_return=long.claimed_return + Fraction(1, 10**27))) == ["claim-wrong"]
    assert codes([table.replace(claimed_return=float(total(table))) for table in VIDEOPOKER.values()]) == []


def test_a_simulated_claim_needs_the_tolerance_that_its_message_offers():
    near = THREE_QUARTERS.replace(claimed_return="75.10%")
    assert "--claim-tolerance 0.1%" in only(near, game=SPOT).message
    limits = dv.Limits(claim_tolerance="0.1%")
    result = dv.validate(near, game=SPOT, limits=limits)
    assert (result.passed, "1 within tolerance" in result.verdict) == (True, True)
    assert codes(near.replace(claimed_return="75.10001%"), game=SPOT, limits=limits) == ["claim-wrong"]


def test_a_claim_that_is_another_figure_is_recognised():
    analysis = dv.analyze(VIDEOPOKER[8])
    for figure, words in ((analysis.base_return, "base return"), (analysis.house_edge, "house edge")):
        finding = only(VIDEOPOKER[8].replace(claimed_return=f"{figure:.2%}"))
        assert (finding.code, words in finding.message) == ("claim-wrong", True)
    assert "without the win cap" in only(claiming(VIDEOPOKER[8]).replace(max_win=1000)).message
    for claim in ("9485%", "0.9485%"):
        assert "percent sign" in only(VIDEOPOKER[4].replace(claimed_return=claim)).message
    assert "--game spot" in only(VIDEOPOKER[4].replace(claimed_return="59.74%")).message  # 944,775 / 1,581,580
    assert "twice the bet" in only(THREE_QUARTERS.replace(claimed_return="37.5%"), game=SPOT).message
    assert "cut off" in only(VIDEOPOKER[4].replace(claimed_return="94.84%")).message
    assert 'write "95%"' in only(VIDEOPOKER[4].replace(claimed_return=0.95)).message


def test_limits_are_inclusive_and_exact():
    def under(**limits):
        return codes(THREE_QUARTERS, game=SPOT, limits=dv.Limits(**limits))

    hair = Fraction(1, 10**25)
    assert under(min_return=0.75, max_return="75%", max_odds=4) == []
    assert under(min_return=Fraction(3, 4) + hair) == ["return-too-low"]
    assert under(max_return=Fraction(3, 4) - hair) == ["return-too-high"]
    assert under(max_odds=4 - hair) == ["top-award-too-rare"]
    assert codes(dv.PayTable(1, [4]), game=SPOT) == []
    assert codes(dv.PayTable(1, [4.01]), game=SPOT) == ["return-too-high"]
    assert codes(dv.PayTable(1, [40]), game=SPOT, limits=dv.Limits(max_return=None)) == []


@pytest.mark.parametrize(
    "limits",
    [
        {"min_return": 85},
        {"min_return": 0.9, "max_return": 0.8},
        {"max_return": float("nan")},
        {"max_odds": 0.001},
        {"claim_tolerance": -1},
        {"claim_tolerance": 5},
        {"claim_tolerance": None},
        {"min_return": "high"},
    ],
)
def test_bad_limits(limits):
    with pytest.raises(dv.InputError, match=next(iter(limits))):
        dv.Limits(**limits)


@pytest.mark.parametrize(
    ("tables", "options"),
    [([], {}), ("a.csv", {}), ([4], {}), (VIDEOPOKER, {"limits": {}}), (VIDEOPOKER, {"against": []})],
)
def test_bad_arguments(tables, options):
    with pytest.raises(dv.InputError):
        dv.validate(tables, **options)


def test_a_repeated_pick_is_a_note_unless_it_may_be_the_bonus_pays():
    first, second = stating(FOUR), stating(dv.PayTable(4, "1,5,50"))
    assert codes([first, second]) == []
    assert "Is a heading wrong?" in dv.validate([first, second]).findings[-1].message
    assert dv.validate([first, claiming(second)]).findings == ()
    assert codes([first, claiming(second).replace(name="Free spins")]) == ["text-unread"]


def test_a_notebook_shows_the_findings_as_text():
    html = dv.validate(stating(FOUR, unread=(Quote("A9", "<b>double</b>"),)))._repr_html_()
    assert "<caption>Needs review." in html
    assert "&lt;b&gt;double" in html
    assert "<td>pick 4</td><td>94.8494%</td><td>94.85%</td><td>ok</td>" in dv.validate(FOUR)._repr_html_()


AMOUNTS = st.sampled_from([1, 2, 10, 11, 900, 9000, "0.05", "2.5", "1/3", "1e-30", "1e30", "123456789.123456789"])
CLAIMS = st.sampled_from([None, 0, 1, "0.9", "95%", "95.06%", "1/3", "1e-28", "99999999999%", 0.1 + 0.2])


@st.composite
def odd_tables(draw):
    picks = draw(st.sampled_from([1, 2, 3, 4, 20]))
    pays = draw(st.dictionaries(st.integers(0, picks), AMOUNTS, max_size=5))
    bet, cap = draw(st.just(1) | AMOUNTS), draw(st.none() | AMOUNTS)
    return dv.PayTable(picks, pays, bet=bet, max_win=cap, claimed_return=draw(CLAIMS))


@given(st.lists(odd_tables(), min_size=1, max_size=5), odd_tables(), st.sampled_from(GAMES))
def test_any_tables_get_a_verdict(tables, approved, game):
    result = dv.validate(tables, game=game, limits=dv.Limits(max_odds=1000), against=approved)
    assert [each.total_return for each in result.results] == [total(table, game) for table in tables]
    too_high = [finding.table for finding in result.findings if finding.code == "return-too-high"]
    assert too_high == [table for table in tables if total(table, game) > 1]


def test_a_validation_is_immutable_and_pickles():
    result = dv.validate(dv.PayTable(4, "1,5,550", claimed_return="94.85%"), against=VIDEOPOKER)
    assert pickle.loads(pickle.dumps(result)) == result
    assert not result.passed
    with pytest.raises(AttributeError):
        result.findings = ()
    assert result.to_frame()[["claim", "status"]].values.tolist() == [["wrong", "error"]]
    assert result.to_frame(by="finding").code.tolist() == [finding.code for finding in result.findings]
    assert result.to_frame(fractions=True).total_return[0] == total(result.tables[0])
    assert list(dv.validate(VIDEOPOKER).to_frame(by="change").columns) == list(result.to_frame(by="change").columns)


def test_the_docs_list_every_code_with_its_level():
    page = (ROOT / "docs" / "validation.md").read_text(encoding="utf-8")
    assert dict(re.findall(r"^\| `([a-z-]+)` \| (error|warning|note) \|", page, re.MULTILINE)) == CODES
