"""`yatzy-math odds`."""

import click

from exact_odds.cli.options import examples, format_option, fractions_option
from exact_odds.cli.output import Column, Table, emit
from exact_odds.fraction import Exact
from yatzy_math.cli.options import rolls_left_option, rules_option
from yatzy_math.cli.showing import chance_text, roll_heading
from yatzy_math.dice import dice_text
from yatzy_math.one_turn import odds_by_box, read_turn
from yatzy_math.rules import Rules


@click.command(
    "odds",
    epilog=examples(
        "yatzy-math odds",
        "yatzy-math odds --dice 12456 --rules yahtzee",
        "yatzy-math odds large_straight --dice 23446 --rolls-left 1 --fractions",
    ),
)
@click.argument("boxes", nargs=-1)
@click.option("--dice", metavar="DICE", help="The dice, as in 13356.  [default: none rolled yet]")
@rolls_left_option
@rules_option
@fractions_option
@format_option
def odds_command(
    boxes: tuple[str, ...], dice: str | None, rolls_left: int | None, rules: Rules, fractions: bool, output_format: str
) -> None:
    """Give the chance to make each box in this turn, and what to keep.

    A box is made if it scores more than 0, jokers aside. Each is played for alone; to choose among them, use advise.
    Name BOXES to see only those.
    """
    roll, rolls_left = read_turn(rules, dice, rolls_left)
    odds = odds_by_box(rules, roll, rolls_left)
    rows = [{"box": box, **odds[box]._asdict()} for box in map(rules.box_name, boxes or rules.boxes)]
    columns = [Column("box", "Box"), Column("chance", "Chance", lambda chance: chance_text(float(chance)))]
    if fractions:
        columns.append(Column("chance", "Exactly", Exact.as_ratio))
    if roll and rolls_left:
        columns.append(Column("keep", "Keep", lambda keep: "all" if keep == roll else dice_text(keep) or "none"))
    title = f"{rules.name}: the chance to make each box, played for alone\n{roll_heading(rules, roll, rolls_left)}"
    emit(
        output_format,
        page=[Table(title, columns, rows)],
        document={"rules": rules.name, "dice": roll, "rolls_left": rolls_left, "boxes": rows},
        rows=[{"rules": rules.name, **row, "keep": dice_text(row["keep"] or ())} for row in rows],
        fractions=fractions,
    )
