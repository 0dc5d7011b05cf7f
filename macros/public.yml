macros:
  - name: materialization_idempotent_default
    description: >
      `materialized='idempotent'`: builds a model by windows of dates. Any windows, in any order and any number of
      times, leave the table as one clean build would, and keep the days that a source has purged. It needs
      `event_time`, `unique_key` or both.

  - name: read
    description: >
      The window's rows of an input, as a subquery that needs an alias. It also tells twice which days of that input
      each window depends on.
    arguments:
      - name: relation
        type: relation
        description: A `ref()` or a `source()`.
      - name: column
        type: optional[string]
        description: The date or timestamp to read it by. The default is the input's `event_time`.
      - &before
        name: before
        type: any
        description: How many grains before the window to read too, or `'all'`. The default is 0.
      - &after
        name: after
        type: integer
        description: How many grains after the window to read too. The default is 0.

  - name: lookup
    description: >
      The rows of a dimension that the window refers to, as a subquery that needs an alias. A change to the dimension
      then rebuilds only the days that it reaches.
    arguments:
      - name: relation
        type: relation
        description: The dimension, as a `ref()` or a `source()`.
      - name: key
        type: any
        description: Its key, a column or a list.
      - name: columns
        type: optional[any]
        description: The other columns that the model needs. The default is all.
      - name: matching
        type: optional[relation]
        description: An input that the model reads with `twice.read`. Only the keys that occur there are looked up.
      - name: by
        type: optional[any]
        description: The columns of `matching` that hold the key. The default is the key's own names.

  - name: in_window
    description: A predicate that is true for the times in the window.
    arguments:
      - name: expression
        type: string
        description: A date or timestamp, as a column or an SQL expression.
      - *before
      - *after

  - name: window_start
    description: The start of the window, as a timestamp in `twice_timezone`. Over all history it is in the year 1.

  - name: window_end
    description: The excluded end of the window, as a timestamp in `twice_timezone`. Over all history it is in 9999.

  - name: touched
    description: >
      A predicate for late data. It selects the days to which the window's arrivals belong, however old, and the model
      replaces those days.
    arguments:
      - name: column
        type: string
        description: The date column, under the same name in the model's `from` and in `by`.
      - name: by
        type: relation
        description: A `ref()` or a `source()` that keeps every event, not only the latest version.
      - name: arrived
        type: string
        description: The column of `by` that says when an event arrived.
      - name: key
        type: optional[any]
        description: A column or a list. The other dates that those keys have had are selected too.
      - name: before
        type: integer
        description: For a rolling total, the grains to replace after each touched one, and to read before it.

  - name: previous
    description: >
      The model's own last stored row before the batch, as a subquery, which is empty on the first build. Such a model
      builds in order, and carries a change forward.
    arguments:
      - name: columns
        type: dict[string, string]
        description: The columns to give, those of `by` included, each with its SQL type.
      - name: by
        type: optional[any]
        description: A column or a list, for one row of each key. Without it there is one row in all.

  - name: accept
    description: >
      For `dbt run-operation`. Counts stale windows, and those of a table that was taken over, as built, within the
      date vars if there are any. One whose input has lost a day becomes kept. It writes only the ledger.
    arguments:
      - name: select
        type: optional[list[string]]
        description: The names of models. The default is all idempotent ones.

  - name: test_idempotent
    description: >
      Fails if the model's SQL and write, run twice on a scratch copy, give different rows, or if it reads the clock
      outside a volatile column.
    arguments:
      - &model
        name: model
        type: relation
        description: An idempotent model. dbt passes it.
      - &tolerance
        name: tolerance
        type: float
        description: The relative difference allowed between floats. The default is 1e-9.

  - name: test_order_independent
    description: Fails if a window built whole differs from the same window built in pieces, last piece first.
    arguments:
      - *model
      - name: pieces
        type: integer
        description: At most how many pieces, from 2 to 1000. The default is 7.
      - *tolerance

  - name: test_matches_full_refresh
    description: >
      Fails if the stored columns, or the rows of the built windows, differ from what the model gives over all history.
      Kept and frozen windows are left out.
    arguments:
      - *model
      - *tolerance

  - name: test_no_gaps
    description: Fails if a window was never built, or if the table has lost rows.
    arguments:
      - *model
      - name: start_date
        type: optional[string]
        description: Where to start. The default is the model's `begin`, or else its first built window.
      - name: end_date
        type: optional[string]
        description: The excluded end. The default is `twice_until`, or else the end of the last built window.
      - name: stale
        type: bool
        description: Whether a stale window fails it too. The default is false.
