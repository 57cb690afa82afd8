"""Where records live: a private folder for each job, locked while the job's driver is alive."""

import contextlib
import fcntl
import os
import re

from hadoopy.conf import Configuration

VERSION = 1
DEFAULT_MAX_JOBS = 200

SUMMARY = "job.json"
NEXT_SUMMARY = "job.json.new"
JOURNAL = "events.jsonl"
KILL = "kill"
_JOB_ID = re.compile(r"job_[A-Za-z0-9]+_[0-9]+")


def history_folder(conf: Configuration) -> str:
    """The local folder that holds the records."""
    state = os.environ.get("XDG_STATE_HOME", "")
    if not os.path.isabs(state):  # the XDG specification says to ignore a relative path
        state = "~/.local/state"
    return os.path.abspath(os.path.expanduser(conf.get("hadoopy.history.dir") or f"{state}/hadoopy/jobs"))


def is_job_id(name: str) -> bool:
    return _JOB_ID.fullmatch(name) is not None


def job_folders(root: str) -> list[str]:
    try:
        return [f"{root}/{name}" for name in filter(_JOB_ID.fullmatch, os.listdir(root))]
    except FileNotFoundError:
        return []


def create(folder: str) -> int:
    """Makes a job's folder and returns its open journal, whose lock lasts until it is closed or the driver dies."""
    os.makedirs(os.path.dirname(folder), 0o700, exist_ok=True)
    os.mkdir(folder, 0o700)
    journal = _open_private(os.path.join(folder, JOURNAL), os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    fcntl.flock(journal, fcntl.LOCK_EX)
    return journal


def write_summary(folder: str, text: str) -> None:
    with open(os.path.join(folder, NEXT_SUMMARY), "w", encoding="ascii", opener=_open_private) as file:
        file.write(text)
    os.replace(os.path.join(folder, NEXT_SUMMARY), os.path.join(folder, SUMMARY))


def driver_is_alive(folder: str) -> bool:
    try:
        with open(os.path.join(folder, JOURNAL), "rb") as journal:
            fcntl.flock(journal, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    except FileNotFoundError:
        pass
    return False


def request_kill(folder: str) -> None:
    os.close(_open_private(os.path.join(folder, KILL), os.O_WRONLY | os.O_CREAT))


def kill_requested(folder: str) -> bool:
    return os.path.exists(os.path.join(folder, KILL))


def prune(root: str, keep: int) -> None:
    """Removes all but the `keep` most recent records. Running jobs stay, and so does any file that is not ours."""
    folders = job_folders(root)
    if len(folders) <= keep:
        return
    for folder in sorted(folders, key=_last_change, reverse=True)[keep:]:
        with contextlib.suppress(OSError):  # another job may be pruning too
            if not driver_is_alive(folder):
                _remove(folder)


def _last_change(folder: str) -> int:
    try:
        return os.stat(folder).st_mtime_ns
    except FileNotFoundError:
        return 0


def _remove(folder: str) -> None:
    for name in (SUMMARY, NEXT_SUMMARY, JOURNAL, KILL):
        with contextlib.suppress(FileNotFoundError):
            os.remove(os.path.join(folder, name))
    os.rmdir(folder)


def _open_private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
