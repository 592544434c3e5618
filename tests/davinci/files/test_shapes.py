"""The five shapes, as vendors and analysts write them. In these texts, ` / ` ends a line."""

from fractions import Fraction

import pytest

from davinci_math import InputError, PayTable, read_pay_tables
from tests.davinci.files.helpers import (
    BOTH,
    CLAIMED,
    FOUR,
    FRAME,
    LOW_FOUR,
    LOW_THREE,
    PICK_3,
    THREE,
    TWO,
    at_bet,
    named,
    read_with_notices,
    text,
    unread,
)

HIGH_AND_LOW = named("High", THREE, FOUR) + named("Low", LOW_THREE, LOW_FOUR)
LOW_AND_HIGH = named("Low", LOW_THREE) + named("High", THREE)
BY_BET = [FOUR, *at_bet(5, FOUR)]
DOUBLE = at_bet(2, THREE)
TWO_BETS = [THREE, *DOUBLE, FOUR, *at_bet(2, FOUR)]
PAYS_AT_TWO_BETS = "2,2,4,1,2 / 3,25,50,5,10 / 4,,,55,110"

LISTS = [
    ("Spots;Pay list / 3;2,25 / 4;1,5,55", BOTH),
    ("sep=; / PICKS;PAYS;RTP / 3;2,25;95,59 % / 4;1,5,55;94,85 %", CLAIMED),
    ("Numbers picked\tPayouts\tPayback (%) / 3\t2/25\t95.59 / 4\t1/5/55\t94.85", CLAIMED),
    ("picks,pays / 3,2,25 / 4,1,5,55", BOTH),
    ("picks,pays,,, / 3,2,25,, / 4,1,5,55,", BOTH),
    (',picks,pays / 0,3,"[2, 25]" / 1,4,"[1, 5, 55]"', BOTH),
    ('Game,Pays / 3-Spot,"$2, $25" / 4-Spot,"$1, $5, $55"', BOTH),
    ("Pick 3: 2, 25 / Pick 4: 1, 5, 55", BOTH),
    ("Pick 3: 2-25 / Pick 4: 1-5-55", BOTH),
    ("Picks Pay Table Total Return / 3 2-25 95.59% / 4 1-5-55 94.85%", CLAIMED),
    (
        "Picks   Pays       RTP / -----   --------   ------ / 3       2, 25      95.59% / 4       1, 5, 55   94.85%",
        CLAIMED,
    ),
    ('picks,pays / 3,"2:2, 3:25" / 4,"{2: 1, 3: 5, 4: 55}"', BOTH),
    ("Picks,3,4 / Pays,2-25,1-5-55 / RTP,95.59%,94.85%", CLAIMED),
    ("Schedule,Picks,Pays / High,3,2-25 / ,4,1-5-55 / Low,3,2-22 / ,4,1-5-47", HIGH_AND_LOW),
    ("High / Picks,Pays / 3,2-25 / 4,1-5-55 /  / Low / Picks,Pays / 3,2-22 / 4,1-5-47", HIGH_AND_LOW),
    ("High,,,Low, / Picks,Pays,,Picks,Pays / 3,2-25,,3,2-22 / 4,1-5-55,,4,1-5-47", HIGH_AND_LOW),
    ("picks;bet;pays / 4;5;1×-5×-55×", at_bet(5, FOUR)),
    ("picks;bet;pays / 4;0,50;0,50-2,50-27,50", at_bet(Fraction(1, 2), FOUR)),
    ("picks;bet;pays / 4;0,50;0,50 €, 2,50 €, 27,50 €", at_bet(Fraction(1, 2), FOUR)),
    ("Picks,Pays,Base RTP,Bonus RTP,RTP,Std dev / 3,2-25,0.7,0.2,95.59%,6.7 / 4,1-5-55,0.6,0.3,94.85%,7.7", CLAIMED),
    ("picks,pays,max win / 4,1-5-55,100", [FOUR.replace(max_win=100)]),
    ("picks,pays / 4,1-5-55 / 4,1-5-47", [FOUR, LOW_FOUR]),
    ("picks,pays / 1,3.8 / 2,15", [PayTable(1, ["3.8"]), PayTable(2, [15])]),
    ("picks,pay_0,pay_1,pay_2,pay_3,pay_4 / 3,0,0,2,25, / 4,0,0,1,5,55", BOTH),
]
LONG = [
    ("Marks;Matches;Prize / 3;2;2 / ;3;25 /  / 4;2;1 / ;3;5 / ;4;55", BOTH),
    ("pay,catch,pick / 2,2,3 / 1,2,4 / 25,3,3 / 5,3,4 / 55,4,4", BOTH),
    ("Game,Match,Prize / 3-Spot,3,$25 / ,2,$2 / 4-Spot,4,$55 / ,3,$5 / ,2,$1", BOTH),
    (",Match,Prize / Pick 3,3,25 / ,2,2 / Pick 4,4,55 / ,3,5 / ,2,1", BOTH),
    ("Match,Prize / 3 of 3,25 / 2 of 3,2 / 4 of 4,55 / 3 of 4,5 / 2 of 4,1", BOTH),
    ("Numbers Played,Numbers Matched,$1 Bet,$5 Bet / 4,4,$55,$275 / ,3,$5,$25 / ,2,$1,$5", BY_BET),
    ("picks,bet,catches,pay / 4,1,2,1 / 4,1,3,5 / 4,1,4,55 / 4,5,2,5 / 4,5,3,25 / 4,5,4,275", BY_BET),
    ("picks,hits,pay,rtp / 3,2,2,95.59% / 3,3,25,95.59% / 4,2,1,94.85% / 4,3,5, / 4,4,55,", CLAIMED),
    ("Spots,Hits,Pay / 3,2,2 / ,3,25 / ,RTP,95.59% / 4,2,1 / ,3,5 / ,4,55 / ,RTP,94.85%", CLAIMED),
    ("Spots,Hits,Pay / 3,, / ,2,2 / ,3,25 / 4,, / ,2,1 / ,3,5 / ,4,55", BOTH),
    ("Pay table,Spots,Hits,Pays / A,3,2,2 / A,3,3,25 / B,3,2,2 / B,3,3,22", named("A", THREE) + named("B", LOW_THREE)),
    ("Picks,3,3,4,4,4 / Catches,2,3,2,3,4 / Pay,2,25,1,5,55", BOTH),
    ("Schedule,Spots,Hits,Pay / High,3,2,2 / HIGH,3,3,25 / Total", named("High", THREE)),
    ("picks catches pay / 3 2 2 / 3 3 25", [THREE]),
    ("Tipps;Treffer;Gewinn / 3;2;2,00 EUR / 3;3;25,- €", [THREE]),
    ("picks,catches,pay,bet,denomination / 3,2,2,1,$0.25 / 3,3,25,1,$0.25", [THREE]),
    ("picks,catches,pay / 3.0,2.0,2.0 / 3.0,3.0,25.0", [THREE]),
    ("picks,catches,pay / 3,2,2 / picks,catches,pay / 3,3,25", [THREE]),
]
GRIDS = [
    (",3,4 / 2,2,1 / 3,25,5 / 4,,55", BOTH),
    (",2,3,4 / 3,2,25, / 4,1,5,55", BOTH),
    ("Picks,3,4 / 2,2,1 / 3,25,5 / 4,,55", BOTH),
    ("Hits\\Spots,3,4 / 4,N/A,55 / 3,25,5 / 2,2,1 / 1,0,0", BOTH),
    ("Catches,Picks, / ,3,4 / 2,2,1 / 3,25,5 / 4,,55", BOTH),
    (",Spots marked, / Hits,3,4 / 2,2,1 / 3,25,5 / 4,0,55", BOTH),
    ("picks,3,4 / catches,, / 2,2,1 / 3,25,5 / 4,,55", BOTH),
    ("Spots,3,4 / Catch 2,2,1 / Catch 3,25,5 / Catch 4,,55", BOTH),
    (",Match 2,Match 3,Match 4,RTP / Pick 3,2,25,,95.59% / Pick 4,1,5,55,94.85%", CLAIMED),
    ("Picks,Catches,,,Return / ,2,3,4, / 3,2,25,,95.59% / 4,1,5,55,94.85%", CLAIMED),
    (
        "Catch,Pick 3,,Pick 4 / 2,2,,1 /  / 3,25,,5 / 4,,,55 /  / Payback,95.59%,,94.85% / Hit frequency,15%,,26%",
        CLAIMED,
    ),
    ("Hits,3,4 / 2,2,1 / 3,25,5 / Page 2 / Hits,3,4 / 4,,55", BOTH),
    (
        "Hits   2   3   4 / ---- --- --- --- / 0 / 1      1 / 2      5       1 / 3         25   5 / 4             55",
        [TWO, PayTable(3, [25]), FOUR],
    ),
    ("Hits,3,4 / 2,2,1 / 3,25,5 / 4,,55 / Vendor RTP,95.59%,94.85% / Overall odds,1 in 6,1 in 4", CLAIMED),
    ("Catch,Pick 4,Pick 4 / 2,1,1 / 3,5,5 / 4,55,47", [FOUR, LOW_FOUR]),
    ("Catch,Pick 4,Pick 4 / Bet,1,5 / 2,1,5 / 3,5,25 / 4,55,275", BY_BET),
    ("Bet,1,5 / Catch,Pick 4,Pick 4 / 2,1,5 / 3,5,25 / 4,55,275", BY_BET),
    ("Catch,Pick 4,Pick 4 / 2,1,5 / 3,5,25 / 4,55,275 / Wager,1,5", BY_BET),
    ("Catch,Pick 3,,Pick 4, / ,Pay,Odds,Pay,Odds / 2,2,7.2,1,4.7 / 3,25,72.1,5,23.1 / 4,,,55,326.4", BOTH),
    (",Pick 3,,Pick 4, / Catch,Pay,Odds,Pay,Odds / 2,2,7.2,1,4.7 / 3,25,72.1,5,23.1 / 4,,,55,326.4", BOTH),
    (",High,,Low, / Hits,3 Spot,4 Spot,3 Spot,4 Spot / 2,2,1,2,1 / 3,25,5,22,5 / 4,,55,,47", HIGH_AND_LOW),
    ("High / ,3,4 / 2,2,1 / 3,25,5 / 4,,55 /  / Low / ,3,4 / 2,2,1 / 3,22,5 / 4,,47", HIGH_AND_LOW),
    ("High,,,,Low / ,3,4,,,3,4 / 2,2,1,,2,2,1 / 3,25,5,,3,22,5 / 4,,55,,4,,47", HIGH_AND_LOW),
    ("High,3,4 / 2,2,1 / 3,25,5 / 4,,55 /  / Low,3,4 / 2,2,1 / 3,22,5 / 4,,47", HIGH_AND_LOW),
    ("Hits,Pick 3,Pick 4 / High / 2,2,1 / 3,25,5 / 4,,55 / Low / 2,2,1 / 3,22,5 / 4,,47", HIGH_AND_LOW),
    (
        "Schedule:,High / Hits,3,4 / 2,2,1 / 3,25,5 / 4,,55 / Schedule:,Low / Hits,3,4 / 2,2,1 / 3,22,5 / 4,,47",
        HIGH_AND_LOW,
    ),
    ("Keno / Bet,1 / Denomination,$0.25 / Version,1.2 / Hits,3,4 / 2,2,1 / 3,25,5 / 4,,55", BOTH),
    ("Hits,3,4 / 2,10,5 / 3,125,25 / 4,,275 /  / All pays are for a $5 bet.", at_bet(5, *BOTH)),
    ("Bet: 5 credits / Pays are multiples of the bet / Hits,3,4 / 2,2,1 / 3,25,5 / 4,,55", at_bet(5, *BOTH)),
    (
        "Hits,3,4,,Bet,5 / 2,10,5,,Max win,500 / 3,125,25 / 4,,275",
        [table.replace(max_win=500) for table in at_bet(5, *BOTH)],
    ),
    ("Catch 3 Spot 4 Spot / 2 2 1 / 3 25 5 / 4 55 / RTP 95.59% 94.85%", CLAIMED),
    ("Hits 2 3 4 / 1 1 0 0 / 2 5 2 1 / 3 25 5 / 4 55", [TWO, THREE, FOUR]),
    (
        "Hits   2    3    4 / 1      1 / 2      5    2    1 / 3          25    5 / 4               55",
        [TWO, THREE, FOUR],
    ),
    ("Pick 3\tPick 4 / 2\t2\t1 / 3\t25\t5 / 4\t\t55", BOTH),
    ("Catch\tPick 3\tPick 4 / 2\t2\t1 / 3\t25\t5 / 4\t55", BOTH),
    ("| **Hits** | Pick 3 | Pick 4 | / |:-:|--:|--:| / | 2 | 2 | 1 | / | 3 | **25** | 5 | / | 4 | – | 55 |", BOTH),
    (
        "┌────┬────┬────┐ / │Hits│ 3  │ 4  │ / ├────┼────┼────┤ / │ 2  │ 2  │ 1  │ / │ 3  │ 25 │ 5  │ / │ 4 "
        " │    │ 55 │",
        BOTH,
    ),
]
BLOCKS = [
    ("Pick 3 / 2,2 / 3,25 /  / Pick 4 / 2,1 / 3,5 / 4,55", BOTH),
    ("THREE SPOT / Match 3   $25 / Match 2   $2 /  / FOUR SPOT / Match 4   $55 / Match 3   $5 / Match 2   $1", BOTH),
    (
        "4-Spot Game / Odds\t$5 bet\t$1 bet\tMatch / 1:326\t$275\t$55\t4 / 1:23\t$25\t$5\t3 / 1:5\t$5\t$1\t2",
        BY_BET[::-1],
    ),
    ("Pick 3 / Catch 2 pays 2 / Catch 3 pays 25", [THREE]),
    ("Pick 3 / - 2 hits: 2 / - 3 hits: 25", [THREE]),
    ("3 of 3 ........ $25 / 2 of 3 ........ $2", [THREE]),
    ("Mark 3 / Hit Win / 2 2 / 3 25 / Mark 4 / Hit Win / 2 1 / 3 5 / 4 55", BOTH),
    ("Hits,Pays / Pick 3, / 2,2 / 3,25 / Pick 4, / 2,1 / 3,5 / 4,55", BOTH),
    ("Pick 3,Pays / 2,2 / 3,25 / Pick 4,Pays / 2,1 / 3,5 / 4,55", BOTH),
    ("4 Spot,$1,$5 / 4,55,275 / 3,5,25 / 2,1,5", BY_BET),
    ("Spots,4 / Hits,Pays / 2,1 / 3,5 / 4,55", [FOUR]),
    ("Pick 3,,,Pick 4 / Hits,Pay,,Hits,Pay / 3,25,,4,55 / 2,2,,3,5 / ,,,2,1", BOTH),
    ("Pick 3,,Pick 4 / Hits,Pay,Hits,Pay / 3,25,4,55 / 2,2,3,5 / ,,2,1", BOTH),
    ("Pick 3,,,Pick 4 / 3,25,,4,55 / 2,2,,3,5 / ,,,2,1", BOTH),
    ("Pick 3,,, / Hits,Pay,,Pick 4 / 3,25,,Hits,Pay / 2,2,,4,55 / ,,,3,5 / ,,,2,1", BOTH),
    (
        "Pick 3          Pick 4 / Hits  Pays      Hits  Pays / 3     25        4     55 / 2     2         3 "
        "    5 /                 2     1",
        BOTH,
    ),
    ("Pick 3 / Hits,2,3 / Pays,2,25 /  / Pick 4 / Hits,2,3,4 / Pays,1,5,55", BOTH),
    ("Pick 3 (RTP 95.59%) / Hits,Pay / 2,2 / 3,25 / Pick 4 - RTP: 94.85% / Hits,Pay / 2,1 / 3,5 / 4,55", CLAIMED),
    (
        "Pick 3 / Hits,Pay / 2,2 / 3,25 /  / Return: 95.59% /  / Pick 4 / Hits,Pay / 2,1 / 3,5 / 4,55 / Return,94.85%",
        CLAIMED,
    ),
    ("Pick 3 / Catch,Pays,Probability,Return / 2,2,0.1388,0.2775 / 3,25,0.0139,0.3469 / Total,,1,95.59%", CLAIMED[:1]),
    ("Pick 4 / Match,Prize,,Odds / ,$1,$5, / 4,55,275,1 in 326 / 3,5,25,1 in 23 / 2,1,5,1 in 5", BY_BET),
    ("Pick 4 / Hits,1 coin,5 coins / 0-1,0,0 / 2,1,5 / 3,5,25 / 4,55,275", BY_BET),
    ("4-Spot Game / Match $1 bet $5 bet Odds / 4 $55 $275 1:326.4 / 3 $5 $25 1:23.1 / 2 $1 $5 1:4.7", BY_BET),
    (
        "Bet,5 / Pick 3 / Hits,Pay / 2,2 for 1 / 3,25 for 1 / Pick 4 / Hits,Multiplier / 2,1 / 3,5 / 4,55",
        at_bet(5, *BOTH),
    ),
    ("Pick 3 / Bet 25¢ / Hits,Pay / 2,50¢ / 3,$6.25", at_bet(Fraction(1, 4), THREE)),
    ("Pick 4 / Hits,Pay / 2,1 / 3,5 / 4,55 / Pick 4 / Hits,Pay / 2,1 / 3,5 / 4,47", [FOUR, LOW_FOUR]),
    (
        "# High / ## Pick 3 / 2|2 / 3|25 / ## Pick 4 / 2|1 / 3|5 / 4|55 / # Low / ## Pick 3 / 2|2 / 3|22 / "
        "## Pick 4 / 2|1 / 3|5 / 4|47",
        HIGH_AND_LOW,
    ),
    ("Pick 10 / Match;Prize / 10;$1 million / 9;$5k / None;$2", [PayTable(10, {0: 2, 9: 5000, 10: 10**6})]),
]
DOCUMENTS = [
    ('[{"picks": 3, "pays": [2, 25]}, {"spots": "4", "payouts": "1-5-55"}]', BOTH),
    (
        '{"version": 3, "meta": {"year": 2024}, "data": {"payTables": {"3": [0, 0, 2, 25], "4": {"2": 1, '
        '"3": 5, "4": 55}}}}',
        BOTH,
    ),
    (
        '{"acme": {"High": {"pick_3": [2, 25], "pick_4": "1,5,55"}, "Low": {"3-spot": [2, 22], "4": [1, 5, 47]}}}',
        HIGH_AND_LOW,
    ),
    ('{"3": {"pays": [2, 25], "rtp": 95.59}, "4": {"pays": [1, 5, 55], "claimedReturn": 0.9485}}', CLAIMED),
    ('{"name": "High", "bet": 5, "tables": [{"picks": 4, "pays": [5, 25, 275]}]}', named("High", *at_bet(5, FOUR))),
    ('{"metadata": {"bet": 5}, "tables": {"4": [5, 25, 275]}}', at_bet(5, FOUR)),
    ('{"4": {"bet 1": [1, 5, 55], "bet 5": [5, 25, 275]}}', BY_BET),
    ('{"picks": 3, "pays": [{"hits": 2, "pay": 2, "odds": 7.2}, {"hits": 3, "pay": 25, "odds": 72}]}', [THREE]),
    ('{"picks": 3, "catches": [3, 2], "pays": [25, 2]}', [THREE]),
    ('{"picks": 3, "catches": 2, "pay": 2} / {"picks": 3, "catches": 3, "pay": 25}', [THREE]),
    ('{"picks": {"0": 3, "1": 4}, "pays": {"0": "2,25", "1": "1,5,55"}}', BOTH),
    ('{"picks": [3, 4], "pays": [[2, 25], [1, 5, 55]]}', BOTH),
    ('{"columns": ["picks", "pays"], "index": [0, 1], "data": [[3, "2-25"], [4, "1-5-55"]]}', BOTH),
    ('[["Catch", "Pick 3", "Pick 4"], [2, 2, 1], [3, 25, 5], [4, null, 55]]', BOTH),
    ('{"3": {"2": 2, "3": 25}, "3": {"2": 2, "3": 22}}', [THREE, LOW_THREE]),
    (
        '{"92": {"3": [2, 25]}, "low volatility": {"3": [2, 22]}}',
        named("92", THREE) + named("low volatility", LOW_THREE),
    ),
    ('```json / {"3": ["$2", "$25.00"]} / ```', [THREE]),
    ('{"picks": 3, "pays": [2, 25], "total_bet": 1, "rtp": "95.59%"}', CLAIMED[:1]),
    ('{"bet": {"amount": 5, "currency": "US dollars"}, "3": [10, 125]}', at_bet(5, THREE)),
    ('{"bet": 0.125, "3": ["0,25", "2,50"]}', [PayTable(3, ["0.25", "2.5"], bet="0.125")]),
    ('{"picks": "3 spot", "pays": [40]}', [PayTable(3, {3: 40})]),
    ('{"picks": 3, "bet 5 pays": [10, 125]}', at_bet(5, THREE)),
]
WORDING = [
    ("Wager: USD 2,00 / Picks;Pays / 3;4-50", DOUBLE),
    ("Spot,Prize for 0,Prize for 1,Prize for 2,Prize for 3 / 3,0,0,2,25", [THREE]),
    ("If you pick,And match,You win / 3,2,$2 / 3,3,$25", [THREE]),
    ("Pick 3 / Catch\tTable 1\tTable 2 / 2\t2\t2 / 3\t25\t22", named("Table 1", THREE) + named("Table 2", LOW_THREE)),
    ("3 Spot / \t$1\t$2 / Match 2\t$2\t$4 / Match 3\t$25\t$50", [THREE, *DOUBLE]),
    ("Each game costs $2. / Picks,Pays / 3,4-50", DOUBLE),
    (",Low,High / Picks,3,3 / Pays,2-22,2-25", LOW_AND_HIGH),
    ("Volatility,Picks,Pays / Low,3,2-22 / High,3,2-25", LOW_AND_HIGH),
    (",Picks,Pays / Low,3,2-22 / High,3,2-25", LOW_AND_HIGH),
    ("Pay table: High / Picks,Pays / 3,2-25", named("High", THREE)),
    ("Prizes are paid to 1 / Picks,Pays / 3,1-24", [THREE]),
    ("Spots/Hits,Prize / 2 of 3,2 / 3 of 3,25", [THREE]),
    ('{"bet": 2, "payoutType": "multiplier", "pays": {"3": [2, 25]}}', DOUBLE),
    ('{"headers": ["picks", "pays"], "rows": [[3, "2-25"]]}', [THREE]),
    ("Catches,,2,3,4 / Picks,3,2,25 / ,4,1,5,55", BOTH),
    ("Picks,,3,4 / Catches,2,2,1 / ,3,25,5 / ,4,,55", BOTH),
    (",,Catches / ,,2,3,4 / Picks,3,2,25 / ,4,1,5,55", BOTH),
    ("Match      2  3   4 / Marks  3   2  25 /        4   1  5   55", BOTH),
    (",4,2,3 / 1,,1, / 2,1,5,2 / 3,5,,25 / 4,55,,", [FOUR, TWO, THREE]),
    ("Picks|Catch|Pay / 3|2|2 / |3|25", [THREE]),
    ("| Picks | Catch | Pay | / 3 | 2 | 2 / | 3 | 3 | 25 |", [THREE]),
    ("Keno pay table / Picks,3,3 / Catch,2,3 / Pay,2,25", [THREE]),
    ("Keno pay table / Bet    2 / Pick 3 / Catch  Pay / 2      4 / 3      50", at_bet(2, THREE)),
    ("Bet;2 / Picks;3;4 / Pays;4-50;2-10-110", at_bet(2, *BOTH)),
    ("Picks,Pays / 3,$2; $25 / 4,$1; $5; $55", BOTH),
    ("Proposed pays 2024 / Picks  Pays / 3      2-25", [THREE]),
    ("Picks\tPays / 3\t2 €-25 € / 4\t1 €-5 €-55 €", BOTH),
    ("Picks  Pays / 3      2 €-25 € / 4      1 €-5 €-55 €", BOTH),
    ("Picks,Pay Table / 3,2 25 / 4,1 5 55", BOTH),
    ("PICKS\tCATCH\tPAY\tODDS / 3\t2\t2\t1 IN 7 / \t3\t25\t1 IN 72", [THREE]),
    ("picks,catch,pay,odds / 3,2,2,7 / 3,3,25,72", [THREE]),
    ('picks,catch,pay,odds / 3,2,2,72 / 3,3,25,"1,234.5"', [THREE]),
    ("picks,catch,pay,bet,denomination / 3,2,2,1,5 / ,3,25,,", [THREE]),
    ("picks,catch,pay,odds / 4,2,1,4.7 / 4,3,5,23 / 4,4,55,326", [FOUR]),
    ("picks,catch,pay (cents),bet ($) / 3,2,400,2 / 3,3,5000,2", DOUBLE),
    ("picks,catch,pay_cents,bet_cents / 3,2,400,200 / 3,3,5000,200", DOUBLE),
    ("Catch,Pick 3 (cents) / 2,200 / 3,2500", [THREE]),
    ("All amounts in cents / Bet: $2 / Picks,Pays / 3,400-5000", DOUBLE),
    ("Picks,Bet (credits),Catch,Credits Won / 3,2,2,4 / 3,2,3,50", DOUBLE),
    ("Pays in credits / Pays are multiples of the bet / Bet,2 / Picks,Pays / 3,2-25", DOUBLE),
    ("Pays are multiples of the bet / Bet 2 / Picks Pays / 3 2-25", DOUBLE),
    ("Bet: 2   Pays are multiples of the bet / Picks   Pays / 3       2-25", DOUBLE),
    ("$2 bet / Picks Pays / 3 4-50", DOUBLE),
    ("Picks Bet Amount Pay Table / 3 2 4-50", DOUBLE),
    ("Pick 3 / Hits 1 coin 2 coins / 2 2 4 / 3 25 50", [THREE, *DOUBLE]),
    ("Pick 3 / Hits  Bet 1 Prize  Bet 2 Prize / 2     2            4 / 3     25           50", [THREE, *DOUBLE]),
    ("Cost per game: $2 / Picks,Pays / 3,4-50", DOUBLE),
    ("Base bet,2 / Picks,Pays / 3,4-50", DOUBLE),
    ("Pick 3 / Catch,Play $1,Play $2 / 2,2,4 / 3,25,50", [THREE, *DOUBLE]),
    (f"Catch,Pick 3,,Pick 4, / ,$1,$2,$1,$2 / {PAYS_AT_TWO_BETS}", TWO_BETS),
    ("id,picks,catch,pay / 1,3,2,2 / 2,3,3,25", [THREE]),
    ("name,picks,catch,pay / A,1,1,3 / B,1,1,4", [PayTable(1, [3], name="A"), PayTable(1, [4], name="B")]),
    ("Risk,Picks,Catch,Pay / Low,3,2,2 / ,,3,22 / High,3,2,2 / ,,3,25", LOW_AND_HIGH),
    ("Table Name  Picks  Pays / Low         3      2 22 / High        3      2 25", LOW_AND_HIGH),
    ("Name Picks 2 hits 3 hits / Low 3 2 22 / High 3 2 25", LOW_AND_HIGH),
    ("Picks,Hit,Pay / Low,, / 3,3,22 / 3,2,2 / High,, / 3,3,25 / 3,2,2", LOW_AND_HIGH),
    (FRAME.to_json(orient="index"), BOTH),
    (FRAME.rename_axis("id").reset_index().to_json(orient="records"), BOTH),
    ('{"picks": 3, "prizes": {"first": {"hits": 3, "pay": 25}, "second": {"hits": 2, "pay": 2}}}', [THREE]),
    ("Picks,Pays,Average return / 3,2|25,~95.59% / 4,1|5|55,94.85%", CLAIMED),
    ('Picks,Pays,Expected payout % / 3,="2-25",95.59% / 4,"=""1-5-55""",94.85%', CLAIMED),
    ("Pick 3 pays / Catch 3 = 25 / Catch 2 = 2", [THREE]),
    ("Hits 3 spots 4 spots / 2 2 1 / 3 25 5 / 4 0 55", BOTH),
    (
        "Hits  Pick 3  Pick 4 / 2     2       1 / 3     25      5 / 4             55 / RTP           94.85%",
        [THREE, CLAIMED[1]],
    ),
    ("Hits Pick 3  Pick 4 /    2      2       1 /    3     25       5 /    4             55", BOTH),
    ("Pick 3 / Match 3 - $25 / Match 2 - $2", [THREE]),
    ("Pick 3 / Match 3 numbers and win $25 / Match 2 numbers and win $2", [THREE]),
    ("Pick 3 / Winning numbers matched,Prize / All 3,25 / Any 2,2 / This table returns 95.59%.", CLAIMED[:1]),
    (r"## Pick 3 / | Hits | Pay | / |---|---| / | 2 | \$2 | / | 3 | \$25 |", [THREE]),
    ("Catch,Pick 4,Pick 5 / 2,1,n/a / 3,5,2 / 4,55,17 / 5,n/a,214", [FOUR, PayTable(5, [2, 17, 214])]),
    ("Picks,Catch,Pay,Odds,Version / 3,2,2,7,101 / 3,3,25,720,101", [THREE]),
    ("Picks,Pays / 2,15 / 3,0-40", [PayTable(2, [15]), PayTable(3, [40])]),
    ("Pick 3 / Row Hits Pay Notes / 1 2 2 / 2 3 25", [THREE]),
    ("Hits Pick4 Pick3 / 2 1 2 / 3 5 25 / 4 55", [FOUR, THREE]),
    ("Pick 3,,Pick 4, / 2,2,2,1 / 3,25,3,5 / ,,4,55", BOTH),
    ("Pick 3        Pick 4 / 2       2     2       1 / 3       25    3       5 /               4       55", BOTH),
    ("Picks,Pays / 3 spots,2-25 / 4,1-5-55", BOTH),
    ("Pick 3 / Hits Pay Notes / 2 2 / 3 25", [THREE]),
    ("Spots,Pick 3,2-25 / ,Pick 4,1-5-55", BOTH),
    ("Hits Pick3 Pick4 / 1 / 2 2 1 / 3 25 5 / 4 55", BOTH),
    ("Pick 3 / Hits Pay Odds RTP / 2 2 7.2 95.59% / 3 25 72", CLAIMED[:1]),
    ("Hits,Three,Four / 2,2,1 / 3,25,5 / 4,,55", BOTH),
    ("Hits,Prize,,, / ,Pick 2,Pick 3,,Pick 4 / 1,1 / 2,5,2,,1 / 3,,25,,5 / 4,,,,55", [TWO, *BOTH]),
    ("Hits (pick 3),Pay / 2,2 / 3,25", [THREE]),
    (",2,3,4 / Pick 3,2,25 / Pick 4,1,5,55", BOTH),
    ("Pick 3 / Hits,Prize (max win $500) / 2,2 / 3,25", [THREE.replace(max_win=500)]),
    ("picks,catch,pay,denomination,bet / 3,2,2,5,1 / ,3,25,,", [THREE]),
    ("id,name,picks,pays / 17,High,3,2-25 / 18,High,4,1-5-55", named("High", *BOTH)),
    ("Pick 3 / Hits,Pay / 2 spots matched,2 / 3 spots matched,25", [THREE]),
    ("Pick 3 / Hits,Pay / 2 matching numbers,2 / 3 matching numbers,25", [THREE]),
    (",,,Pick 4, / Pick 3,,,, / Hits,Pay,,Hits,Pay / 2,2,,2,1 / 3,25,,3,5 / 1,0,,4,55", BOTH),
    ("Pick 3 / Bet,5,Max win,500 / 2,10 / 3,125", [PayTable(3, [10, 125], bet=5, max_win=500)]),
    ("Pick 3 / RTP,95.59%,approx / 2,2 / 3,25", CLAIMED[:1]),
    ("Pick 3 / Max win,500 / 2,2 / 3,25", [PayTable(3, [2, 25], max_win=500)]),
    (",,,Name: Keno / ,,,Schedule: Low / Picks,Pays,,Picks,Pays / 3,2-25,,3,2-22", [THREE, *named("Low", LOW_THREE)]),
    (f"{PICK_3} /  / Source: Acme Gaming", [THREE]),
    (f"RTP 95.59% / {PICK_3}", CLAIMED[:1]),
    ("Spots:,3 spot /  /  / Hits,Pay / 2,2 / 3,25", [THREE]),
    (
        "Pick 3 / Hits,Pay,Return / 2,2,0.2775 / 3,25,0.3469 /  / Total,,0.6244 / Hits,Pick 4 / 2,1 / 3,5 / 4,55",
        [THREE.replace(claimed_return="0.6244"), FOUR],
    ),
]


@pytest.mark.parametrize(("lines", "tables"), [*LISTS, *LONG, *GRIDS, *BLOCKS, *DOCUMENTS, *WORDING])
def test_read_whole(lines, tables):
    read, warnings = read_with_notices(text(lines))
    assert (read, warnings, unread(read)) == (tables, [], [])


@pytest.mark.parametrize("line", ["Wager $1, $2, $5 or $10", "Win up to $100,000 per draw", "Add Booster for a $2 bet"])
def test_prose_with_other_amounts_leaves_the_bet_at_one(line):
    tables, notices = read_with_notices(f"{line}\nPick 2\nMatch  Prize\n2  $10")
    assert (tables, len(notices)) == ([PayTable(2, {2: 10})], 1)


@pytest.mark.parametrize("catch", ["{}", "• Match {}", "- {} of 5", "{} matches"])
@pytest.mark.parametrize("link", [": ", " – ", " ... ", " = "])
@pytest.mark.parametrize("remark", ["", " (1 in 1,551)", " (top prize)"])
def test_lines_of_a_catch_a_pay_and_a_remark(catch, link, remark):
    lines = [f"{catch.format(catches)}{link}${pay:,}{remark}" for catches, pay in {4: 18, 5: 1410}.items()]
    assert read_with_notices("\n".join(["Pick 5", *lines]))[0] == [PayTable(5, {4: 18, 5: 1410})]


@pytest.mark.parametrize("header", ["Match Prize Odds", "Hits Payout Odds", "# Matched Cash prize Approx. odds"])
@pytest.mark.parametrize("caption", ["3 Spot", "Play 3 spots"])
def test_a_table_pasted_with_single_spaces(caption, header):
    [table] = read_pay_tables(f"{caption}\n{header}\n3 $27 1 in 72.07\n2 $2 1 in 7.21")
    assert (table, len(table.source.claims)) == (PayTable(3, {2: 2, 3: 27}), 2)


def test_an_unknown_key_for_the_pays_is_offered_as_an_option():
    document = '[{"picks": 3, "table": [2, 25]}]\n'
    with pytest.raises(InputError, match="--heading table=pay"):
        read_pay_tables(document)
    assert read_pay_tables(document, headings={"table": "pay"}) == [PayTable(3, [2, 25])]


def test_picks_and_catches_with_exponents():
    assert read_pay_tables("Picks,Hits,Pay\n1.0E+01,9.000e+00,7E+02\n1E+01,1E+01,2E+03") == [PayTable(10, [700, 2000])]


def test_quoted_cells_with_spaces_are_not_parted_at_the_spaces():
    text = '"Mark 2",""\n"Catch 1","6.00 credits"\n"Catch 2","45.00 credits"\n'
    assert read_pay_tables(text) == [PayTable(2, {1: 6, 2: 45})]
