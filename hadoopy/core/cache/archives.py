"""Unpacks a cached archive, and refuses one that reaches outside its folder."""

import lzma
import os
import shutil
import tarfile
import zipfile
import zlib
from typing import IO

# Hadoop's extensions, and those of Python's own packages and of the other compressed tars.
_ZIPS = (".zip", ".jar", ".whl", ".egg")
_TARS = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tar.xz", ".txz")


def unpack(path: str, source: object) -> None:
    """Replaces an archive by a folder of the same name. As in Hadoop, a file with another extension stays as it is."""
    if not path.lower().endswith(_ZIPS + _TARS):
        return
    kind, extract = ("zip", _unzip) if path.lower().endswith(_ZIPS) else ("tar", _untar)
    os.rename(path, archive := path + ".packed")
    os.makedirs(path)
    try:
        extract(archive, os.path.realpath(path))
    except (tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError) as error:
        raise OSError(f"Cannot unpack the cached archive {source}: {error}. By its name it is a {kind} file.") from None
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
