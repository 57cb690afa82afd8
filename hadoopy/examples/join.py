"""A map-side join: the input format joins the tables, so the job needs no mapper of its own and no shuffle."""

from hadoopy.conf import Configured
from hadoopy.examples.sort import add_record_options, set_output
from hadoopy.examples.support import argument_parser, run_timed
from hadoopy.fs import Path
from hadoopy.mapreduce import Job
from hadoopy.mapreduce.lib.join import CompositeInputFormat, TupleWritable
from hadoopy.util import Tool


class Join(Configured, Tool):
    """Joins tables that are sorted by key and partitioned alike, such as outputs of sort with the same -r."""

    REDUCES_PER_HOST = "mapreduce.join.reduces_per_host"

    def run(self, args: list[str]) -> int:
        job = Job.getInstance(self.getConf(), "join")
        conf = job.getConfiguration()
        parser = argument_parser("join", self)
        add_record_options(parser, conf, conf.getInt(self.REDUCES_PER_HOST, 0), TupleWritable)
        parser.add_argument("-joinOp", default="inner", help="inner (the default), outer or override")
        parser.add_argument("input", type=Path, nargs="+")
        parser.add_argument("output", type=Path)
        options = parser.parse_intermixed_args(args)

        job.setInputFormatClass(CompositeInputFormat)
        expression = CompositeInputFormat.compose(options.joinOp, options.inFormat, *options.input)
        conf.set(CompositeInputFormat.JOIN_EXPR, expression)
        set_output(job, options)
        return run_timed(job)
