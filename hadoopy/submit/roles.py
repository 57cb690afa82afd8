"""The parts that a job's classes play, and the setting that names each in either API."""

import enum
from typing import Any

from hadoopy.conf import Configuration
from hadoopy.java.classes import load_class

_NEW = "org.apache.hadoop.mapreduce."
_OLD = "org.apache.hadoop.mapred."


class Role(enum.Enum):
    """Each value is the new API's setting and default, then the old API's."""

    INPUT_FORMAT = (
        ("mapreduce.job.inputformat.class", _NEW + "lib.input.TextInputFormat"),
        ("mapred.input.format.class", _OLD + "TextInputFormat"),
    )
    MAPPER = (("mapreduce.job.map.class", _NEW + "Mapper"), ("mapred.mapper.class", _OLD + "lib.IdentityMapper"))
    COMBINER = (("mapreduce.job.combine.class", None), ("mapred.combiner.class", None))
    PARTITIONER = (
        ("mapreduce.job.partitioner.class", _NEW + "lib.partition.HashPartitioner"),
        ("mapred.partitioner.class", _OLD + "lib.HashPartitioner"),
    )
    REDUCER = (("mapreduce.job.reduce.class", _NEW + "Reducer"), ("mapred.reducer.class", _OLD + "lib.IdentityReducer"))
    OUTPUT_FORMAT = (
        ("mapreduce.job.outputformat.class", _NEW + "lib.output.TextOutputFormat"),
        ("mapred.output.format.class", _OLD + "TextOutputFormat"),
    )

    def setting(self, new_api: bool) -> str:
        return self.value[not new_api][0]

    def assign(self, conf: Configuration, cls: type, new_api: bool) -> None:
        conf.unset(self.setting(not new_api))
        conf.setClass(self.setting(new_api), cls)

    def find(self, conf: Configuration, new_api: bool) -> Any:
        """The class set through this API, else through the other, else this API's default."""
        cls = conf.getClass(self.setting(new_api), None) or conf.getClass(self.setting(not new_api), None)
        default = self.value[not new_api][1]
        return cls or (default and load_class(default))
