"""A fresh interpreter that forks a launcher for each of a program's jobs.

It keeps the libraries that they have needed, so that only the first job pays for importing one. It never runs the
program's own code, and never has a second thread.
"""

import contextlib
import enum
import fcntl
import functools
import gc
import importlib
import mmap
import os
import pickle
import resource
import signal
import sys
import time

import attrs

from hadoopy.core.attempts import describe
from hadoopy.runners.local import launcher
from hadoopy.runners.packaging import rebuilding
from hadoopy.runners.processes.channel import Channel
from hadoopy.runners.processes.files import identity_of, open_descriptors
from hadoopy.runners.processes.forking import detach, fork, has_one_thread
from hadoopy.runners.processes.native_pools import NativePools, import_all, no_threads

_UNFIT = 3
_SPARE_DESCRIPTORS = 8


@attrs.frozen
class Libraries:
    """The modules that a job's package refers to, those that its tasks may import, and what decides an import."""

    needed: list[str]
    likely: list[str]
    path: list[str]
    environment: dict[str, str]

    def become_importable(self) -> None:
        sys.path[:] = self.path
        importlib.invalidate_caches()
        os.environ.clear()
        os.environ.update(self.environment)
        time.tzset()


@attrs.frozen
class Handover:
    """The descriptor of the packed job, and what a fork of the driver would have inherited from it."""

    package: int
    # The file that each number stood for when the job was packed.
    descriptors: dict[int, tuple[int, int] | None]
    folder: str
    arguments: list[str]
    umask: int
    limits: dict[int, tuple[int, int]]
    cores: set[int] | None


class Loading(enum.Enum):
    ONCE = enum.auto()
    IN_EACH_ATTEMPT = enum.auto()


def main(descriptor: int) -> None:
    driver = Channel(descriptor)
    os.set_inheritable(descriptor, False)
    # Holding these would keep a folder from being unmounted, and a reader of the program's output waiting.
    os.chdir("/")
    os.dup2(1, 2)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    tried: set[str] = set()
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            libraries: Libraries = driver.recv()
            libraries.become_importable()
            with no_threads():
                _preload([*libraries.needed, *libraries.likely], tried)
            gc.freeze()
            signal.signal(signal.SIGCHLD, signal.SIG_IGN)
            with Channel(driver.receive_descriptor()) as control:
                fork(functools.partial(_launch, driver, control, libraries))
    os._exit(0)


def _preload(modules: list[str], tried: set[str]) -> None:
    by_package: dict[str, list[str]] = {}
    for name in modules:
        if name not in tried and name not in sys.modules:
            by_package.setdefault(name.partition(".")[0], []).append(name)
    tried.update(modules)
    # Some of hadoopy's modules import libraries, which must have had their own trial.
    for package, names in sorted(by_package.items(), key=lambda item: item[0] == "hadoopy"):
        if package in sys.stdlib_module_names:
            import_all(names)
        else:
            _import_on_trial(names)


def _import_on_trial(names: list[str]) -> None:
    """A fork imports them, and takes this process's place unless that has given it a thread or an open file."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    if heir := os.fork():
        while (ended := os.wait())[0] != heir:
            pass
        if os.waitstatus_to_exitcode(ended[1]) != _UNFIT:
            os._exit(0)
        return
    descriptors = open_descriptors()
    import_all(names)
    if not has_one_thread() or open_descriptors() != descriptors:
        os._exit(_UNFIT)


def _launch(driver: Channel, control: Channel, libraries: Libraries) -> None:
    """Answers True when it is ready, False if it has come to have threads, or else with what went wrong."""
    driver.close()
    with contextlib.suppress(EOFError, ConnectionError):
        control.send(os.getpid())
        settings, handover, loading = control.recv()
        control = _take_over(control, handover)
        detach()
        pools, job = NativePools(1), functools.cache(functools.partial(_load, handover.package, libraries.needed))
        if loading is Loading.ONCE:
            try:
                with no_threads():
                    job()
            except BaseException as error:
                return control.send(_load_failure(error))
            gc.freeze()
        control.send(is_fit := loading is not Loading.ONCE or has_one_thread())
        if is_fit:
            launcher.serve(control, settings, pools, job)


def _load_failure(error: BaseException) -> str:
    name = rebuilding.loading[-1] if rebuilding.loading else "The job"
    return (
        f"{name} could not be made again in the fresh interpreter that runs the job's tasks ({describe(error)[0]}). "
        "Make it in setup or configure, so that each task has its own"
    )


def _take_over(control: Channel, handover: Handover) -> Channel:
    """Takes the driver's descriptors under their own numbers, and gives the connection a number above them."""
    os.chdir(handover.folder)
    os.umask(handover.umask)
    sys.argv[:] = handover.arguments
    # The driver may have a descriptor from before its limit was lowered.
    with contextlib.suppress(ValueError, OSError):
        most, wanted = resource.getrlimit(resource.RLIMIT_NOFILE)[1], max(handover.descriptors) + _SPARE_DESCRIPTORS
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
    if handover.cores:
        os.sched_setaffinity(0, handover.cores)
    with control:
        control = Channel(fcntl.fcntl(control.fileno(), fcntl.F_DUPFD_CLOEXEC, max(handover.descriptors) + 1))
    for number, identity in handover.descriptors.items():
        if identity_of(received := control.receive_descriptor()) != identity:
            os.close(received)  # Another thread has since used the number for something else.
        elif received != number:
            os.dup2(received, number, inheritable=number == 2)
            os.close(received)
    for limit, values in handover.limits.items():
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(limit, values)
    return control


def _load(package: int, modules: list[str]) -> launcher.HeldJob:
    import_all(modules)
    with mmap.mmap(package, 0, prot=mmap.PROT_READ) as data:
        return launcher.HeldJob(*pickle.loads(data))
