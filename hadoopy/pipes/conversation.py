"""What a task and its Pipes program say to each other."""

import itertools
import threading
from collections.abc import Callable, Sequence

from hadoopy.conf.names import old_names
from hadoopy.core import Sink
from hadoopy.core.children.environment import shareable_settings
from hadoopy.core.counters import Counter
from hadoopy.core.scope import Task
from hadoopy.fs import Path
from hadoopy.io.writables._serializer import Serializer
from hadoopy.pipes._wire import Decoder, Encoder
from hadoopy.pipes.link import launch
from hadoopy.pipes.messages import VERSION, Down, ProtocolError, Up

_OUTPUT_FOLDERS = ("mapreduce.task.output.dir", "mapreduce.output.fileoutputformat.outputdir")

# Holds, as `conversation`, the one that this thread is having, which is how the partitioner finds it.
current = threading.local()


class Conversation:
    """`encoder` takes the task's opening messages; `run` then does the rest."""

    def __init__(self, task: Task, sink: Sink, key_class: type, value_class: type) -> None:
        self.encoder = Encoder()
        self.partition: int | None = None
        self.fraction = 0.0
        self._task = task
        self._done = False
        self._counters: dict[int, Counter] = {}
        self._decoder = Decoder(sink, Serializer(key_class, task.conf), Serializer(value_class, task.conf), self)
        settings = _settings_for_program(task)
        self.encoder.add(Down.START, VERSION)
        self.encoder.add(Down.SET_JOB_CONF, 2 * len(settings), *itertools.chain(*settings.items()))

    def run(self, command: Sequence[str], add_input: Callable[[], bool] | None) -> None:
        """`add_input` encodes a batch and says whether there is more. It is None if the program reads for itself."""
        current.conversation = self
        self._task.where = lambda: None  # The record sent last is far ahead of the one that the program fails on.
        with launch(self._task, command) as link:
            try:
                if add_input:
                    while add_input():
                        link.exchange(self.encoder.take(), self._receive)
                        self._task.tick()
                    self.encoder.add(Down.CLOSE)
                link.exchange(self.encoder.take(), self._receive, lambda: self._done)
            except ProtocolError as error:
                raise link.child.failure(str(error)) from None

    def _receive(self, data: bytes) -> None:
        self._task.tick()
        self._decoder.feed(data)

    def on_message(self, code: int, *fields: object) -> None:
        match code, fields:
            case Up.STATUS, (str(status),):
                self._task.set_status(status)
            case Up.PROGRESS, (float(fraction),):
                self.fraction = min(fraction, 1.0) if fraction > 0 else 0.0
            case Up.REGISTER_COUNTER, (int(number), str(group), str(name)):
                self._counters[number] = self._task.counter(group, name)
            case Up.INCREMENT_COUNTER, (int(number), int(amount)):
                if number not in self._counters:
                    raise ProtocolError(f"incremented counter {number}, which it had not registered")
                self._counters[number].increment(amount)
            case Up.DONE, _:
                self._done = True


def on_disk(path: Path, task: Task) -> Path:
    """The path as a program can open it: one in the stand-in for HDFS becomes the local one."""
    local = path.getFileSystem(task.conf).local_path(path)
    return Path.of("file", "", local) if local else path


def _settings_for_program(task: Task) -> dict[str, str]:
    settings = shareable_settings(task.conf)
    for name in filter(settings.get, _OUTPUT_FOLDERS):
        settings |= dict.fromkeys((name, *old_names(name)), str(on_disk(Path(settings[name]), task)))
    return settings
