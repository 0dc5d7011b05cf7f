# The bounds that pyproject.toml and docs/requirements.md declare, and what twice is tested with at each.
PACKAGES_lowest := dbt-core==1.10.5 dbt-duckdb==1.10.0 dbt-postgres==1.9.0 duckdb==1.4.0
PACKAGES_highest := 'dbt-core==1.12.*' dbt-duckdb dbt-postgres duckdb
POSTGRES_lowest := 13
POSTGRES_highest := 18

VERSION_TESTS ?= tests/dbt_internals tests/macros tests/shop_setups tests/example/test_build.py
VERSION_OPTIONS ?= --numprocesses 2 --dist loadgroup --sample

.PHONY: test-versions test-lowest test-highest

test-versions: test-lowest test-highest

test-lowest: .venv-postgres-$(POSTGRES_lowest)/bin/initdb
test-highest: .venv-postgres-$(POSTGRES_highest)/bin/initdb

test-lowest test-highest: test-%: .venv-%/.installed
	TWICE_POSTGRES_PROGRAMS="$(CURDIR)/.venv-postgres-$(POSTGRES_$*)/bin" \
		.venv-$*/bin/pytest $(VERSION_OPTIONS) $(VERSION_TESTS)

# dbt-core 1.12 runs without its experimental parser, whose build downloads from GitHub.
.venv-lowest/.installed .venv-highest/.installed: .venv-%/.installed: make/versions.mk | $(INSTALLED)
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(@D)
	echo dbt-core-experimental-parser > $(@D)/excluded.txt
	$(BIN)/uv pip install --quiet --native-tls --python $(@D) --excludes $(@D)/excluded.txt \
		$(PACKAGES_$*) rich 'sqlglot>=30.41,<31' pytest pytest-xdist time-machine
	$(BIN)/uv pip install --quiet --native-tls --python $(@D) --no-deps --editable .
	touch $@

.venv-postgres-%/bin/initdb:
	@command -v micromamba > /dev/null || { \
		echo "PostgreSQL $* is installed with micromamba. See https://mamba.readthedocs.io, or run: brew install micromamba" >&2; \
		exit 1; }
	micromamba create --quiet --yes --prefix "$(CURDIR)/.venv-postgres-$*" --channel conda-forge postgresql=$*
