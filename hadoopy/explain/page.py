"""The report as one page. It reads without its script, which only lights a picked record."""

from collections.abc import Iterator

import attrs

from hadoopy.explain.story import JobStory, Row, Story
from hadoopy.views.html import render

# With longer records than this, the reducers go below the maps, which leaves each column more room.
_LONGEST_SIDE_BY_SIDE = 48


@attrs.frozen
class Wire:
    """A map's records on their way to a reducer. Its ends are in hundredths of the diagram's height."""

    start: float
    end: float


def page(story: Story) -> bytes:
    rows = (row for job in story.jobs for stage in job.stages for row in stage.rows)
    numbers = {row: number for number, row in enumerate(rows)}

    def sources(row: Row) -> Iterator[int]:
        """The nearest rows before it that are on the page."""
        for source in row.sources:
            yield from [numbers[source]] if source in numbers else sources(source)

    return render("explain.html", story=story, numbers=numbers, sources=sources, wires=_wires, is_roomy=_is_roomy)


def _wires(job: JobStory) -> list[Wire]:
    """The lanes of one side are equally high, so their middles are known."""
    maps, reduces = (len(side.tasks) for side in job.sides)
    return [Wire(100 * (start + 0.5) / maps, 100 * (end + 0.5) / reduces) for start, end in job.flows]


def _is_roomy(job: JobStory) -> bool:
    lengths = [len(str(row)) for stage in job.stages if stage.name not in ("Split", "Shuffle") for row in stage.rows]
    return sum(length > _LONGEST_SIDE_BY_SIDE for length in lengths) * 10 > len(lengths)
