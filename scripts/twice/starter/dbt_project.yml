name: shop
version: "1.0.0"
profile: shop

flags:
  send_anonymous_usage_stats: false
  require_generic_test_arguments_property: true

clean-targets: [target, dbt_packages]

# The default window, which covers the seeds. The end is excluded.
# Remove it along with the example, so that a run that was given no dates stops instead of rebuilding these.
vars:
  start_date: 2026-01-01
  end_date: 2026-04-01
