PYTHON ?= python3
RAW ?= raw
OUT ?= output

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

.PHONY: convert check test lint bench clean

convert: .venv/has-dcap
	@$(BIN)/dcap convert "$(RAW)" --out "$(OUT)"

check: .venv/has-dcap
	$(BIN)/dcap convert "$(RAW)" --out "$(OUT)" --format csv,markdown --check

test: .venv/has-test
	$(BIN)/pytest --numprocesses auto --dist loadfile

lint: .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/has-bench
	$(BIN)/python -m benchmarks.run

clean:
	rm -rf .venv

.venv/has-dcap: pyproject.toml constraints.txt
	@echo "Setting up .venv (needed once)"
	@$(PYTHON) -m venv .venv
	@$(INSTALL) .
	@$(BIN)/python -m compileall -q pipeline schemas
	@touch $@

.venv/has-test .venv/has-lint .venv/has-bench: .venv/has-%: .venv/has-dcap
	@$(INSTALL) ".[$*]"
	@touch $@
