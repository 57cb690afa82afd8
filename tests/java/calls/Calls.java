import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;
import java.util.function.*;

/** Makes the calls listed in a file, one a line, and prints what each gives. Its twin is script.py. */
public class Calls {
  record Typed(Class<?> type, Object value) {}

  static final Map<String, Object> VARIABLES = new HashMap<>();
  static final Map<String, Object> FUNCTIONS = Map.of(
      "text", (Function<Object, Object>) String::valueOf,
      "length", (Function<Object, Object>) x -> String.valueOf(x).length(),
      "join", (BinaryOperator<Object>) (a, b) -> a + "+" + b,
      "nothing", (BinaryOperator<Object>) (a, b) -> null,
      "even", (Predicate<Object>) x -> Objects.hashCode(x) % 2 == 0,
      "hash", (ToIntFunction<Object>) Objects::hashCode,
      "third", (ToDoubleFunction<Object>) x -> Objects.hashCode(x) / 3.0,
      "by_length", (Comparator<Object>) (a, b) -> a.toString().length() - b.toString().length(),
      "never_equal", (Comparator<Object>) (a, b) -> a.toString().length() > b.toString().length() ? -1 : 1);

  static String unescape(String hex) {
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < hex.length(); at += 4) text.append((char) Integer.parseInt(hex.substring(at, at + 4), 16));
    return text.toString();
  }

  static Typed read(String token) throws Exception {
    String body = token.substring(1);
    Object value = switch (token.charAt(0)) {
      case 'I' -> Integer.valueOf(body);
      case 'J' -> Long.valueOf(body);
      case 'D' -> Double.longBitsToDouble(Long.parseLong(body));
      case 'F' -> (Object) (float) Double.longBitsToDouble(Long.parseLong(body));
      case 'Z' -> body.equals("True");
      case 'C' -> unescape(body).charAt(0);
      case 'S' -> unescape(body);
      case 'B' -> HexFormat.of().parseHex(body);
      case 'V' -> VARIABLES.get(body);
      case 'L' -> FUNCTIONS.get(body);
      case 'K' -> Class.forName(body.split("#")[0]).getField(body.split("#")[1]).get(null);
      default -> null;
    };
    return new Typed(value == null ? null : value.getClass(), value);
  }

  static Class<?> boxed(Class<?> type) { return java.lang.invoke.MethodType.methodType(type).wrap().returnType(); }

  static boolean takes(Class<?> parameter, Typed argument) {
    return argument.type == null ? !parameter.isPrimitive() : boxed(parameter).isAssignableFrom(argument.type);
  }

  /** The arguments as `target` wants them, or null if it cannot take them. */
  static Object[] fit(Executable target, List<Typed> given, boolean spread) {
    Class<?>[] types = target.getParameterTypes();
    int fixed = types.length - (spread ? 1 : 0);
    if (spread ? !target.isVarArgs() || given.size() < fixed : given.size() != fixed) return null;
    Object[] values = new Object[types.length];
    if (spread) values[fixed] = Array.newInstance(types[fixed].getComponentType(), given.size() - fixed);
    for (int at = 0; at < given.size(); at++) {
      if (!takes(at < fixed ? types[at] : types[fixed].getComponentType(), given.get(at))) return null;
      if (at < fixed) values[at] = given.get(at).value;
      else Array.set(values[fixed], at - fixed, given.get(at).value);
    }
    return values;
  }

  /** Primitive parameters first, then Strings, and arrays and Objects last. */
  static int vagueness(Executable target) {
    return Arrays.stream(target.getParameterTypes())
        .mapToInt(type -> type.isPrimitive() ? 0 : type == String.class ? 1 : type == Object.class || type.isArray() ? 3 : 2)
        .sum();
  }

  static Object call(Class<?> owner, String name, List<Typed> given) throws Exception {
    List<Executable> targets = new ArrayList<>(List.of(name.equals("new") ? owner.getConstructors() : owner.getMethods()));
    if (owner.isInterface()) targets.addAll(List.of(Object.class.getMethods()));
    targets.removeIf(target -> target instanceof Method && !target.getName().equals(name));
    targets.sort(Comparator.comparingInt(Calls::vagueness));
    for (boolean spread : new boolean[] {false, true})
      for (Executable target : targets) {
        boolean onObject = target instanceof Method && !Modifier.isStatic(target.getModifiers());
        if (onObject && (given.isEmpty() || !takes(owner, given.get(0)) || owner.getName().endsWith("Utils"))) continue;
        Object[] values = fit(target, given.subList(onObject ? 1 : 0, given.size()), spread);
        if (values == null) continue;
        if (target instanceof Constructor<?> constructor) return constructor.newInstance(values);
        if (onObject && given.get(0).value == null) throw new InvocationTargetException(new NullPointerException());
        Object result = ((Method) target).invoke(onObject ? given.get(0).value : null, values);
        if (((Method) target).getReturnType() == void.class) return "void";
        return result instanceof Float number ? (Object) number.doubleValue() : result;
      }
    throw new NoSuchMethodException(owner + " " + name + given);
  }

  static String show(Object value) {
    if (value instanceof byte[] bytes) return HexFormat.of().formatHex(bytes);
    if (value == null || !value.getClass().isArray()) return String.valueOf(value);
    StringJoiner items = new StringJoiner("|", "<", ">");
    for (int at = 0; at < Array.getLength(value); at++) items.add(show(Array.get(value, at)));
    return items.toString();
  }

  public static void main(String[] args) throws Exception {
    Locale locale = Locale.getDefault();
    Locale.setDefault(Locale.US);
    StringBuilder out = new StringBuilder();
    for (String line : Files.readAllLines(Path.of(args[0]))) {
      String[] words = line.split(" ");
      List<Typed> given = new ArrayList<>();
      for (int at = 3; at < words.length; at++) given.add(read(words[at]));
      String text;
      try {
        Object result = call(Class.forName(words[1]), words[2], given);
        VARIABLES.put(words[0], result);
        text = words[0].equals("-") ? show(result) : "kept";
      } catch (InvocationTargetException error) {
        VARIABLES.remove(words[0]);
        StringJoiner names = new StringJoiner(" ", "throws ", ": " + error.getCause().getMessage());
        for (Class<?> type = error.getCause().getClass(); type != Exception.class && type != Object.class; type = type.getSuperclass())
          names.add(type.getSimpleName());
        text = names.toString();
      }
      text.chars().forEach(unit -> out.append(unit >= 32 && unit < 127 ? "" + (char) unit : "\\" + unit + ";"));
      out.append('\n');
    }
    Locale.setDefault(locale);
    System.out.print(out);
  }
}
