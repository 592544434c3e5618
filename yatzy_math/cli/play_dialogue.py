"""The dialogue of a game: it asks for moves, hands them to the `Game`, and saves each step before showing it."""

import contextlib
import io
import re
import sys
from collections.abc import Callable

from exact_odds.cli.output import write
from exact_odds.errors import InputError
from exact_odds.inputs import shown, suggestion
from exact_odds.lazy import cached_property
from exact_odds.text import printable
from yatzy_math.cli import play_view as view
from yatzy_math.dice import Dice, dice_text
from yatzy_math.play.computer import computer_move, moves_for_the_mean, moves_to_win
from yatzy_math.play.game import Game, without
from yatzy_math.play.log.notation import kept_after_reroll, named_dice, plain_text
from yatzy_math.solver import Solution, solve

_COMMAND = re.compile(r"([a-z]+|\?)(?![a-z_])\s*(.*)")
_SYNONYMS = {"k": "keep", "hold": "keep", "l": "lock", "unlock": "release", "r": "roll", "h": "help", "?": "help"}
_SYNONYMS |= {"c": "card", "cards": "card", "q": "quit", "exit": "quit"}
_WITH_WORDS = ("keep", "reroll", "lock", "release", "score", "hint")
_ALONE = ("roll", "card", "dice", "undo", "help", "quit", "pass")


class Dialogue:
    """A game at the terminal. Without a seed, the dice are typed in."""

    def __init__(self, game: Game, save: Callable[[Game], None], threads: int | None) -> None:
        self.game, self._save, self._threads = game, save, threads
        self._locked: Dice = game.kept
        self._earlier: list[Game] = []  # what undo goes back to

    def run(self) -> None:
        """Play until the game ends, a player quits, or the input ends."""
        _prepare_input()
        for player, card in zip(self.game.players, self.game.cards, strict=True):
            if player.computer:
                self._solution.to_come(card)  # what cannot fit in memory is refused before anyone has moved
        turn = None
        with contextlib.suppress(EOFError):
            while not self.game.finished or self._takes_back_last_box():
                game = self.game
                if turn != (turn := (game.seat, len(game.card.filled))):
                    view.show_turn(game)
                self._advance(self._next_step())

    def _takes_back_last_box(self) -> bool:
        """No prompt follows the last box of a game, so with typed-in dice it gets one of its own."""
        while self._earlier:
            command, _ = self._command(plain_text(_read_line("Enter ends the game, or type undo> ")) or "quit")
            if command == "quit":
                break
            if command == "undo":
                self._advance(self._undo())
                return True
        return False

    @cached_property
    def _solution(self) -> Solution:
        return solve(self.game.rules, threads=self._threads)

    def _next_step(self) -> Game:
        game = self.game
        if game.dice is None and (game.seed is not None or len(game.kept) == game.rules.dice):
            return game.roll()
        if game.dice and game.player.computer:
            move = computer_move(game, self._solution, self._threads)
            view.say(f"{view.roll_text(game, game.kept)}  ->  {move}")
            return game.play(move)
        self._show_dice()
        while True:
            words = plain_text(_read_line(self._prompt()).partition("#")[0])
            try:
                after = self._answer(words) if words else None
            except InputError as error:
                view.say(f"Try again: {error}")
            else:
                if after is not None:
                    return after

    def _advance(self, after: Game) -> None:
        self._save(after)
        before, self.game, self._locked = self.game, after, after.kept
        if len(after.cards[before.seat].filled) > len(before.card.filled):
            view.say(view.scored_text(before, after))
        elif after.cards != before.cards:
            view.say(f"Taken back: {before.turns[-1].points} in {before.turns[-1].box} for {after.player.name}.")

    def _show_dice(self) -> None:
        game = self.game
        if game.dice:
            view.say(view.roll_text(game, self._locked))
            view.show_choices(game)
        elif game.kept:
            view.say(f"Kept: {' '.join(map(str, game.kept))}")

    def _prompt(self) -> str:
        if self.game.dice:
            return "Keep or box> " if self.game.rolls_left else "Box> "
        count = self.game.rules.dice - len(self.game.kept)
        return f"Type the {count} {'new ' if self.game.kept else ''}{'die' if count == 1 else 'dice'}> "

    def _answer(self, words: str) -> Game | None:
        """The game after what was typed, or None if that was no step."""
        command, rest = self._command(words)
        match command:
            case "quit":
                raise EOFError
            case "help":
                view.say(view.HELP)
            case "card":
                view.show_cards(self.game)
            case "dice":
                self._show_dice()
            case "undo":
                return self._undo()
            case "pass":
                raise InputError("a turn cannot be passed: score the dice in a box, if need be for 0")
            case _ if self.game.dice is None:
                return self._typed_roll(command, words)
            case "hint":
                self._hint(rest)
            case "lock" | "release":
                self._mark(command, rest)
            case "score":
                return self._score(rest)
            case _:
                return self._keep(command, rest)
        return None

    def _command(self, words: str) -> tuple[str, str]:
        """The command and the words after it. Anything else is taken for a box."""
        found = _COMMAND.fullmatch(words)
        if found:
            command = _SYNONYMS.get(found[1], found[1])
            if not found[2] and command in _ALONE + _WITH_WORDS:
                return command, ""
            if command in _WITH_WORDS and not self._is_box(words):
                return command, found[2]
        return "score", words

    def _is_box(self, words: str) -> bool:
        try:
            return bool(self.game.rules.box_name(words))
        except InputError:
            return False

    def _typed_roll(self, command: str, words: str) -> Game:
        if command == "roll":
            self._earlier.clear()
            return self.game.roll()
        if re.search("[a-z]", words):
            raise InputError("first type the faces that were rolled, or roll to have them rolled for you")
        return self._undoable(self.game.roll(words))

    def _undoable(self, after: Game) -> Game:
        """Remember the moment before a step. With a seed, the next dice are seen at once, so there is no way back."""
        if self.game.seed is None:
            self._earlier.append(self.game)
        return after

    def _undo(self) -> Game:
        if not self._earlier:
            raise InputError("there is nothing to undo. It goes back only to the last dice that were rolled for you")
        return self._earlier.pop()

    def _keep(self, command: str, rest: str) -> Game:
        dice = self.game.dice or ()
        if command == "keep" and not rest:
            raise InputError("say which faces to keep, as in: keep 33, or: keep none")
        kept = self._locked
        if command != "roll":
            kept = (named_dice if command == "keep" else kept_after_reroll)(rest, dice, self.game.rules)
        after = self.game.keep(kept)
        if len(kept) == len(dice):
            raise InputError("with all dice kept, there is nothing to roll: name a box, or keep fewer")
        return self._undoable(after)

    def _mark(self, command: str, rest: str) -> None:
        if not self.game.rolls_left:
            raise InputError("there is no roll left: name a box")
        if not rest:
            raise InputError(f"say which faces to {command}, as in: {command} 33, or: {command} all")
        dice = self.game.dice or ()
        among = without(dice, self._locked) if command == "lock" else self._locked
        faces = named_dice(rest, among, self.game.rules)
        if without(faces, among):
            state = "free" if command == "lock" else "locked"
            raise InputError(f"cannot {command} {dice_text(faces)}: the {state} dice are {dice_text(among) or 'none'}")
        self._locked = tuple(sorted(self._locked + faces)) if command == "lock" else without(self._locked, faces)
        view.say(view.roll_text(self.game, self._locked))

    def _score(self, words: str) -> Game:
        if self._is_box(words):
            return self._undoable(self.game.score(words))
        if re.fullmatch(r"(roll|r)?[\d\s,]+", words):
            raise InputError("say what to do with those dice, as in: keep 33, or: reroll 15. A box is named in words.")
        nearest = suggestion(words, [*self.game.choices, *_WITH_WORDS, *_ALONE[:-1]]).partition("Choose from")[0]
        raise InputError(f"{shown(words)} is no move. {nearest}Type help for the moves.")

    def _hint(self, goal: str) -> None:
        if goal not in ("", "mean", "win", "to win"):
            raise InputError("ask for: hint, or: hint win")
        to_win = goal.endswith("win")
        if to_win and not self.game.opponents:
            raise InputError("there is no one to beat. Ask for: hint")
        if to_win and self.game.rules.save_rolls:
            raise InputError("playing to win is not built for saved rolls. Ask for: hint")
        try:
            if to_win:
                moves, perfect = moves_to_win(self.game, self._solution, self._threads)
                view.show_hint(moves, perfect=perfect)
            else:
                view.show_hint(moves_for_the_mean(self.game, self._solution))
        except InputError:  # its remedy is for a command or a script
            raise InputError("that hint does not fit in memory yet. Ask when more boxes are filled.") from None
        except KeyboardInterrupt:
            view.say("\nThe hint is cancelled. Ctrl-C again stops the game.")


def _prepare_input() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        with contextlib.suppress(io.UnsupportedOperation):
            sys.stdin.reconfigure(errors="replace")
        if sys.stdin.isatty() and sys.stdout.isatty():
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401 - importing it gives `input` arrow keys and a history


def _read_line(prompt: str) -> str:
    """A line from the player. One from a script is echoed, so that the output reads as the dialogue would."""
    if sys.stdin is None:
        raise EOFError
    try:
        line = input(prompt)
    except EOFError:
        write("\n")
        raise
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        write(printable(line.rstrip()) + "\n")
    return line
