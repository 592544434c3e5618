"""One turn in words, as in `13356 keep 33 | 23345 keep 2345 | 23456 large_straight`, or `? | 22256 twos`."""

import re
import unicodedata
from collections.abc import Iterator

from exact_odds.errors import InputError
from exact_odds.inputs import shown
from yatzy_math.dice import NUMBER_WORDS, Dice, DiceRules, dice_in_words, dice_text, how_to_write_dice, parse_faces
from yatzy_math.play.game import Game, Turn, without

_UNKNOWN_ROLLS = re.compile(r"[\s|]*+(?:(?:\?|\.\.|…)[\s|>→=.-]*+)++")
_PLAIN = str.maketrans("⚀⚁⚂⚃⚄⚅–—−", "123456---", "\u200b\u200e\u200f\u2060\ufeff")
_NEXT_ROLL = re.compile(r"\||[-=]*>|→")
_DICE_GROUP = re.compile(r"[\s,;()\[\]-]*([0-9]+)")
_KEEP = re.compile(r"(keep|kept|hold|held|re-?roll)(?![a-z_])[\s:=]*(.*)")
_POINTS = re.compile(
    r"(?P<box>.*?[^\s:=,;(\[-])(?:\s+-\s+|[\s:=,;(\[]+)(?:for\s+)?\+?(?P<points>[0-9]{1,6})"
    r"(?:\s*\+\s*(?P<extra>[0-9]{1,6}))?\s*(?:points?|pts?|p)?[)\]]?"
)
_FILLER = re.compile(r"(?:score[ds]?|scratch|in|as)\s+(?:(?:in|as)\s+)?")
_PUNCTUATION = " ,;:=.-"
_BEFORE_MOVE = _PUNCTUATION + ")]"


def turn_text(turn: Turn) -> str:
    """The turn as a log has it, without the player's name."""
    moves = [*(f"keep {dice_text(keep) or 'none'}" for keep in turn.keeps), turn.box or ""]
    steps = [f"{dice_text(roll)} {move}".strip() for roll, move in zip(turn.rolls, moves, strict=False)]
    return " | ".join(["?", *steps] if turn.earlier_unknown else steps)


def known_part(text: str) -> str:
    """A written turn without any mark for unknown earlier rolls."""
    mark = _UNKNOWN_ROLLS.match(text)
    return text[mark.end() :] if mark else text


def plain_text(text: str) -> str:
    """Typed words in small letters, with single spaces, and plain digits and dashes."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN).casefold().split())


def named_dice(text: str, among: Dice, rules: DiceRules) -> Dice:
    """The dice that plain text names: faces, `all` of those at hand, or `none`."""
    words = text.strip(_PUNCTUATION + "()[]")
    if words in ("", "0", "none", "nothing", "no dice"):
        return ()
    if _all(rules).fullmatch(words):
        return among
    return parse_faces(re.sub(r"[()\[\]]", " ", text).strip(" ,;."), rules)


def kept_after_reroll(text: str, dice: Dice, rules: DiceRules) -> Dice:
    """What is kept if the dice that the text names are rolled again."""
    if not text.strip():
        raise InputError("say which dice to reroll, as in: reroll 16, or: reroll all")
    rolled = named_dice(text, dice, rules)
    if without(rolled, dice):
        raise InputError(f"cannot reroll {dice_text(rolled)}: the dice are {dice_text(dice)}")
    return without(dice, rolled)


def play_turn(game: Game, text: str) -> Game:
    """The game after a written turn, which begins with dice and may be half played."""
    words = plain_text(known_part(text))
    if re.search(r"\b(keep|kept)$", words):
        raise InputError("say which dice were kept, as in: keep 33, or: keep none")
    steps = [step.strip() for step in _NEXT_ROLL.split(words) if step.strip()]
    for at, step in enumerate(steps):
        if at and game.turns[-1].box:
            raise InputError(f"{shown(step)} follows {game.turns[-1].box}, which ends the turn. Write one turn a line.")
        if _UNKNOWN_ROLLS.match(step):
            raise InputError("unknown rolls can only begin a turn. Leave out those before them, as in: ? | 22256 twos")
        game = _play_step(game, step, earlier_unknown=not at and known_part(text) != text)
    return game


def is_turn(game: Game, text: str) -> bool:
    """Whether the text is meant as a turn: it begins with a whole roll, or with digits and a move. A date does not."""
    dice, move = _split_dice(game, _NEXT_ROLL.split(plain_text(known_part(text)).lstrip("| "))[0].strip())
    is_roll = len(dice) == game.rules.dice and all(1 <= int(face) <= game.rules.faces for face in dice)
    return is_roll or bool(_KEEP.fullmatch(move) or _boxes(game, move))


def _all(rules: DiceRules) -> re.Pattern[str]:
    """The words for all the dice, as in `all five`."""
    return re.compile(rf"^(?:all {NUMBER_WORDS[rules.dice]}|all {rules.dice}|all|everything)\b")


def _play_step(game: Game, step: str, *, earlier_unknown: bool) -> Game:
    """Play a roll and the move after them. A move alone belongs to the dice before it."""
    dice, move = _split_dice(game, step)
    if dice:
        game = game.roll(dice, earlier_unknown=earlier_unknown)
    elif game.dice is None and not game.kept:
        whole_roll = dice_in_words(game.rules.dice)
        raise InputError(f"the roll of {whole_roll} is missing before {shown(step)}. {how_to_write_dice(game.rules)}")
    return _play_move(game, move) if move else game


def _split_dice(game: Game, text: str) -> tuple[str, str]:
    """The leading digits, and the words after them.

    Digits that begin a box, as in `3 of a kind`, are left to it, unless they complete the roll before another box, as
    in `2 3 3 5 2 pair`.
    """
    dice, rest = "", text
    while group := _DICE_GROUP.match(rest):
        after = rest[group.end() :]
        if _boxes(game, rest.lstrip(_BEFORE_MOVE)) and not (_is_roll(game, dice + group[1]) and _boxes(game, after)):
            break
        dice, rest = dice + group[1], after
    return dice, rest.lstrip(_BEFORE_MOVE)


def _is_roll(game: Game, dice: str) -> bool:
    """Whether the digits are all the dice with the kept ones among them, or just the new ones."""
    kept = game.kept if game.dice is None else ()
    if len(dice) == game.rules.dice:
        return not without(kept, tuple(map(int, dice)))
    return len(dice) == game.rules.dice - len(kept)


def _play_move(game: Game, move: str) -> Game:
    keep = _KEEP.fullmatch(move)
    if keep is None or _boxes(game, move):
        return _score(game, move)
    if game.dice is None:
        raise InputError(f"the dice before {shown(move)} are missing")
    if keep[1].endswith("roll"):
        return game.keep(kept_after_reroll(keep[2], game.dice, game.rules))
    dice, rest = _split_dice(game, _all(game.rules).sub(dice_text(game.dice), keep[2]))
    if len(dice) > game.rules.dice:
        raise InputError(f"{shown(move)} has more than {dice_in_words(game.rules.dice)}. Put | before the next roll.")
    if sorted(dice) == list(dice_text(game.dice)) and (rest or not game.rolls_left):
        return _score(game, rest) if rest else game  # all dice are kept in order to score them
    if dice and _boxes(game, rest):
        raise InputError(f"the roll between keep {dice} and {rest} is missing")
    return game.keep(named_dice(keep[2], game.dice, game.rules))


def _boxes(game: Game, move: str) -> dict[str, re.Match[str] | None]:
    """The boxes that a move may name, each with the points written after it. There are two only by a rare clash."""
    found: dict[str, re.Match[str] | None] = {}
    for words, points in _namings(move):
        try:
            found.setdefault(game.rules.box_name(words), points)
        except InputError:
            continue
    return found


def _namings(move: str) -> Iterator[tuple[str, re.Match[str] | None]]:
    move = move.strip(_PUNCTUATION)
    filler = _FILLER.match(move)
    for words in [move, move[filler.end() :]] if filler else [move]:
        yield words, None
        if points := _POINTS.fullmatch(words):
            yield points["box"], points


def _score(game: Game, move: str) -> Game:
    boxes = _boxes(game, move)
    if len(boxes) > 1:
        raise InputError(f"{shown(move)} can mean {' or '.join(boxes)}. Write the name with its underscores.")
    box, written = next(iter(boxes.items())) if boxes else list(_namings(move))[-1]
    after = game.score(box)
    if written:
        _check_points(game, after, int(written["points"]), written["extra"])
    return after


def _check_points(before: Game, after: Game, points: int, extra: str | None) -> None:
    """Written points are those of the box. An extra bonus may be added to them, or follow as in `30+100`."""
    turn = after.turns[-1]
    earned = after.cards[before.seat].extra_bonus - before.card.extra_bonus
    right = [(turn.points, earned)] if extra else [(turn.points, 0), ((turn.points or 0) + earned, 0)]
    if (points, int(extra or 0)) not in right:
        raise InputError(
            f"{dice_text(turn.rolls[-1])} scores {turn.points}{f'+{earned}' if earned else ''} in {turn.box} under "
            f"{after.rules.name}, not {points}{f'+{extra}' if extra else ''}"
        )
