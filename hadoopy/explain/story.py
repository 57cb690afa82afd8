"""What explain found, as text that is safe to show: the one model behind the terminal's report and the page."""

import attrs

from hadoopy.conf.secrets import Scrub
from hadoopy.testing.check import Verdict
from hadoopy.views.text import printable

LONGEST_TEXT = 200
# Long enough that a secret which begins in the text shown is seen whole.
_LONGEST_SCRUBBED = 8192


@attrs.define(eq=False)
class Row:
    """A record, a key with the list of its values, or with no key, a line. `sources` are the rows it came from."""

    key: str | None
    value: str
    sources: "tuple[Row, ...]" = ()
    # One record of the group above it.
    is_member: bool = False
    is_folded: bool = False

    def __str__(self) -> str:
        return "  " * self.is_member + (self.value if self.key is None else f"({self.key}, {self.value})")


@attrs.define
class Listing:
    """`dropped` counts the rows beyond those that were kept."""

    label: str = ""
    rows: list[Row] = attrs.Factory(list)
    note: str = ""
    dropped: int = 0

    @property
    def folded(self) -> int:
        return sum(row.is_folded for row in self.rows)

    def remark(self, left_out: int = 0) -> str:
        """What the rows leave unsaid."""
        rest = f"… {left_out + self.dropped:,} more" if left_out + self.dropped else ""
        return "; ".join(filter(None, (rest, self.note))) or ("" if self.rows else "nothing")


@attrs.frozen
class Stage:
    """`boxes` has the listings of each task on its side of the shuffle; None for a task that never got here."""

    name: str
    actor: str
    caption: str
    boxes: list[list[Listing] | None]

    @property
    def rows(self) -> list[Row]:
        return [row for box in self.boxes for listing in box or () for row in listing.rows]


@attrs.frozen
class Side:
    """The maps or the reducers."""

    tasks: list[str]
    stages: list[Stage]


@attrs.frozen
class Failure:
    message: str
    traceback: str


@attrs.frozen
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


@attrs.define
class Story:
    program: str
    confined: bool
    jobs: list[JobStory] = attrs.Factory(list)
    notes: list[str] = attrs.Factory(list)
    # What ended the program, if no job's failure did.
    failure: Failure | None = None

    @property
    def promise(self) -> str:
        if self.confined:
            return "This was a trial run: its output was not kept, and real files and databases were read-only."
        return "This was a trial run, but unconfined: what C libraries and other programs did is real."


def excerpt(text: str, scrub: Scrub) -> str:
    text = scrub(text[:_LONGEST_SCRUBBED])
    return printable(text[:LONGEST_TEXT]) + "…" * (len(text) > LONGEST_TEXT)
