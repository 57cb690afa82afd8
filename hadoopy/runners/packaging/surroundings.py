"""Settings that a program makes for its whole process, each as a call that makes it again in another."""

import locale
import signal
import sys
import types
import warnings
from collections.abc import Collection, Iterator

from hadoopy.conf import names, store
from hadoopy.fs import filesystem
from hadoopy.runners.packaging import rebuilding
from hadoopy.runners.packaging.definitions import Definitions, Step, call

# For each module, the function that reads a setting and the one that sets it.
_ACCESSORS = (
    ("sys", "get_int_max_str_digits", "set_int_max_str_digits"),
    ("csv", "field_size_limit", "field_size_limit"),
    ("decimal", "getcontext", "setcontext"),
    ("socket", "getdefaulttimeout", "setdefaulttimeout"),
)
_BY_KEYWORDS = (
    ("numpy", "geterr", "seterr"),
    ("numpy", "get_printoptions", "set_printoptions"),
    ("sklearn", "get_config", "set_config"),
)
_OUR_TABLES = ((names, "NEW_NAMES"), (names, "OLD_NAMES"), (filesystem, "_working_directories"))


def surroundings(definitions: Definitions, packages: Collection[str]) -> Iterator[Step]:
    """A library's settings go only if it is among the `packages` that the job needs."""
    for name, getter, setter in _ACCESSORS:
        if module := sys.modules.get(name):
            yield call(_set, name, setter, [getattr(module, getter)()], {})
    for name, getter, setter in _BY_KEYWORDS:
        if name in packages or name == "numpy" and {"pandas", "scipy", "sklearn"} & {*packages}:
            yield call(_set, name, setter, [], getattr(sys.modules[name], getter)())
    if "pandas" in packages:
        yield call(_set_pandas_options, vars(sys.modules["pandas"].options)["d"])
    for name in sys.modules["csv"].list_dialects():
        dialect = sys.modules["csv"].get_dialect(name)
        options = {option: getattr(dialect, option) for option in dir(dialect) if option[0] != "_"}
        yield call(_set, "csv", "register_dialect", [name], options)
    if "xml" in packages and (module := sys.modules.get("xml.etree.ElementTree")):
        yield added_to(module, "_namespace_map")
    yield call(locale.setlocale, locale.LC_ALL, locale.setlocale(locale.LC_ALL))
    needed = {"builtins", "__main__", *packages}
    yield call(_set_warnings, [rule for rule in warnings.filters if rule[2].__module__.partition(".")[0] in needed])
    for number in (signal.SIGALRM, signal.SIGUSR1, signal.SIGUSR2):
        home = sys.modules.get(getattr(handler := signal.getsignal(number), "__module__", ""))
        if home and definitions.own.has(home):
            yield call(signal.signal, number, handler)
    for module, name in _OUR_TABLES:
        yield added_to(module, name)
    yield call(list.extend, call(rebuilding.member, store.__name__, "_default_resources"), store._default_resources)


def added_to(module: types.ModuleType, table: str, entries: object = None) -> Step:
    """Gives a module's table the `entries`, or all that it has here."""
    entries = vars(module)[table] if entries is None else entries
    return call(dict.update, call(rebuilding.member, module.__name__, table), entries)


def _set(module: str, setter: str, arguments: list[object], options: dict[str, object]) -> None:
    getattr(__import__(module), setter)(*arguments, **options)


def _set_warnings(rules: list[object]) -> None:
    warnings.resetwarnings()
    vars(warnings)["filters"][:] = rules


def _set_pandas_options(options: dict[str, object]) -> None:
    vars(__import__("pandas").options)["d"].update(options)
