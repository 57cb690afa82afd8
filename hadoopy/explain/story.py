"""What explain found, as text that is safe to show: the one model behind the terminal's report and the page."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from hadoopy.testing.check import Verdict
from hadoopy.views.text import printable

LONGEST_TEXT = 200
# Long enough that a secret which begins in the text shown is seen whole.
_LONGEST_SCRUBBED = 8192
_OWN_FRAME = re.compile(
    r'^  File "[^"\n]*hadoopy/(?:views/explain/\w+\.py|[\w/]+\.p(?:yx|xd))".*\n(?:    .*\n)*', re.MULTILINE
)


@dataclass(frozen=True)
class Row:
    """A record, a key with the list of its values, or with no key, a line."""

    key: str | None
    value: str

    def __str__(self) -> str:
        return self.value if self.key is None else f"({self.key}, {self.value})"


@dataclass
class Listing:
    """The first `rows` of `count`."""

    label: str = ""
    rows: list[Row] = field(default_factory=list)
    count: int = 0
    note: str = ""

    @property
    def remark(self) -> str:
        """What the rows leave unsaid."""
        rest = f"… {self.count - len(self.rows):,} more" if self.count > len(self.rows) else ""
        return "; ".join(filter(None, (rest, self.note))) or ("" if self.rows else "nothing")


@dataclass(frozen=True)
class Stage:
    """`boxes` has the listings of each task on its side of the shuffle; None for a task that never got here."""

    name: str
    actor: str
    caption: str
    boxes: list[list[Listing] | None]


@dataclass(frozen=True)
class Side:
    """The maps or the reducers."""

    tasks: list[str]
    stages: list[Stage]


@dataclass(frozen=True)
class Failure:
    message: str
    traceback: str


@dataclass(frozen=True)
class JobStory:
    name: str
    sample: str
    maps: Side
    reduces: Side | None
    # The records that each map sent to each reducer, by their places in the two sides.
    flows: dict[tuple[int, int], int]
    failure: Failure | None
    verdict: Verdict | None
    notes: list[str]

    @property
    def sides(self) -> list[Side]:
        return [self.maps, self.reduces] if self.reduces else [self.maps]

    @property
    def stages(self) -> list[Stage]:
        return [stage for side in self.sides for stage in side.stages]

    @property
    def all_clear(self) -> str:
        """What the check has to say when it has no finding."""
        if self.verdict is None or self.verdict.combiner or self.verdict.order:
            return ""
        if self.verdict.obstacle:
            return f"The check says nothing about this job: {self.verdict.obstacle}."
        combined = any(stage.name == "Combine" for stage in self.stages)
        combiner = "the combiner run zero, one and several times, and with " if combined else ""
        return f"On these records, the answer stays the same with {combiner}each key's values shuffled."


@dataclass
class Story:
    program: str
    jobs: list[JobStory] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # What ended the program, if no job's failure did.
    failure: Failure | None = None


def without_own_frames(traceback: str) -> str:
    """The taps, the guards and the compiled code between them are of no use to the reader."""
    return _OWN_FRAME.sub("", traceback)


def excerpt(text: str, scrub: Callable[[str], str]) -> str:
    text = scrub(text[:_LONGEST_SCRUBBED])
    return printable(text[:LONGEST_TEXT]) + "…" * (len(text) > LONGEST_TEXT)
