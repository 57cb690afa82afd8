import java.util.*;

public class Arithmetic {
    static final int BIG = 1 << 30;
    static final long DAY = 24 * 60 * 60 * 1000L * 400;
    static final int WRAPS = 24 * 60 * 60 * 1000 * 400;
    static final float THIRD = 1f / 3;
    static final char NEXT = 'a' + 1;
    static int counter = Integer.MAX_VALUE - 1;

    static int id(int x) { return x; }
    static void show(Object... values) { System.out.println(Arrays.toString(values)); }

    public static void main(String[] args) {
        int min = id(Integer.MIN_VALUE), seven = id(-7);
        show(BIG * 4, DAY, WRAPS, THIRD, NEXT, -2147483648, 0xFFFFFFFF, 0x80000000L, 017, 0b101, 1_000L, 1e-5f, 0x1p3, .5);
        show(-2147483648 - 48, -0x80000000 - 1);
        show(seven / 2, seven % 2, 7 / seven, min / id(-1), min % id(-1), -min, Math.abs(min), Math.abs(seven), seven % 2 == 0);
        show(seven >> 1, seven >>> 1, seven << 33, (long) seven >>> 65, 1L << seven, ~seven, seven & 0xFF, seven ^ min);
        show((byte) 200, (short) 70000, (char) (seven + 104), (int) 3.99e10, (long) Double.NaN, (int) -2.7, (byte) 300.7, (int) (char) seven);
        show(1.0 / id(0), -1f / id(0), 0.0 / id(0), 5.5 % -2, -5.5f % 2, 0.1f + 0.2f, 0.1f + 0.2, (float) 0.1, (double) 0.1f);
        show((float) 16777217L, 16777217 == 16777216f, 9007199254740993L == 9007199254740992.0, (float) id(123456789), -0.0, 0.0 == -0.0);
        show(counter++, counter++, counter, ++counter, counter--);
        byte b = 120; b += 10; short s = 1; s <<= 15; char c = 'y'; c += 2; c++; int i = 10; i /= 0.3; long l = 5; l -= 0.5f;
        show(b, s, c, i, l, b++, b--, --b, c + 1, (char) (c - 1), "" + c + 1, c + 1 + "", 'a' + 'b' + "c" + 'a' + 'b');
        float f = 1; f++; f /= 3; double d = f; d++;
        show(f++, f, d--, d, Math.round(f), Math.round(-2.5), Math.max(1, 2L), Math.min(0.0, -0.0), Math.floorMod(seven, 3));
        show(true ? 1 : 'a', true ? i : 'a', false ? 1 : 2.0, true ? null : 0, (Object) (true ? 1 : "x"), true ? b : s, false ? 1L : f);
        i = 1; i = i++ + i++ * ++i; show(i);
        int[] a = {0, 1, 2, 3}; i = 0; a[i++] = a[i++] + a[i]; a[i] = i = 3; a[--i] += 10; a[0]++; show(Arrays.toString(a), i, a[1]++, ++a[1]);
        byte[] bytes = {1, -2, (byte) 0xF0}; bytes[0] -= 3; bytes[1]++; show(bytes[0], bytes[1]--, bytes[2] & 0xFF, bytes[2] >>> 4, bytes[2] = -1);
        Integer boxed = 5; boxed++; boxed += 2; Long wide = -1L; Character letter = 'x'; letter++; Float single = 0.1f; double widened = single;
        show(boxed, wide.hashCode(), letter, widened, single, boxed.equals(8), boxed == 8, new StringBuilder().append(single).append(widened).append(f));
        show(Arrays.toString(new float[] {0.1f}), Arrays.hashCode(new long[] {-1}), String.format("%x %x %02x", -1, -1L, bytes[2]));
        Set<Long> longs = new HashSet<>(); for (long n = -3; n < 3; n++) longs.add(n * 7); show(longs);
        int hash = 17; for (char each : "overflowing".toCharArray()) hash = 31 * hash + each; show(hash, (hash & Integer.MAX_VALUE) % 10);
        boolean yes = true; yes &= i > 9; yes ^= true; show(yes, yes | false, !yes == false, yes != true);
        try { show(1 / id(0)); } catch (ArithmeticException e) { show(e); }
        try { show(a[seven]); } catch (ArrayIndexOutOfBoundsException e) { show("negative index"); }
        try { show(new int[seven].length); } catch (NegativeArraySizeException e) { show(e); }
        try { int n = new HashMap<String, Integer>().get("x"); show(n); } catch (NullPointerException e) { show("null unboxed"); }
        String emoji = "a\uD83D\uDC18b", copy = "";
        for (int at = 0; at < emoji.length(); at++) copy += emoji.charAt(at);
        show(emoji.length(), copy.equals(emoji), copy.length(), emoji.indexOf('b'), "\uFFFF".compareTo("\uD83D\uDC18"), "t\t\"q\" {x} \\ \101" + i);
        String nothing = null; nothing += null; nothing += 1.0f; show(nothing + (char) 65 + (Object) null + yes);
    }
}
