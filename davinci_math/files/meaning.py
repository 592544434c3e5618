"""What the words in a cell say: `Hits`, `6-spot`, `Match 4`, `$5 bet`, `RTP: 94.85%`.

A cell is a few clauses. A clause is understood if nothing is left of it but an entry of `known_words`, once its
numbered phrases and its one value are taken out.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from davinci_math.files import known_words as known
from davinci_math.files.cells import Unreadable
from davinci_math.files.values.numerals import CENTS, CREDITS, CURRENCY, holds_number, numeral, plain
from davinci_math.games.field_text import settable
from davinci_math.games.spec import GAMES
from davinci_math.layout import CAPS, FIGURES, KEYS, OF_THE_JACKPOT, PAYS, Role, Statement, Style
from exact_odds.errors import InputError
from exact_odds.inputs import one_of, shown


class Meaning(NamedTuple):
    """What a cell says. `Hits` has a `role`, `Match 4` and `Bet: 5` have `facts`, and a bare `4` is a `count`.

    `unit` and `style` say how the amounts that it heads are counted. Without `is_known`, some words were not
    understood; they are `is_plain` if they hold no amount and no word of the rules.
    """

    role: Role | None = None
    facts: tuple[Statement, ...] = ()
    unit: str | None = None
    style: Style | None = None
    count: int | None = None
    is_value: bool = False
    is_known: bool = True
    is_plain: bool = True

    @property
    def label(self) -> Role | None:
        """The role, if the cell says nothing else."""
        return self.role if self.is_known and not self.facts else None

    @property
    def key(self) -> Role | None:
        """Whether the cell is `Pick 4` or `Match 4`, and nothing else. `4 of 6` gives catches."""
        roles = {fact.role for fact in self.facts}
        if not (self.is_known and roles and roles <= KEYS and self.role in (None, Role.PAY)):
            return None
        return Role.CATCHES if Role.CATCHES in roles else Role.PICKS

    def stated(self, role: Role) -> str | None:
        """The value that the cell gives for a role."""
        return next((fact.text for fact in self.facts if fact.role is role), None)


LABELS_OF_TEXT = frozenset([Role.NAME, Role.GAME, Role.GAME_FIELDS, Role.SKIP, Role.UNREAD, Role.UNIT])
LABELS_OF_NUMBERS = FIGURES | CAPS | OF_THE_JACKPOT | KEYS
LABELS_OF_NUMBERS |= {Role.BET, Role.POOL, Role.DRAWN, Role.DENOMINATION, Role.CONFIDENCE}

_BLANK, _VALUE_ONLY = Meaning(), Meaning(is_value=True)
_LONGEST = 1000
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_DIGITS = {word: str(number) for number, word in enumerate(f"{_SMALL} seventeen eighteen nineteen twenty".split())}
_SPELT = re.compile(rf"\b(?:{'|'.join(_DIGITS)})\b")
_COUNT = re.compile(r"(?:'?\+?|all |any )(\d{1,3})(?:[.,](?:00?|0{4,20})|\.)?")
_AXES = re.compile(r"(.+?) ?[↓→]? ?(?:[/\\|]| vs? | by ) ?(.+?) ?[↓→]?")
_CLAUSE_BREAK = re.compile(r"[()\[\];|•·]|(?<!max)(?<!std)(?<!dev)(?<!no)(?<!st)[.,!](?= )| - (?!\W?\d)|: (?=[a-z]{3})")

_N = r"(?<![\d$€£])(?<!\d[.,])(?<!\d-)(?<!to )(\d{1,3})(?![.,]?\d|%)"
_NO_RANGE = r"(?! ?(?:[-&/]|to|through|and|or) ?\d{1,2}(?![\d.,%]| ?(?:coin|credit)))(?!\+)"
_PICK, _CATCH, _PAY, _BET = (rf"(?:{words})(?:e?s)?" for words in (known.PICK, known.CATCH, known.PAY, known.BET))
_NUMBER = r"(?:\d+(?:[.,' ]\d{3}(?!\d))*(?:[.,]\d+)?|\.\d+)"
_UNIT = rf"(?:{CURRENCY}|{CREDITS}\b|{CENTS}(?!\w))"
_MONEY = rf"(?:{CURRENCY} ?{_NUMBER}|{_NUMBER}[- ]?{_UNIT})"
_AMOUNT = rf"(?:{_MONEY}|{_NUMBER})"
_VALUE = re.compile(
    rf"(?<![\w.,])(?:1(?:[- ]in[- ]| ?: ?|/))?{_AMOUNT}"
    r"(?: ?(?:%|percent|[x×](?: (?:the )?bet)?|k\b|million|(?:to |: ?)1\b))?"
)
_OUT_OF = re.compile(
    rf"(?:{_CATCH} )?{_N} ?(?:/|(?:{_CATCH} )?(?:out )?of|von|aus|de|sur) ?{_N}(?: (?:{_PICK}|{_CATCH}|numbers))?"
)
_NO_CATCH = re.compile(rf"none|no {_CATCH}|{_CATCH} none")
_PHRASES = [
    (role, re.compile(pattern))
    for role, pattern in [
        (Role.DRAWN, r"\b(\d\d?) (?:winning )?(?:numbers|balls) (?:are |will be )?(?:randomly )?drawn\b"),
        (Role.DRAWN, r"\bdraws? (\d\d?) (?:winning )?(?:numbers|balls)\b"),
        (Role.POOL, r"\b(?:from|between|out of) (?:a (?:pool|field) of )?1 ?(?:to|-|through|and) ?([2-9]\d|1\d\d)\b"),
        (Role.POOL, r"\b(?:from|out of) (?:a (?:pool|field) of )?([2-9]\d|1\d\d)(?: numbers| balls| ?\.?$)"),
        (Role.POOL, r"\b([2-9]\d)[- ](?:ball|number) (?=keno|game|board|pool)"),
        (
            Role.CATCHES,
            rf"^ ?{_N}[- ]?(?:(?:numbers? |spots? )?(?:{_CATCH}|matched|caught|correct)|matching numbers?)\b",
        ),
        (Role.PICKS, rf"^ ?{_N}[- ]?(?:{_PICK}|numbers? (?:picked|played|chosen|selected))\b"),
        (Role.PICKS, rf"(?<![a-z])(?:{_PICK}|select|choose)[-:#= ]*{_N}{_NO_RANGE}(?: (?:spots?|numbers?)\b)?"),
        (Role.CATCHES, rf"(?<![a-z]){_CATCH}[-:#= ]*{_N}{_NO_RANGE}(?: (?:spots?|numbers?)\b)?"),
        (Role.PICKS, rf"{_N}[- ]?(?:{_PICK}\b|numbers?(?= game| ?$))"),
        (Role.CATCHES, rf"{_N}[- ]?{_CATCH}\b|^(\d\d?) (?=(?:pays|wins)$)"),
        (Role.CONFIDENCE, r"(\d\d(?:\.\d)? ?%) (?:confidence(?: level)?|ci\b)"),
    ]
]
_BETS = [
    re.compile(pattern)
    for pattern in [
        rf"\b(?:{_BET}|play(?= {_MONEY}))(?: amount| size| is| of)*[:= ]*({_AMOUNT})(?![\d%x×])",
        rf"(?:\bper )?(?<![\w.,])({_AMOUNT})[- ](?:{_BET}|wagered|play(?:ed)?|ticket)\b",
        rf"\b(?:for|per|pour) (?:an? )?({_MONEY})",
    ]
]
_STYLES = {
    Style.MULTIPLE: re.compile(
        rf"\bper (?:{CREDITS}(?: {_BET})?|unit {_BET})\b|(?:\bmultipl\w+ (?:of|by)|\btimes|(?<!\d)[x×])"
        rf" ?(?:the |your )?(?:total )?{_BET}\b|\b{_BET} multipl\w+|^ ?[x×] ?$"
    ),
    Style.TO_ONE: re.compile(r"(?<!\d )(?<!\d-)(?<!up )\bto[- ]1(?: basis| odds)? ?\.?$"),
    Style.ONE_IN: re.compile(r"\b1(?:[- ]in| ?:)(?: [xn]| ?\.\.\.)?:? ?$"),
    None: re.compile(r"(?<!\d )\bfor[- ]1(?: basis| odds)? ?\.?$"),
}
_UNITS = {
    "k": re.compile(rf"\bthousands\b(?! of)|(?<![\d,.])(?:{CURRENCY}(?:'?000s?|k)|'?000s|'000)\b"),
    "cents": re.compile(r"\b(?:cents|pence)\b|¢"),
    "credits": re.compile(r"\b(?:credits|coins)\b"),
    None: re.compile(CURRENCY),
}
_NAME = re.compile(rf"(?<!\S)(?:{known.NAMES})(?: risk)?(?!\S)")
_NUMBERED_NAME = re.compile(r"(?i)(?:schedule|variant|pay ?table) (?:[A-Z]|\d{1,3}[A-Z]?)")
_GAME = re.compile("|".join(rf"\b({pattern})\b" for pattern in known.GAME_NAMES.values()))
_RULE_WORD = re.compile(known.OF_THE_RULES)
_HARMLESS = re.compile(rf"\b(?:{known.HARMLESS})\b")
_ANY_AMOUNT = re.compile(rf"{_MONEY}|\d ?(?:%|[x×](?!\w))|\b[x×]\d|(?<![\d/])\d\d?/\d\d(?![\d/])|[a-z] ?[:=] ?\d")
_FILLERS, _SUBJECTS = set(known.FILLERS.split()), set(known.SUBJECTS.split())


def normal(text: str) -> str:
    """The text as words are compared: in lower case, without accents, and with numbers as digits."""
    text = plain(re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text).replace("_", " "))
    if not text.isascii():
        letters = unicodedata.normalize("NFD", text)
        text = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))
    return _SPELT.sub(lambda found: _DIGITS[found[0]], text)


def words_of(text: str) -> tuple[str, ...]:
    """The words of a normal text, each in the singular, without the fillers."""
    for phrase, word in known.ONE_WORD.items():
        text = re.sub(rf"\b{phrase}\b", word, re.sub(r"[-'’]", " ", text))
    words = map(_singular, re.findall(r"[^\W_]+|[%#+→]", text))
    return tuple(word for word in words if word not in _FILLERS)


def _singular(word: str) -> str:
    if len(word) < 4 or word.endswith(("ss", "us", "odds", "this")):
        return word
    return re.sub(r"(?<=ch)es$|(?<=us)es$|s$", "", re.sub("ies$", "y", word))


@cache
def _roles() -> dict[tuple[str, ...], Role]:
    """Every phrase of the table of words."""
    roles: dict[tuple[str, ...], Role] = {}
    for role, entries in known.WORDS.items():
        for entry in entries.split(","):
            choices = [word.rstrip("?").split("|") + [""] * word.endswith("?") for word in entry.split()]
            for words in product(*choices):
                roles.setdefault(tuple(filter(None, words)), role)
    return roles


@cache
def _game_fields() -> dict[tuple[str, ...], str]:
    return {words_of(normal(name)): name for kind in GAMES.values() for name in settable(kind)}


def game_field(label: str) -> str | None:
    """The field of a shipped game that a label names, as `Egg multipliers` does."""
    return _game_fields().get(words_of(normal(label)))


def is_plain(text: str) -> bool:
    """Whether a normal text holds no amount and no word of the rules."""
    text = _HARMLESS.sub(" ", text.replace("&", "and"))
    return not _ANY_AMOUNT.search(text) and not any(map(_RULE_WORD.fullmatch, words_of(text)))


def is_value(cell: str) -> bool:
    """Whether the cell is a number, a list of them, odds, or what a spreadsheet has made of one."""
    return holds_number(cell) or isinstance(cell, Unreadable) or bool(_VALUE.fullmatch(plain(cell).lstrip("~≈ ")))


class Vocabulary:
    """Tells what cells mean, by the table of words and by the roles that the caller gives to others."""

    def __init__(self, headings: Mapping[str, str] | None = None) -> None:
        if not isinstance(headings, Mapping | None):
            raise InputError(f'headings= must give words their roles, as in {{"Quote": "pay"}}, not {shown(headings)}')
        offered = [role for role in known.WORDS if role not in (Role.TOTAL, Role.UNIT)]
        self._given: dict[str, Role] = {}
        for word, role in (headings or {}).items():
            if not isinstance(word, str) or not normal(word):
                raise InputError(f"headings= (--heading) gives a role to {shown(word)}, which is no word")
            name = re.sub("[- ]", "_", str(role).strip().lower())
            self._given[_bare(word)] = Role(one_of(name, offered, f"role of the heading {shown(word)}"))
        words = "|".join(map(re.escape, sorted(self._given, key=len, reverse=True)))
        self._given_words = re.compile(rf"(?<![a-z])({words})s?(?![a-z])")
        self.meaning = lru_cache(maxsize=1 << 14, typed=True)(self._meaning)

    def is_skipped(self, cell: str) -> bool:
        """Whether the caller said to skip this heading or line."""
        return bool(self._given) and Role.SKIP in (self._given.get(_bare(cell)), self._given.get(_bare(_label(cell))))

    def _meaning(self, cell: str) -> Meaning:
        if not cell or isinstance(cell, Unreadable):
            return _VALUE_ONLY if cell else _BLANK
        if len(cell) > _LONGEST:
            return Meaning(is_known=False, is_plain=False)
        text = normal(cell)
        if self._given and (role := self._given.get(_bare(cell))):
            money = re.search(_MONEY, text) if role in PAYS else None
            return Meaning(role, (Statement(Role.BET, money[0]),) if money else ())
        if count := _COUNT.fullmatch(text):
            return Meaning(count=int(count[1]), is_value=True)
        if both := _OUT_OF.fullmatch(text):
            return Meaning(facts=(Statement(Role.CATCHES, both[1]), Statement(Role.PICKS, both[2])))
        if _NO_CATCH.fullmatch(text):
            return Meaning(facts=(Statement(Role.CATCHES, "0"),))
        if is_value(cell):
            return _VALUE_ONLY
        if _NUMBERED_NAME.fullmatch(cell):
            return Meaning(facts=(Statement(Role.NAME, cell),))
        if (sides := _AXES.fullmatch(text)) and {self.meaning(side).label for side in sides.groups()} == KEYS:
            return self.meaning(sides[1])  # a corner such as `Picks \ hits` first names what runs down
        return self._labelled_text(cell) or _phrase(self._translated(text), cell)

    def _translated(self, text: str) -> str:
        """The text with each of the caller's words replaced by one of ours."""
        if not self._given:
            return text
        words = {role: "note" if role is Role.UNREAD else "index" if role is Role.SKIP else None for role in Role}
        return self._given_words.sub(lambda found: f" {words[r := self._given[found[1]]] or _said(r)} ", text).strip()

    def _labelled_text(self, cell: str) -> Meaning | None:
        """The meaning of `Schedule: High` and the like, whose value is text and keeps its letters."""
        label = _label(cell)
        value = cell[len(label) + 1 :].strip()
        return self.pair(label, value) if label and value and not re.search(r"\d(?: - |,| \()", label) else None

    def pair(self, label: str, value: str) -> Meaning | None:
        """What a label and its value say together, as two cells or as a key in JSON. None if they are no such pair."""
        head, said = self.meaning(label), self.meaning(value)
        role, picks = head.role if head.is_known else None, head.stated(Role.PICKS)
        if self.is_skipped(label):
            return Meaning(Role.SKIP)
        if said.is_value and role not in (Role.POOL, Role.DRAWN) and game_field(label):
            return Meaning(facts=(Statement(Role.GAME_FIELD, value, heading=label),))
        if role in (Role.GAME, Role.PICKS) and said.key is Role.PICKS:
            return said
        if role in LABELS_OF_TEXT and not head.facts and (said.label not in KEYS | PAYS or said.style or said.unit):
            return _text_pair(role, label, value, said)
        is_value = said.is_value or (role not in KEYS and numeral(value))
        if role not in LABELS_OF_NUMBERS or not is_value or (role in KEYS and said.count is None):
            return None
        if role in KEYS:
            return Meaning(facts=(Statement(role, str(said.count)),))
        others = tuple(fact for fact in head.facts if fact.role is not Role.PICKS)
        if any(fact.role is not Role.CONFIDENCE for fact in others):
            return None
        fact = Statement(role, value, "", head.unit, head.style, heading=label, picks=int(picks) if picks else None)
        return Meaning(facts=(fact, *others))


def _text_pair(role: Role, label: str, value: str, said: Meaning) -> Meaning | None:
    if role is Role.SKIP:
        return Meaning(Role.SKIP) if is_plain(normal(value)) or said.label is not None or said.unit else None
    if role is Role.UNIT:
        return (
            Meaning(Role.PAY, unit=said.unit, style=said.style) if said.is_known and (said.unit or said.style) else None
        )
    if role is Role.UNREAD:
        return None if said.is_value else said
    return Meaning(facts=(Statement(role, value, heading=label),))


def _bare(text: str) -> str:
    return normal(text).rstrip(": ")


def _label(cell: str) -> str:
    """What stands before the first colon."""
    found = re.match(r"([^:=]+)[:=]", cell)
    return found[1] if found and not found[1].rstrip()[-1:].isdigit() else ""


def _said(role: Role) -> str:
    return {Role.PICKS: "pick", Role.CATCHES: "catch", Role.PRIZE_ODDS: "odds", Role.PRIZE_RETURN: "ev"}.get(
        role, Role.PAY.value if role is Role.PAY else role.words
    )


def _phrase(text: str, cell: str) -> Meaning:
    """The meaning of all clauses together. They may give one role between them."""
    facts: list[Statement] = []
    if len(games := list(_GAME.finditer(text))) == 1 and is_plain(_clause_around(text, games[0])):
        facts.append(Statement(Role.GAME, list(known.GAME_NAMES)[int(games[0].lastindex or 0) - 1]))
        text = _GAME.sub(" keno ", text)
    text = re.sub(r"\((per \w+|1 in)\)", r"\1", text)
    text = re.sub(r"(volatility(?: index)?|vi) (?:at |@ ?)?\(?(\d\d ?%)\)?(?! conf| ci)", r"\2 confidence; \1", text)
    clauses = [_clause(clause.strip(), cell) for clause in _CLAUSE_BREAK.split(text) if clause.strip()]
    roles = {clause.role for clause in clauses} - {None}
    roles = roles - {Role.PAY} if len(roles) > 1 else roles
    is_known = len(roles) < 2 and all(clause.is_known for clause in clauses)
    return Meaning(
        role=next(iter(roles)) if roles and is_known else None,
        facts=(*facts, *(fact for clause in clauses for fact in clause.facts)),
        unit=next((clause.unit for clause in clauses if clause.unit), None),
        style=next((clause.style for clause in clauses if clause.style), None),
        is_known=is_known,
        is_plain=is_known
        or (len(games) == len(facts) and all(clause.is_plain and clause.role not in FIGURES for clause in clauses)),
    )


def _clause_around(text: str, found: re.Match[str]) -> str:
    """The other words in the clause of a game's name, without those that a heading may have."""
    before, after = _CLAUSE_BREAK.split(text[: found.start()])[-1], _CLAUSE_BREAK.split(text[found.end() :])[0]
    return "" if _clause(f"{before} {after}".strip(), "").is_known else f"{before} {after}"


def _clause(text: str, cell: str) -> Meaning:
    """One clause. Its picks and its board count beside plain words; anything else only if all is understood."""
    facts = []
    for role, pattern in _PHRASES:
        if (found := pattern.search(text)) and all(fact.role is not role for fact in facts):
            facts.append(Statement(role, found[found.lastindex or 0]))
            text = f"{text[: found.start()]} {text[found.end() :]}".strip()
    for reading in _readings(text, facts, cell):
        if reading:
            return reading
    kept = tuple(fact for fact in facts if fact.role in (Role.PICKS, Role.POOL, Role.DRAWN))
    is_harmless = is_plain(text) and len(kept) == len(facts)
    if is_harmless and _role(words_of(text)[:1]) is Role.SKIP and not kept:
        return Meaning(Role.SKIP)
    return Meaning(facts=kept if is_harmless else (), is_known=False, is_plain=is_harmless)


def _readings(text: str, facts: list[Statement], cell: str) -> Iterator[Meaning | None]:
    """The clause as a heading, as a label with a value, with a bet in it, or with a lone amount."""
    yield _heading(text, facts, cell)
    for value in list(_VALUE.finditer(text))[-1:]:
        label = f"{text[: value.start()]} {text[value.end() :]}".strip()
        head = _heading(re.sub(r"\b(?:about|approx\w*)\b", "", label), facts, "")
        is_valid = (
            head and head.role in LABELS_OF_NUMBERS and (head.role not in KEYS or re.fullmatch(r"\d{1,3}", value[0]))
        )
        if head and head.role and is_valid and all(fact.role is not Role.NAME for fact in head.facts):
            picks = head.stated(Role.PICKS) if head.role in FIGURES else None
            said = Statement(
                head.role, value[0], "", head.unit, head.style, False, label, int(picks) if picks else None
            )
            yield Meaning(facts=(*(fact for fact in facts if not picks or fact.role is not Role.PICKS), said))
    for pattern in _BETS:
        if bet := pattern.search(text):
            said = Statement(Role.BET, re.sub(r"-(?=[a-z])", " ", bet[1]))
            yield _heading(f"{text[: bet.start()]} {text[bet.end() :]}", [*facts, said], cell)
    if price := re.search(_MONEY, text):
        yield _heading(text.replace(price[0], " ", 1), [*facts, Statement(Role.PRICE, price[0])], cell)
    if catches := re.fullmatch(rf"(.*{_PAY}) (\d\d?)", text):
        head = _heading(catches[1], [*facts, Statement(Role.CATCHES, catches[2])], cell)
        yield head if head and head.role in PAYS and "table" not in text else None


def _heading(text: str, facts: list[Statement], cell: str) -> Meaning | None:
    """The text as words without a value: a role, with perhaps a style, a unit and a name. None if it is not that."""
    style = unit = None
    for kind, pattern in _STYLES.items():
        if pattern.search(text):
            text, style = pattern.sub(" ", text), kind
    whole = words_of(text)
    for name, pattern in _UNITS.items():
        if found := pattern.search(text):
            text, unit = pattern.sub(" ", text), unit or name or found[0]
    words = words_of(text)
    role = _role(whole) or _role(words)
    if facts and set(whole) <= _SUBJECTS:
        role = None
    if role is None and "%" in words:
        words, style = tuple(word for word in words if word != "%"), Style.PERCENT
        role = _role(words)
    if role is None and (named := _NAME.search(text)):
        written = re.search(rf"(?i){named[0].split()[0]}", cell)
        facts, words = (
            [*facts, Statement(Role.NAME, written[0] if written else named[0])],
            words_of(_NAME.sub(" ", text, 1)),
        )
        role = _role(words) if set(words) - _SUBJECTS else None
    if role is None and set(words) - _SUBJECTS:
        return None
    if style is Style.ONE_IN and role is None:
        role = Role.PRIZE_ODDS
    elif role is Role.PAY and words[-1:] in (("multiplier",), ("multiple",)):
        style = Style.MULTIPLE
    elif "%" in words and role in FIGURES:
        style = Style.PERCENT
    return Meaning(role, tuple(facts), unit, style)


def _role(words: tuple[str, ...]) -> Role | None:
    return _roles().get(words) or _roles().get(tuple(word for word in words if word not in _SUBJECTS))


def catches_in(cell: str, vocabulary: Vocabulary) -> list[int]:
    """The catches that a cell names: `4`, `Match 4`, `4 of 6`, `0-3` or `0, 1 or 2`. Empty if it names none."""
    said = vocabulary.meaning(cell)
    if said.count is not None or said.key is Role.CATCHES:
        return [int(said.stated(Role.CATCHES) or 0) if said.count is None else said.count]
    text = "" if isinstance(cell, Unreadable) else re.sub(rf"^{_CATCH} | {_CATCH}$", "", normal(cell[:_LONGEST]))
    if span := re.fullmatch(r"(\d\d?) ?(?:-|to) ?(\d\d?)", text):
        return list(range(int(span[1]), int(span[2]) + 1))
    if not re.fullmatch(r"\d\d?(?:(?:, ?| or |, or | and | ?& ?)\d\d?)+", text):
        return []
    listed = [int(number) for number in re.findall(r"\d+", text)]
    # Only a run is sure to be no decimal such as 2,5.
    return listed if numeral(text) is None or listed[1] == listed[0] + 1 else []
