"""Output that appears whole or not at all: the logic behind both APIs' FileOutputCommitter.

A job that writes `out` stages it in `.out.hadoopy-staging` beside it. Each attempt writes in a folder of its own there,
and the job's commit publishes the files of the attempts that the driver chose.
"""

import contextlib
import os
import zlib
from collections.abc import Iterable
from typing import TYPE_CHECKING, cast

from hadoopy.core.commit.guard import StagingGuard
from hadoopy.core.commit.renames import RenamePublisher
from hadoopy.core.ids import JobID, TaskAttemptID
from hadoopy.fs import FileAlreadyExistsException, Path
from hadoopy.fs.path import AnyPath
from hadoopy.fs.schemes import S3_SCHEMES

if TYPE_CHECKING:
    from hadoopy.conf import Configuration
    from hadoopy.core.commit.uploads import UploadPublisher
    from hadoopy.fs.s3 import S3AFileSystem

_MARK_SUCCESS = "mapreduce.fileoutputcommitter.marksuccessfuljobs"
_CHECKED = "hadoopy.output.checked"
_DONE = ".done"
_LONGEST_NAME = 200


def _staging_for(output: Path) -> Path:
    name = os.fsencode(output.getName())
    short = output.getName() if len(name) <= _LONGEST_NAME else f"{zlib.crc32(name):08x}"
    return (output.getParent() or output).child(f".{short}.hadoopy-staging")


class StagedOutput:
    """One output folder on its way to being published. An instance keeps no state, so any process can make one."""

    def __init__(self, output_path: AnyPath, conf: "Configuration") -> None:
        self._conf = conf
        self._fs = Path(output_path).getFileSystem(conf)
        self.output = self._fs.makeQualified(output_path)
        self.staging = _staging_for(self.output)
        self._publisher = self._choose_publisher()

    def _choose_publisher(self) -> "RenamePublisher | UploadPublisher":
        if self.output.scheme not in S3_SCHEMES:
            return RenamePublisher(self._fs, self.staging, self.output)
        from hadoopy.core.commit.uploads import UploadPublisher

        return UploadPublisher(cast("S3AFileSystem", self._fs), self.staging, self.output)

    def check(self) -> None:
        """Raises FileAlreadyExistsException if the output exists."""
        local = self._fs.local_path(self.output)
        if os.path.lexists(local) if local else self._fs.exists(self.output):
            raise FileAlreadyExistsException(
                f"Output directory {self.output} already exists. A job never writes over anything: "
                "choose another folder, or remove this one first (hadoopy fs -rm -r)"
            )
        self._conf.set(_CHECKED, str(self.output))

    def setup_job(self, job_id: JobID) -> None:
        """Takes the staging folder, which fails while another job is writing the same output."""
        guard = self._guard(job_id)
        try:
            guard.take()
        except FileExistsError:
            raise FileAlreadyExistsException(
                f"Another job is writing to {self.output}. Wait for it or choose another folder; "
                f"if no such job is running, remove {self.staging}"
            ) from None
        except OSError as error:
            guard.release()
            if error.errno is None:
                raise
            raise type(error)(error.errno, f"Cannot create the output folder {self.output}: {error.strerror}") from None
        self._check_again(guard)

    def _check_again(self, guard: StagingGuard) -> None:
        """Another job may have published between this one's check and its set-up."""
        if self._conf.get(_CHECKED) != str(self.output):
            return
        try:
            self.check()
        except OSError:
            guard.release()
            raise
        finally:
            self._conf.unset(_CHECKED)

    def work_path(self, attempt: TaskAttemptID) -> Path:
        """The attempt's own folder, which comes into being with its first file."""
        return self.staging.child(str(attempt))

    def _done_path(self, attempt: TaskAttemptID) -> Path:
        return self.staging.child(f"{attempt}{_DONE}")

    def needs_commit(self, attempt: TaskAttemptID) -> bool:
        return self._fs.exists(self.work_path(attempt))

    def commit_task(self, attempt: TaskAttemptID) -> None:
        """Marks the attempt's files as complete. They stay hidden until the job commits."""
        if self.needs_commit(attempt):
            self._publisher.commit_task(self.work_path(attempt), self._done_path(attempt))

    def abort_task(self, attempt: TaskAttemptID) -> None:
        self._publisher.abort_task(self.work_path(attempt), self._done_path(attempt))

    def commit_job(self, job_id: JobID, winners: Iterable[TaskAttemptID] | None = None) -> None:
        """Publishes the winners' files; with None, those of each task's last committed attempt."""
        guard = self._guard(job_id)
        guard.verify()
        committed = self._committed()
        if winners is None:
            attempts = filter(None, map(TaskAttemptID.forName, committed))
            ours = sorted(attempt for attempt in attempts if attempt.getJobID() == job_id)
            winners = {attempt.getTaskID(): attempt for attempt in ours}.values()
        done = [self._done_path(attempt) for attempt in winners if str(attempt) in committed]
        self._publisher.publish(done, self._conf.getBoolean(_MARK_SUCCESS, True))
        # The job has succeeded by now, and the next one clears what this leaves.
        with contextlib.suppress(OSError):
            guard.release()

    def abort_job(self, job_id: JobID) -> None:
        """Removes all that the job staged, and the folders made for it. Another job's staging is left alone."""
        self._guard(job_id).release()

    def _committed(self) -> set[str]:
        entries = self._fs.listStatus(self.staging) if self._fs.exists(self.staging) else []
        names = (entry.getPath().getName() for entry in entries)
        return {name.removesuffix(_DONE) for name in names if name.endswith(_DONE)}

    def _guard(self, job_id: JobID) -> StagingGuard:
        return StagingGuard(self._fs, self.staging, job_id, self._publisher.clear)
