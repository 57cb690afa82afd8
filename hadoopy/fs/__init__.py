"""Paths and file systems: the local disk, HDFS, a local stand-in for it, and S3."""

from typing import TYPE_CHECKING

from hadoopy.fs.errors import (
    FileAlreadyExistsException,
    FileNotFoundException,
    ParentNotDirectoryException,
    PathIsDirectoryException,
    PathIsNotEmptyDirectoryException,
    UnsupportedFileSystemException,
)
from hadoopy.fs.filesystem import FileSystem, RemoteIterator
from hadoopy.fs.fileutil import FileUtil
from hadoopy.fs.glob import GlobFilter
from hadoopy.fs.local import LocalFileSystem, RawLocalFileSystem
from hadoopy.fs.path import Path, PathFilter
from hadoopy.fs.status import BlockLocation, ContentSummary, FileStatus, LocatedFileStatus
from hadoopy.fs.uri import URI
from hadoopy.java.exports import found_in

if TYPE_CHECKING:
    from hadoopy.fs.streams import FSDataInputStream, FSDataOutputStream, Seekable
else:
    # The streams need hadoopy.io, whose container files need this package.
    __getattr__ = found_in(__name__, "streams")

__all__ = [
    "URI",
    "BlockLocation",
    "ContentSummary",
    "FSDataInputStream",
    "FSDataOutputStream",
    "FileAlreadyExistsException",
    "FileNotFoundException",
    "FileStatus",
    "FileSystem",
    "FileUtil",
    "GlobFilter",
    "LocalFileSystem",
    "LocatedFileStatus",
    "ParentNotDirectoryException",
    "Path",
    "PathFilter",
    "PathIsDirectoryException",
    "PathIsNotEmptyDirectoryException",
    "RawLocalFileSystem",
    "RemoteIterator",
    "Seekable",
    "UnsupportedFileSystemException",
]
