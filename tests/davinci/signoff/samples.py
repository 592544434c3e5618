"""Real tables, and ways to make claims about them."""

import re
from functools import cache

import davinci_math as dv
from davinci_math.source import Claim
from tests.support import reference

GAMES = [dv.DaVinci(), dv.SpotKeno(), dv.Caveman(), dv.PowerKeno(), dv.Cleopatra()]
VIDEOPOKER = dv.SCHEDULES["videopoker"]


def total(table, game=None):
    return dv.analyze(table, game=game).total_return


def claiming(table, game=None, *, decimals=2, of=None):
    """The table, claiming its own return or that of another table."""
    return table.replace(claimed_return=f"{total(of or table, game):.{decimals}%}")


def codes(tables, **options):
    """The codes of the errors and warnings."""
    return [finding.code for finding in dv.validate(tables, **options).findings if finding.level != "note"]


def claim(kind, text, catches=None, cell="A1", **more):
    """A figure as a file prints it: `21.99%`, `1 in 326.44`, `1:4.7`, `325.44 to 1`, `3/20` or a bare number."""
    form = (
        "percent"
        if "%" in text
        else "1 in"
        if text.startswith(("1 in", "1:"))
        else "to 1"
        if "to 1" in text
        else "bare"
    )
    number = re.sub(r"^1 in |^1:| to 1$|[%,]", "", text)
    shift = 2 * (form == "percent")
    places = None if "/" in number else len(number.partition(".")[2]) + shift
    value = dv.Exact(number) / 10**shift
    return Claim(kind=kind, value=value, places=places, cell=cell, text=text, form=form, catches=catches, **more)


def stating(table, *claims, **said):
    """The table, as if from a file that says so."""
    return table.replace(source=dv.Source(**{"file": "a.csv", "cells": "A1:B9", "claims": claims} | said))


@cache
def published():
    """The tables of other games, with their games and published returns."""
    return [
        (
            dv.PayTable(row["picks"], row["pays"], bet=row["bet"], claimed_return=row["published_return"]),
            getattr(dv, row["game"])(**row["options"]),
        )
        for row in reference("keno_published")
    ]


def real_tables():
    return [(table, GAMES[0]) for schedule in dv.SCHEDULES.values() for table in schedule.values()] + published()
