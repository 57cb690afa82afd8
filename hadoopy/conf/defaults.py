"""The values that a new Configuration starts with: those of Hadoop's defaults that programs commonly read."""

CORE_DEFAULTS = {
    "fs.defaultFS": "file:///",
    "hadoop.tmp.dir": "/tmp/hadoop-${user.name}",
    "io.file.buffer.size": "4096",
    "io.seqfile.compress.blocksize": "1000000",
}

MAPRED_DEFAULTS = {
    "mapreduce.framework.name": "local",
    "mapreduce.input.fileinputformat.split.minsize": "0",
    "mapreduce.input.lineinputformat.linespermap": "1",
    "mapreduce.job.maps": "1",
    "mapreduce.job.queuename": "default",
    "mapreduce.job.reduces": "1",
    "mapreduce.map.maxattempts": "4",
    "mapreduce.map.output.compress": "false",
    "mapreduce.map.output.compress.codec": "org.apache.hadoop.io.compress.DefaultCodec",
    "mapreduce.map.sort.spill.percent": "0.80",
    "mapreduce.output.fileoutputformat.compress": "false",
    "mapreduce.output.fileoutputformat.compress.codec": "org.apache.hadoop.io.compress.DefaultCodec",
    "mapreduce.output.fileoutputformat.compress.type": "RECORD",
    "mapreduce.reduce.maxattempts": "4",
    "mapreduce.task.io.sort.factor": "100",
    "mapreduce.task.io.sort.mb": "100",
    "mapreduce.task.timeout": "600000",
}

DEFAULTS = CORE_DEFAULTS | MAPRED_DEFAULTS
DEFAULT_SOURCES = dict.fromkeys(CORE_DEFAULTS, "core-default.xml") | dict.fromkeys(
    MAPRED_DEFAULTS, "mapred-default.xml"
)
SITE_FILES = ("core-site.xml", "hdfs-site.xml", "mapred-site.xml")
