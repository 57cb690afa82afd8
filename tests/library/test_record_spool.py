import io

import pytest

from hadoopy.io import ArrayWritable, BytesWritable, FloatWritable, MapWritable, NullWritable, Text, record
from hadoopy.library.record_spool import freeze, thaw


@record
class Pair:
    name: str
    count: int


class Labelled(Text):
    """Prints something that its wire form leaves out."""

    def toString(self):
        return self.label


def examples():
    labelled, mapping = Labelled("x"), MapWritable()
    labelled.label = "kept"
    mapping.put(Text("k"), FloatWritable(0.1))
    plain = [None, True, 2**70, 0.5, "\udcff", b"\xff", (1, "a")]
    stock = [Text(b"\xff"), NullWritable.get(), BytesWritable(b"ab"), ArrayWritable(Text, [Text("a")]), mapping]
    return [*plain, *stock, Pair("a", 1), labelled]


@pytest.mark.parametrize("item", examples(), ids=lambda item: type(item).__name__)
def test_whatever_a_task_can_write_comes_back_the_same(item):
    file = io.BytesIO(freeze(item, 1) + freeze(2, item))
    for thawed in (thaw(file)[0], thaw(file)[1]):
        assert (type(thawed), str(thawed)) == (type(item), str(item))
