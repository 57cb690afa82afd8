"""The options in a database's URL. Each is honoured or refused, and none that could change a result is dropped."""

import re
import ssl
import zoneinfo
from collections.abc import Callable
from datetime import datetime, tzinfo

import attrs
from sqlalchemy import URL

from hadoopy.formats.db.records import SQLException
from hadoopy.java.charsets import python_codec

_FLAG = "true|false"
_SWITCH = "true|false|on|off|yes|no|1|0"
# Hints to a Java driver about speed, and what the Python drivers do anyway.
_WITHOUT_EFFECT = {
    "postgresql": r"(reWriteBatchedInserts|defaultRowFetchSize|binaryTransfer)=.*"
    r"|stringtype=unspecified|socketTimeout=0",
    "mysql": r"(rewriteBatchedStatements|useCursorFetch|defaultFetchSize|useServerPrepStmts|cachePrepStmts"
    r"|prepStmtCache\w+|useBulkStmts|autoReconnect|tcpKeepAlive|useJDBCCompliantTimezoneShift)=.*"
    r"|(useUnicode|allowPublicKeyRetrieval)=true"
    r"|(autocommit|tinyInt1isBit|yearIsDateType|useLegacyDatetimeCode)=false|characterSetResults=utf-?8(mb4)?",
}
_PRAGMAS = {
    **dict.fromkeys(
        ["foreign_keys", "defer_foreign_keys", "recursive_triggers", "case_sensitive_like", "query_only"], _SWITCH
    ),
    **dict.fromkeys(["busy_timeout", "cache_size", "mmap_size", "page_size", "journal_size_limit"], r"-?\d+"),
    "secure_delete": _SWITCH,
    # Not `off`, under which a failed job could not be rolled back.
    "journal_mode": "delete|truncate|persist|memory|wal",
    "synchronous": "off|normal|full|extra|[0-3]",
    "temp_store": "default|file|memory|[0-2]",
}
_LIBPQ_NAMES = {
    "ApplicationName": "application_name",
    "connectTimeout": "connect_timeout",
    "loginTimeout": "connect_timeout",
    "gssEncMode": "gssencmode",
    "channelBinding": "channel_binding",
}
_CHARSETS = {"utf-8": "utf8mb4", "iso8859-1": "latin1", "cp1252": "latin1", "shift_jis": "sjis"}
_CHARSETS |= {name: name for name in ("gbk", "gb2312", "big5")}
# How much of the server's certificate is checked, by MySQL's and MariaDB's names for it.
_TLS_MODES = "disabled?|preferred|required|trust|verify[-_](?:ca|full|identity)"


@attrs.define
class Address:
    """Where a database is, and how to talk to it."""

    url: URL
    # For the driver's `connect`.
    arguments: dict[str, object] = attrs.Factory(dict)
    # Statements that each new connection runs.
    set_up: list[str] = attrs.Factory(list)
    needs_tls: bool = False
    # What MySQL's date 0000-00-00 reads as: `exception`, `converttonull` or `round`.
    zero_dates: str = "exception"
    # The zone that a MySQL server's timestamps are in, where it is not this machine's.
    zone: tzinfo | None = None


@attrs.define
class _Given:
    """Options that are taken one by one. What is left has not been honoured."""

    rest: dict[str, str]

    def take(self, names: str, allowed: str = ".+") -> str | None:
        """The value of the last of `names` that is there. It must match `allowed`, in either case."""
        value = None
        for name in filter(self.rest.__contains__, names.split()):
            if not re.fullmatch(allowed, value := self.rest.pop(name), re.IGNORECASE):
                raise SQLException(f"the database URL's option {name} cannot be {value!r}. It takes: {allowed}")
        return value

    def is_set(self, names: str) -> bool | None:
        value = self.take(names, _FLAG)
        return None if value is None else value.lower() == "true"

    def hand_on(self, address: Address, is_drivers: Callable[[str], object], without_effect: str = "") -> None:
        """Leaves the Python driver's own options to it, which refuses those that it does not know."""
        for name, value in self.rest.items():
            if re.fullmatch(without_effect, f"{name}={value}", re.IGNORECASE):
                continue
            if not is_drivers(name):
                raise SQLException(f"the database URL's option {name} cannot be honoured here. Remove it")
            address.url = address.url.update_query_dict({name: value})


def address_of(url: URL, options: dict[str, str]) -> Address:
    """`url` has no options of its own."""
    address, given = Address(url), _Given(options)
    if url.get_backend_name() == "sqlite":
        _sqlite(address, given)
    elif url.get_backend_name() == "postgresql":
        _postgresql(address, given)
    elif url.get_backend_name() in ("mysql", "mariadb"):
        _mysql(address, given)
    else:
        given.hand_on(address, bool)
    return address


def _sqlite(address: Address, given: _Given) -> None:
    # Long, since the driver may hold the lock for as long as it takes to insert a job's rows.
    address.arguments["timeout"] = float(given.take("timeout", r"\d+\.?\d*") or 300)
    for name, allowed in _PRAGMAS.items():
        if value := given.take(name, allowed):
            address.set_up.append(f"PRAGMA {name} = {value}")
    if given.take("mode", "ro|rw|rwc") == "ro" or given.take("open_mode", "1|2|6") == "1":
        address.set_up.append("PRAGMA query_only = on")
    given.hand_on(address, {"check_same_thread", "cached_statements", "detect_types"}.__contains__)


def _postgresql(address: Address, given: _Given) -> None:
    rest = given.rest
    # The getters read dates in this form, which the JDBC driver also asks for.
    address.set_up.append("SET DateStyle = ISO")
    if "ssl" in rest and (given.take("ssl", f"{_FLAG}|") or "true").lower() == "true":
        rest.setdefault("sslmode", "verify-full")
    if schema := given.take("currentSchema"):
        path = re.sub(r"[\\\s]", r"\\\g<0>", schema)
        rest["options"] = f"{rest.get('options', '')} -csearch_path={path}".strip()
    if given.is_set("readOnly"):
        address.set_up.append("SET default_transaction_read_only = on")
    if (keeps_alive := given.is_set("tcpKeepAlive")) is not None:
        rest["keepalives"] = str(int(keeps_alive))
    if threshold := given.take("prepareThreshold", r"\d+"):
        address.arguments["prepare_threshold"] = int(threshold) or None
    given.rest = {_LIBPQ_NAMES.get(name, name): value for name, value in rest.items()}
    given.hand_on(address, _is_pythons, _WITHOUT_EFFECT["postgresql"])


def _mysql(address: Address, given: _Given) -> None:
    is_mariadb = address.url.get_backend_name() == "mariadb"
    address.set_up += [
        # The server drops a connection that has taken no rows for a minute, as a slow mapper's does.
        "SET SESSION net_write_timeout = 2147483, wait_timeout = 2147483",
        # Otherwise a value that does not fit its column may be cut to size in silence.
        "SET SESSION sql_mode = CONCAT_WS(',', NULLIF(@@sql_mode, ''), 'STRICT_ALL_TABLES')",
    ]
    if variables := given.take("sessionVariables"):
        address.set_up.append(f"SET SESSION {variables.replace(';', ',')}")
    zero_dates = given.take("zeroDateTimeBehavior", "exception|convert_?to_?null|round")
    address.zero_dates = (zero_dates or ("converttonull" if is_mariadb else "exception")).lower().replace("_", "")
    zone = _zone(given.take("serverTimezone connectionTimeZone") or "LOCAL")
    # MySQL's JDBC driver converts timestamps, where MariaDB's tells the server.
    if zone and is_mariadb:
        offset = f"{datetime.now(zone):%z}"
        name = zone if zone.utcoffset(None) is None else f"{offset[:3]}:{offset[3:]}"
        address.set_up.append(f"SET time_zone = '{name}'")
    else:
        address.zone = zone
    for name, argument in (("connectTimeout", "connect_timeout"), ("socketTimeout", "read_timeout")):
        if milliseconds := int(given.take(name, r"\d+") or 0):
            address.arguments[argument] = milliseconds / 1000
    if encoding := given.take("characterEncoding"):
        if not (charset := _CHARSETS.get(python_codec(encoding.removesuffix("mb4")) or "")):
            raise SQLException(f"the database URL's characterEncoding cannot be {encoding!r}. Use UTF-8")
        given.rest["charset"] = charset
    _mysql_tls(address, given, is_mariadb)
    given.hand_on(address, _is_pythons, _WITHOUT_EFFECT["mysql"])


def _mysql_tls(address: Address, given: _Given, is_mariadb: bool) -> None:
    """As in the JDBC drivers, useSSL=true checks the certificate in a MariaDB URL, and not in a MySQL one."""
    wanted, verifies = given.is_set("ssl useSSL useSsl"), given.is_set("verifyServerCertificate")
    wanted = given.is_set("requireSSL") or verifies or wanted
    trusts, certificate = given.is_set("trustServerCertificate"), given.take("serverSslCert")
    implied = "trust" if trusts else "verify-full" if is_mariadb else "verify-ca" if verifies else "trust"
    mode = (given.take("sslMode", _TLS_MODES) or {True: implied, False: "disable", None: "preferred"}[wanted]).lower()
    if mode.startswith("disable"):
        address.arguments["ssl_disabled"] = True
    elif mode != "preferred":
        try:
            context = ssl.create_default_context(cafile=certificate)
        except OSError as error:
            raise SQLException(f"the database URL's serverSslCert, {certificate}, cannot be read: {error}") from None
        context.check_hostname = mode.endswith(("full", "identity"))
        context.verify_mode = ssl.CERT_REQUIRED if mode.startswith("verify") else ssl.CERT_NONE
        # Servers' own certificates often lack extensions that Python 3.13 began to ask for.
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
        address.arguments["ssl"], address.needs_tls = context, True


def _is_pythons(name: str) -> bool:
    """Java's options are in camel case. Committing each row by itself would defeat the job's one transaction."""
    return name.islower() and name != "autocommit"


def _zone(name: str) -> tzinfo | None:
    if name == "LOCAL":
        return None
    try:
        # An unescaped plus sign arrives as a space.
        if offset := re.fullmatch(r"(?:GMT|UTC)?([-+ ])(\d\d?):?(\d\d)?", name):
            return datetime.strptime(f"{offset[1].strip() or '+'}{offset[2]:0>2}{offset[3] or '00'}", "%z").tzinfo
        return zoneinfo.ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise SQLException(f"the database URL's time zone {name!r} is unknown. Try one like Europe/Paris") from None
