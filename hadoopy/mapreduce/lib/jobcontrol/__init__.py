"""Jobs that depend on each other, in the new API."""

from hadoopy.mapreduce.lib.jobcontrol.control import ControlledJob, JobControl

__all__ = ["ControlledJob", "JobControl"]
