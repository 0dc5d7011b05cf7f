PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: install build test test-slow test-all lint pins

install: $(INSTALLED)

$(INSTALLED): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 10) <= sys.version_info[:2] <= (3, 13))' || { \
		echo "twice needs Python 3.10 to 3.13, and $(PYTHON) is $$($(PYTHON) --version 2>&1)." >&2; \
		echo "Name another, as in: make $(MAKECMDGOALS) PYTHON=python3.13" >&2; \
		exit 1; }
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@

build: install
	$(BIN)/dbt build

PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadgroup --no-loadscope-reorder

test: install
	$(PYTEST) --sample -m 'not (slow or soak or airflow or install or ducklake)'

test-slow: install
	$(PYTEST) --sample -m 'slow and not soak'

# Both of the above, with every test on Postgres too, and with none of the shortcuts that speed dbt up.
test-all: install
	$(PYTEST) --plain-dbt

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/sqlfluff lint models tests/example_sql

PIN := $(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.10 --no-header --no-annotate

pins: install
	$(PIN) --extra with-dbt --group dev --output-file requirements.txt

include $(wildcard make/*.mk)
