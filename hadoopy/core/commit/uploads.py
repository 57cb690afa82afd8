"""Committing on S3, which has no rename.

A task's commit has the store copy its files into uploads at their final names, and leaves those unfinished, so nothing
shows. The job's commit completes the winners' uploads, which moves no data, and writes `_SUCCESS` last.
"""

import contextlib
import json

from hadoopy.core.commit.renames import SUCCESS, in_the_way, written_twice
from hadoopy.fs import Path
from hadoopy.fs.s3 import S3AFileSystem, key_of, prefix_of
from hadoopy.fs.s3_uploads import Upload, in_parallel, unfinished_uploads

_BEGUN = ".begun"


def _names_taken(key: str) -> list[tuple[str, bool]]:
    """Each name that an object needs, and whether it needs it as a file."""
    folders = [(key[:end], False) for end, character in enumerate(key) if character == "/"]
    return folders if key.endswith("/") else [*folders, (key, True)]


class UploadPublisher:
    """An attempt's `done` is an object that lists its uploads. An earlier list lets them be aborted if it dies."""

    def __init__(self, fs: S3AFileSystem, staging: Path, output: Path) -> None:
        self._fs = fs
        self._bucket = fs.bucket
        self._staging = staging
        self._output = output

    def commit_task(self, work: Path, done: Path) -> None:
        sizes = self._bucket.sizes(prefix_of(work))
        sizes.pop("", None)
        uploads = [Upload.begin(self._bucket, prefix_of(self._output) + name, not size) for name, size in sizes.items()]
        self._store(key_of(done) + _BEGUN, uploads)
        for upload, (name, size) in zip(uploads, sizes.items(), strict=True):
            upload.copy_from(self._bucket, self._fs.copy_source(prefix_of(work) + name), size)
        self._store(key_of(done), uploads)
        self._bucket.delete([prefix_of(work) + name for name in ["", *sizes]])

    def abort_task(self, work: Path, done: Path) -> None:
        self._bucket.delete([key_of(done)])
        self._clear(prefix_of(work), [key_of(done) + _BEGUN])

    def publish(self, done: list[Path], mark_success: bool) -> None:
        lists = in_parallel(self._load, map(key_of, done))
        present = {prefix_of(self._output) + name for name in self._bucket.sizes(prefix_of(self._output))}
        uploads = self._without_conflicts(dict(zip(done, lists, strict=True)), present)
        success = prefix_of(self._output) + SUCCESS
        last = [uploads.pop(success, Upload(success, "", []))] if mark_success and success not in present else []
        self._complete_all_or_none([list(uploads.values()), last])
        if not uploads and not last:
            self._fs.mkdirs(self._output)
        with contextlib.suppress(OSError):
            self._bucket.delete([key_of(path) + _BEGUN for path in done])

    def clear(self) -> None:
        prefix = prefix_of(self._staging)
        self._clear(prefix, [prefix + name for name in self._bucket.sizes(prefix) if name.endswith(_BEGUN)])

    def _clear(self, prefix: str, upload_lists: list[str]) -> None:
        uploads = unfinished_uploads(self._bucket, prefix)
        for key in upload_lists:
            with contextlib.suppress(FileNotFoundError):
                uploads += self._load(key)
        in_parallel(lambda upload: upload.abort(self._bucket), uploads)
        self._bucket.delete([prefix + name for name in self._bucket.sizes(prefix)])

    def _without_conflicts(self, lists: dict[Path, list[Upload]], present: set[str]) -> dict[str, Upload]:
        if self._fs.isFile(self._output):
            raise in_the_way(self._output)
        owners: dict[str, tuple[Path | None, bool]] = {
            name: (None, is_file) for key in present for name, is_file in _names_taken(key)
        }
        for done, uploads in lists.items():
            for name, is_file in (pair for upload in uploads for pair in _names_taken(upload.key)):
                if name in owners and (is_file or owners[name][1]):
                    raise self._conflict(name, owners[name][0], done)
                owners.setdefault(name, (done, is_file))
        return {upload.key: upload for uploads in lists.values() for upload in uploads if upload.key not in present}

    def _conflict(self, key: str, first: Path | None, second: Path) -> OSError:
        if first is None:
            return in_the_way(self._fs.root.child(key))
        attempts = (done.getName().partition(".")[0] for done in (first, second))
        return written_twice(key.removeprefix(prefix_of(self._output)), *attempts)

    def _complete_all_or_none(self, rounds: list[list[Upload]]) -> None:
        completed: list[str] = []

        def complete(upload: Upload) -> None:
            upload.complete(self._bucket)
            completed.append(upload.key)

        try:
            for uploads in rounds:
                in_parallel(complete, uploads)
        except BaseException:
            self._bucket.delete(completed)
            raise

    def _store(self, key: str, uploads: list[Upload]) -> None:
        self._bucket.call("put_object", Key=key, Body=json.dumps(uploads), **self._bucket.encryption())

    def _load(self, key: str) -> list[Upload]:
        return [Upload(*fields) for fields in json.loads(self._bucket.call("get_object", Key=key)["Body"])]
