import os

import pytest

from hadoopy.conf import Configuration
from hadoopy.runners.local import capacity


@pytest.fixture
def workers(tmp_path, monkeypatch):
    """The number of workers on 64 cores, in the given cgroups."""

    def workers(membership, files):
        for name, text in {"membership": membership, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        return capacity.workers(Configuration(), capacity.cores(), 3)

    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: set(range(64)), raising=False)
    monkeypatch.setattr(capacity, "CGROUPS", str(tmp_path))
    monkeypatch.setattr(capacity, "MEMBERSHIP", str(tmp_path / "membership"))
    return workers


@pytest.mark.parametrize(
    ("membership", "files", "count"),
    [
        ("0::/a/b", {"a/b/cpu.max": "max 100000", "a/b/memory.max": "max"}, 64),
        ("0::/a/b", {"a/b/cpu.max": "800000 100000", "a/cpu.max": "250000 100000"}, 3),
        ("0::/", {"memory.max": str(1 << 30)}, 5),
        ("0::/", {"memory.max": "1000"}, 1),
        ("0::/", {"pids.max": "64", "pids.current": "4"}, 9),
        ("3:cpu,cpuacct:/docker/x", {"cpu/cpu.cfs_quota_us": "200000", "cpu/cpu.cfs_period_us": "100000"}, 2),
        ("3:cpu,cpuacct:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 64),
        ("4:memory:/a", {"memory/a/memory.limit_in_bytes": str(1 << 30)}, 5),
    ],
)
def test_the_tightest_limit_of_any_cgroup_above_the_process_decides(workers, membership, files, count):
    assert workers(membership, files) == count
