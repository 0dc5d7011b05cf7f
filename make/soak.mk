SOAK := $(PYTEST) -m soak --verbose

.PHONY: soak soak-schedules soak-dags soak-faults soak-races

# The long forms of tests that `make test` runs briefly.
soak: soak-schedules soak-dags soak-faults soak-races

soak-schedules: install
	$(SOAK) tests/property/test_schedules.py

soak-dags: install
	$(SOAK) tests/dags/test_dags.py

soak-faults: install
	$(SOAK) tests/faults/test_faults.py

soak-races: install
	$(SOAK) tests/faults/test_races.py
