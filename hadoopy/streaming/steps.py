"""The components that hand a job's records to programs."""

import contextlib
import itertools
from collections.abc import Iterator
from typing import ClassVar

from hadoopy.conf import Configuration
from hadoopy.core import Sink, Source, copy_records
from hadoopy.core.cache.workdir import task_folder
from hadoopy.core.children.child import Child
from hadoopy.core.children.commands import ProgramError
from hadoopy.core.protocol import MapStep, ReduceStep
from hadoopy.core.scope import Task
from hadoopy.core.shuffle._groups import Groups
from hadoopy.io import EOFException
from hadoopy.mapred import TextInputFormat
from hadoopy.mapreduce.lib import input as new_input
from hadoopy.streaming import commands, debugging, protocols
from hadoopy.streaming._wire import AsTextSink, GroupedSource
from hadoopy.streaming.environment import command_variables
from hadoopy.streaming.exchange import EXIT_IS_FAILURE, Exchange
from hadoopy.streaming.reports import StderrListener
from hadoopy.submit.roles import Role
from hadoopy.util import ReflectionUtils

IGNORE_KEY = "stream.map.input.ignoreKey"


class ProgramStep:
    """Runs the command that the setting `_command_setting` holds."""

    _role: ClassVar[str]
    _command_setting: ClassVar[str]
    _input: ClassVar[str] = protocols.REDUCE_INPUT
    _output: ClassVar[str] = protocols.REDUCE_OUTPUT

    @classmethod
    def _program_name(cls, conf: Configuration) -> str:
        """What explain shows in place of the class."""
        return commands.load(conf, cls._command_setting)

    def _pipe(self, task: Task, source: Source, sink: Sink, with_key: bool = True, needs_input: bool = False) -> None:
        encoder = protocols.encoder_at(task.conf, self._input, source, with_key)
        with self._program(task) as child:
            first = encoder.next_batch()
            batches = itertools.chain([first], iter(encoder.next_batch, b""))
            exchange = Exchange(task, child, lambda: next(batches, b""))
            if needs_input and not first:
                return exchange.discard()
            try:
                copy_records(protocols.decoder_at(task.conf, self._output, exchange), sink)
            except EOFException as error:
                form = protocols.protocol_at(task.conf, self._output).name
                raise child.failure(f"did not write whole {form} records: {error}") from None

    @contextlib.contextmanager
    def _program(self, task: Task) -> Iterator[Child]:
        conf, folder = task.conf, task_folder(task)
        command = commands.load(conf, self._command_setting)
        words = commands.arguments_for(command, conf, folder)
        environment = command_variables(task)
        try:
            with debugging.stderr_copy(task) as copy:
                listener = StderrListener(task, copy)
                with Child(task, words, self._role, variables=environment, on_stderr_line=listener) as child:
                    yield child
        except _Advised:
            raise
        except ProgramError as error:
            advice = commands.shell_advice(command) or commands.shipping_advice(str(error), conf, folder)
            if not advice and str(error).endswith("exited with status 1."):
                advice = f"It printed no error. If that is grep finding nothing, add -D {EXIT_IS_FAILURE}=false."
            raise _Advised(f"{error}\n{advice}".rstrip()) from None


class _Advised(ProgramError):
    """Passes unchanged from a combiner through its mapper."""


def _forget_place(task: Task) -> None:
    # The reader is far ahead of the program, so its place would mislead. An error names the whole split instead.
    task.where = lambda: None


class PipeMapper(ProgramStep, MapStep):
    """Maps with the command in `stream.map.streamprocessor`. Of TextInputFormat's records, it gets only the lines."""

    _role, _command_setting = "the mapper", "stream.map.streamprocessor"
    _input, _output = protocols.MAP_INPUT, protocols.MAP_OUTPUT

    def _run_map(self, task: Task, source: Source, sink: Sink) -> None:
        reads_lines = Role.INPUT_FORMAT.find(task.conf, new_api=False) in (TextInputFormat, new_input.TextInputFormat)
        _forget_place(task)
        self._pipe(task, source, sink, with_key=not task.conf.getBoolean(IGNORE_KEY, reads_lines))


class PipeReducer(ProgramStep, ReduceStep):
    """Reduces with the command in `stream.reduce.streamprocessor`. With no input it runs, but its output is dropped."""

    _role, _command_setting = "the reducer", "stream.reduce.streamprocessor"

    def _run_reduce(self, task: Task, groups: Groups, sink: Sink) -> None:
        _forget_place(task)
        self._pipe(task, GroupedSource(groups), sink, needs_input=True)


class PipeCombiner(PipeReducer):
    """Combines with the command in `stream.combine.streamprocessor`, started anew for each partition of a spill."""

    _role, _command_setting = "the combiner", "stream.combine.streamprocessor"


class TextMapRunner(MapStep):
    """Runs the job's mapper class, and turns whatever it emits into the Text that a program will read."""

    def _run_map(self, task: Task, source: Source, sink: Sink) -> None:
        mapper = ReflectionUtils.newInstance(Role.MAPPER.find(task.conf, new_api=False), task.conf)
        mapper._run_map(task, source, AsTextSink(sink))
