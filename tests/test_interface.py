"""What the packages offer: `help()` on any public name is enough to use it, and every example in it runs."""

import doctest
import inspect
import pkgutil
import re
import shutil
from importlib import import_module
from pathlib import Path

import pytest

import davinci_math
import exact_odds
import yatzy_math
from tests.support import ROOT, run_python

PACKAGES = [davinci_math, exact_odds, yatzy_math]
WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in PACKAGES
    for path in sorted(Path(ROOT, package.__name__).rglob("*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]


def is_ours(thing):
    return getattr(thing, "__module__", "").partition(".")[0] in {package.__name__ for package in PACKAGES}


def public_functions_and_classes():
    """Each by its name. A method counts in the class that first has it."""
    things = {
        getattr(package, name) for package in PACKAGES for name in package.__all__ if callable(getattr(package, name))
    }
    for kind in [parent for thing in things if inspect.isclass(thing) for parent in thing.__mro__ if is_ours(parent)]:
        new = [
            name for name in vars(kind) if name[0] != "_" and not any(hasattr(base, name) for base in kind.__bases__)
        ]
        things |= {
            method for name in new if inspect.isfunction(method := getattr(kind, name)) or inspect.ismethod(method)
        }
    return {f"{thing.__module__}.{thing.__qualname__}": thing for thing in things}


@pytest.mark.parametrize("package", PACKAGES, ids=lambda package: package.__name__)
def test_no_module_hides_a_public_name(package):
    assert not {module.name for module in pkgutil.iter_modules(package.__path__)} & set(package.__all__)


def test_every_public_docstring_has_its_parameters_and_an_example():
    lacking = []
    for name, thing in sorted(public_functions_and_classes().items()):
        text = inspect.getdoc(thing) or ""
        is_made_by_users = inspect.isroutine(thing) or "Args:" in text
        parameters = inspect.signature(thing).parameters if is_made_by_users else {}
        missing = [word for word in parameters if word != "self" and not re.search(rf"\b{word}\b.*:", text)]
        missing += ["an example"] * (">>> " not in text)
        lacking += [f"{name}: {', '.join(missing)}"] * bool(missing)
    assert not lacking, "\n".join(lacking)


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_examples_in_docstrings(module, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}  # an example works as it is pasted
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    failed, attempted = doctest.testmod(import_module(module), globs=names, optionflags=flags, verbose=False)
    assert attempted
    assert not failed, capsys.readouterr().out


def test_the_api_reference_has_every_public_name(tmp_path):
    assert not run_python(str(ROOT / "docs" / "api.py"), str(tmp_path)).stderr
    for package in (davinci_math, yatzy_math):
        page = (tmp_path / f"{package.__name__}.html").read_text(encoding="utf-8")
        assert [name for name in package.__all__ if f'<section id="{name}">' not in page] == []
