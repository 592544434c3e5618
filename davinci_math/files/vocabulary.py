"""What a cell means, or a label with its value: by the table of words, and by the roles that the caller gives."""

import re
from collections.abc import Mapping
from functools import lru_cache

from davinci_math.files import known_words as known
from davinci_math.files.cells import Unreadable
from davinci_math.files.phrases import LABELS_OF_NUMBERS, Meaning, game_field, is_plain, named_game, normal, phrase
from davinci_math.files.values.numerals import is_jackpot, is_list, is_nothing, numeral, plain, without_remark
from davinci_math.layout import KEYS, PAYS, Role, Statement
from exact_odds.errors import InputError
from exact_odds.inputs import one_of, shown

_LABELS_OF_TEXT = frozenset([Role.NAME, Role.GAME, Role.GAME_FIELDS, Role.SKIP, Role.UNREAD, Role.UNIT])
_OUR_WORD = {Role.PICKS: "pick", Role.CATCHES: "catch", Role.SKIP: "index", Role.UNREAD: "note"}
_OUR_WORD |= {Role.PRIZE_ODDS: "odds", Role.PRIZE_RETURN: "ev"}
_NUMBER = re.compile(r"(?:'?\+?|all |any )(\d{1,3})(?:[.,](?:00?|0{4,20})|\.)?")
_WITH_EXPONENT = re.compile(r"[0-9](?:\.[0-9]{1,20})?e\+0[01]")
_AXES = re.compile(r"(.+?) ?[↓→]? ?(?:[/\\|]| vs? | by ) ?(.+?) ?[↓→]?")
_NUMBERED_NAME = re.compile(r"(?i)(?:schedule|variant|(?:pay ?)?table) (?:[A-Z]|\d{1,3}[A-Z]?)")
_LABELLED = re.compile(r"([^:=]*[^:=\d\s])\s*[:=]\s*(.+)")
_VALUE = Meaning(is_value=True)
_LONGEST = 1000


class Vocabulary:
    """Tells what the cells of one file mean. `headings` gives words their roles, over the table of words."""

    def __init__(self, headings: Mapping[str, str] | None = None) -> None:
        if not isinstance(headings, Mapping | None):
            raise InputError(f'headings= must give words their roles, as in {{"Quote": "pay"}}, not {shown(headings)}')
        offered = [role for role in known.WORDS if role not in (Role.TOTAL, Role.UNIT)]
        self._given: dict[str, Role] = {}
        for word, role in (headings or {}).items():
            if not isinstance(word, str) or not _bare(word):
                raise InputError(f"headings= (--heading) gives a role to {shown(word)}, which is no word")
            name = re.sub("[- ]", "_", str(role).strip().lower())
            self._given[_bare(word)] = Role(one_of(name, offered, f"role of the heading {shown(word)}"))
        words = "|".join(map(re.escape, sorted(self._given, key=len, reverse=True)))
        self._given_words = re.compile(rf"(?<![a-z])({words or '(?!)'})s?(?![a-z])")
        cached = lru_cache(maxsize=1 << 14, typed=True)
        self.meaning, self.counts, self.is_pay = cached(self._meaning), cached(self._counts), cached(self._is_pay)
        self.pair = cached(self._pair)

    def is_skipped(self, cell: str) -> bool:
        """Whether the caller said to skip this heading or line."""
        parts = (cell, cell.partition(":")[0]) if self._given else ()
        return any(self._given.get(_bare(part)) is Role.SKIP for part in parts)

    def _pair(self, label: str, value: str, *, is_field: bool = False) -> Meaning | None:
        """What a label and its value say together, or None. Unless it surely `is_field`, they may be two headings."""
        head = self.meaning(label)
        if self.is_skipped(label):
            return Meaning(Role.SKIP)
        if head.is_value:
            return None
        if head.label is Role.NAME and re.search(r"\d", value):  # no heading has a digit, and names are many
            return Meaning(facts=(Statement(Role.NAME, value, heading=label),))
        role, said = head.role, self.meaning(value)
        if role is None and said.is_value and game_field(label):
            return Meaning(facts=(Statement(Role.GAME_FIELD, value, heading=label),))
        if is_field and re.fullmatch("pay.?table", normal(label)) and (said.stated(Role.NAME) or not said.is_known):
            role = Role.NAME
        if role in (Role.GAME, Role.PICKS) and said.key is Role.PICKS:
            return said
        if role in _LABELS_OF_TEXT:
            is_header = said.label in KEYS | PAYS and role is not Role.UNIT and not (is_field or label.endswith(":"))
            return None if head.facts or is_header else _text_pair(Role(role), label, value, said)
        if role in KEYS:
            return None if said.number is None else Meaning(facts=(Statement(Role(role), str(said.number)),))
        others = tuple(fact for fact in head.facts if fact.role is not Role.PICKS)
        is_number = said.is_value or numeral(value)
        if role not in LABELS_OF_NUMBERS or not is_number or any(fact.role is not Role.CONFIDENCE for fact in others):
            return None
        picks = int(head.stated(Role.PICKS) or 0) or None
        fact = Statement(Role(role), value, "", head.unit, head.style, heading=label, picks=picks)
        return Meaning(facts=(fact, *others))

    def _meaning(self, cell: str) -> Meaning:
        if not cell or isinstance(cell, Unreadable):
            return _VALUE if cell else Meaning()
        if len(cell) > _LONGEST:
            return Meaning(is_known=False, is_plain=False)
        text = normal(cell)
        if role := self._given.get(text.rstrip(": ")):
            money = re.search(known.MONEY, text) if role in PAYS else None
            return Meaning(role, (Statement(Role.BET, money[0]),) if money else ())
        if number := _NUMBER.fullmatch(text):
            return Meaning(number=int(number[1]), is_value=True)
        if _WITH_EXPONENT.fullmatch(text) and float(text).is_integer():
            return Meaning(number=int(float(text)), is_value=True)
        if both := known.OUT_OF.fullmatch(text):
            return Meaning(facts=(Statement(Role.CATCHES, both[1]), Statement(Role.PICKS, both[2])))
        if known.NO_CATCH.fullmatch(text):
            return Meaning(facts=(Statement(Role.CATCHES, "0"),))
        if is_list(cell) or numeral(cell) or known.VALUE.fullmatch(plain(cell).lstrip("~≈ ")):
            return _VALUE
        if _NUMBERED_NAME.fullmatch(cell):
            return Meaning(facts=(Statement(Role.NAME, cell),))
        if (sides := _AXES.fullmatch(text)) and {self.meaning(side).label for side in sides.groups()} == KEYS:
            return self.meaning(sides[1])  # a corner such as `Picks \ hits` first names what runs down
        labelled = _LABELLED.fullmatch(cell)
        if (
            labelled
            and not re.search(r"\d(?: - |, | \()", cell)
            and (pair := self.pair(labelled[1], labelled[2], is_field=True))
        ):
            return pair
        return phrase(self._given_words.sub(self._our_word, text).strip(), cell)

    def _our_word(self, found: re.Match[str]) -> str:
        role = self._given[found[1]]
        return f" {_OUR_WORD.get(role, role.words)} "

    def _counts(self, cell: str, role: Role) -> tuple[int, ...]:
        """The picks or the catches that a cell gives: `4` or `Match 4`; for catches, also `0-3` and `0, 1 or 2`."""
        said = self.meaning(cell)
        if said.number is not None or said.key is role:
            return (int(said.stated(role) or 0) if said.number is None else said.number,)
        if role is Role.PICKS or isinstance(cell, Unreadable) or len(cell) > _LONGEST:
            return ()
        text = re.sub(rf"^{known.CATCHES} | {known.CATCHES}$", "", normal(cell))
        if span := re.fullmatch(r"(\d\d?) ?(?:-|to) ?(\d\d?)", text):
            return tuple(range(int(span[1]), int(span[2]) + 1))
        if not re.fullmatch(r"\d\d?(?:(?:, ?| or |, or | and | ?& ?)\d\d?)+", text):
            return ()
        listed = tuple(map(int, re.findall(r"\d+", text)))
        return listed if numeral(text) is None or listed[1] == listed[0] + 1 else ()  # `2,5` may be a decimal

    def _is_pay(self, cell: str) -> bool:
        """Whether a cell has something that stands for a pay: a value, a dash, or `Jackpot`."""
        text = without_remark(cell)[0]
        is_amount = text.isdecimal() or is_list(text) or self.meaning(text).is_value
        return bool(text) and (is_amount or is_nothing(text) or is_jackpot(text))


@lru_cache(maxsize=1 << 12)
def game_in(name: str) -> str | None:
    """The shipped game that a name or a title names."""
    return named_game(normal(name[:_LONGEST]))


def _text_pair(role: Role, label: str, value: str, said: Meaning) -> Meaning | None:
    if role is Role.SKIP:
        return Meaning(Role.SKIP) if is_plain(normal(value)) or said.label or said.unit else None
    if role is Role.UNIT:
        is_said = said.is_known and (said.unit or said.style)
        return Meaning(Role.PAY, unit=said.unit, style=said.style) if is_said else None
    if role is Role.UNREAD:
        return None if said.is_value or said.stated(Role.PICKS) else said
    return Meaning(facts=(Statement(role, value, heading=label),))


def _bare(text: str) -> str:
    return normal(text).rstrip(": ")
