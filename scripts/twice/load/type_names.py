"""From the name that an engine gives a type to what the type can hold."""

import re

from twice.load.column_types import (
    ColumnType,
    Date,
    Exact,
    Float,
    Instant,
    Json,
    Patterned,
    Text,
    Timestamp,
    time_pattern,
)
from twice.load.rules import MAX_DECIMAL_DIGITS

INTEGERS = {sign + size for sign in ("", "u") for size in ("tinyint", "smallint", "integer", "bigint", "hugeint")}
TIMESTAMP_PRECISIONS = {"timestamp_s": 0, "timestamp_ms": 3, "timestamp_ns": 9}
SIZES = re.compile(r"\((\d+)(?:, ?(\d+))?\)")


def column_type(name: str, *, text_holds_nul: bool) -> ColumnType | None:
    """None for a type that files cannot be loaded into."""
    name = name.lower()
    found = SIZES.search(name)
    size, scale = (int(found[1]), int(found[2] or 0)) if found else (None, None)
    precision = 6 if size is None else size
    match SIZES.sub("", name):
        case "text" | "varchar" | "character varying" | "character":
            return Text(name, size, text_holds_nul)
        case base if base in INTEGERS:
            return Exact(name, scale=0, cast=base)
        case "decimal" | "numeric" if size and size <= MAX_DECIMAL_DIGITS:
            return Exact(name, scale, cast=f"decimal({size}, {scale})")
        case "numeric":
            return Exact(name, scale, cast=None)
        case "double" | "double precision":
            return Float(name, cast="double", safe_digits=15, full_digits=17)
        case "float" | "real":
            return Float(name, cast="float", safe_digits=6, full_digits=9)
        case "date":
            return Date(name)
        case "timestamp" | "timestamp without time zone":
            return Timestamp(name, precision)
        case base if base in TIMESTAMP_PRECISIONS:
            return Timestamp(name, TIMESTAMP_PRECISIONS[base])
        case "timestamptz" | "timestamp with time zone":
            return Instant(name, precision)
        case "time" | "time without time zone":
            return Patterned(name, time_pattern(precision), "time", f"08:30:00, with up to {precision} decimals")
        case "boolean":
            return Patterned(name, "(?i)true|false|yes|no|[tfyn10]", "boolean", "true or false, yes or no, 1 or 0")
        case "uuid":
            return Patterned(name, r"(?i)[0-9a-f-]{32,36}", "uuid", "32 hexadecimal digits")
        case "json" | "jsonb":
            return Json(name)
    return None
