"""`yatzy-math play`."""

import os
import secrets
import shlex
import subprocess

import click

from exact_odds.cli.app import INTERRUPTED
from exact_odds.cli.options import examples, overwrite_option, threads_option
from exact_odds.cli.output import write
from exact_odds.errors import InputError
from exact_odds.text import printable
from exact_odds.threads import thread_count
from yatzy_math.cli import play_view as view
from yatzy_math.cli.play_dialogue import Dialogue
from yatzy_math.cli.showing import rules_label
from yatzy_math.play.computer import TURNS_TO_WIN, check_computers
from yatzy_math.play.game import Game
from yatzy_math.play.log.log_reader import listed_players
from yatzy_math.play.log.saving import DEFAULT_NAME, LogFile
from yatzy_math.play.players import MAX_PLAYERS, Player
from yatzy_math.rules import DEFAULT_RULES, RULES, load_rules

_SEEDS_DRAWN = 10**12
_FOR_A_NEW_GAME = ("players", "computers", "to_win", "seed", "typed_dice", "log", "overwrite", "no_log")


@click.command(
    "play",
    epilog=examples(
        "yatzy-math play",
        "yatzy-math play --players North,South --computer --rules yahtzee",
        "yatzy-math play --players 3 --typed-dice --log table.txt",
        f"yatzy-math play --resume {DEFAULT_NAME}",
    ),
)
@click.option(
    "--players",
    "--player",
    metavar="NAMES|N",
    multiple=True,
    help="The people, in their order of play, as in North,South; or how many they are.  [default: 1]",
)
@click.option(
    "--computer",
    "computers",
    metavar="[N]",
    type=click.IntRange(0, MAX_PLAYERS),
    is_flag=False,
    flag_value=1,
    help="Add a computer player, or N of them, after the people. It plays for the highest expected score.",
)
@click.option("--to-win", is_flag=True, help=f"Make the computer play its last {TURNS_TO_WIN} turns to win.")
@click.option("--rules", metavar="NAME|FILE", help=f"{', '.join(RULES)}, or a .toml file.  [default: {DEFAULT_RULES}]")
@click.option("--seed", type=int, help="The same seed and moves give the same game.  [default: a new seed]")
@click.option("--typed-dice", is_flag=True, help="Type in the dice that are rolled at a real table.")
@click.option("--log", metavar="FILE", help=f"A new file for the log.  [default: {DEFAULT_NAME}, or a free name]")
@overwrite_option
@click.option("--no-log", is_flag=True, help="Save nothing.")
@click.option("--resume", metavar="FILE", help="Go on with the game in this log.")
@threads_option
def play(
    players: tuple[str, ...],
    computers: int | None,
    to_win: bool,
    rules: str | None,
    seed: int | None,
    typed_dice: bool,
    log: str | None,
    overwrite: bool,
    no_log: bool,
    resume: str | None,
    threads: int | None,
) -> None:
    """Play a game, alone, with others or against the computer.

    Type "keep 33" to keep two threes and roll the rest, the name of a box to score, and "help" for more. The log is
    saved after every step, so Ctrl-C loses nothing.
    """
    thread_count(threads)
    if resume is not None:
        _refuse_new_settings()
        resumed = LogFile.resume(resume, None if rules is None else load_rules(rules))
        check_computers(resumed.game)
        file: LogFile | None = resumed
    else:
        if log is not None and no_log:
            raise InputError("give either --log or --no-log, not both")
        if overwrite and log is None:
            raise InputError("--overwrite needs --log, to name the file that it may replace")
        seated = _seat(players, computers, to_win)
        game = Game(seated, rules=DEFAULT_RULES if rules is None else rules, seed=_seed(seed, typed_dice))
        check_computers(game)
        file = None if no_log else LogFile.start(game, log, overwrite=overwrite)
    dialogue = Dialogue(file.game if file else game, file.save if file else lambda game: None, threads)
    rules_again = ["--rules", rules] if resume is not None and rules is not None else []
    try:
        _greet(dialogue.game, file)
        dialogue.run()
    except KeyboardInterrupt:
        write("\n")
        _close(dialogue.game, file, rules_again)
        raise click.exceptions.Exit(INTERRUPTED) from None
    except InputError as error:
        if file is None:
            raise
        command = _command("play", "--resume", file.path, *rules_again)
        raise InputError(f"{error}\nTo go on from the last step that was saved: {command}") from None
    _close(dialogue.game, file, rules_again)


def _refuse_new_settings() -> None:
    context = click.get_current_context()
    for option in context.command.params:
        given = context.get_parameter_source(option.name or "") == click.core.ParameterSource.COMMANDLINE
        if given and option.name in _FOR_A_NEW_GAME:
            raise InputError(f"{option.opts[0]} is for a new game. With --resume, the log says how the game goes on.")


def _seat(people: tuple[str, ...], computers: int | None, to_win: bool) -> list[Player]:
    """The people, and after them the computer players."""
    count = int(to_win) if computers is None else computers
    if to_win and not count:
        raise InputError("--to-win needs a computer player")
    names = [f"Computer {number}" for number in range(1, count + 1)] if count != 1 else ["Computer"]
    seated = () if people == ("0",) else listed_players(",".join(people) if people else "1")
    return [*seated, *(Player(name, computer="win" if to_win else "mean") for name in names)]


def _seed(seed: int | None, typed_dice: bool) -> int | None:
    if typed_dice and seed is not None:
        raise InputError("give either --seed or --typed-dice, not both: typed-in dice need no seed")
    return secrets.randbelow(_SEEDS_DRAWN) if seed is None and not typed_dice else seed


def _greet(game: Game, file: LogFile | None) -> None:
    dice = "typed-in dice" if game.seed is None else f"seed {game.seed}"
    log = f"The log is {file.path}" if file else "No log is saved"
    view.say(f"{rules_label(game.rules)}, with {dice}. {log}.")
    if not game.finished and not all(player.computer for player in game.players):
        view.say('Type "keep 33" to keep those faces and roll the rest, a box to score it, or "help".')
    if any(card.filled for card in game.cards) and not game.finished:
        write("\n")
        view.show_cards(game)


def _close(game: Game, file: LogFile | None, rules_again: list[str]) -> None:
    write("\n")
    if game.finished:
        view.show_cards(game)
        view.say(f"\n{view.outcome(game)}")
    if file is None:
        if not game.finished:
            view.say("The game is not finished, and was not saved.")
    elif game.finished:
        write(f"To review the game:\n  {_command('review', file.path, *rules_again)}\n")
    else:
        write(f"The game is saved. To go on:\n  {_command('play', '--resume', file.path, *rules_again)}\n")


def _command(name: str, *arguments: str) -> str:
    """A command to copy, quoted for the system's shell."""
    words = [os.path.join(".", word) if word[:1] == "-" and os.path.isfile(word) else word for word in arguments]
    return printable((subprocess.list2cmdline if os.name == "nt" else shlex.join)(["yatzy-math", name, *words]))
