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
from hadoopy.core.plan import summarize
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
from hadoopy.streaming.intake import Intake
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
        intake = Intake(source, encoder.next_batch, task.progress)
        with self._program(task) as child, contextlib.ExitStack() as following:
            first = intake.next_batch()
            batches = itertools.chain([first], iter(intake.next_batch, b""))
            exchange = Exchange(task, child, lambda: next(batches, b""))
            if needs_input and not first:
                return exchange.discard()
            following.enter_context(self._following(task, intake, exchange))
            try:
                copy_records(protocols.decoder_at(task.conf, self._output, exchange), sink)
            except EOFException as error:
                form = protocols.protocol_at(task.conf, self._output).name
                raise child.failure(f"did not write whole {form} records: {error}") from None

    @contextlib.contextmanager
    def _following(self, task: Task, intake: Intake, exchange: Exchange) -> Iterator[None]:
        """Has the task's progress, and the place of its failure, go by what the program has read."""
        read_so_far, task.progress = task.progress, lambda: intake.progress(exchange.taken())
        try:
            yield
        except Exception:
            if not intake.reader_failed:
                place = self._place(task, count) if (count := intake.records(exchange.taken())) else None
                task.where = lambda: place
            raise
        task.progress = read_so_far

    def _place(self, task: Task, count: int) -> str:
        return f"{_first(count, 'line')} of its input"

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
            advice = commands.shell_advice(command) or commands.shipping_advice(error.stderr, conf, folder)
            if not advice and error.status == 1 and not error.stderr:
                advice = f"It printed no error. If that is grep finding nothing, add -D {EXIT_IS_FAILURE}=false."
            raise _Advised(f"{error}\n{advice}".rstrip()) from None


class _Advised(ProgramError):
    """Passes unchanged from a combiner through its mapper."""


def _first(count: int, unit: str) -> str:
    return f"{unit}s 1 to {count:,}" if count > 1 else f"{unit} 1"


def _reads_lines(task: Task) -> bool:
    return Role.INPUT_FORMAT.find(task.conf, new_api=False) in (TextInputFormat, new_input.TextInputFormat)


class PipeMapper(ProgramStep, MapStep):
    """Maps with the command in `stream.map.streamprocessor`. Of TextInputFormat's records, it gets only the lines."""

    _role, _command_setting = "the mapper", "stream.map.streamprocessor"
    _input, _output = protocols.MAP_INPUT, protocols.MAP_OUTPUT

    def _run_map(self, task: Task, source: Source, sink: Sink) -> None:
        self._pipe(task, source, sink, with_key=not task.conf.getBoolean(IGNORE_KEY, _reads_lines(task)))

    def _place(self, task: Task, count: int) -> str:
        split = summarize(task.split)
        if split.path and not split.start and _reads_lines(task):
            return f"{split.path.removeprefix('file:')}, {_first(count, 'line')}"
        return f"{_first(count, 'line' if _reads_lines(task) else 'record')} of the split {split.description}"


class PipeReducer(ProgramStep, ReduceStep):
    """Reduces with the command in `stream.reduce.streamprocessor`. With no input it runs, but its output is dropped."""

    _role, _command_setting = "the reducer", "stream.reduce.streamprocessor"

    def _run_reduce(self, task: Task, groups: Groups, sink: Sink) -> None:
        self._pipe(task, GroupedSource(groups), sink, needs_input=True)


class PipeCombiner(PipeReducer):
    """Combines with the command in `stream.combine.streamprocessor`, started anew for each partition of a spill."""

    _role, _command_setting = "the combiner", "stream.combine.streamprocessor"

    @contextlib.contextmanager
    def _following(self, task: Task, intake: Intake, exchange: Exchange) -> Iterator[None]:
        # The task's progress and place stay the mapper's.
        yield


class TextMapRunner(MapStep):
    """Runs the job's mapper class, and turns whatever it emits into the Text that a program will read."""

    def _run_map(self, task: Task, source: Source, sink: Sink) -> None:
        mapper = ReflectionUtils.newInstance(Role.MAPPER.find(task.conf, new_api=False), task.conf)
        mapper._run_map(task, source, AsTextSink(sink))
