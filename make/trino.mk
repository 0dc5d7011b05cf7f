TRINO_SERVER := .venv-trino-server
TRINO_INSTALLED := .venv/.trino-installed

.PHONY: install-trino test-trino

install-trino: $(TRINO_INSTALLED) $(TRINO_SERVER)/opt/trino-server

$(TRINO_INSTALLED): $(INSTALLED) requirements-trino.txt
	$(BIN)/pip install --quiet --requirement requirements-trino.txt
	touch $@

$(TRINO_SERVER)/opt/trino-server:
	@command -v micromamba > /dev/null || { \
		echo "Trino is installed with micromamba. See https://mamba.readthedocs.io, or run: brew install micromamba" >&2; \
		exit 1; }
	micromamba create --quiet --yes --prefix "$(CURDIR)/$(TRINO_SERVER)" --channel conda-forge trino-server=434

ALL_TRINO_TESTS := tests/macros tests/example/test_build.py tests/on_trino tests/status/test_on_trino.py \
	tests/verify/test_idempotent_models.py tests/upgrade

# A batch takes seconds there, so ALL=1 runs for hours, and one file's cases can outlast the usual timeout.
test-trino: install-trino
	$(BIN)/pytest --engines trino \
		$(if $(ALL),--override-ini faulthandler_timeout=5400 $(ALL_TRINO_TESTS),@tests/on_trino/quick.txt)
