"""Starts a Pipes program and holds the authenticated loopback connection to it."""

import base64
import contextlib
import hmac
import pathlib
import secrets
import select
import socket
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence

from hadoopy.core import settings
from hadoopy.core.children.child import Child
from hadoopy.core.children.commands import ProgramError
from hadoopy.core.children.processes import describe_exit
from hadoopy.core.scope import Task
from hadoopy.pipes._wire import Encoder
from hadoopy.pipes.messages import Down, Up
from hadoopy.streaming.environment import task_variables

CONNECT_TIMEOUT = "hadoopy.pipes.connect.timeout"

_CHUNK = 1 << 17
_POLL_MILLISECONDS = 50
# The time that a program gets, once its connection has ended, to finish what it prints and to exit.
_EXIT_SECONDS = 5
_PORT_VARIABLES = ("mapreduce_pipes_command_port", "mapreduce.pipes.command.port", "hadoop.pipes.command.port")
_SECRET_VARIABLES = ("hadoop_pipes_shared_secret_location", "hadoop.pipes.shared.secret.location")


@contextlib.contextmanager
def launch(task: Task, command: Sequence[str]) -> Iterator["Link"]:
    secret, first_contact = secrets.token_hex(20).encode(), _FirstContact(task)
    first_contact.check()
    with socket.create_server(("127.0.0.1", 0)) as server, tempfile.NamedTemporaryFile(prefix="pipes-") as secret_file:
        secret_file.write(secret)
        secret_file.flush()
        variables = task_variables(task)
        # A program linked with the library of an earlier Hadoop looks for the names with dots.
        variables |= dict.fromkeys(_PORT_VARIABLES, str(server.getsockname()[1]))
        variables |= dict.fromkeys(_SECRET_VARIABLES, secret_file.name)
        with Child(task, command, "the Pipes program", variables=variables, piped=False) as child:
            limit = task.conf.getLong(CONNECT_TIMEOUT, 5000) / 1000
            with _accept(server, child, limit, first_contact) as connection:
                link = Link(connection, server, child)
                link.authenticate(secret, limit)
                yield link
            child.poll(_EXIT_SECONDS)


class _FirstContact:
    """Shared by the job's attempts on a machine, so that only the first wait for a program that never connects."""

    def __init__(self, task: Task) -> None:
        folder = pathlib.Path(task.conf.get(settings.LOCAL_DIR) or task.scratch)
        self._made, self._missed = folder / ".pipes-connected", folder / ".pipes-silent"

    def check(self) -> None:
        if self._missed.exists() and not self._made.exists() and (reason := self._missed.read_text("utf-8")):
            raise ProgramError(reason)

    def made(self) -> None:
        self._made.touch()

    def missed(self, error: ProgramError) -> ProgramError:
        self._missed.write_text(str(error), "utf-8", "backslashreplace")
        return error


def _accept(server: socket.socket, child: Child, limit: float, first_contact: _FirstContact) -> socket.socket:
    server.settimeout(_POLL_MILLISECONDS / 1000)
    deadline = time.monotonic() + limit
    advice = "Its main function must call HadoopPipes::runTask; a program that reads standard input is for Streaming."
    while (status := child.poll()) is None:
        with contextlib.suppress(TimeoutError):
            connection = server.accept()[0]
            first_contact.made()
            return connection
        if time.monotonic() > deadline:
            advice += f" If it is slow to start, raise {CONNECT_TIMEOUT}."
            raise first_contact.missed(child.failure(f"did not connect within {limit:g} s", advice))
    raise child.failure(f"{describe_exit(status)} without connecting", advice if status >= 0 else "")


def _digest(secret: bytes, message: bytes) -> bytes:
    return base64.b64encode(hmac.digest(secret, message, "sha1"))


def _encode(*fields: object) -> bytes:
    encoder = Encoder()
    encoder.add(*fields)
    return encoder.take()


class Link:
    """Always reads while it writes, so neither side can wait on the other's full buffer."""

    def __init__(self, connection: socket.socket, server: socket.socket, child: Child) -> None:
        self.child = child
        self._connection, self._server = connection, server
        connection.setblocking(False)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._events = select.poll()
        self._events.register(server, select.POLLIN)

    def authenticate(self, secret: bytes, limit: float) -> None:
        challenge = secrets.token_hex(16).encode()
        proof = _digest(secret, challenge)
        expected = _encode(Up.AUTHENTICATION_RESP, _digest(secret, proof))
        answer = bytearray()
        deadline = time.monotonic() + limit
        request = _encode(Down.AUTHENTICATION_REQ, proof, challenge)
        self.exchange(request, answer.extend, lambda: len(answer) >= len(expected) or time.monotonic() > deadline)
        if not hmac.compare_digest(answer, expected):
            raise self.child.failure("did not authenticate", "Link it with the libraries in `hadoopy home`.")

    def exchange(self, data: bytes, receive: Callable[[bytes], None], until: Callable[[], bool] = lambda: True) -> None:
        """Sends `data`, and hands whatever arrives to `receive`, until all is sent and `until` holds."""
        unsent = memoryview(data)
        while unsent or not until():
            ready = self._wait(select.POLLIN | select.POLLOUT if unsent else select.POLLIN)
            if ready & ~select.POLLOUT:
                receive(self._read())
            if ready & select.POLLOUT:
                # If the program has gone, the next read says how.
                with contextlib.suppress(BlockingIOError, ConnectionError):
                    unsent = unsent[self._connection.send(unsent) :]

    def _wait(self, events: int) -> int:
        self._events.register(self._connection, events)
        exited = self.child.poll() is not None
        ready = dict(self._events.poll(_POLL_MILLISECONDS))
        if self._server.fileno() in ready:
            # Hadoop's own library connects again every few seconds, to learn whether the task is still there.
            with contextlib.suppress(OSError):
                self._server.accept()[0].close()
        if exited and not ready:
            raise self._departure()
        return ready.get(self._connection.fileno(), 0)

    def _read(self) -> bytes:
        with contextlib.suppress(ConnectionError):
            if data := self._connection.recv(_CHUNK):
                return data
        raise self._departure()

    def _departure(self) -> ProgramError:
        status = self.child.poll(_EXIT_SECONDS)
        # A main function that returns runTask's result exits with 0 on failure, so that status tells nothing.
        return self.child.failure(f"{describe_exit(status) if status else 'stopped'} before it had finished the task")
