/* A licence,
   on two lines */
import java.io.*;;
import java.util.*; // trailing
import java.util.function.*;

@SuppressWarnings({"a", /* odd */ "b"})
public final strictfp class Syntax {;
    @interface Marked { String value() default "x"; int N = 2; }
    enum Empty { }
    enum Listed { /** first */ A, // one
        @Deprecated B, ; }
    @Marked("y") static transient volatile int a[] = {1,}, b, __c$d = 3, $ = 4;
    /** Ends in a quote: "x" and a backslash \ and """ */
    <T> Syntax(T ignored) { }
    int own(Syntax this, final @Deprecated int n)[] { return new int[] {n}; }
    static void show(@Deprecated final Object... all) { System.out.println(Arrays.toString(all)); }
    /***/ static void nothing() { /* only a comment */ }
    /**/ static void alsoNothing() { return; // done
    }

    public static void main(final String args[]) throws Exception {
        show(a[0], b, __c$d, $, new <String>Syntax("").own(5)[0], '\'', '"', "\"'", '\\', '\177' + 0, "\0".length(), "\s|", 07, 0XfL, 1D, 1e+2F, 1.f, 0B1, "\\u0041\\");
        interface Local { int f(); } enum Here { X } record Pt(int x) implements Local { public int f() { return x; } }
        Local local = new Pt(2); show(local.f(), Here.X, Listed.values().length, Empty.values().length, Marked.N);
        if (b == 0) // why
            show("then");
        else /* or */ { show("else"); } // after
        if (b == 1) { // nothing
        } else if (b == 2) { /* nor here */ } else show("last");
        switch (b) { // opening
            // before a case
            case 0: // zero
                show("zero"); // said
                break; // out
            /* before default */
            default: // none
        }
        switch (b) { }
        StringReader reader = new StringReader("r");
        try (reader) { show((char) reader.read()); } // closed
        catch (final IOException e) { /* ignored */ }
        Supplier<String> both = (Supplier<String> & Serializable) () -> "both";
        BinaryOperator<Integer> add = (var x, var y) -> x + /* inside */ y;
        IntFunction<int[]> maker = int[]::new;
        show(both.get(), add.apply(1, 2), maker.apply(2).length, Syntax.<String>same("s"), java.lang.Math.PI > 3, new java.util.ArrayList<java.lang.String>(), (a)[0], (b) + 1, (int) +b, (b) - 1);
        for (int i = 0, j[] = {1}; i < j.length; i++) ; for (b = 0, $ = 1; b < 2; b++, $++) { } ;;
        int yield = 1, record = 2, var = 3, match = 4, print = 5, __name__ = 6; { { show(yield + record + var + match + print + __name__, $); } }
        nothing(); alsoNothing();
        // the end
    }

    static <T> T same(T value) { return value; }
    // of the class
}
// of the file
