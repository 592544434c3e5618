"""What the words in a cell say: `Hits`, `6-spot`, `Match 4`, `$5 bet`, `RTP: 94.85%`."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from davinci_math.files.numerals import CENTS, CREDITS, CURRENCY, Style, is_plain_decimal, numeral, plain


class Role(Enum):
    """What a column, a row or a key holds."""

    PICKS = "picks"
    CATCHES = "catches"
    AXES = "picks and catches"
    PAY = "pay"
    BET = "bet"
    MAX_WIN = "max_win"
    CLAIM = "claim"
    NAME = "name"
    TOTAL = "total"
    STATISTIC = "statistic"
    DENOMINATION = "denomination"
    REMARK = "remark"


KEYS = (Role.PICKS, Role.CATCHES, Role.AXES)
FACTS = (Role.BET, Role.MAX_WIN, Role.CLAIM)
SCALES = ("k", "cents")
"""The units that change a number."""
IGNORED = (Role.STATISTIC, Role.DENOMINATION, Role.REMARK)


@dataclass(frozen=True, slots=True)
class Label:
    """A cell's meaning. `Hits` has a role, `Match 4` has catches, and a bare `4` has a count.

    `facts` pairs a role with the text of its value. `words` are all the words outside those values, and `others` the
    ones among them that mean nothing here. `unit` is what the amounts are said to be in, as it would follow a number.
    `is_doubtful` marks a sentence that may bear on the amounts, but is not understood.
    """

    role: Role | None = None
    count: int | None = None
    picks: int | None = None
    catches: int | None = None
    facts: tuple[tuple[Role, str], ...] = ()
    style: Style | None = None
    words: tuple[str, ...] = ()
    others: tuple[str, ...] = ()
    is_number: bool = False
    is_doubtful: bool = False
    unit: str | None = None

    @property
    def exact_role(self) -> Role | None:
        """The role, if the cell says nothing else."""
        return None if self.others or self.is_numbered else self.role

    @property
    def is_numbered(self) -> bool:
        return self.is_number or self.picks is not None or self.catches is not None or bool(self.facts)

    @property
    def could_name(self) -> bool:
        """Whether the words could name a table, as `High` and `Schedule A` could and `Pay table` could not."""
        return bool(self.others) or self.words[1:][-1:] == ("a",)

    @property
    def is_surely_a_cap(self) -> bool:
        """`Max win` is a limit. A column headed `Max prize` may only repeat the top pay."""
        return bool({"win", "maxwin", "cap", "limit"} & set(self.words))

    @property
    def heading_style(self) -> Style | None:
        """How the pays under this heading count. Anywhere else, `Multiplier` may be a feature of the game."""
        return self.style or (Style.MULTIPLE if any(word.startswith("multipl") for word in self.words) else None)

    def fact(self, role: Role) -> str | None:
        return next((value for kind, value in self.facts if kind is role), None)


_PICK = r"(?:pick(?:s|ed)?|spots?|mark(?:s|ed)?|select(?:ed|ions?)|chosen|played|tipps?|getippte?)"
_CATCH = r"(?:catch(?:es|ed)?|caught|hits?|match(?:es|ed|ing)?|correct|right|treffer|richtige|aciertos?)"
_PAY = r"(?:pays?|paid|pay ?outs?|pay ?offs?|payments?|prizes?|awards?|wins?|won|winnings|gewinne?|gains?|premios?)"
_BET = r"(?:bets?|wager(?:s|ed)?|stakes?|einsatz|mise|apuesta)"
_RETURN = r"(?:returns?|rtp|pay ?back)"
_CAP = rf"(?:max(?:imum)?\.? {_PAY}|{_PAY} (?:(?:is|are) )?(?:cap(?:ped)?|limit(?:ed)?))"
_MONEY = rf"(?:{CURRENCY} ?)?(?:\d+(?:[.,' ]\d{{3}})*(?:[.,]\d+)?|\.\d+)(?: ?(?:{CURRENCY}|{CREDITS}\b|{CENTS}(?!\w)))?"

_ROLES = {
    Role.DENOMINATION: r"denom\w*|(?:coin|credit) (?:value|size)",
    Role.STATISTIC: rf"(?<!payout )odds|prob(?:s|abilit\w+)?|chances?|freq\w*|(?:hit|win) (?:rate|%)|st(?:d|dev|ddev)?"
    r"|dev|sd|sigma|σ|deviation|variance|volatility|edge|hold|house advantage|combinations|combos|ways|cycle|weights?"
    rf"|contrib\w*|(?:one|1) in|mean|average|avg|ev|expected (?:value|{_PAY}(?! %| perc))"
    r"|top (?:award|prize|pay)"
    rf"|(?:base|bonus|feature|free spins?|free games?) (?:game )?{_RETURN}|{_RETURN} (?:base|bonus|feature)",
    Role.CLAIM: rf"{_RETURN}|{_PAY} (?:%|percent(?:age)?|pct|rate|ratio)|% {_PAY}|claim(?:s|ed)?",
    Role.MAX_WIN: rf"{_CAP}|maxwin|cap",
    Role.REMARK: r"notes?|comments?|remarks?|dated?|version|rev(?:ision)?|page|status|description|source|index|row|year"
    r"|created|updated|generated|exported|author|vendor|currency|format|schema|timestamp",
    Role.NAME: rf"(?:(?:pay ?)?table |{_PAY} )?(?:name|id|label|title|code|variant)|(?<!pay )(?<!payout )schedule",
    Role.PAY: rf"{_PAY}(?: (?:list|odds|schedule|scale))?|pay ?tables?|paylist|multipl(?:iers?|es?)",
    Role.BET: rf"(?:base )?{_BET}|(?:ticket )?(?:cost|price)|{CREDITS} (?:played|in)",
    Role.CATCHES: rf"(?:{_PICK} (?=hit\b|matched|caught)|winning numbers )?{_CATCH}",
    Role.PICKS: _PICK,
    Role.TOTAL: r"totals?|sum|overall",
}
_ROLE_PATTERNS = {role: re.compile(rf"(?<!\S)(?:{pattern})(?!\S)") for role, pattern in _ROLES.items()}
_LAST_RESORT = {"table": Role.NAME, "game": Role.NAME, "numbers": Role.PICKS, "amount": Role.PAY, "credits": Role.PAY}
_FILLER = re.compile(
    rf"{CURRENCY}|{CREDITS}|%|numbers?|no|nr|num|n|of|the|an?|count|your?|balls?|game|keno|in|amounts?|per|for|on|at|to"
    r"|is|are|all|this|shown|based|assumes?|with|tables?|size|values?|total|by|if|each|player|tickets?|zahlen|anzahl"
)
_QUALIFIER = re.compile(
    rf"{_PAY}|{_CATCH}|{_RETURN}|standard|house|overall|theoretical|expected|stated|percent(?:age)?|pct|index|approx\w*"
)
_SMALL_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
)
_SMALL = {word: str(number) for number, word in enumerate(_SMALL_WORDS.split())}
_SPELT = re.compile(rf"\b(?:{'|'.join(_SMALL)})\b(?! in\b)")
_COUNT = r"(?<![\d$€£])(?<!\d[.,])(\d{1,3})(?![.,]?\d)"
_BARE_COUNT = re.compile(r"(?:'?\+?|all |any )(\d{1,3})(?:[.,](?:00?|0{4,20})|\.)?|(\d(?:\.\d{1,20})?e\+?0*[01])")
_OUT_OF = re.compile(rf"{_COUNT} ?(?:/|(?:{_CATCH} )?(?:out )?of|von|aus|de|sur) ?{_COUNT}")
_NO_CATCH = re.compile(rf"none|no {_CATCH}|{_CATCH} none")
_NO_RANGE = r"(?! ?(?:[-+&/]|to|through|and|or|,) ?\d{1,2}(?![\d.,%]| ?(?:coin|credit|bet)))(?!\+)"
_PICKS = re.compile(rf"(?<![a-z]){_PICK}[-:#= ]*{_COUNT}{_NO_RANGE}")
_PICKS_AFTER = re.compile(rf"(?<!\d-)(?<!to ){_COUNT}[- ]?(?:(?:numbers? )?{_PICK}|numbers?(?! {_CATCH}))\b")
_CATCHES = re.compile(rf"(?<![a-z]){_CATCH}[-:#= ]*{_COUNT}{_NO_RANGE}")
_CATCHES_AFTER = re.compile(rf"(?<!\d-){_COUNT}[- ]?(?:numbers? |spots? )?{_CATCH}\b")
_LINK = r"(?: (?:amount|size|is|of|at|to|per (?:game|spin|play|draw)))*[:= ]*"
_FACTS = [
    (Role.CLAIM, re.compile(rf"\b{_RETURN}(?: to player)?{_LINK}(\d+(?:[.,]\d+)? ?%|\d+[.,]\d+)")),
    (Role.CLAIM, re.compile(rf"(?<![\d.,])(\d+(?:[.,]\d+)? ?%) {_RETURN}\b")),
    (Role.MAX_WIN, re.compile(rf"\b{_CAP}{_LINK}({_MONEY}(?: ?[x×]| ?k\b| million)?)")),
    (Role.BET, re.compile(rf"\b(?:(?:base )?{_BET}|cost|price){_LINK}({_MONEY})(?![\d%x×])")),
    (Role.BET, re.compile(rf"(?<![\w.,])({_MONEY})[- ](?:{CREDITS} )?(?:{_BET}|play(?:ed)?|ticket)\b")),
    (Role.BET, re.compile(rf"(?:^ ?|\b(?:for|per|at|{_PAY}) )(\d+[- ]{CREDITS})(?!\w)(?! ?=)")),
    (Role.BET, re.compile(rf"\b(?:for|per|play|{_PAY}) ({CURRENCY} ?\d+(?:[.,]\d+)?|\d+(?:[.,]\d+)? ?{CURRENCY}) ?$")),
]
_CLAUSE_BREAK = re.compile(r"[()\[\];|]|[.,](?= )(?<!max\.)| - |: (?=[a-z]{4})")
_ODDS_END = r"""[- ]1(?=$|[)"”';]|[.,](?!\d)| basis| odds)"""
_TO_ONE = re.compile(rf"(?<![\d] )(?<!\d-)(?<!not )(?<!up )\bto{_ODDS_END}")
_FOR_ONE = re.compile(rf"\bfor{_ODDS_END}")
_MULTIPLE = re.compile(
    rf"\bper {CREDITS}\b(?: {_BET})?|(?:\bmultipl\w+ (?:of|by)|\btimes|\bx|×) ?(?:the |your )?(?:total )?{_BET}"
    rf"|{_BET} multipl\w+|\([x×]\)"
)
_PAY_WORD = re.compile(rf"\b(?:{_PAY}|pay ?tables?|amounts?|values?|figures)\b")
_UNITS = {
    "k": re.compile(rf"(?:\bin |\(|; )thousands\b|(?<!\d)(?:{CURRENCY}(?:'?000s?|k)|'000s?|000s)\b"),
    "cents": re.compile(r"(?<!per )\b(?:cents|pence)\b|(?<!\d)¢"),
    "credits": re.compile(r"(?<!per )\b(?:credits|coins)\b"),
    **{sign: re.compile(re.escape(sign)) for sign in "$€£¥"},
}
_CAVEAT = re.compile(
    rf"\bmax(?:imum)? (?:{_BET}|{CREDITS})\b|\bin (?:cents|pence|thousands|millions)\b"
    rf"|\b(?:not includ\w+|exclu\w+|plus|net of) (?:the |your )?(?:original )?{_BET}\b"
)
_TERMINAL_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_LONGEST = 300
_NO_LABEL = Label()
_NUMBER = Label(is_number=True)


@lru_cache(maxsize=1 << 14)
def label(cell: str) -> Label:
    """What a cell says."""
    if not cell or len(cell) > _LONGEST:
        return _NO_LABEL
    if cell.isdigit() and cell.isascii():
        return Label(count=int(cell) if len(cell) < 4 else None, is_number=True)
    if is_plain_decimal(cell) and not cell.endswith(("0", ".")):
        return _NUMBER
    text = _normal(cell)
    if (bare := _BARE_COUNT.fullmatch(text)) and (count := float(bare[1] or bare[2])).is_integer():
        return Label(count=int(count), is_number=True)
    if both := _OUT_OF.fullmatch(text):
        return Label(catches=int(both[1]), picks=int(both[2]))
    if _NO_CATCH.fullmatch(text):
        return Label(catches=0)
    return _NUMBER if numeral(cell) else _phrase(text)


def _normal(cell: str) -> str:
    cell = _TERMINAL_COLOURS.sub("", cell)
    text = plain(re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", cell).replace("_", " "))
    if not text.isascii():
        letters = unicodedata.normalize("NFD", text)
        text = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))
    return _SPELT.sub(lambda found: _SMALL[found[0]], text)


def _phrase(text: str) -> Label:
    text, style = _take_style(text)
    text, picks, catches = _take_counts(text)
    text, facts, is_doubtful = _take_facts(text)
    text, unit = _take_unit(text) if style is None else (text, None)
    is_doubtful |= bool(_CAVEAT.search(text) and _PAY_WORD.search(text))
    words = tuple(re.findall(r"[^\W_]+|%", text))
    role, others = _role(words, text)
    if role is None and picks is None and catches is None and not facts:
        role = _LAST_RESORT.get(" ".join(words))
    return Label(role, None, picks, catches, facts, style, words, others, is_doubtful=is_doubtful, unit=unit)


def _take_style(text: str) -> tuple[str, Style | None]:
    """The text without what it says of how pays are counted."""
    if _TO_ONE.search(text) and (_PAY_WORD.search(text) or len(text) < len("(odds to 1) ")):
        return _TO_ONE.sub(" pay ", text), Style.TO_ONE
    text = _FOR_ONE.sub(" pay ", text)
    rest = _MULTIPLE.sub(" ", text)
    is_about_pays = _PAY_WORD.search(rest) or not _others(re.sub(r"\W+", " ", rest), None)
    if rest != text and is_about_pays and not re.search(r"\d", _take_counts(rest)[0]):
        return f"{rest} pay", Style.MULTIPLE
    return text, None


def _take_unit(text: str) -> tuple[str, str | None]:
    """The unit in `Pay (cents)` or `All prizes in credits`, and the text without it, unless other words remain."""
    for unit, pattern in _UNITS.items():
        if pattern.search(text):
            rest = pattern.sub(" ", text)
            words = tuple(re.findall(r"[^\W_]+", rest))
            role, others = _role(words, rest)
            is_about_money = role in (Role.PAY, Role.BET, Role.MAX_WIN) or _PAY_WORD.search(rest)
            if others or not (is_about_money or (unit in SCALES and role is None)):
                break
            return rest if unit in SCALES else text, unit
    return text, None


def _take_counts(text: str) -> tuple[str, int | None, int | None]:
    """The text without its `pick 6` and `catch 4`, and those numbers."""
    both = _OUT_OF.search(text)
    if both and re.search(rf"\b(?:{_CATCH}|{_PICK})\b", text):
        return re.sub(rf"\b(?:{_CATCH}|{_PICK})\b", " ", text.replace(both[0], " ")), int(both[2]), int(both[1])
    catches_first = _CATCHES_AFTER.match(text)
    text, catches = _take_count(text, _CATCHES_AFTER) if catches_first else (text, None)
    text, picks = _take_count(text, *[_PICKS_AFTER, _PICKS][:: 1 if _PICKS_AFTER.match(text) else -1])
    if catches is None:
        text, catches = _take_count(text, _CATCHES, _CATCHES_AFTER)
    return text, picks, catches


def _take_count(text: str, *patterns: re.Pattern[str]) -> tuple[str, int | None]:
    for pattern in patterns:
        if len(found := pattern.findall(text)) == 1:
            return pattern.sub(" ; ", text), int(found[0])
    return text, None


def _take_facts(text: str) -> tuple[str, tuple[tuple[Role, str], ...], bool]:
    """The text without its bet, limit and claim. Each counts only in a clause that says nothing else."""
    if not re.search(r"\d", text):
        return text, (), False
    kept, facts, is_doubtful = [], [], False
    for clause in _CLAUSE_BREAK.split(text):
        rest, found = clause, []
        for role, pattern in _FACTS:
            if stated := pattern.search(rest):
                rest = rest.replace(stated[0], " ")
                found.append((role, re.sub(r"-(?=[a-z])", " ", stated[1].strip())))
        words = re.findall(r"[^\W_]+", rest)
        if all(_FILLER.fullmatch(word) or _QUALIFIER.fullmatch(word) or word == "claimed" for word in words):
            facts += found
            clause = rest
        else:
            is_doubtful |= bool(found)
        kept.append(clause)
    return " ; ".join(kept), tuple(facts), is_doubtful


def _role(words: tuple[str, ...], text: str) -> tuple[Role | None, tuple[str, ...]]:
    """The role that the words name, and the words that are left over."""
    joined = " ".join(words)
    if re.search(r"[/\\|↓→]| vs?\b| by ", text) and all(_ROLE_PATTERNS[key].search(joined) for key in KEYS[:2]):
        return Role.AXES, _others(re.sub(rf"\b(?:{_PICK}|{_CATCH}|vs?)\b", " ", joined), Role.AXES)
    for role, pattern in _ROLE_PATTERNS.items():
        if pattern.search(joined):
            others = _others(pattern.sub(" ", joined), role)
            if not others or role not in (*KEYS, Role.TOTAL, Role.BET):
                return role, others
    return None, _others(joined, None)


def _others(text: str, role: Role | None) -> tuple[str, ...]:
    may_qualify = role in (Role.STATISTIC, Role.CLAIM)
    return tuple(
        word for word in text.split() if not (_FILLER.fullmatch(word) or (may_qualify and _QUALIFIER.fullmatch(word)))
    )


def key_count(cell: str, role: Role) -> int | None:
    """The picks or catches that a cell of such a column gives: `4`, `Match 4` or `4 of 6`."""
    said = label(cell)
    if said.count is not None or said.others or said.facts:
        return said.count
    return said.picks if role is Role.PICKS else said.catches


def is_key(cell: str) -> bool:
    """Whether the cell gives a number of picks or catches, and nothing else."""
    return key_count(cell, Role.CATCHES) is not None or key_count(cell, Role.PICKS) is not None


def speaks_of_pays(said: Label) -> bool:
    return bool(_PAY_WORD.search(" ".join(said.words)))
