"""Output that appears whole or not at all: the logic behind both APIs' FileOutputCommitter.

A job that writes `out` stages it in `.out.hadoopy-staging` beside it. Each attempt writes in a folder of its own there,
and the job's commit publishes the files of the attempts that the driver chose.
"""

import contextlib
import functools
import os
import zlib
from collections.abc import Callable
from typing import TYPE_CHECKING

import attrs

from hadoopy.core.commit.guard import StagingGuard
from hadoopy.core.commit.manifests import DONE, FinalSteps, Manifest, Publisher, work_path
from hadoopy.core.commit.renames import RenamePublisher
from hadoopy.core.ids import TaskAttemptID
from hadoopy.core.scope import JobScope, Task
from hadoopy.fs import FileAlreadyExistsException, FileSystem, Path
from hadoopy.fs.path import AnyPath
from hadoopy.fs.schemes import S3_SCHEMES

if TYPE_CHECKING:
    from hadoopy.conf import Configuration

_BASE_NAME = "mapreduce.output.basename"
_MARK_SUCCESS = "mapreduce.fileoutputcommitter.marksuccessfuljobs"
_CHECKED = "hadoopy.output.checked"
_LONGEST_NAME = 200


def _staging_for(output: Path) -> Path:
    name = os.fsencode(output.getName())
    short = output.getName() if len(name) <= _LONGEST_NAME else f"{zlib.crc32(name):08x}"
    return (output.getParent() or output).child(f".{short}.hadoopy-staging")


@attrs.frozen(eq=False, repr=False)
class Finisher:
    """A format's work on all of a job's files together, wanted where a task has left a file that ends in `suffix`."""

    suffix: str
    finish: Callable[[FileSystem, Path], None]


class StagedOutput:
    """One output folder on its way to being published. An instance keeps no state, so any process can make one."""

    def __init__(self, output_path: AnyPath, conf: "Configuration") -> None:
        self._conf = conf
        self._fs = Path(output_path).getFileSystem(conf)
        self.output = self._fs.makeQualified(output_path)
        self.staging = _staging_for(self.output)
        self._publisher = self._choose_publisher()

    def _choose_publisher(self) -> Publisher:
        if self.output.scheme in S3_SCHEMES:
            from hadoopy.core.commit.uploads import UploadPublisher
            from hadoopy.fs.s3 import S3AFileSystem

            if isinstance(self._fs, S3AFileSystem):
                return UploadPublisher(self._fs, self.staging, self.output)
        return RenamePublisher(self._fs, self.staging, self.output)

    def check(self) -> None:
        """Raises FileAlreadyExistsException if the output exists."""
        local = self._fs.local_path(self.output)
        if os.path.lexists(local) if local else self._fs.exists(self.output):
            raise FileAlreadyExistsException(
                f"Output directory {self.output} already exists. A job never writes over anything: "
                "choose another folder, or remove this one first (hadoopy fs -rm -r)"
            )
        self._conf.set(_CHECKED, str(self.output))

    def setup_job(self, job: JobScope) -> None:
        """Takes the staging folder, which fails while another job is writing the same output."""
        with contextlib.ExitStack() as undo:
            undo.callback(self._release, job)
            self._take(job)
            self._check_names()
            # Another job may have published between this one's check and its set-up.
            if self._conf.get(_CHECKED) == str(self.output):
                self.check()
            undo.pop_all()

    def _take(self, job: JobScope) -> None:
        try:
            self._guard(job).take(job.claims)
        except FileExistsError:
            raise FileAlreadyExistsException(
                f"Another job is writing to {self.output}. Wait for it or choose another folder; "
                f"if no such job is running, remove {self.staging}"
            ) from None
        except OSError as error:
            if error.errno is None:
                raise
            raise type(error)(error.errno, f"Cannot create the output folder {self.output}: {error.strerror}") from None

    def _check_names(self) -> None:
        """A name that the store refuses would otherwise show only when all the work is done."""
        base = self._conf.get(_BASE_NAME) or "part"
        part = Path(self.output, f"{base}-r-00000")
        if not self.output.contains(part) and not Path(base).isAbsolute():
            raise ValueError(f"{_BASE_NAME} is {base!r}, which leads out of the output folder. Give a name without ..")
        name = part.path.removeprefix(f"{self.output.path}/") if self.output.contains(part) else part.getName()
        try:
            self._publisher.check_name(name)
        except OSError as error:
            reason = error.strerror or error
            raise OSError(f"Cannot write {name} in {self.output}: {reason}. Choose another name") from None

    def work_path(self, attempt: TaskAttemptID) -> Path:
        """The attempt's own folder."""
        return work_path(self.staging, attempt)

    def make_work_folder(self, attempt: TaskAttemptID) -> None:
        """On this machine's disk, where a task may write in it with Python's own `open`."""
        if self._fs.local_path(self.staging):
            self._fs.mkdirs(self.work_path(attempt))

    def require_work_folder(self, attempt: TaskAttemptID) -> None:
        """Raises if the attempt's folder is gone. Writes to a removed file succeed, so nothing else would tell."""
        if (folder := self._fs.local_path(self.work_path(attempt))) and not os.path.isdir(folder):
            raise OSError(f"its output folder {folder} was removed while it ran")

    def needs_commit(self, attempt: TaskAttemptID) -> bool:
        return self._publisher.has_files(attempt)

    def commit_task(self, task: Task) -> None:
        """Makes the attempt's files durable, and reports them. They stay hidden until the job commits."""
        if self.needs_commit(task.attempt):
            task.committed[str(self.output)] = self._publisher.commit_task(task.attempt, task.tick)

    def abort_task(self, attempt: TaskAttemptID) -> None:
        self._publisher.abort_task(attempt)

    def commit_job(self, job: JobScope, finisher: Finisher | None = None) -> None:
        """Publishes every file that the job's winners committed, or raises and publishes none."""
        self._guard(job).verify(job.claims)
        winners, finish = self._manifests(job), None
        if finisher and any(name.endswith(finisher.suffix) for manifest in winners.values() for name in manifest):
            finish = functools.partial(finisher.finish, self._fs)
        self._publisher.publish(
            winners, FinalSteps(finish, job.before_success, self._conf.getBoolean(_MARK_SUCCESS, True))
        )
        self._release(job)

    def abort_job(self, job: JobScope) -> None:
        """Removes all that the job staged, and the folders made for it. Another job's staging is left alone."""
        self._guard(job).release(job.claims)

    def _release(self, job: JobScope) -> None:
        # The outcome is settled by now, and the next job clears what this leaves.
        with contextlib.suppress(OSError):
            self.abort_job(job)

    def _manifests(self, job: JobScope) -> dict[TaskAttemptID, Manifest]:
        """The files that each winner reported. Where a program drives the committer by hand, they are listed."""
        place, done = str(self.output), self._done_attempts(job)
        if (winners := job.winners) is None:
            winners = {attempt: {} for attempt in {attempt.getTaskID(): attempt for attempt in sorted(done)}.values()}
        return {
            attempt: committed[place] if place in committed else self._publisher.manifest(attempt)
            for attempt, committed in winners.items()
            if place in committed or attempt in done
        }

    def _done_attempts(self, job: JobScope) -> set[TaskAttemptID]:
        entries = self._fs.listStatus(self.staging) if self._fs.exists(self.staging) else []
        names = [entry.getPath().getName() for entry in entries]
        attempts = (TaskAttemptID.forName(name.removesuffix(DONE)) for name in names if name.endswith(DONE))
        return {attempt for attempt in attempts if attempt and attempt.getJobID() == job.job_id}

    def _guard(self, job: JobScope) -> StagingGuard:
        return StagingGuard(self._fs, self.staging, str(job.job_id), self._publisher.clear)
