"""The errors with which formats refuse a job."""

from collections.abc import Iterable


class InvalidInputException(OSError):
    """Every problem that was found with a job's input paths."""

    def __init__(self, problems: Iterable[OSError]) -> None:
        super().__init__(list(problems))

    def getProblems(self) -> list[OSError]:
        """One error for each path that cannot be read."""
        return self.args[0]

    def getMessage(self) -> str:
        """The problems, one a line."""
        return "\n".join(map(str, self.getProblems()))

    def __str__(self) -> str:
        return self.getMessage()


class InvalidJobConfException(OSError):
    """A setting that the job needs is missing or wrong."""

    def getMessage(self) -> str:
        return str(self)
