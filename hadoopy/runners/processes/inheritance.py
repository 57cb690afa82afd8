"""What an attempt takes over from the program besides its classes: loggers, random generators and open files."""

import contextlib
import gc
import io
import logging
from collections.abc import Callable, Collection, Iterator

import attrs

from hadoopy.core.attempts import describe
from hadoopy.core.events import AttemptFailed, AttemptSucceeded, Event
from hadoopy.core.scope import Task
from hadoopy.runners.packaging.absent import check_none_was_used
from hadoopy.runners.processes import random_seeds
from hadoopy.runners.processes.files import OpenFiles, instances_among, may_have_a_buffer
from hadoopy.runners.processes.logs import Forwarder, LoggerSettings
from hadoopy.runners.processes.reporting import AttemptCrashed, Reporter


@attrs.define(eq=False, repr=False)
class Inheritance:
    loggers: LoggerSettings
    files: OpenFiles
    preparations: list[Callable[[], object]]
    _taken_up: bool = attrs.field(init=False, default=False)

    @classmethod
    def by_fork(cls, descriptors: Collection[int], handlers: list[logging.Handler]) -> "Inheritance":
        """A fork has every object of the program. The log `handlers` that stay in the driver are added to the list."""
        generators = random_seeds.generator_classes()
        if len(generators) > 1 or any(map(may_have_a_buffer, descriptors)):
            kinds = [kind for base in (*generators, io.IOBase.__mro__[1]) for kind in family(base)]
            objects = gc.get_objects()
        else:
            # Quicker, but it finds only the instances of classes that are written in Python.
            kinds = [kind for base in generators for kind in family(base)]
            objects = gc.get_referrers(*kinds) if kinds else []
        found = instances_among(objects, kinds)
        files = OpenFiles(descriptors, [each for each in found if isinstance(each, io.IOBase)])
        own = [each for each in found if isinstance(each, generators)]
        return cls(LoggerSettings(handlers), files, random_seeds.preparations(own))

    def run(self, reporter: Reporter, task: Task, execute: Callable[[Task], AttemptSucceeded | AttemptFailed]) -> Event:
        """Runs an attempt in its own process. One that is used for another attempt carries on as it is."""
        try:
            if not self._taken_up:
                self._taken_up = True
                Forwarder.reporter = reporter
                self.files.separate()
                for prepare in self.preparations:
                    prepare()
            outcome = reporter.run(task, execute)
            if isinstance(outcome, AttemptSucceeded):
                self.files.flush()
                check_none_was_used()
            else:
                with contextlib.suppress(OSError):
                    self.files.flush()
            return outcome
        except Exception as error:
            return AttemptCrashed(task.attempt, *describe(error))


def family(base: type) -> Iterator[type]:
    yield base
    children: list[type] = type.__subclasses__(base)
    for child in children:
        yield from family(child)
