import java.io.*;
import java.util.*;
import java.util.function.*;

public class Control {
    enum Size { SMALL, MEDIUM, LARGE }
    static final int TWO = 2;
    static StringBuilder log = new StringBuilder();

    static void flush() { System.out.println(log); log.setLength(0); }
    static int noisy(int x) { log.append("n").append(x); return x; }

    static String fall(int x) {
        String s = "";
        switch (x) {
            case 0: s += "zero";
            case 1: case TWO: s += "few"; if (x == 1) break; s += "!";
            default: s += "other";
            case 7: s += "seven"; break;
            case 8: { s += "eight"; break; }
            case 9: return "nine";
            case 10:
        }
        return s;
    }

    static int finalAnswer() {
        int x = 1;
        try { return x; } finally { x = 2; log.append("finally"); }
    }

    static class Door implements AutoCloseable {
        final String name;
        Door(String name) { this.name = name; log.append(" open " + name); }
        public void close() { log.append(" close " + name); if (name.equals("bad")) throw new IllegalStateException("stuck"); }
    }

    static class Problem extends IOException {
        final int code;
        Problem(String message, int code, Throwable cause) { super(message, cause); this.code = code; }
        @Override public String getMessage() { return super.getMessage() + "#" + code; }
    }

    static class Quiet extends RuntimeException { }

    public static void main(String[] args) throws Exception {
        for (int i = -1; i <= 10; i++) log.append(fall(i)).append(' ');
        flush();
        outer:
        for (int i = 0; i < 4; i++) {
            int j = 0;
            do {
                j++;
                switch (j) {
                    case 1: continue;
                    case 2: if (i == 1) continue outer; if (i == 3) break outer; if (i == 0) break; log.append("x");
                }
                log.append(i).append(j).append(' ');
            } while (j < 3);
        }
        flush();
        found: { for (int n : new int[] {1, 2}) if (n == 2) break found; log.append("never"); }
        for (int i = 0, j = 10; i < j; i += 2, j--) { try { if (i == 2) continue; log.append(i); } finally { log.append("f" + i); } }
        for (int i = 0; i < noisy(3); i++) if (i == 1) continue; else log.append(i);
        List<Integer> grows = new ArrayList<>(List.of(1));
        for (int i = 0; i < grows.size(); i++) if (i < 3) grows.add(i);
        for (int i = 5; i >= 0; i -= 2) log.append(i);
        for (char c = 'a'; c <= 'c'; c++) log.append(c);
        for (int i = 0; i < 6; i++) { log.append(i); i++; }
        for (;;) { log.append(grows); break; }
        flush();
        for (Size size : Size.values()) {
            int cost = switch (size) { case SMALL -> 1; case MEDIUM -> { for (;;) { if (noisy(1) > 0) yield 2; } } case LARGE -> 3; };
            int seen = 0;
            log.append(noisy(cost) + switch (size.name()) { case "SMALL": seen++; case "MEDIUM": seen++; yield 0.5; default: yield 1; } + " " + seen + " ");
            switch (size) { case SMALL, MEDIUM -> log.append("ok"); default -> { if (cost > 2) break; log.append("never"); } }
        }
        flush();
        log.append(finalAnswer());
        try (Door a = new Door("a"); Door none = null; Door b = new Door("bad")) {
            throw new Problem("inside", 7, new Quiet());
        } catch (IllegalStateException | IOException e) {
            log.append(" " + e + " " + e.getCause() + " " + (e instanceof Problem p ? p.code : 0));
        } finally {
            log.append(" end");
        }
        flush();
        Runnable[] failures = {
            () -> Integer.parseInt("x"), () -> "abc".substring(5), () -> new ArrayList<String>().get(0), () -> { Object o = "s"; Integer n = (Integer) o; },
            () -> { String s = null; s.length(); }, () -> { String s = null; switch (s) { default: } }, () -> Size.valueOf("HUGE"),
            () -> new ArrayList<String>().iterator().next(), () -> { throw new RuntimeException(new IOException("deep")); },
            () -> { String s = null; if (s.equals("a")) log.append("never"); }, () -> { List<Integer> l = new ArrayList<>(grows); for (int n : l) l.add(n); },
        };
        for (Runnable failure : failures) {
            try { failure.run(); log.append("none "); }
            catch (IndexOutOfBoundsException | NullPointerException e) { log.append(e.getClass().getSimpleName() + " "); }
            catch (RuntimeException e) { log.append(e instanceof ClassCastException ? "cast " : e + " "); }
        }
        flush();
        List<Supplier<String>> later = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            int copy = i;
            later.add(() -> "l" + copy);
            later.add(new Supplier<String>() { public String get() { return "a" + copy; } });
            StringBuilder own = new StringBuilder("r" + i);
            later.add(own::toString);
        }
        { String name = "first"; later.add(() -> name); }
        { String name = "second"; later.add(() -> name); }
        later.forEach(each -> log.append(each.get()));
        flush();
        int len = "four".length(), range = 2, str = 3, max = Math.max(len, range), self = new int[len].length, None = 1, lambda = 2, $x = 3, l = 1;
        for (int i = 0; i < range; i++) log.append(str + "" + max + self + None + lambda + $x + l + String.valueOf(i));
        Object thing = "text";
        if (!(thing instanceof String text)) throw new Quiet();
        synchronized (log) { log.append(text.length()); }
        assert text == null : "assertions are off";
        log.append("""
              two
            lines \
            joined""");
        flush();
    }
}
