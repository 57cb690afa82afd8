"""The new API's mapper and reducer that select fields."""

from collections.abc import Iterable
from typing import Generic

from hadoopy.core.type_parameters import K, V
from hadoopy.library.field_selection import FieldSelectionHelper, Selection, keys_are_offsets
from hadoopy.mapreduce import MapContext, Mapper, ReduceContext, Reducer


class FieldSelectionMapper(Mapper, Generic[K, V]):
    """Writes the fields that `MAP_OUTPUT_KEY_VALUE_SPEC` names, as a Text key and a Text value."""

    def setup(self, context: MapContext, /) -> None:
        self._selection = Selection(context.getConfiguration(), FieldSelectionHelper.MAP_OUTPUT_KEY_VALUE_SPEC)
        self._ignore_key = keys_are_offsets(context.getInputFormatClass())

    def map(self, key: object, value: object, context: MapContext, /) -> None:
        self._selection.map(key, value, self._ignore_key, context.write)


class FieldSelectionReducer(Reducer, Generic[K, V]):
    """Writes the fields that `REDUCE_OUTPUT_KEY_VALUE_SPEC` names, counting through the key and on into the value."""

    def setup(self, context: ReduceContext, /) -> None:
        self._selection = Selection(context.getConfiguration(), FieldSelectionHelper.REDUCE_OUTPUT_KEY_VALUE_SPEC)

    def reduce(self, key: object, values: Iterable[object], context: ReduceContext, /) -> None:
        self._selection.reduce(key, values, context.write)
