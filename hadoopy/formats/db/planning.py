"""Cuts a query's rows into splits in such a way that each row is in exactly one."""

import contextlib
import logging
from collections.abc import Callable, Sequence
from typing import TypeVar

from hadoopy.core.settings import MAPS
from hadoopy.formats.db import queries
from hadoopy.formats.db.connections import Connection, connect, explained, is_mysql, run, stream
from hadoopy.formats.db.cuts import cut_points
from hadoopy.formats.db.records import SQLException
from hadoopy.formats.db.settings import DBConfiguration
from hadoopy.formats.db.splits import DBSplit, RangeSplit

S = TypeVar("S", bound=DBSplit)
R = TypeVar("R", bound=RangeSplit)

_log = logging.getLogger(__name__)

# The hidden column that tells the rows of a table apart.
_ROW_IDS = {"sqlite": "_rowid_", "postgresql": "ctid"}


def split_by_position(db: DBConfiguration, count_query: str, split_class: type[S]) -> list[S]:
    """LIMIT and OFFSET are sound only under a total order. Where none can be shown, one map reads everything."""
    maps = max(db.getConf().getInt(MAPS, 1), 1)
    with connect(db.getConf()) as connection:
        rows = int(run(connection, count_query).scalar() or 0)
        tie_breaker = _find_tie_breaker(connection, db) if maps > 1 else ""
    if maps > 1 and not tie_breaker:
        _log.warning(
            "The input's rows have no certain order, so one map reads them all. "
            "To use more, select a unique column first, or use DataDrivenDBInputFormat."
        )
        maps = 1
    starts = [rows // maps * number for number in range(maps)]
    return [
        split_class(start, end, tie_breaker=tie_breaker, last=number == maps)
        for number, (start, end) in enumerate(zip(starts, [*starts[1:], rows], strict=True), 1)
    ]


def _find_tie_breaker(connection: Connection, db: DBConfiguration) -> str:
    takes_offsets = connection.dialect.name in _ROW_IDS or is_mysql(connection)
    if not takes_offsets or not queries.with_tie_breaker(queries.select_rows(db), "1"):
        return ""
    # SQLite's row id is the order that users see; PostgreSQL's changes whenever a row is updated.
    for probe in (_row_id, _first_column) if connection.dialect.name == "sqlite" else (_first_column, _row_id):
        # A view has no row id, and not every type can be ordered: the database itself is asked.
        with contextlib.suppress(SQLException), explained(connection):
            if column := probe(connection, db):
                _check_order(connection, queries.with_tie_breaker(queries.select_rows(db), column) or "")
                return column
        connection.rollback()
    return ""


def _row_id(connection: Connection, db: DBConfiguration) -> str | None:
    if not queries.reads_plain_columns(db):
        return None
    column = _primary_key(connection, db) if is_mysql(connection) else _ROW_IDS[connection.dialect.name]
    return column if column and _is_unique(connection, column, queries.from_table(db)) else None


def _primary_key(connection: Connection, db: DBConfiguration) -> str:
    parts = run(connection, f"SHOW KEYS FROM {db.getInputTableName()} WHERE Key_name = 'PRIMARY'")
    return ", ".join(connection.dialect.identifier_preparer.quote_identifier(part.Column_name) for part in parts)


def _check_order(connection: Connection, query: str) -> None:
    """Raises unless the database can sort as `query` asks, and by the whole of each value."""
    with run(connection, f"{query} LIMIT 0") as empty:
        labels = list(map(connection.dialect.identifier_preparer.quote_identifier, empty.keys()))
    if not is_mysql(connection):
        return
    # MySQL sorts by only the first max_sort_length bytes of a value, but an index has the full order, and it may use
    # either for each OFFSET. So longer values must be found. The test stands in ORDER BY, where every term of the
    # order is valid, and such a value makes it overflow (~0 + 1), which raises.
    unordered, terms = queries.without_order(query)
    names = [labels[int(term) - 1] if term.isdecimal() else term for term in terms]
    sizes = [size for name in names for size in (f"4 * CHAR_LENGTH({name})", f"LENGTH(WEIGHT_STRING({name}))")]
    too_long = " OR ".join(f"{size} > @@max_sort_length" for size in sizes)
    run(connection, f"{unordered} ORDER BY ~0 + (({too_long}) IS TRUE) LIMIT 1").close()


def _first_column(connection: Connection, db: DBConfiguration) -> str | None:
    source = f"FROM {queries.as_table(queries.select_rows(db))}"
    with run(connection, f"SELECT * {source} LIMIT 0") as empty:
        name = connection.dialect.identifier_preparer.quote_identifier(next(iter(empty.keys())))
    return "1" if _is_unique(connection, f"job_input.{name}", source) else None


def _is_unique(connection: Connection, column: str, source: str) -> bool:
    rows, values = run(connection, f"SELECT COUNT(*), COUNT(DISTINCT {column}) {source}").one()
    return rows == values


def _find_cuts(db: DBConfiguration, bounds_query: Callable[[], str]) -> Sequence[object]:
    maps = db.getConf().getInt(MAPS, 1)
    with connect(db.getConf()) as connection:
        if maps <= 1:
            return []
        if not queries.split_column(db) or queries.CONDITIONS not in queries.select_range(db):
            _log.warning("One map reads all rows: to use more, name a split column, and put $CONDITIONS in a query.")
            return []
        result = run(connection, bounds_query())
        try:
            with explained(connection):
                bounds = result.first() or (None, None)
        except SQLException as error:  # Such as the date `infinity`, which Python lacks.
            _log.warning("One map reads all rows: to use more, give a bounding query with other bounds. %s", error)
            return []
        if len(bounds) != 2:
            raise SQLException(f"the bounding query must give two values, the least and the greatest: {bounds_query()}")
        cuts = cut_points(bounds[0], bounds[1], maps)
        if cuts and isinstance(cuts[0], str) and not _compare_with_column(connection, db, cuts):
            _log.warning("One map reads all rows: to use more, split by a column of numbers, texts or dates.")
            return []
        return cuts


def _compare_with_column(connection: Connection, db: DBConfiguration, cuts: Sequence[object]) -> bool:
    """Whether the cuts compare with the column. An enum or a UUID may arrive as text, yet not compare with text."""
    column = f"({queries.split_column(db)})"
    either = RangeSplit(
        " AND ".join([f"({column} < ? OR {column} >= ?)"] * len(cuts)), bounds=[cut for cut in cuts for _ in range(2)]
    )
    sql, bounds = either._query(db)
    with contextlib.suppress(SQLException), explained(connection):
        return stream(connection, f"SELECT 1 FROM {queries.as_table(sql)} LIMIT 1", bounds).first() is not None
    return False


def split_by_value(db: DBConfiguration, bounds_query: Callable[[], str], split_class: type[R]) -> list[R]:
    """The first and the last range are open, and the first takes the NULLs, so the bounds cannot lose a row."""
    cuts = _find_cuts(db, bounds_query)
    if not cuts:
        return [split_class()]
    column = f"({queries.split_column(db)})"
    splits = [split_class("1=1", f"{column} < ? OR {column} IS NULL", bounds=cuts[:1])]
    for number in range(1, len(cuts) + 1):
        # A collation may order texts otherwise than Python does, so a range of texts rules out every earlier one.
        below = cuts[:number] if isinstance(cuts[0], str) else cuts[number - 1 : number]
        above = cuts[number : number + 1]
        lower = " AND ".join([f"{column} >= ?"] * len(below))
        splits.append(split_class(lower, f"{column} < ?" if above else "1=1", bounds=[*below, *above]))
    return splits
