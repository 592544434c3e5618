"""The figures of Michael Shackleford's analysis, as printed, and its two pay schedules."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from davinci_math.pay_table import PayTable
from exact_odds.inputs import Catalogue


@cache
def article() -> dict[str, Any]:
    """The published figures. They are compared with ours, and never stand in for them."""
    figures: dict[str, Any] = json.loads(
        files(__package__).joinpath("davinci_article.json").read_text(encoding="utf-8")
    )
    return figures


SCHEDULES: Catalogue[str, Catalogue[int, PayTable]] = Catalogue(
    (name, Catalogue((int(picks), PayTable(picks, row["pays"])) for picks, row in schedule.items()))
    for name, schedule in article()["schedules"].items()
)
"""The published schedules, `videopoker` and `resorts-world`, each as `{picks: PayTable}`."""
