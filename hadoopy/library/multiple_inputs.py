"""Several inputs in one job, each with a format and a mapper of its own."""

import collections
from typing import Any

from hadoopy.conf import Configuration
from hadoopy.core import Sink, Source
from hadoopy.core.protocol import Input, MapStep
from hadoopy.core.scope import JobScope, Task
from hadoopy.core.splits import Split
from hadoopy.formats.input_paths import InputPaths
from hadoopy.formats.settings import qualify
from hadoopy.fs import Path
from hadoopy.fs.path import AnyPath
from hadoopy.java.classes import class_name
from hadoopy.library.components import check_component
from hadoopy.util import ReflectionUtils

DIR_FORMATS = "mapreduce.input.multipleinputs.dir.formats"
DIR_MAPPERS = "mapreduce.input.multipleinputs.dir.mappers"
# The mapper for the paths that were added without one.
OTHER_MAPPER = "hadoopy.multipleinputs.mapper"


def add_path(conf: Configuration, path: AnyPath, input_format: type, mapper: type | None) -> None:
    check_component(input_format, Input, "InputFormat")
    _add(conf, DIR_FORMATS, path, input_format)
    if mapper:
        check_component(mapper, MapStep, "Mapper")
        _add(conf, DIR_MAPPERS, path, mapper)


def _add(conf: Configuration, setting: str, path: AnyPath, cls: type) -> None:
    escaped = str(qualify(path, conf)).replace("%", "%25").replace(",", "%2C")
    conf.set(setting, ",".join(filter(None, (conf.getRaw(setting), f"{escaped};{class_name(cls)}"))))


def _by_path(conf: Configuration, setting: str) -> dict[str, str]:
    pairs = (entry.rpartition(";") for entry in conf.getStringCollection(setting))
    return {path.replace("%2C", ",").replace("%25", "%"): name for path, _, name in pairs}


class TaggedInputSplit:
    """A split with the classes that read and map it. It also answers whatever the split itself does, as `getPath`."""

    def __init__(self, split: Split, input_format: type[Input], mapper: type | None) -> None:
        self._split, self._input_format, self._mapper = split, input_format, mapper

    def getInputSplit(self) -> Any:
        """The split as its own format made it."""
        return self._split

    def getLength(self) -> int:
        return self._split.getLength()

    def getInputFormatClass(self) -> type[Input]:
        return self._input_format

    def getMapperClass(self) -> Any:
        return self._mapper

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._split, name)

    def __str__(self) -> str:
        return str(self._split)


class DelegatingInputFormat(Input[TaggedInputSplit]):
    def _plan_splits(self, job: JobScope) -> list[TaggedInputSplit]:
        conf, mappers = job.conf, _by_path(job.conf, DIR_MAPPERS)
        groups = collections.defaultdict(list)
        for path, format_name in _by_path(conf, DIR_FORMATS).items():
            groups[format_name, mappers.get(path)].append(Path(path))
        splits = []
        for (format_name, mapper_name), paths in groups.items():
            own = JobScope(type(conf)(conf), job.job_id)
            InputPaths.setInputPaths(own.conf, *paths)
            input_format: type[Input] = conf.getClassByName(format_name)
            mapper = conf.getClassByName(mapper_name) if mapper_name else conf.getClass(OTHER_MAPPER, None)
            planned = ReflectionUtils.newInstance(input_format, own.conf)._plan_splits(own)
            splits += [TaggedInputSplit(split, input_format, mapper) for split in planned]
        return splits

    def _open_source(self, split: TaggedInputSplit, task: Task) -> Source:
        input_format = ReflectionUtils.newInstance(split.getInputFormatClass(), task.conf)
        return input_format._open_source(split.getInputSplit(), task.view(split=split.getInputSplit()))


class DelegatingMapper(MapStep):
    def _run_map(self, task: Task, source: Source, sink: Sink) -> None:
        if not isinstance(task.split, TaggedInputSplit):
            raise TypeError("The job's input format was replaced after MultipleInputs.addInputPath; remove that call")
        ReflectionUtils.newInstance(task.split.getMapperClass(), task.conf)._run_map(task, source, sink)
