"""How many attempts this process may run at once: its cores, and the limits of its cgroup and of `ulimit -n`."""

import contextlib
import math
import os
import resource
from collections.abc import Iterator

from hadoopy.conf import Configuration
from hadoopy.core import settings

CGROUPS, MEMBERSHIP = "/sys/fs/cgroup", "/proc/self/cgroup"

# What a worker needs besides its sort buffer, and what is left for the driver.
_BASE_MEMORY = 64 << 20
# A supervisor, an attempt and its heartbeat, and a Streaming program with its guard and a thread for its stderr.
_THREADS_EACH = 6
# Each worker takes one descriptor in the driver. These are for the commit, the history and the program itself.
_SPARE_DESCRIPTORS = 24


def cores() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    quotas = [*_limits("cpu", "cpu.max"), *_limits("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us")]
    return min([count, *(math.ceil(quota / period) for quota, period in quotas)])


def workers(conf: Configuration, core_count: int, descriptors_in_use: int) -> int:
    if conf.get(settings.WORKERS) is None:
        count = max(min([core_count, *_room_for_workers(conf)]), 1)
    elif (count := conf.getInt(settings.WORKERS, 1)) < 1:
        raise ValueError(f"{settings.WORKERS} is {count}; it must be at least 1")
    allowed = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    if allowed == resource.RLIM_INFINITY:
        return count
    return max(min(count, allowed - descriptors_in_use - _SPARE_DESCRIPTORS), 1)


def _room_for_workers(conf: Configuration) -> Iterator[int]:
    each = _BASE_MEMORY + int(conf.getFloat(settings.SORT_MB, 100) * 2**20)
    for [memory] in (*_limits("memory", "memory.max"), *_limits("memory", "memory.limit_in_bytes")):
        yield (memory - _BASE_MEMORY) // max(each, _BASE_MEMORY)
    for most, current in _limits("pids", "pids.max", "pids.current"):
        yield (most - current) // _THREADS_EACH - 1


def _limits(controller: str, *names: str) -> Iterator[list[int]]:
    """The numbers in the files `names`, for each cgroup above this process that sets a limit in them."""
    for folder in _cgroups(controller):
        with contextlib.suppress(OSError, ValueError):  # "max", like -1, is no limit
            numbers = [int(word) for name in names for word in _read(f"{folder}/{name}").split()]
            if numbers and min(numbers) > 0:
                yield numbers


def _cgroups(controller: str) -> Iterator[str]:
    try:
        lines = _read(MEMBERSHIP).splitlines()
    except OSError:
        lines = ["0::/", f"1:{controller}:/"]
    for _, controllers, path in (line.split(":", 2) for line in lines):
        if not controllers or controller in controllers.split(","):
            # A container may see its own cgroup at the top, under whatever path it is listed.
            top, parts = f"{CGROUPS}/{controllers and controller}", [*filter(None, path.split("/"))]
            yield from (os.path.join(top, *parts[:depth]) for depth in range(len(parts) + 1))


def _read(path: str) -> str:
    with open(path, "rb", buffering=0) as file:
        return os.fsdecode(file.read())
