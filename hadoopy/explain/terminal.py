"""The report as lines of text."""

import textwrap
from collections.abc import Iterator

import attrs

from hadoopy.explain.story import Failure, JobStory, Listing, Side, Stage, Story

_BOLD, _DIM, _RED, _YELLOW, _GREEN = "1", "2", "31", "33", "32"


@attrs.frozen
class Report:
    _width: int
    _coloured: bool

    def _paint(self, code: str, text: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if self._coloured else text

    def lines(self, story: Story) -> Iterator[str]:
        for number, job in enumerate(story.jobs, 1):
            place = f"Job {number} of {len(story.jobs)}" if len(story.jobs) > 1 else "Job"
            yield self._paint(_BOLD, f"{place}: {job.name or story.program}")
            yield from self._wrapped(job.sample)
            steps = [(side, stage) for side in job.sides for stage in side.stages]
            for step, (side, stage) in enumerate(steps, 1):
                yield from self._stage(step, side, stage)
            yield ""
            yield from self.conclusions(job)
            yield ""
        yield from self.ending(story)

    def conclusions(self, job: JobStory) -> Iterator[str]:
        if job.failure:
            yield from self._failure("The job failed", job.failure)
        for colour, finding in ((_RED, job.verdict.combiner), (_YELLOW, job.verdict.order)) if job.verdict else ():
            if finding:
                yield self._paint(colour, f"Check: {finding.title}")
                yield from (f"   {way}: {outcome}" for way, outcome in finding.outcomes)
                yield from self._wrapped(finding.advice, "   ")
        if job.all_clear:
            yield from self._wrapped(f"Check: {job.all_clear}")
        for note in job.notes:
            yield from self._wrapped(note)

    def ending(self, story: Story) -> Iterator[str]:
        if story.failure:
            yield from self._failure("The program failed", story.failure)
        elif not story.jobs:
            yield "The program submitted no job."
        for note in [story.promise] * bool(story.jobs) + story.notes:
            yield from self._wrapped(note)

    def _failure(self, title: str, failure: Failure) -> Iterator[str]:
        yield self._paint(_RED, f"{title}: {failure.message}")
        yield from failure.traceback.splitlines()

    def _stage(self, step: int, side: Side, stage: Stage) -> Iterator[str]:
        yield ""
        yield self._paint(_BOLD, f"{step}. {stage.name}") + f"  {stage.actor}".rstrip()
        yield from (self._paint(_DIM, line) for line in self._wrapped(stage.caption, "   "))
        margin = max(map(len, side.tasks), default=0) + 2
        for task, box in zip(side.tasks, stage.boxes, strict=False):
            lines = [line for listing in box or () for line in self._listing(listing)]
            for place, line in enumerate([", ".join(lines)] if stage.name == "Split" else lines):
                yield f"   {'' if place else task:<{margin}}{line}"

    def _listing(self, listing: Listing) -> Iterator[str]:
        lines = [str(row) for row in listing.rows if not row.is_folded]
        if remark := listing.remark(listing.folded):
            lines.append(self._paint(_DIM, remark))
        if listing.label:
            yield self._paint(_GREEN, f"{listing.label}:")
        yield from ("  " * bool(listing.label) + line for line in lines)

    def _wrapped(self, text: str, indent: str = "") -> list[str]:
        return textwrap.wrap(text, self._width, initial_indent=indent, subsequent_indent=indent, break_long_words=False)
