"""One use of every command, with its exit status. They run in a folder that holds a copy of examples/."""

PICK_4 = "--picks 4 --pays 1,5,55"
LATE_CARD = "--card ones=3,twos=6,threes=9,fours=12,fives=15,full_house=25,small_straight=30,large_straight=0,chance=22"
LAST_TURNS = f"{LATE_CARD.split()[1]},sixes=18,five_of_a_kind=0"
GERMAN = "--heading Keno-Typ=picks --heading Richtige=catches --heading Gewinn=pay --heading Gewinnchance=prize_odds"

JOURNEYS = [
    ("davinci-math reproduce", 0),
    (f"davinci-math analyze {PICK_4} --law base --plot base.png", 0),
    (f"davinci-math analyze {PICK_4} --by catches", 0),
    (f"davinci-math risk {PICK_4} --plays 100 --bankroll 20", 0),
    (f"davinci-math check-play {PICK_4} --plays 100 --paid 90", 0),
    (f"davinci-math simulate {PICK_4} --rounds 1000", 0),
    ("davinci-math validate examples/vendor.xlsx --detail 1 --against examples/approved.csv --report par.html", 1),
    (f"davinci-math validate {PICK_4} --claim 94.85% --report par.xlsx", 0),
    ("davinci-math design --schedule videopoker --picks 6 --target-return 92% --output new.xlsx", 0),
    (f"davinci-math analyze {PICK_4} --game bulls-eye --bonus-pays 5,12,25,300 --by catches", 0),
    (f"davinci-math analyze {PICK_4} --game examples/lucky_star.py:LuckyStar --max-round-win 100", 0),
    (f"davinci-math validate examples/lotterie.html --game spot --pool 70 {GERMAN} --by claim", 0),
    (f"davinci-math design {PICK_4} --target-return 88% --target-return 92% --tolerance 0.5% --digits 2", 0),
    ("davinci-math design --picks 2 --pays 1,5 --target-return 92%", 1),
    ("davinci-math reproduce --list", 0),
    ("davinci-math analyze examples/spot_keno.csv --ways 4,3,2 --by share", 0),
    ("davinci-math risk --game spot --picks 6 --pays 1,2,70,jackpot --meter 2500", 0),
    ("davinci-math validate new.xlsx --report par.xlsx --overwrite", 0),
    ("yatzy-math odds --dice 12456 --fractions", 0),
    ("yatzy-math advise --dice 13356 --open sixes,chance --upper 48", 0),
    ("yatzy-math solve", 0),
    (f"yatzy-math solve {LATE_CARD} --boxes --fractions", 0),
    ("yatzy-math advise --dice 13356", 0),
    (f"yatzy-math advise --dice 13356 {LATE_CARD} --opponent {LATE_CARD.split()[1]}", 0),
    (f"yatzy-math distribution {LATE_CARD} --opponent {{}} --plot scores.svg", 0),
    (f"yatzy-math target 200 {LATE_CARD}", 0),
    (f"yatzy-math target 200 {LATE_CARD} --dice 13356", 0),
    (f"yatzy-math target 200 {LATE_CARD} --distribution", 0),
    (f"yatzy-math advise --dice 13356 --card {LAST_TURNS} --opponent {LAST_TURNS} --perfect", 0),
    (f"yatzy-math simulate {LATE_CARD} --games 100 --seed 1", 0),
    (f"yatzy-math simulate {LATE_CARD} --games 100 --seed 1 --policy examples/strategy.py --evaluate", 0),
    ("yatzy-math review examples/game.txt", 0),
    ("yatzy-math play --seed 1", 0),
]
