"""Settings with which a job runs, but not as its author meant."""

from collections.abc import Iterator

from hadoopy.core import settings
from hadoopy.formats.settings import as_bytes
from hadoopy.library import key_fields
from hadoopy.mapred import JobConf
from hadoopy.streaming import commands, protocols
from hadoopy.streaming.steps import PipeCombiner, PipeMapper, PipeReducer

_LIB = "org.apache.hadoop.mapred.lib."


def pitfalls(job: JobConf) -> Iterator[str]:
    for step in (PipeMapper, PipeCombiner, PipeReducer):
        setting = step._command_setting
        if job.get(setting) and (advice := commands.shell_advice(commands.load(job, setting))):
            yield advice
    for end in protocols.ENDS:
        if protocols.separator_at(job, end) == rb"\t":
            yield rf"{end}.field.separator is a backslash and a t. For a tab, leave it out or write $'\t'."
    if job.getNumReduceTasks():
        yield from _key_field_pitfalls(job)


def _key_field_pitfalls(job: JobConf) -> Iterator[str]:
    sorting, dealing = job.getKeyFieldComparatorOption(), job.getKeyFieldPartitionerOption()
    if sorting and not job.get(settings.SORT_COMPARATOR):
        yield f"The sort options {sorting} need -D {settings.SORT_COMPARATOR}={_LIB}KeyFieldBasedComparator."
    if dealing and job.getPartitionerClass().__name__ == "HashPartitioner":
        yield f"The partition options {dealing} need -partitioner {_LIB}KeyFieldBasedPartitioner."
    if (fields := _fields_in_key(job)) is None:
        return
    for options, specs in ((sorting, key_fields.comparator_specs(job)), (dealing, key_fields.partitioner_specs(job))):
        if (field := max((spec.first_field for spec in specs), default=1)) > fields:
            yield (
                f"{options} names a field beyond the key: the key has {fields}, so field {field} is always empty. "
                f"Add -D {protocols.KEY_FIELDS[protocols.MAP_OUTPUT]}={field}."
            )


def _fields_in_key(job: JobConf) -> int | None:
    """How many fields `-k` can see at most, where the settings alone tell."""
    end = protocols.MAP_OUTPUT
    cut_as_text = job.getMapperClass() is PipeMapper and protocols.protocol_at(job, end) is protocols.Protocol.text
    same_fields = protocols.separator_at(job, end) == as_bytes(job.get(key_fields.SEPARATOR) or "\t")
    return protocols.key_fields_at(job, end) if cut_as_text and same_fields else None
