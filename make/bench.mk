BENCH := PYTHONPATH=scripts $(BIN)/python -m

.PHONY: bench bench-models bench-load

bench: bench-models bench-load

# For a part of it: make bench-models OPTIONS='--engine postgres --work day-merge --scale 0.1'
bench-models: install
	$(BENCH) benchmarks $(OPTIONS)

bench-load: install
	$(BENCH) benchmarks.load
