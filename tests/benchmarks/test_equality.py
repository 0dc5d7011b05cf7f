"""The benchmark reports nothing for a contender that built the wrong rows."""

import pytest

from benchmarks.engines import DuckDB
from benchmarks.equality import Expected, WrongRows
from benchmarks.figures import Metric
from benchmarks.race import Contender, Race

SOURCE = "select * from (values (1, 10), (2, 20), (3, null)) as source (id, amount)"
WRONG = {
    "missing row": "(1, 10), (2, 20)",
    "extra row": "(1, 10), (2, 20), (3, null), (4, 40)",
    "extra row of nulls": "(1, 10), (2, 20), (3, null), (null, null)",
    "doubled row": "(1, 10), (1, 10), (2, 20), (3, null)",
    "doubled row in place of another": "(1, 10), (1, 10), (3, null)",
    "swapped values": "(1, 20), (2, 10), (3, null)",
    "zero for null": "(1, 10), (2, 20), (3, 0)",
}


def contender(engine, rows):
    return Contender(
        rows,
        reset=lambda: engine.run("create or replace table built (id integer, amount integer)"),
        run=lambda: {Metric.MODEL_TIME: engine.run(f"insert into built values {rows}")},
        builds=[Expected("built", SOURCE, key=("id",), columns=("id", "amount"))],
    )


def race(folder, *rows_of_each):
    engine = DuckDB(folder / "bench.duckdb")
    return Race("", [contender(engine, rows) for rows in rows_of_each], []).run(engine, repeats=3, slow_repeats=1)


def test_the_right_rows_in_any_order_are_reported(tmp_path):
    (runs,) = race(tmp_path, "(3, null), (1, 10), (2, 20)").values()
    assert len(runs) == 3


def test_a_later_contender_cannot_mend_the_rows_of_an_earlier_one(tmp_path):
    with pytest.raises(WrongRows):
        race(tmp_path, WRONG["missing row"], "(1, 10), (2, 20), (3, null)")


@pytest.mark.parametrize("rows", WRONG.values(), ids=WRONG)
def test_wrong_rows_are_an_error(tmp_path, rows):
    with pytest.raises(WrongRows, match="built has"):
        race(tmp_path, rows)
