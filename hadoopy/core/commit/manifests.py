"""What an attempt reports that it committed, and what the job's commit says when that cannot be published."""

from collections.abc import Callable
from typing import Protocol, TypeAlias

from hadoopy.core.ids import TaskAttemptID
from hadoopy.fs import FileAlreadyExistsException, Path

SUCCESS = "_SUCCESS"

# The size of each file, by its name below the output folder. A folder's name ends in a slash.
Manifest: TypeAlias = dict[str, int]
# An attempt's manifests, by the place that each is meant for.
Committed: TypeAlias = dict[str, Manifest]


class Publisher(Protocol):
    """How one kind of store takes attempts' files from the staging folder to the output."""

    def check_name(self, name: str) -> None:
        """Raises OSError if the store would refuse the output folder, or a file `name` in it."""

    def setup_task(self, attempt: TaskAttemptID) -> None: ...

    def commit_task(self, attempt: TaskAttemptID, progress: Callable[[], None]) -> Manifest:
        """Makes the attempt's files last, and leaves its `done_path` behind."""

    def manifest(self, attempt: TaskAttemptID) -> Manifest:
        """What the store now has of a committed attempt."""

    def abort_task(self, attempt: TaskAttemptID) -> None: ...

    def publish(self, winners: dict[TaskAttemptID, Manifest], mark: bool, before_success: Callable[[], None]) -> None:
        """Shows every file of the `winners`, and last `_SUCCESS` if `mark`; or raises, and shows none."""

    def clear(self) -> None:
        """Removes the staging folder, with whatever else the job has pending."""


def work_path(staging: Path, attempt: TaskAttemptID) -> Path:
    return staging.child(str(attempt))


def done_path(staging: Path, attempt: TaskAttemptID) -> Path:
    return staging.child(f"{attempt}.done")


def require_files(attempt: TaskAttemptID, reported: Manifest, found: Manifest, staging: Path) -> None:
    for name, size in reported.items():
        # A file that the task never closed may have grown since.
        if found.get(name, -1) < size:
            state = f"has only {found[name]:,} of its {size:,} bytes" if name in found else "is gone"
            raise OSError(
                f"Cannot commit the job: {attempt} committed {name}, which {state}. "
                f"Run the job again, and see that nothing else changes {staging} while it runs"
            )


def written_twice(name: str, first: object, second: object) -> FileAlreadyExistsException:
    return FileAlreadyExistsException(
        f"Two tasks wrote the output file {name}: {first} and {second}. Give each task's file a name of its own, "
        "as FileOutputFormat.getUniqueFile and MultipleOutputs do"
    )


def in_the_way(path: Path) -> FileAlreadyExistsException:
    return FileAlreadyExistsException(
        f"Cannot commit the job: {path} already exists, and output never replaces a file. Choose another output folder"
    )
