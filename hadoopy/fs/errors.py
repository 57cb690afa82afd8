"""The file systems' exceptions: Hadoop's names, each a subclass of the matching builtin."""

FileNotFoundException = FileNotFoundError


class _HadoopError(OSError):
    def getMessage(self) -> str:
        return str(self)


class FileAlreadyExistsException(_HadoopError, FileExistsError):
    """A path that had to be new is taken."""


class ParentNotDirectoryException(_HadoopError, NotADirectoryError):
    """A file stands where a path needs a folder."""


class PathIsDirectoryException(_HadoopError, IsADirectoryError):
    """A folder stands where a file is needed."""


class PathIsNotEmptyDirectoryException(_HadoopError):
    """A folder with something in it was deleted without `recursive`."""


class UnsupportedFileSystemException(_HadoopError):
    """A path's scheme names no file system, or one whose extra is not installed."""


def not_found(path: object) -> FileNotFoundError:
    return FileNotFoundError(f"File {path} does not exist")


def already_exists(path: object) -> FileAlreadyExistsException:
    return FileAlreadyExistsException(f"File already exists: {path}")


def parent_is_file(path: object) -> ParentNotDirectoryException:
    return ParentNotDirectoryException(f"Cannot create {path}: part of that path is a file, not a directory")


def not_empty(path: object) -> PathIsNotEmptyDirectoryException:
    return PathIsNotEmptyDirectoryException(f"Directory {path} is not empty")
