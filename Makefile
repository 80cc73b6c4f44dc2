PYTHON ?= python3
BIN := .venv/bin
PYBABEL := $(BIN)/pybabel --quiet
TRANSLATIONS := nqueens/wording/translations

.PHONY: run test dev lint translations bench load

run: .venv/installed
	@$(BIN)/python app.py $(ARGS)

test: .venv/installed
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

# Everything for the browser and cluster tests, except the browsers and Java themselves.
dev: .venv/installed-dev
	npm install --prefix tests/browser --ignore-scripts --no-package-lock --no-audit --no-fund

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	tests/browser/node_modules/.bin/eslint --config tests/browser/eslint.config.mjs static

# Bring each language's file up to date with the source. NEW=xx starts another.
translations: .venv/installed
	$(PYBABEL) extract --mapping-file babel.cfg --no-location --project N-Queens --output-file .venv/messages.pot .
	$(if $(NEW),$(PYBABEL) init --input-file .venv/messages.pot --locale $(NEW) --output-file $(TRANSLATIONS)/$(NEW).po)
	for file in $(TRANSLATIONS)/*.po; do \
	  $(PYBABEL) update --input-file .venv/messages.pot --locale $$(basename $$file .po) --output-file $$file \
	    --no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date --width 100 || exit; \
	done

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
