"""The `twice` command: what the dbt package cannot do from macros."""
