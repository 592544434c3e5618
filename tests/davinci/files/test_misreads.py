"""What could be misread is refused, or else listed. In these texts, ` / ` ends a line."""

import re
import shlex

import pytest

from davinci_math import InputError, PayTable, read_pay_tables
from davinci_math.cli import main
from tests.davinci.files.helpers import (
    BOTH,
    CLAIMED,
    FOUR,
    GRID,
    PICK_3,
    THREE,
    at_bet,
    read_with_notices,
    text,
)
from tests.support import invoke

DOUBLE = at_bet(2, THREE)

REFUSED = [
    ("Picks,Pay for 0,Pay for 1,Pay for 2 / 2,0,1,5", "is 'Pay for 1' a number of catches"),
    ("Picks,Catch 1,Catch 2,Pays / 2,1,5,1-6", "stands beside pays by catch"),
    ("Pick 4 / Picks,Pays / 3,2-25", "this says pick 4, but its table says pick 3"),
    ("Bet 2 / Pick 3 / Hits,Multiplier / 3,$50", "is money, but its heading says multiples"),
    ("Bet 2 / Pays are to 1 / Pick 3 / Hits,Pay / 3,24", "an amount, or a multiple of the bet"),
    ("Max win: 500 / Pick 3 / Hits,Pay (cents) / 3,2500", "is '500' counted as the pays are"),
    (f"Bet 25¢ / {PICK_3}", "the bet is in cents: are the pays too"),
    ("picks,pays / 4,1x-5-55x", "only some pays are multiples"),
    ("Picks,Catch,Pay / 3,2,- / 4,4,", "pick 4 has no pays at all"),
    ("Picks,1,2,oops,4 / 4,0,1,5,55", "is 'oops' a number of catches"),
    ("Pick 3 / Bet 1 / Hits,Pay / 3,25 / Bet 5 / Hits,Pay / 3,125", "nothing says how many numbers are picked"),
    ("Picks;Pays / 1;0,50 € / 3;2,00 € 25,00 €", "one pay or two.*--decimal"),
    (f"{GRID} /  / Free spin pays / {GRID}", "these are bonus pays. Put them beside"),
    ("Picks,Bonus pays / 3,4-50", "these are bonus pays"),
    ("Picks,Pays,,Lucky / 3,2,25,7", "more cells than there are headings"),
    ("Pick 3 / Match,Prize / ,$25 / 2,$2", "the catches are missing"),
    ("Pick 3 / Match,$1 bet,$2 bet / #DIV/0!,25,50 / 2,2,4", "'#DIV/0!' is not a number of catches"),
    (f"Bet,TBD / {GRID}", "may state the bet.*--bet"),
    ("For a $5 wager, multiply by 5 / Pick 3 / Match  Prize / 3  $25", "may state the bet"),
    ("Each play costs $2. / Pick 3 / Match  Prize / 3  $25", "may state the bet"),
    ("Pick 3 / Match  Prize / 3  $25 /  / $2 per draw", "may state the bet"),
    (f"Max win,Bet / 20,2 / {PICK_3}", "may state the bet"),
    ("Pick 3: 2 hits pay 2, 3 hits pay 25", "no pay table"),
    ("Picks,Pays / 3,2-25,7", "more cells than there are headings"),
    ("Picks;Pay 1;Pay 2;Pay 3 / 4;1;5;55", "a catch, a rank or a schedule"),
    (",2,3 / 2,15, / 3,,45", "either across or down"),
    (",3,4 / 2,2,1 / 3,25,5 / 4,9,55 / 1,0,0", "B4.*pick 3 cannot catch 4"),
    ("Hits,Pay / 2,2 / 3,25", "nothing says how many numbers are picked"),
    ("Pick 4 / Hits,Pay / 3,5 / 4,55 / Pcik 3 / Hits,Pay / 2,2 / 3,25", "nothing says how many numbers are picked"),
    ("picks,hits,pay / 3,2,2 / 3,3,n/a", "'n/a' is not an amount"),
    ("Hits,3,4 / 0,-,- / oops,1,1 / 2,2,1 / 3,25,5", "'oops' is not a number of catches"),
    ("Pick 9 / Hits,Pay / 9,99 / 8,9 / Next / Hits,Pay / 3,25 / 2,2", "nothing says how many numbers are picked"),
    ("Pick 3 / Hits,Pay / 3,5 / 4,55", "pick 3 cannot catch 4"),
    ("Pick 4 / Hits,Pay / 2,1 / thre,5 / 4,55", "'thre' is not a number of catches"),
    ("Pick 4 / Hits,Pay / 2,1 / 3+,5", "'3\\+' is not a number of catches"),
    ("Pick 4 / Hits,Pay / 3,5:1 / 4,55:1", "stake is returned"),
    ("Pick 4 / 3,5,25 / 4,55,275", "no headings"),
    ("Pick 4 / Bet: 4 credits / Hits,Pay / 4,$55", "different units"),
    ("Bet: 1 / Bet: 5 / Pick 4 / Hits,Pay / 4,55", "two values for its bet"),
    ("Picks,Win,Probability,Return / 2,1,0.33,0.33 / 2,2,0.04,0.08", "no column gives the catches"),
    ("Spots,Payout / 3,2 / 3,25", "no column gives the catches"),
    ("picks,catches,pay / 9,8,215 / 9,9,1,500", "more cells than there are headings"),
    ("picks,catches,pay,note / 8,8,1,000", "is 1,000 one pay"),
    ("picks,pays,rtp / 4,1,5,55,94.85%", "more cells than there are headings"),
    ("picks,pays / 9,2,4,15,60,215,1,500", "one pay or two"),
    ("picks,pays / 4,1/5/1955", "looks like a date"),
    ("picks,pays / 3,25-Feb", "looks like a date"),
    ("picks,pays / 2,1-5-55-100", "too many pays"),
    ("picks,pays / 4,", "empty"),
    ("picks;pays;rtp / 2;1,5;94,09%", "one pay or two.*decimal="),
    ("picks,pays / 41,1-5", "no pick 41"),
    ("picks,pays / 3,2-25 / 4.5,1-5-55", "'4.5' is not a number of picks"),
    ("picks,catches,pay / ,2,2 / 3,3,25", "the picks are missing"),
    ("picks,catches,pay / 3,3,-25", "negative"),
    ("picks,catches,pay / 3,3,25%", "percentage"),
    ("picks,catches,pay / 3,3,25/1", "fraction, odds or a pay list"),
    ("picks,catches,pay,bet / 3,3,25,0", "above 0"),
    ("picks,catches,pay,claimed return / 3,2,2,95% / 3,3,25,96%", "two values for its claim"),
    ('picks,catches,pay,note / 3,2,2,"open / 3,3,25,', "closing quotation mark"),
    ("picks;catches;pay / 8;6;2.5 / 8;7;1,50 / 8;8;2,000", "decimal comma, but '2.5' has a decimal point"),
    ("Catch Pick 3 Pick 4 Pick 5 / 2 2 1 / 3 25 5 2", "fewer numbers than there are columns"),
    ("4,2,1 / 4,3,5 / 4,4,55", "no pay table was found"),
    ("4,2,1 / ,3,5 / ,4,55 / 5,3,2 / ,4,17", "no pay table was found"),
    ("picks,catches,pay", "no rows below"),
    (" ", "empty"),
    ('{"4": {"3": 5, "3": 6}}', "two pays for 3 catches"),
    ('{"4": {"3": 5, "4": NaN}}', "NaN is not an amount"),
    ('{"4": {"3": 5, "4": true}}', "'true' is not an amount"),
    ('{"4": {"3": 5, "4.5": 55}}', "'4.5' is not a number of catches"),
    ('[{"picks": 3, "pays": [2, 25]}, {"picks": 4}]', r"\$\[1\]: these picks have no pays"),
    ('[{"picks": 3, "pays": [2, 25]}, {"pays": {"3": 5, "4": 55}}]', "nothing says how many numbers are picked"),
    ('{"4": [1, 5, 55],}', "line 1, column \\d+: not valid JSON"),
    ("picks,catch,pay,odds / 3,2,3,7.2 / 3,3,1,500", "C3 .* is 1,500 one pay"),
    ("picks,catch,pay,odds,comment / 3,3,1,500,72 / 3,2,3,7.2,", "C2 .* is 1,500 one pay"),
    ("Picks,Bet ($),Catch,Pay (credits) / 3,0.25,3,25", "different units"),
    (f"Pays in credits / Bet: $0.25 / {GRID}", "different units"),
    ('{"unit": "cents", "bet": 200, "pays": {"3": [400, 5000]}}', "is the bet too"),
    ("picks,catch,pay,note / 9,8,215, / 9,9,1,500,", "C3.*split"),
    ("picks,catch,pay,odds,rank / 9,8,215,30682, / 9,9,1,500,1380688,", "split"),
    ("Picks,Catch,Pay,Checked by / 4,3,5,AB / 4,4,55,AB / 4,4,47,CD", "two pays for 4 catches"),
    ("Pick 3,Pick 4 / 2,2,1 / 3,25,5 / 4,0,55 /  / Bet 2 / Hits,Pay / 2,2 / 3,10", "two numbers of picks"),
    (",1,2 / Catch 2,3,12 / Catch 3,,40", "pick 1 cannot catch 2"),
    ("Pick 3 / Hits Tier Grade Pay Odds Return / 2 2 1 2 / 3 1 1 25", "fewer numbers than there are columns"),
    ("Pick 3 / 2 hits;bet;2 / 3 hits;bet;25", "no pay table was found"),
    ("Tier,Prize / 1,25 / 2,2", "not known: 'Tier'"),
    (f"Bet $1 / All amounts in credits / {PICK_3}", "credits"),
]
UNREAD = [
    (f"{GRID} /  / Probabilities / Catch,Pick 3,Pick 4 / 2,0.14,0.21 / 3,0.01,0.04", BOTH),
    (f"{GRID} /  / Picks,RTP / 3,95.59% / 4,94.85%", BOTH),
    ("picks,pays,lucky / 3,2-25,7 / 4,1-5-55,8", BOTH),
    ("picks,pays / 3,2-25 / 4,1-5-55 /  / Machines,12 / Floor,3", BOTH),
    ("Hits,3,4 / 2,2,1 / 3,25,5 / 4,,55 / Score,7,8", BOTH),
    ("Target RTP: 95% / Hits,3,4 / 2,2,1 / 3,25,5 / 4,,55", BOTH),
    ("The jackpot requires a $5 bet / Hits,3,4 / 2,2,1 / 3,25,5 / 4,,55", BOTH),
    ("Hits,3,4 / 2,2,1 / 3,25,5 / 4,,55 / Total,0.9559,0.9485", BOTH),
    ("Hits,3,4 / 2,2,1 / 3,25,5 / 4,,55 / Min RTP,90%,90% / RTP,95.59%,94.85%", CLAIMED),
    ("Schedule,Spots,Hits,Pay / ,3,2,2 / ,3,3,25 / Total,36,25,27", [THREE]),
    ('{"3": [2, 25], "lucky odds": {"3": [7, 72]}}', [THREE]),
    ('{"picks": 3, "pays": [2, 25], "multipliers": [1, 2, 5]}', [THREE]),
    ('{"description": "Pick 10 numbers", "payouts": {"3": [0, 0, 2, 25]}}', [THREE]),
    ("Pick 4 / 4,55 / 3,5 / 2,1 /  / Next / 1,3", [FOUR]),
    ("Min bet 2 / Hits,3,4 / 2,2,1 / 3,25,5 / 4,,55", BOTH),
    ("Pick 3 / Hits,Prize,Prize with bonus / 2,2,4 / 3,25,50", [THREE]),
    ("Pick 3 / Hits,Pay / 2,2 / 3,25¹", [THREE]),
    ("picks,pays,max prize / 3,2-25,25", [THREE]),
    ("picks,hits,pay / 3,2,2 / 3,3,", [PayTable(3, {2: 2})]),
    ('{"picks": 3,\n"pays": [2, 25], "extras": [1, 2]}', [THREE]),
    (f"{GRID} / Pays do not include the original bet", BOTH),
    (f"Keno pays at max bet / {GRID}", BOTH),
    ("Picks,Pays,Notes / 3,2-25,for a $2 bet", [THREE]),
    ("Multipliers / Bet,2 / Picks,Pays / 3,4-50", DOUBLE),
    (f"{GRID} / Overall RTP,95%", BOTH),
    ("Pick 3 / Hits,Pay / 2,2 / 3,25[1]", [THREE]),
    ("Picks,Pays / 3,45713 / 4,1-5-55", [PayTable(3, [45713]), FOUR]),
    ('{"picks": 3, "bet": 2, "multiplier": 2, "pays": [4, 50]}', DOUBLE),
    ('{"picks": 3, "pays": [2, 25], "prize": 25}', [THREE]),
    ('{"picks": 3, "pays": {"2": 2, "3": 25}, "prize": 25}', [THREE]),
    ('{"picks": 3, "pays": "2-25", "prize": 25}', [THREE]),
    (f"{PICK_3} /  / Pick 4 RTP,94.85%", [THREE]),
    ("Pick 3 / 2,2 / 3,25 /  / RTP 94.85% / Pick 4 / 2,1 / 3,5 / 4,55", BOTH),
    ("Picks,Pays / 3,2-25 /  / RTP 94.85% / Picks,Pays / 4,1-5-55", BOTH),
    ("Pays in thousands / Pick 3 / Hits,Pay ($) / 2,2 / 3,25", [THREE]),
    ("Pays in cents / Picks,Bet (cents),Pays ($) / 3,100,2-25", [THREE]),
    ("Prizes times bet / Pick 3 / Hits,Pays to 1 / 2,1 / 3,24", [THREE]),
    (f"Status,Pays doubled / {PICK_3}", [THREE]),
    ("Pick 3 / Hits,Pay,Odds / 2,2,7.2 / 3,25,72 / RTP,95.59%,6.55", [THREE]),
    ("Picks,Pays / 3,2-25 / Pick 4 RTP,94.85%", [THREE]),
]


@pytest.mark.parametrize(("lines", "cause"), REFUSED)
def test_refused(lines, cause):
    with pytest.raises(InputError, match=cause):
        read_pay_tables(text(lines))


@pytest.mark.parametrize(("lines", "tables"), UNREAD)
def test_what_is_not_understood_changes_no_table_and_reaches_its_source(lines, tables):
    read, _ = read_with_notices(text(lines))
    assert read == tables
    assert any(table.source.unread or table.source.notices for table in read)


@pytest.mark.parametrize("heading", ["Winning tickets", "Games won", "Tickets paid", "Prize pool", "Prize tier"])
def test_a_count_is_no_pay(heading):
    with pytest.raises(InputError, match=f"the file gives no pays.*'{heading}'"):
        read_pay_tables(text(f"Pick,Match,{heading} / 2,2,802 / 2,1,12"))


@pytest.mark.parametrize(
    "lines",
    [
        "Pick 4 / Match Prize / 4 $72 / 3 $5 / 0 Free ticket",
        "Pick 4 / Match Prize / 4 Share of pool / 3 $5 / 2 $1",
        "Pick 4 / Match 0: Free ticket / Match 3: $5 / Match 4: $55",
    ],
)
def test_a_row_whose_pay_is_words_is_refused(lines):
    with pytest.raises(InputError, match="may be a row whose pay is no amount"):
        read_pay_tables(text(lines))


@pytest.mark.parametrize(
    "line",
    [
        "With Multiplier",
        "Multiplier",
        "Progressive",
        "Odds are to 1",
        "RTP: >65%",
        "Kicker included",
        "Base game only",
        "Retrigger disabled",
        "Board 1-40",
        "2 plates",
    ],
)
def test_a_word_of_the_game_is_never_a_title(line):
    for lines in (f"{line} / {PICK_3}", f"{PICK_3} /  / {line}", PICK_3.replace("Pick 3", f"Pick 3 ({line})")):
        [table], _ = read_with_notices(text(lines))
        assert table == THREE
        assert line in table.source.unread[0].text


@pytest.mark.parametrize(
    "lines",
    [
        "Pick 3 / Aantal,Prijs (€) / 2,2 / 3,25",
        "Pick 3 / Hits,Quote d'or / 2,2 / 3,25",
        "Pick 3 / Hits,Prize,Wins / 2,2,2 / 3,25,25",
        "Hits,Pay / 2,2 / 3,25",
        "Pick 3 / Hits,Pay / 3,25 / 2,2 / Cycle,82160",
        "Pick 3 / Hits Pay / 3 25 / 2 2 / 1 Subject to terms",
        "Picks,Lucky,2,3 / 3,7,2,25",
        "Name,Picks,Catch,Pay / Second prize,3,2,2 / Top prize,3,3,25",
        "25¢ Keno / Pick 3 / Hits,Pay / 2,$0.50 / 3,$6.25",
        "Denomination: $0.25 / Bet: $1 / Pick 3 / Catch,Pay / 2,2 / 3,25",
        "Name,Picks,Bet,Pays / A,3,5,10-125 / B,3,,2-25",
    ],
)
def test_the_option_that_a_refusal_offers_works_when_pasted(tmp_path, lines):
    (file := tmp_path / "pays.txt").write_text(text(lines), encoding="utf-8")
    refusal = invoke(main, "analyze", file, status=2).stderr
    offered = re.search(r"(--heading (?!WORD)(?:'.*?=\w+'|\S+=\w+) ?)+|--(?:picks|bet) [\d.]*\d", refusal)[0]
    assert "95.5" in invoke(main, "analyze", file, *shlex.split(offered)).stdout  # the published return of 2, 25
