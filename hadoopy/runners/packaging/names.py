"""The names that a piece of code can reach, which decide how much of the program goes with a job."""

import dis
import re
import types
import weakref

import attrs

_GLOBAL_USES = ("LOAD_GLOBAL", "STORE_GLOBAL", "DELETE_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS")


@attrs.define
class Names:
    globals: set[str] = attrs.Factory(set)
    # Every name and attribute, and every string that could be one.
    words: set[str] = attrs.Factory(set)
    imports: set[str] = attrs.Factory(set)
    in_strings: set[str] = attrs.Factory(set)


_known: weakref.WeakKeyDictionary[types.CodeType, Names] = weakref.WeakKeyDictionary()


def names_in(code: types.CodeType) -> Names:
    if code not in _known:
        _add(code, names := Names())
        _known[code] = names
    return _known[code]


def _add(code: types.CodeType, names: Names) -> None:
    names.words.update(code.co_names)
    for instruction in dis.get_instructions(code):
        if instruction.opname in _GLOBAL_USES:
            names.globals.add(instruction.argval)
        elif instruction.opname == "IMPORT_NAME":
            names.imports.add(instruction.argval)
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            _add(constant, names)
        elif isinstance(constant, str):
            names.words.add(constant)
            names.in_strings.update(re.findall(r"\w+", constant))
            # As in pandas: frame.query("size > @LIMIT")
            names.globals.update(re.findall(r"@(\w+)", constant))
