"""The sides of some rows take turns, so that a slow spell of the machine falls on them all."""

import contextlib
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks.measure import measure
from benchmarks.outputs import WrongOutput
from benchmarks.sides import Run
from tests.servers.kinds import Spark
from tests.servers.service import running

USUAL_RUNS = 3
LONG_SECONDS = 9


class Contest:
    """Rows that have one input. A side that several of them share is run for them all at once."""

    def __init__(self, rows, scale, only):
        self.rows = rows
        self._sources = {
            side: (side.source or row.source).scaled(scale)
            for row in rows
            for name, side in (("ours", row.ours), ("theirs", row.rival))
            if side and only in (None, name)
        }
        self._runs = defaultdict(list)
        self._fingerprints = defaultdict(list)
        self._faults = {}

    def generate_inputs(self):
        for source in self._sources.values():
            source.generate()

    def run(self, runs):
        """With None for `runs`, a side that takes long is run once."""
        self.generate_inputs()
        with running(Spark) if self.rows[0].on_spark else contextlib.nullcontext() as spark:
            for _ in range(runs or USUAL_RUNS):
                for side in self._sources:
                    is_long = any(run.seconds > LONG_SECONDS for run in self._runs[side][:1])
                    if side not in self._faults and (runs or not is_long):
                        try:
                            self._run_side(side, spark)
                        except (ChildProcessError, WrongOutput) as error:
                            self._faults[side] = f"{side.label}: {error}"

    def _run_side(self, side, spark):
        source = self._sources[side]
        source.warm()
        with tempfile.TemporaryDirectory(prefix="bench-") as folder:
            run = Run(source, Path(folder, "out"), spark and spark.url)
            servers = [spark.find(worker) for worker in spark.workers] if spark else []
            self._runs[side].append(measure([str(word) for word in side.command(run)], Path(folder), servers))
            for fingerprint in {row.fingerprint for row in self.rows if side in (row.ours, row.rival)}:
                self._fingerprints[side, fingerprint].append(fingerprint(run.output, source))

    def runs_of(self, side):
        return self._runs[side]

    def fault_of(self, row):
        """Why the row has no figures, or None: a side failed, or some run's output was not the others'."""
        sides = row.ours, row.rival
        first, *others = [found for side in sides for found in self._fingerprints[side, row.fingerprint]] or [None]
        differences = [f"the outputs differ: {other}, against {first}" for other in others if other != first]
        return next(filter(None, [*map(self._faults.get, sides), *differences]), None)
