"""A row's measurements as a line of each Markdown table, or as data."""

import math
from statistics import median

from attrs import asdict, frozen

from benchmarks.measure import Measurement
from benchmarks.rows import MEMORY_GOAL_MB, Row

HEADING = """\
| Work | hadoopy | Peak memory | Against | Time | Peak memory | Runs | Ratio | Goal |
| --- | ---: | ---: | --- | ---: | ---: | ---: | ---: | --- |"""
SERIAL_HEADING = """\
| Work | Start-up and planning | Driver | Commit and exit | In tasks | 16 cores | 64 cores | 64 cores, as cut |
| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |"""


@frozen
class Outcome:
    row: Row
    scale: float
    ours: list[Measurement]
    theirs: list[Measurement]

    @property
    def ratio(self):
        return seconds(self.theirs) / seconds(self.ours) if self.ours and self.theirs else None

    @property
    def work(self):
        return self.row.work + (f" (input × {self.scale:g})" if self.scale != 1 else "")

    def missed_goals(self):
        row, missed = self.row, []
        if self.ratio and not row.at_least <= self.ratio <= row.at_most:
            missed.append("missed")
        both_ours = row.rival and row.rival.label.startswith("hadoopy")
        if not row.on_spark and peak_mb(self.ours + (self.theirs if both_ours else [])) >= MEMORY_GOAL_MB:
            missed.append(f"over {MEMORY_GOAL_MB} MB")
        return missed

    def line(self):
        row = self.row
        goal = (
            f"at most {row.at_most}" if row.at_most < math.inf else f"at least {row.at_least}" if row.at_least else ""
        )
        return table_line(
            self.work,
            *figures(self.ours),
            row.rival.label if self.theirs else "",
            *figures(self.theirs),
            ", ".join(str(len(runs)) for runs in (self.ours, self.theirs) if runs),
            f"{self.ratio:.2f}" if self.ratio else "",
            ", ".join(filter(None, [self.ratio and goal, *self.missed_goals()])),
        )

    def serial_line(self):
        """From the run of median length. None for the cluster, whose tasks are not the driver's to start."""
        runs = sorted(self.ours, key=lambda run: run.seconds)
        if not runs or self.row.on_spark or not (profile := runs[len(runs) // 2].profile):
            return None
        parts = profile.start, profile.driver, profile.finish, sum(phase.total for phase in profile.phases)
        speed_ups = profile.speed_up(16), profile.speed_up(64), profile.speed_up(64, as_cut=True)
        return table_line(self.work, *(f"{part:.2f} s" for part in parts), *(f"{times:.1f}" for times in speed_ups))

    def data(self):
        runs = {"ours": [asdict(run) for run in self.ours], "theirs": [asdict(run) for run in self.theirs]}
        return {"row": self.row.name, "scale": self.scale, "ratio": self.ratio, **runs}


def table_line(*cells):
    return f"| {' | '.join(cells)} |"


def seconds(runs):
    return median(run.seconds for run in runs)


def peak_mb(runs):
    return max((run.peak_mb for run in runs), default=0)


def figures(runs):
    return [f"{seconds(runs):.2f} s", f"{peak_mb(runs):.0f} MB"] if runs else ["", ""]
