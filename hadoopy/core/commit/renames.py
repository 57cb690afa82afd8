"""Committing by rename, on stores where a rename is one step: the local disk and HDFS."""

import contextlib
from collections.abc import Iterator

from hadoopy.fs import FileAlreadyExistsException, FileStatus, FileSystem, Path

SUCCESS = "_SUCCESS"

# A source of None stands for a folder to make.
_Move = tuple[Path | None, Path]


def written_twice(name: object, first: str, second: str) -> FileAlreadyExistsException:
    return FileAlreadyExistsException(
        f"Two tasks wrote the output file {name}: {first} and {second}. Give each task's file a name of its own, "
        "as FileOutputFormat.getUniqueFile and MultipleOutputs do"
    )


def in_the_way(path: Path) -> FileAlreadyExistsException:
    return FileAlreadyExistsException(
        f"Cannot commit the job: {path} already exists, and output never replaces a file. Choose another output folder"
    )


class RenamePublisher:
    """Moves a committed attempt's folder to `done`, and at the end the winners' files to the output."""

    def __init__(self, fs: FileSystem, staging: Path, output: Path) -> None:
        self._fs = fs
        self._staging = staging
        self._output = output

    def commit_task(self, work: Path, done: Path) -> None:
        self._fs.rename_new(work, done)

    def abort_task(self, work: Path, done: Path) -> None:
        self._fs.delete(work)
        self._fs.delete(done)

    def publish(self, done: list[Path], mark_success: bool) -> None:
        whole = self._staging.child("attempt_winners")
        self._fs.mkdirs(whole)
        self._apply(list(self._moves(done, whole, {})))
        if mark_success:
            self._fs.createNewFile(whole.child(SUCCESS))
        try:
            self._fs.rename_new(whole, self._output)
        except FileAlreadyExistsException:
            self._join_existing(whole)

    def clear(self) -> None:
        self._fs.delete(self._staging)

    def _join_existing(self, whole: Path) -> None:
        if not self._fs.isDirectory(self._output):
            raise in_the_way(self._output) from None
        present = self._entries(self._output)
        if SUCCESS in present:
            self._fs.delete(whole.child(SUCCESS))
        moves = self._moves([whole], self._output, present)
        self._apply(sorted(moves, key=lambda move: move[1] == self._output.child(SUCCESS)))

    def _entries(self, folder: Path) -> dict[str, FileStatus]:
        return {entry.getPath().getName(): entry for entry in self._fs.listStatus(folder)}

    def _moves(self, sources: list[Path], target: Path, present: dict[str, FileStatus]) -> Iterator[_Move]:
        """What merges the folders `sources` into `target`, which already holds `present`."""
        by_name: dict[str, list[FileStatus]] = {}
        for entry in self._fs.listStatus(sources):
            by_name.setdefault(entry.getPath().getName(), []).append(entry)
        for name, entries in by_name.items():
            paths, place = [entry.getPath() for entry in entries], target.child(name)
            all_folders = all(entry.isDirectory() for entry in entries)
            if name in present:
                if not all_folders or present[name].isFile():
                    raise in_the_way(place)
                yield from self._moves(paths, place, self._entries(place))
            elif len(paths) == 1:
                yield paths[0], place
            elif all_folders:
                yield None, place
                yield from self._moves(paths, place, {})
            else:
                (first, _, shown), (second, _, _) = (
                    self._below_staging(path).partition(".done/") for path in paths[:2]
                )
                raise written_twice(shown, first, second)

    def _below_staging(self, path: Path) -> str:
        return path.path[len(self._staging.path) + 1 :]

    def _apply(self, moves: list[_Move]) -> None:
        """Makes every move, or takes back those that were made."""
        with contextlib.ExitStack() as undo:
            for source, target in moves:
                if source is None:
                    self._fs.mkdirs(target)
                else:
                    self._fs.rename_new(source, target)
                    if not self._staging.contains(target):
                        undo.callback(self._fs.rename_new, target, source)
            undo.pop_all()
