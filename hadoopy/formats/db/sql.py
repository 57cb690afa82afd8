"""The little that has to be known about the text of SQL."""

import itertools
import re
from collections.abc import Sequence

# Strings, quoted names and comments, in which a question mark is only text; then the marks themselves.
_QUOTED_OR_MARK = re.compile(r"""'[^']*'|"[^"]*"|`[^`]*`|--[^\n]*|/\*.*?\*/|\?""", re.DOTALL)


def verbatim(sql: str) -> str:
    """SQL in the form that SQLAlchemy's `text` hands on unchanged: there, a colon starts a parameter."""
    return sql.replace(":", "\\:")


def number_marks(sql: str) -> str:
    """Like `verbatim`, but JDBC's question marks become the parameters p1, p2 and so on."""
    numbers = itertools.count(1)
    return _QUOTED_OR_MARK.sub(lambda found: f" :p{next(numbers)} " if found[0] == "?" else found[0], verbatim(sql))


def count_marks(sql: str) -> int:
    return _QUOTED_OR_MARK.findall(sql).count("?")


def unterminated(sql: str) -> str:
    return sql.strip().rstrip("; \t\r\n")


def insert_statement(table: str, fields: Sequence[str | None] | None) -> str:
    if not fields:
        raise ValueError("the output has no fields. Give DBOutputFormat.setOutput their names or their number")
    columns = "" if fields[0] is None else f" ({','.join(map(str, fields))})"
    return f"INSERT INTO {table}{columns} VALUES ({','.join('?' * len(fields))});"
