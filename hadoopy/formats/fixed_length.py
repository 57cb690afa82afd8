"""Binary files whose records all have one size."""

from hadoopy.conf import Configuration
from hadoopy.core.splits import OneFileSplit
from hadoopy.formats._fixed import FixedLengthSource
from hadoopy.formats.feeds import PlainFeed, open_feed
from hadoopy.formats.settings import JobOrConf, conf_of


class FixedLengthSettings:
    """What both APIs' FixedLengthInputFormat share."""

    FIXED_RECORD_LENGTH = "fixedlengthinputformat.record.length"

    @staticmethod
    def setRecordLength(conf: JobOrConf, recordLength: int) -> None:
        """Sets the size of every record, in bytes."""
        conf_of(conf).setInt(FixedLengthSettings.FIXED_RECORD_LENGTH, recordLength)

    @staticmethod
    def getRecordLength(conf: JobOrConf) -> int:
        """The size of every record, or 0 when it has not been set."""
        return conf_of(conf).getInt(FixedLengthSettings.FIXED_RECORD_LENGTH, 0)


def checked_length(length: int) -> int:
    if length <= 0:
        raise OSError(
            f"Fixed record length {length} is invalid. Call FixedLengthInputFormat.setRecordLength(conf, length) "
            "with a positive number, before the Job is made from that conf."
        )
    return length


def open_fixed_length(
    split: OneFileSplit, conf: Configuration, length: int, source_class: type[FixedLengthSource] = FixedLengthSource
) -> FixedLengthSource:
    checked_length(length)
    feed = open_feed(split, conf, in_blocks=False)
    if isinstance(feed, PlainFeed) and feed.start % length:
        feed.seek(feed.start + -feed.start % length)
    return source_class(feed, length)
