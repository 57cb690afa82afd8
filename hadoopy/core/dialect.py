"""What differs between a job of the old API and one of the new, as data, so that the core never asks which it is."""

import attrs

from hadoopy.conf import Configuration

# Hadoop's own setting. Submission writes it, for programs to read and for formats that are handed only settings.
NEW_API = "mapred.mapper.new-api"


@attrs.frozen(kw_only=True, repr=False)
class Dialect:
    # `part-r-00000`, or else `part-00000`.
    part_names_show_phase: bool
    # Splits are sized to give the number of maps that the job asks for, or else by its largest split size.
    splits_follow_map_count: bool
    # A grouping comparator is asked only `compare(a, b)`, and never for its six-argument form.
    groups_by_objects: bool
    # An aggregate's descriptors are told which file the map reads.
    aggregators_know_input_file: bool

    def of_job(self, conf: Configuration) -> "Dialect":
        """The dialect of the job that `conf` describes, or this one where it does not say, as before submission."""
        return NEW if conf.getBoolean(NEW_API, self == NEW) else OLD


OLD = Dialect(
    part_names_show_phase=False, splits_follow_map_count=True, groups_by_objects=True, aggregators_know_input_file=True
)
NEW = Dialect(
    part_names_show_phase=True,
    splits_follow_map_count=False,
    groups_by_objects=False,
    aggregators_know_input_file=False,
)
