"""Each split as bytes of its own, so that a task is sent only the one that it reads."""

import io
import pickle
from collections.abc import Iterable

import cloudpickle

from hadoopy.core.splits import Split
from hadoopy.java.classes import is_stock


def dump(splits: Iterable[Split]) -> tuple[list[bytes], list[type]]:
    """The user's classes are left out, to go with the plan, so that a task has one of each."""
    classes: dict[type, int] = {}

    class Pickler(cloudpickle.Pickler):
        def persistent_id(self, value: object) -> int | None:
            if isinstance(value, type) and not is_stock(value) and value.__module__ not in ("builtins", "types"):
                return classes.setdefault(value, len(classes))
            return None

    pickles = []
    for split in splits:
        try:
            Pickler(file := io.BytesIO()).dump(split)
        except (pickle.PicklingError, TypeError, AttributeError, RuntimeError) as error:
            raise TypeError(
                f"A split of class {type(split).__qualname__} cannot be sent to Spark's workers: {error}. "
                "Make such an object in the record reader"
            ) from None
        pickles.append(file.getvalue())
    return pickles, list(classes)


def load(data: bytes, classes: list[type]) -> Split:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, number: int) -> type:
            return classes[number]

    return Unpickler(io.BytesIO(data)).load()
