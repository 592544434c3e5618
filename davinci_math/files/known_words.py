"""The table of words. A heading has a role only if it is listed here, or in the caller's `headings`.

In an entry, `a|b` is either word and `a?` may be missing. Letter case, plurals and the `FILLERS` do not matter.
"""

from davinci_math.layout import Role

FILLERS = "of the a an for is are be will your you each in on at all this these shown based assume with by"
"""Words that never change what a heading means."""
SUBJECTS = "keno game table video amount value size player ticket chart listed draw"
"""Words that mean something only where an entry has them, as in `max win per game`."""

PICK = "pick|spot|mark|selection|tipp"
CATCH = "catch|hit|match|treffer|richtige|acierto"
PAY = "pay|payout|payoff|payment|prize|award|win|winning|collect|gewinn|gewinne|gain|premio"
BET = "bet|wager|stake|einsatz|mise|apuesta"
NAMES = "low|medium|high|classic|base|old|new|current|proposed"
"""Alone or before a word for pay, each heads a column of pays, and names its table."""

_COUNT = "number|no|nr|num|#|anzahl?"
_PICKED = "picked|played|marked|chosen|selected"
_CAUGHT = "caught|hit|matched|matching|correct|right"
_RETURN = "return|rtp|payback"
_CLAIMED = "claimed|stated|total|overall|theoretical|expected|average|vendor|calculated|player|game?"
_CHANCE = "odds|probability|prob|chance|frequency|freq"
_APPROXIMATE = "approximate|approx|approximately?"
_BONUS = "bonus|feature|freespin|freegame|bullseye"
_JACKPOT = "jackpot|progressive"
_TOP = "top award|prize|pay|payout"
_MAX = f"max|maximum {PAY}"


def _caps(ending: str) -> str:
    return f"{_MAX} {ending}, {PAY} cap|capped|limit|limited {ending}, cap|maxwin {ending}"


WORDS: dict[Role, str] = {
    Role.PICKS: f"{_COUNT} {PICK} {_PICKED}?, {PICK} count, {_COUNT} number|ball? {_PICKED}, getippte zahlen",
    Role.CATCHES: f"{_COUNT} {CATCH}, {CATCH} count, {_COUNT} winning? number|ball|spot|pick? {_CAUGHT}, winning spot, "
    "matching|matched|correct number|spot",
    Role.PAY: f"cash|regular|standard? {PAY} list|schedule|scale|structure|table|multiplier?, base game {PAY}, "
    "base keno prize, catch → pay, payout odds, paytable|paylist|amount|won|paid, credit|coin|amount won|paid?, "
    "multiplier|multiple",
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
    Role.JACKPOT_METER: f"current? progressive? {_JACKPOT} meter?, current? meter",
    Role.JACKPOT_SEED: f"progressive? {_JACKPOT}|meter? seed|reset, progressive? {_JACKPOT}|meter start|reset to?",
    Role.JACKPOT_CONTRIBUTION: f"progressive? {_JACKPOT}|meter contribution|increment rate?",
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
    f"{_CHANCE} winning? any {PAY}",
    Role.TOP_AWARD: _TOP,
    Role.TOP_AWARD_ODDS: f"{_TOP} {_CHANCE}, {_CHANCE} winning? {_TOP}, jackpot {_CHANCE}, {_CHANCE} winning? jackpot",
    Role.ROUNDS_PER_TOP_AWARD: f"round per {_TOP}",
    Role.LARGEST_WIN: "largest win",
    Role.LARGEST_WIN_ODDS: "largest win odds",
    Role.BONUS_PROBABILITY: f"bonus|feature {_CHANCE}",
    Role.MEAN_BONUS_WIN: "mean|average bonus win",
    Role.PRIZE_ODDS: f"{_APPROXIMATE} bullseye? {_CHANCE} to? win|winning? prize?, winning {_CHANCE}",
    Role.PRIZE_RETURN: f"{_RETURN}? contribution, contribution to {_RETURN}, ev, expected value",
    Role.COMBINATIONS: "number|total? combination|combo|way",
    Role.TOTAL: "grand? total, sum",
    Role.SKIP: "date|version|rev|revision|page|status|source|index|row|id|no|#|year|created|updated|generated|exported"
    "|prepared|author|vendor|manufacturer|currency|format|schema|timestamp, return error bound",
    Role.UNREAD: "note|comment|remark|description|title|rule",
}

ONE_WORD = {
    "bulls? ?(?:s )?eye": "bullseye",
    "free (?:game|play)s?": "freegame",
    "free spins?": "freespin",
    "pay (out|off|back)": r"pay\1",
}
"""Phrases that the entries write as one word."""

OF_THE_RULES = (
    rf"{PAY}|{BET}|{_RETURN}|{_CHANCE}|{_BONUS}|{_JACKPOT}|{CATCH}|spin|max\w*|min|minimum|paid|paying|won|multipl\w+"
    r"|doubl\w+|tripl\w+|quadrupl\w+|halve\w*|half|twice|time|free|extra|cap|capped|limit\w*|ball|drawn|egg|wild|credit"
    r"|coin|cent|pence|thousand|million|denom\w*|cost|price|fee|tax\w*|share\w*|mutuel|booster|if|not|no|without|unlike"
)
"""Text with one of these words may change the return. It is understood or unread, and never a plain title."""

HARMLESS = (
    r"malfunctions? voids? all (?:pays?|plays?)(?: (?:and )?(?:pays?|plays?))?"
    rf"|(?:pay|payout|prize) ?(?:table|schedule|chart|structure|list)s?"
    rf"|(?:{PAY})s? (?:and )?odds|odds (?:and )?(?:{PAY})s?"
    r"|(?:keno|proposed) (?:pays|payouts|prizes)|how to (?:play|win)|1 ?(?:-|to) ?\d+ (?:coins|credits)"
)
"""Phrases that hold such a word, but only say what a document is."""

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
