# dbt 2 is a program of its own, and loads DuckDB as a shared library.
DBT_2 := .venv-dbt-2/bin/dbt
LIBDUCKDB := .venv-libduckdb/lib/libduckdb.so

.PHONY: install-dbt-2 test-dbt-2

install-dbt-2: install $(DBT_2) $(LIBDUCKDB)

$(DBT_2):
	$(PYTHON) -m venv .venv-dbt-2
	.venv-dbt-2/bin/pip install --quiet dbt==2.0.0rc196

$(LIBDUCKDB):
	@command -v micromamba > /dev/null || { \
		echo "DuckDB's library is installed with micromamba. See https://mamba.readthedocs.io, or run: brew install micromamba" >&2; \
		exit 1; }
	micromamba create --quiet --yes --prefix "$(CURDIR)/.venv-libduckdb" --channel conda-forge libduckdb=1.5.1

ALL_DBT_2_TESTS := tests/on_dbt_2 $(patsubst %,tests/macros/test_%.py,audit backfills defaults generic_tests \
	engine_safety eroding_purges hidden_changes history_is_kept ignored_inputs joined_inputs keys keys_that_move \
	late_inputs looking_back lookup lost_trails memory plain_upserts ragged_purges schema_changes scattered_days \
	staleness stray_rows unsteady_sources updated_in_place upstream_begins_afresh windows)

test-dbt-2: install-dbt-2
	TWICE_LIBDUCKDB="$(CURDIR)/$(dir $(LIBDUCKDB))" $(PYTEST) --engines duckdb --dbt-2 $(DBT_2) \
		$(if $(ALL),$(ALL_DBT_2_TESTS),@tests/on_dbt_2/quick.txt)
