"""Reads PostgreSQL's and MySQL's values as the server spells them, as the JDBC drivers do.

The Python drivers' own conversions lose things: the digits of a JSON number, or the months of an interval.
"""

import re
from collections.abc import Callable
from datetime import datetime
from decimal import Decimal
from typing import Any

from sqlalchemy import Connection

from hadoopy.formats.db import values
from hadoopy.formats.db.connections import address_in
from hadoopy.formats.db.options import Address
from hadoopy.formats.db.records import Column

# Makes a Column from its label, its type's number and its size, as a cursor's description gives them.
Describe = Callable[[str, Any, int | None], Column]


def read_as_text(connection: Connection) -> Describe:
    """Turns the connection's conversions off. A driver that is not known here keeps its own."""
    if connection.dialect.driver == "psycopg":
        return _psycopg(connection)
    if connection.dialect.driver == "pymysql":
        return _pymysql(connection)
    return lambda label, kind, size: Column(label)


def _psycopg(connection: Connection) -> Describe:
    from psycopg.adapt import Transformer
    from psycopg.pq import Format
    from psycopg.types.string import TextLoader

    driver = connection.connection.driver_connection
    assert driver is not None
    types = driver.adapters.types
    for name in ("json", "jsonb", "interval"):
        driver.adapters.register_loader(name, TextLoader)
    # A cursor keeps the conversions that its connection had when it was made.
    conversions, encoding = Transformer(driver.cursor()), driver.info.encoding
    for info in types:
        for oid in filter(None, (info.oid, info.array_oid)):
            driver.adapters.register_loader(oid, TextLoader)

    def describe(label: str, oid: int, size: int | None) -> Column:
        loader = conversions.get_loader(oid, Format.TEXT)

        def load(text: object) -> object:
            try:
                return loader.load(text if isinstance(text, bytes) else str(text).encode(encoding))
            except driver.DataError as error:
                raise ValueError(error) from None

        if oid == types["bit"].oid:
            return Column(label, to_object=lambda text: {"0": False, "1": True}.get(str(text), text))
        if oid == types["money"].oid:
            return Column(label, to_plain=_amount)
        if oid == types["bytea"].oid:
            return Column(label, to_object=load, to_bytes=lambda text: values.to_bytes(load(text)))
        return Column(label, to_object=load, to_plain=load if oid == types["bool"].oid else None)

    return describe


def _amount(text: object) -> Decimal:
    """Money is spelled by the server's locale, and only the usual spelling is certain."""
    if not (parts := re.fullmatch(r"(-?)\$(\d[\d,]*\.\d\d)", str(text))):
        raise ValueError(text)
    return Decimal(parts[1] + parts[2].replace(",", ""))


def _pymysql(connection: Connection) -> Describe:
    from pymysql.constants import FIELD_TYPE

    driver, address = connection.connection.driver_connection, address_in(connection)
    assert driver is not None
    conversions, driver.decoders = driver.decoders, {}

    def describe(label: str, kind: int, size: int | None) -> Column:
        if kind == FIELD_TYPE.BIT:
            return _bit_column(label, size)
        if kind in (FIELD_TYPE.DATE, FIELD_TYPE.DATETIME, FIELD_TYPE.TIMESTAMP):
            return _date_column(label, address, has_time=kind != FIELD_TYPE.DATE)
        if kind == FIELD_TYPE.YEAR:
            return Column(label, to_plain=values.Year.of, to_object=values.to_int)
        return Column(label, to_object=conversions.get(kind))

    return describe


def _bits(data: object) -> int:
    return int.from_bytes(values.to_bytes(data), "big")


def _bit_column(label: str, size: int | None) -> Column:
    return Column(
        label,
        to_text=lambda data: f"b'{_bits(data):b}'" if _bits(data) else "b''",
        to_plain=lambda data: Decimal(_bits(data)),
        to_object=(lambda data: bool(_bits(data))) if size == 1 else None,
    )


def _date_column(label: str, address: Address, has_time: bool) -> Column:
    def to_text(text: object) -> str:
        return str(text).ljust(len("2000-01-01 00:00:00.000000"), "0") if "." in str(text) else str(text)

    def to_plain(text: object) -> datetime | None:
        if str(text).startswith("0000-00-00") and address.zero_dates != "exception":
            return datetime.min if address.zero_dates == "round" else None
        return datetime.fromisoformat(str(text))

    def to_object(text: object) -> object:
        moment = to_plain(text)
        return moment.date() if moment and not has_time else moment

    return Column(label, to_text, to_plain=to_plain, to_object=to_object, zone=address.zone if has_time else None)
