"""The same questions, put to hadoopy and to real Hadoop."""

import pytest

from hadoopy.conf import Configuration
from hadoopy.conf.defaults import DEFAULTS
from hadoopy.conf.names import NEW_NAMES
from hadoopy.io import DataInputBuffer, DataOutputBuffer
from hadoopy.java.floats import double_to_string, float_to_string
from hadoopy.util import GenericOptionsParser, StringUtils

pytestmark = pytest.mark.hadoop

IMPORTS = """
import java.io.*;
import java.nio.file.Files;
import java.util.*;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.*;
"""

READINGS = """
public class Readings {
  static void show(Callable<Object> reading) {
    try {
      Object value = reading.call();
      if (value instanceof Object[]) value = Arrays.asList((Object[]) value);
      System.out.println(("" + value).replace("\\n", "~"));
    } catch (Exception refusal) {
      System.out.println("refused");
    }
  }

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration(false);
    conf.set("a", "1");
    conf.set("b1", "${a}${a}");
    conf.set("ping", "${pong}");
    conf.set("pong", "${ping}");
    for (String text : Files.readString(new File(args[0]).toPath()).split("\\0", -1)) {
      conf.set("x", text);
      show(() -> conf.get("x"));
      show(() -> conf.getTrimmed(" x "));
      show(() -> conf.getInt("x", 7));
      show(() -> conf.getLong("x", 7));
      show(() -> conf.getLongBytes("x", 7));
      show(() -> conf.getFloat("x", 7));
      show(() -> conf.getDouble("x", 7));
      show(() -> conf.getBoolean("x", true));
      show(() -> conf.getStrings("x", "default"));
      show(() -> conf.getTrimmedStrings("x", "default"));
      show(() -> conf.getStringCollection("x"));
      show(() -> conf.getTrimmedStringCollection("x"));
      show(() -> Arrays.toString(conf.getInts("x")));
      show(() -> StringUtils.split(text));
      show(() -> StringUtils.split(text, ','));
      show(() -> StringUtils.escapeString(text));
      show(() -> StringUtils.unEscapeString(text));
    }
  }
}
"""
TEXTS = [
    *("", " ", ",", " , ", "a,,b,,", ",a", "a\nb , c", "b,a,b", "1, 0x2,3", "a\\,b,c\\\\,d", "a\\", "a\\b", " FALSE "),
    *("+5", "-0x1f", "0x-1f", "0x", "0xFFFFFFFF", "010", "1_0", "2147483648", "-2147483648", "9223372036854775808"),
    *("1.0", "1e3", "1f", "64k", " 2G ", "-1m", "8e", "1kb", "k", "NaN", "0.1", "1e40"),
    *("${a}", "${b${a}}", "${ a}", "${a", "$${a}}", "${a}${x}", "${none}${a}", "${ping}", "${a}" * 19, "${a}" * 20),
    *("${env.NO_SUCH_NAME}", "${env.NO_SUCH_NAME-x-y}", "${env.NO_SUCH_NAME:-${a}}", "${file.separator}", "{a}${a}"),
]


def shown(reading, *arguments):
    try:
        value = reading(*arguments)
    except ValueError:
        return "refused"
    text = f"[{StringUtils.join(', ', value)}]" if isinstance(value, list) else StringUtils.join("", [value])
    return text.replace("\n", "~")


def readings(conf, text):
    conf.set("x", text)
    return [
        shown(conf.get, "x"),
        shown(conf.getTrimmed, " x "),
        *(shown(getter, "x", 7) for getter in (conf.getInt, conf.getLong, conf.getLongBytes)),
        shown(lambda: float_to_string(conf.getFloat("x", 7))),
        shown(lambda: double_to_string(conf.getDouble("x", 7))),
        shown(conf.getBoolean, "x", True),
        *(shown(getter, "x", "default") for getter in (conf.getStrings, conf.getTrimmedStrings)),
        *(shown(getter, "x") for getter in (conf.getStringCollection, conf.getTrimmedStringCollection, conf.getInts)),
        shown(StringUtils.split, text),
        shown(StringUtils.split, text, ","),
        shown(StringUtils.escapeString, text),
        shown(StringUtils.unEscapeString, text),
    ]


def test_every_getter_reads_awkward_text_as_hadoop_does(hadoop, tmp_path):
    (tmp_path / "texts").write_text("\0".join(TEXTS))
    lines = iter(hadoop.run_source(IMPORTS + READINGS, str(tmp_path / "texts")).stdout.splitlines())
    conf = Configuration(False)
    for name, value in {"a": "1", "b1": "${a}${a}", "ping": "${pong}", "pong": "${ping}"}.items():
        conf.set(name, value)
    ours = {text: readings(conf, text) for text in TEXTS}
    assert ours == {text: [next(lines) for _ in answers] for text, answers in ours.items()}


OPTIONS = """
public class Parsed {
  public static void main(String[] args) throws Exception {
    for (String line : args) {
      Configuration conf = new Configuration(false);
      System.out.print(Arrays.asList(new GenericOptionsParser(conf, line.split(" ")).getRemainingArgs()));
      for (String name : "a b fs.defaultFS tmpfiles tmparchives".split(" ")) System.out.print(" " + conf.get(name));
      System.out.println();
    }
  }
}
"""


def test_generic_options_are_parsed_as_hadoop_parses_them(hadoop, tmp_path):
    file = tmp_path / "site.xml"
    file.write_text("<configuration><property name='a' value='file'/><property name='b' value='file'/></configuration>")
    lines = [
        *("-D a=1 in -D b=2", "-Da=1 -Da=2 -D b= x", "-x -D a=1", "-D a=1 -- -D b=2", "--D a=1 x"),
        *("-D a=-1 -r 2", "-D=a=1 x", "-fs local", "-fs name:9000", "-fs file:/// -D fs.default.name=file:///x"),
        *(f"-D a=1 -conf {file}", f"--conf={file} x", f"-files {file}#short,{tmp_path} -archives {file} x"),
    ]
    ours = []
    for line in lines:
        conf = Configuration(False)
        rest = GenericOptionsParser(conf, line.split()).getRemainingArgs()
        values = map(conf.get, ["a", "b", "fs.defaultFS", "tmpfiles", "tmparchives"])
        ours.append(f"[{', '.join(rest)}] {StringUtils.join(' ', values)}")
    assert ours == hadoop.run_source(IMPORTS + OPTIONS, *lines).stdout.splitlines()


NAMES = """
public class Names {
  public static void main(String[] args) throws Exception {
    new org.apache.hadoop.mapred.JobConf();
    new org.apache.hadoop.hdfs.HdfsConfiguration();
    Configuration conf = new Configuration(false);
    conf.addResource("core-default.xml");
    conf.addResource("mapred-default.xml");
    for (String name : args[0].split(",")) System.out.println(conf.getRaw(name));
    for (String pair : args[1].split(",")) {
      conf.set(pair.split("=")[0], pair);
      System.out.println(conf.get(pair.split("=")[1]));
    }
  }
}
"""


def test_defaults_and_old_names_are_hadoops(hadoop):
    defaults = DEFAULTS | {"mapreduce.job.maps": "2", "mapreduce.task.io.sort.factor": "10"}  # different on purpose
    pairs = [f"{old}={new[0]}" for old, new in NEW_NAMES.items() if not old.startswith("test.")]
    answers = hadoop.run_source(IMPORTS + NAMES, ",".join(defaults), ",".join(pairs)).stdout.splitlines()
    assert answers == [*defaults.values(), *pairs]


RELAY = """
public class Relay {
  public static void main(String[] args) throws Exception {
    Configuration wire = new Configuration(false), xml = new Configuration(false);
    wire.readFields(new DataInputStream(new FileInputStream(args[0] + "/ours.bin")));
    xml.addResource(new Path(args[0] + "/ours.xml"));
    try (OutputStream out = new FileOutputStream(args[0] + "/theirs.xml")) { wire.writeXml(out); }
    try (DataOutputStream out = new DataOutputStream(new FileOutputStream(args[0] + "/theirs.bin"))) { xml.write(out); }
  }
}
"""


def test_hadoop_reads_and_writes_both_stored_forms(hadoop, tmp_path):
    conf, out = Configuration(False), DataOutputBuffer()
    conf.set("text", " <café> & ${raw}\n")
    conf.write(out)
    (tmp_path / "ours.bin").write_bytes(out.getData()[: out.getLength()])
    with open(tmp_path / "ours.xml", "wb") as stream:
        conf.writeXml(stream)
    hadoop.run_source(IMPORTS + RELAY, str(tmp_path))
    from_xml, from_wire, inp = Configuration(False), Configuration(), DataInputBuffer()
    from_xml.addResource(tmp_path / "theirs.xml")
    data = (tmp_path / "theirs.bin").read_bytes()
    inp.reset(data, len(data))
    from_wire.readFields(inp)
    assert list(from_xml) == list(from_wire) == list(conf)
