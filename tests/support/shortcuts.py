"""Spares dbt work whose answer it already has, which is most of the time that a small project takes.

Every macro still runs, and every statement is still sent. `pytest --plain-dbt` does without all of this.
"""

import gc
import hashlib
import marshal
import os
import pickle
import sys
import threading
from collections import ChainMap
from functools import cache, partial, wraps
from importlib.metadata import version
from pathlib import Path

import duckdb
import jinja2.sandbox
from dbt.adapters.sql import connections
from dbt.cli.main import dbtRunner
from dbt.clients import jinja_static
from dbt.contracts.graph.nodes import Macro
from dbt.parser import base, manifest
from dbt_common.behavior_flags import BehaviorFlagRendered
from dbt_common.clients import agate_helper
from dbt_common.clients import jinja as dbt_jinja
from dbt_common.tests import enable_test_caching

VERSIONS = f"{sys.implementation.cache_tag}-{version('jinja2')}-{version('dbt-common')}"
STORE = Path(__file__).parents[2] / ".pytest_cache" / "jinja" / VERSIONS


def take_shortcuts():
    STORE.mkdir(parents=True, exist_ok=True)
    enable_test_caching()
    parse_each_macro_once()
    compile_each_text_once()
    load_each_macro_once_for_a_node()
    look_names_up_directly()
    skip_empty_descriptions()
    find_calls_once()
    build_naming_contexts_on_demand()
    skip_the_log_of_queries()
    skip_the_source_of_flags()
    share_column_types()
    reserve_stack()
    collect_garbage_seldom()
    give_duckdb_one_thread()


def stored(key, make, serializer):
    """What `make` returns, kept on disk for later processes."""
    file = STORE / hashlib.sha256(repr(key).encode()).hexdigest()
    if file.exists():
        return serializer.loads(file.read_bytes())
    value = make()
    draft = file.with_suffix(f".{os.getpid()}-{threading.get_ident()}")
    draft.write_bytes(serializer.dumps(value))
    draft.replace(file)
    return value


def parse_each_macro_once():
    """dbt reads a macro's syntax tree for its name and for its calls, and changes nothing in it."""
    environment = dbt_jinja.get_environment()

    @cache
    def tree(text):
        return stored(("tree", text), lambda: environment.parse(text).set_environment(None), pickle)

    def parse(text):
        with dbt_jinja.catch_jinja():
            return tree(str(text))

    class Reader:
        parse = staticmethod(tree)

    dbt_jinja.parse = parse
    jinja_static.get_environment = lambda *_, **__: Reader


def compile_each_text_once():
    compile_text, codes = jinja2.Environment.compile, {}

    def compile_once(environment, text):
        key = (type(environment).__name__, environment.undefined is jinja2.Undefined, text)
        if key not in codes:
            codes[key] = stored(key, lambda: compile_text(environment, text), marshal)
        return codes[key]

    dbt_jinja.MacroFuzzEnvironment.compile = compile_once


def load_each_macro_once_for_a_node():
    """A loaded macro looks its names up in the node's context at each call, so it sees any change there."""
    load = dbt_jinja.BaseMacroGenerator.get_macro

    def load_once(generator):
        context, macro = generator.__dict__.get("loaded", (None, None))
        if macro is None or context is not generator.context:
            macro = load(generator)
            generator.loaded = (generator.context, macro)
        return macro

    dbt_jinja.BaseMacroGenerator.get_macro = load_once


def look_names_up_directly():
    """Jinja finds a name by a generator, and `row.name` in a dict only after an AttributeError."""
    find_attribute, methods = jinja2.sandbox.SandboxedEnvironment.getattr, frozenset(dir(dict))

    def find_key_first(environment, holder, name):
        if type(holder) is dict and name in holder and name not in methods:
            return holder[name]
        return find_attribute(environment, holder, name)

    class TwoMaps(ChainMap):
        def __contains__(self, name):
            return name in self.maps[0] or name in self.maps[-1]

    dbt_jinja.MacroFuzzEnvironment.getattr = find_key_first
    dbt_jinja.ChainMap = TwoMaps


def skip_empty_descriptions():
    """dbt builds a whole context for each macro, in which to render a description that few have."""
    build_context = manifest.generate_runtime_docs_context

    def build_if_needed(config, node, *rest):
        if isinstance(node, Macro) and not node.description and not node.arguments:
            return {}
        return build_context(config, node, *rest)

    manifest.generate_runtime_docs_context = build_if_needed


def find_calls_once():
    """Only a dispatch makes the macros that one calls depend on the project."""
    find, known = manifest.statically_extract_macro_calls, {}

    def find_once(text, *arguments):
        if text not in known or "dispatch" in text:
            known[text] = find(text, *arguments)
        return known[text]

    manifest.statically_extract_macro_calls = find_once


def build_naming_contexts_on_demand():
    """Each of dbt's parsers builds three contexts in which to name its nodes, and most have no node."""
    build = base.RelationUpdate

    def on_demand(**arguments):
        update = cache(partial(build, **arguments))
        return lambda *naming: update()(*naming)

    base.RelationUpdate = on_demand


def skip_the_log_of_queries():
    """dbt makes three debug events for each query, which no test reads."""
    for name in ("fire_event", "ConnectionUsed", "SQLQuery", "SQLQueryStatus", "SQLCommit"):
        setattr(connections, name, lambda *_, **__: None)


def skip_the_source_of_flags():
    """dbt reads the whole stack's source files for each behaviour flag, to name the module that declared it."""
    BehaviorFlagRendered._default_source = staticmethod(lambda: "dbt")


def share_column_types():
    """agate sets up two calendars for the result of each query."""
    build = cache(agate_helper.build_type_tester)

    def build_once(text_columns, string_null_values=("null", "")):
        return build(frozenset(text_columns), string_null_values and tuple(string_null_values))

    agate_helper.build_type_tester = build_once


def reserve_stack():
    """CPython asks the system for its stack 16 kB at a time, and gives each piece back as soon as a call returns.

    Macros that call macros cross those edges all the time. One huge frame makes it take a large piece, once.
    """

    def with_room(function):
        def call(*arguments, **keywords):
            return function(*arguments, **keywords)

        call.__code__ = call.__code__.replace(co_stacksize=2**17)
        return wraps(function)(call)

    threading.Thread.run = with_room(threading.Thread.run)
    dbtRunner.invoke = with_room(dbtRunner.invoke)


def collect_garbage_seldom():
    """By default the collector would walk dbt's large heap many times in each invocation."""
    gc.freeze()
    gc.set_threshold(100_000, 10, 10)


def give_duckdb_one_thread():
    """Each worker has one core, and for a few rows DuckDB's threads would mostly wait for each other."""
    connect = duckdb.connect

    def connect_alone(database=":memory:", read_only=False, config=None):
        return connect(database, read_only=read_only, config={"threads": 1, **(config or {})})

    duckdb.connect = connect_alone
