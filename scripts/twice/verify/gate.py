"""Puts an engine's rules between dbt and the database, and keeps a list of what they refused."""

import re
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from dbt.adapters.sql import SQLConnectionManager
from dbt_common.events.functions import env_secrets, scrub_secrets
from dbt_common.exceptions import DbtRuntimeError

from twice.errors import CouldNotRun
from twice.verify.options import Options
from twice.warehouse.guard.origin import current_origin
from twice.warehouse.guard.rules import Origin, Request, Rules
from twice.warehouse.guard.statements import Refused, split

LEADING_COMMENTS = re.compile(r"(?:\s|/\*.*?\*/|--[^\n]*)*", re.DOTALL)
SHOWN_CHARACTERS = 160


class Gate:
    def __init__(self, rules: Rules, options: Options) -> None:
        self._rules = rules
        self._options = options
        self._refusals: list[str] = []

    @contextmanager
    def checking(self) -> Iterator[None]:
        """Check all that is sent in the block, and end the command after it if anything was refused."""
        # Every adapter sends every statement through this one method.
        add_query = SQLConnectionManager.add_query

        def add_checked_query(
            manager: Any, sql: str, auto_begin: bool = True, bindings: Any = None, *more: Any, **keywords: Any
        ) -> Any:
            def send(text: str) -> Any:
                return add_query(manager, text, auto_begin, bindings, *more, **keywords)

            origin = current_origin()
            if origin.is_cancel:
                return send(sql)
            connection = manager.get_thread_connection()
            if auto_begin and not connection.transaction_open:
                manager.begin()
            with manager.exception_handler(sql):
                return self._pass(sql, origin, connection.handle, send)

        SQLConnectionManager.add_query = add_checked_query
        try:
            yield
        except CouldNotRun:
            if not self._refusals:
                raise
        finally:
            SQLConnectionManager.add_query = add_query
        # A macro can swallow an error, so a refusal counts even if dbt reports none.
        if self._refusals:
            raise CouldNotRun(
                "Stopped, because these statements might write outside the scratch space. They took no effect:\n"
                + "\n".join(sorted(set(self._refusals)))
                + "\nWrite to {{ this }} or {{ target.schema }}, or leave the model out with --exclude. "
                "To let real writes happen, pass --allow-hooks for hooks, or --allow-writes for all code."
            )

    def _pass(self, sql: str, origin: Origin, handle: Any, send: Any) -> Any:
        is_allowed = self._options.allow_writes or (self._options.allow_hooks and origin.is_hook)
        try:
            return self._rules.send(Request(sql, split(sql, self._rules.dialect), origin, is_allowed, handle, send))
        except Refused as refusal:
            owner = (origin.node or "a copy of a model") + (", in a hook" if origin.is_hook else "")
            self._refusals.append(f"  {owner}: {refusal}\n    {_excerpt(refusal.sql or sql)}")
            raise DbtRuntimeError(f"twice verify refused a statement: {refusal}") from None


def _excerpt(sql: str) -> str:
    code = scrub_secrets(LEADING_COMMENTS.sub("", sql, count=1), env_secrets())
    return textwrap.shorten(code, SHOWN_CHARACTERS, placeholder=" ...")
