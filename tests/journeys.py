"""One use of every command, with its exit status. They run in a folder that holds a copy of examples/."""

PICK_4 = "--picks 4 --pays 1,5,55"
LATE_CARD = "--card ones=3,twos=6,threes=9,fours=12,fives=15,full_house=25,small_straight=30,large_straight=0,chance=22"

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
    ("yatzy-math solve", 0),
    (f"yatzy-math solve {LATE_CARD} --boxes --fractions", 0),
    ("yatzy-math advise --dice 13356", 0),
    (f"yatzy-math advise --dice 13356 {LATE_CARD} --opponent {LATE_CARD.split()[1]}", 0),
    (f"yatzy-math distribution {LATE_CARD} --opponent {{}} --plot scores.svg", 0),
    (f"yatzy-math target 200 {LATE_CARD}", 0),
    (f"yatzy-math target 200 {LATE_CARD} --dice 13356", 0),
    ("yatzy-math review examples/game.txt", 0),
    ("yatzy-math play --seed 1", 0),
]
