"""`twice status`: which windows are built, stale or missing, and the commands that repair them.

The macros in macros/status/ decide every state. `survey` asks them, `repair` plans the commands, and `terminal`, `page`
and `json_format` show the result.
"""
