"""How the commands show cards, chances and moves."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from exact_odds.cli.output import Column, Table, emit
from exact_odds.distribution import Distribution
from yatzy_math.card import Card
from yatzy_math.dice import Dice, dice_text
from yatzy_math.move import Moment, Move, points_text
from yatzy_math.position import StandIn, knows_total, knows_upper
from yatzy_math.rules import RULES, Rules


def chance_text(chance: float) -> str:
    """A percentage that shows neither a small chance as 0 nor a large one as certain."""
    if 0 < chance < 1e-5:
        return f"{chance:.2e}"
    return ">99.9999%" if 1 - 5e-7 <= chance < 1 - 1e-12 else f"{chance:.4%}"


def round_scores(scores: Distribution) -> list[int]:
    """Up to twenty round scores that span the likely part of a distribution."""
    low, high = scores.quantile(0.001), scores.quantile(0.999)
    step = next(step for step in (1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 2000) if high - low < 20 * step)
    return [score for score in range(low, high + 1) if score % step == 0]


def rules_label(rules: Rules) -> str:
    """The rules' name. A log may spell out other rules under a built-in set's name, which is then marked."""
    return rules.name if RULES.get(rules.name, rules) == rules else f"{rules.name} (changed)"


def heading(card: Card) -> str:
    """The rules, and how far the game has come."""
    if not card:
        return f"{card.rules.name}, from an empty card"
    points = f"{card.total} points with " if knows_total(card) else ""
    words = [card.rules.name, f"{points}{len(card.filled)} of {len(card.rules.boxes)} boxes filled"]
    if isinstance(card, StandIn) and knows_upper(card):
        words.append(f"{card.upper_subtotal} in the upper boxes")
    if card.rules.save_rolls:
        words.append(f"{_rolls(card.saved_rolls)} saved")
    return ", ".join(words)


def roll_heading(rules: Rules, roll: Dice | None, rolls_left: int) -> str:
    """The dice on the table, and the rolls in hand."""
    dice = f"Dice {dice_text(roll)}" if roll else "No dice yet"
    return f"{dice}, {_rolls(rolls_left)} left{', saved ones included' * rules.save_rolls}"


def _rolls(count: int) -> str:
    return f"{count} roll{'' if count == 1 else 's'}"


def assumption(*, perfect: bool) -> str:
    """What a chance to win means."""
    if perfect:
        return "Against a perfect opponent. A tie counts half."
    return "Against opponents who play for the mean. A tie counts as a loss."


def card_keys(card: Card) -> dict[str, Any]:
    """The keys with which every JSON document begins."""
    if not isinstance(card, StandIn):
        return {"rules": card.rules.name, "card": dict(card), "total": card.total}
    position = asdict(card.position) | {"open": card.open_boxes}
    return {"rules": card.rules.name, "card": None, "total": position.pop("total"), "position": position}


def score_rows(final: Distribution) -> list[dict[str, Any]]:
    """Every score with its chance, for programs."""
    return [{"score": score, "probability": share, "at_least": final.at_least(score)} for score, share in final.items()]


def emit_moves(
    output_format: str,
    moment: Moment,
    moves: Sequence[Move],
    *,
    chance_of: str | None,
    keys: Mapping[str, Any],
    note: str | None = None,
) -> None:
    """Print ranked moves. Their values are expected scores, unless `chance_of` says what they are the chance of."""
    card = moment.card
    score = "Expected score" if knows_total(card) else "Points to come"
    rows = [{"move": str(move), **asdict(move)} for move in moves]
    style = chance_text if chance_of else ".4f"
    columns = [
        Column("move", "Move"),
        Column("points", "Points", str),
        Column("value", f"Chance {chance_of}" if chance_of else score, style),
        Column("loss", "Loss", style),
    ]
    title = f"{heading(card)}\n{roll_heading(card.rules, moment.roll, moment.rolls_left)}"
    lines = [row | {"points": points_text(move)} for row, move in zip(rows, moves, strict=True)]
    emit(
        output_format,
        page=[Table(f"{title}\n{note}" if note else title, columns, lines)],
        document={**card_keys(card), "dice": moment.roll, "rolls_left": moment.rolls_left, **keys, "moves": rows},
        rows=[{"rules": card.rules.name, **row, "keep": dice_text(row["keep"] or ())} for row in rows],
    )
