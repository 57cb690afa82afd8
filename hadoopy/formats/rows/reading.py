"""What the four readers share: choosing and converting fields, and becoming a Source."""

import collections
import contextlib
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING, ClassVar, Self, TypeAlias

from attrs import Factory, frozen

from hadoopy.conf import Configuration
from hadoopy.core import Source
from hadoopy.core.splits import OneFileSplit
from hadoopy.formats.errors import InvalidJobConfException
from hadoopy.formats.feeds import display_name
from hadoopy.formats.rows import settings
from hadoopy.formats.rows._source_and_sink import RowSource
from hadoopy.formats.rows.conversion import Misfit, convert_rows
from hadoopy.formats.rows.folders import folder_fields
from hadoopy.formats.rows.types import NO_FIELDS, Row, Type, names_text, parse_fields
from hadoopy.formats.rows.values import as_json
from hadoopy.formats.splits import FileRange
from hadoopy.fs import Path

if TYPE_CHECKING:
    from pyarrow import RecordBatch

# Each row's key, and the rows.
Block: TypeAlias = tuple[Sequence[int], list[Row]]
# The first row's key, and the rows.
KeyedBatch: TypeAlias = tuple[int, "RecordBatch"]

_MULTIPLE_INPUTS = "mapreduce.input.multipleinputs.dir.formats"


def fields_in(conf: Configuration, setting: str) -> Type | None:
    text = conf.get(setting)
    try:
        return parse_fields(text) if text else None
    except ValueError as error:
        raise InvalidJobConfException(f"{setting}: {error}") from None


def check_input(conf: Configuration) -> None:
    Selection.of(conf, Path("."))


@frozen
class Selection:
    """What a job wants of one file's rows. `constants` are the fields that the file's folders add."""

    columns: tuple[str, ...] | None = None
    types: Type = NO_FIELDS
    dictionaries: frozenset[str] = frozenset()
    constants: Row = Factory(dict)
    # The tables of a join share one list of columns, so none of them need have them all.
    is_joined: bool = False

    @classmethod
    def of(cls, conf: Configuration, path: Path) -> "Selection":
        chosen, types = fields_in(conf, settings.COLUMNS), fields_in(conf, settings.TYPES) or NO_FIELDS
        constants = folder_fields(path)
        try:
            convert_rows([constants], types)
        except Misfit as error:
            raise OSError(f"In the folders of {path}, {error}.") from None
        dictionaries = frozenset((fields_in(conf, settings.DICTIONARIES) or NO_FIELDS).names)
        return cls(chosen.names if chosen else None, types, dictionaries, constants, bool(conf.get(_MULTIPLE_INPUTS)))

    def among(self, names: Sequence[str], file: str) -> list[str]:
        """Those of a file's fields that are to be read."""
        if len(set(names)) < len(names):
            [(repeated, _)] = collections.Counter(names).most_common(1)
            raise OSError(f"{file}: the column {repeated!r} appears twice. Give each column a name of its own.")
        known = [*names, *self.constants]
        spellings = {name.casefold(): name for name in known}
        for name in [*(self.columns or ()), *self.types.names]:
            if name in known:
                continue
            setting = settings.COLUMNS if name in (self.columns or ()) else settings.TYPES
            if name.casefold() in spellings or setting == settings.COLUMNS and not self.is_joined:
                raise OSError(f"{file} has no column {name!r}, which {setting} names. It has: {names_text(known)}")
        return list(names) if self.columns is None else [name for name in self.columns if name in names]

    def arrange(self, rows: list[Row], names: Sequence[str] | None) -> list[Row]:
        """Adds the constants, and puts the chosen fields in order. `names` are every row's fields, if known."""
        for name, value in self.constants.items():
            for row in rows:
                row.setdefault(name, value)
        order = self.order(names)
        if order is None or rows and names is not None and list(rows[0]) == order:
            return rows
        return [{name: row.get(name) for name in order} for row in rows]

    def order(self, names: Collection[str] | None) -> list[str] | None:
        if self.columns is None:
            return None
        return [name for name in self.columns if names is None or name in names or name in self.constants]


class RowReader:
    """Reads one split. A task takes either its `row_blocks` or its `batches`."""

    name: str
    selection: Selection

    def row_blocks(self) -> Iterator[Block]:
        raise NotImplementedError

    def batches(self) -> Iterator[KeyedBatch]:
        raise NotImplementedError

    def place(self, key: int) -> str:
        """Where the row with this key is, for an error message."""
        raise NotImplementedError

    def progress(self) -> float:
        raise NotImplementedError

    def bytes_read(self) -> int:
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError

    def as_source(self, conf: Configuration) -> Source:
        return RowSource(self, as_json if conf.getBoolean(settings.INPUT_AS_LINES, False) else None)

    def _converted(self, keys: Sequence[int], rows: list[Row], names: Sequence[str] | None) -> Block:
        """The rows as the job wants them, for a format that does not convert as it parses."""
        rows = self.selection.arrange(rows, names)
        try:
            convert_rows(rows, self.selection.types)
        except Misfit:
            for key, row in zip(keys, rows, strict=True):
                with self._blaming(key):
                    convert_rows([row], self.selection.types)
            raise
        return keys, rows

    @contextlib.contextmanager
    def _blaming(self, key: int) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            raise OSError(f"{self._error_place(key)}: {str(error).rstrip('.')}.") from None

    def _error_place(self, key: int) -> str:
        return self.place(key)

    def _batch_of(self, keys: Sequence[int], rows: list[Row]) -> KeyedBatch:
        """The slow way to a batch, for rows that the quick one cannot take."""
        from hadoopy.formats.rows.arrow import batch_of_rows, with_dictionaries

        first = keys[0] if keys else 0
        with self._blaming(first):
            return first, with_dictionaries(batch_of_rows(rows, self.selection.types), self.selection)


class BinaryRowReader(RowReader):
    """A reader of a file that carries its own schema. `_start` finds the split's share of it."""

    kind: ClassVar[str]
    magic: ClassVar[bytes]
    # What the format's library raises for a damaged file.
    library_errors: ClassVar[tuple[type[Exception], ...]]

    def __init__(self, split: OneFileSplit, conf: Configuration, selection: Selection | None = None) -> None:
        path = split.getPath()
        self.name = display_name(path)
        self.selection = selection or Selection.of(conf, path)
        self._conf = conf
        self._bytes_read = self._done = self._total = 0
        with contextlib.ExitStack() as on_error:
            self._file = on_error.enter_context(path.getFileSystem(conf).open_binary(path))
            if (opening := self._file.read(len(self.magic))) != self.magic:
                found = f"starts with {opening!r}" if opening else "is empty"
                raise OSError(f"{self.name} is not {self.kind}: it {found}. Check the input's path and its format.")
            self._file.seek(0)
            self._start(split.getStart(), split.getStart() + split.getLength())
            on_error.pop_all()

    @classmethod
    def of_whole(cls, path: Path, conf: Configuration) -> Self:
        """Reads all that the file itself holds, whatever the job has chosen."""
        return cls(FileRange(path, 0, 2**62), conf, Selection())

    def _start(self, start: int, end: int) -> None:
        raise NotImplementedError

    @contextlib.contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except self.library_errors as error:
            raise OSError(f"{self.name} cannot be read as {self.kind}: {str(error) or type(error).__name__}") from None

    def progress(self) -> float:
        return min(self._done / self._total, 1.0) if self._total else 0.0

    def bytes_read(self) -> int:
        return self._bytes_read

    def close(self) -> None:
        self._file.close()
