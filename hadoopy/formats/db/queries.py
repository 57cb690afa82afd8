"""The SQL that a job's input settings stand for."""

import re

from hadoopy.formats.db.records import SQLException
from hadoopy.formats.db.settings import DBConfiguration
from hadoopy.formats.db.sql import unterminated

CONDITIONS = "$CONDITIONS"

_NAME = r"""(?:\w+|"[^"]+"|`[^`]+`)(?:\.(?:\w+|"[^"]+"|`[^`]+`))*"""
_TERM = rf"({_NAME}(?:\s+COLLATE\s+{_NAME})?)(?:\s+(?:ASC|DESC|NULLS\s+FIRST|NULLS\s+LAST))*"
_ORDER = re.compile(rf"\bORDER\s+BY\s+(?P<terms>{_TERM}(?:\s*,\s*{_TERM})*)\Z", re.IGNORECASE)


def from_table(db: DBConfiguration, *conditions: str) -> str:
    table = db.getInputTableName()
    if not table:
        raise SQLException("the job names no table or query to read. Call the input format's setInput first")
    given = [f"({condition})" for condition in (db.getInputConditions(), *conditions) if condition]
    return f"FROM {table} WHERE {' AND '.join(given)}" if given else f"FROM {table}"


def select_rows(db: DBConfiguration) -> str:
    """All of the input, in the order that the user asked for."""
    if query := db.getInputQuery():
        return unterminated(query)
    order = db.getInputOrderBy()
    return f"SELECT {_fields(db)} {from_table(db)}" + (f" ORDER BY {order}" if order else "")


def select_range(db: DBConfiguration) -> str:
    """The input, with `CONDITIONS` where a split's own go."""
    query = db.getInputQuery()
    return unterminated(query) if query else f"SELECT {_fields(db)} {from_table(db, CONDITIONS)}"


def count_rows(db: DBConfiguration) -> str:
    if given := db.getInputCountQuery():
        return given
    query = db.getInputQuery()
    return f"SELECT COUNT(*) FROM {as_table(query)}" if query else f"SELECT COUNT(*) {from_table(db)}"


def select_bounds(db: DBConfiguration) -> str:
    if given := db.getInputBoundingQuery():
        return given
    column, query = split_column(db), db.getInputQuery()
    source = f"FROM {as_table(query.replace(CONDITIONS, '(1=1)'))}" if query else from_table(db)
    return f"SELECT MIN({column}), MAX({column}) {source}"


def split_column(db: DBConfiguration) -> str | None:
    """The column that was named, or else the one whose least value the bounding query asks for."""
    least = re.search(rf"\bMIN\s*\(\s*({_NAME})\s*\)", db.getInputBoundingQuery() or "", re.IGNORECASE)
    return db.getInputOrderBy() or (least[1] if least else None)


def as_table(query: str) -> str:
    return f"({unterminated(query)}\n) job_input"


def reads_plain_columns(db: DBConfiguration) -> bool:
    """Whether each row of the input is one row of the table."""
    return not db.getInputQuery() and bool(re.fullmatch(rf"\*|{_NAME}(?:,\s*{_NAME})*", _fields(db).strip()))


def with_tie_breaker(query: str, column: str) -> str | None:
    """The query, also ordered by `column`. None unless its text shows that every run then gives the same order."""
    order = _ORDER.search(query)
    rest = query[: order.start()] if order else query
    if re.search(r"--|#|\b(?:ORDER|LIMIT|OFFSET|FETCH|TABLESAMPLE|RANDOM\w*|RAND|OVER)\b", rest, re.IGNORECASE):
        return None
    return f"{query}, {column}" if order else f"{query} ORDER BY {column}"


def without_order(query: str) -> tuple[str, list[str]]:
    """A query that `with_tie_breaker` accepts, apart from its ORDER BY; and what that orders by."""
    order = _ORDER.search(query)
    return (query[: order.start()], re.findall(_TERM, order["terms"], re.IGNORECASE)) if order else (query, [])


def _fields(db: DBConfiguration) -> str:
    # The setting is already a list with commas. Splitting it would break up a call such as COALESCE(a, ',').
    return db.getConf().get(db.INPUT_FIELD_NAMES_PROPERTY) or "*"
