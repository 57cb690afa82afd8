"""Named outputs: how a job declares them, and how a task writes them."""

import functools

import attrs

from hadoopy.conf import Configuration
from hadoopy.core import Sink, settings
from hadoopy.core.protocol import Output
from hadoopy.core.scope import Task
from hadoopy.library.components import check_component
from hadoopy.library.side_files import SideFiles
from hadoopy.util import ReflectionUtils


def check_token(name: object) -> None:
    if not (isinstance(name, str) and name.isascii() and name.isalnum()):
        raise ValueError(f"The output name {name!r} must be a string of the letters A to Z and digits only")


def check_not_part(name: str) -> None:
    if name == "part":
        raise ValueError("An output name cannot be 'part', which the job's own files go by")


@attrs.frozen(eq=False, repr=False)
class Declarations:
    """The settings in which one API keeps its named outputs."""

    listing: str
    prefix: str
    counters: str
    counter_group: str

    def names(self, conf: Configuration) -> list[str]:
        return conf.get(self.listing, "").split()

    def add(self, conf: Configuration, name: str, output_format: type, key_class: type, value_class: type) -> None:
        check_token(name)
        check_not_part(name)
        check_component(output_format, Output, "OutputFormat")
        if name in self.names(conf):
            raise ValueError(f"Named output {name!r} already defined")
        for part, cls in (("format", output_format), ("key", key_class), ("value", value_class)):
            conf.setClass(f"{self.prefix}{name}.{part}", cls)
        conf.set(self.listing, f"{conf.get(self.listing, '')} {name}")

    def setting(self, conf: Configuration, name: str, part: str) -> str:
        """The name of one of a declared output's settings."""
        if name not in self.names(conf):
            known = ", ".join(self.names(conf)) or "none"
            raise ValueError(f"Named output {name!r} not defined (the job has: {known}). Call addNamedOutput for it.")
        return f"{self.prefix}{name}.{part}"

    def class_of(self, conf: Configuration, name: str, part: str) -> type:
        return conf.getClass(self.setting(conf, name, part), None)


class NamedFiles:
    """One MultipleOutputs' files. An `output` of None stands for the job's own format and classes."""

    def __init__(self, declarations: Declarations, task: Task, job_format: type) -> None:
        self._declarations = declarations
        self._task = task
        self._counted = task.conf.getBoolean(declarations.counters, False)
        self._files = SideFiles(task.conf)
        self._kinds: dict[str | None, tuple[type, Task]] = {None: (job_format, task)}

    def _kind(self, output: str | None) -> tuple[type, Task]:
        if output is not None and output not in self._kinds:
            conf = type(self._task.conf)(self._task.conf)
            class_of = functools.partial(self._declarations.class_of, conf, output)
            conf.setClass(settings.OUTPUT_KEY, class_of("key"))
            conf.setClass(settings.OUTPUT_VALUE, class_of("value"))
            self._kinds[output] = class_of("format"), self._task.view(conf)
        return self._kinds[output]

    def open(self, output: str | None, base: str) -> None:
        if output not in self._kinds or base not in self._files:
            check_not_part(base)
            self._files.add(base, functools.partial(_open_sink, *self._kind(output)))

    def write(self, output: str | None, base: str, key: object, value: object) -> None:
        self.open(output, base)
        self._files.write(base, key, value)
        if self._counted:
            self._task.counter(self._declarations.counter_group, base).increment(1)

    def close(self) -> None:
        self._files.close()


def _open_sink(output_format: type[Output], task: Task, base: str) -> Sink:
    return ReflectionUtils.newInstance(output_format, task.conf)._open_sink(task, base)
