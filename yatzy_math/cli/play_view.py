"""What the game shows. It is plain ASCII apart from names, and fits itself to the terminal's width."""

import shutil
from collections.abc import Sequence

from rich.cells import cell_len

from exact_odds.cli.output import Column, Table, print_page, write
from yatzy_math.card import card_lines, extra_bonus_for
from yatzy_math.cli.showing import assumption, chance_text
from yatzy_math.dice import Dice
from yatzy_math.move import Move
from yatzy_math.play.game import Game, without

_HINTS_SHOWN = 5
_GAP = 3
HELP = """\
keep 336: keep these faces and roll the rest (also: keep none)
reroll 15: roll these faces and keep the rest
lock 33, release 3: mark dice, shown as [3], without rolling yet
roll: roll the dice that are not locked
full house: score the dice in that box (also: fh, 3k, 4k, ss, ls, 6s)
hint: the best moves for the mean; hint win: the best moves to win
card: show the cards; dice: show the dice and the boxes again
undo: with typed-in dice, take back the last dice, keep or box
quit: stop for now. So does Ctrl-C, but during a hint it stops only that"""


def say(text: str) -> None:
    print_page([text])


def show_turn(game: Game) -> None:
    """The heading of a turn, with everyone's totals."""
    card, rules = game.card, game.rules
    totals = ", ".join(f"{player.name} {card.total}" for player, card in zip(game.players, game.cards, strict=True))
    standing = f"Totals: {totals}." if game.opponents else f"Total: {card.total}."
    if rules.upper_bonus and not card.upper_bonus and set(card.open_boxes) & set(rules.upper_boxes):
        standing += f" Upper boxes: {card.upper_subtotal} of {rules.upper_threshold}."
    if rules.save_rolls:
        standing += f" Saved rolls: {card.saved_rolls}."
    heading = f"\n== {game.player.name}, turn {len(card.filled) + 1} of {len(rules.boxes)} =="
    say(heading if game.player.computer else f"{heading}\n{standing}")


def roll_text(game: Game, locked: Dice) -> str:
    """The dice, with the locked ones first and in brackets."""
    faces = [*(f"[{face}]" for face in locked), *map(str, without(game.dice or (), locked))]
    made = len(game.turns[-1].rolls)
    if game.turns[-1].earlier_unknown:
        return f"Last roll:  {' '.join(faces)}"
    return f"Roll {made} of {made + game.rolls_left}:  {' '.join(faces)}"


def show_choices(game: Game) -> None:
    """What each open box would score, in as many columns as fit. A dash marks a box that the rules forbid now."""
    choices, boxes = game.choices, game.card.open_boxes
    points = [str(choices.get(box, "-")) for box in boxes]
    name_width, points_width = max(map(len, boxes)), max(2, *map(len, points))
    cells = [f"{box:<{name_width}} {text:>{points_width}}" for box, text in zip(boxes, points, strict=True)]
    across = max(min(width(), 100) // (len(cells[0]) + _GAP), 1)
    down = -(-len(cells) // across)
    write("".join(f"  {(' ' * _GAP).join(cells[row::down])}\n" for row in range(down)))
    if len(choices) < len(boxes):
        say(f"- is not allowed now: {'the boxes are filled in order' if game.rules.in_order else 'a forced joker'}.")
    if extra := extra_bonus_for(game.card, game.dice or ()):
        say(f"Scoring these dice also earns the extra bonus of {extra}.")


def scored_text(before: Game, after: Game) -> str:
    """What the turn's last move earned."""
    turn, old, new = after.turns[-1], before.card, after.cards[before.seat]
    bonuses = {"upper": new.upper_bonus - old.upper_bonus, "extra": new.extra_bonus - old.extra_bonus}
    earned = "".join(f" and the {kind} bonus of {points}" for kind, points in bonuses.items() if points)
    return f"{turn.player} scores {turn.points} in {turn.box}{earned}, for a total of {new.total}."


def show_cards(game: Game) -> None:
    """Everyone's card, side by side as far as they fit."""
    columns = [{line: "." if held is None else held for line, held in card_lines(card).items()} for card in game.cards]
    rows = [{"box": box, **{str(seat): column[box] for seat, column in enumerate(columns)}} for box in columns[0]]
    room = width() - max(map(len, columns[0]))
    groups: list[list[Column]] = [[]]
    for seat, player in enumerate(game.players):
        column = Column(str(seat), player.name, str)
        if groups[-1] and sum(max(cell_len(each.heading), 4) + 2 for each in [*groups[-1], column]) > room:
            groups.append([])
        groups[-1].append(column)
    print_page([Table("", [Column("box", "Box"), *group], rows) for group in groups])


def show_hint(moves: Sequence[Move], *, perfect: bool | None = None) -> None:
    """The best moves for the mean or, given whether the opponent is `perfect`, to win."""
    style = ".2f" if perfect is None else chance_text
    columns = [Column("move", "Move"), Column("value", "Expected" if perfect is None else "To win", style)]
    rows = [{"move": str(move), "value": move.value, "loss": move.loss} for move in moves[:_HINTS_SHOWN]]
    title = "" if perfect is None else assumption(perfect=perfect)
    print_page([Table(title, [*columns, Column("loss", "Loss", style)], rows)])


def outcome(game: Game) -> str:
    """Who won a finished game."""
    *others, last = game.winners
    highest = max(card.total for card in game.cards)
    if others:
        return f"A tie: {', '.join(others)} and {last} share the highest total, {highest}."
    return f"{last} {'wins' if game.opponents else 'ends'} with {highest} points."


def width() -> int:
    """The columns of the terminal."""
    return shutil.get_terminal_size((80, 24)).columns
