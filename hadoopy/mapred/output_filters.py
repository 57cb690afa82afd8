"""PathFilters for listing what a job wrote."""

from hadoopy.fs import Path, PathFilter


class OutputLogFilter(PathFilter):
    """Leaves out `_logs`."""

    def accept(self, path: Path) -> bool:
        return path.getName() != "_logs"


class Utils:
    """Holds the filters under Hadoop's names."""

    class OutputFileUtils:
        class OutputFilesFilter(OutputLogFilter):
            """Leaves out `_logs` and `_SUCCESS`."""

            def accept(self, path: Path) -> bool:
                return super().accept(path) and path.getName() != "_SUCCESS"

        OutputLogFilter = OutputLogFilter
