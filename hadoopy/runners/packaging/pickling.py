"""The plan as bytes, with the classes that a worker cannot import, and the splits as bytes of their own."""

import contextlib
import io
import linecache
import operator
import pickle
import random
import re
import sys
import types
from dataclasses import dataclass
from typing import Any

import attrs
from pyspark import cloudpickle

from hadoopy.core import settings
from hadoopy.core.plan import JobPlan
from hadoopy.io import Writable
from hadoopy.io.writables.comparators import defined_comparators
from hadoopy.java.classes import is_stock
from hadoopy.runners.packaging.modules import is_installed

_shared_generator = operator.attrgetter("random.__self__")


class _PlanPickler(cloudpickle.Pickler):
    """Notes the main program's definitions as they go by, and the files that its functions came from."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.main_names: dict[str, object] = {}
        self.files: set[str] = set()

    def reducer_override(self, value: Any) -> Any:
        # After `from random import random`, a copy of its generator would give every task the same numbers.
        if value is _shared_generator(random):
            return _shared_generator, (random,)
        reduced = super().reducer_override(value)
        if reduced is not NotImplemented:
            if isinstance(value, types.FunctionType) and not is_installed(value.__code__.co_filename):
                self.files.add(value.__code__.co_filename)
            if vars(sys.modules["__main__"]).get(name := value.__name__) is value:
                self.main_names[name] = value
        return reduced


class _SplitPickler(cloudpickle.Pickler):
    """Leaves the user's classes to the plan, so that a task has one of each."""

    def __init__(self, file: io.BytesIO, classes: dict[type, int]) -> None:
        super().__init__(file)
        self._classes = classes

    def persistent_id(self, value: object) -> int | None:
        if isinstance(value, type) and not is_stock(value) and value.__module__ not in ("builtins", "types"):
            return self._classes.setdefault(value, len(self._classes))
        return None


class _SplitUnpickler(pickle.Unpickler):
    def __init__(self, data: bytes, classes: list[type]) -> None:
        super().__init__(io.BytesIO(data))
        self._classes = classes

    def persistent_load(self, number: int) -> type:
        return self._classes[number]


@dataclass(frozen=True)
class PickledPlan:
    plan: bytes
    splits: list[bytes]
    # The files and notebook cells whose code is in `plan`.
    files: set[str]


def dump(plan: JobPlan) -> PickledPlan:
    try:
        return _dump(plan)
    except (pickle.PicklingError, TypeError, AttributeError, RuntimeError) as error:
        raise TypeError(
            f"The job cannot be sent to Spark's workers: {error}\nOne of its classes or splits holds such an object, "
            "or uses a global that does. Make it in setup or configure instead."
        ) from None


def _dump(plan: JobPlan) -> PickledPlan:
    classes: dict[type, int] = {}
    splits = []
    for split in plan.splits:
        _SplitPickler(file := io.BytesIO(), classes).dump(split)
        splits.append(file.getvalue())
    pickler = _PlanPickler(file := io.BytesIO())
    pickler.dump((attrs.evolve(plan, splits=()), list(classes), defined_comparators, _classes_found_by_name(plan)))
    sources = {name: linecache.getlines(name) for name in pickler.files}
    main_file = getattr(sys.modules["__main__"], "__file__", None)
    pickler.dump((pickler.main_names | {"__file__": main_file}, sources))
    return PickledPlan(file.getvalue(), splits, pickler.files)


def _classes_found_by_name(plan: JobPlan) -> list[type]:
    """The main program's classes that no code may mention: those that a setting or a data file could name."""
    words = set(re.findall(r"\w+", " ".join(value for name, value in plan.conf if name != settings.JOB_NAME)))
    found = [
        value
        for name, value in list(vars(sys.modules["__main__"]).items())
        if isinstance(value, type) and value.__module__ == "__main__"
        if issubclass(value, Writable) or name in words
    ]
    return list(filter(_can_pickle, found))


def _can_pickle(value: object) -> bool:
    with contextlib.suppress(Exception):
        return bool(cloudpickle.dumps(value))
    return False


def load(data: bytes, split: bytes | None) -> tuple[JobPlan, Any]:
    """The plan and one split. It changes the process, which has to be one of the task's own."""
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    unpickler = pickle.Unpickler(io.BufferedReader(io.BytesIO(data)))
    plan, classes, comparators, _ = unpickler.load()
    main_names, sources = unpickler.load()
    vars(main).update(main_names)
    defined_comparators.update(comparators)
    for name, lines in sources.items():
        linecache.cache[name] = 0, None, lines, name
    return plan, split and _SplitUnpickler(split, classes).load()
