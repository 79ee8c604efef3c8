PYTHON ?= python3
BIN := .venv/bin
TEST262 ?= ../shared/test262.tar.xz

.PHONY: bench install test lint test262

install: .venv/installed

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev,bench]'
	touch $@

tests/node_modules/.package-lock.json: tests/package-lock.json
	cd tests && npm ci --ignore-scripts --no-audit --no-fund

test: install tests/node_modules/.package-lock.json
	$(BIN)/pytest -q -n auto

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: install tests/node_modules/.package-lock.json
	$(BIN)/python -m tests.benchmarks $(TOPICS)

test262: install
	$(BIN)/python -m tests.conformance.test262 $(TEST262) $(TEST262_OPTIONS)
