"""Which classes a job may declare for its map output, and what to tell a job that writes another."""

from hadoopy import io
from hadoopy.core import settings
from hadoopy.io.writables._serializer import writable_name
from hadoopy.io.writables._values import is_value_class
from hadoopy.java.classes import class_name

_SETTINGS = {"key": settings.MAP_OUTPUT_KEY, "value": settings.MAP_OUTPUT_VALUE}
_CHOICES = {
    "key": "a Writable, such as Text or IntWritable, or tuple",
    "value": "a Writable, such as Text or IntWritable, or tuple, list, dict or numpy.ndarray",
}


class WrongTypeError(TypeError):
    """`remedy` is the setting, and the value of it, under which the record could have been written."""

    remedy: tuple[str, str] | None = None


def _can_be(part: str, cls: type) -> bool:
    if is_value_class(cls):
        return part == "value" or cls is tuple
    return hasattr(cls, "write") and hasattr(cls, "readFields")


def check_declared(part: str, cls: type) -> None:
    """Raises unless `cls` can be the class of shuffled keys or values, as `part` says."""
    if not _can_be(part, cls):
        raise TypeError(
            f"{cls.__qualname__} cannot be shuffled as a {part}, because it is not a Writable. "
            f"Call setMapOutput{part.title()}Class with {_CHOICES[part]}."
        )


def _class_for(item: object) -> type:
    if hasattr(item, "readFields"):
        return type(item)
    stock = getattr(io, writable_name(item), type(item))
    return next(filter(is_value_class, type(item).__mro__), stock)


def wrong_type(step: str, part: str, declared: type, item: object) -> WrongTypeError:
    cls, setter = _class_for(item), f"setMapOutput{part.title()}Class"
    name = "numpy.ndarray" if cls.__name__ == "ndarray" else cls.__name__
    remedy = None
    if step == "combiner":
        advice = f"A combiner must write the types that it reads, those of {setter}."
    elif item is None:
        advice = f"Write the declared type, or call {setter}(NullWritable) if no {part} is ever needed."
    elif _can_be(part, cls):
        advice = f"Call {setter}({name}) on the job, or write the declared type."
        remedy = _SETTINGS[part], class_name(cls)
    else:
        advice = f"A shuffled {part} is {_CHOICES[part]}: write one, and name its class with {setter}."
    error = WrongTypeError(f"the {step} wrote {name} as a {part}, but the job declares {declared.__name__}. {advice}")
    error.remedy = remedy
    return error
