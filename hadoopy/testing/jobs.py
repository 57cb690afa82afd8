"""A whole job on records in memory: map, check, sort, combine and reduce."""

import pathlib
import tempfile
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs

from hadoopy import mapred
from hadoopy.conf import Configuration
from hadoopy.core import settings
from hadoopy.core.class_checks import check_fields
from hadoopy.core.dialect import NEW, OLD
from hadoopy.core.plan import JobPlan
from hadoopy.core.splits import Split
from hadoopy.formats.settings import JobOrConf, conf_of
from hadoopy.fs import Path
from hadoopy.fs.path import AnyPath
from hadoopy.io import IntWritable, LongWritable, Writable
from hadoopy.io.writables._serializer import Serializer
from hadoopy.io.writables._values import is_value_class
from hadoopy.mapreduce.lib.input import FileInputFormat, FileSplit
from hadoopy.submit import submission
from hadoopy.submit.roles import Role
from hadoopy.testing.bench import Bench, Pairs, as_class, declared_classes
from hadoopy.testing.check import CombinerError, ValueOrderWarning, check_job
from hadoopy.testing.pairs import PLAIN, Pair, class_for, plain, snapshot

# pytest leaves this module's frames out of a failure.
__tracebackhide__ = True

# What one map reads: a split, and the pairs that stand for its content unless it is to be read for real.
MapInput = tuple[Split, Pairs | None]

DEFAULT_INPUT_PATH = "somefile"
_CLASS_SETTINGS = (settings.MAP_OUTPUT_KEY, settings.MAP_OUTPUT_VALUE)


def run_job(
    *inputs: str | bytes | pathlib.Path | Iterable[object],
    job: JobOrConf | None = None,
    mapper: object = None,
    reducer: object = None,
    combiner: object = None,
    partitioner: object = None,
    reducers: int | None = None,
    conf: Mapping[str, object] | Configuration | None = None,
    check: bool = True,
) -> list[Pair]:
    """Runs a job in this process and returns its output, reducer by reducer, with stock Writables as plain values.

    Each input stands for one file: its text, a list of its lines, a list of (key, value) pairs, or a `pathlib.Path`.
    `job` is a Job or a JobConf, whose paths and output format are not used. Without one, the classes of the map output
    are inferred.
    `check` raises CombinerError, or warns with ValueOrderWarning, when the answer is not the only one possible.
    """
    described = Configuration() if job is None else _with_classes_declared(conf_of(job))
    for name, value in dict(conf or {}).items():
        described.set(name, value)
    if reducers is not None:
        described.setInt(settings.REDUCES, reducers)
    parts = {Role.MAPPER: mapper, Role.REDUCER: reducer, Role.COMBINER: combiner, Role.PARTITIONER: partitioner}
    plan = plan_for(described, parts)
    with tempfile.TemporaryDirectory(prefix="hadoopy-test-") as folder, Bench.open(plan) as bench:
        files = [pathlib.Path(folder, f"input-{number}") for number in range(len(inputs))]
        maps = [each for content, file in zip(inputs, files, strict=True) for each in _maps_of(plan, content, file)]
        return [Pair(plain(key), plain(value)) for key, value in run_whole(bench, maps, check)]


def plan_for(conf: Configuration, parts: Mapping[Role, object]) -> JobPlan:
    """The plan of the job with these settings and parts, which are classes or instances. Its API is its mapper's."""
    conf = type(conf)(conf)
    given = {role: as_class(part) for role, part in parts.items() if part is not None}
    lead = (
        given.get(Role.MAPPER)
        or given.get(Role.REDUCER)
        or Role.MAPPER.find(conf, not isinstance(conf, mapred.JobConf))
    )
    new_api = not issubclass(lead, mapred.JobConfigurable)
    for role, cls in given.items():
        role.assign(conf, cls, new_api)
    return submission.plan_components(conf, NEW if new_api else OLD)


def run_whole(bench: Bench, maps: Sequence[MapInput], check: bool) -> list[Pair]:
    shuffled = bench.plan.reduces > 0
    outputs = [bench.map(index, split, pairs, shuffled) for index, (split, pairs) in enumerate(maps)]
    written = [pair for output in outputs for pair in output]
    if not shuffled:
        return written
    bench.change_settings(lambda conf: infer_classes(conf, written))
    if check and written:
        verdict = check_job(bench, lambda: [bench.records(bench.sort(output, combine=False)) for output in outputs])
        if verdict.combiner:
            raise CombinerError(str(verdict.combiner))
        if verdict.order:
            warnings.warn(str(verdict.order), ValueOrderWarning, stacklevel=3)
    return bench.reduce([bench.sort(output, combine=True) for output in outputs], range(bench.plan.reduces))


def infer_classes(conf: Configuration, pairs: Pairs) -> None:
    """Declares whichever of the map output's classes the settings leave out, going by `pairs`."""
    for part, (setting, declared) in enumerate(zip(_CLASS_SETTINGS, declared_classes(conf), strict=True)):
        if not declared and (cls := class_for(pair[part] for pair in pairs)):
            if issubclass(cls, Writable):
                check_fields(cls)
            elif not is_value_class(cls):
                raise TypeError(f"a {cls.__name__} cannot be shuffled. Use a Writable, or one of Python's own values.")
            conf.setClass(setting, cls)


def as_map_input(plan: JobPlan, pairs: Pairs, path: AnyPath) -> MapInput:
    """Plain values become Writables; a whole number as a key becomes a LongWritable, as a line's offset is."""
    keys, values = (class_for(pair[part] for pair in pairs) for part in (0, 1))
    keys = LongWritable if keys is IntWritable and all(isinstance(key, int) for key, _ in pairs) else keys

    conf = plan.new_conf()

    def writable(item: object, cls: Any) -> Any:
        return Serializer(cls).coerce(item) if isinstance(item, PLAIN) else snapshot(item, conf)

    split_class = FileSplit if plan.dialect == NEW else mapred.FileSplit
    return split_class(Path(path), 0, 0, []), [(writable(key, keys), writable(value, values)) for key, value in pairs]


def _with_classes_declared(original: Configuration) -> Configuration:
    """A real job gets the default classes where it declares none, and its test must fail as it would."""
    conf = type(original)(original)
    conf.setClass(settings.MAP_OUTPUT_KEY, settings.map_output_key_class(conf))
    conf.setClass(settings.MAP_OUTPUT_VALUE, settings.map_output_value_class(conf))
    return conf


def _maps_of(plan: JobPlan, content: Any, file: pathlib.Path) -> list[MapInput]:
    if isinstance(content, type):
        raise TypeError(f"the positional arguments are inputs; give {content.__name__} by name, as in mapper=...")
    if isinstance(content, pathlib.Path):
        return _maps_of_file(plan, content)
    if not isinstance(content, str | bytes):
        items: list[Any] = list(content.items() if isinstance(content, Mapping) else content)
        if not all(isinstance(item, str) for item in items):
            return [as_map_input(plan, _checked_pairs(items), file.name)]
        content = "".join(line.removesuffix("\n") + "\n" for line in items)
    file.write_bytes(content.encode(errors="surrogateescape") if isinstance(content, str) else content)
    return _maps_of_file(plan, file)


def _maps_of_file(plan: JobPlan, file: pathlib.Path) -> list[MapInput]:
    FileInputFormat.setInputPaths(conf := plan.new_conf(), Path(f"file:{file.absolute()}"))
    return [(split, None) for split in submission.with_splits(attrs.evolve(plan, conf=conf)).splits]


def _checked_pairs(items: list[Any]) -> Pairs:
    for item in items:
        if not isinstance(item, tuple | list) or len(item) != 2:
            raise TypeError(
                f"an input is a string, a list of lines or a list of (key, value) pairs, but it held {item!r}"
            )
    return items
