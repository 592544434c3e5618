"""The calculation for the games in which only the catches are counted, and at most one special ball or a wheel."""

from davinci_math.counting.spin_law import Multiplier, PayColumn, SpinResult
from davinci_math.games import BullsEye, Cleopatra, KenoGame, MultiplierKeno, PowerKeno, TripleDiamond
from davinci_math.validation.report import grids
from davinci_math.validation.report.audit.chances import Derivation, Paying, SpinChances, possible_hits
from davinci_math.validation.report.formulas import Formula, SheetCell, combin, if_positive, number, total
from davinci_math.validation.report.grids import Grid, figures, grid

_SPECIAL_BALL = "Any one drawn ball is a catch with the chance catches / balls drawn."


def spot(game: KenoGame, picks: int, paying: Paying) -> Derivation:
    counted, chances = _catches(game, picks)
    return Derivation([counted], "", SpinChances({SpinResult(catches, 1, "pays"): p for catches, p in chances.items()}))


def power(game: PowerKeno, picks: int, paying: Paying) -> Derivation:
    return _special_ball(game, picks, game.multiplier, "pays")


def bulls_eye(game: BullsEye, picks: int, paying: Paying) -> Derivation:
    return _special_ball(game, picks, 1, "bonus_pays")


def _special_ball(game: KenoGame, picks: int, multiplier: Multiplier, column: PayColumn) -> Derivation:
    """A game in which the win has that multiplier and column if one given ball is a catch."""
    counted, chances = _catches(game, picks)
    results: dict[SpinResult, Formula] = {}
    for catches, chance in chances.items():
        missed, caught = SpinResult(catches, 1, "pays"), SpinResult(catches, multiplier, column)
        results[missed] = chance * (game.drawn - catches) / game.drawn
        results[caught] = chance if caught == missed else chance * catches / game.drawn
    return Derivation([counted], _SPECIAL_BALL, SpinChances(results))


def cleopatra(game: Cleopatra, picks: int, paying: Paying) -> Derivation:
    counted, chances = _catches(game, picks)
    triggers = [SheetCell(if_positive(paying[catches], p * catches / game.drawn)) for catches, p in chances.items()]
    awards = grid(
        "Awards",
        {"Catches": grids.COUNT, "Probability with a bonus": grids.CHANCE},
        zip(chances, triggers, strict=True),
        f"A bonus needs catches that pay, and a catch on the last ball. {_SPECIAL_BALL}",
    )
    paid = {SpinResult(catches, 1, "pays"): chance for catches, chance in chances.items()}
    free = {SpinResult(catches, game.multiplier, "bonus_pays"): chance for catches, chance in chances.items()}
    return Derivation([counted, awards], "", SpinChances(paid, total(triggers) * game.free_spins), SpinChances(free))


def wheel(game: MultiplierKeno, picks: int, paying: Paying) -> Derivation:
    counted, chances = _catches(game, picks)
    weights = [SheetCell(weight) for weight in game.wheel.values()]
    shares = {times: SheetCell(weight / total(weights)) for times, weight in zip(game.wheel, weights, strict=True)}
    turned = grid(
        "The wheel",
        {"Multiplier": grids.MONEY, "Weight": grids.PLAIN, "Probability": grids.CHANCE},
        zip(shares, weights, shares.values(), strict=True),
    )
    results = {
        SpinResult(catches, multiplier, "pays"): chance * share
        for catches, chance in chances.items()
        for multiplier, share in shares.items()
    }
    return Derivation([counted, turned], "The wheel is independent of the balls.", SpinChances(results))


def triple_diamond(game: TripleDiamond, picks: int, paying: Paying) -> Derivation:
    counted, chances = _catches(game, picks)
    cash = SheetCell(number(game.chance.numerator) / game.chance.denominator)

    def spin(times: Multiplier, column: PayColumn) -> dict[SpinResult, Formula]:
        results = {}
        for catches, chance in chances.items():
            results[SpinResult(catches, times, column)] = chance * (number(1) - cash)
            # A prize of 0 makes the two cases one.
            prize = game.cash * times
            results[SpinResult(catches, times, column, prize)] = chance * cash if prize else chance
        return results

    won = figures("The cash", [("Probability that a spin wins it", cash, grids.CHANCE)])
    paid, free = SpinChances(spin(1, "pays"), cash * game.free_spins), SpinChances(spin(game.multiplier, "bonus_pays"))
    return Derivation([counted, won], "The cash is independent of the balls.", paid, free)


def _catches(game: KenoGame, picks: int) -> tuple[Grid, dict[int, SheetCell]]:
    rows, chances = [], {}
    for catches in possible_hits(game.pool, game.drawn, picks):
        ways = SheetCell(combin(game.drawn, catches) * combin(game.pool - game.drawn, picks - catches))
        tickets = SheetCell(combin(game.pool, picks))
        chances[catches] = SheetCell(ways / tickets)
        rows.append((catches, ways, tickets, chances[catches]))
    styles = {"Catches": grids.COUNT, "Combinations": grids.WAYS, "Out of": grids.WAYS, "Probability": grids.CHANCE}
    remark = (
        f"Of the C({game.pool}, {picks}) tickets, C({game.drawn}, catches) × C({game.pool - game.drawn}, {picks} − "
        "catches) have so many catches. C counts combinations."
    )
    return grid("Catches", styles, rows, remark), chances
