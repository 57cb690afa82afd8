import java.io.*;
import java.math.*;
import java.text.*;
import java.util.*;
import java.util.Map.Entry;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.stream.*;

public class Corners extends Sooner implements Named {
    private static final int[][] GRID = {{1, 2}, {3}};
    private static final String[] WORDS = "x y".split(" "), NONE = {};
    static final long MASK = (1L << 40) - 1;
    static int 计数;
    int values[] = new int[2], next = values.length;
    Corners link;

    static void show(Object... all) { System.out.println(Arrays.deepToString(all)); }
    static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
    int bump() { link = new Corners(); return ++next; }
    static <K, V extends Comparable<? super V>> List<Entry<K, V>> ranked(Map<K, V> map) {
        List<Entry<K, V>> list = new LinkedList<>(map.entrySet());
        Collections.sort(list, new Comparator<Entry<K, V>>() {
            public int compare(Entry<K, V> a, Entry<K, V> b) { return b.getValue().compareTo(a.getValue()); }
        });
        return list;
    }
    static <T extends Number & Comparable<T>> double half(T n) { return n.compareTo(n) + n.doubleValue() / 2; }

    static class Broken { static int x = 1 / 计数; }
    static class Loaded { static { show("loaded"); } }
    static class Node<T> { T item; Node<T> rest; Node(T item, Node<T> rest) { this.item = item; this.rest = rest; } }
    static class Counts extends TreeMap<String, Integer> { Counts add(String key) { put(key, getOrDefault(key, 0) + 1); return this; } }
    static class ByLength implements Comparator<String> { public int compare(String a, String b) { return a.length() - b.length(); } }
    static class Worker extends Thread { static int done; public void run() { for (int i = 0; i < 500; i++) add(); } static synchronized void add() { done++; } }
    abstract static class Animal { abstract String noise(); public String toString() { return getClass().getSimpleName() + noise(); } }
    interface Visitor<R> { R visit(int n); R visit(String s); }
    enum Level { LOW, HIGH; Level other() { return this == LOW ? HIGH : LOW; } enum Kind { A } }

    @SuppressWarnings("unchecked")
    public static void main(String... args) throws Exception {
        show(GRID, WORDS, NONE.length, MASK, depth(3000), new Corners().name(), PREFIX, new Corners().depth(1));
        Corners c = new Corners(), first = c.link = new Corners();
        c.link.next = c.bump(); c.values[c.next - 3] = c.bump(); c.next += c.bump();
        show(first.next, c.link.next, c.values, c.next, c.next = c.link.next = 9, 计数);
        try { show(Broken.x); } catch (Exception e) { show("never"); } catch (Error e) { show(e.getClass().getName(), e.getCause()); }
        Node<Float> node = new Node<>(0.1f, new Node<>(2f, null));
        for (Node<Float> n = node; n != null; n = n.rest) show(n.item, n.item * 2, (double) n.item, half(n.item));
        for (float f : List.of(0.1f)) { double d = f, e = Math.max(f, 0f); show(new StringBuilder().append(d).append(e)); }
        show(ranked(new Counts().add("a").add("b").add("b")), ranked(Map.of("k", 1.5)).get(0).getValue() / 2);
        List raw = new ArrayList(); raw.add(1); raw.add("two"); raw.add(3L); raw.add(4.0); raw.add(5f); raw.add(true);
        for (Iterator it = raw.iterator(); it.hasNext(); ) {
            Object o = it.next();
            System.out.print(o instanceof Integer ? "I" + ((Integer) o + 1) : o instanceof Long ? "L" + (long) o : o instanceof Number ? "N" + ((Number) o).intValue() : o.toString());
        }
        String[] names = {"ccc", "a", "bb"}; Arrays.sort(names, new ByLength().reversed()); show((Object) names);
        Worker[] workers = {new Worker(), new Worker()}; for (Worker w : workers) w.start(); for (Worker w : workers) w.join(); show(Worker.done);
        ExecutorService pool = Executors.newFixedThreadPool(1); AtomicLong total = new AtomicLong();
        show(pool.submit(() -> total.addAndGet(2)).get() + 1, pool.submit(() -> { total.incrementAndGet(); }).get(), total); pool.shutdown();
        class Dog extends Animal { String noise() { return "woof" + names.length; } }
        Visitor<String> visitor = new Visitor<>() { public String visit(int n) { return "int"; } public String visit(String s) { return "text" + visit(0); } };
        show(new Dog(), new Dog() { String noise() { return super.noise() + "!"; } }.noise(), visitor.visit('c'), visitor.visit(""), Level.LOW.other(), Level.Kind.A);
        EnumMap<Level, int[]> tally = new EnumMap<>(Level.class); tally.computeIfAbsent(Level.HIGH, k -> new int[1])[0]++; show(tally.get(Level.HIGH), EnumSet.allOf(Level.class));
        List<String> plain = new ArrayList<>(); plain.add("b"); plain.add("a"); Collections.sort(plain);
        for (int i = 0; i < plain.size(); i++) System.out.print(plain.get(i)); show(plain.isEmpty(), !plain.isEmpty(), String.join("-", plain), Collections.max(plain));
        Map<String, Long> sums = new HashMap<>(); sums.put("a", -1L); sums.merge("a", -2L, Long::sum); sums.replaceAll((k, v) -> v * 2); sums.compute("b", (k, v) -> v == null ? 1 : v + 1);
        show(sums, sums.hashCode(), sums.values().stream().mapToLong(Long::longValue).sum(), sums.values().stream().max(Long::compare).get(), Stream.of(1f, 2.5f).reduce(0f, Float::sum));
        show(IntStream.rangeClosed(1, 4).mapToObj(Integer::toBinaryString).collect(Collectors.partitioningBy(s -> s.length() > 1, Collectors.summingInt(String::length))).get(true) / 2,
            Stream.of("a b", "c").map(s -> s.split(" ")).flatMap(Arrays::stream).sorted(Comparator.<String>naturalOrder().reversed()).findFirst().orElseThrow(IllegalStateException::new).charAt(0) + 1,
            Stream.iterate(1L, n -> n * -3).limit(3).collect(Collectors.toSet()), Stream.of("aa", "b").collect(Collectors.toMap(Function.identity(), String::length, (a, b) -> a, LinkedHashMap::new)).get("aa") + 1,
            Stream.of("x").collect(Collectors.collectingAndThen(Collectors.toList(), List::size)) + 1, Arrays.stream(GRID).mapToInt(row -> row.length).max().getAsInt());
        show(new BigDecimal("1.005").setScale(2, RoundingMode.HALF_UP), BigInteger.TWO.pow(70) + "", new DecimalFormat("0.00").format(0.125f), String.format("%5.1f|%-3c|%b|%s", 2.25f, 'x', null, 1e-4f));
        char[] letters = new char[2]; letters[0] = 'h'; letters[1] = (char) (letters[0] + 1); int[] seen = new int[128]; seen[letters[1]]++;
        show(new String(letters), String.valueOf(letters), seen['i'], Character.getNumericValue('7'), (int) letters[0], "hi".indexOf(letters[1]), "hi".indexOf(105), 'a' < 98, Character.toUpperCase(letters[0]) + 0);
        String mode = "a"; if (args.length > 0) mode = "b";
        int x = 3, y = x > 2 ? x-- : x++, z = (x += 2) * (x -= 1); boolean b = x > 9 && ++x > 0 || (y = 7) > 0;
        show(mode == "a", x, y, z, b, x > y ? x : y, 1 < x && x < 9, - -x, +x, 1 - -x, 7 - (x - 1), 8 / (x / 2), (x & 1) == 1 ? 1 : x << 1 + 1);
        java.nio.ByteBuffer buffer = java.nio.ByteBuffer.wrap(new byte[] {1, 2}); seen[buffer.get()]++; show(seen[1], buffer.position());
        Class.forName("Corners$Loaded");
        do x--; while (x > 0);
        if (x == 0) ; else show("never");
        while (true) { try { try { throw new IOException("io"); } finally { if (x++ == 0) continue; } } catch (IOException e) { if (x > 5) throw e; show(e.getMessage(), x); break; } }
    }
}

interface Named { String PREFIX = new StringBuilder("pre").reverse().toString(); String name(); }

class Sooner { public String name() { return "sooner"; } }
