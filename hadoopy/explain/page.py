"""The report as one page, whose diagram needs no script."""

from typing import NamedTuple

from hadoopy.explain.story import JobStory, Story
from hadoopy.explain.terminal import UNTOUCHED
from hadoopy.views.html import render

# With longer records than this, the reducers go below the maps, which leaves each column more room.
_LONGEST_SIDE_BY_SIDE = 48


class Wire(NamedTuple):
    """A map's records on their way to a reducer. Its ends are in hundredths of the diagram's height."""

    start: float
    end: float
    reducer: int


def page(story: Story) -> bytes:
    return render("explain.html", story=story, untouched=UNTOUCHED, wires=_wires, is_roomy=_is_roomy)


def _wires(job: JobStory) -> list[Wire]:
    """The lanes of one side are equally high, so their middles are known."""
    maps, reduces = (len(side.tasks) for side in job.sides)
    return [Wire(100 * (start + 0.5) / maps, 100 * (end + 0.5) / reduces, end) for start, end in job.flows]


def _is_roomy(job: JobStory) -> bool:
    boxes = [box for stage in job.stages if stage.name not in ("Split", "Shuffle") for box in stage.boxes if box]
    lengths = [len(str(row)) for box in boxes for listing in box for row in listing.rows]
    return sum(length > _LONGEST_SIDE_BY_SIDE for length in lengths) * 10 > len(lengths)
