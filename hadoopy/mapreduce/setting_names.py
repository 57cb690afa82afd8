"""The constants under which programs know the settings' names."""

from hadoopy.core import cache, settings
from hadoopy.submit.roles import Role


class MRConfig:
    """The names of the settings that say where jobs run."""

    FRAMEWORK_NAME = settings.RUNNER
    LOCAL_FRAMEWORK_NAME = "local"
    LOCAL_DIR = "mapreduce.cluster.local.dir"
    TEMP_DIR = "mapreduce.cluster.temp.dir"
    MASTER_ADDRESS = "mapreduce.jobtracker.address"


class MRJobConfig:
    """The names of a job's settings, as in `conf.getInt(MRJobConfig.NUM_MAPS, 1)`. Every context has them too."""

    __slots__ = ()

    ID = settings.JOB_ID
    JOB_NAME = settings.JOB_NAME
    JAR = settings.JAR
    USER_NAME = settings.USER
    PRIORITY = settings.PRIORITY
    QUEUE_NAME = settings.QUEUE
    JOB_TAGS = "mapreduce.job.tags"
    WORKING_DIR = settings.WORKING_DIR
    JOB_LOCAL_DIR = settings.LOCAL_DIR
    NUM_MAPS = settings.MAPS
    NUM_REDUCES = settings.REDUCES
    COUNTERS_MAX_KEY = settings.MAX_COUNTERS
    COMPLETED_MAPS_FOR_REDUCE_SLOWSTART = "mapreduce.job.reduce.slowstart.completedmaps"
    JVM_NUMTASKS_TORUN = "mapreduce.job.jvm.numtasks"
    JOB_UBERTASK_ENABLE = "mapreduce.job.ubertask.enable"
    JOB_RUNNING_MAP_LIMIT = "mapreduce.job.running.map.limit"
    JOB_RUNNING_REDUCE_LIMIT = "mapreduce.job.running.reduce.limit"
    MAPREDUCE_JOB_USER_CLASSPATH_FIRST = "mapreduce.job.user.classpath.first"

    INPUT_FORMAT_CLASS_ATTR = Role.INPUT_FORMAT.setting(new_api=True)
    MAP_CLASS_ATTR = Role.MAPPER.setting(new_api=True)
    COMBINE_CLASS_ATTR = Role.COMBINER.setting(new_api=True)
    PARTITIONER_CLASS_ATTR = Role.PARTITIONER.setting(new_api=True)
    REDUCE_CLASS_ATTR = Role.REDUCER.setting(new_api=True)
    OUTPUT_FORMAT_CLASS_ATTR = Role.OUTPUT_FORMAT.setting(new_api=True)
    OUTPUT_KEY_CLASS = settings.OUTPUT_KEY
    OUTPUT_VALUE_CLASS = settings.OUTPUT_VALUE
    MAP_OUTPUT_KEY_CLASS = settings.MAP_OUTPUT_KEY
    MAP_OUTPUT_VALUE_CLASS = settings.MAP_OUTPUT_VALUE
    KEY_COMPARATOR = settings.SORT_COMPARATOR
    GROUP_COMPARATOR_CLASS = settings.GROUPING_COMPARATOR
    COMBINER_GROUP_COMPARATOR_CLASS = settings.COMBINER_COMPARATOR

    CACHE_FILES = cache.FILES
    CACHE_ARCHIVES = cache.ARCHIVES
    CACHE_LOCALFILES = cache.LOCAL_FILES
    CACHE_LOCALARCHIVES = cache.LOCAL_ARCHIVES
    CACHE_SYMLINK = "mapreduce.job.cache.symlink.create"
    CLASSPATH_FILES = cache.CLASSPATH_FILES
    CLASSPATH_ARCHIVES = cache.CLASSPATH_ARCHIVES

    IO_SORT_MB = settings.SORT_MB
    IO_SORT_FACTOR = settings.SORT_FACTOR
    MAP_SORT_SPILL_PERCENT = "mapreduce.map.sort.spill.percent"
    MAP_COMBINE_MIN_SPILLS = "mapreduce.map.combine.minspills"
    MAP_OUTPUT_COMPRESS = settings.COMPRESS_MAP_OUTPUT
    MAP_OUTPUT_COMPRESS_CODEC = settings.MAP_OUTPUT_CODEC
    MAP_OUTPUT_KEY_FIELD_SEPARATOR = "mapreduce.map.output.key.field.separator"
    MAP_OUTPUT_KEY_FIELD_SEPERATOR = "mapreduce.map.output.key.field.separator"

    TASK_ID = "mapreduce.task.id"
    TASK_ATTEMPT_ID = "mapreduce.task.attempt.id"
    TASK_ISMAP = "mapreduce.task.ismap"
    TASK_PARTITION = "mapreduce.task.partition"
    TASK_OUTPUT_DIR = "mapreduce.task.output.dir"
    TASK_TIMEOUT = settings.TASK_TIMEOUT
    TASK_PROFILE = settings.PROFILE
    TASK_PROFILE_PARAMS = "mapreduce.task.profile.params"
    NUM_MAP_PROFILES = "mapreduce.task.profile.maps"
    NUM_REDUCE_PROFILES = "mapreduce.task.profile.reduces"
    PRESERVE_FAILED_TASK_FILES = "mapreduce.task.files.preserve.failedtasks"
    PRESERVE_FILES_PATTERN = "mapreduce.task.files.preserve.filepattern"
    MAP_INPUT_FILE = settings.MAP_INPUT_FILE
    MAP_INPUT_START = "mapreduce.map.input.start"
    MAP_INPUT_PATH = "mapreduce.map.input.length"

    MAP_MAX_ATTEMPTS = settings.MAP_ATTEMPTS
    MAP_FAILURES_MAX_PERCENT = settings.MAP_FAILURES_PERCENT
    MAP_SPECULATIVE = settings.MAP_SPECULATIVE
    MAP_DEBUG_SCRIPT = "mapreduce.map.debug.script"
    MAP_MEMORY_MB = "mapreduce.map.memory.mb"
    MAP_CPU_VCORES = "mapreduce.map.cpu.vcores"
    MAP_ENV = "mapreduce.map.env"
    MAP_JAVA_OPTS = "mapreduce.map.java.opts"
    MAP_LOG_LEVEL = "mapreduce.map.log.level"

    REDUCE_MAX_ATTEMPTS = settings.REDUCE_ATTEMPTS
    REDUCE_FAILURES_MAXPERCENT = settings.REDUCE_FAILURES_PERCENT
    REDUCE_SPECULATIVE = settings.REDUCE_SPECULATIVE
    REDUCE_DEBUG_SCRIPT = "mapreduce.reduce.debug.script"
    REDUCE_MEMORY_MB = "mapreduce.reduce.memory.mb"
    REDUCE_CPU_VCORES = "mapreduce.reduce.cpu.vcores"
    REDUCE_ENV = "mapreduce.reduce.env"
    REDUCE_JAVA_OPTS = "mapreduce.reduce.java.opts"
    REDUCE_LOG_LEVEL = "mapreduce.reduce.log.level"
