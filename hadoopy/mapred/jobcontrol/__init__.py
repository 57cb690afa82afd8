"""Jobs that depend on each other, in the old API."""

from hadoopy.mapred.jobcontrol.control import Job, JobControl

__all__ = ["Job", "JobControl"]
