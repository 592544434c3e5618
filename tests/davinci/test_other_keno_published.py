"""Returns of Spot, Caveman, Power and Cleopatra keno, published by Michael Shackleford (Wizard of Odds)."""

import pytest

import davinci_math as dv
from tests.support import reference


@pytest.mark.parametrize("case", reference("keno_published"), ids=lambda case: f"{case['game']}-{case['picks']}")
def test_return(case):
    table = dv.PayTable(case["picks"], case["pays"], bet=case["bet"])
    total = dv.analyze(table, game=getattr(dv, case["game"])(**case["options"])).total_return
    assert f"{total:.12f}" == case["exact_return"]
    assert f"{total:.{len(case['published_return']) - 2}f}" == case["published_return"]
