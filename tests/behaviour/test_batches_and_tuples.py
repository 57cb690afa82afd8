"""Batches, tuple keys and dict values work on every runner, in a job of either API."""

from hadoopy.mapreduce import BatchMapper
from tests.behaviour.kit import listed


class ByLine(BatchMapper):
    def mapBatch(self, batch, context):
        context.writeBatch(batch, batch)


def test_equal_tuples_from_different_maps_meet(jobs):
    files = {"a": "x\ny\n", "b": "y\n"}
    outcome = jobs.run(files, mapper=ByLine, reducer=listed, key=tuple, value=dict, reduces=2)
    assert sorted(outcome.text.splitlines()) == ["('x',)\t{'line': 'x'}", "('y',)\t{'line': 'y'},{'line': 'y'}"]
