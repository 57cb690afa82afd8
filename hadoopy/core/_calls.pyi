from typing import Any

from hadoopy.core._records import Sink, Source
from hadoopy.core.scope import Task
from hadoopy.core.shuffle._groups import Groups

# The methods that take or give keys and values are declared by the facades, which know their types.
class Emitter:
    _scope: Any
    _sink: Sink
    def __init__(self, task: Task | None, sink: Sink) -> None: ...
    def writeBatch(self, keys: object, values: object, /) -> None: ...

class RecordCursor(Emitter):
    _source: Source
    def __init__(self, task: Task, sink: Sink, source: Source) -> None: ...
    def nextKeyValue(self) -> bool: ...

class GroupCursor(Emitter):
    _groups: Groups
    def __init__(self, task: Task, sink: Sink, groups: Groups) -> None: ...
    def nextKey(self) -> bool: ...
    def nextKeyValue(self) -> bool: ...

def map_records(mapper: object, source: Source, sink: Sink, output: object, reporter: object = None) -> None:
    """Calls `mapper.map` for every record, or its compiled `_map_all` where `map` is not overridden."""

def reduce_groups(reducer: object, groups: Groups, sink: Sink, output: object, reporter: object = None) -> None:
    """Calls `reducer.reduce` for every group, or its compiled `_reduce_all` where `reduce` is not overridden."""
