import java.io.IOException;
import java.util.*;
import org.apache.avro.Schema;
import org.apache.avro.generic.*;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.mapreduce.*;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.*;
import org.apache.parquet.schema.*;

/** In the folder that it is given: copies "lines" to Avro and Parquet, and prints "our.avro" and "our.parquet". */
public class JavaRows {
  static final Schema AVRO = new Schema.Parser().parse("""
      {"type": "record", "name": "Line", "fields": [
        {"name": "offset", "type": "long"}, {"name": "words", "type": {"type": "array", "items": "string"}}]}""");
  static final MessageType PARQUET = MessageTypeParser.parseMessageType(
      "message Line { required int64 offset; repeated binary words (UTF8); }");

  public static class ToAvro extends Mapper<LongWritable, Text, AvroKey<GenericRecord>, NullWritable> {
    public void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
      GenericRecord row = new GenericData.Record(AVRO);
      row.put("offset", offset.get());
      row.put("words", List.of(line.toString().split(" ")));
      context.write(new AvroKey<>(row), NullWritable.get());
    }
  }

  public static class ToParquet extends Mapper<LongWritable, Text, Void, Group> {
    public void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
      Group row = new SimpleGroup(PARQUET).append("offset", offset.get());
      for (String word : line.toString().split(" ")) row.append("words", word);
      context.write(null, row);
    }
  }

  static void run(Job job, String folder, String input, String output) throws Exception {
    job.setNumReduceTasks(0);
    FileInputFormat.addInputPath(job, new Path(folder, input));
    FileOutputFormat.setOutputPath(job, new Path(folder, output));
    if (!job.waitForCompletion(false)) throw new IOException(output + " failed");
  }

  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance();
    job.setMapperClass(ToAvro.class);
    job.setOutputFormatClass(AvroKeyOutputFormat.class);
    AvroJob.setOutputKeySchema(job, AVRO);
    FileOutputFormat.setCompressOutput(job, true);
    job.getConfiguration().set(AvroJob.CONF_OUTPUT_CODEC, "snappy");
    run(job, args[0], "lines", "java.avro");

    job = Job.getInstance();
    job.setMapperClass(ToParquet.class);
    job.setOutputFormatClass(ExampleOutputFormat.class);
    ExampleOutputFormat.setSchema(job, PARQUET);
    run(job, args[0], "lines", "java.parquet");

    job = Job.getInstance();
    job.setInputFormatClass(AvroKeyInputFormat.class);
    run(job, args[0], "our.avro", "avro.txt");

    job = Job.getInstance();
    job.setInputFormatClass(ExampleInputFormat.class);
    run(job, args[0], "our.parquet", "parquet.txt");
  }
}
