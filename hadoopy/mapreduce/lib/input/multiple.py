"""The new API's MultipleInputs."""

from hadoopy.formats.settings import JobOrConf, conf_of
from hadoopy.fs.path import AnyPath
from hadoopy.library import multiple_inputs
from hadoopy.mapreduce.job import Job
from hadoopy.submit.roles import Role


class MultipleInputs:
    """Gives each of a job's input paths a format, and perhaps a mapper, of its own."""

    DIR_FORMATS = multiple_inputs.DIR_FORMATS
    DIR_MAPPERS = multiple_inputs.DIR_MAPPERS

    @staticmethod
    def addInputPath(job: JobOrConf, path: AnyPath, inputFormatClass: type, mapperClass: type | None = None) -> None:
        """Adds a file, folder or glob. Without a mapper, it goes to the job's own."""
        conf, new_api = conf_of(job), isinstance(job, Job)
        multiple_inputs.add_path(conf, path, inputFormatClass, mapperClass)
        Role.INPUT_FORMAT.assign(conf, multiple_inputs.DelegatingInputFormat, new_api)
        if mapperClass and (own := Role.MAPPER.find(conf, new_api)) is not multiple_inputs.DelegatingMapper:
            conf.setClass(multiple_inputs.OTHER_MAPPER, own)
            Role.MAPPER.assign(conf, multiple_inputs.DelegatingMapper, new_api)
