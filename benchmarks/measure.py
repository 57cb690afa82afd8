"""Times one whole process, from before it starts until it has exited."""

import contextlib
import os
import subprocess
import threading
import time

import psutil
from attrs import frozen

from benchmarks.serial import Profile, profile

SAMPLE_SECONDS = 0.5


@frozen
class Measurement:
    seconds: float
    cpu_seconds: float
    peak_mb: float
    profile: Profile | None


class MemoryWatch(threading.Thread):
    """Finds the largest of some processes and their descendants, even those that no parent waits for."""

    def __init__(self, roots):
        super().__init__(daemon=True)
        self._roots = roots
        self.done = threading.Event()
        self.peak = 0

    def run(self):
        while not self.done.wait(SAMPLE_SECONDS):
            for root in self._roots:
                with contextlib.suppress(psutil.NoSuchProcess):
                    for process in [root, *root.children(recursive=True)]:
                        self.peak = max(self.peak, peak_of(process))


def peak_of(process):
    """The most memory that a process has held so far, which a sample of its present size could miss."""
    with contextlib.suppress(OSError), open(f"/proc/{process.pid}/status") as status:
        return next((1024 * int(line.split()[1]) for line in status if line.startswith("VmHWM")), 0)
    return 0


def measure(command, folder, servers=()):
    """Run `command` in `folder`, which also takes its temporary files. `servers` count towards peak memory."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("HADOOP_")}
    environment |= {"TMPDIR": str(folder), "XDG_STATE_HOME": str(folder), "SPARK_LOCAL_IP": "127.0.0.1"}
    os.sync()  # The side before must not leave this one its writing.
    with open(folder / "log", "wb") as log:
        began, started = time.time(), time.perf_counter()
        child = subprocess.Popen(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        process = psutil.Process(child.pid)
        watch = MemoryWatch([process, *servers])
        watch.start()
        os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOWAIT)
        seconds = time.perf_counter() - started
    # Until it is waited for, a process's own time can be told from its children's.
    own = process.cpu_times()
    _, status, usage = os.wait4(child.pid, 0)
    watch.done.set()
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise ChildProcessError(f"status {child.returncode}:\n{(folder / 'log').read_text(errors='replace')[-3000:]}")
    parts = profile(
        folder / "hadoopy/jobs", began, began + seconds, own.user + own.system, len(os.sched_getaffinity(0))
    )
    return Measurement(seconds, usage.ru_utime + usage.ru_stime, max(usage.ru_maxrss * 1024, watch.peak) / 1e6, parts)
