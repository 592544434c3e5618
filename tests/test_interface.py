"""Released names, signatures, flags and keys stay. tests/stored/interface.txt only ever gains lines."""

import pkgutil

import pytest

from tests import interface


def test_the_interface_is_the_pinned_one():
    now, pinned = interface.promises(), interface.pinned()
    assert sorted(pinned - now) == [], "users' scripts depend on these"
    assert sorted(now - pinned) == [], "if these are meant to be public, pin them with `python -m tests.interface`"


@pytest.mark.parametrize("package", interface.PACKAGES, ids=lambda package: package.__name__)
def test_no_module_hides_a_public_name(package):
    assert not {module.name for module in pkgutil.iter_modules(package.__path__)} & set(package.__all__)
