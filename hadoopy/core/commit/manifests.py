"""What an attempt reports that it committed, and what the job's commit says when that cannot be published."""

from collections.abc import Callable
from typing import Protocol, TypeAlias

import attrs

from hadoopy.core.ids import TaskAttemptID
from hadoopy.fs import FileAlreadyExistsException, Path

SUCCESS = "_SUCCESS"
DONE = ".done"

# The size of each file, by its name below the output folder. A folder's name ends in a slash.
Manifest: TypeAlias = dict[str, int]
# An attempt's manifests, by the place that each is meant for.
Committed: TypeAlias = dict[str, Manifest]


@attrs.frozen(eq=False, repr=False)
class FinalSteps:
    """The steps of a job's commit that follow the gathering of its files, in their order."""

    # Is handed the folder that holds all the files, and may change them.
    finish: Callable[[Path], None] | None
    before_success: Callable[[], None]
    marks_success: bool


class Publisher(Protocol):
    """How one kind of store takes attempts' files from the staging folder to the output."""

    def check_name(self, name: str) -> None:
        """Raises OSError if the store would refuse the output folder, or a file `name` in it."""

    def has_files(self, attempt: TaskAttemptID) -> bool:
        """Whether the attempt has anything to commit."""

    def commit_task(self, attempt: TaskAttemptID, progress: Callable[[], None]) -> Manifest:
        """Makes the attempt's files durable, and then creates its `done_path`."""

    def manifest(self, attempt: TaskAttemptID) -> Manifest:
        """What the store now has of a committed attempt."""

    def abort_task(self, attempt: TaskAttemptID) -> None: ...

    def publish(self, winners: dict[TaskAttemptID, Manifest], final: FinalSteps) -> None:
        """Puts every file of the `winners` in the output, and then `_SUCCESS`; or raises, and leaves none there."""

    def clear(self) -> None:
        """Removes the staging folder, with whatever else the job has pending."""


def work_path(staging: Path, attempt: TaskAttemptID) -> Path:
    return staging.child(str(attempt))


def done_path(staging: Path, attempt: TaskAttemptID) -> Path:
    return staging.child(f"{attempt}{DONE}")


def require_files(attempt: TaskAttemptID, reported: Manifest, found: Manifest, staging: Path) -> None:
    for name, size in reported.items():
        # A file that the task never closed may have grown since.
        if found.get(name, -1) < size:
            state = f"has only {found[name]:,} of its {size:,} bytes" if name in found else "is gone"
            raise OSError(
                f"Cannot commit the job: {attempt} committed {name}, which {state}. "
                f"Run the job again, and see that nothing else changes {staging} while it runs"
            )


def require_distinct(winners: dict[TaskAttemptID, Manifest], present: Manifest, output: Path) -> None:
    """Raises if two files, or a file and a folder, would get one name. `present` is what the output already holds."""
    owners: dict[str, tuple[TaskAttemptID | None, bool]] = {
        name: (None, is_file) for entry in present for name, is_file in _names_taken(entry)
    }
    for attempt, manifest in winners.items():
        for name, is_file in (pair for entry in manifest for pair in _names_taken(entry)):
            if name in owners and (is_file or owners[name][1]):
                first = owners[name][0]
                raise _written_twice(name, first, attempt) if first else in_the_way(output.child(name))
            owners.setdefault(name, (attempt, is_file))


def _names_taken(entry: str) -> list[tuple[str, bool]]:
    """Each name that a manifest's entry needs, and whether it needs it as a file."""
    folders = [(entry[:end], False) for end, character in enumerate(entry) if character == "/"]
    return folders if entry.endswith("/") else [*folders, (entry, True)]


def _written_twice(name: str, first: TaskAttemptID, second: TaskAttemptID) -> FileAlreadyExistsException:
    return FileAlreadyExistsException(
        f"Two tasks wrote the output file {name}: {first} and {second}. Give each task's file a name of its own, "
        "as FileOutputFormat.getUniqueFile and MultipleOutputs do"
    )


def in_the_way(path: Path) -> FileAlreadyExistsException:
    return FileAlreadyExistsException(
        f"Cannot commit the job: {path} already exists, and output never replaces a file. Choose another output folder"
    )
