"""The engine under both APIs: the job plan, the two task loops, the shuffle and the commit.

Every reader of records is a `Source` and every writer a `Sink`, whichever package it is in.
"""

from hadoopy.core._records import Sink, Source, copy_records

__all__ = ["Sink", "Source", "copy_records"]
