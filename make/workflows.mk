ACTIONLINT_HOME := .venv-actionlint
ACTIONLINT ?= $(or $(shell command -v actionlint),$(ACTIONLINT_HOME)/bin/actionlint)

.PHONY: lint-workflows

# actionlint also checks each `run` script if it finds shellcheck.
lint-workflows: $(ACTIONLINT)
	PATH="$(CURDIR)/$(ACTIONLINT_HOME)/bin:$$PATH" $(ACTIONLINT)

$(ACTIONLINT_HOME)/bin/actionlint:
	@command -v micromamba > /dev/null || { \
		echo "actionlint is not installed. Run: conda install --channel conda-forge actionlint (or brew install actionlint)" >&2; \
		exit 1; }
	micromamba create --quiet --yes --prefix "$(CURDIR)/$(ACTIONLINT_HOME)" --channel conda-forge actionlint=1.7.12 shellcheck
