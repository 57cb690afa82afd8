"""The old API's field selection."""

from collections.abc import Iterable
from typing import Generic

from hadoopy.core.type_parameters import K, V
from hadoopy.library.field_selection import FieldSelectionHelper, Selection, keys_are_offsets
from hadoopy.mapred.context import OutputCollector, Reporter
from hadoopy.mapred.jobconf import JobConf
from hadoopy.mapred.steps import Mapper, Reducer
from hadoopy.submit.roles import Role


class FieldSelectionMapReduce(Mapper, Reducer, Generic[K, V]):
    """A mapper and a reducer that write the fields named by FieldSelectionHelper's settings."""

    _hooks = Mapper._hooks | Reducer._hooks

    def configure(self, job: JobConf, /) -> None:
        self._in_map = Selection(job, FieldSelectionHelper.MAP_OUTPUT_KEY_VALUE_SPEC)
        self._in_reduce = Selection(job, FieldSelectionHelper.REDUCE_OUTPUT_KEY_VALUE_SPEC)
        self._ignore_key = keys_are_offsets(Role.INPUT_FORMAT.find(job, new_api=False))

    def map(self, key: object, value: object, output: OutputCollector, reporter: Reporter, /) -> None:
        self._in_map.map(key, value, self._ignore_key, output.collect)

    def reduce(self, key: object, values: Iterable[object], output: OutputCollector, reporter: Reporter, /) -> None:
        self._in_reduce.reduce(key, values, output.collect)
