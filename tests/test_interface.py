"""What the packages offer."""

import pkgutil

import pytest

import davinci_math
import exact_odds
import yatzy_math


@pytest.mark.parametrize("package", [davinci_math, exact_odds, yatzy_math], ids=lambda package: package.__name__)
def test_no_module_hides_a_public_name(package):
    assert not {module.name for module in pkgutil.iter_modules(package.__path__)} & set(package.__all__)
