"""Cuts a query's rows into splits in such a way that each row is in exactly one."""

import contextlib
import logging
from collections.abc import Callable
from typing import Any

from hadoopy.core.settings import MAPS
from hadoopy.formats.db import queries
from hadoopy.formats.db.connections import Connection, connect, explained, run
from hadoopy.formats.db.cuts import cut_points
from hadoopy.formats.db.records import SQLException
from hadoopy.formats.db.settings import DBConfiguration
from hadoopy.formats.db.splits import DBSplit, RangeSplit

_log = logging.getLogger(__name__)

# The databases known to take LIMIT and OFFSET, and the hidden column that tells the rows of a table apart in each.
_ROW_IDS = {"sqlite": "_rowid_", "postgresql": "ctid", "mysql": "_rowid", "mariadb": "_rowid"}


def split_by_position(db: DBConfiguration, count_query: str, split_class: type[DBSplit]) -> list[Any]:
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
    if connection.dialect.name not in _ROW_IDS or not queries.with_tie_breaker(queries.select_rows(db), "1"):
        return ""
    # SQLite's row id is the order that users see; PostgreSQL's changes whenever a row is updated.
    for probe in (_row_id, _first_column) if connection.dialect.name == "sqlite" else (_first_column, _row_id):
        # A view has no row id, and not every type can be ordered: the database itself is asked.
        with contextlib.suppress(SQLException), explained(connection):
            if column := probe(connection, db):
                run(connection, f"{queries.with_tie_breaker(queries.select_rows(db), column)} LIMIT 0").close()
                return column
        connection.rollback()
    return ""


def _row_id(connection: Connection, db: DBConfiguration) -> str | None:
    column = _ROW_IDS[connection.dialect.name]
    return (
        column if queries.reads_plain_columns(db) and _is_unique(connection, column, queries.from_table(db)) else None
    )


def _first_column(connection: Connection, db: DBConfiguration) -> str | None:
    source = f"FROM {queries.as_table(queries.select_rows(db))}"
    with run(connection, f"SELECT * {source} LIMIT 0") as empty:
        name = connection.dialect.identifier_preparer.quote_identifier(next(iter(empty.keys())))
    return "1" if _is_unique(connection, f"job_input.{name}", source) else None


def _is_unique(connection: Connection, column: str, source: str) -> bool:
    rows, values = run(connection, f"SELECT COUNT(*), COUNT(DISTINCT {column}) {source}").one()
    return rows == values


def _find_cuts(db: DBConfiguration, bounds_query: Callable[[], str]) -> list[Any]:
    maps = db.getConf().getInt(MAPS, 1)
    with connect(db.getConf()) as connection:
        if maps <= 1:
            return []
        if not queries.split_column(db) or queries.CONDITIONS not in queries.select_range(db):
            _log.warning("One map reads all rows: to use more, name a split column, and put $CONDITIONS in a query.")
            return []
        bounds = run(connection, bounds_query()).first() or (None, None)
    if len(bounds) != 2:
        raise SQLException(f"the bounding query must give two values, the least and the greatest: {bounds_query()}")
    return cut_points(bounds[0], bounds[1], maps)


def split_by_value(db: DBConfiguration, bounds_query: Callable[[], str], split_class: type[RangeSplit]) -> list[Any]:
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
        splits.append(split_class(lower, f"{column} < ?" if above else "1=1", bounds=below + above))
    return splits
