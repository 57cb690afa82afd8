"""Chains: several mappers, perhaps after a reducer, that run in one task."""

import contextlib
import itertools
from collections.abc import Callable, Sequence
from typing import Any

import attrs

from hadoopy.conf import Configuration
from hadoopy.core import Sink, settings
from hadoopy.core.protocol import MapStep, ReduceStep
from hadoopy.core.scope import Task
from hadoopy.library._relay import Copier, CopyingSink
from hadoopy.library.components import check_component
from hadoopy.library.pull_adapter import PullAdapter
from hadoopy.util import ReflectionUtils

MAP_SIDE, REDUCE_SIDE = "mapreduce.chain.mapper", "mapreduce.chain.reducer"
_CLASSES = ("input.key.class", "input.value.class", "output.key.class", "output.value.class")


def _add_link(conf: Configuration, side: str, cls: type, declared: Sequence[object]) -> None:
    """`declared` is four classes, then the old API's `byValue`, then the link's own settings."""
    classes, rest = [item for item in declared[:4] if isinstance(item, type)], declared[4:]
    if len(classes) < 4:
        raise TypeError(f"After {cls.__qualname__}, give the classes of its input key and value, then of its output's")
    own = next((item for item in rest if isinstance(item, Configuration)), None)
    by_value = not any(item is False for item in rest)
    number = conf.getInt(f"{side}.size", 0)
    if number:
        _check_fit(conf, f"{side}.{number - 1}", cls, classes)
    prefix = f"{side}.{number}"
    conf.setClass(f"{prefix}.class", cls)
    conf.setBoolean(f"{prefix}.byValue", by_value)
    for part, item in zip(_CLASSES, classes, strict=True):
        conf.setClass(f"{prefix}.{part}", item)
    for entry in own or ():
        if value := entry.getValue():
            conf.set(f"{prefix}.config.{entry.getKey()}", value)
        else:
            # A link's own setting may be empty, but an empty one of the job's would not reach the task.
            conf.setBoolean(f"{prefix}.empty.{entry.getKey()}", True)
    conf.setInt(f"{side}.size", number + 1)
    outputs = (
        (settings.MAP_OUTPUT_KEY, settings.MAP_OUTPUT_VALUE)
        if side == MAP_SIDE
        else (settings.OUTPUT_KEY, settings.OUTPUT_VALUE)
    )
    for setting, item in zip(outputs, classes[2:], strict=True):
        conf.setClass(setting, item)


def add_mapper(conf: Configuration, side: str, cls: type, declared: Sequence[object]) -> None:
    check_component(cls, MapStep, "Mapper")
    if side == REDUCE_SIDE and not conf.getInt(f"{side}.size", 0):
        raise RuntimeError("Call ChainReducer.setReducer before ChainReducer.addMapper")
    _add_link(conf, side, cls, declared)


def set_reducer(conf: Configuration, cls: type, declared: Sequence[object]) -> None:
    check_component(cls, ReduceStep, "Reducer")
    if conf.getInt(f"{REDUCE_SIDE}.size", 0):
        raise RuntimeError("The chain's Reducer has already been set")
    _add_link(conf, REDUCE_SIDE, cls, declared)


def _check_fit(conf: Configuration, previous: str, cls: type, classes: Sequence[type]) -> None:
    for part, wanted in zip(("key", "value"), classes, strict=False):
        given = conf.getClass(f"{previous}.output.{part}.class", None)
        if not issubclass(given, wanted):
            raise ValueError(
                f"{cls.__qualname__} takes {wanted.__name__} {part}s, but the link before it writes {given.__name__}"
            )


@attrs.frozen
class Link:
    step: Any
    conf: Configuration
    key_class: type
    value_class: type
    by_value: bool


def feeding(
    link: Sink,
    conf: Configuration,
    key_class: type | None = None,
    value_class: type | None = None,
    by_value: bool = False,
) -> Sink:
    """The way into a started link. Records that have to wait for it are always copied."""
    by_value = by_value or isinstance(link, PullAdapter)
    return CopyingSink(Copier(conf, key_class, by_value), Copier(conf, value_class, by_value), link)


def make_links(conf: Configuration, side: str) -> list[Link]:
    links = [_make_link(conf, f"{side}.{number}") for number in range(conf.getInt(f"{side}.size", 0))]
    if not links:
        call = "ChainMapper.addMapper" if side == MAP_SIDE else "ChainReducer.setReducer"
        raise ValueError(f"The job's chain is empty; call {call}")
    return links


def _make_link(job_conf: Configuration, prefix: str) -> Link:
    conf = type(job_conf)(job_conf)
    for entry in job_conf:
        if entry.getKey().startswith(f"{prefix}.config."):
            conf.set(entry.getKey().removeprefix(f"{prefix}.config."), entry.getValue())
    for name in job_conf.getPropsWithPrefix(f"{prefix}.empty."):
        conf.set(name, "")
    cls, key, value = (job_conf.getClass(f"{prefix}.{part}", None) for part in ("class", *_CLASSES[2:]))
    return Link(ReflectionUtils.newInstance(cls, conf), conf, key, value, conf.getBoolean(f"{prefix}.byValue", True))


# Starts a mapper that can simply be called for each record, and returns a sink that does so; None for any other.
Pusher = Callable[[object, Task, Sink], Sink | None]


def open_tail(links: list[Link], task: Task, sink: Sink, pusher: Pusher, stack: contextlib.ExitStack) -> Sink:
    """Starts every link but the first, and returns what the first writes to. `stack` finishes them in order."""
    for before, link in reversed(list(itertools.pairwise(links))):
        fed = start_link(link, task, sink, pusher)
        stack.callback(fed.close)
        sink = feeding(fed, before.conf, before.key_class, before.value_class, before.by_value)
    return sink


def start_link(link: Link, task: Task, sink: Sink, pusher: Pusher) -> Sink:
    view = task.view(link.conf)
    return pusher(link.step, view, sink) or PullAdapter(lambda source: link.step._run_map(view, source, sink))
