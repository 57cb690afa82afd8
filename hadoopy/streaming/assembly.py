"""Turns the options of a Streaming command into the settings of its job."""

import os

from hadoopy.conf import variables
from hadoopy.core import settings
from hadoopy.core.protocol import Input, MapStep, Output, ReduceStep
from hadoopy.fs import Path
from hadoopy.java.classes import HADOOP_PREFIX, load_class
from hadoopy.mapred import FileInputFormat, FileOutputFormat, JobConf, RecordReader, lib
from hadoopy.mapreduce import Partitioner
from hadoopy.streaming import commands, formats, protocols, xml_records
from hadoopy.streaming.classes import find_class, names_a_class
from hadoopy.streaming.options import Options
from hadoopy.streaming.rows import use_json_lines
from hadoopy.streaming.steps import PipeCombiner, PipeMapper, PipeReducer, ProgramStep, TextMapRunner
from hadoopy.submit.roles import Role

_RESOLVER = "stream.io.identifier.resolver.class"
_STEPS: dict[str, tuple[Role, type, type[ProgramStep]]] = {
    "mapper": (Role.MAPPER, MapStep, PipeMapper),
    "combiner": (Role.COMBINER, ReduceStep, PipeCombiner),
    "reducer": (Role.REDUCER, ReduceStep, PipeReducer),
}
_CLASSES = {
    "inputformat": (Role.INPUT_FORMAT, Input),
    "outputformat": (Role.OUTPUT_FORMAT, Output),
    "partitioner": (Role.PARTITIONER, Partitioner),
}


def assemble(job: JobConf, options: Options) -> None:
    # As in Hadoop, the first of a repeated option counts.
    single = {name: values[0] for name, values in options.items() if values}
    _set_paths(job, options)
    _set_environment(job, options.get("cmdenv", []))
    _set_protocols(job, single.get("io"))
    _set_reduces(job, single)
    _set_steps(job, single)
    _set_record_classes(job, aggregates=single.get("reducer") == "aggregate")
    _set_formats(job, single, lazy="lazyOutput" in options)
    if "mapdebug" in single:
        job.setMapDebugScript(single["mapdebug"])
    if "reducedebug" in single:
        job.setReduceDebugScript(single["reducedebug"])
    job.setIfUnset(settings.JOB_NAME, "streamjob")
    job.set(commands.CALLER_FOLDER, os.getcwd())


def _set_paths(job: JobConf, options: Options) -> None:
    for name in ("input", "output"):
        if name not in options:
            raise ValueError(f"Required argument: -{name}")
    for paths in options["input"]:
        FileInputFormat.addInputPaths(job, paths)
    FileOutputFormat.setOutputPath(job, Path(options["output"][0]))


def _set_environment(job: JobConf, definitions: list[str]) -> None:
    entries = [job.getRaw(variables.SETTING) or ""]
    for definition in definitions:
        name, equals, value = definition.partition("=")
        if not equals or name.split() != [name]:
            raise ValueError("-cmdenv takes name=value, with no spaces in the name")
        entries.append(f"{name}={variables.escape(value)}")
    if definitions:
        job.set(variables.SETTING, " ".join(filter(None, entries)))


def _set_protocols(job: JobConf, name: str | None) -> None:
    if job.get(_RESOLVER):
        raise ValueError(f"{_RESOLVER} is not supported. For records of your own form, use -io rawbytes")
    for end in protocols.ENDS:
        if name:
            job.set(end, name)
        protocols.protocol_at(job, end)
    for end in protocols.KEY_FIELDS:
        protocols.key_fields_at(job, end)


def _set_reduces(job: JobConf, single: dict[str, str]) -> None:
    if count := single.get("numReduceTasks"):
        if not count.isdecimal():
            raise ValueError(f"-numReduceTasks takes a number from 0 up, not {count}")
        job.setNumReduceTasks(int(count))
    if single.get("reducer") == "NONE":
        job.setNumReduceTasks(0)


def _set_steps(job: JobConf, single: dict[str, str]) -> None:
    for option in ("mapper", "combiner"):
        if option in single:
            _set_step(job, option, single[option])
    if "reducer" not in single or not job.getNumReduceTasks():
        return
    if single["reducer"] == "aggregate":
        job.setReducerClass(load_class(HADOOP_PREFIX + "mapred.lib.aggregate.ValueAggregatorReducer"))
        job.setCombinerClass(load_class(HADOOP_PREFIX + "mapred.lib.aggregate.ValueAggregatorCombiner"))
    else:
        _set_step(job, "reducer", single["reducer"])


def _set_step(job: JobConf, option: str, given: str) -> None:
    role, base, program_step = _STEPS[option]
    if names_a_class(job, given):
        role.assign(job, find_class(job, option, given, base), new_api=False)
    else:
        role.assign(job, program_step, new_api=False)
        commands.store(job, program_step._command_setting, given)


def _set_record_classes(job: JobConf, aggregates: bool) -> None:
    reduces = job.getNumReduceTasks() > 0
    program_reduces = reduces and job.getReducerClass() is PipeReducer
    declared = (settings.MAP_OUTPUT_KEY, settings.MAP_OUTPUT_VALUE, protocols.MAP_OUTPUT)
    reads_text = protocols.protocol_at(job, protocols.REDUCE_INPUT) is protocols.Protocol.text
    if job.getMapperClass() is PipeMapper or job.get(protocols.MAP_OUTPUT):
        _declare(job, protocols.MAP_OUTPUT, settings.MAP_OUTPUT_KEY, settings.MAP_OUTPUT_VALUE)
        if not reduces:
            _declare(job, protocols.MAP_OUTPUT, settings.OUTPUT_KEY, settings.OUTPUT_VALUE)
    elif (program_reduces and reads_text or reduces and aggregates) and not any(map(job.get, declared)):
        # Hadoop fails unless such a class happens to emit Text. The reducer gets text either way.
        _declare(job, protocols.MAP_OUTPUT, settings.MAP_OUTPUT_KEY, settings.MAP_OUTPUT_VALUE)
        job.setMapRunnerClass(TextMapRunner)
    if program_reduces or job.get(protocols.REDUCE_OUTPUT):
        _declare(job, protocols.REDUCE_OUTPUT, settings.OUTPUT_KEY, settings.OUTPUT_VALUE)


def _declare(job: JobConf, end: str, *names: str) -> None:
    for name, cls in zip(names, protocols.protocol_at(job, end).value, strict=True):
        job.setClass(name, cls)


def _set_formats(job: JobConf, single: dict[str, str], lazy: bool) -> None:
    if "inputreader" in single:
        _set_reader(job, *single["inputreader"].split(","))
    for option, (role, base) in _CLASSES.items():
        if option in single:
            role.assign(job, find_class(job, option, single[option], base), new_api=False)
    use_json_lines(job, mapper_is_class="mapper" in single and job.getMapperClass() is not PipeMapper)
    if lazy:
        lib.LazyOutputFormat.setOutputFormatClass(job, Role.OUTPUT_FORMAT.find(job, new_api=False))


def _set_reader(job: JobConf, name: str, *definitions: str) -> None:
    # Hadoop's manual has long printed the name without its last word.
    name = "StreamXmlRecordReader" if name.strip() == "StreamXmlRecord" else name.strip()
    reader = find_class(job, "inputreader", name, RecordReader)
    job.setClass(formats.READER, reader)
    job.setInputFormat(formats.StreamInputFormat)
    for definition in definitions:
        setting, _, value = definition.partition("=")
        job.set(xml_records.PREFIX + setting.strip(), value)
    if reader is xml_records.StreamXmlRecordReader:
        xml_records.marks_of(job)
