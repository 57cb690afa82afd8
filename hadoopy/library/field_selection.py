"""Rearranges the fields of each record into a new key and value, as Unix `cut` would."""

import re
from collections.abc import Iterable

from hadoopy.conf import Configuration
from hadoopy.io import Text
from hadoopy.io.writables._writable import to_string
from hadoopy.java.classes import is_stock
from hadoopy.java.regex import compile_java
from hadoopy.library.stock import Emit

MAX_FIELD = 1_000_000
_RANGE = re.compile(r"(\d*)(-?)(\d*)", re.ASCII)


def _parse_fields(spec: str, fields: list[int]) -> int:
    """Adds the numbers in `spec` to `fields`. Returns the start of its open range, or -1."""
    open_from = -1
    for item in filter(None, spec.split(",")):
        match = _RANGE.fullmatch(item)
        if not match or max(int(match[1] or 0), int(match[3] or 0)) > MAX_FIELD:
            raise ValueError(f"{item!r} in {spec!r} names no fields. Write a number from 0, or a range: 2-5 or 7-.")
        first = int(match[1] or 0)
        if match[2] and not match[3]:
            open_from = first
        else:
            fields += range(first, int(match[3] or first) + 1)
    return open_from


def _split(text: str, separator: re.Pattern[str]) -> list[str]:
    """As Java's `String.split`, which drops the empty fields at the end."""
    fields, start = [], 0
    for match in separator.finditer(text):
        if match.end():
            fields.append(text[start : match.start()])
            start = match.end()
    fields.append(text[start:])
    while text and fields and not fields[-1]:
        fields.pop()
    return fields


def _select(fields: list[str], numbers: list[int], open_from: int, separator: str) -> str | None:
    if not numbers and open_from < 0:
        return None
    chosen = [fields[number] if number < len(fields) else "" for number in numbers]
    chosen += fields[open_from:] if open_from >= 0 else ()
    # Hadoop takes one character off the end, however long the separator is.
    return separator.join([*chosen, ""])[:-1]


class FieldSelectionHelper:
    """The settings of field selection. A spec is `keyFields:valueFields`, as in `4,3,0:1-2,7-`."""

    DATA_FIELD_SEPARATOR = DATA_FIELD_SEPERATOR = "mapreduce.fieldsel.data.field.separator"
    MAP_OUTPUT_KEY_VALUE_SPEC = "mapreduce.fieldsel.map.output.key.value.fields.spec"
    REDUCE_OUTPUT_KEY_VALUE_SPEC = "mapreduce.fieldsel.reduce.output.key.value.fields.spec"
    emptyText = Text("")

    def __init__(self, key: Text | None = None, val: Text | None = None) -> None:
        self._key, self._value = key, val

    @staticmethod
    def parseOutputKeyValueSpec(keyValueSpec: str, keyFieldList: list[int], valueFieldList: list[int]) -> int:
        """Fills the two lists. Returns the start of the value's open range, or -1."""
        key_spec, value_spec, *_ = (keyValueSpec + ":").split(":")
        _parse_fields(key_spec, keyFieldList)
        return _parse_fields(value_spec, valueFieldList)

    def getKey(self) -> Text | None:
        return self._key

    def getValue(self) -> Text | None:
        return self._value

    def extractOutputKeyValue(
        self,
        key: str,
        val: str,
        fieldSep: str,
        keyFieldList: list[int],
        valFieldList: list[int],
        allValueFieldsFrom: int,
        ignoreKey: bool,
        isMap: bool,
    ) -> None:
        """Selects from one record; `getKey` and `getValue` then give the result."""
        fields = _split(val if ignoreKey else key + val, compile_java(fieldSep))
        new_key = _select(fields, keyFieldList, -1, fieldSep)
        new_value = _select(fields, valFieldList, allValueFieldsFrom, fieldSep)
        if isMap and new_key is None:
            new_key, new_value = new_value, None
        self._key = self._key if new_key is None else Text(new_key)
        self._value = self._value if new_value is None else Text(new_value)


class Selection:
    """One side's spec, ready to apply to records."""

    def __init__(self, conf: Configuration, setting: str) -> None:
        self._separator = conf.get(FieldSelectionHelper.DATA_FIELD_SEPARATOR, "\t")
        keys: list[int] = []
        values: list[int] = []
        open_from = FieldSelectionHelper.parseOutputKeyValueSpec(conf.get(setting, "0-:"), keys, values)
        self._spec = self._separator, keys, values, open_from

    def map(self, key: object, value: object, ignore_key: bool, emit: Emit) -> None:
        helper = FieldSelectionHelper(Text(), Text())
        helper.extractOutputKeyValue(to_string(key), to_string(value), *self._spec, ignore_key, True)
        emit(helper.getKey(), helper.getValue())

    def reduce(self, key: object, values: Iterable[object], emit: Emit) -> None:
        prefix = to_string(key) + self._separator
        for value in values:
            helper = FieldSelectionHelper()
            helper.extractOutputKeyValue(prefix, to_string(value), *self._spec, False, False)
            emit(helper.getKey(), helper.getValue())


def keys_are_offsets(input_format: type) -> bool:
    """Whether the format is either API's own TextInputFormat, whose keys field selection leaves out."""
    return input_format.__name__ == "TextInputFormat" and is_stock(input_format)
