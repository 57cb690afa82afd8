"""A launcher for a driver that must not be forked: it comes from a fresh interpreter, and is sent the packed job."""

import contextlib
import logging
import os
import resource
import subprocess
import sys
import threading
from collections.abc import Iterable
from typing import IO

import hadoopy
from hadoopy.core.children.processes import kill_group
from hadoopy.core.commit.claims import Claims
from hadoopy.runners.local import server
from hadoopy.runners.local.launcher import Launcher, LauncherSettings
from hadoopy.runners.packaging.modules import CLIENTS
from hadoopy.runners.packaging.pickling import Packer
from hadoopy.runners.processes.channel import Channel, readable
from hadoopy.runners.processes.files import identity_of, open_descriptors
from hadoopy.runners.scheduler import Tasks

_WHEN = "on macOS" if sys.platform == "darwin" else "when a program has threads, as NumPy gives it"
_DESTINATION = f"tasks, which start in a fresh interpreter {_WHEN}"
# hadoopy is imported from the driver's own folder, since the rest of the path may hold another copy.
_BOOT = (
    "import sys; sys.path[:] = sys.argv[2:]; import hadoopy; del sys.path[0]; "
    "import hadoopy.runners.local.server as server; server.main(int(sys.argv[1]))"
)
_LIMITS = [getattr(resource, f"RLIMIT_{name}") for name in ("NOFILE", "AS", "DATA", "FSIZE", "CPU", "CORE", "STACK")]


class _Server:
    """The fresh interpreter. It is kept for the program's later jobs, and ends when the program does."""

    def __init__(self) -> None:
        self._reset()
        os.register_at_fork(after_in_child=self._reset)

    def _reset(self) -> None:
        self._lock = threading.Lock()
        self._connection: Channel | None = None

    def start(self) -> None:
        """Does not wait, so that the interpreter can get ready while the job is packed."""
        with self._lock:
            # The server sends nothing, so a connection that can be read means that it has died.
            if not self._connection or readable([self._connection], 0):
                self._connection = self._spawn()

    def ask(self, libraries: server.Libraries) -> Channel:
        """A connection to a new launcher, which waits for its job."""
        with self._lock:
            # After an interruption, half a request may have been sent.
            connection, self._connection = self._connection or self._spawn(), None
            ours, theirs = Channel.pair()
            with theirs:
                connection.send(libraries)
                connection.send_descriptor(theirs.fileno())
            self._connection = connection
            return ours

    def _spawn(self) -> Channel:
        ours, theirs = Channel.pair()
        options = [option for option in vars(subprocess)["_args_from_interpreter_flags"]() if option != "-i"]
        home = os.path.dirname(os.path.dirname(os.path.abspath(hadoopy.__file__)))
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, *options, "-P", "-c", _BOOT, str(theirs.fileno()), home, *_import_path()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                process_group=0,
            )
        # The server is never waited for. This keeps Popen from warning that it still runs.
        self._process.returncode = 0
        return ours


_server = _Server()


def fresh_launcher(
    settings: LauncherSettings, tasks: Tasks, claims: Claims, log_handlers: list[logging.Handler]
) -> Launcher:
    """Returns once the launcher has the job. The log handlers that stay in the driver are added to the list."""
    _server.start()
    path = os.path.join(tasks.scratch, "job")
    with open(os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o777), "r+b") as package:
        os.unlink(path)
        packer = Packer(package, tasks.plan, True, _DESTINATION)
        packer.pack(tasks, claims)
        package.flush()
        log_handlers += packer.log_handlers
        try:
            # Loading it may start threads, in a library's import or an object's `__setstate__`.
            launchers = (_launch(settings, packer, package, loading) for loading in server.Loading)
            return next(filter(None, launchers))
        except (EOFError, ConnectionError):
            raise OSError(f"The interpreter that starts the job's tasks, {sys.executable}, has ended") from None


def _launch(settings: LauncherSettings, packer: Packer, package: IO[bytes], loading: server.Loading) -> Launcher | None:
    libraries, handover = _modules_to_import(packer), _handover(packer, package)
    with contextlib.ExitStack() as undo:
        control = undo.enter_context(_server.ask(libraries))
        pid = control.recv()
        try:
            control.send((settings, handover, loading))
            _send_descriptors(control, handover.descriptors)
            answer = control.recv()
        except KeyboardInterrupt:
            kill_group(pid)
            raise
        if isinstance(answer, str):
            raise TypeError(answer)
        if answer:
            undo.pop_all()
        return Launcher(control) if answer else None


def _modules_to_import(packer: Packer) -> server.Libraries:
    """Of each package that the job refers to, every module that the program has imported, in the same order."""
    packages = {name.partition(".")[0] for name in packer.imports} | {"hadoopy"}
    loaded = [
        (name, name.partition(".")[0])
        for name, module in sys.modules.copy().items()
        if name.partition(".")[0] in {*packages, *CLIENTS} and module and not packer.definitions.own.has(module)
    ]
    return server.Libraries(
        needed=[name for name, package in loaded if package in packages and not name.endswith("__main__")],
        likely=[name for name, package in loaded if package not in packages],
        path=_import_path(),
        environment=dict(os.environ),
    )


def _import_path() -> list[str]:
    return [os.path.abspath(folder) for folder in sys.path if isinstance(folder, str)]


def _handover(packer: Packer, package: IO[bytes]) -> server.Handover:
    return server.Handover(
        package=package.fileno(),
        descriptors=packer.descriptors
        | {number: identity_of(number) for number in (package.fileno(), *_inheritable())},
        folder=os.getcwd(),
        arguments=sys.argv,
        # Asking for the mask would change it, under the feet of the other threads.
        umask=~os.fstat(package.fileno()).st_mode & 0o777,
        limits={limit: resource.getrlimit(limit) for limit in _LIMITS},
        cores=os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None,
    )


def _inheritable() -> list[int]:
    """What any program that the driver started would get. Of the standard streams, only stderr is of use."""
    found, most = [], resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    for descriptor in open_descriptors():
        with contextlib.suppress(OSError):
            found += (
                [descriptor]
                if descriptor >= 2 and not 0 < most <= descriptor and os.get_inheritable(descriptor)
                else []
            )
    return found


def _send_descriptors(control: Channel, descriptors: Iterable[int]) -> None:
    with open(os.devnull, "rb") as nothing:
        for descriptor in descriptors:
            try:
                control.send_descriptor(descriptor)
            except ConnectionError:
                raise
            except OSError:  # Another thread has just closed it.
                control.send_descriptor(nothing.fileno())
