"""Decides which file system a path is on."""

import os
from typing import TYPE_CHECKING

from hadoopy.fs.errors import UnsupportedFileSystemException
from hadoopy.fs.filesystem import FileSystem
from hadoopy.fs.local import LocalFileSystem, StandInFileSystem, is_one_of
from hadoopy.fs.path import Path

if TYPE_CHECKING:
    from hadoopy.conf import Configuration

STAND_IN_SETTING = "hadoopy.fs.standin"
STAND_IN_VARIABLE = "HADOOPY_FS_STANDIN"
STAND_IN_HOSTS_SETTING = "hadoopy.fs.standin.hosts"
STAND_IN_HOSTS_VARIABLE = "HADOOPY_FS_STANDIN_HOSTS"
S3_SCHEMES = ("s3a", "s3", "s3n")

_LOCAL = Path("file:/")
_STAND_IN = Path("hdfs:/")


def _stand_in_folder(conf: "Configuration") -> str | None:
    folder = conf.get(STAND_IN_SETTING) or os.environ.get(STAND_IN_VARIABLE)
    if folder and not os.path.isabs(folder):
        # Fixed now, because tasks change directory.
        conf.set(STAND_IN_SETTING, folder := os.path.abspath(os.path.expanduser(folder)))
    return folder


def _stand_in_hosts(conf: "Configuration") -> frozenset[str]:
    listed = conf.get(STAND_IN_HOSTS_SETTING) or os.environ.get(STAND_IN_HOSTS_VARIABLE, "")
    return frozenset(host.removeprefix("hdfs://").rstrip("/") for host in listed.lower().replace(",", " ").split())


def _stand_in(root: Path, conf: "Configuration") -> FileSystem | None:
    hosts = _stand_in_hosts(conf)
    if root.authority and not is_one_of(root.authority, hosts):
        return None
    if folder := _stand_in_folder(conf):
        return StandInFileSystem(root, conf, folder, hosts)
    if root.authority:
        raise UnsupportedFileSystemException(
            f"{STAND_IN_HOSTS_SETTING} lists {root.authority}, but no folder stands in for HDFS. "
            f"Name one in {STAND_IN_SETTING} or {STAND_IN_VARIABLE}"
        )
    return None


def default_root(conf: "Configuration") -> Path:
    """The root of the file system that paths without a scheme are on."""
    name = (conf.get(FileSystem.FS_DEFAULT_NAME_KEY) or "").strip()
    if name not in ("", "local", FileSystem.DEFAULT_FS):
        # Old configuration files give a bare host:port.
        given = Path(name if "/" in name else f"hdfs://{name}")
        if not given.scheme:
            raise UnsupportedFileSystemException(f"fs.defaultFS is {name}, which has no scheme such as hdfs://")
        if given.scheme != "file":
            return Path.of(given.scheme.lower(), given.authority, "/")
    return _STAND_IN if _stand_in_folder(conf) else _LOCAL


def _root_of(path: Path, conf: "Configuration") -> Path:
    scheme = path.scheme.lower()
    if scheme and (path.authority or scheme == "file"):
        return Path.of(scheme, path.authority, "/")
    default = default_root(conf)
    return default if scheme in ("", default.scheme) else Path.of(scheme, "", "/")


def _checked_bucket(root: Path) -> Path:
    if not root.authority or {"@", ":"} & set(root.authority):
        raise ValueError(
            f"An S3 path is {root.scheme}://bucket/key, with no login or port. "
            "Put those in fs.s3a.access.key, fs.s3a.secret.key and fs.s3a.endpoint"
        )
    return root


def file_system_for(path: Path, conf: "Configuration") -> FileSystem:
    root = _root_of(path, conf)
    if root == _LOCAL:
        return LocalFileSystem(root, conf)
    if root.scheme == "hdfs" and (stand_in := _stand_in(root, conf)):
        return stand_in
    if root.scheme == "file":
        raise ValueError(f"Wrong FS: {path}, expected: file:///. A local path takes three slashes: file:///folder/name")
    if root == _STAND_IN:
        raise UnsupportedFileSystemException(
            f"Incomplete HDFS URI, no host: {path}. Write hdfs://host:port/..., set fs.defaultFS, "
            f"or set {STAND_IN_SETTING} to a local folder that stands in for HDFS"
        )
    if root.scheme == "hdfs":
        from hadoopy.fs.hdfs import DistributedFileSystem

        return DistributedFileSystem(root, conf)
    if root.scheme in S3_SCHEMES:
        from hadoopy.fs.s3 import S3AFileSystem

        return S3AFileSystem(_checked_bucket(root), conf)
    raise UnsupportedFileSystemException(
        f'No FileSystem for scheme "{root.scheme}"{"" if path.scheme else ", which fs.defaultFS names"}. '
        "The schemes are file, hdfs, s3a and s3"
    )
