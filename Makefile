# Every target sets up what it needs, in a venv of its own. PYTHON must be 3.11 or later.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile

.PHONY: run test test-slow test-package lint api bench notebooks clean

run: $(VENV)/.run  ## Reproduce the published keno tables, and solve Yatzy
	$(BIN)/davinci-math reproduce
	@echo
	$(BIN)/yatzy-math solve

test: $(VENV)/.test  ## The tests, with the notebooks and the examples in the docs
	$(PYTEST) --nbmake tests notebooks

test-slow: $(VENV)/.test  ## The full-size checks. LibreOffice recomputes the audit workbooks.
	command -v soffice >/dev/null || { apt-get update && apt-get install --yes --no-install-recommends libreoffice-calc; }
	$(PYTEST) -m slow

test-package: $(VENV)/.test  ## Install from a wheel and from git, and run every command outside the checkout
	$(BIN)/python -m pytest -m package

lint: $(VENV)/.lint  ## Style, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

api: $(VENV)/.test  ## The API reference, from the docstrings
	$(BIN)/python docs/api.py build/api
	@echo "Open build/api/index.html"

bench: $(VENV)/.test  ## Speed and memory, beside the peers. ONLY=yatzy runs one file of benchmarks/.
	$(BIN)/python -m benchmarks $(ONLY)

notebooks: $(VENV)/.test  ## Run the notebooks, and store their outputs
	PATH="$(abspath $(BIN)):$$PATH" $(BIN)/python notebooks/refresh.py

clean:
	rm -rf $(VENV) build dist .mypy_cache .pytest_cache .ruff_cache .hypothesis

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Python 3.11 or later is needed. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

$(VENV)/.test $(VENV)/.lint: $(VENV)/.%: pyproject.toml | $(BIN)/python
	$(INSTALL) --editable '.[$*]'
	@touch $@ $(VENV)/.run
