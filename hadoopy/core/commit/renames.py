"""Committing by rename, on stores where a rename is one step: the local disk and HDFS."""

import contextlib
import os
import re
from collections.abc import Callable, Container, Iterable

import attrs

from hadoopy.core.commit.manifests import (
    SUCCESS,
    FinalSteps,
    Manifest,
    done_path,
    in_the_way,
    require_distinct,
    require_files,
    work_path,
)
from hadoopy.core.ids import TaskAttemptID
from hadoopy.fs import FileAlreadyExistsException, FileSystem, Path, disk
from hadoopy.fs.local import is_checksum

# Every disk allows these.
_PLAIN_NAMES = r"[A-Za-z0-9_-]{1,64}/[A-Za-z0-9_-]{1,64}"


@attrs.frozen(eq=False, repr=False)
class RenamePublisher:
    """Gathers the winners' files in one hidden folder, and renames that to the output."""

    _fs: FileSystem
    _staging: Path
    _output: Path

    def check_name(self, name: str) -> None:
        if self._fs.local_path(self._staging) and re.fullmatch(_PLAIN_NAMES, f"{self._output.getName()}/{name}"):
            return
        # Only the store knows which other names it allows, so a folder of this name is made as a trial.
        trial = self._staging.child("attempt_names")
        self._fs.mkdirs(trial.child(self._output.getName()).child(name))
        self._fs.delete(trial)

    def has_files(self, attempt: TaskAttemptID) -> bool:
        return bool(self._entries(work_path(self._staging, attempt)))

    def commit_task(self, attempt: TaskAttemptID, progress: Callable[[], None]) -> Manifest:
        manifest = self.manifest(attempt)
        for name in manifest:
            self._sync(work_path(self._staging, attempt), [name])
            progress()
        self._fs.createNewFile(done_path(self._staging, attempt))
        return manifest

    def manifest(self, attempt: TaskAttemptID) -> Manifest:
        return self._tree(work_path(self._staging, attempt))

    def abort_task(self, attempt: TaskAttemptID) -> None:
        self._fs.delete(done_path(self._staging, attempt))
        self._fs.delete(work_path(self._staging, attempt))

    def publish(self, winners: dict[TaskAttemptID, Manifest], final: FinalSteps) -> None:
        require_distinct(winners, {}, self._output)
        whole = self._gather(winners)
        if final.finish:
            final.finish(whole)
            self._sync(whole, self._tree(whole))
        if final.marks_success:
            self._fs.createNewFile(whole.child(SUCCESS))
        folders = {name for manifest in winners.values() for name in manifest if name.endswith("/")}
        if not self._fs.exists(self._output):
            self._sync(whole, [*folders, ""], last=True)
            final.before_success()
            # The output may have appeared just now. A Windows drive refuses while any file in the folder is open.
            with contextlib.suppress(FileAlreadyExistsException, PermissionError):
                self._fs.rename_new(whole, self._output)
                self._sync_published()
                return
        present = self._tree(self._output, folders) if self._fs.isDirectory(self._output) else {}
        require_distinct(winners, present, self._output)
        self._join(whole, present, folders, final.before_success)

    def clear(self) -> None:
        self._fs.delete(self._staging)

    def _gather(self, winners: dict[TaskAttemptID, Manifest]) -> Path:
        self._fs.mkdirs(whole := self._staging.child("attempt_winners"))
        for attempt, manifest in winners.items():
            require_files(attempt, manifest, self.manifest(attempt), self._staging)
            for name in {"".join(name.partition("/")[:2]) for name in manifest}:
                self._move(name, work_path(self._staging, attempt), whole, contextlib.ExitStack())
        return whole

    def _join(self, whole: Path, present: Manifest, folders: set[str], before_success: Callable[[], None]) -> None:
        """Moves the files in one by one, and takes them back if a step fails."""
        names = self._entries(whole)
        with contextlib.ExitStack() as undo:
            self._make_folder(self._output, undo)
            for name in names:
                if name != SUCCESS:
                    self._move(name, whole, self._output, undo)
            self._sync(self._output, [*present, *folders, ""], last=True)
            before_success()
            if SUCCESS in names and SUCCESS not in present:
                self._move(SUCCESS, whole, self._output, undo)
            undo.pop_all()
        self._sync_published()

    def _move(self, name: str, old_folder: Path, new_folder: Path, undo: contextlib.ExitStack) -> None:
        """A folder that cannot be renamed whole has its entries moved."""
        source, target = _below(old_folder, name), _below(new_folder, name)
        try:
            self._fs.rename_new(source, target)
            undo.callback(self._fs.rename_new, target, source)
        except (FileAlreadyExistsException, PermissionError):
            if not name.endswith("/"):
                raise
            self._make_folder(target, undo)
            for entry in self._entries(source):
                self._move(entry, source, target, undo)

    def _make_folder(self, folder: Path, undo: contextlib.ExitStack) -> None:
        if not self._fs.isDirectory(folder):
            try:
                self._fs.mkdirs(folder)
            except FileAlreadyExistsException:
                raise in_the_way(folder) from None
            undo.callback(self._fs.delete, folder, False)

    def _tree(self, top: Path, only_folders: Container[str] | None = None) -> Manifest:
        found, pending = {}, [""]
        while pending:
            prefix = pending.pop()
            for name, size in self._entries(_below(top, prefix)).items():
                found[prefix + name] = size
                if name.endswith("/") and (only_folders is None or prefix + name in only_folders):
                    pending.append(prefix + name)
        return found

    def _entries(self, folder: Path) -> Manifest:
        """What is directly in a folder, if it exists. A link counts as a file, and is published as the link it is."""
        with contextlib.suppress(FileNotFoundError):
            if local := self._fs.local_path(folder):
                with os.scandir(local) as entries:
                    return dict(_local_entry(entry) for entry in entries if not is_checksum(entry.name))
            statuses = self._fs.listStatus(folder)
            return {status.getPath().getName() + "/" * status.isDirectory(): status.getLen() for status in statuses}
        return {}

    def _sync(self, folder: Path, names: Iterable[str], last: bool = False) -> None:
        """HDFS needs none of this: its client has each block synced as the block ends."""
        if local := self._fs.local_path(folder):
            for name in names:
                disk.sync(os.path.join(local, name))
            if last:
                disk.flush_drive(local)

    def _sync_published(self) -> None:
        # The output is already published, so a failed sync must not fail the job.
        with contextlib.suppress(OSError):
            self._sync(self._output, ["", ".."])


def _below(folder: Path, name: str) -> Path:
    return folder.child(name.rstrip("/")) if name else folder


def _local_entry(entry: os.DirEntry[str]) -> tuple[str, int]:
    if entry.is_dir(follow_symlinks=False):
        return f"{entry.name}/", 0
    return entry.name, entry.stat(follow_symlinks=False).st_size
