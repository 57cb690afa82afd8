"""Unix permissions, under Hadoop's names."""

import stat

from hadoopy.java.object_model import JavaEnum

__all__ = ["FsAction", "FsPermission"]


class FsAction(JavaEnum):
    """What one class of user may do."""

    NONE = 0
    EXECUTE = 1
    WRITE = 2
    WRITE_EXECUTE = 3
    READ = 4
    READ_EXECUTE = 5
    READ_WRITE = 6
    ALL = 7

    def implies(self, other: "FsAction") -> bool:
        return self.value & other.value == other.value


class FsPermission:
    """`FsPermission(0o644)`, `FsPermission("644")` or `FsPermission(user, group, other)` with three FsActions."""

    def __init__(
        self,
        mode: "int | str | FsAction | FsPermission",
        group: FsAction = FsAction.NONE,
        other: FsAction = FsAction.NONE,
    ) -> None:
        if isinstance(mode, FsAction):
            mode = mode.value << 6 | group.value << 3 | other.value
        elif isinstance(mode, FsPermission):
            mode = mode.toShort()
        self._mode: int = (int(mode, 8) if isinstance(mode, str) else mode) & 0o1777

    def toShort(self) -> int:
        return self._mode

    def getUserAction(self) -> FsAction:
        return FsAction(self._mode >> 6 & 7)

    def getGroupAction(self) -> FsAction:
        return FsAction(self._mode >> 3 & 7)

    def getOtherAction(self) -> FsAction:
        return FsAction(self._mode & 7)

    def getStickyBit(self) -> bool:
        return bool(self._mode & stat.S_ISVTX)

    def toString(self) -> str:
        """The nine letters that `ls` prints, such as `rw-r--r--`."""
        return stat.filemode(self._mode)[1:]

    def equals(self, other: object) -> bool:
        return isinstance(other, FsPermission) and self._mode == other._mode

    __str__ = toString
    __eq__ = equals

    def __hash__(self) -> int:
        return self._mode
