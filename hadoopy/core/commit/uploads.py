"""Committing on S3, which has no rename.

A task's commit has the store copy its files into uploads at their final names, and leaves those unfinished, so nothing
shows. The job's commit completes the winners' uploads, which moves no data, and writes `_SUCCESS` last.
"""

import contextlib
import json
from collections.abc import Callable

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
from hadoopy.fs import FileAlreadyExistsException, Path
from hadoopy.fs.s3 import S3AFileSystem, key_of, prefix_of
from hadoopy.fs.s3_bucket import Bucket, WriteConflict
from hadoopy.fs.s3_uploads import Upload, in_parallel, unfinished_uploads

_BEGUN = ".begun"
_LONGEST_KEY = 1024
# Room for an attempt's id between the staging folder and a file's name, and for a codec's extension.
_ROOM_IN_KEY = 64


@attrs.frozen
class UploadPublisher:
    """An attempt lists its uploads as they begin, so that they can be aborted, and in `done_path` once full."""

    _fs: S3AFileSystem
    _staging: Path
    _output: Path

    @property
    def _bucket(self) -> Bucket:
        return self._fs.bucket

    def check_name(self, name: str) -> None:
        longest = max(len((prefix_of(folder) + name).encode()) for folder in (self._staging, self._output))
        if longest + _ROOM_IN_KEY > _LONGEST_KEY:
            raise OSError(f"its files' keys would pass the {_LONGEST_KEY:,} bytes that S3 allows")

    def has_files(self, attempt: TaskAttemptID) -> bool:
        return self._fs.exists(work_path(self._staging, attempt))

    def commit_task(self, attempt: TaskAttemptID, progress: Callable[[], None]) -> Manifest:
        sizes = self._bucket.sizes(self._work(attempt))
        sizes.pop("", None)
        uploads = [Upload(prefix_of(self._output) + name, size) for name, size in sizes.items()]
        for upload in uploads:
            upload.begin_unless_empty(self._bucket)
            progress()
        self._store(self._done(attempt) + _BEGUN, uploads)
        for upload in uploads:
            upload.copy_from(self._bucket, self._staged_key(attempt, upload), progress)
        self._store(self._done(attempt), uploads)
        return sizes

    def manifest(self, attempt: TaskAttemptID) -> Manifest:
        return self._manifest_of(self._load(self._done(attempt)))

    def abort_task(self, attempt: TaskAttemptID) -> None:
        self._bucket.delete([self._done(attempt)])
        self._clear(self._work(attempt), [self._done(attempt) + _BEGUN])

    def publish(self, winners: dict[TaskAttemptID, Manifest], final: FinalSteps) -> None:
        lists = dict(zip(winners, in_parallel(self._load, map(self._done, winners)), strict=True))
        for attempt, manifest in winners.items():
            require_files(attempt, manifest, self._manifest_of(lists[attempt]), self._staging)
        if self._fs.isFile(self._output):
            raise in_the_way(self._output)
        present = self._bucket.sizes(prefix_of(self._output))
        require_distinct(winners, present, self._output)
        # Only a folder's key can come twice, or be present already.
        by_name = {self._name_of(upload): (attempt, upload) for attempt in lists for upload in lists[attempt]}
        files = {name: pair for name, pair in by_name.items() if name not in present}
        own_marker = files.pop(SUCCESS, None)
        with contextlib.ExitStack() as undo:
            undo.callback(self._forget_folders, list(files))
            self._complete_all(list(files.values()), undo)
            if final.finish:
                final.finish(self._output)
            final.before_success()
            if own_marker:
                self._complete_all([own_marker], undo)
            elif final.marks_success and SUCCESS not in present:
                self._complete_all([(None, Upload(prefix_of(self._output) + SUCCESS))], undo)
            elif not files:
                self._fs.mkdirs(self._output)
            undo.pop_all()
        with contextlib.suppress(OSError):
            self._bucket.delete([self._done(attempt) + _BEGUN for attempt in winners])

    def clear(self) -> None:
        prefix = prefix_of(self._staging)
        self._clear(prefix, [prefix + name for name in self._bucket.sizes(prefix) if name.endswith(_BEGUN)])

    def _forget_folders(self, names: list[str]) -> None:
        """A store that keeps real folders would go on listing those that were made for files taken back."""
        folders = {name[:end] for name in names for end, character in enumerate(name) if character == "/"}
        with contextlib.suppress(OSError):
            for folder in [*map(self._output.child, sorted(folders, reverse=True)), self._output]:
                if not self._fs.can_list(folder):
                    self._bucket.delete([prefix_of(folder)])

    def _complete_all(self, files: list[tuple[TaskAttemptID | None, Upload]], undo: contextlib.ExitStack) -> None:
        """Completes the uploads, and has `undo` delete those that showed, even where the store's reply was lost."""
        in_doubt: dict[str, Upload] = {}
        shown: list[str] = []

        def complete(pair: tuple[TaskAttemptID | None, Upload]) -> None:
            attempt, upload = pair
            in_doubt[upload.key] = upload
            self._complete(attempt, upload)
            shown.append(in_doubt.pop(upload.key).key)

        @undo.push
        def take_back(kind: object, error: BaseException | None, traceback: object) -> None:
            # Where a later step could not be taken back, `_SUCCESS` may still show, so the data has to stay.
            if isinstance(error, _NotTakenBack):
                return
            try:
                self._bucket.delete(shown + [key for key, upload in in_doubt.items() if upload.is_shown(self._bucket)])
            except OSError as second:
                raise _NotTakenBack(f"{error}. Files may be left in {self._output}: {second}") from None

        in_parallel(complete, files)

    def _complete(self, attempt: TaskAttemptID | None, upload: Upload) -> None:
        try:
            upload.complete(self._bucket)
        except FileAlreadyExistsException:
            # A `_SUCCESS` that exists is accepted: failing would delete the data and leave that marker.
            if self._name_of(upload) != SUCCESS:
                raise in_the_way(self._fs.root.child(upload.key)) from None
        except (WriteConflict, FileNotFoundError):
            if not attempt:
                raise
            # After a conflict, S3 wants the parts again under a new upload. It may also have expired the old one.
            upload.abort(self._bucket)
            upload.copy_whole(self._bucket, self._staged_key(attempt, upload))

    def _clear(self, prefix: str, upload_lists: list[str]) -> None:
        uploads = unfinished_uploads(self._bucket, prefix)
        for key in upload_lists:
            uploads += self._load(key)
        in_parallel(lambda upload: upload.abort(self._bucket), uploads)
        self._bucket.delete_below(prefix, self._bucket.sizes(prefix))

    def _work(self, attempt: TaskAttemptID) -> str:
        return prefix_of(work_path(self._staging, attempt))

    def _done(self, attempt: TaskAttemptID) -> str:
        return key_of(done_path(self._staging, attempt))

    def _name_of(self, upload: Upload) -> str:
        return upload.key.removeprefix(prefix_of(self._output))

    def _staged_key(self, attempt: TaskAttemptID, upload: Upload) -> str:
        return self._work(attempt) + self._name_of(upload)

    def _manifest_of(self, uploads: list[Upload]) -> Manifest:
        return {self._name_of(upload): upload.size for upload in uploads}

    def _store(self, key: str, uploads: list[Upload]) -> None:
        listing = json.dumps([attrs.asdict(upload) for upload in uploads])
        self._bucket.call("put_object", Key=key, Body=listing, **self._bucket.encryption())

    def _load(self, key: str) -> list[Upload]:
        try:
            listing = json.loads(self._bucket.call("get_object", Key=key)["Body"])
        except FileNotFoundError:
            return []
        return [Upload(**fields) for fields in listing]


class _NotTakenBack(OSError):
    """The job's commit failed, and so did the removal of what it had published."""
