PYTHON ?= python3
BIN := .venv/bin
TEST262 ?= ../shared/test262.tar.xz

# Without cached bytecode, each process that a test or a benchmark starts would compile the whole engine.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo lint-extension test-editor vsix bench install test lint test262

install: .venv/installed

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

.venv/peers-installed: .venv/installed
	$(BIN)/pip install --quiet --editable '.[bench]'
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

bench: .venv/peers-installed tests/node_modules/.package-lock.json
	$(BIN)/python -m tests.benchmarks $(TOPICS)

test262: install
	$(BIN)/python -m tests.conformance.test262 $(TEST262) $(TEST262_OPTIONS)

EXTENSION := vscode-extension
VSIX := $(EXTENSION)/glassjs.vsix
EXAMPLE := examples/collatz.js

$(EXTENSION)/node_modules/.package-lock.json: $(EXTENSION)/package-lock.json
	cd $(EXTENSION) && npm ci --ignore-scripts --no-audit --no-fund

vsix: install $(EXTENSION)/node_modules/.package-lock.json
	rm -rf $(EXTENSION)/dist
	$(BIN)/pip wheel --quiet --no-deps --wheel-dir $(EXTENSION)/dist .
	$(BIN)/python scripts/opcode_reference.py --json > $(EXTENSION)/dist/opcodes.json
	cd $(EXTENSION) && npm run --silent package

lint-extension: $(EXTENSION)/node_modules/.package-lock.json
	cd $(EXTENSION) && npm run --silent lint

test-editor: vsix tests/node_modules/.package-lock.json
	cd $(EXTENSION) && npm test --silent
	scripts/install-editors
	$(BIN)/pytest -q -m editor tests/editor

demo: vsix
	$(BIN)/glassjs dis $(EXAMPLE)
	$(BIN)/glassjs run --trace $(EXAMPLE)
	@if command -v code > /dev/null; then \
		code --install-extension $(VSIX) --force && code . $(EXAMPLE); \
	else \
		echo "To see this in VS Code, install $(VSIX), then open this folder and $(EXAMPLE)."; \
	fi
