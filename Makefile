PYTHON ?= python3
BIN := .venv/bin
TEST262 ?= $(firstword $(wildcard ../test262 ../shared/test262.tar.xz))
export URL_TESTS ?= $(abspath $(firstword $(wildcard ../url-tests ../shared/url-tests)))
EXTENSION := vscode-extension

# Without cached bytecode, each process that a test or a benchmark starts would compile the whole engine.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo lint-extension test-editor test-windows test-newest-python test-newest-node vsix bench install test lint test262 find-test262

install: .venv/installed

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

.venv/peers-installed: .venv/installed
	$(BIN)/pip install --quiet --editable '.[bench]'
	touch $@

NPM_INSTALL := npm ci --ignore-scripts --no-audit --no-fund

node_modules/.package-lock.json: package-lock.json
	$(NPM_INSTALL)

%/node_modules/.package-lock.json: %/package-lock.json
	cd $* && $(NPM_INSTALL)

test: install tests/node_modules/.package-lock.json
	$(BIN)/pytest -q -n auto

test-newest-node: install tests/node_modules/.package-lock.json
	bash -ec 'source scripts/installing.sh; from_conda newest-node "nodejs>=24"'
	GLASSJS_NODE=$(abspath .tools/newest-node/bin/node) $(BIN)/pytest -q tests/analysis/test_v8_listing.py

test-windows: install
	scripts/install-python windows
	scripts/test-selection windows

test-newest-python: install
	scripts/install-python newest
	scripts/test-selection newest

lint: install lint-extension node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/eslint --max-warnings 0 .

bench: .venv/peers-installed tests/node_modules/.package-lock.json
	$(BIN)/python -m tests.benchmarks $(TOPICS)

find-test262:
	@test -n "$(TEST262)" || { \
		echo "test262 was not found. Name a clone or an archive of it with TEST262=PATH, or get it:"; \
		echo "  git clone https://github.com/tc39/test262 ../test262 && git -C ../test262 checkout be13516"; \
		exit 1; }

test262: find-test262 install
	$(BIN)/python -m tests.conformance.test262 "$(TEST262)" $(TEST262_OPTIONS)

VSIX := $(EXTENSION)/glassjs.vsix
EXAMPLE := examples/collatz.js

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
