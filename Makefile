PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test dev lint bench load

run: .venv/installed
	@$(BIN)/python app.py $(ARGS)

test: .venv/installed
	$(BIN)/python -m pytest $(ARGS)

# Everything for the browser and cluster tests, except Chromium and Java themselves.
dev: .venv/installed-dev
	npm install --prefix tests/browser --ignore-scripts --no-package-lock --no-audit --no-fund

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

load: .venv/installed-dev
	$(BIN)/python -m benchmarks.load $(ARGS)

.venv/installed: requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements.txt
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --editable .
	@touch $@

.venv/installed-dev: .venv/installed pyproject.toml
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev,cluster]'
	@touch $@
