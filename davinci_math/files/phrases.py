"""What the words in a cell say: `Hits`, `6-spot`, `Match 4`, `$5 bet`, `RTP: 94.85%`.

A cell is a few clauses. A clause is understood if nothing is left of it but an entry of `known_words`, once its
numbered phrases and its one value are taken out.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from davinci_math.files import known_words as known
from davinci_math.files.values.numerals import plain
from davinci_math.games.field_text import settable
from davinci_math.games.spec import GAMES
from davinci_math.layout import CAPS, FIGURES, KEYS, OF_THE_JACKPOT, PAYS, Role, Statement, Style

LABELS_OF_NUMBERS = FIGURES | CAPS | OF_THE_JACKPOT | KEYS
LABELS_OF_NUMBERS |= {Role.BET, Role.POOL, Role.DRAWN, Role.DENOMINATION, Role.CONFIDENCE}

_DIGITS = {word: str(number) for number, word in enumerate(known.NUMBERS.split())}
_SPELT = re.compile(rf"\b(?:{'|'.join(_DIGITS)})\b")
_CLAUSE_BREAK = re.compile(
    r"[()\[\];|•·]|(?<!max)(?<!std)(?<!dev)(?<!no)(?<!st)(?<!approx)[.,!](?= )"
    r"| - (?!\W?\d)|: (?=[a-z]{3})(?!about|approx)"
)
_NAME = re.compile(rf"(?<!\S)(?:{known.NAMES})(?: risk)?(?!\S)")
_GAME = re.compile("|".join(rf"\b({pattern})\b" for pattern in known.GAME_NAMES.values()))
_FILLERS, _COUNTED = set(known.FILLERS.split()), set(known.COUNTED.split())
_SUBJECTS = set(known.SUBJECTS.split()) | _COUNTED


class Meaning(NamedTuple):
    """What a cell says. `Hits` has a `role`, `Match 4` and `Bet: 5` have `facts`, and a bare `4` is a `number`.

    `unit` and `style` say how the amounts that it heads are counted. Without `is_known`, some words were not
    understood; they are `is_plain` if they hold no amount and no word of the rules.
    """

    role: Role | None = None
    facts: tuple[Statement, ...] = ()
    unit: str | None = None
    style: Style | None = None
    number: int | None = None
    is_value: bool = False
    is_known: bool = True
    is_plain: bool = True

    @property
    def label(self) -> Role | None:
        """The role, if the cell says nothing else."""
        return None if self.facts else self.role

    @property
    def key(self) -> Role | None:
        """Whether the cell is `Pick 4` or `Match 4`, and nothing else. `4 of 6` gives catches."""
        if not (self.facts and self.is_known and self.role in (None, Role.PAY)):
            return None
        roles = {fact.role for fact in self.facts}
        if roles - KEYS or len(roles) < len(self.facts):
            return None
        return Role.CATCHES if Role.CATCHES in roles else Role.PICKS

    @property
    def heads(self) -> Role:
        """What a column with this heading holds. One that only states picks, catches, a bet or a name holds pays."""
        if not self.is_known or self.role in (Role.TOTAL, Role.UNIT):
            return Role.UNREAD
        is_of_pays = any(fact.role in (*KEYS, Role.BET, Role.PRICE, Role.NAME) for fact in self.facts)
        return self.role or (Role.PAY if is_of_pays or self.style in (Style.MULTIPLE, Style.TO_ONE) else Role.UNREAD)

    def stated(self, role: Role) -> str | None:
        return stated(self.facts, role)


def stated(facts: Iterable[Statement], role: Role) -> str | None:
    """The first value that is stated for a role."""
    for fact in facts:
        if fact.role is role:
            return fact.text
    return None


@lru_cache(maxsize=1 << 12)
def normal(text: str) -> str:
    """The text as words are compared: in lower case, without accents, and with numbers as digits."""
    text = plain(re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text).replace("_", " "))
    if not text.isascii():
        letters = unicodedata.normalize("NFD", text)
        text = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))
    return _SPELT.sub(lambda found: _DIGITS[found[0]], text)


def is_plain(text: str) -> bool:
    """Whether a normal text holds no amount and no word of the rules."""
    text = known.HARMLESS.sub(" ", text.replace("&", "and"))
    return not known.ANY_AMOUNT.search(text) and not any(map(known.OF_THE_RULES.fullmatch, _words(text)))


@lru_cache(maxsize=1 << 10)
def game_field(label: str) -> str | None:
    """The field of a shipped game that a label names, as `Egg multipliers` does."""
    return _game_fields().get(_words(normal(label)))


def named_game(text: str) -> str | None:
    """The one shipped game that a normal text names."""
    games = list(_GAME.finditer(text))
    if len(games) != 1:
        return None
    before = _CLAUSE_BREAK.split(text[: games[0].start()])[-1].strip()
    is_meant = is_plain(before) or _clause(before, "").is_known  # as it is not in `Unlike Caveman Keno`
    return list(known.GAME_NAMES)[int(games[0].lastindex or 0) - 1] if is_meant else None


def phrase(text: str, cell: str) -> Meaning:
    """The meaning of a normal text's clauses together. They may give one role between them."""
    facts = []
    if game := named_game(text):
        text, facts = _GAME.sub(" keno ", text), [Statement(Role.GAME, game)]
    for pattern, wording in known.REWORDED.items():
        text = re.sub(pattern, wording, text)
    clauses = [_clause(clause.strip(), cell) for clause in _CLAUSE_BREAK.split(text) if clause.strip()]
    roles = {clause.role for clause in clauses} - {None}
    roles = roles - {Role.PAY} if len(roles) > 1 else roles
    is_known = len(roles) < 2 and all(clause.is_known for clause in clauses)
    are_plain = all(clause.is_plain and clause.role not in LABELS_OF_NUMBERS - KEYS for clause in clauses)
    return Meaning(
        role=roles.pop() if roles and is_known else None,
        facts=(*facts, *(fact for clause in clauses for fact in clause.facts)),
        unit=next((clause.unit for clause in clauses if clause.unit), None),
        style=next((clause.style for clause in clauses if clause.style), None),
        is_known=is_known,
        is_plain=is_known or (are_plain and not _GAME.search(text)),
    )


def _clause(text: str, cell: str) -> Meaning:
    """One clause. Its picks and its board count beside plain words; anything else only if all is understood."""
    facts: list[Statement] = []
    for role, pattern in known.NUMBERED:
        if not stated(facts, role) and (found := pattern.search(text)):
            facts.append(Statement(role, found[found.lastindex or 0]))
            text = _without(text, found)
    if said := next(filter(None, _readings(text, facts, cell)), None):
        return said
    is_harmless = is_plain(text) and not stated(facts, Role.CATCHES)
    if is_harmless and not facts and text[:3].isalpha() and _role(_words(text)[:1]) is Role.SKIP:  # `Page 2`
        return Meaning(Role.SKIP)
    return Meaning(facts=tuple(facts) if is_harmless else (), is_known=False, is_plain=is_harmless)


def _readings(text: str, facts: list[Statement], cell: str) -> Iterator[Meaning | None]:
    """The clause as a heading, as a label with a value, with a bet in it, with a lone price, or as `Pay 3`."""
    yield _heading(text, facts, cell)
    for value in list(known.VALUE.finditer(text))[-1:]:
        is_a_row = value.start() == 0 and value[0].isdecimal()  # as `4 Progressive` is
        yield None if is_a_row else _labelled(_without(text, value), value[0], facts)
    for pattern in known.BETS:
        if bet := pattern.search(text):
            yield _heading(_without(text, bet), [*facts, Statement(Role.BET, bet[1].replace("-", " "))], cell)
    if price := re.search(known.MONEY, text):
        yield _heading(_without(text, price), [*facts, Statement(Role.PRICE, price[0])], cell)
    if not stated(facts, Role.CATCHES) and (catches := re.fullmatch(rf"(.*\b(?:{known.PAY})s?) (\d\d?)", text)):
        head = _heading(catches[1], [*facts, Statement(Role.CATCHES, catches[2])], cell)
        yield head if head and head.role in PAYS else None


def _labelled(label: str, value: str, facts: list[Statement]) -> Meaning | None:
    head = None if re.search("[<>≤≥]", label) else _heading(re.sub(r"\babout\b|\bapprox\w*", "", label), facts, "")
    if not head or not head.role or head.role not in LABELS_OF_NUMBERS or head.stated(Role.NAME):
        return None
    if head.role in KEYS and not re.fullmatch(r"\d{1,3}", value):
        return None
    picks = head.stated(Role.PICKS) if head.role in FIGURES else None
    said = Statement(head.role, value, "", head.unit, head.style, heading=label, picks=int(picks) if picks else None)
    return Meaning(facts=(*(fact for fact in facts if not picks or fact.role is not Role.PICKS), said))


def _heading(text: str, facts: list[Statement], cell: str) -> Meaning | None:
    """The text as words without a value: a role, with perhaps a style, a unit and a name. None if it is not that."""
    style = unit = None
    for kind, pattern in known.STYLES.items():
        if pattern.search(text):
            text, style = pattern.sub(" ", text), kind
    whole = _words(text)
    for name, pattern in known.UNITS.items():
        if found := pattern.search(text):
            text, unit = pattern.sub(" ", text), unit or name or found[0]
    words = _words(text)
    role = None if facts and set(whole) <= _SUBJECTS else _role(whole) or _role(words)
    if "%" in words and role not in PAYS:
        words, style = tuple(word for word in words if word != "%"), Style.PERCENT
        role = role or _role(words)
    if role is None and (named := _NAME.search(text)):
        written = re.search(rf"(?i){named[0].split()[0]}", cell) or named
        facts, words = [*facts, Statement(Role.NAME, written[0])], _words(_without(text, named))
        role = _role(words) if set(words) - _SUBJECTS else None
    if role is None and set(words) - _SUBJECTS:
        return None
    if role is Role.PAY and words[-1:] in (("multiplier",), ("multiple",)):
        style = Style.MULTIPLE
    return Meaning(role or (Role.PRIZE_ODDS if style is Style.ONE_IN else None), tuple(facts), unit, style)


def _without(text: str, found: re.Match[str]) -> str:
    return f"{text[: found.start()]} {text[found.end() :]}".strip()


def _words(text: str) -> tuple[str, ...]:
    """The words of a normal text, each in the singular, without the fillers."""
    text = re.sub(r"[-'’]", " ", text)
    for pattern, word in known.ONE_WORD.items():
        text = pattern.sub(word, text)
    words = map(_singular, re.findall(r"[^\W_]+|[%#+→]", text))
    return tuple(word for word in words if word not in _FILLERS)


def _singular(word: str) -> str:
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "odds", "this", "winnings")):
        return word
    return re.sub(r"(?<=ch)es$|(?<=us)es$|s$", "", re.sub("ies$", "y", word))


def _role(words: tuple[str, ...]) -> Role | None:
    if words in _roles():
        return _roles()[words]
    role = _roles().get(tuple(word for word in words if word not in _SUBJECTS))
    return None if role in PAYS and _COUNTED.intersection(words) else role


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
    return {_words(normal(name)): name for kind in GAMES.values() for name in settable(kind)}
