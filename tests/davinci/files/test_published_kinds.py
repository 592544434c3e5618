"""Made-up files, laid out as lotteries, casinos, vendors and programmers publish theirs."""

import pytest

from davinci_math import Jackpot, PayTable
from tests.davinci.files.helpers import at_bet, named, read_with_notices, unread, without_game, workbook

ONE, TWO = PayTable(1, ["2.5"]), PayTable(2, [11])
THREE, FOUR = PayTable(3, [2, 27]), PayTable(4, [1, 5, 72])
TEN = PayTable(10, {0: 5, 5: 2, 6: 10, 7: 50, 8: 500, 9: 5000, 10: 100_000})
BOTH = [FOUR, THREE]

LOTTERY_PAGE = """\
Home > Games > Keno
KENO
How to Play
Choose how many numbers (spots) you want to play, from 1 to 10.
Drawings take place every 4 minutes.

Prizes & Odds
Prizes shown are based on a $1 wager.

4 Spot Game
Match\tPrize\tOdds
4\t$72\t1 in 326.44
3\t$5\t1 in 23.12
2\t$1\t1 in 4.70
Overall Odds: 1 in 3.86

3 Spot Game
Match\tPrize\tOdds
3\t$27\t1 in 72.07
2\t$2\t1 in 7.21
Overall Odds: 1 in 6.55

Multiplier
Add the Multiplier for an extra $1 per $1 played.
Multiplier\tOdds
1X\t1 in 2.5
2X\t1 in 2.5
3X\t1 in 10
5X\t1 in 12.5
10X\t1 in 50

Must be 18 or older to play.
"""

READ_WHOLE = {
    "lottery blocks": (
        "10 SPOT GAME\nMATCH WIN\n10 $100,000\n9 $5,000\n8 $500\n7 $50\n6 $10\n5 $2\n0 $5\nOverall odds 1:9.05\n\n"
        "1 SPOT GAME\nMATCH WIN\n1 $2.50\nOverall odds 1:4.00\n",
        [TEN, ONE],
    ),
    "odds above the rows": (
        "4 Spot Game\nOverall Odds 1 in 3.86\nNumbers Matched\tPrize\n4\t$72\n3\t$5\n2\t$1\n"
        "3 Spot Game\nOverall Odds 1 in 6.55\nNumbers Matched\tPrize\n3\t$27\n2\t$2\n",
        BOTH,
    ),
    "odds in the caption": (
        "4-Spot (Overall odds 1 in 3.86)\nMatch 4\t$72\nMatch 3\t$5\nMatch 2\t$1\n\n"
        "3-Spot (Overall odds 1 in 6.55)\nMatch 3\t$27\nMatch 2\t$2\n",
        BOTH,
    ),
    "long with overall odds": (
        "Spots Played\tNumbers Matched\tPrize per $1 Played\tOdds of Winning\tOverall Odds\n"
        "4\t4\t$72\t1:326.44\t1:3.86\n\t3\t$5\t1:23.12\t\n\t2\t$1\t1:4.70\t\n"
        "3\t3\t$27\t1:72.07\t1:6.55\n\t2\t$2\t1:7.21\t\n",
        BOTH,
    ),
    "long that lost its merged cells": (
        "Spots\tMatch\tPrize\tOdds\n4\t4\t$72\t1 in 326\n3\t$5\t1 in 23\n2\t$1\t1 in 4.7\n"
        "3\t3\t$27\t1 in 72\n2\t$2\t1 in 7\n",
        BOTH,
    ),
    "long with x of y": (
        "Game,Match,Prize,Odds 1 in\n4 Spot,4 of 4,$72,326.44\n,3 of 4,$5,23.12\n,2 of 4,$1,4.70\n"
        "3 Spot,3 of 3,$27,72.07\n,2 of 3,$2,7.21\n",
        BOTH,
    ),
    "return table": (
        "Pick 4\nCatch\tPays\tCombinations\tProbability\tReturn\n4\t72\t4,845\t0.003063\t0.220564\n"
        "3\t5\t68,400\t0.043248\t0.216239\n2\t1\t336,300\t0.212635\t0.212635\n1\t0\t684,400\t0.432732\t0.000000\n"
        "0\t0\t487,635\t0.308321\t0.000000\nTotal\t\t1,581,580\t1.000000\t0.649439\n",
        [FOUR.replace(claimed_return="0.649439")],
    ),
    "return table whose total lost a blank": (
        "Pick 3\nCatch Pays Probability Return\n3 27 0.013875 0.374635\n2 2 0.138754 0.277507\n1 0 0.430867 0.000000\n"
        "0 0 0.416504 0.000000\nTotal 1.000000 0.652142\n",
        [THREE.replace(claimed_return="0.652142")],
    ),
    "schedules side by side": (
        "Pick 4\nCatch\tPay Table 1\tPay Table 2\n2\t1\t1\n3\t5\t5\n4\t72\t55\nReturn\t64.94%\t59.74%\n",
        [
            FOUR.replace(name="Pay Table 1", claimed_return="64.94%"),
            PayTable(4, [1, 5, 55], name="Pay Table 2", claimed_return="59.74%"),
        ],
    ),
    "casino brochure": (
        "PICK 4 NUMBERS\nCatch   Play $1.00   Play $2.00   Play $5.00\n2       1.00         2.00         5.00\n"
        "3       5.00         10.00        25.00\n4       72.00        144.00       360.00\n",
        [FOUR, *at_bet(2, FOUR), *at_bet(5, FOUR)],
    ),
    "ticket pays": (
        "MARK 3 SPOTS\nWinning Spots\t$1.00 Ticket Pays\t$3.00 Ticket Pays\n2\t$2.00\t$6.00\n3\t$27.00\t$81.00\n",
        [THREE, *at_bet(3, THREE)],
    ),
    "bullets": (
        "## Payouts\n\n**Pick 4**\n\n* 4 matches – $72\n* 3 matches – $5\n* 2 matches – $1\n\n"
        "**Pick 3**\n\n* 3 matches – $27\n* 2 matches – $2\n",
        BOTH,
    ),
    "bullets with chances": (
        "4 spots:\n- Catch 4: 72x (1 in 326)\n- Catch 3: 5x (1 in 23)\n- Catch 2: 1x (1:4.7)\n",
        [FOUR],
    ),
    "arrows": ("Pick 3\n3/3 → 27x\n2/3 → 2x\n\nPick 2\n2/2 → 11x\n", [THREE, TWO]),
    "sentences": ("4-Spot\nMatch 4 of 4, win $72\nMatch 3 of 4, win $5\nMatch 2 of 4, win $1\n", [FOUR]),
    "casino grid in Markdown": (
        "| Picks \\ Hits | 0 | 1 | 2 | 3 | 4 |\n|---|---|---|---|---|---|\n| **4** | 0x | 0x | 1x | 5x | 72x |\n"
        "| **3** | 0x | 0x | 2x | 27x | – |\n",
        BOTH,
    ),
    "risk levels": (
        "### Low Risk\n| Picks | 0 hits | 1 hit | 2 hits | 3 hits |\n|--|--|--|--|--|\n| 3 | 0 | 0 | 2 | 27 |\n\n"
        "### High Risk\n| Picks | 0 hits | 1 hit | 2 hits | 3 hits |\n|--|--|--|--|--|\n| 2 | 0 | 0 | 11 | |\n",
        [*named("Low", THREE), *named("High", TWO)],
    ),
    "lists by catch": (
        "| Spots | Payouts (hits: multiplier) |\n|---|---|\n| 4 | 2: 1x, 3: 5x, 4: 72x |\n| 3 | 2: 2x, 3: 27x |\n",
        BOTH,
    ),
    "grid under a spanning heading": (
        "<table><thead><tr><th rowspan=2>Numbers Matched<th colspan=2>Numbers Played<tr><th>4<th>3</thead>"
        "<tr><th>4<td>$72<td><tr><th>3<td>$5<td>$27<tr><th>2<td>$1<td>$2"
        "<tfoot><tr><th>Overall Odds<td>1 in 3.86<td>1 in 6.55</table>\n",
        BOTH,
    ),
    "captions as spanning rows": (
        "<table><tr><th colspan=3>4 Spot Game<tr><th>Match<th>Prize<th>Odds<tr><td>4<td>$72<td>1:326<tr><td>3<td>$5"
        "<td>1:23<tr><td>2<td>$1<td>1:4.7<tr><td colspan=3>Overall odds 1:3.86<tr><th colspan=3>3 Spot Game"
        "<tr><td>3<td>$27<td>1:72<tr><td>2<td>$2<td>1:7.2<tr><td colspan=3>Overall odds 1:6.55</table>\n",
        BOTH,
    ),
    "tabs with buttons": (
        "<div><ul role=tablist><li>4 Spot<li>3 Spot</ul><div role=tabpanel><h3>4 Spot</h3><table><tr><th>Match<th>Prize"
        "<tr><td>4<td>$72<tr><td>3<td>$5<tr><td>2<td>$1</table></div><div role=tabpanel style='display:none'>"
        "<h3>3 Spot</h3><table><tr><th>Match<th>Prize<tr><td>3<td>$27<tr><td>2<td>$2</table></div></div>\n",
        BOTH,
    ),
    "bulls-eye": (
        "3 Spot\nMatch,Keno Prize,Bulls-Eye Prize\n3,$27,$125\n2,$2,$12\n1,-,$5\n",
        [THREE.replace(bonus_pays=[5, 12, 125])],
    ),
    "progressive": (
        "Pick 4\nJackpot: $1,250\nCatch\tPays\n4\tJackpot\n3\t$5\n2\t$1\n",
        [PayTable(4, {2: 1, 3: 5}, jackpot=Jackpot([4], 1250))],
    ),
    "german": (
        "Einsatz: 1 €\n\nTipps;Richtige;Gewinn\n10;10;100.000,00 €\n;9;5.000,00 €\n;8;500,00 €\n;7;50,00 €\n"
        ";6;10,00 €\n;5;2,00 €\n;0;5,00 €\n",
        [TEN],
    ),
    "config by risk": (
        '{"game": "keno", "risks": {"classic": {"3": [0, 0, 2, 27], "4": [0, 0, 1, 5, 72]}}}\n',
        named("classic", THREE, FOUR),
    ),
    "records of prizes": (
        '{"games": [{"spots": 4, "overallOdds": "1 in 3.86", "prizes": [{"match": 4, "prize": "$72"},'
        ' {"match": 3, "prize": "$5"}, {"match": 2, "prize": "$1"}]}]}\n',
        [FOUR],
    ),
    "worded keys": ('{"paytable": {"pick4": {"catch2": 1, "catch3": 5, "catch4": 72}}}\n', [FOUR]),
    "a field for each catch": ('[{"spots": 3, "match_2": 2, "match_3": 27}]\n', [THREE]),
    "a database export": (
        "id,spots_picked,spots_hit,payout_multiplier\n1,3,2,2.00\n2,3,3,27.00\n3,2,2,11.00\n",
        [THREE, TWO],
    ),
}
READ_IN_PART = {
    "lottery page": (LOTTERY_PAGE, BOTH, "10X"),
    "a column for each multiplier": (
        "4-Spot Game\nMatch\tBase Prize\t2X\t3X\t10X\tOdds\n4\t$72\t$144\t$216\t$720\t1:326\n"
        "3\t$5\t$10\t$15\t$50\t1:23\n2\t$1\t$2\t$3\t$10\t1:4.7\n",
        named("Base", FOUR),
        "10X",
    ),
    "the same, with spaces": (
        "4-Spot Game\nMatch Prize 2X 3X Odds\n4 $72 $144 $216 1:326\n3 $5 $10 $15 1:23\n2 $1 $2 $3 1:4.7\n",
        [FOUR],
        "3X",
    ),
    "prize with multiplier": (
        "3 Spot\nMatch\tPrize\tPrize with 10X Multiplier\n3\t$27\t$270\n2\t$2\t$20\n",
        [THREE],
        "10X",
    ),
    "a wheel of bare numbers": (
        "3 Spot\nMatch\tPrize\n3\t$27\n2\t$2\n\nBooster\tOdds\n1\t1 in 2.3\n2\t1 in 2.5\n3\t1 in 16\n",
        [THREE],
        "Booster",
    ),
    "a wheel with no gap": (
        "3 Spot\nMatch\tPrize\n3\t$27\n2\t$2\nMultiplier\tOdds\n1\t1 in 2.3\n2\t1 in 2.5\n",
        [THREE],
        "Multiplier",
    ),
    "a shared top prize": (
        "2 Spot\nMatch  Prize\n2      $11*\n*Subject to a liability limit of $1,000,000 per draw.\n",
        [TWO],
        "liability",
    ),
    "winners beside prizes": (
        "Pick 3\nMatch,Winners,Prize,Total paid\n3,4,$27,$108\n2,51,$2,$102\n",
        [THREE],
        "Winners",
    ),
    "an unrelated table below": (
        "Picks,Catch,Pay\n3,2,2\n3,3,27\n\nMachine,Floor,Coin in\n1,2,3400\n2,2,1800\n",
        [THREE],
        "Machine",
    ),
    "a table of limits below": (
        "Picks,Catch,Pay\n3,2,2\n3,3,27\n\nPicks,Machines\n3,12\n4,9\n",
        [THREE],
        "Machines",
    ),
}


@pytest.mark.parametrize("kind", READ_WHOLE)
def test_read_whole(kind):
    content, expected = READ_WHOLE[kind]
    tables, warnings = read_with_notices(content)
    assert (tables, warnings, unread(tables)) == (expected, [], [])


@pytest.mark.parametrize("kind", READ_IN_PART)
def test_what_is_no_pay_table_is_listed(kind):
    content, expected, left = READ_IN_PART[kind]
    tables, _ = read_with_notices(content)
    assert tables == expected
    assert left in " ".join(unread(tables))


def test_a_vendors_workbook():
    cover = [["Acme Gaming"], ["Game:", "Cleopatra Keno"], ["Date:", "2025-03-01"], ["Bet:", 1], ["Revision", "C"]]
    grid = [
        [None, "Paytable ID:", "KN-92"],
        [],
        [None, None, "Spots marked"],
        [None, "Hits", 4, 3],
        [None, 2, 1, 2],
        [None, 3, 5, 27],
        [None, 4, 72],
        [],
        [None, "Hit frequency", (0.2589, "0.00%"), (0.1526, "0.00%")],
        [None, "Payback %", (0.9201, "0.00%"), (0.9188, "0.00%")],
    ]
    tables, warnings = read_with_notices(workbook({"Cover": cover, "Sheet2": grid}))
    claimed = [FOUR.replace(claimed_return="92.01%"), THREE.replace(claimed_return="91.88%")]
    assert (without_game(tables), warnings, unread(tables)) == (named("KN-92", *claimed), [], [])
    assert {table.game_spec.name for table in tables} == {"cleopatra"}
