import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.*;

/** Hadoop's side of the tests of data files: COMMAND PATH ARGUMENTS. */
public class DataFiles {
  static Configuration conf = new Configuration();
  static FileSystem fs;

  public static void main(String[] args) throws Exception {
    conf.setInt("io.seqfile.compress.blocksize", 100);
    conf.setInt("io.map.index.interval", 5);
    // The usual local file system keeps checksums, and therefore cannot append.
    conf.set("fs.file.impl", "org.apache.hadoop.fs.RawLocalFileSystem");
    conf.setBoolean("fs.file.impl.disable.cache", true);
    fs = FileSystem.get(conf);
    Path path = new Path(args[1]);
    CompressionCodecFactory codecs = new CompressionCodecFactory(conf);
    switch (args[0]) {
      case "compress" -> {
        // One large write makes a block of several chunks in Snappy and LZ4.
        try (OutputStream out = codecs.getCodec(path).createOutputStream(fs.create(path))) {
          out.write(fs.open(new Path(args[2])).readAllBytes());
        }
      }
      case "decompress" -> {
        InputStream in = codecs.getCodec(path).createInputStream(fs.open(path));
        IOUtils.copyBytes(in, fs.create(new Path(args[2])), conf);
      }
      case "write" -> write(path, CompressionType.valueOf(args[2]), codecs.getCodecByName(args[3]));
      case "read" -> read(path);
      case "sequence-splits" -> splits(new SequenceFileInputFormat<>(), path, Long.parseLong(args[2]));
      case "text-splits" -> {
        TextInputFormat format = new TextInputFormat();
        format.configure(new JobConf(conf));
        splits(format, path, Long.parseLong(args[2]));
      }
      case "write-maps" -> writeMaps(path, CompressionType.valueOf(args[2]));
      case "look-up" -> lookUp(path);
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  static Text valueOf(int number) {
    return new Text("value " + number + " " + "\u00e9".repeat(number % 7));
  }

  static void write(Path path, CompressionType type, CompressionCodec codec) throws Exception {
    SequenceFile.Metadata metadata = new SequenceFile.Metadata();
    metadata.set(new Text("place"), new Text("harbour"));
    metadata.set(new Text("a"), new Text(""));
    try (SequenceFile.Writer writer = SequenceFile.createWriter(conf, SequenceFile.Writer.file(path),
        SequenceFile.Writer.keyClass(IntWritable.class), SequenceFile.Writer.valueClass(Text.class),
        SequenceFile.Writer.compression(type, type == CompressionType.NONE ? null : codec),
        SequenceFile.Writer.metadata(metadata), SequenceFile.Writer.syncInterval(100),
        SequenceFile.Writer.appendIfExists(true))) {
      for (int number = 0; number < 60; number++) writer.append(new IntWritable(number), valueOf(number));
    }
  }

  static void read(Path path) throws Exception {
    try (SequenceFile.Reader reader = new SequenceFile.Reader(conf, SequenceFile.Reader.file(path))) {
      System.out.print(reader.getMetadata());
      for (Object key; (key = reader.next((Object) null)) != null; ) {
        Object value = reader.getCurrentValue((Object) null);
        System.out.println(key + "|" + value + "|" + reader.getPosition() + "|" + (reader.syncSeen() ? "*" : ""));
      }
    }
  }

  static <K, V> void splits(InputFormat<K, V> format, Path path, long size) throws Exception {
    JobConf job = new JobConf(conf);
    for (long start = 0; start < fs.getFileStatus(path).getLen(); start += size) {
      FileSplit split = new FileSplit(path, start, size, (String[]) null);
      try (RecordReader<K, V> reader = format.getRecordReader(split, job, Reporter.NULL)) {
        K key = reader.createKey();
        V value = reader.createValue();
        while (reader.next(key, value)) System.out.println(start + "|" + key + "|" + value);
      }
    }
  }

  static void writeMaps(Path folder, CompressionType type) throws Exception {
    try (MapFile.Writer map = new MapFile.Writer(conf, fs, folder + "/map", IntWritable.class, Text.class, type);
        ArrayFile.Writer array = new ArrayFile.Writer(conf, fs, folder + "/array", Text.class, type, null);
        SetFile.Writer set = new SetFile.Writer(conf, fs, folder + "/set", IntWritable.class, type)) {
      for (int number = 0; number < 60; number++) {
        map.append(new IntWritable(number / 3 * 2 + 1), valueOf(number));
        array.append(valueOf(number));
        set.append(new IntWritable(number * 2));
      }
    }
  }

  static void lookUp(Path folder) throws Exception {
    for (int number = 0; number < 62; number++) {
      try (MapFile.Reader map = new MapFile.Reader(fs, folder + "/map", conf);
          ArrayFile.Reader array = new ArrayFile.Reader(fs, folder + "/array", conf);
          SetFile.Reader set = new SetFile.Reader(fs, folder + "/set", conf)) {
        Text value = new Text();
        System.out.println(map.get(new IntWritable(number), new Text()) + "|"
            + map.getClosest(new IntWritable(number), value) + "|" + value + "|" + map.midKey() + "|"
            + array.get(number, new Text()) + "|" + set.get(new IntWritable(number)));
      }
    }
  }
}
