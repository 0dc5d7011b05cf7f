"""`twice verify`: run any dbt project twice in scratch space, and name the models that changed.

`experiment.py` is the outline of a run. Only `engines.py` and `duckdb_files.py` know an engine's name.
"""
