import java.io.*;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.*;
import org.apache.hadoop.conf.*;
import org.apache.hadoop.fs.*;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.util.*;

/** What crosses between Hadoop's classes and Java's own. */
public class HadoopValues {
    enum Kind { ONE, TWO }
    interface Step { void run() throws Exception; }

    static void show(Object... values) { System.out.println(Arrays.toString(values)); }
    static void step(Step step) { try { step.run(); } catch (Exception e) { show("failed", e.getClass().getName()); } }

    public static class Ints extends ArrayWritable {
        public Ints() { super(IntWritable.class); }
        public Ints(IntWritable[] values) { super(IntWritable.class, values); }
        @Override public String toString() { return String.join("|", toStrings()); }
    }

    public static class Loud extends Text {
        public Loud() { }
        public Loud(String text) { super(text); }
        @Override public void set(String text) { super.set(text.toUpperCase()); }
        @Override public String toString() { return super.toString() + "!"; }
    }

    public static class Key implements WritableComparable<Key> {
        static { WritableComparator.define(Key.class, new Comparator()); }
        private final Text first = new Text();
        public Key() { }
        public Key(String text) { first.set(text); }
        public void write(DataOutput out) throws IOException { first.write(out); }
        public void readFields(DataInput in) throws IOException { first.readFields(in); }
        public int compareTo(Key o) { return first.compareTo(o.first); }

        public static class Comparator extends WritableComparator {
            private static final Text.Comparator TEXT = new Text.Comparator();
            public Comparator() { super(Key.class); }
            @Override public int compare(byte[] b1, int s1, int l1, byte[] b2, int s2, int l2) {
                return WritableUtils.decodeVIntSize(b1[s1]) * -TEXT.compare(b1, s1, l1, b2, s2, l2);
            }
            @Override public int compare(WritableComparable a, WritableComparable b) { return -super.compare(a, b); }
        }
    }

    static byte[] bytes(Writable value) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        value.write(new DataOutputStream(out));
        return out.toByteArray();
    }

    public static void main(String[] args) throws Exception {
        org.apache.log4j.Logger.getRootLogger().setLevel(org.apache.log4j.Level.OFF);
        Configuration conf = new Configuration(false);
        show(WritableComparator.get(Key.class).getClass().getSimpleName());
        conf.setStrings("a.list", "x", "y"); conf.setFloat("a.float", 0.1f); conf.setDouble("a.double", 1e10); conf.setEnum("a.kind", Kind.TWO);
        step(() -> show(conf.get("a.float"), conf.getFloat("a.float", 0), conf.getFloat("none", 0.1f), conf.get("a.double"), conf.getEnum("a.kind", Kind.ONE), conf.get("none")));
        step(() -> show(conf.getStrings("a.list").length, conf.getStringCollection("a.list").contains("x"), conf.getValByRegex("list").get("a.list"), conf.getStrings("none")));
        step(() -> { TreeSet<String> all = new TreeSet<>(); for (Map.Entry<String, String> e : conf) all.add(e.getKey() + e.getValue()); show(all, conf.iterator().next().getKey().length() > 0); });
        step(() -> show(conf.getInt("a.list", 0)));
        step(() -> {
            MapWritable map = new MapWritable(); map.put(new Text("k"), new IntWritable(2));
            for (Map.Entry<Writable, Writable> e : map.entrySet()) show(e.getKey(), ((IntWritable) e.getValue()).get() + 1);
            Map<Writable, Writable> plain = map; Set<Writable> keys = plain.keySet();
            show(map.size(), plain.size(), keys.contains(new Text("k")), keys.iterator().next(), new HashMap<>(map), map.values().size(), map.isEmpty(), map.containsKey(new Text("z")));
        });
        step(() -> { Ints ints = new Ints(new IntWritable[] {new IntWritable(1), new IntWritable(2)}), back = new Ints();
            back.readFields(new DataInputStream(new ByteArrayInputStream(bytes(ints)))); show(back, back.get().length, (IntWritable) back.get()[1]); });
        step(() -> { Loud loud = new Loud(); loud.set("a"); show(loud); loud.set(new Text("b")); show(loud, "" + loud, new Text(loud), loud.getLength()); });
        step(() -> { byte[] a = bytes(new Key("a")), b = bytes(new Key("b")); WritableComparator c = WritableComparator.get(Key.class);
            show(c.compare(a, 0, a.length, b, 0, b.length), c.compare(new Key("a"), new Key("b")));
            List<Text> texts = new ArrayList<>(List.of(new Text("b"), new Text("a"))); texts.sort(new Text.Comparator()); show(texts, Collections.max(texts)); });
        step(() -> { Text text = new Text("é€"); byte[] copy = text.copyBytes(); copy[0] = 'x'; ByteBuffer buffer = Text.encode("é");
            show(copy[1], text.getBytes()[0], new String(text.getBytes(), 0, text.getLength(), "UTF-8"), text.charAt(0), text.find("€"), buffer.limit(), buffer.get()); });
        step(() -> show(new Text("a").equals("a"), "a".equals(new Text("a")), new Text("a\uD83D").getLength(), new FloatWritable(0.1f).get() + 1, NullWritable.get(), new Text("a").hashCode()));
        step(() -> show(new Text((String) null)));
        step(() -> { DataOutputBuffer out = new DataOutputBuffer(); out.writeByte(300); out.writeShort(-70000); out.writeChar('x'); out.write(-1); out.writeBytes("é"); show(out.getLength(), out.getData()[0]); });
        step(() -> { Path path = new Path(new URI("hdfs://host:9000/a%20b/c#d")); show(path.getName(), path.getParent(), path.toUri().getPath(), path.toUri().getPort(), new Path("a", "b").suffix(".x"), path.depth(), path.equals(new Path("x"))); });
        step(() -> show(TaskCounter.MAP_INPUT_RECORDS.name(), TaskCounter.MAP_INPUT_RECORDS, SequenceFile.CompressionType.valueOf("BLOCK").ordinal(), StringUtils.join(",", List.of("a", "b")), StringUtils.split("a,b", ',').length));
        step(() -> { Counters counters = new Counters(); counters.findCounter(Kind.ONE).increment(2);
            for (CounterGroup group : counters) for (Counter counter : group) show(group.getName(), counter.getName(), counter.getValue()); });
        step(() -> {
            FileSystem fs = FileSystem.getLocal(new Configuration());
            Path folder = new Path(java.nio.file.Files.createTempDirectory("ported").toString());
            try (FSDataOutputStream out = fs.create(new Path(folder, "one"))) { PrintStream lines = new PrintStream(out); lines.println(1.5f); lines.flush(); out.writeUTF("é"); }
            FileStatus[] found = fs.listStatus(folder, path -> path.getName().startsWith("o"));
            RemoteIterator<LocatedFileStatus> files = fs.listFiles(folder, true);
            show(found.length, found[0].getLen(), files.hasNext() && files.next().isFile(), FileUtil.stat2Paths(found)[0].getName(), fs.globStatus(new Path(folder, "z*")).length);
            try (FSDataInputStream in = fs.open(found[0].getPath())) { byte[] head = new byte[3]; show(in.read(head), new String(head), in.read(), in.readUTF(), in.read()); }
            IOUtils.copyBytes(fs.open(found[0].getPath()), new ByteArrayOutputStream(), 4096, true);
            try (Scanner scanner = new Scanner(fs.open(found[0].getPath()))) { show(scanner.nextDouble()); }
            try { fs.open(new Path(folder, "none")); } catch (FileNotFoundException e) { show("not found"); } finally { fs.delete(folder, true); }
        });
    }
}
