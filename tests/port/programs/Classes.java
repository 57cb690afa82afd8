import java.util.*;
import java.util.function.*;
import java.util.stream.*;
import static java.lang.Math.max;
import static java.util.stream.Collectors.*;

public class Classes {
    static int say(String text) { System.out.println(text); return 1; }
    static { say("main's class"); }

    static class Late extends Early { static int a = say("Late.a"); int b = say("Late.b"); { say("Late block"); } Late() { say("Late()"); } static void touch() { } }
    static class Early { static final int K = 3; static int a = say("Early.a"); int b = say("Early.b"); Early() { say("Early() " + name()); } String name() { return "early"; } }
    static class Written { static int x = say("Written.x"); }
    static class Table { static final Map<String, Integer> CODES = new HashMap<>(); static final int LIMIT = Early.K * 2; static { CODES.put("a", LIMIT); } }

    static class Base {
        int size = 1; static String kind = "base";
        int size() { return size; }
        private String secret() { return "base"; }
        String tell() { return secret() + kind(); }
        static String kind() { return "B"; }
        String take(Object o) { return "object"; }
        String take(long n) { return "long"; }
    }
    static class Derived extends Base {
        int size = 2;
        private String secret() { return "derived"; }
        static String kind() { return "D"; }
        String take(String s) { return "string" + super.take(s); }
        @Override String take(long n) { return "derived long"; }
        String take(Integer n) { return "boxed"; }
        String take(int... ns) { return "many" + ns.length; }
        int both() { Supplier<Integer> s = () -> super.size() + super.size + size; return s.get(); }
    }

    static class Point implements Comparable<Point>, Cloneable {
        int x, y; String label = "p";
        Point() { this(0, 0); label += "0"; }
        Point(int x, int y) { this.x = x; this.y = y; }
        Point(String x, String y) { this(x.length(), y.length()); }
        Point(double x, double y) { this("" + x, "" + y); label += "d"; }
        public int compareTo(Point o) { return Integer.compare(x, o.x); }
        public boolean equals(Point o) { return true; }
        @Override public boolean equals(Object o) { return o instanceof Point && ((Point) o).x == x; }
        @Override public int hashCode() { return Objects.hash(x, label); }
        @Override public String toString() { return label + "(" + x + "," + y + ")"; }
        @Override public Point clone() { try { return (Point) super.clone(); } catch (CloneNotSupportedException e) { throw new AssertionError(); } }
    }
    static class Point3 extends Point { int z = 9; Point3() { super("ab", "c"); } }

    interface Shape { int SIDES = 0; double area(); default String describe() { return "area " + area(); } static Shape unit() { return () -> 1; }
        class Square implements Shape { public double area() { return 4; } public String describe() { return "square " + Shape.super.describe(); } } }

    enum Op implements IntBinaryOperator {
        ADD("+") { public int applyAsInt(int a, int b) { return a + b; } },
        TIMES("*") { public int applyAsInt(int a, int b) { return a * b; } @Override public String toString() { return super.toString().toLowerCase(); } };
        private static final Map<String, Op> BY_SIGN = new TreeMap<>();
        static { for (Op op : values()) BY_SIGN.put(op.name, op); }
        final String name;
        Op(String name) { this.name = name; say("made " + name() + ordinal()); }
    }
    enum Coin { PENNY(1), CENT(1), DIME(10); static final int MOST = 10; int value, uses; Coin(int value) { this.value = value; } }

    record Pair<A, B>(A first, B second) { static int made; Pair { made++; } <C> Pair<A, C> with(C c) { return new Pair<>(first, c); } }
    record Reading(float level, long at, char mark, boolean ok) { }

    int depth = 1;
    class Inner { int depth = 2; class Deeper { int sum() { return depth + Classes.this.depth + Inner.this.depth; } } }
    class Special extends Inner { int peek() { return new Deeper().sum() + secret(); } }
    private int secret() { return 100; }

    static class Countdown implements Iterable<Integer> {
        int from = 3;
        public Iterator<Integer> iterator() {
            return new Iterator<>() { int at = from; public boolean hasNext() { return at > 0; } public Integer next() { return at--; } };
        }
    }

    static <T extends Comparable<T>> T largest(List<? extends T> items) { T best = items.get(0); for (T t : items) if (t.compareTo(best) > 0) best = t; return best; }

    public static void main(String[] args) {
        say("constant " + Early.K); Late.touch(); new Late(); Written.x = 5; say("" + Written.x + Table.CODES);
        Derived d = new Derived(); Base b = d;
        say(b.size + " " + d.size + " " + d.size() + d.tell() + Derived.kind() + Derived.kind + d.both());
        say(b.take("s") + d.take("s") + b.take(1) + d.take(1) + d.take((Integer) 1) + d.take() + d.take(1, 2) + d.take('c') + d.take(1.5));
        Point p = new Point(1.25, 2), q = p.clone(); q.y = 0;
        say(List.of(new Point(), p, q, new Point3()) + " " + p.equals(new Point()) + p.equals((Object) new Point()) + new HashSet<>(List.of(p, q)).size());
        say(largest(List.of(p, new Point())) + largest(Arrays.asList("b", "c")) + largest(List.of(1.5, 2.5)));
        say(Shape.unit().describe() + new Shape.Square().describe() + Shape.Square.SIDES);
        say("before"); for (Op op : Op.values()) say(op + op.name + op.applyAsInt(3, 4) + IntStream.of(2, 5).reduce(op).getAsInt()); say("" + Op.BY_SIGN);
        Coin.CENT.uses++; say(Arrays.toString(Coin.values()) + Coin.valueOf("DIME").value + Coin.CENT.uses + Coin.PENNY.uses + Coin.MOST + Coin.CENT.compareTo(Coin.DIME));
        Pair<String, Integer> pair = new Pair<>("a", 1);
        say(pair + " " + (pair.with(2.5).second() + 1) + pair.equals(new Pair<>("a", 1)) + Pair.made + pair.hashCode());
        Reading reading = new Reading(0.1f, -1, 'x', true); say(reading + " " + reading.hashCode());
        Classes outer = new Classes(); say(outer.new Inner().new Deeper().sum() + " " + outer.new Special().peek());
        for (long n : new Countdown()) say("" + n);
        int bonus = 5;
        class Local { int total = bonus; Local add(int n) { total += n + bonus; return this; } }
        say("" + new Local().add(1).add(max(1, 2)).total + new ArrayList<String>() {{ add("in"); add("it"); }} + new Point("abc", "d") { int w = 1; }.x);
        Map<String, Integer> recent = new LinkedHashMap<>(4, 0.75f, true) { @Override protected boolean removeEldestEntry(Map.Entry<String, Integer> e) { return size() > 2; } };
        for (String word : "a b a c".split(" ")) recent.merge(word, 1, Integer::sum);
        say("" + recent);
        List<String> words = Arrays.asList("pear fig apple fig plum kiwi".split(" "));
        say("" + words.stream().collect(groupingBy(String::length, TreeMap::new, mapping(w -> w.charAt(0), toList()))).firstEntry().getValue().get(0).compareTo('a'));
        say(words.stream().collect(groupingBy(w -> w, counting())).entrySet().stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey)).limit(3).map(e -> e.getKey() + e.getValue() / 2).collect(joining(",")));
        say("" + words.stream().flatMap(w -> w.chars().mapToObj(c -> (char) c)).filter(Character::isLetter).collect(toCollection(TreeSet::new)).first()
            + words.stream().mapToInt(String::length).average().orElse(0) + words.stream().map(String::length).reduce(0, (x, y) -> x * 31 + y)
            + Arrays.toString(words.stream().distinct().map(StringBuilder::new).map(StringBuilder::reverse).map(Object::toString).toArray(String[]::new))
            + Arrays.stream(new int[] {3, 1}).sorted().boxed().collect(toMap(n -> n, n -> n / 2f)));
        Function<Integer, Function<Integer, Integer>> adder = x -> y -> x + y;
        BiFunction<Integer, Integer, Point> maker = Point::new;
        Predicate<String> empty = String::isEmpty;
        say(adder.apply(1).andThen(n -> n * 2).apply(2) + " " + maker.apply(1, 2) + empty.negate().or(s -> false).test("x") + Optional.of("v").map(s -> s + 1).orElseGet(() -> "none"));
        String[] sorted = {"b", "c", "a"}; Collections.sort(Arrays.asList(sorted), (x, y) -> { int by = y.compareTo(x); return by; });
        Map<Character, List<Integer>> index = new HashMap<>(); index.computeIfAbsent('k', k -> new ArrayList<>()).add(7); index.get('k').remove((Integer) 7);
        say(String.join("", sorted) + index + Arrays.toString(Arrays.copyOf(new char[] {'a'}, 1)) + Arrays.deepToString(new int[2][1]) + Arrays.toString(new String[1][]));
    }
}
