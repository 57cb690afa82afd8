"""Finding a name node of an HDFS that answers, with a client whose reads are never out of date."""

import queue
import threading
from typing import TYPE_CHECKING, Self

import attrs

from hadoopy.conf import Configuration
from hadoopy.fs.path import Path
from hadoopy.fs.remote import client_for, require_extra, seconds
from hadoopy.fs.store import user_name

if TYPE_CHECKING:
    from hdfs_native import Client

_CLIENT_SETTINGS = ("dfs.", "hadoop.security.")
_CONNECT_TIMEOUT = "ipc.client.connect.timeout"
_ACTIVE_ONLY = "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider"
_HEAD_START_SECONDS = 0.5


@attrs.frozen
class NameNodes:
    """All that tells one client from another. The client finds the user by itself."""

    _address: str
    _settings: frozenset[tuple[str, str]]
    _user: str
    _patience: float = attrs.field(eq=False)

    @classmethod
    def of(cls, root: Path, conf: Configuration) -> Self:
        settings = {name: conf.get(name, "").strip() for name, _ in conf if name.startswith(_CLIENT_SETTINGS)}
        address = root.authority
        # An observer lags, and the client does not make it catch up with what other processes have written.
        settings[f"dfs.client.failover.proxy.provider.{address.partition(':')[0]}"] = _ACTIVE_ONLY
        if f"dfs.ha.namenodes.{address}" in settings:
            settings[f"dfs.client.failover.random.order.{address}"] = "false"
        else:
            # With no second name node to turn to, the client would spend minutes trying the first one again.
            settings.setdefault("dfs.client.failover.max.attempts", "2")
            address += ":8020" if root.toUri().getPort() < 0 else ""
        patience = seconds(_CONNECT_TIMEOUT, conf.get(_CONNECT_TIMEOUT, "10s"))
        return cls(address, frozenset(settings.items()), user_name(), patience)

    def client(self) -> "Client":
        return client_for(self, self._first_to_answer)

    def _first_to_answer(self) -> "Client":
        """A client waits without end for a silent name node, so each name node comes first in one client's list."""
        require_extra("hdfs_native", "hdfs", "hdfs")
        names = dict(self._settings).get(f"dfs.ha.namenodes.{self._address}", "").replace(",", " ").split()
        orders = [",".join(names[first:] + names[:first]) for first in range(len(names))] or [""]
        answers: queue.SimpleQueue[Client | Exception] = queue.SimpleQueue()
        problems: list[Exception] = []
        while len(problems) < max(len(names), 1):
            if orders:
                # The client's calls cannot be interrupted, so they run in threads that can be left behind.
                threading.Thread(target=self._ask, args=(orders.pop(0), answers), daemon=True).start()
            try:
                answer = answers.get(timeout=_HEAD_START_SECONDS if orders else self._patience)
            except queue.Empty:
                if not orders:
                    break
            else:
                if not isinstance(answer, Exception):
                    return answer
                problems.append(answer)
        raise ConnectionError(
            f"HDFS at {self._address} does not answer ({str(problems[0])[:300] if problems else 'timed out'}). "
            "Check the address and fs.defaultFS, and that the name node is running"
        )

    def _ask(self, order: str, answers: "queue.SimpleQueue[Client | Exception]") -> None:
        from hdfs_native import Client

        settings = dict(self._settings) | ({f"dfs.ha.namenodes.{self._address}": order} if order else {})
        try:
            # Kept even if it fails: left as garbage, it could be collected in a forked child, which would hang.
            client = client_for((self, order), lambda: Client(f"hdfs://{self._address}", settings))
            client.get_file_info("/")
            answers.put(client)
        except Exception as error:
            answers.put(error)
