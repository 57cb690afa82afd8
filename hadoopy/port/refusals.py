"""What the translator says about code that it cannot port exactly."""

import contextlib
from collections.abc import Iterator

import attrs


class Refusal(Exception):
    """Ends the work on one statement or member. Without a reason, it follows from a refusal that is already noted."""

    def __init__(self, reason: str = "", line: int = 0, file: str = "") -> None:
        super().__init__(reason)
        self.reason, self.line, self.file = reason, line, file


@attrs.frozen(order=True)
class Finding:
    file: str
    line: int
    text: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.text}"


class PortError(ValueError):
    """The program cannot be ported exactly. The message has one line for each reason."""

    def __init__(self, findings: list[Finding]) -> None:
        super().__init__("\n".join(map(str, findings)))
        self.findings = findings


@attrs.define
class Refusals:
    """Gathers refusals, so that the user sees them all at once."""

    found: set[Finding] = attrs.Factory(set)

    @contextlib.contextmanager
    def noted(self, file: str, line: int) -> Iterator[None]:
        """Notes a refusal from the block, at this place unless it knows a better one, and carries on."""
        try:
            yield
        except Refusal as refusal:
            if refusal.reason:
                self.add(refusal.file or file, refusal.line or line, refusal.reason)
        except (AssertionError, LookupError, TypeError, ValueError, StopIteration) as error:
            # No compiler has seen the source, and the rooms take it to be valid Java.
            self.add(file, line, f"hadoopy cannot make sense of this. Does it compile? ({error!r})")

    def add(self, file: str, line: int, reason: str) -> None:
        self.found.add(Finding(file, line, reason))

    def raise_any(self) -> None:
        if self.found:
            raise PortError(sorted(self.found))
