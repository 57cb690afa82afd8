import io
import random
import types

import pytest

from hadoopy.core.shuffle.spills import MapOutputFile, read_share
from hadoopy.runners.spark import blocks

PARTITIONS = 3


def write_map_output(path, rng):
    def write_segment(file, data):
        return file.tell(), file.tell() + file.write(data), len(data) + 2

    with open(path, "wb") as file:
        output = MapOutputFile(types.SimpleNamespace(write_segment=write_segment), file, PARTITIONS)
        for _ in range(rng.randrange(4)):
            output.add_spill({partition: rng.randbytes(rng.randrange(1, 900)) for partition in rng.sample(range(3), 2)})
        output.finish()


def contents(share):
    def read(segment):
        with io.FileIO(segment.path) as file:
            file.seek(segment.start)
            return file.read(segment.end - segment.start)

    return share.hadoop_bytes, [read(segment) for segment in share.segments]


@pytest.mark.parametrize("seed", range(5))
def test_small_blocks_in_any_order_give_back_each_maps_segments_in_map_order(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_SIZE", 100)
    rng, paths = random.Random(seed), [str(tmp_path / f"map-{number}") for number in range(6)]
    sent = list(blocks.nothing(PARTITIONS, len(paths), False))
    for number, path in enumerate(paths):
        write_map_output(path, rng)
        sent += blocks.cut(path, PARTITIONS, number, False)
    rng.shuffle(sent)
    assert max(len(block) for _, block in sent) < 130
    for partition in range(PARTITIONS):
        spool = blocks.Spool(str(tmp_path / "spool"), (block for target, block in sent if target == partition))
        assert list(map(contents, spool.shares())) == [contents(read_share(path, partition)) for path in paths]
        assert (spool.has_repeated_map, spool.lost_maps) == (False, 1)


def test_a_reducer_learns_of_a_repeated_map_even_if_that_was_given_up(tmp_path):
    assert blocks.Spool(str(tmp_path / "spool"), [block for _, block in blocks.nothing(1, 0, True)]).has_repeated_map
