"""Unpacks a cached archive, and refuses one that reaches outside its folder."""

import os
import shutil
import tarfile
import zipfile
import zlib
from typing import IO


def unpack(archive: str, folder: str, source: object) -> None:
    """Replaces the file `archive` by `folder`. `source` names it in errors."""
    os.makedirs(folder)
    try:
        (_untar if tarfile.is_tarfile(archive) else _unzip)(archive, os.path.realpath(folder))
    except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise OSError(f"Cannot unpack the cached archive {source}: {error}. It must be a tar or zip file.") from None
    # A hard link to a missing member is a KeyError, and an encrypted zip a RuntimeError.
    except (OSError, KeyError, RuntimeError) as error:
        raise OSError(f"Cannot unpack the cached archive {source}: {error}") from None
    os.remove(archive)


def _inside(folder: str, name: str) -> str:
    """Where `name` really leads from `folder`, through any links."""
    path = os.path.realpath(os.path.join(folder, name))
    if os.path.commonpath([folder, path]) != folder:
        raise OSError(f"its member {name!r} leads outside the archive's folder")
    return path


def _write(path: str, content: IO[bytes], mode: int) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with content, open(path, "wb") as file:
        shutil.copyfileobj(content, file)
    if mode & 0o100:
        os.chmod(path, 0o700)


def _unzip(archive: str, folder: str) -> None:
    with zipfile.ZipFile(archive) as zipped:
        for member in zipped.infolist():
            path = _inside(folder, member.filename)
            if member.is_dir():
                os.makedirs(path, exist_ok=True)
            else:
                _write(path, zipped.open(member), member.external_attr >> 16)


def _untar(archive: str, folder: str) -> None:
    # Not `extractall`, whose safe filter is missing from Debian 12's Python 3.11.
    with tarfile.open(archive) as tar:
        for member in tar:
            path = _inside(folder, member.name)
            if member.isdir():
                os.makedirs(path, exist_ok=True)
            elif not member.issym() and (content := tar.extractfile(member)):
                _write(path, content, member.mode)
        # Links come last, so that nothing is written through one, and are checked once all of them exist.
        links = [member for member in tar.getmembers() if member.issym()]
        for link in links:
            os.makedirs(os.path.dirname(path := _inside(folder, link.name)), exist_ok=True)
            os.symlink(link.linkname, path)
        for link in links:
            _inside(folder, link.name)
