"""A mapper that is called once for thousands of records."""

import importlib.util
from typing import TYPE_CHECKING

from hadoopy.core._batches import arrow
from hadoopy.core.type_parameters import K1, K2, V1, V2
from hadoopy.mapreduce.context import MapContext
from hadoopy.mapreduce.steps import Mapper

if TYPE_CHECKING:
    from pyarrow import RecordBatch


class BatchMapper(Mapper[K1, V1, K2, V2]):
    """Takes its input as Arrow record batches. It needs the extra `arrow`."""

    _hooks = {"mapBatch": "batch, context", **Mapper._hooks}
    # The launcher imports these once, so that each task need not.
    _libraries = ("pyarrow",)

    def mapBatch(self, batch: "RecordBatch", context: MapContext, /) -> None:
        """Called for each batch: the rows' fields, or for text the column `line`. Emits with `context.writeBatch`."""
        raise NotImplementedError(f"{type(self).__name__} needs a mapBatch method")

    def run(self, context: MapContext, /) -> None:
        self.setup(context)
        try:
            while (batch := context._source.pull_batch()) is not None:
                self.mapBatch(batch, context)
        finally:
            self.cleanup(context)

    @classmethod
    def _check_definition(cls) -> None:
        super()._check_definition()
        # pyarrow is only looked for: importing it starts threads, and a driver with threads cannot be forked.
        if not importlib.util.find_spec("pyarrow"):
            arrow()
