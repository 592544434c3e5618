"""The table of words. A heading has a role only if it is listed here, or in the caller's `headings`.

In an entry, `a|b` is either word and `a?` may be missing. Letter case, plurals and the `FILLERS` do not matter.
"""

import re

from davinci_math.files.values.numerals import CENTS, CREDITS, CURRENCY
from davinci_math.layout import Role, Style

FILLERS = "of the a an for is are be will your you each in on at all this these shown based assume by"
"""Words that never change what a heading means."""
SUBJECTS = "keno video table chart listed amount value size"
"""Words that mean something only where an entry has them, as in `pay table name`."""
COUNTED = "game ticket player draw"
"""The same, but never beside a word for pay: `games won` and `tickets paid` are counts."""

PICK = "pick|spot|mark|selection|tipp"
CATCH = "catch|hit|match|treffer|richtige|acierto"
PAY = "pay|payout|payoff|payment|prize|award|win|winnings|collect|gewinn|gewinne|gain|premio"
BET = "bet|wager|stake|einsatz|mise|apuesta"
NAMES = "low|medium|high|classic|base|old|new|current|proposed"
"""Alone or before a word for pay, each heads a column of pays, and names its table."""

NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
)

_COUNT = "number|no|nr|num|#|anzahl?"
_PICKED = "picked|played|marked|chosen|selected"
_CAUGHT = "caught|hit|matched|matching|correct|right"
_RETURN = "return|rtp|payback"
_CLAIMED = "claimed|stated|total|overall|theoretical|expected|average|vendor|target|calculated|player|game?"
_CHANCE = "odds|probability|prob|chance|frequency|freq"
_APPROXIMATE = "approximate|approx|approximately?"
_BONUS = "bonus|feature|freespin|freegame|bullseye"
_JACKPOT = "jackpot|progressive"
_TOP = "top award|prize|pay|payout"
_MAX = f"max|maximum {PAY}"


def _caps(ending: str) -> str:
    return f"{_MAX} {ending}, {PAY} cap|capped|limit|limited {ending}, cap|maxwin {ending}"


WORDS: dict[Role, str] = {
    Role.PICKS: f"{_COUNT} {PICK} {_PICKED}?, {PICK} count, {_COUNT} number|ball? {_PICKED}, if pick, getippte zahlen",
    Role.CATCHES: f"{_COUNT} {CATCH}, {CATCH} count, {_COUNT} winning? number|ball|spot|pick? {_CAUGHT}, winning spot, "
    "matching|matched|correct number|spot, and match",
    Role.PAY: f"cash|game|regular|standard? {PAY} list|schedule|scale|structure|table|multiplier?, base game {PAY}, "
    "base keno prize, catch → pay, payout odds, paytable|paylist|amount|won|paid, credit|coin|amount won|paid?, "
    f"winning amount, prize money, cash value, player win, {PAY} per ticket|winner|game|play, multiplier|multiple",
    Role.BONUS_PAY: f"{_BONUS} {PAY}|paytable, bullseye",
    Role.NAME: "name|variant|schedule|table|risk|mode, risk level, table|paytable|schedule name|id|code, "
    "pay table name|id",
    Role.BET: f"base|total? {BET} per? game|play|spin|draw?, ticket cost|price, cost|price per game|play|draw|ticket, "
    "credit|coin played|bet|wagered, amount? wagered",
    Role.MAX_WIN: f"{_caps('')}, {_caps('per? spin|draw')}",
    Role.MAX_ROUND_WIN: f"{_caps('per? round')}, round win? cap, max|maximum round {PAY}",
    Role.MAX_GAME_WIN: _caps("per? game|play|ticket"),
    Role.GAME: "game name|type|title|played?, keno game|type|variant",
    Role.GAME_FIELDS: "game field",
    Role.POOL: "pool|board size?, number|ball pool|range, total ball|number, number board|pool",
    Role.DRAWN: "number? ball|number? drawn, drawn ball|number, draw count|size",
    Role.JACKPOT_CATCHES: "jackpot catch",
    Role.JACKPOT_METER: f"current|estimated? progressive? {_JACKPOT} meter?, current? meter",
    Role.JACKPOT_SEED: f"progressive? {_JACKPOT}|meter? seed|reset, progressive? {_JACKPOT}|meter start|reset to?, "
    f"starting {_JACKPOT}",
    Role.JACKPOT_CONTRIBUTION: f"progressive? {_JACKPOT}|meter contribution|increment rate?, contribution rate",
    Role.UNIT: f"{PAY}? unit, {PAY} type",
    Role.DENOMINATION: "denomination|denom, coin|credit value|size",
    Role.CONFIDENCE: "confidence level|interval?",
    Role.RETURN: f"{_CLAIMED} {_RETURN} percentage|percent|pct|rate?, {_CLAIMED} return to player, claim, "
    f"{_CLAIMED} pay|payout %|percentage|percent|pct|rate|ratio",
    Role.BASE_RETURN: f"base|main {_RETURN}",
    Role.BONUS_RETURN: f"{_BONUS} {_RETURN}",
    Role.HOUSE_EDGE: "house|theoretical? edge|hold percentage?, house advantage",
    Role.HIT_FREQUENCY: "overall|total? hit|win frequency|freq|rate|%",
    Role.DEVIATION: "return? std|stdev|stddev|sd|sigma|σ, standard|std|st? deviation|dev",
    Role.VARIANCE: "return? variance",
    Role.VOLATILITY_INDEX: "volatility index?, vi",
    Role.OVERALL_ODDS: f"{_APPROXIMATE} overall {_CHANCE} winning? any|cash? {PAY}? {_APPROXIMATE}, {_CHANCE} overall, "
    f"{_CHANCE} winning? any {PAY}, {_CHANCE} winning prize game, "
    f"total {_CHANCE}, {_CHANCE} per game, overall, any prize",
    Role.TOP_AWARD: _TOP,
    Role.TOP_AWARD_ODDS: f"{_TOP} {_CHANCE}, {_CHANCE} winning? {_TOP}, jackpot {_CHANCE}, {_CHANCE} winning? jackpot",
    Role.ROUNDS_PER_TOP_AWARD: f"round per {_TOP}",
    Role.LARGEST_WIN: "largest win",
    Role.LARGEST_WIN_ODDS: "largest|max|maximum win odds",
    Role.BONUS_PROBABILITY: f"bonus|feature {_CHANCE}",
    Role.MEAN_BONUS_WIN: "mean|average bonus win",
    Role.PRIZE_ODDS: f"{_APPROXIMATE} bullseye|prize? {_CHANCE} to? win|winning? prize?, winning {_CHANCE}",
    Role.PRIZE_RETURN: f"{_RETURN}? contribution, contribution to {_RETURN}, ev, expected value",
    Role.COMBINATIONS: "number|total? combination|combo|way",
    Role.TOTAL: "grand? total, sum",
    Role.SKIP: "date|version|rev|revision|page|status|source|index|row|id|no|#|year|created|updated|generated|exported"
    "|prepared|author|vendor|manufacturer|currency|format|schema|timestamp, return error bound",
    Role.UNREAD: "note|comment|remark|description|title|rule",
}

ONE_WORD = {
    re.compile(r"\bbulls? ?(?:s )?eye\b"): "bullseye",
    re.compile(r"\bfree (?:game|play)s?\b"): "freegame",
    re.compile(r"\bfree spins?\b"): "freespin",
    re.compile(r"\bpay (out|off|back)"): r"pay\1",
}
"""Phrases that the entries write as one word."""

REWORDED = {
    r"^prize for (\d\d?)$|^pay\w* for (0|[2-9]|\d\d)$": r"prize \1\2",
    r"\((per \w+|1 in)\)": r"\1",
    r"\((?:catch|hit|match)\w*(?::| →) \w+\)$": "",
    r"(volatility(?: index)?|vi) (?:at |@ ?)?\(?(\d\d ?%)\)?(?! conf| ci)": r"\2 confidence; \1",
}
"""Headings whose brackets or fillers would otherwise make something else of them."""

GAME_NAMES = {
    "caveman-plus": "cave ?man (?:keno )?plus",
    "caveman": "cave ?man",
    "davinci": "da ?vinci(?: diamonds?)?",
    "cleopatra": "cleopatra",
    "triple-diamond": "triple diamonds?",
    "spot": r"(?<!\d[- ])spot keno(?:\W+(?:with )?no bonus)?",
    "power": "power keno",
    "multiplier": "multiplier keno",
    "bulls-eye": r"bull\W?s?\W?eye keno",
}
"""How a title names a game."""

# What follows are patterns in text that is in lower case, with its numbers as digits.

_PICKS, CATCHES, _PAYS, _BETS = (rf"(?:{words})(?:e?s)?" for words in (PICK, CATCH, PAY, BET))
_N = r"(?<![\d$€£])(?<!\d[.,])(?<!\d-)(?<!to )(\d{1,3})(?![.,]?\d|%)"
_NO_RANGE = r"(?! ?(?:[-&/]|to|through|and|or) ?\d{1,2}(?![\d.,%]| ?(?:coin|credit)))(?![+a-z])"
_BOARD = r"([2-9]\d|1\d\d)"
_FROM = r"\b(?:from|out of) (?:a (?:pool|field) of )?"
_NUMBER = r"(?:\d+(?:[.,' ]\d{3}(?!\d))*(?:[.,]\d+)?|\.\d+)"
MONEY = rf"(?:{CURRENCY} ?{_NUMBER}|{_NUMBER}[- ]?(?:{CURRENCY}|{CREDITS}\b|{CENTS}(?!\w)))"
_AMOUNT = rf"(?:{MONEY}|{_NUMBER})"

VALUE = re.compile(
    rf"(?<![\w.,])(?:1(?:[- ]in[- ]| out of | ?: ?|/))?{_AMOUNT}"
    r"(?: ?(?:%|percent|[x×](?: (?:the )?bet)?|k\b|million|(?:to |: ?)1\b))?"
)
OUT_OF = re.compile(
    rf"(?:{CATCHES} )?{_N} ?(?:/|(?:{CATCHES} )?(?:out )?of|von|aus|de|sur) ?{_N}(?: (?:{_PICKS}|{CATCHES}|numbers))?"
)
NO_CATCH = re.compile(rf"none|no {CATCHES}|{CATCHES} none")
NUMBERED = [
    (role, re.compile(pattern))
    for role, pattern in [
        (Role.DRAWN, r"\b(\d\d?) (?:winning )?(?:numbers|balls) (?:are |will be )?(?:randomly )?drawn\b"),
        (Role.DRAWN, r"\bdraws? (\d\d?) (?:winning )?(?:numbers|balls)\b"),
        (Role.POOL, rf"(?:{_FROM}|\bbetween |^numbers )1 ?(?:to|-|through|and) ?{_BOARD}\b"),
        (Role.POOL, rf"{_FROM}{_BOARD}(?: numbers| balls| ?\.?$)"),
        (Role.POOL, rf"\b{_BOARD}[- ](?:ball|number) (?=keno|game|board|pool)"),
        (Role.CATCHES, rf"^{_N}[- ]?(?:(?:numbers? |spots? )?(?:{CATCHES}|{_CAUGHT})(?: numbers?)?)\b"),
        (Role.PICKS, rf"^{_N}[- ]?(?:{_PICKS}|numbers? (?:{_PICKED}))\b"),
        (Role.PICKS, rf"(?<![a-z])(?:{_PICKS}|select|choose)[-:#= ]*{_N}{_NO_RANGE}(?: (?:spots?|numbers?)\b)?"),
        (Role.PICKS, rf"^play {_N} (?:spots?|numbers?)$"),
        (Role.CATCHES, rf"(?<![a-z]){CATCHES}[-:#= ]*{_N}{_NO_RANGE}(?: (?:spots?|numbers?)\b)?"),
        (Role.PICKS, rf"{_N}[- ]?{_PICKS}\b|\b(1?\d|20)[- ]numbers?(?= game| ?$)"),
        (Role.CATCHES, rf"{_N}[- ]?{CATCHES}\b|^(\d\d?) (?=(?:pays|wins)$)"),
        (Role.CONFIDENCE, r"(\d\d(?:\.\d)? ?%) (?:confidence(?: level)?|ci\b)"),
    ]
]
"""Phrases with a number in them, as `6-spot` and `10 balls drawn`. The first of a role counts."""
BETS = [
    re.compile(rf"\b(?:{_BETS}|(?:play|costs)(?= {MONEY}))(?: amount| size| is| of)*[:= ]*({_AMOUNT})(?![\d%x×])"),
    re.compile(rf"(?:\b(?:per|with) (?:an? )?)?(?<![\w.,])({_AMOUNT})[- ](?:{_BETS}|wagered|play(?:ed)?|ticket)\b"),
    re.compile(rf"\b(?:for|per|pour) (?:an? )?({MONEY})"),
]
_NOT_THIS_BET = rf"\b(?:max|min|up to|add|extra|{_JACKPOT}|{_BONUS})|(?<!\S){CURRENCY} ?1(?:[.,]00)?(?![.,]?\d)"
_PRICED = (
    rf"\b(?:{_BETS}|costs?)\b[^.]{{0,12}}{MONEY}|{MONEY}[- ]{_BETS}\b|^{MONEY} (?:per|a) (?:draw|game|play|ticket)"
)
MAY_BE_THE_BET = re.compile(rf"(?:^|\| ){_BETS}(?:$|:| \|)|^(?!.*(?:{_NOT_THIS_BET})).*(?:{_PRICED})")
"""A line that labels a bet or prices a play. A limit or an add-on does not, nor a line that offers $1."""
STYLES = {
    Style.MULTIPLE: re.compile(
        rf"\bper (?:{CREDITS}(?: {_BETS})?|unit {_BETS})\b|\b{_BETS} multipl\w+|^ ?[x×] ?$"
        rf"|(?:\bmultipl\w+ (?:of|by)|\btimes|(?<!\d)[x×]) ?(?:the |your )?(?:total )?{_BETS}\b"
    ),
    Style.TO_ONE: re.compile(r"(?<!\d )(?<!\d-)(?<!up )\b(?:paid )?to[- ]1(?: basis| odds)? ?\.?$"),
    Style.ONE_IN: re.compile(r"\b1(?:[- ]in| ?:)(?: [xn]| ?\.\.\.)?:? ?$"),
    None: re.compile(r"(?<!\d )\b(?:paid )?for[- ]1(?: basis| odds)? ?\.?$"),
}
UNITS = {
    "k": re.compile(rf"\bthousands\b(?! of)|(?<![\d,.])(?:{CURRENCY}(?:'?000s?|k)|'?000s|'000)\b"),
    "cents": re.compile(r"\b(?:cents|pence)\b|¢"),
    "credits": re.compile(r"\b(?:credits|coins)\b"),
    None: re.compile(CURRENCY),
}

OF_THE_RULES = re.compile(
    rf"{PAY}|{BET}|{_RETURN}|{_CHANCE}|{_BONUS}|{_JACKPOT}|{CATCH}|spin|max|maximum|maxwin|min|minimum|paid|paying|won|winning"
    r"|multipl\w+|doubl\w+|tripl\w+|quadrupl\w+|halve\w*|half|twice|time|free|extra|cap|capped|limit\w*|ball|drawn|egg"
    r"|wild|plate|tile|number|cycle|board|pool|base|wheel|(?:re)?trigger\w*"
    r"|credit|coin|cent|pence|thousand|million|denom\w*|cost|price|fee|tax\w*|share\w*"
    r"|mutuel|booster|kicker|add|addon|cashback|rebate|refund\w*|insurance|if|not|no|without|unlike"
)
"""Text with one of these words, or with `ANY_AMOUNT`, may change the return. It is never a plain title."""
NO_PAYS = re.compile(rf"\b(?:{_CHANCE}|probabilities|frequencies|weights?|combinations?|counts?|winners?)\b")
"""A key in JSON with one of these words is no name of a table."""
ANY_AMOUNT = re.compile(rf"{MONEY}|\d ?(?:%|[x×](?!\w))|\b[x×]\d|(?<![\d/])\d\d?/\d\d(?![\d/])|[a-z] ?[:=] ?\d")
HARMLESS = re.compile(
    rf"\b(?:{_PAYS} (?:and )?odds|odds (?:and )?{_PAYS}|(?:pay|payout|prize) ?(?:table|schedule|chart|structure|list)s?"
    rf"|(?:keno|proposed) {_PAYS}(?: and odds)?|how to (?:play|win)|1 ?(?:-|to) ?\d+ (?:coins|credits)"
    r"|malfunctions? voids? all (?:pays?|plays?)(?: (?:and )?(?:pays?|plays?))?)\b"
)
"""Phrases that hold such a word, but only say what a document is."""
