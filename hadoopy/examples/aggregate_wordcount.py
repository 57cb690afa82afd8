"""WordCount with no mapper or reducer of its own: a descriptor says what to add up."""

from hadoopy.conf import Configured
from hadoopy.examples.support import argument_parser
from hadoopy.io import LongWritable, Text
from hadoopy.library.aggregation import Entry
from hadoopy.mapreduce.lib.aggregate import ValueAggregatorBaseDescriptor, ValueAggregatorJob
from hadoopy.util import StringTokenizer, Tool

ONE = Text("1")


class AggregateWordCount(Configured, Tool):
    """Counts words with the aggregate package. The input is SequenceFiles unless the format says textinputformat."""

    class WordCountPlugInClass(ValueAggregatorBaseDescriptor):
        """Asks for a sum under each word."""

        def generateKeyValPairs(self, key: LongWritable, val: Text) -> list[Entry]:
            return [self.generateEntry(self.LONG_VALUE_SUM, word, ONE) for word in StringTokenizer(str(val))]

    def run(self, args: list[str]) -> int:
        # The aggregate package reads the arguments itself. This checks them, and gives the help.
        parser = argument_parser("aggregatewordcount", self)
        parser.add_argument("inputs", help="folders or files, with commas between them")
        parser.add_argument("output")
        parser.add_argument("reduces", nargs="?", type=int)
        parser.add_argument("format", nargs="?", help="textinputformat or seq")
        parser.add_argument("specfile", nargs="?", help="a file of settings")
        parser.add_argument("jobname", nargs="?")
        parser.parse_args(args)

        conf = self.getConf()
        conf.addResource(ValueAggregatorJob.setAggregatorDescriptors([self.WordCountPlugInClass]))
        job = ValueAggregatorJob.createValueAggregatorJob(conf, args)
        return 0 if job.waitForCompletion(True) else 1
