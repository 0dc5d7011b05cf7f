"""`twice load`: files into a table, exactly once.

`loader` is the outline. `formats` turns a file into rows of text, `columns` and `column_types` turn those into the
table's values, `engines` writes them, and `ledger` remembers what was loaded.
"""
