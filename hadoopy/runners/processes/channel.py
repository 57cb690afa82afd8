"""Messages and descriptors between two of a job's processes.

`multiprocessing.connection` does the same, but importing it and `socket` takes a twentieth of a small job.
"""

import _socket
import os
import pickle
import select
import struct
import sys
from collections.abc import Iterable
from typing import Any, Self

_SIZE = struct.Struct("=Q")
_DESCRIPTOR = struct.Struct("i")
# A program may have SIGPIPE end it, so that `| head` does.
_NO_SIGNAL = getattr(_socket, "MSG_NOSIGNAL", 0)
# macOS may drop a descriptor whose sender closes it while it is on its way.
_AWAITS_RECEIPT = sys.platform == "darwin"


class Channel:
    """One end. Reading raises EOFError once the other end is closed."""

    def __init__(self, descriptor: int) -> None:
        self._socket = _socket.socket(fileno=descriptor)
        self._socket.setblocking(True)  # whatever `socket.setdefaulttimeout` was told

    @classmethod
    def pair(cls) -> tuple[Self, Self]:
        first, second = _socket.socketpair()
        return cls(first.detach()), cls(second.detach())

    def fileno(self) -> int:
        return self._socket.fileno()

    @property
    def closed(self) -> bool:
        return self.fileno() < 0

    def close(self, *exception: object) -> None:
        self._socket.close()

    def __enter__(self) -> Self:
        return self

    __exit__ = __del__ = close

    def limit_waits(self, seconds: int) -> None:
        """Has a read raise OSError when nothing has come for so long. 0 sets no limit."""
        self._socket.setsockopt(_socket.SOL_SOCKET, _socket.SO_RCVTIMEO, struct.pack("ll", seconds, 0))

    def send_bytes(self, message: bytes) -> None:
        self._socket.sendall(_SIZE.pack(len(message)) + message, _NO_SIGNAL)

    def recv_bytes(self) -> bytes:
        return self._read(*_SIZE.unpack(self._read(_SIZE.size)))

    def _read(self, size: int) -> bytes:
        data = b""
        while len(data) < size:
            if not (more := self._socket.recv(size - len(data), _socket.MSG_WAITALL)):
                raise EOFError
            data += more
        return data

    def send(self, message: object) -> None:
        self.send_bytes(pickle.dumps(message))

    def recv(self) -> Any:
        return pickle.loads(self.recv_bytes())

    def send_descriptor(self, descriptor: int) -> None:
        attachment = _socket.SOL_SOCKET, _socket.SCM_RIGHTS, _DESCRIPTOR.pack(descriptor)
        self._socket.sendmsg([b"d"], [attachment], _NO_SIGNAL)
        if _AWAITS_RECEIPT and not self._socket.recv(1):
            raise ConnectionResetError("the other process has ended")

    def receive_descriptor(self) -> int:
        mark, attachments, _, _ = self._socket.recvmsg(1, _socket.CMSG_SPACE(_DESCRIPTOR.size))
        if not mark:
            raise EOFError
        if _AWAITS_RECEIPT:
            self._socket.sendall(b"r")
        if not attachments or not attachments[0][2]:
            raise OSError("a process of the job has too many files open to be handed another")
        descriptor: int = _DESCRIPTOR.unpack(attachments[0][2])[0]
        os.set_inheritable(descriptor, False)
        return descriptor


def readable(channels: Iterable[Channel], seconds: float) -> list[Channel]:
    """Waits until some have a message or have been closed at the other end, but no longer than `seconds`."""
    by_descriptor, waiting = {channel.fileno(): channel for channel in channels}, select.poll()
    for descriptor in by_descriptor:
        waiting.register(descriptor, select.POLLIN)
    return [by_descriptor[descriptor] for descriptor, _ in waiting.poll(seconds * 1000)]
