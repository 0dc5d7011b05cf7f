name: twice
version: "0.3.0"
profile: twice
require-dbt-version: [">=1.10.5", "<3.0.0"]

flags:
  send_anonymous_usage_stats: false
  require_generic_test_arguments_property: true

# This repository is both the package and its example. Under any other profile the example's paths lead nowhere.
model-paths: ["{{ 'models' if target.profile_name == 'twice' else 'no-example' }}"]
seed-paths: ["{{ 'seeds' if target.profile_name == 'twice' else 'no-example' }}"]
test-paths: ["{{ 'tests/example_sql' if target.profile_name == 'twice' else 'no-example' }}"]
macro-paths: [macros]
clean-targets: [target, dbt_packages]

on-run-start: "{{ twice._on_run_start() }}"
on-run-end: "{{ twice._on_run_end(results) }}"

# The example's seeds end in March. A live project says `today`. This does not reach one that installs the package.
vars:
  twice_until: 2026-04-01
