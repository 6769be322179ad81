PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
export PATH := $(BIN):$(PATH)

.PHONY: demo test lint test-pandas-2.2 docs benchmarks

demo: $(VENV)/installed
	$(BIN)/leaklint demo

test: lint
	$(BIN)/pytest -n auto

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/yamllint --strict .
	$(BIN)/mypy
	$(BIN)/lint-imports

# What uses pandas, on the oldest that we support, in an environment of its own.
USE_PANDAS := $(addprefix tests/,fixtures gate panel report runtime tables target validation)
test-pandas-2.2:
	$(MAKE) VENV=.venv-pandas-2.2 PINS="'pandas==2.2.*'" .venv-pandas-2.2/installed-dev
	.venv-pandas-2.2/bin/pytest -n auto -m "not installs" $(USE_PANDAS)

docs: $(VENV)/installed
	$(BIN)/python docs/generate.py

benchmarks: $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable '.[benchmarks]'
	$(BIN)/python -m benchmarks $(ARGS)

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/installed-dev: pyproject.toml $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable '.[dev]' $(PINS)
	touch $@
